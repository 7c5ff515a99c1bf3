"""An opponent's range as a HUD shows it: the 13 by 13 grid, and his likeliest kinds of hand."""

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import COMBOS, HIGH, IS_PAIR, IS_SUITED, LOW, STARTING_HAND_OF, possible
from poker_ai.brains.pro.board_reading import AFTER_FLOP
from poker_ai.brains.pro.streets import SeatRange
from poker_ai.brains.pro.turns import Turn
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


def range_readings(turn: Turn, ids: tuple[str, ...], hole_cards: tuple[int, ...]) -> dict[str, RangeReading]:
    """The range that the actor puts each opponent on, by id."""
    ranges = {ids[seat]: turn.ranges[seat] for seat in turn.spot.opponents}
    # Opponents who have yet to act share one range, which is summarised once.
    read = {each: _reading(each, hole_cards) for each in {*ranges.values()}}
    return {
        id: RangeReading.model_construct(weights=[*read[each][0]], likely={**read[each][1]})
        for id, each in ranges.items()
    }


def _reading(his: SeatRange, hole_cards: tuple[int, ...]) -> tuple[list[float], dict[str, float]]:
    board, weights = his.street.board, his.weights.astype(float)
    if not board:
        return _grid(weights / COMBOS), _likeliest(
            tuple(BEFORE_FLOP), np.bincount(_KIND_BEFORE_FLOP, weights)
        )
    unseen = his.street.combos * possible(hole_cards)
    weights *= unseen
    fits = np.bincount(STARTING_HAND_OF, weights) / (np.bincount(STARTING_HAND_OF, unseen) + 1e-9)
    return _grid(fits), _likeliest(tuple(AFTER_FLOP), np.bincount(his.street.reading.kinds, weights))


def _grid(weights: NDArray[np.floating]) -> list[float]:
    """The weights as shares of the largest, rounded up to thousandths."""
    grid: list[float] = (np.ceil(weights * (999.999 / weights.max())) / 1000).tolist()
    return grid


def _likeliest(names: tuple[str, ...], weights: NDArray[np.number]) -> dict[str, float]:
    ranked = sorted(zip(weights.tolist(), names, strict=False), reverse=True)
    total = sum([weight for weight, _ in ranked])
    return {name: round(weight / total, 3) for weight, name in ranked[:KINDS_SHOWN] if weight}
