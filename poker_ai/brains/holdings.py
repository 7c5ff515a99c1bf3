"""The 1,326 holdings, and the 169 starting hands that they fall into."""

from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_ai import kernel

Floats = NDArray[np.floating[Any]]  # single precision, as a rule

RANK_NAMES = "AKQJT98765432"

HOLDINGS: tuple[tuple[int, int], ...] = tuple(combinations(range(52), 2))
"""All 1,326 pairs of cards, as card numbers, in the order of the rows of `Policy.table`."""

STARTING_HANDS: tuple[str, ...] = tuple(
    a + b if row == column else a + b + "s" if row < column else b + a + "o"
    for row, a in enumerate(RANK_NAMES)
    for column, b in enumerate(RANK_NAMES)
)
"""The 169 starting hands as the usual 13 by 13 grid, row by row, with suited hands above the diagonal."""

CARDS_HELD = kernel.HOLDINGS.astype(np.intp)
_places = (13 - CARDS_HELD % 13) % 13  # each card's index in RANK_NAMES
_high, _low = _places.min(axis=1), _places.max(axis=1)
SUITED = CARDS_HELD[:, 0] // 13 == CARDS_HELD[:, 1] // 13
STARTING_HAND_OF = np.where(SUITED, 13 * _high + _low, 13 * _low + _high)
COMBOS: Floats = np.bincount(STARTING_HAND_OF).astype(np.float32)
_row, _column = np.divmod(np.arange(169), 13)
HIGH, LOW = 14 - np.minimum(_row, _column), 14 - np.maximum(_row, _column)  # each starting hand's ranks
IS_PAIR, IS_SUITED = _row == _column, _row < _column
HAS_CARD = (np.arange(52)[:, None, None] == CARDS_HELD).any(axis=2)
NOT_HELD: Floats = (~HAS_CARD).astype(np.float32)


def possible(seen: tuple[int, ...]) -> Floats:
    """1 for each holding that has none of these cards, and 0 for the rest."""
    mask = np.ones(len(HOLDINGS), np.float32)
    for card in seen:
        mask *= NOT_HELD[card]
    return mask
