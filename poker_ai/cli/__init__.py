"""The `poker-ai` command. Each subcommand is the function `command` in the module of its name."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from poker_ai.cli._output import use_tolerant_streams
from poker_ai.errors import PokerError
from poker_ai.files.output import OutputError
from poker_ai.text import plain

COMMANDS = [
    "arena",
    "bundle",
    "check",
    "equity",
    "hand",
    "learn",
    "personalities",
    "play",
    "preflop-table",
    "probe",
    "replay",
    "review",
    "run",
    "scenes",
    "schema",
    "serve",
    "soak",
    "solve",
    "stats",
    "template",
]

EXIT_BAD_INPUT = 2
EXIT_SIGNALLED = 128  # plus the signal's number, as shells have it
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141


def _show_version(asked: bool) -> None:
    if asked:
        from poker_ai import __version__, kernel

        print(f"poker-ai {__version__} (kernel: {kernel.path()})")
        raise typer.Exit


def _root(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version and the kernel path."
        ),
    ] = False,
) -> None:
    """Poker NPCs for games: watch them, play them, measure them."""


def build_app(only: str | None = None) -> typer.Typer:
    """Build the Typer app. If `only` names a subcommand, load just that one, for a faster start."""
    app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
    app.callback()(_root)
    for name in [only] if only in COMMANDS else COMMANDS:
        app.command(name)(import_module(f"{__name__}.{name.replace('-', '_')}").command)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command. Bad input prints its message alone, and exits 2."""
    if getattr(sys, "frozen", False):  # in a frozen program, workers start by running this entry point
        import_module("multiprocessing").freeze_support()
    words = list(sys.argv[1:] if arguments is None else arguments)
    use_tolerant_streams()
    output = sys.stdout  # Typer may put a wrapper there that hides a closed pipe
    try:
        try:
            build_app(words[0] if words else None)(words, prog_name="poker-ai")
        finally:
            # Flush now, because an error in Python's own flush at exit cannot be caught.
            print(end="", file=output, flush=True)
    except PokerError as error:
        print("\n".join(plain(line) for line in str(error).split("\n")), file=sys.stderr)
        sys.exit(EXIT_BAD_INPUT)
    except KeyboardInterrupt:
        sys.exit(EXIT_INTERRUPTED)
    except BrokenPipeError:
        _discard_output()
        sys.exit(EXIT_PIPE_CLOSED)
    except OutputError as error:
        print(error, file=sys.stderr)
        _discard_output()
        sys.exit(EXIT_BAD_INPUT)


def _discard_output() -> None:
    """Point standard output at the null device, or flushing its buffer would fail again as Python exits."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
