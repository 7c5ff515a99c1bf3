"""Counting what strategies get wrong, where the log would print a traceback for every one."""

import logging
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from poker_ai.protocol.events import ErrorRaised

_log = logging.getLogger("poker_ai")


@dataclass(slots=True)
class Faults:
    """One player's exceptions, and his answers that were no action."""

    count: int = 0
    first: str | None = None
    first_traceback: str | None = None

    def add(self, other: "Faults") -> None:
        if not self.count:
            self.first, self.first_traceback = other.first, other.first_traceback
        self.count += other.count


class FaultWatch:
    """Gives each fault to `blame(player_id, fault)`. The id is None where the fault is the actor's."""

    def __init__(self, blame: Callable[[str | None, Faults], None]) -> None:
        self._blame = blame
        self._thread: int | None = None
        self._tracebacks: dict[str, str] = {}  # the first from each source

    @contextmanager
    def watching(self) -> Iterator[None]:
        self._thread = threading.get_ident()
        _log.addFilter(self._intercept)
        try:
            yield
        finally:
            _log.removeFilter(self._intercept)

    def on_error(self, event: ErrorRaised) -> None:
        """The listener for `poker.error`."""
        self._blame(event.player_id, Faults(1, event.message, self._tracebacks.get(f"{event.source} raised")))

    def _intercept(self, record: logging.LogRecord) -> bool:
        if record.thread != self._thread or record.levelno < logging.WARNING:
            return True
        message = record.getMessage()
        if not record.exc_info:
            self._blame(None, Faults(1, message))
        elif message not in self._tracebacks:
            self._tracebacks[message] = "".join(traceback.format_exception(record.exc_info[1]))
        return False
