"""Fixed tables of draws from a deck.

`calculate_equity` samples differently on the NumPy twin. These tables are for figures that must be the same
on every kernel path, such as a decision, or a result that many machines add up.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from poker_ai.hands import hand_strengths

SAMPLES = 4096  # an equity from this many has a standard error of at most 0.8%

Draws = NDArray[np.uint8]


@lru_cache(maxsize=32)
def sampled_draws(cards: int, count: int) -> NDArray[np.intp]:
    """Return `SAMPLES` fixed random draws of `count` cards from `cards`, as rows of indices in
    drawing order.
    """
    keys = np.random.PCG64(cards).random_raw((SAMPLES, cards))
    return np.ascontiguousarray(np.argsort(keys, axis=1, kind="stable")[:, :count])


@lru_cache(maxsize=32)
def runout_draws(cards: int, count: int) -> NDArray[np.intp]:
    """Every way to draw `count` of `cards` cards, or a sample if there are more than `SAMPLES`."""
    if comb(cards, count) > SAMPLES:
        return sampled_draws(cards, count)
    return np.array(list(combinations(range(cards), count)), np.intp)


def strengths_with(known: Sequence[int], *drawn: Draws) -> NDArray[np.int32]:
    """For each row, the strength of the known cards together with that row of each of `drawn`."""
    fixed = np.broadcast_to(np.array(known, np.uint8), (len(drawn[0]), len(known)))
    return hand_strengths(np.concatenate([fixed, *drawn], axis=1))


def mean_shares(strengths: Sequence[NDArray[np.int32]]) -> list[float]:
    """Return each player's mean share of the pot, given each player's hand strength on each runout."""
    table = np.array(strengths)
    wins = table == table.max(axis=0)
    whole = 2520  # divisible by any number of winners, so the sums are exact in any order
    shares = (wins * (whole // wins.sum(axis=0))).sum(axis=1)
    return [int(share) / (whole * table.shape[1]) for share in shares]
