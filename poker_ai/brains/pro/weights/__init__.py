"""The fitted numbers that ship beside this module. The scripts in `tuning/` write them."""

import json
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from poker_ai.brains.holdings import Floats

FOLDER = Path(__file__).parent


@cache
def tuned(name: str) -> dict[str, Floats]:
    """The arrays in one file, by name."""
    data: dict[str, Any] = json.loads((FOLDER / f"{name}.json").read_bytes())
    return {key: np.array(values, np.float32) for key, values in data.items()}
