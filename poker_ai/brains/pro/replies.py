"""What a raise gains or loses against players who fold more or less often than the policy expects."""

import math
from typing import NamedTuple

import numpy as np

from poker_ai.brains.character.counter import BIG_BET, BIG_RAISE
from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import RIVER
from poker_ai.brains.pro.repeatable import power, tanh
from poker_ai.brains.pro.turns import Turn

MOST_STAKED = 12  # big blinds: the most that such a read may add to a move's value, or take from it
LARGEST_READ = 2  # pots: a larger raise gains no more from a read on how often a player folds
# A hand's equity against the best part of a range falls more slowly while there are cards to come.
FALL_OF_EQUITY, ON_THE_RIVER = 0.6, 1.0


class Replies(NamedTuple):
    """For each opponent who could fold, the log of how much more often than `pro` he folds."""

    to_a_raise: tuple[float, ...]
    to_a_big_one: tuple[float, ...]


def gains_from_replies(turn: Turn, leanings: Replies) -> Floats:
    """[size, holding], in pots: each raise's rough value at the opponents' fold rate, minus the usual."""
    spot, gains = turn.spot, np.zeros((len(turn.sizes), len(turn.equities)), np.float32)
    for slot, size in enumerate(turn.sizes):
        if raise_to := min(size, spot.price + LARGEST_READ * turn.pot):
            risk = raise_to - spot.bets[spot.actor]
            is_big = risk > (BIG_BET if spot.street else BIG_RAISE) * spot.pot
            each = leanings.to_a_big_one if is_big else leanings.to_a_raise
            usual = risk / (risk + spot.pot)  # how often all fold, at the minimum defence frequency
            folds = math.prod([min(usual ** (1 / len(each)) * math.exp(leaning), 0.98) for leaning in each])
            if any(each):
                gains[slot] = _rough_value(turn, raise_to, folds) - _rough_value(turn, raise_to, usual)
    most = MOST_STAKED * spot.big_blind / turn.pot
    limited: Floats = most * tanh(gains / most)
    return limited


def _rough_value(turn: Turn, raise_to: int, folds: float) -> Floats:
    """A raise's value in pots, if the worst hands fold, one opponent calls, and nobody bets again."""
    spot, added = turn.spot, (raise_to - turn.spot.price) / turn.pot
    fall = ON_THE_RIVER if spot.street == RIVER else FALL_OF_EQUITY
    equities = power(turn.equities, (1 - folds) ** -fall)
    called = equities * (1 + 2 * added) - added - spot.cost / turn.pot
    values: Floats = folds * spot.pot / turn.pot + (1 - folds) * called
    return values
