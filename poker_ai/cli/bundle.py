"""`poker-ai bundle`: a folder for players who have no Python."""

import signal
import sys
from pathlib import Path
from typing import Annotated

import typer

from poker_ai.cli import EXIT_SIGNALLED
from poker_ai.errors import BundleError
from poker_ai.text import plain


def command(
    scene: Annotated[str, typer.Argument(help="The name of a built-in scene, or a scene file.")],
    to: Annotated[Path, typer.Option(metavar="DIR", help="A new or empty folder, or an earlier bundle.")],
    web: Annotated[bool, typer.Option("--web", help="For the browser, with a table to play at.")] = False,
    no_table: Annotated[
        bool, typer.Option("--no-table", help="With --web: only the runtime and the client.")
    ] = False,
    plugin: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A Python file to load first. May be repeated.")
    ] = None,
    data: Annotated[
        list[Path] | None,
        typer.Option(metavar="PATH", help="A file or folder to put beside the plug-ins. May be repeated."),
    ] = None,
    language: Annotated[
        list[str] | None,
        typer.Option(
            metavar="CODE", help="en, es or a .po file. May be repeated; the first is the usual one."
        ),
    ] = None,
) -> None:
    """Make a folder with a stand-alone `serve`, or with --web one for any static host."""
    if getattr(sys, "frozen", False):
        raise BundleError("A frozen program cannot make a bundle. Install poker-ai-npc in a Python.")
    if no_table and not web:
        raise BundleError("--no-table leaves out the web table, so it goes with --web.")
    from poker_ai.shipping import cargo, desktop, folders, web as browser

    # Exit normally on SIGTERM, so that the temporary folders are removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(EXIT_SIGNALLED + number))
    with folders.replacing(to) as (folder, work):
        packed = cargo.pack(work / "cargo", scene, plugin or (), data or (), language or (), to)
        if web:
            browser.build(packed, folder, _report, table=not no_table)
        else:
            desktop.build(packed, folder, work, _report)
    start = "Serve it from any static host" if web else f"Start {to / desktop.NAME}"
    print(plain(f"{to}: {folders.size_of(to) / 1e6:.0f} MB. {start}."))


def _report(step: str) -> None:
    print(*map(plain, step.split("\n")), sep="\n", file=sys.stderr, flush=True)
