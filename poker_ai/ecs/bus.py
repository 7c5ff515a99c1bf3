"""A first-in, first-out queue of events.

If an answer were delivered inside the delivery of its question, a long exchange would overflow the stack, and
a late listener would hear the two out of order. So events wait here, and are delivered one at a time.
"""

import logging
from collections import deque
from collections.abc import Callable, Container, Hashable, Sequence
from dataclasses import dataclass
from inspect import isasyncgen, iscoroutine, iscoroutinefunction
from typing import Any, TypeVar, overload

from pyee import EventEmitter

from poker_ai.ecs.attachment import Attachment
from poker_ai.ecs.unfinished import ListenerKey, UnfinishedEvent
from poker_ai.errors import EventError, quote

Listener = Callable[..., object]
L = TypeVar("L", bound=Listener)

EVERYTHING = "*"

log = logging.getLogger("poker_ai")


def refuse_async(result: object) -> None:
    """Raise `EventError` if `result` came from an `async` function, since nothing here would await it."""
    if iscoroutine(result) or isasyncgen(result):
        if iscoroutine(result):
            result.close()
        raise EventError(
            "it is async, and the bus never waits. Start a task in a plain function, "
            "or listen on an AsyncIOEventEmitter that is joined with bus.attach."
        )


@dataclass(slots=True, eq=False)
class _Subscription:
    name: str
    listener: Listener
    order: int = 0
    once: bool = False
    ended: bool = False

    @property
    def key(self) -> ListenerKey:
        return ListenerKey(self.name == EVERYTHING, self.order, _name_of(self.listener))


class Bus:
    """Delivers events in the order that they were emitted, each to all its listeners before the next."""

    def __init__(self) -> None:
        self._subscriptions: dict[str, dict[Listener, _Subscription]] = {}
        self._queue: deque[tuple[str, Any]] = deque()  # a nameless entry holds a deferred call
        self._in_order: dict[str, tuple[_Subscription, ...]] = {}
        self._delivering = False
        self.flushes = 0  # how many times `flush` has started to deliver
        self._unfinished: UnfinishedEvent | None = None  # from a save, until the next `flush`
        # The delivery in progress: the event's name and payload, its listeners, and the listeners to skip
        # because they heard it before a save. `_calling` is the listener that is running now.
        self._round: tuple[str, Any, tuple[_Subscription, ...], Container[_Subscription]] = ("", None, (), ())
        self._calling: _Subscription | None = None

    @overload
    def on(self, name: str, *, order: int = 0) -> Callable[[L], L]: ...
    @overload
    def on(self, name: str, listener: L, *, order: int = 0) -> L: ...
    def on(self, name: str, listener: Listener | None = None, *, order: int = 0) -> Listener:
        """Call `listener(event)` for each event, or `listener(name, event)` for "*". Also a decorator.

        Listeners are called lowest `order` first. Ties are called in the order that they were added.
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
        known = self._subscriptions.setdefault(name, {})
        subscription = known.setdefault(listener, _Subscription(name, listener))
        subscription.order, subscription.once = order, False
        self._sort_listeners(name)
        self._on_listener(name)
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
        self._subscriptions[name][listener].once = True
        return listener

    def off(self, name: str, listener: Listener) -> None:
        """Stop calling a listener, even for the event under way. One that is not listening is left alone."""
        known = self._subscriptions.get(name, {})
        if isinstance(listener, Hashable) and (subscription := known.pop(listener, None)):
            subscription.ended = True
            self._sort_listeners(name)

    def attach(self, emitter: EventEmitter) -> Attachment:
        """Join a game's own pyee emitter to the bus, both ways, until the result's `detach` is called.

        An emitter serves one bus: attaching it to another, as after loading a save, moves it there.
        """
        if not isinstance(emitter, EventEmitter):
            raise EventError(f"attach takes a pyee EventEmitter, not {quote(emitter)}.")
        return Attachment(self, emitter)

    def owns(self, name: str) -> bool:
        """Whether the bus checks the events of this name, rather than passing them on untouched."""
        return False

    def emit(self, name: str, payload: object = None) -> None:
        """Queue an event. From outside a listener, this returns once the queue is empty."""
        self._check_name(name)
        self.post(name, self._check_payload(name, payload))

    def post(self, name: str, event: object) -> None:
        """`emit` without its checks, for a system that built the event itself."""
        self._queue.append((name, event))
        if not self._delivering:
            self.flush()

    def interject(self, events: Sequence[tuple[str, object]]) -> None:
        """From a listener: deliver these straight after the event under way, ahead of all that is queued."""
        self._queue.extendleft(reversed(events))

    def defer(self, call: Callable[[], object]) -> None:
        """Call a function after the events queued so far. What it emits waits until it has returned."""
        self.post("", call)

    def is_heard(self, name: str) -> bool:
        """Whether anybody listens, and so whether the event is worth building."""
        return name in self._subscriptions or EVERYTHING in self._subscriptions

    @property
    def delivering(self) -> bool:
        """Whether the caller is inside a listener."""
        return self._delivering

    def pending(self) -> list[tuple[str, Any]]:
        """The events that are queued and not yet delivered."""
        return [(name, event) for name, event in self._queue if name] if self._queue else []

    def hold(self, name: str, event: object) -> None:
        """Queue an event, but leave it until the next `emit` or `flush`."""
        self._queue.append((name, event))

    def unfinished(self) -> UnfinishedEvent | None:
        """Return the event being delivered if some listener has not heard it yet, or else None."""
        if self._calling is None:
            return self._unfinished
        name, event, listeners, skipped = self._round
        if self._calling.name == EVERYTHING:
            listeners = (*self._in_order.get(name, ()), *listeners)
        else:
            listeners = (*listeners, *self._in_order.get(EVERYTHING, ()))
        waiting = [
            s for s in listeners[listeners.index(self._calling) + 1 :] if not (s.ended or s in skipped)
        ]
        heard = [s.key for s in listeners if s not in waiting and s is not self._calling]
        keys = [s.key for s in waiting]
        return UnfinishedEvent(name, event, [*heard, self._calling.key], keys) if waiting else None

    def finish_later(self, unfinished: UnfinishedEvent) -> None:
        """At the next `emit` or `flush`, first give an event to the listeners that had yet to hear it."""
        self._unfinished = unfinished

    def flush(self) -> None:
        """Deliver whatever is queued."""
        if self._delivering:
            return
        queue, in_order = self._queue, self._in_order
        self._delivering, self.flushes = True, self.flushes + 1
        try:
            if self._unfinished:
                self._finish(self._unfinished)
            while queue:
                name, event = queue.popleft()
                if not name:
                    self._run(event)
                    continue
                if name in in_order:
                    self._deliver(name, event, in_order[name])
                if EVERYTHING in in_order:
                    self._deliver(name, event, in_order[EVERYTHING])
        finally:
            self._delivering, self._calling = False, None

    def report(self, source: str, failure: Exception, during: str = "") -> None:
        """Log an exception that must not stop the game. `during` names the event that was being delivered."""
        log.error("%s raised", source, exc_info=failure)

    def _sort_listeners(self, name: str) -> None:
        if known := self._subscriptions[name]:
            self._in_order[name] = tuple(sorted(known.values(), key=lambda each: each.order))
        else:
            del self._subscriptions[name], self._in_order[name]

    def _deliver(
        self,
        name: str,
        event: Any,
        listeners: tuple[_Subscription, ...],
        skipped: Container[_Subscription] = (),
    ) -> None:
        self._round = name, event, listeners, skipped
        for each in listeners:
            if each.ended or each in skipped:  # an earlier listener to this very event may have removed it
                continue
            if each.once:
                self.off(each.name, each.listener)
            self._calling = each
            try:
                result = each.listener(name, event) if each.name == EVERYTHING else each.listener(event)
                if result is not None:
                    refuse_async(result)
            except Exception as failure:
                self.report(f"listener {_name_of(each.listener)} of {name}", failure, name)

    def _finish(self, unfinished: UnfinishedEvent) -> None:
        self._unfinished = None
        named, unnamed = (self._in_order.get(name, ()) for name in (unfinished.name, EVERYTHING))
        owed = unfinished.still_owed([each.key for each in (*named, *unnamed)])
        skipped = {each for each, is_owed in zip((*named, *unnamed), owed, strict=True) if not is_owed}
        for listeners in named, unnamed:
            self._deliver(unfinished.name, unfinished.event, listeners, skipped)

    def _run(self, call: Callable[[], object]) -> None:
        self._calling = None
        try:
            call()
        except Exception as failure:
            self.report(_name_of(call), failure)

    def _check_name(self, name: str) -> None:
        if not isinstance(name, str) or name in ("", EVERYTHING):
            raise EventError(f'An event needs a name, like "door.opened", not {quote(name)}.')

    def _on_listener(self, name: str) -> None:
        """A hook for subclasses, called whenever a listener is added for this name."""

    def _check_payload(self, name: str, payload: object) -> object:
        return payload


def _name_of(function: object) -> str:
    return str(getattr(function, "__qualname__", type(function).__name__))
