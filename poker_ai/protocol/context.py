"""All that one seat knows when it is asked to act."""

from collections.abc import Callable, Mapping, MutableMapping
from typing import Annotated, Any, Self

from pydantic import ConfigDict, Field, ModelWrapValidatorHandler, SkipValidation, model_validator
from pydantic.json_schema import SkipJsonSchema

from poker_ai.cards import short_card
from poker_ai.errors import EventError
from poker_ai.models import OMITTED_IF_NONE, Count, Fraction, Model, OpenModel
from poker_ai.protocol.fields import (
    SKILL_OF,
    Action,
    Amount,
    Amounts,
    AnyDifficulty,
    AnyStreet,
    AnyStructure,
    BoardCards,
    Difficulty,
    PlayerId,
    PrizeList,
    TwoCards,
    UpToFiveCards,
    UpToTwoCards,
    decimals_of,
    nearest_difficulty,
)
from poker_ai.protocol.habits import Habits
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import BOARD_SIZES, MAX_SEATS, STREETS

_FOR_THE_STRATEGY = Field(exclude=True, repr=False)
# Another engine's serialiser writes null for a field that was never set.
_NULL_IS_LEFT_OUT = (
    "communityCards",
    "community_cards",
    "pot",
    "costToCall",
    "cost_to_call",
    "seats",
    "history",
)
# Other engines' names for two fields. To pass over one of them would have the brain play another hand.
_ALSO_CALLED = {
    ("communityCards", "community_cards"): ("board", "community"),
    ("costToCall", "cost_to_call"): ("toCall", "to_call", "callAmount"),
}


class SeatContext(OpenModel):
    """One player who was dealt in. `bet` is this street's; `paid` is the hand's, `bet` included."""

    model_config = ConfigDict(frozen=True)

    id: PlayerId
    stack: Amount
    bet: Amount = 0
    paid: Amount = 0
    folded: bool = False


class PastAction(OpenModel):
    """One choice made earlier in the hand."""

    model_config = ConfigDict(frozen=True)

    player_id: PlayerId
    street: AnyStreet
    action: Action
    paid: Amount = 0
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None


class HouseRule(Model):
    """A hand that began with a straddle, or as a bomb pot to which each player paid so much."""

    model_config = ConfigDict(frozen=True)

    straddle: Amount = 0
    straddle_id: PlayerId | None = None
    bomb_pot: Amount = 0


class Known(Model):
    """What a seat has peeked at: cards of other players, and the next cards of the board."""

    model_config = ConfigDict(frozen=True)

    hands: Annotated[dict[PlayerId, UpToTwoCards], Field(max_length=MAX_SEATS)] = {}
    board: UpToFiveCards = []

    @property
    def cards(self) -> list[str]:
        return [*self.board, *(card for cards in self.hands.values() for card in cards)]


def _tidied(data: Mapping[str, Any]) -> dict[str, Any]:
    fields = {key: value for key, value in data.items() if value is not None or key not in _NULL_IS_LEFT_OUT}
    for (name, python_name), others in _ALSO_CALLED.items():
        for other in others:
            if fields.get(other) is not None and name not in fields and python_name not in fields:
                fields[name] = fields[other]
    return fields


def _check_known(known: Known, context: "NpcContext") -> None:
    seen = [*context.hole_cards, *context.community_cards]
    for card in known.cards:
        if card in seen:
            raise ValueError(f"known has {short_card(card)}, which is also somewhere else")
        seen.append(card)
    if len(known.board) + len(context.community_cards) > BOARD_SIZES[-1]:
        raise ValueError("known has more cards for the board than are still to come")


class NpcContext(OpenModel):
    """A seat's view of the hand. A game's own director need send only `hole_cards`."""

    model_config = ConfigDict(arbitrary_types_allowed=True)
    _error = EventError

    hole_cards: TwoCards
    community_cards: BoardCards = []
    pot: Amount = 0
    cost_to_call: Amount = 0
    player_id: PlayerId | None = None
    stack: Amount | None = None
    min_raise_to: Amount | None = None
    max_raise_to: Amount | None = None
    small_blind: Amount | None = None
    big_blind: Amount | None = None
    structure: AnyStructure | None = None
    raise_cap: Annotated[Count | None, OMITTED_IF_NONE] = None
    payouts: Annotated[PrizeList | None, OMITTED_IF_NONE] = None
    other_stacks: Annotated[Amounts | None, OMITTED_IF_NONE] = None
    house_rule: Annotated[HouseRule | None, OMITTED_IF_NONE] = None
    known: Annotated[Known | None, OMITTED_IF_NONE] = None
    street: AnyStreet | None = None
    seats: Annotated[list[SeatContext], Field(max_length=MAX_SEATS)] = []
    history: Annotated[list[PastAction], Field(fail_fast=True)] = []
    reasoning: Annotated[StrategyReasoning | None, OMITTED_IF_NONE] = None

    # PokerAI sets these for the strategy. They are never sent on the wire.
    rng: Annotated[SkipJsonSchema[SkipValidation[Callable[[], float] | Any]], _FOR_THE_STRATEGY] = None
    aggression: Annotated[SkipJsonSchema[Fraction], _FOR_THE_STRATEGY] = 0.5
    difficulty: Annotated[SkipJsonSchema[AnyDifficulty], _FOR_THE_STRATEGY] = Difficulty.NORMAL
    exact_skill: Annotated[SkipJsonSchema[Fraction | None], _FOR_THE_STRATEGY] = None
    tilt: Annotated[SkipJsonSchema[Fraction], _FOR_THE_STRATEGY] = 0.0
    grudges: Annotated[SkipJsonSchema[SkipValidation[Mapping[str, float] | None]], _FOR_THE_STRATEGY] = None
    state: Annotated[SkipJsonSchema[SkipValidation[dict[str, Any]]], _FOR_THE_STRATEGY] = {}
    memory: Annotated[SkipJsonSchema[SkipValidation[Mapping[str, Habits] | None]], _FOR_THE_STRATEGY] = None
    notes: Annotated[SkipJsonSchema[SkipValidation[Any]], _FOR_THE_STRATEGY] = None  # the brain's own
    npc_standing: Annotated[SkipJsonSchema[SkipValidation[Any]], _FOR_THE_STRATEGY] = None  # for its quirks
    plays_as: Annotated[SkipJsonSchema[SkipValidation[Any]], _FOR_THE_STRATEGY] = None  # for `policy`

    @model_validator(mode="wrap")
    @classmethod
    def _check_and_keep_source(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        context = handler(_tidied(data) if isinstance(data, Mapping) else data)
        if isinstance(data, MutableMapping):
            object.__setattr__(context, "_came_as", data)
        for card in context.hole_cards:
            if card in context.community_cards:
                raise ValueError(f"{short_card(card)} is both a hole card and on the board")
        if context.known:
            _check_known(context.known, context)
        least, most = context.min_raise_to, context.max_raise_to
        if most == 0:  # nobody raises to nothing: this is a director's way to say that there is no bound
            context.min_raise_to, context.max_raise_to = least or None, None
        elif least is not None and most is not None and least > most:
            context.min_raise_to = most  # a short stack may always go all-in for less
        if context.street is None:
            context.street = STREETS[BOARD_SIZES.index(len(context.community_cards))]
        return context

    @property
    def skill_in_play(self) -> float:
        """PokerAI's `skill`, unless it has none or a strategy has put another `difficulty` on the context."""
        if self.exact_skill is not None and nearest_difficulty(self.exact_skill) == self.difficulty:
            return self.exact_skill
        return SKILL_OF[Difficulty(self.difficulty)]

    def decimals(self) -> int:
        """The decimal places that this game bets in: 0 for whole chips."""
        amounts = [self.cost_to_call, self.stack, self.min_raise_to, self.max_raise_to]
        amounts += [self.small_blind, self.big_blind]  # not the pot, which a rake can leave odd
        for seat in self.seats:
            amounts += (seat.stack, seat.bet, seat.paid)
        return decimals_of(amounts)

    def write_reasoning(self, reasoning: StrategyReasoning) -> None:
        """Put reasoning on this context, and on the dict that it was read from, if there was one."""
        self.__dict__["reasoning"] = reasoning
        source = getattr(self, "_came_as", None)
        if source is not None:
            source["reasoning"] = reasoning
