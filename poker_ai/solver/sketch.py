"""Choosing one holding to stand in for several like it, so that a river can be solved roughly first.

Two holdings are alike if they differ only in suits that can make no flush.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from poker_ai.kernel import HOLDINGS

MOST_STOOD_FOR = 8

# Any fixed shuffle will do. Without one, the stand-ins would all have the same suits, and so would block each
# other too often.
_SHUFFLE = np.arange(len(HOLDINGS), dtype=np.int64) * 2654435761 % 2**32 % 1021


def stand_ins(held: NDArray[np.intp], board: tuple[int, ...]) -> NDArray[np.intp]:
    """For each of these holdings, the one among them that stands in for it."""
    suits = [card // 13 for card in board]
    kinds = _kinds(next((suit for suit in suits if suits.count(suit) >= 3), None))[held]
    order = np.argsort(kinds * 1024 + _SHUFFLE[held], kind="stable")
    in_order, places = kinds[order], np.arange(len(held))
    first = in_order.searchsorted(in_order)
    chosen = np.empty_like(held)
    chosen[order] = held[order[places - (places - first) % MOST_STOOD_FOR]]
    return chosen


@cache
def _kinds(flush_suit: int | None) -> NDArray[np.intp]:
    suits, ranks = np.divmod(HOLDINGS.astype(np.intp), 13)
    cards = ranks + 13 * (suits == flush_suit)
    kinds: NDArray[np.intp] = cards.max(axis=1) * 26 + cards.min(axis=1)
    return kinds
