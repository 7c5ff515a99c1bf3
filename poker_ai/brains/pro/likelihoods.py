"""How likely another player is to make each move with each holding. His range is narrowed by these."""

from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.protocol.habits import RAISES, STAYS


class Strays(NamedTuple):
    """The small chances that a player strays from the policy. The networks were trained against him."""

    slip: float  # he means a raise of one size, and makes a like one
    exploiter: float  # he makes a move that the policy leaves out, with the hands that profit by it
    tremble: float  # he makes it with the top of his range, as people do
    doubt: float  # he makes it with any hand, so that no range has zeros in it


STRAYS = Strays(slip=0.05, exploiter=0.01, tremble=0.01, doubt=0.01)


def likelihoods(
    policy: Floats, exploits: Floats, units: Floats, percentiles: Floats, weights: Floats
) -> Floats:
    """[move, holding]. `exploits` are the exploiter's log odds, and `weights` the player's range.

    For a move that the policy often makes, this is nearly the policy. For one that it never makes, such as a
    huge all-in, it is good hands and just enough bluffs that no bluff profits. `tuning/c/players.c` has the
    same for the trainer.
    """
    offered = np.flatnonzero(units[STAYS:]) + STAYS
    likely, sizes = policy.copy(), units[offered[1:]]
    top = 0.4 / units[offered, None]  # the share of the range that trembles: less for a larger raise
    top[0] = 0.6
    strong = 1 / (1 + np.square((1 - percentiles) / top))
    exploiting = 0.5 + 0.5 * np.tanh(0.5 * exploits[offered])
    likely[offered] += STRAYS.exploiter * exploiting + STRAYS.tremble * strong * strong
    alike = (np.minimum.outer(sizes, sizes) / np.maximum.outer(sizes, sizes)) ** 4
    np.fill_diagonal(alike, 0)
    likely[offered[offered >= RAISES]] += (STRAYS.slip * alike) @ policy[offered[1:]]
    likely /= likely.sum(axis=0)
    mixed: Floats = (1 - STRAYS.doubt) * likely + STRAYS.doubt * (likely @ weights)[:, None]
    return mixed
