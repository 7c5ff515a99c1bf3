"""The save format. Any change here needs a new VERSION, and a step in `migrations.py`."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from poker_ai.brains.character.memory import HALVE_AT
from poker_ai.errors import SaveError
from poker_ai.models import MAX_COUNT, NUMBER, Count, Fraction, Model, Seconds
from poker_ai.protocol.events import MAX_SCRIPTED_MOVES
from poker_ai.protocol.fields import (
    Action,
    Amount,
    Amounts,
    AnyStructure,
    BoardCards,
    Chips,
    Name,
    PlayerId,
    SomeChips,
    TwoCards,
)
from poker_ai.table import BOARD_SIZES, MAX_SEATS
from poker_ai.table.match import MAX_DEBTORS, MAX_DEPARTED

FORMAT: Literal["poker-ai-save"] = "poker-ai-save"
VERSION = 4


def _a_board(cards: int) -> int:
    if cards not in BOARD_SIZES:
        raise ValueError(f"no board has {cards} cards")
    return cards


# Play halves a count before it passes this. A vast one would round a rate to nothing, which has no log.
Tally = Annotated[float, Field(ge=0, le=HALVE_AT, allow_inf_nan=False), NUMBER]
Total = Annotated[float, Field(ge=0, le=1e18, allow_inf_nan=False), NUMBER]
BoardSize = Annotated[Count, AfterValidator(_a_board)]
Packed = Any  # as `values.pack` writes it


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
    rebuys: Count
    sitting_out: bool
    owes_blind: bool
    left_out: bool


class SavedNewcomer(Saved):
    id: PlayerId
    stack: SomeChips
    name: Name | None = None
    sitting_out: bool


class SavedExit(Saved):
    id: PlayerId
    hand: Count
    by_choice: bool
    chips: Chips


class SavedStakes(Saved):
    small_blind: Chips
    big_blind: SomeChips
    ante: Chips
    big_blind_ante: Chips
    structure: AnyStructure
    raise_cap: Count | None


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
    payouts: Amounts
    other_stacks: Amounts
    losers_muck: bool
    will_show: Annotated[list[PlayerId], Field(max_length=MAX_SEATS)]


class SavedLevels(Saved):
    seconds: Total
    ends: Annotated[list[tuple[Count, Total]], Field(fail_fast=True)]
    announced: Count


class SavedTable(Saved):
    """`button` and the blinds are places in `chairs`."""

    chairs: Annotated[list[SavedChair], Field(max_length=MAX_SEATS + 3)]
    button: Count
    small_blind: Count | None
    big_blind: Count | None
    hands: Count
    joining: list[SavedNewcomer]
    leaving: list[PlayerId]
    debtors: Annotated[list[tuple[PlayerId, Count]], Field(max_length=MAX_DEBTORS)]
    departed: Annotated[list[SavedExit], Field(max_length=MAX_DEPARTED)]
    turn_id: Count
    deal_in: Seconds
    hand: SavedHand | None
    levels: SavedLevels
    waited: Seconds
    unshown: Annotated[list[tuple[PlayerId, TwoCards]], Field(max_length=MAX_SEATS)]
    seats_changed: bool


class SavedRemarks(Saved):
    hands: Count
    said: dict[str, Count]
    blinds_raised: list[tuple[PlayerId, Count]]


class SavedSelf(Saved):
    """What goes with an NPC from seat to seat. A change here is a change to a character's format too."""

    turns: Count
    state: Packed
    tilt: Fraction
    cheer: Fraction
    staged: bool
    grudges: dict[PlayerId, Fraction]
    remarks: SavedRemarks


class SavedSeatMind(SavedSelf):
    id: PlayerId
    script: Annotated[list[tuple[Action, Amount | None]], Field(max_length=MAX_SCRIPTED_MOVES)]
    began_with: Annotated[int | float, Field(ge=0, le=MAX_COUNT), NUMBER] | None
    big_blind: Amount
    bluffing: bool


class SavedHabits(Saved):
    id: PlayerId
    hands: Count
    spots: dict[str, tuple[Tally, Tally, Tally]]
    tallies: dict[str, tuple[Tally, Tally]]
    wagers: dict[str, tuple[Tally, Tally, Tally, Tally, Tally, Tally, Tally]]


class SavedCounter(Saved):
    board: BoardCards
    pot: Total
    forced: Total
    raises: Count
    big: bool
    aggressor: PlayerId | None
    choices: list[tuple[PlayerId, str, Annotated[Count, Field(le=2)]]]
    wagers: list[tuple[PlayerId, str, Annotated[Count, Field(le=6)]]]
    facts: list[tuple[PlayerId, str, bool]]
    shown: dict[PlayerId, TwoCards]


class SavedMemory(SavedCounter):
    players: list[SavedHabits]
    last_hand: SavedCounter | None


class SavedThought(Saved):
    menu: Packed
    seconds_left: Annotated[float, Field(allow_inf_nan=False), NUMBER]
    steps: Count


class SavedMinds(Saved):
    seats: list[SavedSeatMind]
    memory: SavedMemory
    thoughts: Annotated[list[SavedThought], Field(fail_fast=True)]


class SavedWatch(Saved):
    big_blind: Amount
    scale: Fraction
    paid_places: Count
    blind_id: PlayerId | None
    names: list[tuple[PlayerId, Name]]
    began_with: list[tuple[PlayerId, Amount]]
    stacks: list[tuple[PlayerId, Amount]]
    pot: Amount
    board: BoardCards
    moves: list[tuple[PlayerId, BoardSize, Literal["fold", "stay", "wager"], Amount, Amount, bool]]
    hole: list[tuple[PlayerId, TwoCards]]
    shown: list[tuple[PlayerId, TwoCards]]
    told: list[str]
    over: bool
    missed: bool


class SavedChatter(Saved):
    lines: Count
    quiet: Count
    since_a_tell: Count
    tell: tuple[PlayerId, Name] | None
    greeted: list[PlayerId]


class SavedStory(Saved):
    hand: SavedWatch
    chatter: SavedChatter
    left: Count


class SavedEntity(Saved):
    name: str
    tags: list[str]
    components: list[tuple[str, dict[str, Packed]]]
    table: SavedTable | None
    minds: SavedMinds | None


class SavedEvent(Saved):
    event: Annotated[str, Field(min_length=1)]
    data: Packed


class Save(Saved):
    """A whole world. Whatever has an order is a list, since some engines sort an object's keys."""

    format: Literal["poker-ai-save"]
    version: Annotated[int, Field(ge=VERSION, le=VERSION), NUMBER]
    checksum: str | None
    name: str
    seed: str  # text, since a seed can be wider than a double
    earlier_hands: Count
    language: str
    story: SavedStory | None
    entities: Annotated[list[SavedEntity], Field(fail_fast=True)]
    pending: list[SavedEvent]
