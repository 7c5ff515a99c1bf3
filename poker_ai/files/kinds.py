"""The kinds of file that we write. Each is recognised by its start, so a truncated file still counts."""

import json
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple
from zlib import crc32

_PHH_VARIANT = re.compile(r"""^[ \t]*variant[ \t]*=[ \t]*(['"])[FNP][A-Z0-9/]{1,4}\1""", re.MULTILINE)
# Matplotlib's signature on a PNG, an SVG and a PDF. It tells a plot from a photograph or a document.
_PLOT = re.compile(r"(?s).PNG.{,200}Matplotlib|<\?xml.{,1000}Matplotlib|%PDF-1.4\n%.. ..\n.*Matplotlib")


class FileKind(NamedTuple):
    """`opens` tests whether a file is of this kind.

    It is given the start of the file as text, with U+FFFD for any byte that cannot be decoded.
    """

    name: str
    opens: Callable[[str], object]


def _opens_a_history(start: str) -> bool:
    """Whether the text is valid TOML up to a PHH `variant` line, or is our note of an unsaved hand."""
    import tomllib

    variant = _PHH_VARIANT.search(start)
    try:
        return bool(variant and tomllib.loads(start[: variant.end()])) or start.startswith("# Left out ")
    except (ValueError, RecursionError):
        return False


def _opens_as(format: str, start: str) -> bool:
    usual = f'{{"format":"{format}"'
    opening = re.sub(r"[\s\0]", "", start[:200])[: len(usual)]
    if opening and usual.startswith(opening):
        return True
    try:  # an engine that stores a save may put its keys in another order
        data = json.loads(start)
    except (ValueError, RecursionError):
        return False
    return isinstance(data, dict) and data.get("format") == format


def as_a_ghost(text: str) -> str:
    """Prefix a ghost's TOML with its header line, whose checksum shows whether the rest has been edited."""
    return f"# A ghost from `poker-ai learn` ({crc32(text.encode(errors='replace')):08x}).\n{text}"


HISTORY = FileKind("a hand history", _opens_a_history)
SAVED_GAME = FileKind("a saved game", partial(_opens_as, "poker-ai-save"))
CHARACTER = FileKind("a character", partial(_opens_as, "poker-ai-character"))
PLOT = FileKind("a plot", _PLOT.match)
GHOST = FileKind("a ghost that nobody has edited", lambda text: text == as_a_ghost(text.partition("\n")[2]))
PREFLOP_TABLE = FileKind("a preflop table", re.compile("EQPH").match)
