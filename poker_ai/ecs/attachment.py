"""A game's own pyee emitter, joined to a bus."""

from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from pyee import EventEmitter

_NOT_PASSED = ("error", "new_listener", "*", "")  # pyee's own events, and names that the bus forbids


class _Bus(Protocol):
    def on(self, name: str, listener: Callable[..., object], /) -> object: ...
    def off(self, name: str, listener: Callable[..., object], /) -> None: ...
    def emit(self, name: str, payload: object, /) -> None: ...
    def owns(self, name: str, /) -> bool: ...


class Attachment:
    """Forwards events both ways between a bus and an emitter, so that each side hears each event once. pyee
    has no wildcard listener, so this replaces the emitter's `emit` method.
    """

    def __init__(self, bus: _Bus, emitter: EventEmitter) -> None:
        if isinstance(earlier := getattr(emitter.emit, "__self__", None), Attachment):
            earlier.detach()
        self._bus, self._emitter, self._deliver = bus, emitter, emitter.emit
        # Events that the emitter has already delivered, and must skip when the bus sends them back.
        self._echoes: deque[tuple[str, object]] = deque()
        vars(emitter)["emit"] = self._from_game
        bus.on("*", self._from_bus)

    def detach(self) -> None:
        """Stop forwarding events, and restore the emitter's own `emit`."""
        self._bus.off("*", self._from_bus)
        if self._emitter.emit == self._from_game:
            vars(self._emitter)["emit"] = self._deliver

    def _from_game(self, event: str, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(event, str) or event in _NOT_PASSED:
            return self._deliver(event, *args, **kwargs)
        payload = args[0] if len(args) == 1 else args or kwargs or None
        # The bus validates the event, and delivers it to the emitter in queue order.
        if self._bus.owns(event):
            self._bus.emit(event, payload)
            return True
        handled = self._deliver(event, *args, **kwargs)
        self._echoes.append((event, payload))
        self._bus.emit(event, payload)
        return handled

    def _from_bus(self, name: str, event: object) -> None:
        if self._echoes and self._echoes[0][0] == name and self._echoes[0][1] is event:
            self._echoes.popleft()
        elif name not in _NOT_PASSED:
            self._deliver(name, event)
