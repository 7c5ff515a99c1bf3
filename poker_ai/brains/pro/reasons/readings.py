"""An opponent's range as a HUD shows it: the 13 by 13 grid, and his likeliest kinds of hand."""

from functools import lru_cache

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
    if node.board is None:
        read = [_before_the_flop(np.asarray(node.read[seat], float).tobytes()) for seat in opponents]
    else:
        unseen = node.board.possible * NOT_HELD[hole_cards[0]] * NOT_HELD[hole_cards[1]]
        kind_of, combos = kinds_on(node.board.cards), np.bincount(STARTING_HAND_OF, unseen) + 1e-9
        read = [
            (
                _grid(np.bincount(STARTING_HAND_OF, each) / combos),
                _likeliest(AFTER_FLOP, np.bincount(kind_of, each)),
            )
            for each in [np.asarray(node.read[seat], float) * unseen for seat in opponents]
        ]
    return {
        ids[seat]: trusted(RangeReading, weights=[*grid], likely={**likely})
        for seat, (grid, likely) in zip(opponents, read, strict=True)
    }


@lru_cache(maxsize=64)  # all who have yet to act have the same range
def _before_the_flop(chances: bytes) -> tuple[list[float], dict[str, float]]:
    weights = np.frombuffer(chances)
    return _grid(weights), _likeliest(tuple(BEFORE_FLOP), np.bincount(_KIND_BEFORE_FLOP, weights * COMBOS))


def _grid(weights: NDArray[np.floating]) -> list[float]:
    """In thousandths of the best fit, rounded up."""
    grid: list[float] = (np.ceil(weights * (999.999 / weights.max())) / 1000).tolist()
    return grid


def _likeliest(names: tuple[str, ...], weights: NDArray[np.number]) -> dict[str, float]:
    ranked = sorted(zip(weights.tolist(), names, strict=False), reverse=True)
    total = sum([weight for weight, _ in ranked])
    return {name: round(weight / total, 3) for weight, name in ranked[:KINDS_SHOWN] if weight}
