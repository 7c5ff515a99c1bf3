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
# Other engines' names for two fields. If these were ignored, the brain would see no board or no bet.
_ALSO_CALLED = {
    ("communityCards", "community_cards"): ("board", "community"),
    ("costToCall", "cost_to_call"): ("toCall", "to_call", "callAmount"),
}


class SeatContext(OpenModel):
    """One player who was dealt in, as listed in `NpcContext.seats`."""

    model_config = ConfigDict(frozen=True)

    id: PlayerId
    stack: Amount
    """The chips that the player has left."""
    bet: Amount = 0
    """The player's bet on this street."""
    paid: Amount = 0
    """The chips that the player has put in during the whole hand, including `bet`."""
    folded: bool = False


class PastAction(OpenModel):
    """One move made earlier in the hand, as listed in `NpcContext.history`."""

    model_config = ConfigDict(frozen=True)

    player_id: PlayerId
    street: AnyStreet
    action: Action
    paid: Amount = 0
    """The chips that this move put in."""
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """For a raise, the player's total bet on that street."""


class HouseRule(Model):
    """A hand's straddle and who posted it, or the amount that each player paid into a bomb pot."""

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


def _normalized(data: Mapping[str, Any]) -> dict[str, Any]:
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
    """All that one seat knows when it is asked to act.

    A game's own director need send only `hole_cards`. The fields from `rng` on are set by PokerAI for the
    strategy, and are never sent on the wire.

    Examples:
        >>> from poker_ai import NpcContext
        >>> NpcContext(hole_cards="As Kd", community_cards="Kc 9h 2s", pot=60).street
        'flop'
    """

    model_config = ConfigDict(arbitrary_types_allowed=True)
    _error = EventError

    hole_cards: TwoCards
    """The seat's two cards, as deck ids such as `ace_of_spades`."""
    community_cards: BoardCards = []
    """The board so far, as deck ids."""
    pot: Amount = 0
    """The chips that this seat can win, including this street's bets."""
    cost_to_call: Amount = 0
    """What the seat must pay to stay in, at most its stack."""
    player_id: PlayerId | None = None
    stack: Amount | None = None
    """The chips that the seat has left."""
    min_raise_to: Amount | None = None
    """The smallest total that the seat may raise to. Our table gives None if it may not raise."""
    max_raise_to: Amount | None = None
    """The largest total that the seat may raise to. Our table gives None if it may not raise."""
    small_blind: Amount | None = None
    big_blind: Amount | None = None
    structure: AnyStructure | None = None
    """`no-limit`, `pot-limit` or `fixed-limit`."""
    raise_cap: Annotated[Count | None, OMITTED_IF_NONE] = None
    """In fixed limit, the number of raises allowed on a street."""
    payouts: Annotated[PrizeList | None, OMITTED_IF_NONE] = None
    """In a tournament, the prizes still to be won, first place first."""
    other_stacks: Annotated[Amounts | None, OMITTED_IF_NONE] = None
    """In a tournament, the stacks at the other tables."""
    house_rule: Annotated[HouseRule | None, OMITTED_IF_NONE] = None
    """The hand's `straddle` and `straddle_id`, or its `bomb_pot`, if it has either."""
    known: Annotated[Known | None, OMITTED_IF_NONE] = None
    """What the seat has peeked at: opponents' cards by id in `hands`, and the cards to come in `board`."""
    street: AnyStreet | None = None
    """`preflop`, `flop`, `turn` or `river`. If it is left out, it is worked out from the board."""
    seats: Annotated[list[SeatContext], Field(max_length=MAX_SEATS)] = []
    """Everyone who was dealt in, from the button's left round to the button."""
    history: Annotated[list[PastAction], Field(fail_fast=True)] = []
    """Each move so far in this hand. Blinds and antes are not listed."""
    reasoning: Annotated[StrategyReasoning | None, OMITTED_IF_NONE] = None
    """The brain's reasons, once it has decided."""

    # PokerAI sets these for the strategy. They are never sent on the wire.
    rng: Annotated[SkipJsonSchema[SkipValidation[Callable[[], float] | Any]], _FOR_THE_STRATEGY] = None
    """The seeded source of randomness for this decision. Calling it returns a float from 0 to 1."""
    aggression: Annotated[SkipJsonSchema[Fraction], _FOR_THE_STRATEGY] = 0.5
    """PokerAI's `aggression`, from 0 to 1, adjusted for the NPC's mood."""
    difficulty: Annotated[SkipJsonSchema[AnyDifficulty], _FOR_THE_STRATEGY] = Difficulty.NORMAL
    """The level to play at."""
    exact_skill: Annotated[SkipJsonSchema[Fraction | None], _FOR_THE_STRATEGY] = None
    """PokerAI's `skill`, if it has one. See `skill_in_play`."""
    tilt: Annotated[SkipJsonSchema[Fraction], _FOR_THE_STRATEGY] = 0.0
    """How upset the NPC is, from 0 to 1."""
    grudges: Annotated[SkipJsonSchema[SkipValidation[Mapping[str, float] | None]], _FOR_THE_STRATEGY] = None
    """The NPC's grudge against each player, from 0 to 1, by id. It is None if memory is off."""
    state: Annotated[SkipJsonSchema[SkipValidation[dict[str, Any]]], _FOR_THE_STRATEGY] = {}
    """A dict for the strategy's own use, which is kept for this seat from turn to turn."""
    memory: Annotated[SkipJsonSchema[SkipValidation[Mapping[str, Habits] | None]], _FOR_THE_STRATEGY] = None
    """Each player's observed habits, by id. It is None if memory is off."""
    notes: Annotated[SkipJsonSchema[SkipValidation[Any]], _FOR_THE_STRATEGY] = None
    """The built-in brain's own cache."""
    npc_standing: Annotated[SkipJsonSchema[SkipValidation[Any]], _FOR_THE_STRATEGY] = None
    """The NPC's mood and progress in the match, on which its quirks may depend."""
    plays_as: Annotated[SkipJsonSchema[SkipValidation[Any]], _FOR_THE_STRATEGY] = None
    """The personality that `policy` uses when it is not given one."""

    @model_validator(mode="wrap")
    @classmethod
    def _check_and_keep_source(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        context = handler(_normalized(data) if isinstance(data, Mapping) else data)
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
        """The skill to play with, from 0 to 1.

        This is `exact_skill`, unless that is None or a strategy has changed `difficulty` so that the two
        disagree. Then it is the skill of `difficulty`.
        """
        if self.exact_skill is not None and nearest_difficulty(self.exact_skill) == self.difficulty:
            return self.exact_skill
        return SKILL_OF[Difficulty(self.difficulty)]

    def decimals(self) -> int:
        """Work out how finely this game counts its bets.

        Returns:
            The number of decimal places: 0 for whole chips, or else at least 2.
        """
        amounts = [self.cost_to_call, self.stack, self.min_raise_to, self.max_raise_to]
        # The pot is left out, since a rake can make it fractional.
        amounts += [self.small_blind, self.big_blind]
        for seat in self.seats:
            amounts += (seat.stack, seat.bet, seat.paid)
        return decimals_of(amounts)

    def write_reasoning(self, reasoning: StrategyReasoning) -> None:
        """Store reasoning on this context, and on the dict that the context was read from, if any.

        Args:
            reasoning: The reasons for the decision.
        """
        self.__dict__["reasoning"] = reasoning
        source = getattr(self, "_came_as", None)
        if source is not None:
            source["reasoning"] = reasoning
