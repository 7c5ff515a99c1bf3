"""The policy before the flop: ranges by seat in an unraised pot, and equity against price in a raised one."""

import math
from collections.abc import Sequence

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import percentiles
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.sound.raised_pot import raised_pot
from poker_ai.brains.pro.sound.unraised_pot import unraised_pot
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.pro.weights.numbers import Numbers

_ONE_SIZE = np.zeros((1, 169), np.float32)


def preflop_odds(fitted: Weights, spot: Spot, mine: Floats, read: Sequence[Floats]) -> Odds:
    share = mine * COMBOS
    share /= share.sum()
    bounds = spot.bounds()
    size = bounds and _size(fitted.named, spot, bounds)
    equity, strength = equities(spot, read)
    if is_a_matter_of_price(spot):
        going_on, raising, order = raised_pot(fitted, spot, share, read, equity, strength, size)
    else:
        going_on, raising, order = unraised_pot(fitted, spot, size)
    sizes, place = (size,) if size else (), percentiles(equity, share)
    return Odds(going_on, raising, _ONE_SIZE, sizes, equity, strength, order, place, share)


def is_a_matter_of_price(spot: Spot) -> bool:
    """Whether it faces a raise, or a blind that it can only call or fold to."""
    return bool(spot.raises or (spot.cost and (not spot.behind or spot.cost == spot.stacks[spot.actor])))


def equities(spot: Spot, read: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Each hand's equity against all who have matched the bet, and against its maker alone."""
    hands = starting_hands()
    opponents = spot.opponents
    inside = [s for s in opponents if not spot.stacks[s] or (spot.acted[s] and spot.bets[s] == spot.price)]
    leader = spot.aggressor if spot.aggressor in opponents else (inside or opponents)[-1]
    alone = hands.equity(read[leader])
    against = 1 / alone  # Bradley and Terry: the odds against a hand add up over its opponents
    for seat in inside:
        if seat != leader:
            against += 1 / hands.equity(read[seat]) - 1
    return 1 / against, alone


def _size(n: Numbers, spot: Spot, bounds: tuple[int, int]) -> int:
    if spot.raises:
        three_bet = spot.raises == 1 and spot.price <= n.large_open * spot.big_blind
        multiple = n.three_bet_size if three_bet else n.four_bet_size
        multiple *= n.out_of_position_size if spot.actor < spot.aggressor else 1
    elif spot.callers:
        multiple = n.over_limpers_size
    else:
        multiple = (
            n.small_blind_size if spot.actor < max(spot.opponents) and spot.behind == 1 else n.open_size
        )
    size = spot.price * (multiple + spot.callers)
    if size >= n.commits * spot.reach or spot.reach <= n.push_or_fold * spot.big_blind:
        return bounds[1]
    return min(max(math.floor(size + 0.5), bounds[0]), bounds[1])
