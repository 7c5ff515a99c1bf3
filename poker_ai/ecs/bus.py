"""A first-in, first-out queue in front of pyee.

Called directly, pyee delivers an answer inside the delivery of its question: a long exchange overflows
the stack, a late listener hears the two out of order, and one exception silences the rest. So pyee keeps
the listeners, and this queue calls them.
"""

import logging
from collections import deque
from collections.abc import Callable, Hashable
from inspect import iscoroutinefunction
from typing import Any, TypeVar, overload

from pyee import EventEmitter

from poker_ai.errors import EventError, quote

Listener = Callable[..., object]
L = TypeVar("L", bound=Listener)

EVERYTHING = "*"

log = logging.getLogger("poker_ai")


class Bus:
    """Delivers events in the order that they were emitted, each to all its listeners before the next."""

    def __init__(self) -> None:
        self._emitter = EventEmitter()
        self._listeners: dict[str, tuple[Listener, ...]] = {}  # pyee's own lists, ready to call
        self._orders: dict[tuple[str, Listener], int] = {}
        self._once: set[tuple[str, Listener]] = set()
        self._queue: deque[tuple[str, Any]] = deque()  # a nameless entry holds a deferred call
        self._delivering = False

    @overload
    def on(self, name: str, *, order: int = 0) -> Callable[[L], L]: ...
    @overload
    def on(self, name: str, listener: L, *, order: int = 0) -> L: ...
    def on(self, name: str, listener: Listener | None = None, *, order: int = 0) -> Listener:
        """Call `listener(event)` for each event, or `listener(name, event)` for "*". Also a decorator.

        A name's listeners are called lowest `order` first, and those that tie in the order that they came.
        """
        if name != EVERYTHING:
            self._check_name(name)
        if listener is None:
            return lambda decorated: self.on(name, decorated, order=order)
        if not callable(listener) or not isinstance(listener, Hashable):
            raise EventError(
                f"A listener for {name} should be a function or a method, not {quote(listener)}."
            )
        if iscoroutinefunction(listener):
            raise EventError(
                f"A listener for {name} cannot be async: the bus never waits. Start a task in it."
            )
        self._emitter.add_listener(_key(name), listener)
        self._orders[name, listener] = order
        self._refresh(name)
        return listener

    @overload
    def once(self, name: str) -> Callable[[L], L]: ...
    @overload
    def once(self, name: str, listener: L) -> L: ...
    def once(self, name: str, listener: Listener | None = None) -> Listener:
        """Like `on`, for the next such event only."""
        if listener is None:
            return lambda decorated: self.once(name, decorated)
        self.on(name, listener)
        self._once.add((name, listener))
        return listener

    def off(self, name: str, listener: Listener) -> None:
        """Stop calling a listener. One that is not listening is left alone."""
        if listener in self._listeners.get(name, ()):
            self._emitter.remove_listener(_key(name), listener)
            del self._orders[name, listener]
            self._once.discard((name, listener))
            self._refresh(name)

    def emit(self, name: str, payload: object = None) -> None:
        """Queue an event. From outside a listener, this returns once the queue is empty."""
        self._check_name(name)
        self.post(name, self._check_payload(name, payload))

    def post(self, name: str, event: object) -> None:
        """`emit` without its checks, for a system that built the event itself."""
        self._queue.append((name, event))
        if not self._delivering:
            self.flush()

    def cut_in(self, name: str, event: object) -> None:
        """`post`, ahead of all that is queued."""
        self._queue.appendleft((name, event))
        self.flush()

    def defer(self, call: Callable[[], object]) -> None:
        """Call a function after the events queued so far. What it emits waits until it has returned."""
        self.post("", call)

    def is_heard(self, name: str) -> bool:
        """Whether anybody listens, and so whether the event is worth building."""
        return name in self._listeners or EVERYTHING in self._listeners

    def audience(self, name: str) -> int:
        """How many listeners would hear the event."""
        return len(self._listeners.get(name, ())) + len(self._listeners.get(EVERYTHING, ()))

    @property
    def delivering(self) -> bool:
        """Whether the caller is inside a listener."""
        return self._delivering

    def pending(self) -> list[tuple[str, Any]]:
        """The events that are queued and not yet delivered."""
        return [(name, event) for name, event in self._queue if name]

    def hold(self, name: str, event: object) -> None:
        """Queue an event, but leave it until the next `emit` or `flush`."""
        self._queue.append((name, event))

    def flush(self) -> None:
        """Deliver whatever is queued."""
        if self._delivering:
            return
        queue, listeners, once = self._queue, self._listeners, self._once
        self._delivering = True
        try:
            while queue:
                name, event = queue.popleft()
                if not name:
                    self._call("", event, (), "")
                    continue
                for listener in listeners.get(name, ()):  # `_call`, written out: most of a game passes here
                    if once and (name, listener) in once:
                        self.off(name, listener)
                    try:
                        listener(event)
                    except Exception as failure:
                        self._blame(listener, name, failure)
                if EVERYTHING in listeners:
                    for listener in listeners[EVERYTHING]:
                        self._call(EVERYTHING, listener, (name, event), name)
        finally:
            self._delivering = False

    def report(self, source: str, failure: Exception, during: str = "") -> None:
        """Log an exception that must not stop the game. `during` names the event that was being delivered."""
        log.error("%s raised", source, exc_info=failure)

    def _call(self, heard_as: str, listener: Listener, arguments: tuple[Any, ...], name: str) -> None:
        if self._once and (heard_as, listener) in self._once:
            self.off(heard_as, listener)
        try:
            listener(*arguments)
        except Exception as failure:
            self._blame(listener, name, failure)

    def _blame(self, listener: Listener, name: str, failure: Exception) -> None:
        who = getattr(listener, "__qualname__", type(listener).__name__)
        self.report(f"listener {who} of {name}" if name else who, failure, name)

    def _refresh(self, name: str) -> None:
        listening = self._emitter.listeners(_key(name))
        self._listeners[name] = tuple(sorted(listening, key=lambda listener: self._orders[name, listener]))
        if not self._listeners[name]:
            del self._listeners[name]

    def _check_name(self, name: str) -> None:
        if not isinstance(name, str) or name in ("", EVERYTHING):
            raise EventError(f'An event needs a name, like "door.opened", not {quote(name)}.')

    def _check_payload(self, name: str, payload: object) -> object:
        return payload


def _key(name: str) -> str:
    return f":{name}"  # pyee gives "error" and "new_listener" meanings of its own
