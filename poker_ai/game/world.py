"""The world and the bus, taught the poker events."""

import logging
from collections.abc import Callable, Mapping
from typing import NamedTuple

from pydantic.alias_generators import to_camel

from poker_ai import ecs
from poker_ai.ecs.bus import EVERYTHING
from poker_ai.errors import EventError, SceneError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.game.director.props import PokerBetting
from poker_ai.language import ENGLISH, find_language
from poker_ai.models import trusted
from poker_ai.protocol.events import EVENTS, ActionRequired, ErrorRaised, Event, Moment
from poker_ai.seeds import Seed

PREFIX = "poker."
MAX_ERROR_LENGTH = 2000
# A payload may have fields of its own, so these are not refused. But one that stands where the real field
# is missing was probably meant for it.
MISTAKEN_FOR = {
    "raise_to": ("amount", "size", "to"),
    "hole_cards": ("cards", "hands"),
    "community_cards": ("board", "community"),
    "cost_to_call": ("toCall", "to_call", "callAmount"),
}

log = logging.getLogger("poker_ai")


class Failure(NamedTuple):
    """Something of a game's own that went wrong, and did not stop play. `player_id` is a strategy's seat."""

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
        self.on_first_interest: Callable[[], object] | None = None  # in moments
        self._warned_of: set[str] = set()

    def emit(self, name: str | Event, payload: object = None) -> None:
        """Queue an event, given as a name with a model or a dict, or as a model alone."""
        if isinstance(name, Event):
            name, payload = name.event_name, name
        super().emit(name, payload)

    def owns(self, name: str) -> bool:
        return name.lower().startswith(PREFIX)

    def report(self, source: str, failure: Exception, during: str = "", player_id: str | None = None) -> None:
        """Pass an exception to `on_failure`, and say so on the bus unless that is what failed."""
        try:
            message = f"{type(failure).__name__}: {failure}"[:MAX_ERROR_LENGTH]
        except Exception:  # the exception's own __str__ is broken
            message = type(failure).__name__
        message = message.encode(errors="backslashreplace").decode()
        self.on_failure(Failure(message, source, player_id, failure))
        if during != ErrorRaised.event_name:
            error = trusted(ErrorRaised, source=source, message=message, player_id=player_id)
            self.post(error.event_name, error)

    def _check_name(self, name: str) -> None:
        super()._check_name(name)
        if name not in EVENTS and self.owns(name):
            raise EventError(f"There is no event {quote(name)}. {suggest(name, EVENTS)}")

    def _on_listener(self, name: str) -> None:
        if self.on_first_interest and name in (Moment.event_name, EVERYTHING):
            self.on_first_interest()

    def _check_payload(self, name: str, payload: object) -> object:
        model = EVENTS.get(name)
        if model is None or isinstance(payload, model):
            return payload
        if payload is not None and not isinstance(payload, Mapping):
            given = f"a {type(payload).__name__}" if isinstance(payload, Event) else quote(payload)
            raise EventError(f"{name}: the payload should be a dict or a {model.__name__}, not {given}.")
        event = model.read(payload or {}, name)
        self.warn_of_slips(event)
        return event

    def warn_of_slips(self, event: Event) -> None:
        """Log a field that seems meant for another, once. `emit` does this for a payload that is a dict."""
        given = event.context or event if isinstance(event, ActionRequired) else event
        name, extra = event.event_name, given.model_extra or {}
        for field, words in MISTAKEN_FOR.items() if extra else ():
            if field in type(given).model_fields and field not in given.model_fields_set:
                for word in words:
                    if word in extra and word not in self._warned_of:
                        self._warned_of.add(word)
                        log.warning('%s: "%s" is not read. Did you mean "%s"?', name, word, to_camel(field))


class Worded(ecs.System):
    """A system that holds words for a player to read."""

    world: "World"

    def language_changed(self) -> None:
        raise NotImplementedError


class World(ecs.BaseWorld):
    """A scene in play. With no seed, one comes from the operating system."""

    bus: PokerBus

    def __init__(self, seed: Seed | None = None, *, name: str = "") -> None:
        super().__init__(seed, name=name, bus=PokerBus())
        self.earlier_hands = 0  # dealt at tables that are gone, whose cards the next must not deal again
        self.words = ENGLISH
        self.bus.on_first_interest = self.follow_the_story

    @property
    def language(self) -> str:
        """The language of all that a player reads: a code such as `es`, or the path of a `.po` file."""
        return self.words.name

    @language.setter
    def language(self, language: FilePath | None) -> None:
        self.words = find_language(language)
        for system in self._systems:
            if isinstance(system, Worded):
                system.language_changed()

    def follow_the_story(self) -> None:
        """Start to look for moments, and to talk. A listener or a voice does this, and nobody else pays."""
        if self.bus.on_first_interest:
            from poker_ai.game.story.system import StorySystem

            self.bus.on_first_interest = None
            self.add_system(StorySystem())

    def _admit(self, entity: ecs.Entity, component: object) -> None:
        if isinstance(component, PokerBetting):
            for other, _ in self.query(PokerBetting):
                raise SceneError(
                    f"{entity.name} > PokerBetting: {other.name} has one already. A world holds one table; "
                    "make a world for each."
                )
