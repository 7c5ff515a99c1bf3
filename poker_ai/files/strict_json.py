"""Parsing JSON strictly, with clear errors for the common mistakes in hand-written files."""

import json
import re
from typing import Any

from poker_ai.errors import PokerError, quote

MAX_NESTING = 64


def parse_json(text: str, max_nesting: int = MAX_NESTING) -> Any:
    """Strict JSON: no repeated key, no NaN, and no nesting past the limit."""
    try:
        data = _DECODER.decode(text)
    except json.JSONDecodeError as failure:
        if not text.strip():
            raise PokerError("is empty, where JSON was expected.") from None
        where = f"line {failure.lineno}, column {failure.colno}"
        raise PokerError(f"is not JSON: {_json_fault(failure)} at {where}.") from None
    except RecursionError:
        raise PokerError(f"is nested more than {max_nesting} deep.") from None
    except PokerError:
        raise
    except ValueError:
        raise PokerError("holds a number with too many digits.") from None
    if text.count("{") + text.count("[") > max_nesting:
        check_nesting(data, max_nesting)
    return data


def check_nesting(data: object, limit: int = MAX_NESTING) -> None:
    """Refuse lists and dicts that are nested past the limit, or that hold themselves."""
    level = {id(data): data} if isinstance(data, (dict, list, tuple)) else {}
    for _ in range(limit):
        if not level:
            return
        level = {
            id(child): child
            for parent in level.values()
            for child in (parent.values() if isinstance(parent, dict) else parent)
            if isinstance(child, (dict, list, tuple))
        }
    if level:
        raise PokerError(f"is nested more than {limit} deep.")


def _json_fault(failure: json.JSONDecodeError) -> str:
    """Describe a common mistake in hand-written JSON, or else return the parser's own message."""
    before, rest = failure.doc[: failure.pos].rstrip(), failure.doc[failure.pos :]
    if rest.startswith(("//", "/*", "#")):
        return "it cannot hold a comment, and there is one"
    if "trailing comma" in failure.msg or (before.endswith(",") and rest.startswith(("}", "]"))):
        return "remove the comma before the closing bracket"
    if rest.startswith(("'", "“", "”", "‘", "’", "„")):
        return f'text goes in straight double quotes ("), not {rest[0]}'
    if word := re.match(r"(True|False|None|TRUE|FALSE|NULL)\b", rest):
        return f"write true, false and null in lower case, not {word[0]}"
    if not rest:
        return "it ends too soon"
    return re.sub(r"( starting)? at$", "", failure.msg)


def _unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        seen = set()
        for key, _ in pairs:
            if key in seen:
                raise PokerError(f"has the key {quote(key)} twice in one object. Rename or remove one.")
            seen.add(key)
    return found


def _no_constant(name: str) -> None:
    raise PokerError(f"is not JSON: {name} is not a JSON number.")


_DECODER = json.JSONDecoder(object_pairs_hook=_unique_keys, parse_constant=_no_constant)
