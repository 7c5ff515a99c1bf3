"""From log odds to chances, with what holds for every player at every level."""

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import percentiles, ramp, sigmoid
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.equity.starting_hands import ACES
from poker_ai.brains.pro.line.spot import RIVER, Spot
from poker_ai.brains.pro.sound.choices import Choices, Odds, spread
from poker_ai.brains.pro.sound.network import softmax

RARE = 0.04  # a choice that is rarer than this is more likely a flaw in the fit than a part of the plan
ANY_HAND_PAYS = 1 / 16  # pot odds of 15 to 1
FOLDS_BY_PRICE = 6.5  # at most this share of all hands folds for each unit of pot odds above that
SURE_WINNER = 0.9  # of equity, for the nuts: with less they are shared


def settled(odds: Odds, spot: Spot, board: RankedBoard | None) -> Choices:
    going_on = _going_on(odds, spot, board) if spot.cost else np.ones_like(odds.equity)
    # Where nobody can call more, a raise could only keep out those behind.
    raising = _decisive(odds.raising) if spot.reach > spot.price else np.zeros_like(going_on)
    if board and spot.street == RIVER and not spot.behind and spot.reach > spot.price:
        raising[board.nuts & (odds.equity > SURE_WINNER)] = 1  # there is nothing left to trap with
    chances = spread(going_on, raising, softmax(odds.sizing) if odds.sizes else None)
    if board and spot.street == RIVER and spot.cost:
        chances[0] += chances[1] * board.hopeless
        chances[1] *= ~board.hopeless
    return Choices(chances, odds.sizes, odds.equity, odds.place, odds.share)


def _going_on(odds: Odds, spot: Spot, board: RankedBoard | None) -> Floats:
    going_on = _decisive(odds.going_on)
    going_on[board.nuts if board else ACES] = 1
    may_fold = FOLDS_BY_PRICE * (spot.pot_odds - ANY_HAND_PAYS)
    if may_fold >= 1 or (spot.behind and spot.cost < spot.stacks[spot.actor]):
        return going_on
    if may_fold <= 0:
        return np.ones_like(going_on)
    place = percentiles(odds.strength, board.possible if board else COMBOS)
    return np.maximum(going_on, ramp(place, may_fold - RARE, may_fold))


def _decisive(log_odds: Floats) -> Floats:
    return ramp(sigmoid(log_odds), RARE, 1 - RARE)
