"""How the subcommands print."""

import codecs
import io
import json
import sys
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from poker_ai.files.output import Outlet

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


def _reopen_redirected_output() -> None:
    old = sys.stdout
    if old is sys.__stdout__ and isinstance(old, io.TextIOWrapper) and not old.isatty():
        old.flush()
        outlet = io.BufferedWriter(Outlet(old.fileno(), "wb", closefd=False))
        sys.stdout = io.TextIOWrapper(outlet, old.encoding, line_buffering=old.write_through)  # as -u asks


def use_tolerant_streams() -> None:
    """Where the terminal cannot print a glyph, print its ASCII stand-in rather than fail.

    Output to a file or a pipe goes through an `Outlet`, so that its failures can be told from any other.
    """
    _reopen_redirected_output()
    codecs.register_error("poker_ai.ascii", _stand_in)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="poker_ai.ascii")


def console(*, stderr: bool = False) -> Console:
    """A console that reads no markup in what it prints, since names come from users."""
    return Console(markup=False, highlight=False, emoji=False, stderr=stderr)


def print_lines(out: Console, lines: Iterable[Text]) -> None:
    """Print styled lines on a terminal and plain ones elsewhere.

    They are not wrapped, so the output does not depend on the terminal's width.
    """
    if out.is_terminal:
        out.print(Text("\n").join(lines), soft_wrap=True)
    else:
        print("\n".join(line.plain for line in lines), file=out.file, flush=True)


def print_json(data: object) -> None:
    """One line of JSON. It is ASCII, so it reads the same in every locale."""
    print(json.dumps(data, allow_nan=False))
