"""Personalities as data."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Self, TypeVar

from pydantic import AfterValidator, BeforeValidator, model_validator
from pydantic.alias_generators import to_camel

from poker_ai.brains.character.quirks import Id, Part, Quirk, Text, When
from poker_ai.errors import quote
from poker_ai.models import Count, Fraction
from poker_ai.protocol.fields import Name

MAX_QUIRKS, MAX_PHASES = 5000, 100
BETWEEN_HANDS = ("stack_below", "stack_above", "hands_above", "mood", "opponents", "against")


def _a_list_of_at_most(most: int) -> BeforeValidator:
    def read(value: object) -> object:
        # A file that has [quirks] for [[quirks]] gives one table, not a list.
        items = [value] if isinstance(value, Mapping) else value
        if not isinstance(items, (list, tuple)):
            raise ValueError(f"should be a list, not {quote(value)}")
        if len(items) > most:
            raise ValueError(f"has {len(items):,}, and the limit is {most:,}")
        return items

    return BeforeValidator(read)


def _no_stray_trait(value: object) -> object:
    for key in value if isinstance(value, Mapping) else ():
        if key in TRAIT_MEANINGS or key == "base":
            raise ValueError(f"{quote(key)} is not a part of a quirk. Move it above the first [[quirks]]")
    return value


N = TypeVar("N", bound="Sequence[Quirk | Phase]")


def _each_id_once(parts: N) -> N:
    for id, times in Counter([part.id for part in parts]).items():
        if times > 1:
            raise ValueError(f"the id {quote(id)} is used twice")
    return parts


_EACH_ID_ONCE = AfterValidator(_each_id_once)


class Temperament(Part):
    """What a personality and a phase both have."""

    _noun = "trait"

    base: Name = "pro"
    """The name of the personality that supplies whatever is left out."""
    looseness: Fraction = 0.5
    """How many starting hands it plays."""
    aggression: Fraction = 0.5
    """How often it bets and raises rather than checks and calls."""
    bluffing: Fraction = 0.5
    """How many of its bets are made with nothing."""
    stickiness: Fraction = 0.5
    """How seldom it folds to a bet."""
    trapping: Fraction = 0.5
    """How often it plays a strong hand slowly."""
    sizing: Fraction = 0.5
    """How large it bets."""
    position: Fraction = 0.5
    """How much harder it presses when it acts last."""
    tilt: Fraction = 0.0
    """How much a big loss upsets it."""
    honesty: Fraction = 0.5
    """How far its tells can be believed: 0 lies, 0.5 means nothing, and 1 is true."""
    showing: Fraction = 0.0
    """How often it shows a bluff that has worked."""
    quirks: Annotated[
        tuple[Annotated[Quirk, BeforeValidator(_no_stray_trait)], ...],
        _EACH_ID_ONCE,
        _a_list_of_at_most(MAX_QUIRKS),
    ] = ()
    """Moves that it makes whenever their conditions hold, in the order that they are tried."""

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, data: Any) -> Any:
        if isinstance(data, dict):
            lowered = {key.lower() if isinstance(key, str) else key: value for key, value in data.items()}
            return lowered if len(lowered) == len(data) else data
        return data

    def written_traits(self) -> dict[str, float]:
        """The traits that were given explicitly, by name. Defaults are left out."""
        return {name: getattr(self, name) for name in TRAIT_MEANINGS if name in self.model_fields_set}


class Phase(Temperament):
    """A change of character. It begins between hands, once `when` holds, and stays.

    A `base` takes the place of all the traits so far. Its quirks are tried before the earlier ones.
    """

    _noun = "key"

    id: Id
    when: When
    say: Text | None = None

    @model_validator(mode="after")
    def _begins_between_hands(self) -> Self:
        for name in self.when.asked:
            if name not in BETWEEN_HANDS:
                raise ValueError(
                    f"a phase begins between hands, so it cannot wait for {quote(to_camel(name))}. "
                    f"Choose from: {', '.join(map(to_camel, BETWEEN_HANDS))}"
                )
        return self


class Learnt(Part):
    """Which real player a personality was fitted to, and how surely. It never affects play."""

    player: Name
    hands: Count
    sure: Fraction  # 0 if the hands say nothing about this player, and 1 if they give his traits exactly
    margins: dict[Name, Fraction] = {}  # half of each trait's 95% interval

    def __hash__(self) -> int:
        return hash((self.player, self.hands))


class Traits(Temperament):
    """A personality, as data.

    Each trait runs from 0 to 1, and one that is left out comes from `base`. The first of `quirks` that fits a
    turn decides the move. The quirks of `base` are tried after the personality's own.
    """

    phases: Annotated[tuple[Phase, ...], _EACH_ID_ONCE, _a_list_of_at_most(MAX_PHASES)] = ()
    """Changes of character. Each begins between hands, once its conditions hold."""
    learnt: Learnt | None = None
    """For a personality fitted to a real player, what it was fitted to. It never affects play."""

    def lines(self) -> list[tuple[str, str, str]]:
        """List the text to translate: the lines and tells of its quirks, and the lines of its phases.

        Returns:
            For each line, its text, its context in a catalogue, and a note for the translator.
        """
        quirks = [*self.quirks, *(quirk for phase in self.phases for quirk in phase.quirks)]
        return [
            *((each.say, "", f"its reason for the quirk {each.id}") for each in quirks if each.say),
            *(
                (each.tell.replace("_", " "), "tell", f"the tell of {each.id}")
                for each in quirks
                if each.tell
            ),
            *(
                (each.say, "", f"what it says as the phase {each.id} begins")
                for each in self.phases
                if each.say
            ),
        ]


P = TypeVar("P", bound=Quirk | Phase)


def ahead_of(newer: tuple[P, ...], older: tuple[P, ...]) -> tuple[P, ...]:
    """`newer`, followed by those of `older` whose ids `newer` does not use."""
    ids = {each.id for each in newer}
    return (*newer, *[each for each in older if each.id not in ids])


TRAIT_MEANINGS = {
    "looseness": "how many starting hands it plays",
    "aggression": "how often it bets and raises rather than checks and calls",
    "bluffing": "how many of its bets are made with nothing",
    "stickiness": "how seldom it folds to a bet",
    "trapping": "how often it plays a strong hand slowly",
    "sizing": "how large it bets",
    "position": "how much harder it presses when it acts last",
    "tilt": "how much a big loss upsets it",
    "honesty": "how far its tells can be believed: 0 lies, 0.5 means nothing, 1 is true",
    "showing": "how often it shows a bluff that has worked",
}
