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
from poker_ai.game.thorough import Thorough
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
    """What is wrong with the seats taken together, judged by the ids and stacks that can be read."""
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
    """Who sits at a table whose props may be wrong, or None if that cannot be told."""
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
    """The forced bets for so many `hands` or `seconds`. An ante that is left out is the table's own."""

    hands: Annotated[Annotated[int, Field(ge=1, le=2**53), NUMBER] | None, OMITTED_IF_NONE] = None
    seconds: Annotated[Duration | None, OMITTED_IF_NONE] = None
    small_blind: Chips
    big_blind: BigBlind
    ante: Chips | None = None
    big_blind_ante: Chips | None = None

    @model_validator(mode="after")
    def _has_one_length(self) -> Self:
        if self.hands is None and self.seconds is None:
            raise ValueError('the field "hands" is missing. A level lasts for "hands" or for "seconds"')
        if self.hands and self.seconds:
            raise ValueError('a level lasts for "hands" or for "seconds", not both')
        return self


class Rebuy(Model):
    """Who buys in again on busting, for how much, and how often. By default everyone does, every time."""

    stack: SomeChips
    seat_ids: list[PlayerId] | None = None
    times: Count | None = None

    def allows(self, seat: Seat) -> bool:
        named = self.seat_ids is None or seat.id in self.seat_ids
        return named and (self.times is None or seat.rebuys < self.times)


@register_component
class PokerBetting(Thorough):
    """A table and its director. `seats` and `button` are read once, and the stakes at each deal."""

    _why_only_one = "A world holds one table; make a world for each."
    _telling_if_unset = frozenset({"late_entry"})  # `play` has a rule of its own where the scene gave none

    seats: Annotated[list[SeatSpec], Field(min_length=2, max_length=MAX_SEATS, json_schema_extra=_WHOLE)]
    small_blind: Chips = 1
    big_blind: BigBlind = 2
    ante: Chips = 0
    big_blind_ante: Chips = 0
    structure: AnyStructure = Structure.NO_LIMIT
    raise_cap: Count = 4
    button: Button = None
    blind_schedule: list[BlindLevel] | None = None
    reset_stacks: bool = False
    auto_deal: bool = False
    hand_delay: Seconds = 0.0
    pacing: Annotated[Pacing, one_of(Pacing, "pacing")] = Pacing.AUTO
    payouts: Payouts | None = None
    other_stacks: Amounts | None = None
    rebuy: Rebuy | None = None
    late_entry: bool = True
    showdown: Annotated[Showdown, one_of(Showdown, "showdown")] = Showdown.ALL
    turn_time: Duration | None = None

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
        """An assignment checks only its own field."""
        if self.small_blind > self.big_blind:
            raise ValueError(
                f"smallBlind ({self.small_blind}) should be no more than bigBlind ({self.big_blind})"
            )
        if self.button is not None and all(seat.id != self.button for seat in self.seats):
            raise ValueError(f"the button is at {quote(self.button)}, who has no seat")
        return self

    @property
    def is_tournament(self) -> bool:
        return bool(self.blind_schedule or self.payouts)

    @property
    def players_elsewhere(self) -> int:
        """How many are still playing at the tournament's other tables."""
        return sum(map(bool, self.other_stacks or ()))

    @property
    def has_timed_levels(self) -> bool:
        return any(level.seconds for level in self.blind_schedule or ())

    def stakes_for(self, hand: int) -> Stakes:
        """The forced bets of a hand, counting from 1, if no time passes."""
        level = None
        for level in self.blind_schedule or ():
            hand -= level.hands or hand
            if hand <= 0:
                break
        return self.stakes_at(level)

    def stakes_at(self, scheduled: BlindLevel | None) -> Stakes:
        level = scheduled or self
        return Stakes(
            level.small_blind,
            level.big_blind,
            self.ante if level.ante is None else level.ante,
            self.big_blind_ante if level.big_blind_ante is None else level.big_blind_ante,
            self.structure,
            self.raise_cap,
        )
