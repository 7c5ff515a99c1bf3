"""The props of PokerHandEval, PokerBetting and PokerAI."""

from typing import Annotated, Any, Self

from pydantic import Field, PlainSerializer, PlainValidator, field_validator, model_validator

from poker_ai.brains.fields import AnyStructure, Chips, PlayerId, SomeChips, one_of
from poker_ai.brains.registry import find_strategy
from poker_ai.brains.traits import AnyDifficulty, Difficulty, Traits
from poker_ai.ecs import Component, register_component
from poker_ai.errors import quote, suggest
from poker_ai.models import NUMBER, Count, Fraction, Model, Seconds
from poker_ai.systems.events import SeatSpec
from poker_ai.table import MAX_CHIPS, MAX_SEATS, Stakes, Structure
from poker_ai.table.rules import Word


class Pacing(Word):
    AUTO = "auto"
    MANUAL = "manual"


def _check_blinds(small: int, big: int) -> None:
    if small > big:
        raise ValueError(f"smallBlind ({small}) should be no more than bigBlind ({big})")


@register_component
class PokerHandEval(Component):
    """Answers `poker.showdown.request`. It has no props."""


class BlindLevel(Model):
    """The forced bets for a number of hands. An ante that is left out is the table's own."""

    hands: Annotated[int, Field(ge=1, le=2**53), NUMBER]
    small_blind: Chips
    big_blind: SomeChips
    ante: Chips | None = None
    big_blind_ante: Chips | None = None

    @model_validator(mode="after")
    def _blinds_in_order(self) -> Self:
        _check_blinds(self.small_blind, self.big_blind)
        return self


@register_component
class PokerBetting(Component):
    """A table and its director. `seats` and `button` are read once; the rest, at each deal."""

    seats: Annotated[list[SeatSpec], Field(min_length=2, max_length=MAX_SEATS)]
    small_blind: Chips = 1
    big_blind: SomeChips = 2
    ante: Chips = 0
    big_blind_ante: Chips = 0
    structure: AnyStructure = Structure.NO_LIMIT
    raise_cap: Count = 4
    button: PlayerId | None = None
    blind_schedule: list[BlindLevel] | None = None
    reset_stacks: bool = False
    auto_deal: bool = False
    hand_delay: Seconds = 0.0
    pacing: Annotated[Pacing, one_of(Pacing, "pacing")] = Pacing.AUTO

    @field_validator("seats")
    @classmethod
    def _seats_can_play(cls, seats: list[SeatSpec]) -> list[SeatSpec]:
        ids = [seat.id for seat in seats]
        for seat in seats:
            if ids.count(seat.id) > 1:
                raise ValueError(f"two seats have the id {quote(seat.id)}. Give each its own")
            if not seat.stack:
                raise ValueError(f"{quote(seat.id)} has no chips. A stack should be 1 or more")
        if sum(seat.stack for seat in seats) > MAX_CHIPS:
            raise ValueError(f"the stacks come to more than the limit of {MAX_CHIPS} chips")
        return seats

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        _check_blinds(self.small_blind, self.big_blind)
        ids = [seat.id for seat in self.seats]
        if self.button is not None and self.button not in ids:
            raise ValueError(
                f"the button is at {quote(self.button)}, who has no seat. {suggest(self.button, ids)}"
            )
        return self

    def stakes_for(self, hand: int) -> Stakes:
        """The forced bets of a hand, counting from 1."""
        level: BlindLevel | PokerBetting = self
        for level in self.blind_schedule or ():
            hand -= level.hands
            if hand <= 0:
                break
        return Stakes(
            level.small_blind,
            level.big_blind,
            self.ante if level.ante is None else level.ante,
            self.big_blind_ante if level.big_blind_ante is None else level.big_blind_ante,
            self.structure,
            self.raise_cap,
        )


def _read_personality(value: Any) -> str | Traits:
    if not isinstance(value, (str, dict, Traits)):
        raise ValueError(f'should be a name, or traits like {{"base": "rock"}}, not {quote(value)}')
    personality: str | Traits = value if isinstance(value, str) else Traits.model_validate(value)
    find_strategy(personality)
    return personality


def _write_personality(value: str | Traits) -> str | dict[str, Any]:
    return value if isinstance(value, str) else value.given()


PersonalityProp = Annotated[
    str | Traits,
    PlainValidator(_read_personality, json_schema_input_type=str | Traits),
    PlainSerializer(_write_personality),
]


@register_component
class PokerAI(Component):
    """A brain for some seats, or for all of them. A change to a prop counts from the next decision."""

    seat_ids: list[PlayerId] | None = None
    aggression: Fraction = 0.5
    personality: PersonalityProp = "baseline"
    difficulty: AnyDifficulty = Difficulty.NORMAL
    memory: bool = True
    tells: bool = False
    think_time: Seconds = 0.0

    def holds(self, seat_id: str) -> bool:
        return self.seat_ids is None or seat_id in self.seat_ids
