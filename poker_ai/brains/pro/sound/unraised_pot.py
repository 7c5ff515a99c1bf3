"""Before the flop, with no raise yet: a range for each seat, over one order of the hands."""

import math

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import best_of, log_odds_of, shifted
from poker_ai.brains.pro.equity.starting_hands import IS_SUITED
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.pro.weights.numbers import Numbers

BLINDS = 1.5  # in big blinds


def unraised_pot(fitted: Weights, spot: Spot) -> tuple[Floats, Floats, Floats]:
    """The log odds of going on, and of raising if so; and the order that they follow."""
    n, order = fitted.named, fitted.opening_order
    dead_money = math.log(max(spot.pot / spot.price - spot.callers, 1.0) / BLINDS)
    enters, raises = _by_seat(n, spot)
    if spot.cost:
        raised, enters = (
            min(raises / enters, n.opens_raised),
            shifted(enters, n.dead_money_loosens * dead_money),
        )
        raises = raised * enters
    raises = shifted(raises, -n.limper_tightens * (spot.callers - (not spot.cost)))
    going_on = best_of(order, enters, n.range_edge) if spot.cost else np.ones(169, np.float32)
    raising = best_of(order, raises, n.range_edge)
    if spot.callers and spot.cost:
        offsuit = best_of(order, shifted(enters, -n.offsuit_limps_less), n.range_edge)
        going_on = np.where(IS_SUITED, going_on, np.maximum(raising, offsuit))
    return log_odds_of(going_on), log_odds_of(raising / np.maximum(going_on, 1e-6)), order


def _by_seat(n: Numbers, spot: Spot) -> tuple[float, float]:
    """The shares of all hands that enter, and that raise."""
    if not spot.cost:
        return 1.0, n.big_blind_raises
    if spot.behind > 1:
        opens = n.button_opens, n.cutoff_opens, n.hijack_opens, n.lojack_opens
        seat = spot.behind - 2
        enters = opens[min(seat, len(opens) - 1)] * n.each_earlier_seat ** max(seat + 1 - len(opens), 0)
        return enters, enters
    if spot.actor < max(spot.opponents):
        return n.small_blind_enters, n.small_blind_raises
    return n.heads_up_enters, n.heads_up_enters
