"""Treating Ctrl-C as a request to stop, which takes effect between events and never in the middle of one."""

import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

from poker_ai.lab.interrupts import KILLS, PATIENCE


class _Woken(Exception):
    pass


class Interrupts:
    """A context manager in which Ctrl-C, a kill or a closed terminal only sets `signal`.

    Another signal more than `PATIENCE` seconds later raises `KeyboardInterrupt`.
    """

    def __init__(self) -> None:
        self.signal: int | None = None
        self.forced = False  # True if a repeated signal interrupted the game, which is then unsafe to save
        self._since = 0.0
        self._idle = False
        self._before: dict[int, Any] = {}

    def __enter__(self) -> Self:
        if threading.current_thread() is threading.main_thread():
            heeded = [each for each in (signal.SIGINT, *KILLS) if signal.getsignal(each) != signal.SIG_IGN]
            self._before = {number: signal.signal(number, self._on_signal) for number in heeded}
        return self

    def __exit__(self, *_: object) -> None:
        for number, handler in self._before.items():
            signal.signal(number, handler)

    @contextmanager
    def idle(self) -> Iterator[None]:
        """Mark a block that only waits, such as for input, so that a signal may end it at once."""
        try:
            try:
                self._idle = True
                yield
            finally:
                self._idle = False
        except _Woken:
            pass

    def _on_signal(self, number: int, _: object) -> None:
        if self.signal is None:
            self.signal, self._since = number, time.monotonic()
        if self._idle:
            self._idle = False
            raise _Woken
        if time.monotonic() - self._since > PATIENCE:
            self.forced = True
            raise KeyboardInterrupt
