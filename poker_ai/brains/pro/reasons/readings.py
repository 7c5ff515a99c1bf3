"""An opponent's range as a HUD shows it: the 13 by 13 grid, and his likeliest kinds of hand."""

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import COMBOS, NOT_HELD, STARTING_HAND_OF
from poker_ai.brains.pro.equity.kinds import AFTER_FLOP, kinds_on
from poker_ai.brains.pro.equity.starting_hands import HIGH, IS_PAIR, IS_SUITED, LOW
from poker_ai.brains.pro.ranges.following import Node
from poker_ai.models import trusted
from poker_ai.protocol.reasoning import RangeReading

KINDS_SHOWN = 3

BEFORE_FLOP = {
    "big pair": IS_PAIR & (LOW >= 11),
    "smaller pair": IS_PAIR,
    "big ace": (HIGH == 14) & (LOW >= 10),
    "weak ace": HIGH == 14,
    "two high cards": LOW >= 10,
    "suited cards": IS_SUITED,
    "offsuit cards": HIGH > 0,
}
_KIND_BEFORE_FLOP = np.array(list(BEFORE_FLOP.values())).argmax(axis=0)


def range_readings(node: Node, ids: tuple[str, ...], hole_cards: tuple[int, ...]) -> dict[str, RangeReading]:
    """What the actor puts each opponent on."""
    opponents = node.spot.opponents
    ranges = np.array([node.read[seat] for seat in opponents], float)
    if node.board is None:
        names, kind_of, grids = tuple(BEFORE_FLOP), _KIND_BEFORE_FLOP, ranges
        ranges = ranges * COMBOS
    else:
        unseen = node.board.possible * NOT_HELD[hole_cards[0]] * NOT_HELD[hole_cards[1]]
        names, kind_of = AFTER_FLOP, kinds_on(node.board.cards)
        ranges *= unseen
        grids = np.array([np.bincount(STARTING_HAND_OF, weights) for weights in ranges])
        grids /= np.bincount(STARTING_HAND_OF, unseen) + 1e-9
    grids *= 999.999 / grids.max(axis=1, keepdims=True)
    return {
        ids[seat]: trusted(
            RangeReading, weights=grid, likely=_likeliest(names, np.bincount(kind_of, weights))
        )
        for seat, grid, weights in zip(opponents, (np.ceil(grids) / 1000).tolist(), ranges, strict=True)
    }


def _likeliest(names: tuple[str, ...], weights: NDArray[np.number]) -> dict[str, float]:
    ranked = sorted(zip(weights.tolist(), names, strict=False), reverse=True)
    total = sum([weight for weight, _ in ranked])
    return {name: round(weight / total, 3) for weight, name in ranked[:KINDS_SHOWN] if weight}
