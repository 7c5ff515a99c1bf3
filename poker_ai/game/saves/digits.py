"""Keeping every digit of a save's numbers, through an engine whose JSON writes fewer.

Each long fraction stays in its place as a number, and is also listed as text, which no engine rounds.
"""

from collections.abc import Iterator
from contextlib import suppress
from copy import copy
from math import isclose
from typing import Any

SAFE_DIGITS = 9
SMALLEST_SAFE = 1e-4  # some engines write a fixed number of decimal places
_ROUNDING = 10.0 ** (1 - SAFE_DIGITS)


def long_fractions(value: Any, path: tuple[str | int, ...] = ()) -> Iterator[list[Any]]:
    """Yield `[path, text]` for each float that an engine might round.

    A path is a list of keys and indexes.
    """
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(item, (dict, list)):
            yield from long_fractions(item, (*path, key))
        elif type(item) is float and _is_long(item):
            yield [[*path, key], repr(item)]


def with_exact_digits(data: dict[str, Any]) -> dict[str, Any]:
    """The data, with what `long_fractions` listed put back. A number that was edited is left as it is."""
    listed, whole = data.get("exact"), dict(data)
    copied: set[int] = set()  # ids of containers already copied, so that the caller's data is not changed
    for entry in listed if isinstance(listed, list) else ():
        # Skip a bad entry: the checksum reports the damage.
        with suppress(ArithmeticError, LookupError, TypeError, ValueError):
            path, text = entry
            *parents, last = [step if isinstance(step, str) else int(step) for step in path]
            part: Any = whole
            for step in parents:
                if id(part[step]) not in copied:
                    part[step] = copy(part[step])
                    copied.add(id(part[step]))
                part = part[step]
            if isclose(part[last], float(text), rel_tol=_ROUNDING, abs_tol=_ROUNDING):
                part[last] = float(text)
    return whole


def _is_long(number: float) -> bool:
    is_short = abs(number) >= SMALLEST_SAFE and float(f"{number:.{SAFE_DIGITS}g}") == number
    return not (is_short or number.is_integer())
