"""`strength.py` for whole arrays, by tables over sets of ranks."""

from typing import Any

import numpy as np

from poker_ai.kernel import strength as layout
from poker_ai.kernel.layout import Integers, Strengths

CARD_BITS = np.array(layout.CARD_BITS, np.int64)

_SETS = np.arange(layout.ALL_RANKS + 1, dtype=np.int32)
RANK_COUNT = (_SETS[:, None] >> np.arange(13) & 1).sum(axis=1, dtype=np.int32)


def _top(count: int) -> Any:
    kept = _SETS
    for _ in range(13 - count):
        kept = np.where(RANK_COUNT[kept] > count, kept & (kept - 1), kept)
    return kept


_TOP = {count: _top(count) for count in (1, 2, 3, 5)}
_WITH_LOW_ACE = _SETS << 1 | _SETS >> 12
_RUN = _TOP[1][np.bitwise_and.reduce([_WITH_LOW_ACE >> shift for shift in range(5)])]

# The flush strength for each set of ranks held in one suit, or 0 for fewer than five.
FLUSH_STRENGTH = np.where(
    _RUN > 0, layout.STRAIGHT_FLUSH << 16 | _RUN, np.where(RANK_COUNT >= 5, layout.FLUSH << 16 | _TOP[5], 0)
).astype(np.int32)


def suit_ranks(bits: Integers) -> list[Any]:
    """The four sets of ranks in sums of `CARD_BITS`."""
    return [(bits >> 16 * suit).astype(np.int32) & layout.ALL_RANKS for suit in range(4)]


def unsuited_strengths(rank_sets: list[Any]) -> Strengths:
    """Return the strengths, ignoring flushes, of the hands made by combining these sets of ranks."""
    once = twice = thrice = quads = np.zeros((), np.int32)
    for ranks in rank_sets:
        quads, thrice, twice, once = (
            quads | thrice & ranks,
            thrice | twice & ranks,
            twice | once & ranks,
            once | ranks,
        )
    trips, pairs, run = _TOP[1][thrice], _TOP[2][twice], _RUN[once]
    two_pair = RANK_COUNT[twice] > 1
    best: Any = np.where(twice > 0, twice << 16 | _TOP[3][once ^ twice], _TOP[5][once])
    best = np.where(two_pair, (layout.TWO_PAIR + pairs) << 16 | _TOP[1][once ^ pairs], best)
    best = np.where(trips > 0, (layout.TRIPS + trips) << 16 | _TOP[2][once ^ trips], best)
    best = np.where(run > 0, layout.STRAIGHT << 16 | run, best)
    best = np.where(two_pair & (trips > 0), (layout.FULL_HOUSE + trips) << 16 | _TOP[1][twice ^ trips], best)
    strengths: Strengths = np.where(quads > 0, (layout.QUADS + quads) << 16 | _TOP[1][once ^ quads], best)
    return strengths


def strengths_of_bits(bits: Integers) -> Strengths:
    """The strengths of hands given as sums of `CARD_BITS`."""
    suits = suit_ranks(bits)
    best = unsuited_strengths(suits)
    for ranks in suits:
        np.maximum(best, FLUSH_STRENGTH[ranks], out=best)
    return best
