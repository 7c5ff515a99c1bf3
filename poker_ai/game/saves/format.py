"""The save format. Any change here needs a new VERSION, and a step in `migrations/`."""

from typing import Annotated, Any, Literal

from pydantic import Field

from poker_ai.brains.character.memory import HALVE_AT
from poker_ai.brains.character.traits import MAX_PHASES
from poker_ai.errors import SaveError
from poker_ai.game.clock import MOST_SECONDS
from poker_ai.models import MAX_COUNT, NUMBER, OMITTED_IF_NONE, Count, Fraction, Model, Seconds
from poker_ai.protocol.events import MAX_SCRIPTED_MOVES
from poker_ai.protocol.fields import (
    Action,
    Amount,
    Amounts,
    AnyStructure,
    BoardCards,
    Chips,
    DeckIds,
    Name,
    PlayerId,
    SignedChips,
    SomeChips,
    TwoCards,
    UpToFiveCards,
)
from poker_ai.table import MAX_SEATS
from poker_ai.table.match import MAX_DEBTORS, MAX_DEPARTED
from poker_ai.tracking.hand import MoveKind, Phase
from poker_ai.tracking.tracker import MAX_MOVES

FORMAT: Literal["poker-ai-save"] = "poker-ai-save"
VERSION = 5


# In play, a count is halved before it passes this bound. A huge count would round a rate to 0, whose
# logarithm is undefined.
Tally = Annotated[float, Field(ge=0, le=HALVE_AT, allow_inf_nan=False), NUMBER]
Total = Annotated[float, Field(ge=0, le=1e18, allow_inf_nan=False), NUMBER]
StreetNumber = Annotated[Count, Field(le=3)]
ExactDigits = Annotated[list[tuple[list[Count | str], str]], Field(fail_fast=True)]  # see `digits.py`
Order = Annotated[float, Field(allow_inf_nan=False), NUMBER]
SavedPeeks = Annotated[
    list[tuple[PlayerId, PlayerId | None, UpToFiveCards, StreetNumber, Count]], Field(fail_fast=True)
]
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
    straddle: Chips = 0
    bomb_pot: Chips = 0


class SavedHand(Saved):
    """A hand in play.

    It is stored as moves and replayed on loading, so a save cannot hold an illegal hand.
    """

    stakes: SavedStakes
    hole_cards: dict[PlayerId, TwoCards]
    board: BoardCards
    moves: Annotated[list[tuple[Action, Chips | None]], Field(fail_fast=True)]
    street: StreetNumber
    shown: bool
    waiting: bool
    judging: bool
    strengths: dict[PlayerId, Count] | None
    payouts: Amounts
    other_stacks: Amounts
    losers_muck: bool
    will_show: Annotated[list[PlayerId], Field(max_length=MAX_SEATS)]
    peeks: SavedPeeks = []
    discards: DeckIds = []


class SavedLevels(Saved):
    seconds: Total
    ends: Annotated[list[tuple[Count, Total]], Field(fail_fast=True)]
    announced: Count


class SavedFinishes(Saved):
    places: list[tuple[PlayerId, Count]]
    prizes: list[tuple[PlayerId, Amount]]
    paid_places: list[Count]
    unlisted: list[PlayerId]


class SavedTable(Saved):
    """A table. `button` and the blinds are indexes into `chairs`."""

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
    adjustments: Annotated[list[tuple[PlayerId, SignedChips]], Field(fail_fast=True)] = []
    seats_changed: bool
    finishes: SavedFinishes


class SavedRemarks(Saved):
    hands: Count
    said: dict[str, Count]
    blinds_raised: list[tuple[PlayerId, Count]]


class SavedProgress(Saved):
    of: Count
    hands: Count
    phases: Annotated[list[Name], Field(max_length=MAX_PHASES)]


class SavedSelf(Saved):
    """What goes with an NPC from seat to seat. A change here is a change to a character's format too."""

    turns: Count
    state: Packed
    tilt: Fraction
    cheer: Fraction
    staged: bool
    grudges: dict[PlayerId, Fraction]
    remarks: SavedRemarks
    progress: Annotated[SavedProgress | None, OMITTED_IF_NONE] = None


class SavedSeatMind(SavedSelf):
    id: PlayerId
    script: Annotated[list[tuple[Action, Amount | None]], Field(max_length=MAX_SCRIPTED_MOVES)]
    began_with: Annotated[int | float, Field(ge=0, le=MAX_COUNT), NUMBER] | None
    big_blind: Amount
    bluffing: bool
    sat_down_with: Amount | None = None


class SavedHabits(Saved):
    id: PlayerId
    hands: Count
    spots: dict[str, tuple[Tally, Tally, Tally]]
    tallies: dict[str, tuple[Tally, Tally]]
    wagers: dict[str, tuple[Tally, Tally, Tally, Tally, Tally, Tally, Tally]]


class SavedThought(Saved):
    menu: Packed
    seconds_left: Annotated[float, Field(allow_inf_nan=False), NUMBER]
    steps: Count
    props: dict[str, Packed] | None
    frames: Count = 0


class SavedMinds(Saved):
    seats: list[SavedSeatMind]
    memory: list[SavedHabits]
    thoughts: Annotated[list[SavedThought], Field(fail_fast=True)]


class SavedTracking(Saved):
    """A `TrackedHand`."""

    start: Packed
    phase: Phase
    whole: bool
    told_chips: bool
    seats: list[tuple[PlayerId, Name | None]]
    sitting_out: list[PlayerId]
    stacks: list[tuple[PlayerId, Amount]]
    bets: list[tuple[PlayerId, Amount]]
    pot: Amount
    players: list[PlayerId]
    began_with: list[tuple[PlayerId, Amount]]
    folded: list[PlayerId]
    board: BoardCards
    moves: Annotated[
        list[tuple[PlayerId, StreetNumber, Action, MoveKind, Amount, Amount, Amount, bool, bool]],
        Field(max_length=MAX_MOVES, fail_fast=True),
    ]
    hole: list[tuple[PlayerId, TwoCards]]
    peeks: SavedPeeks = []
    swaps: Count = 0
    shows: list[tuple[PlayerId, StreetNumber, TwoCards | None]]
    revealed: list[tuple[PlayerId, TwoCards]]
    pots: list[tuple[Amount, list[PlayerId]]]
    won: list[tuple[PlayerId, Amount]]


class SavedChatter(Saved):
    lines: Count
    quiet: Count
    since_a_tell: Count
    tell: tuple[PlayerId, Name] | None
    greeted: list[PlayerId]


class SavedStory(Saved):
    told: list[str]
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


class SavedDelivery(SavedEvent):
    """The event during which the game was saved. Each listener is a `ListenerKey`."""

    heard: Annotated[list[tuple[bool, Order, str]], Field(min_length=1)]
    waiting: list[tuple[bool, Order, str]]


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
    carried: Annotated[float, Field(ge=-1, le=MOST_SECONDS, allow_inf_nan=False), NUMBER]
    tracked: SavedTracking | None
    unfinished: SavedDelivery | None
    pending: list[SavedEvent]
    exact: ExactDigits = []
