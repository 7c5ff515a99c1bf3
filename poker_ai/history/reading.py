"""Reading PHH files, a hand at a time."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import chain
from typing import Any

from poker_ai.errors import HistoryError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.history.fields import FIELDS, history_from
from poker_ai.history.record import HandHistory
from poker_ai.history.sites import site_advice

MAX_FILE_BYTES = 500 * MEGABYTE

_HEADER = re.compile(r"^[ \t]*\[[0-9]+\][ \t]*(#.*)?$", re.MULTILINE)
# A key of very many dotted parts takes tomllib quadratic time.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){64}""")


def read_histories(path: FilePath) -> Iterator[HandHistory]:
    """Read the hands of a PHH file.

    Args:
        path: A `.phh` or `.phhs` file.

    Returns:
        An iterator over the hands, which parses each as it is reached.

    Raises:
        HistoryError: The file cannot be read or, during iteration, it holds no hand or a hand is malformed.
    """
    return parse_histories(read_text(path, MAX_FILE_BYTES, HistoryError), str(path))


def parse_histories(text: str, source: str = "the history") -> Iterator[HandHistory]:
    """Read the hands in PHH text.

    Args:
        text: The text of a `.phh` or `.phhs` file.
        source: What error messages call the text.

    Returns:
        An iterator over the hands, which parses each as it is reached.

    Raises:
        HistoryError: During iteration, if the text holds no hand or a hand is malformed.
    """
    return (history_from(fields, where) for where, fields in tables_in(text, source))


def scan_histories(path: FilePath) -> Iterator[HandHistory | HistoryError]:
    """Like `read_histories`, but a hand that cannot be read is given as its error, and the rest follow."""
    try:
        for where, fields in tables_in(read_text(path, MAX_FILE_BYTES, HistoryError), str(path)):
            try:
                yield history_from(fields, where)
            except HistoryError as failure:
                yield failure
    except HistoryError as failure:
        yield failure


def tables_in(text: str, source: str) -> Iterator[tuple[str, Mapping[str, Any]]]:
    """Yield each hand's name for error messages, and its raw TOML fields."""
    found = False
    for document in _documents(text.lstrip("\ufeff").replace("\r\n", "\n"), source):
        if any(not isinstance(document[key], dict) for key in document.keys() & FIELDS):
            found = True
            yield source, document
            continue
        for key, fields in document.items():
            if isinstance(fields, dict):
                found = True
                yield f"{source}: hand {quote(key)[1:-1]}", fields
    if not found:
        raise HistoryError(f"{source}: holds no hand. A PHH hand has a variant, stacks, blinds and actions.")


def _documents(text: str, source: str) -> Iterator[dict[str, Any]]:
    """Parse the TOML in pieces, cut at each numbered header, so that a large file takes little memory."""
    if _LONG_KEY.search(text):
        raise HistoryError(f"{source}: is nested too deep to be a hand history.")
    start = 0
    for end in chain((header.start() for header in _HEADER.finditer(text)), [len(text)]):
        try:
            document = _toml(text[start:end], source)
        # The cut may be inside a string, so parse all the rest, padded to keep an error's line number.
        except HistoryError:
            yield _toml("\n" * text.count("\n", 0, start) + text[start:], source)
            return
        yield document
        start = end


def _toml(text: str, source: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as failure:
        cause = site_advice(text) or f"is not PHH, which is TOML: {str(failure)[:200]}."
        raise HistoryError(f"{source}: {cause}") from None
    except RecursionError:
        raise HistoryError(f"{source}: is nested too deep to be a hand history.") from None
    except (ValueError, ArithmeticError):
        raise HistoryError(f"{source}: holds a number with too many digits.") from None
