"""`poker-ai preflop-table`: build the EQPH table."""

import os
from pathlib import Path
from typing import Annotated

import typer
from rich.progress import MofNCompleteColumn, Progress

from poker_ai.cli._output import console
from poker_ai.errors import PokerError
from poker_ai.files.kinds import PREFLOP_TABLE
from poker_ai.files.writing import check_writable, write_whole
from poker_ai.odds import build_preflop_table
from poker_ai.text import plain


def command(
    file: Annotated[Path, typer.Argument(help="Where to write the table.")],
    threads: Annotated[int | None, typer.Option(help="How many threads to use. Default: one a core.")] = None,
) -> None:
    """Build the table that makes exact heads-up equity before the flop a look-up."""
    check_writable(file, PokerError, PREFLOP_TABLE)
    with Progress(*Progress.get_default_columns(), MofNCompleteColumn(), console=console(stderr=True)) as bar:
        task = bar.add_task("Matchups", total=None)
        table = build_preflop_table(
            (os.cpu_count() or 1) if threads is None else threads,
            lambda done, total: bar.update(task, completed=done, total=total),
        )
    with write_whole(file, kind=PREFLOP_TABLE) as out:
        out.write(table)
    console().print(f"Wrote {len(table):,} bytes to {plain(str(file))}.", soft_wrap=True)
