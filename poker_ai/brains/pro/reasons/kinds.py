"""What each holding has made with a board, or is drawing to."""

from collections import Counter
from functools import cache, lru_cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import CARDS_HELD, HIGH, LOW, STARTING_HAND_OF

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
    FULL_HOUSE,
    FLUSH,
    STRAIGHT,
    TRIPS,
    TWO_PAIR,
    OVERPAIR,
    TOP_PAIR,
    PAIR,
    FLUSH_DRAW,
    STRAIGHT_DRAW,
    NOTHING,
) = range(len(AFTER_FLOP))

_SUITS_HELD = np.equal.outer(range(4), CARDS_HELD // 13).sum(axis=2)
_RANK_BITS = 1 << HIGH - 2 | 1 << LOW - 2
_PLACE_IN_TABLE = 15 * HIGH + LOW


@lru_cache(maxsize=16)
def kinds_on(board: tuple[int, ...]) -> NDArray[np.intp]:
    """Each holding's place in AFTER_FLOP. A pair on the board is everybody's, and so counts for nobody."""
    ranks = tuple(sorted([(card - 1) % 13 + 2 for card in board]))
    kinds: NDArray[np.intp] = _kinds_by_rank(ranks)[STARTING_HAND_OF]
    suits = [card // 13 for card in board]
    for suit in set(suits):
        if (shared := suits.count(suit)) > 1:
            draw = FLUSH_DRAW if len(board) < 5 else NOTHING
            by_held = [
                FLUSH if shared + n > 4 else draw if n and shared + n == 4 else NOTHING for n in range(3)
            ]
            kinds = np.minimum(kinds, np.array(by_held)[_SUITS_HELD[suit]])
    return kinds


@lru_cache(maxsize=512)
def _kinds_by_rank(ranks: tuple[int, ...]) -> NDArray[np.intp]:
    """The same for each starting hand, leaving suits aside."""
    counts = Counter(ranks)
    sets = [rank for rank, count in counts.items() if count > 1]
    trips, top = max(counts.values()) > 2, ranks[-1]
    table = np.full((15, 15), NOTHING)  # by the higher rank and the lower
    one_card = {
        rank: FULL_HOUSE
        if trips or (count > 1 and len(sets) > 1)
        else TRIPS
        if count > 1
        else TOP_PAIR
        if rank == top
        else PAIR
        for rank, count in counts.items()
    }
    for rank in sorted(one_card, key=lambda rank: -one_card[rank]):
        table[rank, :] = table[:, rank] = one_card[rank]
    for low, high in combinations(counts, 2):
        if counts[low] + counts[high] > 2:
            table[high, low] = FULL_HOUSE
        elif not trips and max(sets, default=0) < low:
            table[high, low] = TWO_PAIR
    for rank in range(2, 15):
        if rank in counts or trips:
            table[rank, rank] = FULL_HOUSE if sets else TRIPS
        else:
            table[rank, rank] = OVERPAIR if rank > top else PAIR
    bits, in_a_row = sum([1 << rank - 2 for rank in counts]), most_of_a_straight()
    draw = STRAIGHT_DRAW if len(ranks) < 5 and in_a_row[bits] < 4 else NOTHING
    straights = np.array([*[NOTHING] * 4, draw, STRAIGHT])[in_a_row[_RANK_BITS | bits]]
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
