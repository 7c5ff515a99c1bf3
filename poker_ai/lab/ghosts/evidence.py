"""A recorded choice as evidence of a player's prices."""

import math
from collections.abc import Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple

import numpy as np

from poker_ai.brains.character.traits import Traits
from poker_ai.brains.notes import Notes
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.prices import Prices
from poker_ai.brains.pro.turns import Turn
from poker_ai.brains.pro.weights import Weights
from poker_ai.cards import parse_cards
from poker_ai.history import HandHistory
from poker_ai.kernel.layout import Doubles
from poker_ai.lab.review.turns import recorded_turns
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import ActionType


class RealChoice(NamedTuple):
    turn: Turn  # with the brain's own sizes, so that they give away nothing of the move
    held: int
    row: int  # for a raise, that of the nearest size
    raise_to: int | None


def real_choices(
    history: HandHistory, player: str | None = None, weights: Weights | None = None
) -> Iterator[RealChoice]:
    """One player's choices in a hand, or everybody's, as the brain sees them."""
    pro, told = Personality(Traits.model_construct(), weights), {"difficulty": "hard", "notes": Notes()}
    for menu, context, taken in recorded_turns(history):
        if player not in (None, taken.player_id):
            continue
        turn = pro.policy(menu, context.model_copy(update=told))._choice.turn
        row, price = FOLDS if taken.action is ActionType.FOLD else STAYS, turn.spot.price
        if taken.raise_to and taken.raise_to > price and any(turn.sizes):
            gaps = [
                abs(math.log((to - price) / (taken.raise_to - price))) if to else math.inf
                for to in turn.sizes
            ]
            row = RAISES + gaps.index(min(gaps))
        if turn.units[row]:
            yield RealChoice(
                turn, turn.street.place_of(tuple(parse_cards(context.hole_cards))), row, taken.raise_to
            )


def with_one_holding(turn: Turn, held: int) -> Any:
    """As much of a turn as `Choices` reads, for one holding. It is small, and quick to price again."""
    his, only = turn.ranges[turn.spot.opponents[0]], [held]
    return SimpleNamespace(
        **{name: getattr(turn, name) for name in ("spot", "pot", "units", "is_solved", "call_is_exact")},
        **{name: getattr(turn, name)[..., only] for name in ("policy", "values", "equities")},
        own=SimpleNamespace(weights=np.ones(1, np.float32)),
        street=SimpleNamespace(strengths=turn.street.strengths[:, only]),
        ranges=[SimpleNamespace(equities=his.equities[only], showdowns=his.showdowns[only])]
        * len(turn.ranges),
    )


def chances_of(turns: Sequence[Turn], prices: Prices) -> Doubles:
    """[turn, kind of move], for turns of one holding."""
    made = (Choices(turn, prices) for turn in turns)
    return np.array([[choice.chance_of(kind, 0) for kind in (FOLDS, STAYS, RAISES)] for choice in made])
