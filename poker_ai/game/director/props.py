"""The props of PokerBetting."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from poker_ai.ecs import register_component
from poker_ai.errors import PokerError, quote, suggest
from poker_ai.game.thorough import FullyValidated
from poker_ai.models import MAX_PROBLEMS, NUMBER, OMITTED_IF_NONE, Count, Model, Seconds
from poker_ai.protocol.events import SeatSpec
from poker_ai.protocol.fields import (
    Amounts,
    AnyStructure,
    Chips,
    PlayerId,
    PrizeList,
    SomeChips,
    one_of,
)
from poker_ai.table import MAX_CHIPS, MAX_SEATS, Seat, Stakes, Structure
from poker_ai.table.rules import Word

LONGEST_TIME = 1e9  # seconds; far past this, a frame's time is lost in rounding


class Pacing(Word):
    AUTO = "auto"
    MANUAL = "manual"


class Showdown(Word):
    ALL = "all"
    MUCK = "muck"


def _check_payouts(payouts: list[float]) -> list[float]:
    if not any(payouts):
        raise ValueError("should have a prize above 0. For a table with no prizes, leave it out")
    return payouts


def _check_big_blind(big: int, info: ValidationInfo) -> int:
    small = info.data.get("small_blind", 0)
    if small > big:
        raise ValueError(f"is {big}, and should be no less than smallBlind ({small})")
    return big


def _check_button(button: str | None, info: ValidationInfo) -> str | None:
    if problem := _button_problem(button, [seat.id for seat in info.data.get("seats", ())]):
        raise ValueError(problem)
    return button


def _button_problem(button: object, ids: list[str] | None) -> str:
    if ids and isinstance(button, str) and button and button not in ids:
        return f"{quote(button)} has no seat. {suggest(button, ids)}"
    return ""


def _seating_problem(seats: list[Mapping[str, Any]]) -> str:
    """Describe what is wrong with the seats as a group, skipping unreadable ids and stacks.

    Empty if nothing.
    """
    named = [(seat["id"], seat.get("stack", -1)) for seat in seats if isinstance(seat.get("id"), str)]
    stacks = [(id, stack) for id, stack in named if type(stack) in (int, float) and 0 <= stack <= MAX_CHIPS]
    twice = [id for id, count in Counter(id for id, _ in named).items() if count > 1]
    problems = [f"two seats have the id {quote(id)}. Give each its own" for id in twice]
    problems += [f"{quote(id)} has no chips. A stack should be 1 or more" for id, n in stacks if not n]
    problems += [f"{quote(id)} has {n} chips. A stack should be a whole number" for id, n in stacks if n % 1]
    if sum(stack for _, stack in stacks) > MAX_CHIPS:
        problems.append(f"the stacks come to more than the limit of {MAX_CHIPS} chips")
    return "; and ".join(problems)


def _written_seats(props: Mapping[str, Any]) -> list[Any]:
    seats = props.get("seats")
    return list(seats[:MAX_PROBLEMS]) if isinstance(seats, (list, tuple)) else []


def _seat_keys(seat: object) -> Mapping[str, Any]:
    return dict(seat) if isinstance(seat, (Mapping, SeatSpec)) else {}


def written_seat_ids(props: Mapping[str, Any]) -> list[str] | None:
    """Return the seat ids in a table's unvalidated props, or None if they cannot all be read."""
    ids: list[Any] = [_seat_keys(seat).get("id") for seat in _written_seats(props)]
    known = 0 < len(ids) < MAX_PROBLEMS and all(isinstance(id, str) and id for id in ids)
    return list(dict.fromkeys(ids)) if known else None


# Checked field by field, so that a mistake in another prop does not hide these.
BigBlind = Annotated[SomeChips, AfterValidator(_check_big_blind), Field(validate_default=True)]
Button = Annotated[PlayerId | None, AfterValidator(_check_button)]
# A game's own director may count a seat's money in fractions, but this one does not.
_WHOLE: dict[str, Any] = {"allOf": [{"items": {"properties": {"stack": {"type": "integer"}}}}]}


Payouts = Annotated[PrizeList, AfterValidator(_check_payouts)]
Duration = Annotated[float, Field(gt=0, le=LONGEST_TIME, allow_inf_nan=False), NUMBER]


class BlindLevel(Model):
    """One level of a blind schedule. It lasts for a number of `hands` or of `seconds`, but not both."""

    hands: Annotated[Annotated[int, Field(ge=1, le=2**53), NUMBER] | None, OMITTED_IF_NONE] = None
    """How many hands the level lasts."""
    seconds: Annotated[Duration | None, OMITTED_IF_NONE] = None
    """How many seconds of game time the level lasts."""
    small_blind: Chips
    big_blind: BigBlind
    ante: Chips | None = None
    """The ante that every player pays. None keeps the table's own."""
    big_blind_ante: Chips | None = None
    """The ante that only the big blind pays. None keeps the table's own."""

    @model_validator(mode="after")
    def _has_one_length(self) -> Self:
        if self.hands is None and self.seconds is None:
            raise ValueError('the field "hands" is missing. A level lasts for "hands" or for "seconds"')
        if self.hands and self.seconds:
            raise ValueError('a level lasts for "hands" or for "seconds", not both')
        return self


class Rebuy(Model):
    """The rule for buying in again after busting. By default every player rebuys, every time."""

    stack: SomeChips
    """The chips that a rebuy gives."""
    seat_ids: list[PlayerId] | None = None
    """The seats that rebuy, or None for all."""
    times: Count | None = None
    """The most rebuys for each player, or None for no limit."""

    def allows(self, seat: Seat) -> bool:
        """Check whether a busted player may rebuy.

        Args:
            seat: The player's seat at the table.

        Returns:
            True if the rule covers the seat and the player has a rebuy left.
        """
        named = self.seat_ids is None or seat.id in self.seat_ids
        return named and (self.times is None or seat.rebuys < self.times)


@register_component
class PokerBetting(FullyValidated):
    """A poker table, with a director that deals, runs the betting and pays the pots.

    A world holds at most one. `seats` and `button` are read once, and the stakes are read at each deal.
    """

    _why_only_one = "A world holds one table; make a world for each."
    # If it is omitted, the `play` command closes a tournament to late entry.
    _telling_if_unset = frozenset({"late_entry"})

    seats: Annotated[list[SeatSpec], Field(min_length=2, max_length=MAX_SEATS, json_schema_extra=_WHOLE)]
    """The 2 to 10 starting players, clockwise, with whole numbers of chips."""
    small_blind: Chips = 1
    big_blind: BigBlind = 2
    ante: Chips = 0
    """The ante that every player pays."""
    big_blind_ante: Chips = 0
    """The ante that only the big blind pays."""
    structure: AnyStructure = Structure.NO_LIMIT
    """The betting structure: `no-limit`, `pot-limit` or `fixed-limit`."""
    raise_cap: Count = 4
    """In fixed limit, the raises allowed on a street after the opening bet or the big blind."""
    button: Button = None
    """The id of the seat that has the button for the first hand. None means the last seat."""
    blind_schedule: list[BlindLevel] | None = None
    """Blind levels, in order, which override the table's blinds. The last level never ends."""
    reset_stacks: bool = False
    """Whether stacks are restored after each hand, so that nobody busts."""
    auto_deal: bool = False
    """Whether `World.update` deals the next hand without a `poker.dealRequest`."""
    hand_delay: Seconds = 0.0
    """The seconds that `auto_deal` waits after a hand."""
    pacing: Annotated[Pacing, one_of(Pacing, "pacing")] = Pacing.AUTO
    """`auto`, or `manual` to wait for `poker.continue` before each street, the showdown and the payout."""
    payouts: Payouts | None = None
    """A tournament's prizes, first place first."""
    other_stacks: Amounts | None = None
    """The stacks of the players at the tournament's other tables."""
    rebuy: Rebuy | None = None
    """Who buys in again after busting. None means nobody."""
    late_entry: bool = True
    """Whether `poker.join` may seat or top up a player once play has begun."""
    showdown: Annotated[Showdown, one_of(Showdown, "showdown")] = Showdown.ALL
    """`all` shows every live hand, and `muck` lets a beaten hand go unseen."""
    turn_time: Duration | None = None
    """The seconds that a seat with no NPC has to act before it checks or folds. None means no limit."""

    @field_validator("seats")
    @classmethod
    def _seats_can_play(cls, seats: list[SeatSpec]) -> list[SeatSpec]:
        if problem := _seating_problem([vars(seat) for seat in seats]):
            raise ValueError(problem)
        return seats

    @classmethod
    def _hidden_mistakes(cls, props: Mapping[str, Any], where: str) -> Iterator[str]:
        seats = _written_seats(props)
        if len(seats) == 1:
            yield f"{where} > seats: should have at least 2 items, not 1."
        for place, seat in enumerate(seats if len(seats) > MAX_SEATS else ()):
            try:
                SeatSpec.read(seat, f"{where} > seats[{place}]")
            except PokerError as mistake:
                yield from str(mistake).split("\n")
        if problem := _seating_problem([_seat_keys(seat) for seat in seats]):
            yield f"{where} > seats: {problem}."
        if problem := _button_problem(props.get("button"), written_seat_ids(props)):
            yield f"{where} > button: {problem}"

    @model_validator(mode="after")
    def _still_agrees(self) -> Self:
        """Recheck the rules that span fields, since an assignment runs only that field's validators."""
        if self.small_blind > self.big_blind:
            raise ValueError(
                f"smallBlind ({self.small_blind}) should be no more than bigBlind ({self.big_blind})"
            )
        if self.button is not None and all(seat.id != self.button for seat in self.seats):
            raise ValueError(f"the button is at {quote(self.button)}, who has no seat")
        return self

    @property
    def is_tournament(self) -> bool:
        """Whether the table has a blind schedule or prizes."""
        return bool(self.blind_schedule or self.payouts)

    @property
    def players_elsewhere(self) -> int:
        """The number of players who still have chips at the tournament's other tables."""
        return sum(map(bool, self.other_stacks or ()))

    @property
    def has_timed_levels(self) -> bool:
        """Whether any blind level is measured in seconds."""
        return any(level.seconds for level in self.blind_schedule or ())

    def stakes_for(self, hand: int) -> Stakes:
        """Work out a hand's stakes from the blind schedule, assuming that no timed level ends.

        Args:
            hand: The hand's number, counting from 1.

        Returns:
            The blinds, antes, betting structure and raise cap.
        """
        level = None
        for level in self.blind_schedule or ():
            hand -= level.hands or hand
            if hand <= 0:
                break
        return self.stakes_at(level)

    def stakes_at(self, scheduled: BlindLevel | None) -> Stakes:
        """Work out the stakes at a blind level.

        Args:
            scheduled: The level, or None for the table's own blinds and antes.

        Returns:
            The blinds, antes, betting structure and raise cap.
        """
        level = scheduled or self
        return Stakes(
            level.small_blind,
            level.big_blind,
            self.ante if level.ante is None else level.ante,
            self.big_blind_ante if level.big_blind_ante is None else level.big_blind_ante,
            self.structure,
            self.raise_cap,
        )
