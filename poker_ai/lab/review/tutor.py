"""Reviewing a player's recorded hands, choice by choice."""

from typing import Any, TypeVar

from pydantic import BaseModel

from poker_ai.brains.coaching.judging import COACH_LEVEL
from poker_ai.brains.stepping import at_once
from poker_ai.errors import HistoryError, StrategyError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.history import HandHistory, parse_histories, replay_history
from poker_ai.lab.review.choices import ChoiceReview, in_language, reviewing
from poker_ai.lab.review.follower import Follower
from poker_ai.language import Words, find_language
from poker_ai.models import Model
from poker_ai.protocol.fields import Amounts, AnyDifficulty, PrizeList
from poker_ai.table import Option

_MONEY = {"pot", "stack", "bet", "paid", "small_blind", "big_blind", "cost_to_call"}
_MONEY |= {"straddle", "bomb_pot", "raise_to", "min_raise_to", "max_raise_to"}
M = TypeVar("M", bound=BaseModel)


class _Settings(Model):
    _error = StrategyError

    difficulty: AnyDifficulty
    payouts: PrizeList | None
    other_stacks: Amounts | None


def review_hand(
    history: HandHistory | str,
    player: str,
    *,
    difficulty: str = COACH_LEVEL,
    payouts: list[float] | None = None,
    other_stacks: list[float] | None = None,
    language: FilePath | None = None,
) -> list[ChoiceReview]:
    """Judge each choice that a player made in one hand.

    Args:
        history: The hand, or the PHH text of one hand.
        player: The player's name in the record, in any letter case.
        difficulty: The level at which the coach thinks.
        payouts: In a tournament, the prizes, first place first.
        other_stacks: In a tournament, the stacks at the other tables.
        language: The language of the text: a code such as `es`, or a `.po` file. None is English.

    Returns:
        A review of each choice in order, with a verdict and a lesson.

    Raises:
        HistoryError: `history` is not one playable hand, the player is not in it, or his cards are not known.
        LanguageError: The language cannot be found or read.
        StrategyError: `difficulty`, `payouts` or `other_stacks` is invalid.
    """
    return review_in(find_language(language), history, player, difficulty, payouts, other_stacks)


def review_in(
    say: Words, history: HandHistory | str, player: str, difficulty: str, *prizes: list[float] | None
) -> list[ChoiceReview]:
    history = _one_hand(history)
    named = [id for id in history.ids if isinstance(player, str) and id.casefold() == player.casefold()]
    if not named:
        raise HistoryError(f"{history.where} has no player {quote(player)}. {suggest(player, history.ids)}")
    player = player if player in named else named[0]
    tutor = Tutor(difficulty, *prizes)
    reviews = tutor.review(history, player)
    if tutor.unknown and not reviews:
        raise HistoryError(f"{history.where} does not say what cards {quote(player)} could see.")
    return [in_language(say, review) for review in reviews]


class Tutor:
    """Reviews one player's hands in turn, knowing only what that player has seen of the opponents."""

    def __init__(
        self, difficulty: str = COACH_LEVEL, payouts: object = None, other_stacks: object = None
    ) -> None:
        given = {"difficulty": difficulty, "payouts": payouts, "other_stacks": other_stacks}
        settings = _Settings.read(given, "review")
        self._level, self.payouts, self.other_stacks = (
            settings.difficulty,
            settings.payouts,
            settings.other_stacks,
        )
        self._follower = Follower()
        self.unknown = 0  # choices passed over, since the record does not say what he could see

    def review(self, history: HandHistory, player: str) -> list[ChoiceReview]:
        """Review the player's choices in the next hand, and remember what he saw in it."""
        choices = sum([taken.player_id == player for taken in replay_history(history).hand.history])
        reviews, unit = [], 10**history.decimals
        settings = {"difficulty": self._level, "payouts": self.payouts, "other_stacks": self.other_stacks}
        for menu, told, taken in self._follower.turns(history, player):
            context = _in_money(told, unit).model_copy(update=settings)
            made = Option(taken.action, taken.raise_to and _money(taken.raise_to, unit))
            reviews.append(at_once(reviewing(history.where, menu, context, made)))
        self.unknown += choices - len(reviews)
        return reviews


def _one_hand(history: object) -> HandHistory:
    hands = list(parse_histories(history)) if isinstance(history, str) else [history]
    if len(hands) != 1 or not isinstance(hands[0], HandHistory):
        given = f"{len(hands)} hands" if isinstance(history, str) else quote(history)
        raise HistoryError(f"review_hand takes one HandHistory, or the PHH text of one hand, not {given}.")
    return hands[0]


def _money(chips: float, unit: int) -> float:
    return chips if unit == 1 else chips / unit


def _in_money(model: M, unit: int) -> M:
    """Return a copy of a context, or of a part of one, with its chips converted to the history's money."""
    changed: dict[str, Any] = {}
    for name, value in vars(model).items() if unit > 1 else ():
        if name in _MONEY and value is not None:
            changed[name] = value / unit
        elif name in ("seats", "history"):
            changed[name] = [_in_money(part, unit) for part in value]
        elif name == "house_rule" and value is not None:
            changed[name] = _in_money(value, unit)
    return model.model_copy(update=changed)
