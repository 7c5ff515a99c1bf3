"""Writing fitted numbers into the package."""

import json
from collections.abc import Mapping
from typing import Any

import numpy as np

from poker_ai.brains.pro.ranges import following as reading
from poker_ai.brains.pro.sound.preflop import opening_order
from poker_ai.brains.pro.weights import FOLDER, tuned
from poker_ai.files import write_whole


def ship(name: str, arrays: Mapping[str, Any], decimals: int = 4) -> None:
    """Replace one of the package's files, and have this process use it from now on."""
    rounded = {key: np.round(np.asarray(values, np.float64), decimals) for key, values in arrays.items()}
    lines = [
        f'"{key}": {json.dumps((values if decimals else values.astype(int)).tolist(), separators=(",", ":"))}'
        for key, values in rounded.items()
    ]
    with write_whole(FOLDER / f"{name}.json") as file:
        file.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())
    tuned.cache_clear()
    opening_order.cache_clear()
    reading.forget_everything()
