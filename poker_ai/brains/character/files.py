"""Reading the TOML and JSON files in which a designer writes a character."""

import os
import re
import tomllib
from typing import Any

from poker_ai.brains.character.traits import Traits
from poker_ai.errors import PokerError, StrategyError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.files.strict_json import parse_json

MAX_FILE_BYTES = MEGABYTE

# Hints for TOML errors, keyed by a pattern to find in the faulty line or the parser's message.
_HINTS = {
    "[“”‘’]": "That line has curly quotes, which should be straight ones.",
    "^```": "Take out the lines of backticks.",
    "\xa0": "That line has a no-break space. Type its spaces again.",
    r"\b(True|False)\b": "Write true and false in small letters.",
    r"\{[^}\n]*\n|, *\}": "Keep all that is between { and } on one line, with no comma at its end.",
    "Cannot overwrite": "A key comes twice. Each quirk needs a line [[quirks]] above it.",
    "Invalid value": 'Words go in quotes, as in base = "rock".',
}


def names_a_file(personality: object) -> bool:
    return isinstance(personality, os.PathLike) or (
        isinstance(personality, str) and personality.lower().endswith((".toml", ".json"))
    )


def read_toml(path: FilePath, error: type[PokerError]) -> dict[str, Any]:
    text = read_text(path, MAX_FILE_BYTES, error)
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as failure:
        found = re.search(r"at line (\d+)", str(failure))
        written = text.split("\n")[int(found[1]) - 1].strip() if found else ""
        hint = next(
            (f" {hint}" for sign, hint in _HINTS.items() if re.search(sign, f"{written}\n{failure}")), ""
        )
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


def read_traits(path: FilePath) -> Traits:
    """Read a personality's file. An error names a quirk or a phase by its id, not its index."""
    data = read_data(path)

    def by_id(found: re.Match[str]) -> str:
        parts = data.get(found[1])
        part = parts[int(found[2])] if isinstance(parts, list) else parts
        id = part.get("id") if isinstance(part, dict) else None
        return f"{path} > the {found[1][:-1]} {quote(id)}" if isinstance(id, str) else found[0]

    try:
        return Traits.read(data, os.fspath(path))
    except StrategyError as mistake:
        place = rf"^{re.escape(os.fspath(path))} > (quirks|phases)\[(\d+)\]"
        raise StrategyError(re.sub(place, by_id, str(mistake), flags=re.MULTILINE)) from None
