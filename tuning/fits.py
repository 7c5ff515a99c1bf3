"""Every fit starts from some weights, works on copies, and writes only when it has finished."""

import json
from argparse import ArgumentParser
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from poker_ai.brains.pro.weights import PARTS, SHIPPED, Weights, read_weights, shipped_weights
from poker_ai.files.writing import write_whole

DECIMALS = 4


def fit_parser(description: str | None) -> ArgumentParser:
    """Its result has `fitted`, the weights to start from, and `to`, the folder to write."""
    parser = ArgumentParser(description=description)
    start = dict(dest="fitted", metavar="FOLDER", help="the weights to start from; else those that ship")
    parser.add_argument("--from", type=read_weights, default=shipped_weights(), **start)
    parser.add_argument("--to", type=Path, required=True, metavar="FOLDER", help=f"{SHIPPED} to ship them")
    return parser


def with_part(fitted: Weights, part: str, arrays: Mapping[str, Any]) -> Weights:
    """New weights, as they would be read back from their files."""
    return replace(fitted, **{part: {k: _rounded(v, DECIMALS).astype(np.float32) for k, v in arrays.items()}})


def write_weights(fitted: Weights, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for part in PARTS:
        write_arrays(folder / f"{part}.json", getattr(fitted, part))


def write_arrays(path: Path, arrays: Mapping[str, Any], decimals: int = DECIMALS) -> None:
    rounded = {key: _rounded(values, decimals) for key, values in arrays.items()}
    lines = [
        f'"{key}": {json.dumps((values if decimals else values.astype(int)).tolist(), separators=(",", ":"))}'
        for key, values in rounded.items()
    ]
    with write_whole(path) as file:
        file.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def _rounded(values: Any, decimals: int) -> Any:
    return np.round(np.asarray(values, np.float64), decimals)
