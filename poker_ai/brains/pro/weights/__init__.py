"""The fitted numbers that a brain plays by. The scripts in `tuning/` make them, and those here ship."""

import io
import os
import zipfile
import zlib
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np

from poker_ai.errors import PokerError, StrategyError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_bytes, read_text
from poker_ai.files.strict_json import parse_json
from poker_ai.kernel.layout import Doubles, Network, aligned

SHIPPED = Path(__file__).parent
NETWORKS, HABITS = "networks.npz", "habits.json"
OLD_FILES = ("network.json", "preflop.json", "numbers.json", "flops.json")
MAX_FILE_BYTES = 50 * MEGABYTE


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    policy: Network
    value: Network
    # The policy's frequencies at each size of table, which reads are measured against.
    habits: dict[str, Doubles]


@cache
def shipped_weights() -> Weights:
    return Weights(*read_networks(SHIPPED / NETWORKS), _read_habits(SHIPPED / HABITS))


def read_weights(folder: FilePath) -> Weights:
    """The weights in a folder. With no habits there, those that ship are used."""
    if not isinstance(folder, (str, os.PathLike)):
        raise StrategyError(f"weights is the folder that a fit wrote, not {quote(folder)}.")
    if not os.path.exists(Path(folder, NETWORKS)):
        if any(os.path.exists(Path(folder, name)) for name in OLD_FILES):
            raise StrategyError(
                f"{folder}: holds weights for the brain of an earlier release, which had other parts. "
                "Leave weights out, or fit new ones with `python -m tuning.train`. The changelog says how."
            )
        raise StrategyError(f"{folder}: is no folder of weights: it has no {NETWORKS}.")
    weights = Weights(*read_networks(Path(folder, NETWORKS)), shipped_weights().habits)
    if not os.path.exists(path := Path(folder, HABITS)):
        return weights
    habits = _read_habits(path)
    for name, usual in weights.habits.items():
        if name not in habits or habits[name].shape != usual.shape:
            raise StrategyError(f"{path}: {quote(name)} should be an array of shape {usual.shape}.")
    return replace(weights, habits=habits)


def read_networks(path: Path) -> tuple[Network, Network]:
    data = io.BytesIO(read_bytes(path, MAX_FILE_BYTES, StrategyError))
    try:
        unpacked: int = sum([member.file_size for member in zipfile.ZipFile(data).infolist()])
        with np.lib.npyio.NpzFile(data) as arrays:
            if unpacked <= MAX_FILE_BYTES:
                policy, value = (
                    Network(aligned(arrays[name]), *map(int, arrays[f"{name}_shape"]))
                    for name in ("policy", "value")
                )
                if policy.is_whole() and value.is_whole():
                    return policy, value
    except (EOFError, KeyError, OSError, TypeError, ValueError, zipfile.BadZipFile, zlib.error):
        pass
    raise StrategyError(f"{path}: is damaged, or is not a file that `python -m tuning.train` wrote.")


def _read_habits(path: Path) -> dict[str, Doubles]:
    text = read_text(path, MAX_FILE_BYTES, StrategyError)
    try:
        arrays = {name: np.array(values, float) for name, values in parse_json(text).items()}
    except PokerError as mistake:
        raise StrategyError(f"{path}: {mistake}") from None
    except (AttributeError, OverflowError, TypeError, ValueError):
        arrays = {}
    if not arrays or not all(np.isfinite(values).all() for values in arrays.values()):
        raise StrategyError(f"{path}: should be an object whose values are arrays of finite numbers.")
    return arrays
