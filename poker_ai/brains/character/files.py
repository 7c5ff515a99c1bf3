"""Reading the TOML and JSON files in which a designer writes a character."""

import os
import tomllib
from typing import Any

from poker_ai.errors import PokerError, StrategyError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.files.strict_json import parse_json

MAX_FILE_BYTES = MEGABYTE


def names_a_file(personality: object) -> bool:
    return isinstance(personality, os.PathLike) or (
        isinstance(personality, str) and personality.lower().endswith((".toml", ".json"))
    )


def read_toml(path: FilePath, error: type[PokerError]) -> dict[str, Any]:
    text = read_text(path, MAX_FILE_BYTES, error)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as failure:
        hint = " It has curly quotes, which should be straight ones." * any(mark in text for mark in "“”")
        raise error(f"{path}: is not TOML: {quote(str(failure), 200)[1:-1]}.{hint}") from None


def read_data(path: FilePath, error: type[PokerError] = StrategyError) -> Any:
    """What a file holds: TOML if its name says so, and otherwise JSON."""
    if os.fspath(path).lower().endswith(".toml"):
        if not (data := read_toml(path, error)):
            raise error(f'{path}: is empty. A personality can begin with one line: base = "rock"')
        return data
    text = read_text(path, MAX_FILE_BYTES, error)
    try:
        data = parse_json(text)
    except PokerError as mistake:
        raise error(f"{path}: {mistake}") from None
    return {key: value for key, value in data.items() if key != "$schema"} if isinstance(data, dict) else data
