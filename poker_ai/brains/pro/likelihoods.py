"""The likelihood of each move for each holding, by which an opponent's range is narrowed."""

from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.repeatable import dot, power, tanh
from poker_ai.protocol.habits import RAISES, STAYS


class Strays(NamedTuple):
    """The small probabilities that a player deviates from the policy. Training assumes the same ones."""

    slip: float  # he means to raise one size, and raises a similar one
    exploiter: float  # he makes a move that the policy omits, with the hands that profit by it
    tremble: float  # he makes such a move with the top of his range, as people do
    limp: float  # he limps with a middling hand, as amateurs do
    range_smoothing: float  # he makes a move with any hand, so that no holding's weight falls to zero


STRAYS = Strays(slip=0.12, exploiter=0.01, tremble=0.01, limp=0.12, range_smoothing=0.01)


def likelihoods(
    policy: Floats, exploits: Floats, units: Floats, percentiles: Floats, weights: Floats, *, may_limp: bool
) -> Floats:
    """[move, holding]: the probability of each move, for a player who may deviate from the policy.

    `exploits` are the exploiter's logits, and `weights` is the player's range. For a common move the result
    is nearly the policy. For a move that the policy never makes, such as a huge all-in, it is strong hands
    and just enough bluffs that no bluff profits. `tuning/c/players.c` does the same for the trainer.
    """
    offered = np.flatnonzero(units[STAYS:]) + STAYS
    likely, sizes = policy.copy(), units[offered[1:]]
    top = 0.4 / units[offered, None]  # the share of the range that trembles: less for a larger raise
    top[0] = 0.6
    strong = 1 / (1 + np.square((1 - percentiles) / top))
    exploiting = 0.5 + 0.5 * tanh(0.5 * exploits[offered])
    likely[offered] += STRAYS.exploiter * exploiting + STRAYS.tremble * strong * strong
    if may_limp:
        likely[STAYS] += STRAYS.limp / np.square(1 + np.square((percentiles - 0.72) / 0.2))
    alike = power(np.minimum.outer(sizes, sizes) / np.maximum.outer(sizes, sizes), 4)
    np.fill_diagonal(alike, 0)
    likely[offered[offered >= RAISES]] += dot(STRAYS.slip * alike, policy[offered[1:]])
    likely /= likely.sum(axis=0)
    overall = dot(likely, weights)[:, None]
    mixed: Floats = (1 - STRAYS.range_smoothing) * likely + STRAYS.range_smoothing * overall
    return mixed
