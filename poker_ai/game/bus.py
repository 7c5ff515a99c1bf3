"""The event bus, with validation of poker events and reporting of failures."""

import logging
from collections.abc import Callable, Mapping
from typing import NamedTuple

from poker_ai import ecs
from poker_ai.errors import EventError, quote, suggest
from poker_ai.protocol.events import EVENTS, ErrorRaised, Event

PREFIX = "poker."
MAX_ERROR_LENGTH = 2000
MAX_WARNINGS = 1000  # distinct warnings logged in one world

log = logging.getLogger("poker_ai")


class Failure(NamedTuple):
    """An error in the game's own code that did not stop play.

    If a strategy failed, `player_id` is its seat.
    """

    message: str
    source: str
    player_id: str | None = None
    exception: Exception | None = None


def log_failure(failure: Failure) -> None:
    if failure.exception is None:
        log.warning("%s", failure.message)
    else:
        log.error("%s raised", failure.source, exc_info=failure.exception)


class PokerBus(ecs.Bus):
    """Checks `poker.` events as they are emitted, and lets every other pass untouched."""

    def __init__(self) -> None:
        super().__init__()
        self.on_failure: Callable[[Failure], object] = log_failure
        self.on_new_listener: Callable[[str], object] | None = None  # is given the event's name
        self._warned_of: set[str] = set()

    def emit(self, name: str | Event, payload: object = None) -> None:
        """Queue an event, given as a name with a model or a dict, or as a model alone."""
        if isinstance(name, Event):
            name, payload = name.event_name, name
        super().emit(name, payload)

    def owns(self, name: str) -> bool:
        return name.lower().startswith(PREFIX)

    def report(self, source: str, failure: Exception, during: str = "", player_id: str | None = None) -> None:
        """Pass an exception to `on_failure`, and emit an error event, unless one was being delivered."""
        try:
            message = f"{type(failure).__name__}: {failure}"[:MAX_ERROR_LENGTH]
        except Exception:  # the exception's own __str__ is broken
            message = type(failure).__name__
        message = message.encode(errors="backslashreplace").decode()
        self.on_failure(Failure(message, source, player_id, failure))
        if during != ErrorRaised.event_name:
            error = ErrorRaised.model_construct(source=source, message=message, player_id=player_id)
            self.post(error.event_name, error)

    def warn_once(self, message: str) -> None:
        """Log a warning about a likely mistake in the game, at most once per world."""
        if message not in self._warned_of and len(self._warned_of) < MAX_WARNINGS:
            self._warned_of.add(message)
            log.warning("%s", message)

    def _check_name(self, name: str) -> None:
        super()._check_name(name)
        if name not in EVENTS and self.owns(name):
            raise EventError(f"There is no event {quote(name)}. {suggest(name, EVENTS)}")

    def _on_listener(self, name: str) -> None:
        if self.on_new_listener:
            self.on_new_listener(name)

    def _check_payload(self, name: str, payload: object) -> object:
        model = EVENTS.get(name)
        if model is None or isinstance(payload, model):
            return payload
        if payload is not None and not isinstance(payload, Mapping):
            given = f"a {type(payload).__name__}" if isinstance(payload, Event) else quote(payload)
            raise EventError(f"{name}: the payload should be a dict or a {model.__name__}, not {given}.")
        return model.read(payload or {}, name)
