"""What each of a player's choices cost him, judged by what he could know and never by the cards that came."""

from typing import Any, TypeVar

from pydantic import BaseModel

from poker_ai.brains.answers import CALL, CHECK, FOLD, RAISE
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro import Policy
from poker_ai.brains.sentences import retold
from poker_ai.brains.stepping import Steps, at_once
from poker_ai.errors import HistoryError, StrategyError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.history import HandHistory, parse_histories, replay_history
from poker_ai.lab.review.follower import Follower
from poker_ai.language import Words, find_language
from poker_ai.models import Model
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Action, Amount, Amounts, AnyDifficulty, Difficulty, PrizeList
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import Option, Street

# A smaller loss is within what a solve or a read can tell: in big blinds, and as a share of the pot.
LEAST_MISTAKE, LEAST_OF_THE_POT = 0.25, 0.03
COACH_WOULD_TOO = 0.25  # a move that the coach makes this often is no mistake, whatever the figures say

_PRO = Personality(Traits.model_construct())
_MONEY = {"pot", "stack", "bet", "paid", "small_blind", "big_blind", "cost_to_call"}
_MONEY |= {"straddle", "bomb_pot", "raise_to", "min_raise_to", "max_raise_to"}
M = TypeVar("M", bound=BaseModel)


class ChoiceReview(Model):
    """One choice, beside the best. Amounts are in the history's own money, and `loss` is in big blinds."""

    hand: str
    player: str
    street: Street
    hole_cards: list[str]
    board: list[str]
    pot: Amount
    cost_to_call: Amount
    action: Action
    raise_to: Amount | None
    best: Action
    best_raise_to: Amount | None
    loss: float | None
    """None in a game with no big blind. `reasoning.values_estimated` says whether it is an estimate."""
    is_mistake: bool
    reasoning: StrategyReasoning
    """For the best move."""


class _Settings(Model):
    _error = StrategyError

    difficulty: AnyDifficulty
    payouts: PrizeList | None
    other_stacks: Amounts | None


def review_hand(
    history: HandHistory | str,
    player: str,
    *,
    difficulty: str = Difficulty.EXPERT,
    payouts: list[float] | None = None,
    other_stacks: list[float] | None = None,
    language: FilePath | None = None,
) -> list[ChoiceReview]:
    """Each of a player's choices in a hand, or in the PHH text of one, with the best move and his loss."""
    return review_in(find_language(language), history, player, difficulty, payouts, other_stacks)


def review_in(
    say: Words, history: HandHistory | str, player: str, difficulty: str, *prizes: list[float] | None
) -> list[ChoiceReview]:
    history = _one_hand(history)
    named = [id for id in history.ids if isinstance(player, str) and id.casefold() == player.casefold()]
    if not named:
        raise HistoryError(f"{history.where} has no player {quote(player)}. {suggest(player, history.ids)}")
    player = player if player in named else named[0]
    tutor = Tutor(difficulty)
    reviews = at_once(tutor.reviewing(history, player, *prizes))
    if tutor.unknown and not reviews:
        raise HistoryError(f"{history.where} does not say what cards {quote(player)} could see.")
    return [review.model_copy(update={"reasoning": retold(review.reasoning, say)}) for review in reviews]


def dearest_first(reviews: list[ChoiceReview]) -> list[ChoiceReview]:
    """The mistakes among them."""
    return sorted([review for review in reviews if review.is_mistake], key=lambda review: -(review.loss or 0))


class Tutor:
    """Sits behind one player, hand after hand, and knows of the others only what he has seen them do."""

    def __init__(self, difficulty: str = Difficulty.EXPERT) -> None:
        self.unknown = 0  # choices passed over, since the record does not say what he could see
        self._difficulty = difficulty
        self._follower = Follower()

    def reviewing(
        self, history: HandHistory, player: str, payouts: object = None, other_stacks: object = None
    ) -> Steps[list[ChoiceReview]]:
        """One more hand, with a yield after each frame's work."""
        given = {"difficulty": self._difficulty, "payouts": payouts, "other_stacks": other_stacks}
        settings = dict(_Settings.read(given, "review"))
        choices = sum([taken.player_id == player for taken in replay_history(history).hand.history])
        reviews = []
        for menu, told, taken in self._follower.turns(history, player):
            yield None
            unit = 10**history.decimals
            context = _in_money(told, unit).model_copy(update=settings)
            made = Option(taken.action, taken.raise_to and _money(taken.raise_to, unit))
            policy = yield from _PRO.thinking(menu, context, made.raise_to)
            reviews.append(_judged(history.where, player, context, policy, made))
        self.unknown += choices - len(reviews)
        return reviews


def _judged(hand: str, player: str, context: NpcContext, policy: Policy, made: Option) -> ChoiceReview:
    values, row, his = policy.values, policy.row, _as_an_option(made, policy, context)
    best, loss = max(values, key=lambda option: (values[option], row[option])), None
    if context.big_blind:
        worth = values[his] if his in values else policy.value_of(*his)
        loss = max(values[best] - worth, 0) / context.big_blind
    least = max(LEAST_MISTAKE, LEAST_OF_THE_POT * context.pot / (context.big_blind or 1))
    return ChoiceReview(
        hand=hand,
        player=player,
        street=context.street or "preflop",
        hole_cards=context.hole_cards,
        board=context.community_cards,
        pot=context.pot,
        cost_to_call=context.cost_to_call,
        action=made.action,
        raise_to=made.raise_to,
        best=best.action,
        best_raise_to=best.raise_to,
        loss=loss,
        is_mistake=(loss or 0) >= least and row.get(his, 0) < COACH_WOULD_TOO,
        reasoning=policy.explain(best).reasoning,
    )


def _as_an_option(made: Option, policy: Policy, context: NpcContext) -> Option:
    """All raises that cover everybody else are one, and one that nobody can pay more to is a call."""
    others = [seat for seat in context.seats if seat.id != context.player_id and not seat.folded]
    covers = max([seat.bet + seat.stack for seat in others])
    if made.action is not RAISE or (made.raise_to or 0) < covers:
        return made
    larger = [option for option in policy.options if (option.raise_to or 0) >= covers]
    if covers <= max([seat.bet for seat in others]):
        return Option(CALL if FOLD in policy.probabilities else CHECK)
    return larger[0] if larger else made


def _one_hand(history: object) -> HandHistory:
    hands = list(parse_histories(history)) if isinstance(history, str) else [history]
    if len(hands) != 1 or not isinstance(hands[0], HandHistory):
        given = f"{len(hands)} hands" if isinstance(history, str) else quote(history)
        raise HistoryError(f"review_hand takes one HandHistory, or the PHH text of one hand, not {given}.")
    return hands[0]


def _money(chips: float, unit: int) -> float:
    return chips if unit == 1 else chips / unit


def _in_money(model: M, unit: int) -> M:
    """A context, or a part of one, with its chips counted as the history writes them."""
    changed: dict[str, Any] = {}
    for name, value in vars(model).items() if unit > 1 else ():
        if name in _MONEY and value is not None:
            changed[name] = value / unit
        elif name in ("seats", "history"):
            changed[name] = [_in_money(part, unit) for part in value]
        elif name == "house_rule" and value is not None:
            changed[name] = _in_money(value, unit)
    return model.model_copy(update=changed)
