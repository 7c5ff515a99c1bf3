"""Turning a player's recorded choices into evidence of his `Prices`, the biases that traits set."""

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
    choice: Choices  # built with the brain's own raise sizes, so they do not leak the real move
    held: int
    row: int  # the real move's row in the policy; for a raise, the row of the nearest size
    raise_to: int | None


def real_choices(
    turns: Iterable[RecordedTurn], personality: Personality, difficulty: str
) -> Iterator[RealChoice]:
    """Yield each recorded turn of one hand, with the choices that `personality` would have had there."""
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
    """Shrink a turn to two holdings, so that it is quick to evaluate at other prices.

    The first is the player's real holding, and the second is the average of his range.
    """
    turn, street = real.choice.turn, real.choice.turn.street

    def cut(rows: Floats) -> Floats:
        return np.stack([rows[..., real.held], rows @ turn.own.weights], axis=-1)

    small: Any = SimpleNamespace(
        **{
            name: getattr(turn, name)
            for name in ("spot", "pot", "sizes", "units", "is_solved", "call_is_exact")
        },
        **{name: cut(getattr(turn, name)) for name in ("policy", "values", "equities")},
        own=SimpleNamespace(weights=np.array([0, 1], np.float32)),
        street=SimpleNamespace(
            strengths=cut(street.strengths),
            reading=street.board and SimpleNamespace(drawing=cut(street.reading.drawing)),
        ),
    )
    return Choices(small, real.choice.prices, real.choice.replies)


def chances_of(choices: Sequence[Choices], prices: Prices) -> Doubles:
    """Return the chances, indexed [turn, kind of move], that the player's holding has under `prices`."""
    priced = (Choices(choice.turn, prices, choice.replies) for choice in choices)
    return np.array([[choice.chance_of(kind, 0) for kind in (FOLDS, STAYS, RAISES)] for choice in priced])
