"""How the subcommands print."""

import codecs
import io
import json
import sys

from rich.console import Console

_ASCII_STAND_INS = {
    "♠": "s",
    "♥": "h",
    "♣": "c",
    "♦": "d",
    "±": "+/-",
    "×": "x",
    "…": "...",
    "·": "|",
    "─": "-",
}


def _stand_in(failure: UnicodeError) -> tuple[str, int]:
    if not isinstance(failure, UnicodeEncodeError):
        raise failure
    unprintable = failure.object[failure.start : failure.end]
    return "".join(_ASCII_STAND_INS.get(c, "?") for c in unprintable), failure.end


def use_tolerant_streams() -> None:
    """Where the terminal cannot print a glyph, print its ASCII stand-in rather than fail."""
    codecs.register_error("poker_ai.ascii", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="poker_ai.ascii")


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup in what it prints, since names come from users."""
    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def print_json(data: object) -> None:
    """One line of JSON. It is ASCII, so it reads the same in every locale."""
    print(json.dumps(data, allow_nan=False))
