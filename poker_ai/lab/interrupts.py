"""Deferring Ctrl-C, so that it cannot leave totals half updated."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

KILLS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
PATIENCE = 3.0  # seconds allowed for shutting down after a signal, before a second signal forces it

_deferred: list[list[int]] = []  # the signals heard, for each `defer_interrupts` block that is open


def interrupt(number: int, _: object = None) -> None:
    """Handle a signal by raising `KeyboardInterrupt`: now, or when the open `defer_interrupts` blocks end."""
    if not _deferred:
        raise KeyboardInterrupt
    _deferred[0].append(number)


@contextmanager
def defer_interrupts() -> Iterator[None]:
    """Put off a `KeyboardInterrupt` until the block has ended. A program's own handler is left alone."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    if stock := signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    _deferred.append([])
    try:
        yield
    finally:
        heard = _deferred.pop()
        if stock:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt
