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
FULL_STACK = 40  # big blinds: with a shorter stack, that cap shrinks in proportion
LEAST_APPEAL = 0.4  # the share of a price that applies to the worst starting hand. The median gets all of it
USUAL_OPEN = 3  # big blinds. A liking for re-raising fades against larger raises, whose values are less sure
PASSIVE = -0.03  # a player whose price for a raise is this or less counts as fully passive
REAL_BET = 0.2  # a call that costs this share of the final pot (a third-pot bet) gets the full prices

# Soft classes of hand, as the arguments of `ramp`: membership is 0 at the first figure and 1 at the second.
# These three go by equity against the opponents' ranges.
WEAK, STRONG, STRONG_BEFORE_THE_FLOP = (0.5, 0.3), (0.7, 0.85), (0.62, 0.7)
# These go by the share of all hands that it beats now: about a high card and up, and a pair and up.
SOMETHING, LOOKS_GOOD = (0.2, 0.5), (0.5, 0.75)
NOT_PREMIUM = 0.945, 0.89  # the same before the flop
NOT_A_WINNER = 0.92, 0.8  # on the river, by equity against the opponents' ranges
NOT_THE_NUTS = 0.5, 0.35  # by equity against the best hands


def prices_at(turn: Turn, p: Prices) -> Floats:
    """[kind of move, holding]: the bonus, in pots, that the prices give to a fold, a call and a raise."""
    spot, prices = turn.spot, np.zeros((3, len(turn.own.weights)), np.float32)
    if p == NO_PRICES:
        return prices

    def pays(price: float) -> float:
        return limited(price, turn, p)

    # `appeal` scales a liking for playing on, since a loose player adds the better-looking hands first.
    looks = turn.street.strengths[0]
    if spot.street == PREFLOP:
        going_on, raising = (p.defends, p.reraises) if spot.raises else (p.enters, p.opens)
        if raising > 0:
            raising *= min(USUAL_OPEN * spot.big_blind / max(spot.price, 1), 1) ** 0.5
        appeal = LEAST_APPEAL + 2 * (1 - LEAST_APPEAL) * looks
    else:
        going_on, raising = p.continues, p.raises if spot.cost else p.bets
        looks_good, drawing = ramp(looks, *LOOKS_GOOD), turn.street.reading.drawing
        appeal = np.maximum(ramp(looks, *SOMETHING), np.minimum(2 * drawing, 1))
        prices[RAISES] += pays(p.bluffs) * ramp(turn.equities, *WEAK) * (1 - looks_good * (p.bluffs > 0))
        if spot.cost:
            prices[FOLDS] -= pays(p.pays_off) * looks_good + pays(p.chases) * drawing
    if p.traps and spot.has_more_betting:
        prices[STAYS] += pays(p.traps) * ramp(
            turn.equities, *(STRONG if spot.street else STRONG_BEFORE_THE_FLOP)
        )
    going_on, raising = (
        pays(going_on) * call_weight(turn),
        pays(raising + (p.presses if spot.acts_last else -p.presses)),
    )
    prices[FOLDS] -= going_on * (non_premium(turn) if going_on < 0 else appeal)
    prices[RAISES] += raising * (1 if raising < 0 or spot.street else appeal)
    if raising < 0:  # a passive player's extra hands come in by calling
        prices[RAISES] += np.minimum(prices[FOLDS], 0) * turn.policy[FOLDS] * min(raising / PASSIVE, 1)
        # He still never folds the very best hands, nor holds them back after the flop.
        prices[: RAISES if spot.street else STAYS] += raising * (1 - non_premium(turn))
    return prices


def limited(pots: float, turn: Turn, prices: Prices) -> float:
    """A price in pots, smoothly capped at a few big blinds."""
    spot = turn.spot
    stack = min(spot.stacks[spot.actor] + spot.paid[spot.actor], FULL_STACK * spot.big_blind)
    most = (MOST_PRICE + prices.recklessness) * (1 if spot.street else BEFORE_THE_FLOP) * stack / FULL_STACK
    return pots / hypot(1, pots * turn.pot / most)


def call_weight(turn: Turn) -> float:
    """How much a call matters: 1, falling toward 0 for a bet so small that calling is automatic."""
    cost = turn.spot.cost
    return min(cost / (REAL_BET * turn.pot), 1) ** 2 if cost else 1


def non_premium(turn: Turn) -> Floats:
    """1 for most holdings, and 0 for the very best, to which caution and carelessness do not apply."""
    against_any, _, against_the_best = turn.street.strengths
    if turn.spot.street == PREFLOP:
        return ramp(against_any, *NOT_PREMIUM)
    beatable = ramp(against_the_best, *NOT_THE_NUTS)
    return beatable * ramp(turn.equities, *NOT_A_WINNER) if turn.spot.street == RIVER else beatable


def ramp(values: Floats, zero_at: float, one_at: float) -> Floats:
    """A straight line from 0 to 1, flat beyond its ends."""
    return np.minimum(np.maximum((values - zero_at) * (1 / (one_at - zero_at)), 0), 1)
