"""Treating a kill signal or a closed terminal as Ctrl-C, so that a command can save its work."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import typer

from poker_ai.cli import EXIT_SIGNALLED
from poker_ai.lab.interrupts import KILLS, PATIENCE, interrupt


@contextmanager
def kills_as_ctrl_c() -> Iterator[None]:
    """Treat kill signals as Ctrl-C, and exit with 128 plus the signal's number.

    A signal that is ignored, as under `nohup`, stays ignored.
    """
    heard, since = 0, 0.0

    def on_kill(number: int, _: object) -> None:
        nonlocal heard, since
        # `timeout` and a closing terminal each signal twice, and the second would interrupt the save.
        if not heard or time.monotonic() - since > PATIENCE:
            heard, since = number, time.monotonic()
            interrupt(number)

    main = threading.current_thread() is threading.main_thread()
    heeded = [number for number in KILLS if main and signal.getsignal(number) == signal.SIG_DFL]
    for number in heeded:
        signal.signal(number, on_kill)
    try:
        yield
    except (KeyboardInterrupt, typer.Exit):
        if not heard:
            raise
        raise typer.Exit(EXIT_SIGNALLED + heard) from None
    finally:
        for number in heeded:
            signal.signal(number, signal.SIG_DFL)
