"""Keeping Ctrl-C from landing in the middle of the bookkeeping."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

KILLS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
PATIENCE = 3.0  # seconds that a program has to wind up after a signal, before another cuts in

_put_off: list[list[int]] = []  # the signals heard, for each `undisturbed` block that is open


def interrupt(number: int, _: object = None) -> None:
    """A signal's handler that raises `KeyboardInterrupt`, at once or when it is safe to."""
    if not _put_off:
        raise KeyboardInterrupt
    _put_off[0].append(number)


@contextmanager
def undisturbed() -> Iterator[None]:
    """Put off a `KeyboardInterrupt` until the block has ended. A program's own handler is left alone."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    if stock := signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    _put_off.append([])
    try:
        yield
    finally:
        heard = _put_off.pop()
        if stock:
            signal.signal(signal.SIGINT, signal.default_int_handler)
    if heard:
        raise KeyboardInterrupt
