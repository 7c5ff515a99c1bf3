"""A game's own pyee emitter, joined to a bus."""

from collections import deque
from collections.abc import Callable
from typing import Any, Protocol

from pyee import EventEmitter

_NOT_PASSED = ("error", "new_listener", "*", "")  # pyee's own, and those that no bus event can be called


class _Bus(Protocol):
    def on(self, name: str, listener: Callable[..., object], /) -> object: ...
    def off(self, name: str, listener: Callable[..., object], /) -> None: ...
    def emit(self, name: str, payload: object, /) -> None: ...
    def owns(self, name: str, /) -> bool: ...


class Attachment:
    """Each side hears the other's events once. pyee has no wildcard, so this stands in for its `emit`."""

    def __init__(self, bus: _Bus, emitter: EventEmitter) -> None:
        if isinstance(earlier := getattr(emitter.emit, "__self__", None), Attachment):
            earlier.detach()
        self._bus, self._emitter, self._deliver = bus, emitter, emitter.emit
        self._echoes: deque[tuple[str, object]] = deque()  # queued on the bus, and heard by the game already
        vars(emitter)["emit"] = self._from_game
        bus.on("*", self._from_bus)

    def detach(self) -> None:
        """Leave the emitter as it was."""
        self._bus.off("*", self._from_bus)
        if self._emitter.emit == self._from_game:
            vars(self._emitter)["emit"] = self._deliver

    def _from_game(self, event: str, *args: Any, **kwargs: Any) -> bool:
        if not isinstance(event, str) or event in _NOT_PASSED:
            return self._deliver(event, *args, **kwargs)
        payload = args[0] if len(args) == 1 else args or kwargs or None
        if self._bus.owns(event):  # it comes back checked, and in its place among the others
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
