"""An opponent's range as a HUD shows it: the 13 by 13 grid, and his likeliest kinds of hand."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import CARDS_HELD, COMBOS, NOT_HELD, STARTING_HAND_OF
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
AFTER_FLOP = (
    "full house or better",
    "flush",
    "straight",
    "three of a kind",
    "two pair",
    "overpair",
    "top pair",
    "weaker pair",
    "flush draw",
    "straight draw",
    "nothing",
)

(
    _FULL_HOUSE,
    _FLUSH,
    _STRAIGHT,
    _TRIPS,
    _TWO_PAIR,
    _OVERPAIR,
    _TOP_PAIR,
    _PAIR,
    _FLUSH_DRAW,
    _STRAIGHT_DRAW,
    _NOTHING,
) = range(len(AFTER_FLOP))

_KIND_BEFORE_FLOP = np.array(list(BEFORE_FLOP.values())).argmax(axis=0)
_SUITS_HELD = np.equal.outer(range(4), CARDS_HELD // 13).sum(axis=2)
_RANK_BITS = 1 << HIGH - 2 | 1 << LOW - 2
_PLACE_IN_TABLE = 15 * HIGH + LOW


def range_readings(node: Node, ids: tuple[str, ...], hole_cards: tuple[int, ...]) -> dict[str, RangeReading]:
    """What the actor puts each opponent on."""
    opponents = node.spot.opponents
    ranges = np.array([node.read[seat] for seat in opponents], float)
    if node.board is None:
        names, kind_of, grids = tuple(BEFORE_FLOP), _KIND_BEFORE_FLOP, ranges
        ranges = ranges * COMBOS
    else:
        unseen = node.board.possible * NOT_HELD[hole_cards[0]] * NOT_HELD[hole_cards[1]]
        names, kind_of = AFTER_FLOP, _kinds_on(node.board.cards)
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


@lru_cache(maxsize=16)
def _kinds_on(board: tuple[int, ...]) -> NDArray[np.intp]:
    """Each holding's place in AFTER_FLOP. A pair on the board is everybody's, and so counts for nobody."""
    ranks = tuple(sorted([(card - 1) % 13 + 2 for card in board]))
    kinds: NDArray[np.intp] = _kinds_by_rank(ranks)[STARTING_HAND_OF]
    suits = [card // 13 for card in board]
    for suit in set(suits):
        if (shared := suits.count(suit)) > 1:
            draw = _FLUSH_DRAW if len(board) < 5 else _NOTHING
            by_held = [
                _FLUSH if shared + n > 4 else draw if n and shared + n == 4 else _NOTHING for n in range(3)
            ]
            kinds = np.minimum(kinds, np.array(by_held)[_SUITS_HELD[suit]])
    return kinds


@lru_cache(maxsize=512)
def _kinds_by_rank(ranks: tuple[int, ...]) -> NDArray[np.intp]:
    """The same for each starting hand, leaving suits aside."""
    counts = Counter(ranks)
    sets = [rank for rank, count in counts.items() if count > 1]
    trips, top = max(counts.values()) > 2, ranks[-1]
    table = np.full((15, 15), _NOTHING)  # by the higher rank and the lower
    one_card = {
        rank: _FULL_HOUSE
        if trips or (count > 1 and len(sets) > 1)
        else _TRIPS
        if count > 1
        else _TOP_PAIR
        if rank == top
        else _PAIR
        for rank, count in counts.items()
    }
    for rank in sorted(one_card, key=lambda rank: -one_card[rank]):
        table[rank, :] = table[:, rank] = one_card[rank]
    for low, high in combinations(counts, 2):
        if counts[low] + counts[high] > 2:
            table[high, low] = _FULL_HOUSE
        elif not trips and max(sets, default=0) < low:
            table[high, low] = _TWO_PAIR
    for rank in range(2, 15):
        if rank in counts or trips:
            table[rank, rank] = _FULL_HOUSE if sets else _TRIPS
        else:
            table[rank, rank] = _OVERPAIR if rank > top else _PAIR
    bits, in_a_row = sum([1 << rank - 2 for rank in counts]), most_of_a_straight()
    draw = _STRAIGHT_DRAW if len(ranks) < 5 and in_a_row[bits] < 4 else _NOTHING
    straights = np.array([*[_NOTHING] * 4, draw, _STRAIGHT])[in_a_row[_RANK_BITS | bits]]
    kinds: NDArray[np.intp] = np.minimum(table.ravel()[_PLACE_IN_TABLE], straights)
    return kinds


@cache
def most_of_a_straight() -> NDArray[np.int8]:
    """For each set of ranks, as bits from the deuce up, the most cards that it has of any one straight."""
    ranks = np.arange(1 << 13)
    with_low_ace = ranks << 1 | ranks >> 12
    ones = np.array([window.bit_count() for window in range(32)], np.int8)
    most: NDArray[np.int8] = np.max([ones[with_low_ace >> low & 31] for low in range(10)], axis=0)
    return most
