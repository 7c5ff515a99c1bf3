"""A bar for the hands played, on a terminal only."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from poker_ai.cli._output import console


@contextmanager
def progress_bar(unit: str = "Hands") -> Iterator[Callable[[int, int | None], None]]:
    columns = unit, BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
    # `auto_refresh` is off because it starts a thread, which would make forking the workers unsafe.
    bar = Progress(
        *columns,
        console=console(stderr=True),
        auto_refresh=False,
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        disable=not sys.stderr.isatty(),
    )
    task = bar.add_task("", total=None)

    def show(played: int, in_all: int | None) -> None:
        with suppress(OSError):  # the terminal may have closed, and the results are still wanted
            bar.update(task, completed=played, total=in_all, refresh=True)

    bar.start()
    try:
        yield show
    finally:
        with suppress(OSError):
            bar.live.stop()  # the bar's own stop prints a blank line where there is no terminal
