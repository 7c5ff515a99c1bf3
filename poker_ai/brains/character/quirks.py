"""Quirks as data: when a character departs from its usual play, and what it does then."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self, get_args

import numpy as np
from pydantic import BeforeValidator, ConfigDict, Field, PlainSerializer, PlainValidator, model_validator

from poker_ai.errors import StrategyError, quote, suggest
from poker_ai.hands.words import DRAWS, Draw, Made
from poker_ai.kernel.layout import Singles
from poker_ai.models import NUMBER, Count, Fraction, Model
from poker_ai.odds import Range
from poker_ai.protocol.fields import MAX_NAME_LENGTH, Action, MoodName
from poker_ai.table import MAX_SEATS, ActionType, Street

Position = Literal["early", "middle", "cutoff", "button", "small_blind", "big_blind"]
Facing = Literal["nothing", "bet", "raise", "all_in"]

MAX_TEXT, MAX_RANGE_TEXT, MAX_ITEMS = 200, 10_000, 200
LARGEST_NUMBER = 1e9

# Conditions that depend on the hole cards, which opponents cannot see.
ON_CARDS = ("hand", "made", "draw", "missed_draw", "equity_above", "equity_below")
REAL_DRAWS = tuple(draw for draw in DRAWS if draw != "backdoor_flush_draw")


# Common poker words, and the condition words that each stands for.
_PAIRS = "underpair", "bottom_pair", "pocket_pair", "middle_pair", "top_pair", "overpair"
_ALSO_CALLED: dict[str, tuple[str, ...]] = {
    "pair": _PAIRS,
    "one_pair": _PAIRS,
    "three_of_a_kind": ("trips", "set"),
    "quads": ("four_of_a_kind",),
    "straight_draw": ("open_ended", "double_gutshot", "one_ended", "gutshot"),
    **dict.fromkeys(("3bet", "three_bet", "reraise"), ("raise",)),
}


def _words(value: object, known: tuple[str, ...]) -> tuple[str, ...]:
    others = tuple([word for word, meant in _ALSO_CALLED.items() if meant[0] in known])
    word = _word(value, (*known, *others))
    return _ALSO_CALLED[word] if word in others else (word,)


def _word(value: object, known: tuple[str, ...]) -> str:
    """The known word that `value` spells, ignoring letter case, spaces, hyphens and underscores."""
    joints = str.maketrans("", "", "-_ ")
    letters = value[:MAX_TEXT].lower().translate(joints) if isinstance(value, str) else None
    for word in known:
        if word.translate(joints) == letters:
            return word
    raise ValueError(f"there is no {quote(value)}. {suggest(value, known)}")


def _opponents(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, (int, float)) or value not in range(1, MAX_SEATS):
        raise ValueError(f"should be a whole number from 1 to {MAX_SEATS - 1}, not {quote(value)}")
    return int(value)


def _player_id(value: object) -> str:
    if not isinstance(value, str) or not 0 < len(value) <= MAX_NAME_LENGTH:
        raise ValueError(f"should be a player's id, not {quote(value)}")
    return value


def _range(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f'should be a range in quotes, like "72o,72s", not {quote(value)}')
    if len(value) > MAX_RANGE_TEXT:
        raise ValueError(f"is longer than the limit of {MAX_RANGE_TEXT:,} characters")
    Range(value)
    return value


def _any_of(item: Any, read: Any = None, *, or_flag: bool = False) -> PlainValidator:
    """Reads one item, or a list of them, as a tuple. With no `read`, an item is one of a Literal's words."""

    def validate(value: object) -> object:
        if value is None or (or_flag and isinstance(value, bool)):
            return value
        items = value if isinstance(value, (list, tuple)) else [value]
        if not 0 < len(items) <= MAX_ITEMS:
            raise ValueError(f"should have 1 to {MAX_ITEMS} items, not {len(items)}")
        if read:
            return tuple(map(read, items))
        return tuple(dict.fromkeys([word for each in items for word in _words(each, get_args(item))]))

    written = item | list[item] | None
    return PlainValidator(validate, json_schema_input_type=written | bool if or_flag else written)


_AS_WRITTEN = PlainSerializer(
    lambda value: ([*value] if len(value) > 1 else value[0]) if isinstance(value, tuple) else value
)

Number = Annotated[float, Field(ge=0, le=LARGEST_NUMBER, allow_inf_nan=False), NUMBER]
Size = Annotated[float, Field(gt=0, le=LARGEST_NUMBER, allow_inf_nan=False), NUMBER]
Id = Annotated[str, Field(min_length=1, max_length=100, strict=True)]
Text = Annotated[str, Field(min_length=1, max_length=MAX_TEXT, strict=True)]


class Part(Model):
    """A part of a personality. It never changes, so personalities can share it."""

    model_config = ConfigDict(frozen=True)
    _error = StrategyError
    _noun = "key"

    def given(self) -> dict[str, Any]:
        """The fields that were written out, as plain data in the form of a file."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True)

    def __deepcopy__(self, memo: object = None) -> Self:
        return self


class When(Part):
    """Conditions that must all hold. A list means any of its items."""

    _noun = "condition"

    street: Annotated[tuple[Street, ...] | None, _any_of(Street), _AS_WRITTEN] = None
    position: Annotated[tuple[Position, ...] | None, _any_of(Position), _AS_WRITTEN] = None
    in_position: Annotated[bool, Field(strict=True)] | None = None
    opponents: Annotated[tuple[int, ...] | None, _any_of(int, _opponents), _AS_WRITTEN] = None
    against: Annotated[tuple[str, ...] | None, _any_of(str, _player_id), _AS_WRITTEN] = None
    mood: Annotated[tuple[MoodName, ...] | None, _any_of(MoodName), _AS_WRITTEN] = None
    facing: Annotated[tuple[Facing, ...] | None, _any_of(Facing), _AS_WRITTEN] = None
    hand: Annotated[tuple[str, ...] | None, _any_of(str, _range), _AS_WRITTEN] = None
    made: Annotated[tuple[Made, ...] | None, _any_of(Made), _AS_WRITTEN] = None
    draw: Annotated[tuple[Draw, ...] | bool | None, _any_of(Draw, or_flag=True), _AS_WRITTEN] = None
    missed_draw: Annotated[tuple[Draw, ...] | bool | None, _any_of(Draw, or_flag=True), _AS_WRITTEN] = None
    equity_above: Fraction | None = None
    equity_below: Fraction | None = None
    pot_above: Number | None = None
    pot_below: Number | None = None
    stack_above: Number | None = None
    stack_below: Number | None = None
    hands_above: Count | None = None

    @cached_property
    def asked(self) -> tuple[str, ...]:
        """The names of the conditions that it has."""
        return tuple([name for name in When.model_fields if getattr(self, name) is not None])

    @cached_property
    def is_on_cards(self) -> bool:
        return any(name in ON_CARDS for name in self.asked)

    @cached_property
    def hand_weights(self) -> Singles:
        """Each holding's weight, from 0 to 1, in the ranges of the `hand` condition."""
        weights: Singles = np.max([Range(text).weights for text in self.hand or ()], axis=0)
        return weights.astype(np.float32)

    def __eq__(self, other: object) -> bool:
        """Compare the conditions only. Pydantic's `__eq__` would also compare the cached arrays."""
        return isinstance(other, When) and self._conditions() == other._conditions()

    def __hash__(self) -> int:
        return hash(self._conditions())

    def _conditions(self) -> tuple[tuple[str, object], ...]:
        return tuple([(name, getattr(self, name)) for name in self.asked])


def draws_meant(condition: tuple[str, ...] | bool) -> tuple[str, ...]:
    """The draws that a condition covers.

    True and false cover every draw but a backdoor one. "flush_draw" includes the nut flush draw.
    """
    if isinstance(condition, bool):
        return REAL_DRAWS
    return (*condition, "nut_flush_draw") if "flush_draw" in condition else condition


class Do(Part):
    """A move. A raise may have one kind of size. With none it has the character's usual ones."""

    action: Action
    pots: Size | None = None  # the amount raised, as a share of the pot after a call
    big_blinds: Size | None = None  # the total to raise to
    size: (
        Annotated[Literal["min", "all_in"], BeforeValidator(lambda word: _word(word, ("min", "all_in")))]
        | None
    ) = None

    @property
    def is_all_in(self) -> bool:
        return self.action is ActionType.ALL_IN or self.size == "all_in"

    @model_validator(mode="before")
    @classmethod
    def _an_action_alone(cls, data: Any) -> Any:
        return {"action": data} if isinstance(data, str) else data

    @model_validator(mode="after")
    def _one_size_for_a_raise(self) -> Self:
        sizes = [name for name in ("pots", "bigBlinds", "size") if self.given().get(name)]
        if len(sizes) > 1:
            raise ValueError(f"has both {sizes[0]} and {sizes[1]}. A raise has one size")
        if sizes and self.action not in (ActionType.BET, ActionType.RAISE):
            raise ValueError(f'{sizes[0]} is for the action "raise", and this one is "{self.action}"')
        return self


class Quirk(Part):
    """A move that a character makes whenever some conditions hold."""

    id: Id
    when: When = When.model_construct()
    do: Do
    chance: Fraction = 1.0
    spend: Number | None = None  # the most expected value, in big blinds, that the NPC gives up for this move
    say: Text | None = None  # the reason that the NPC gives
    tell: Text | None = None
