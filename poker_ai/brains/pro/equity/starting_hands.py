"""What is known of the 169 starting hands before anybody acts."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import COMBOS, HAS_CARD, STARTING_HAND_OF, Floats
from poker_ai.brains.pro.curves import percentiles
from poker_ai.brains.pro.weights import read_arrays

ACES = 0
TIGHT_SHARE = 0.2  # of all hands: about what calls an all-in

_row, _column = np.divmod(np.arange(169), 13)
HIGH, LOW = 14 - np.minimum(_row, _column), 14 - np.maximum(_row, _column)
IS_PAIR, IS_SUITED = _row == _column, _row < _column
SHARE: Floats = COMBOS / COMBOS.sum()


class StartingHands(NamedTuple):
    meetings: Floats  # [mine, his]: how many of his combos can be dealt beside one of mine
    wins: Floats  # the same, times my equity
    shape: Floats  # [feature, hand]: what makes a hand play better or worse than its equity
    shove_order: Floats  # a percentile, by how well it does all-in

    def equity(self, weights: Floats) -> Floats:
        """Each hand's equity against a range that gives a weight to each combo of each hand."""
        equities: Floats = (self.wins @ weights) / (self.meetings @ weights)
        return equities


@cache
def starting_hands() -> StartingHands:
    cards = np.array([np.bincount(STARTING_HAND_OF[held], minlength=169) for held in HAS_CARD], np.float32)
    clashes = np.einsum("ci,cj->ij", cards, cards) - np.diag(COMBOS)
    meetings = (np.outer(COMBOS, COMBOS) - clashes) / COMBOS[:, None]
    equities = np.zeros((169, 169), np.float32)
    matchups = read_arrays(Path(__file__).with_name("matchups.json"))
    equities[np.triu_indices(169, 1)] = matchups["above_diagonal"] / 1000 - 0.5
    hands = StartingHands(meetings, meetings * (0.5 + equities - equities.T), COMBOS, COMBOS)
    against_any = hands.equity(np.ones(169, np.float32))
    against_tight = hands.equity((percentiles(against_any, COMBOS) > 1 - TIGHT_SHARE).astype(np.float32))
    all_in = 0.3 * against_any + 0.7 * against_tight + 0.015 * IS_SUITED
    return hands._replace(shape=_shape(against_any, against_tight), shove_order=percentiles(all_in, COMBOS))


def _shape(against_any: Floats, against_tight: Floats) -> Floats:
    connection = np.where(IS_PAIR, 0, np.maximum(5 - (HIGH - LOW), 0) / 4)
    ace = (HIGH == 14) & ~IS_PAIR
    features = [
        IS_PAIR,
        IS_SUITED,
        connection,
        connection * IS_SUITED,
        ace,
        ace & IS_SUITED,
        ace & IS_SUITED & (LOW <= 5),
        (LOW >= 10) & ~IS_PAIR,
        (LOW - 8) / 6,
        5 * (against_any - 0.5),
        5 * (against_tight - 0.4),
    ]
    return np.array(features, np.float32)
