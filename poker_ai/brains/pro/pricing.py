"""What a character's prices add to each kind of move at one turn, for every holding."""

from math import hypot

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import PREFLOP, RIVER
from poker_ai.brains.pro.prices import NO_PRICES, Prices
from poker_ai.brains.pro.turns import Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS

MOST_PRICE = 3.0  # big blinds: the cap on any one price
BEFORE_THE_FLOP = 0.4  # the share of that cap that applies before the flop
LEAST_APPEAL = 0.4  # the share of a price that applies to the worst starting hand. The median gets all of it
REAL_BET = 0.2  # a call that costs this share of the final pot (a third-pot bet) gets the full prices

# Soft classes of hand, as the arguments of `ramp`: membership is 0 at the first figure and 1 at the second.
# These three go by equity against the opponents' ranges.
WEAK, STRONG, STRONG_BEFORE_THE_FLOP = (0.5, 0.3), (0.7, 0.85), (0.62, 0.7)
DRAWING = 0.03, 0.15  # by the equity that the cards to come add
LOOKS_GOOD = 0.5, 0.75  # by the share of all hands that it beats now
NOT_PREMIUM = 0.945, 0.89  # the same before the flop
NOT_THE_NUTS = 0.5, 0.35  # by equity against the best hands


def prices_at(turn: Turn, p: Prices) -> Floats:
    """[kind of move, holding]: the bonus, in pots, that the prices give to a fold, a call and a raise."""
    spot, prices = turn.spot, np.zeros((3, len(turn.own.weights)), np.float32)
    if p == NO_PRICES:
        return prices

    def pays(price: float) -> float:
        return limited(price, turn, p)

    if spot.street == PREFLOP:
        going_on, raising = (p.defends, p.reraises) if spot.raises else (p.enters, p.opens)
    else:
        going_on, raising = p.continues, p.raises if spot.cost else p.bets
        prices[RAISES] += pays(p.bluffs) * ramp(turn.equities, *WEAK)
        if spot.cost:
            prices[FOLDS] -= pays(p.pays_off) * ramp(turn.street.strengths[0], *LOOKS_GOOD)
        if spot.cost and spot.street < RIVER:
            his = turn.ranges[spot.opponents[0]]
            prices[FOLDS] -= pays(p.chases) * ramp(his.equities - his.showdowns, *DRAWING)
    if p.traps and (spot.has_more_betting or (spot.behind and not spot.cost)):
        prices[STAYS] += pays(p.traps) * ramp(
            turn.equities, *(STRONG if spot.street else STRONG_BEFORE_THE_FLOP)
        )
    going_on, raising = (
        pays(going_on) * call_weight(turn),
        pays(raising + (p.presses if spot.acts_last else -p.presses)),
    )
    # Before the flop a loose or wild player adds the better-looking hands first.
    appeal = 1 if spot.street else LEAST_APPEAL + 2 * (1 - LEAST_APPEAL) * turn.street.strengths[0]
    prices[FOLDS] -= going_on * (non_premium(turn) if going_on < 0 else appeal)
    prices[RAISES] += raising * (1 if raising < 0 else appeal)
    # A timid player still never folds the very best hands, nor holds them back after the flop.
    if raising < 0:
        prices[: RAISES if spot.street else STAYS] += raising * (1 - non_premium(turn))
    return prices


def limited(pots: float, turn: Turn, prices: Prices) -> float:
    """A price in pots, smoothly capped at a few big blinds."""
    most = (MOST_PRICE + prices.recklessness) * (1 if turn.spot.street else BEFORE_THE_FLOP)
    return pots / hypot(1, pots * turn.pot / (most * turn.spot.big_blind))


def call_weight(turn: Turn) -> float:
    """How much a call matters: 1, falling toward 0 for a bet so small that calling is automatic."""
    cost = turn.spot.cost
    return min(cost / (REAL_BET * turn.pot), 1) ** 2 if cost else 1


def non_premium(turn: Turn) -> Floats:
    """1 for most holdings, and 0 for the very best, to which caution and carelessness do not apply."""
    against_any, _, against_the_best = turn.street.strengths
    return ramp(against_the_best, *NOT_THE_NUTS) if turn.spot.street else ramp(against_any, *NOT_PREMIUM)


def ramp(values: Floats, zero_at: float, one_at: float) -> Floats:
    """A straight line from 0 to 1, flat beyond its ends."""
    return np.minimum(np.maximum((values - zero_at) * (1 / (one_at - zero_at)), 0), 1)
