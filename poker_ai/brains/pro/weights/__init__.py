"""The fitted numbers that a brain plays by. The scripts in `tuning/` make them, and those here ship."""

import os
from dataclasses import dataclass, fields
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import percentiles
from poker_ai.brains.pro.weights.numbers import Numbers
from poker_ai.errors import PokerError, StrategyError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.files.strict_json import parse_json

SHIPPED = Path(__file__).parent
MAX_FILE_BYTES = 10 * MEGABYTE

Arrays = dict[str, Floats]


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    """Each part is a file of named arrays. Caches know a set by its identity, so never change one."""

    preflop: Arrays
    network: Arrays
    habits: Arrays  # what `pro` does at each size of table, to measure a read against
    numbers: Arrays
    flops: Arrays  # what a flop is worth to each hand with short stacks, for the solver

    @cached_property
    def named(self) -> Numbers:
        return Numbers(*(round(float(self.numbers[field.name]), 6) for field in fields(Numbers)))

    @cached_property
    def opening_order(self) -> Floats:
        """Each hand's percentile, in the order that the professionals add hands to a range."""
        score = self.preflop["opening"]
        return percentiles((score - score.min()) / max(float(np.ptp(score)), 1e-9), COMBOS)


PARTS = tuple(field.name for field in fields(Weights))


@cache
def shipped_weights() -> Weights:
    return Weights(*(read_arrays(SHIPPED / f"{part}.json") for part in PARTS))


def read_weights(folder: FilePath) -> Weights:
    """The weights in a folder. A part that has no file there is the one that ships."""
    if not isinstance(folder, (str, os.PathLike)):
        raise StrategyError(f"weights is the folder that a fit wrote, not {quote(folder)}.")
    found = {part: path for part in PARTS if os.path.exists(path := Path(folder, f"{part}.json"))}
    if not found:
        raise StrategyError(f"{folder}: is no folder of weights: it has no {'.json, '.join(PARTS)}.json.")
    parts = {part: getattr(shipped_weights(), part) for part in PARTS}
    for part, path in found.items():
        arrays = read_arrays(path)
        for name, usual in parts[part].items():
            if name not in arrays or arrays[name].shape != usual.shape:
                raise StrategyError(f"{path}: {quote(name)} should be an array of shape {usual.shape}.")
        parts[part] = arrays
    return Weights(**parts)


def read_arrays(path: Path) -> Arrays:
    text = read_text(path, MAX_FILE_BYTES, StrategyError)
    try:
        arrays = {name: np.array(values, np.float32) for name, values in parse_json(text).items()}
    except PokerError as mistake:
        raise StrategyError(f"{path}: {mistake}") from None
    except (AttributeError, OverflowError, TypeError, ValueError):
        arrays = {}
    if not arrays or not all(np.isfinite(values).all() for values in arrays.values()):
        raise StrategyError(f"{path}: should be an object whose values are arrays of finite numbers.")
    return arrays
