"""A recorded choice as evidence of a player's prices."""

import math
from collections.abc import Iterable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.notes import Notes
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.prices import Prices
from poker_ai.cards import parse_cards
from poker_ai.kernel.layout import Doubles
from poker_ai.lab.review.turns import RecordedTurn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import ActionType


class RealChoice(NamedTuple):
    choice: Choices  # with the brain's own sizes, so that they give away nothing of the move
    held: int
    row: int  # for a raise, that of the nearest size
    raise_to: int | None


def real_choices(
    turns: Iterable[RecordedTurn], personality: Personality, difficulty: str
) -> Iterator[RealChoice]:
    """The turns of one hand, as a personality would have seen them."""
    told = {"difficulty": difficulty, "notes": Notes()}
    for menu, context, taken in turns:
        choice = personality.policy(menu, context.model_copy(update=told))._choice
        turn = choice.turn
        row, price = FOLDS if taken.action is ActionType.FOLD else STAYS, turn.spot.price
        if taken.raise_to and taken.raise_to > price and any(turn.sizes):
            gaps = [
                abs(math.log((to - price) / (taken.raise_to - price))) if to else math.inf
                for to in turn.sizes
            ]
            row = RAISES + gaps.index(min(gaps))
        if turn.units[row]:
            yield RealChoice(
                choice, turn.street.place_of(tuple(parse_cards(context.hole_cards))), row, taken.raise_to
            )


def with_his_holding(real: RealChoice) -> Choices:
    """The choices of a turn that has two holdings: his, and his range's mean. They are quick to price."""
    turn = real.choice.turn
    his = turn.ranges[turn.spot.opponents[0]]

    def cut(rows: Floats) -> Floats:
        return np.stack([rows[..., real.held], rows @ turn.own.weights], axis=-1)

    small: Any = SimpleNamespace(
        **{
            name: getattr(turn, name)
            for name in ("spot", "pot", "sizes", "units", "is_solved", "call_is_exact")
        },
        **{name: cut(getattr(turn, name)) for name in ("policy", "values", "equities")},
        own=SimpleNamespace(weights=np.array([0, 1], np.float32)),
        street=SimpleNamespace(strengths=cut(turn.street.strengths)),
        ranges=[SimpleNamespace(equities=cut(his.equities), showdowns=cut(his.showdowns))] * len(turn.ranges),
    )
    return Choices(small, real.choice.prices, real.choice.replies)


def chances_of(choices: Sequence[Choices], prices: Prices) -> Doubles:
    """[turn, kind of move]: the chances of his holding at other prices."""
    priced = (Choices(choice.turn, prices, choice.replies) for choice in choices)
    return np.array([[choice.chance_of(kind, 0) for kind in (FOLDS, STAYS, RAISES)] for choice in priced])
