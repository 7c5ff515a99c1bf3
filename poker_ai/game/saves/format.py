"""The save format. A change here needs a new VERSION, and a step that brings every older save up to it."""

from typing import Annotated, Any, Literal

from pydantic import Field

from poker_ai.brains.character.memory import HALVE_AT
from poker_ai.errors import SaveError
from poker_ai.models import NUMBER, Count, Fraction, Model, Seconds
from poker_ai.protocol.events import ActionRequired, SeatSpec
from poker_ai.protocol.fields import (
    Action,
    AnyStructure,
    BoardCards,
    Chips,
    Name,
    PlayerId,
    SomeChips,
    TwoCards,
)
from poker_ai.table import MAX_SEATS
from poker_ai.table.match import MAX_DEBTORS

FORMAT: Literal["poker-ai-save"] = "poker-ai-save"
VERSION = 1

# Play halves a count before it passes this. A vast one would round a rate to nothing, which has no log.
Tally = Annotated[float, Field(ge=0, le=HALVE_AT, allow_inf_nan=False), NUMBER]


class Saved(Model):
    _error = SaveError


class SavedChair(Saved):
    id: PlayerId
    stack: Chips
    name: Name | None
    gone: bool
    missed_blind: bool
    busted_in: Count
    busted_with: Chips
    free_hands: Count


class SavedStakes(Saved):
    small_blind: Chips
    big_blind: SomeChips
    ante: Chips
    big_blind_ante: Chips
    structure: AnyStructure
    raise_cap: Count


class SavedHand(Saved):
    """A hand in play is kept as its moves, and played again on loading. So it cannot break a rule."""

    stakes: SavedStakes
    hole_cards: dict[PlayerId, TwoCards]
    board: BoardCards
    moves: Annotated[list[tuple[Action, Chips | None]], Field(fail_fast=True)]
    street: Annotated[Count, Field(le=3)]
    shown: bool
    waiting: bool
    judging: bool
    strengths: dict[PlayerId, Count] | None


class SavedTable(Saved):
    """`button` and the blinds are places in `chairs`."""

    chairs: Annotated[list[SavedChair], Field(max_length=MAX_SEATS + 3)]
    button: Count
    small_blind: Count | None
    big_blind: Count | None
    hands: Count
    joining: list[SeatSpec]
    leaving: list[PlayerId]
    debtors: Annotated[list[tuple[PlayerId, Count]], Field(max_length=MAX_DEBTORS)]
    turn_id: Count
    deal_in: Seconds
    hand: SavedHand | None


class SavedSeatMind(Saved):
    id: PlayerId
    turns: Count
    state: Any
    tilt: Fraction
    cheer: Fraction
    began_with: Count | None
    big_blind: Chips


class SavedHabits(Saved):
    id: PlayerId
    hands: Count
    spots: dict[str, tuple[Tally, Tally, Tally]]
    tallies: dict[str, tuple[Tally, Tally]]


class SavedMemory(Saved):
    players: list[SavedHabits]
    board: BoardCards
    pot: Annotated[float, Field(ge=0, le=1e18, allow_inf_nan=False), NUMBER]
    raises: Count
    big: bool
    aggressor: PlayerId | None
    choices: list[tuple[PlayerId, str, Annotated[Count, Field(le=2)]]]
    facts: list[tuple[PlayerId, str, bool]]
    shown: dict[PlayerId, TwoCards]


class SavedThought(Saved):
    menu: ActionRequired
    seconds_left: Annotated[float, Field(allow_inf_nan=False), NUMBER]


class SavedMinds(Saved):
    seats: list[SavedSeatMind]
    memory: SavedMemory
    thoughts: Annotated[list[SavedThought], Field(fail_fast=True)]


class SavedEntity(Saved):
    name: str
    tags: list[str]
    components: list[tuple[str, dict[str, Any]]]
    table: SavedTable | None
    minds: SavedMinds | None


class SavedEvent(Saved):
    event: Annotated[str, Field(min_length=1)]
    data: Any


class Save(Saved):
    """A whole world. Whatever has an order is a list, since some engines sort an object's keys."""

    format: Literal["poker-ai-save"]
    version: Annotated[int, Field(ge=1, le=VERSION), NUMBER]
    checksum: str | None
    name: str
    seed: str  # text, since a seed can be wider than a double
    entities: Annotated[list[SavedEntity], Field(fail_fast=True)]
    pending: list[SavedEvent]
