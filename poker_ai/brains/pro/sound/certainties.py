"""From log odds to chances, with what holds for every player at every level."""

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import clamp, percentiles, ramp, sigmoid
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.equity.starting_hands import ACES
from poker_ai.brains.pro.line.spot import PREFLOP, RIVER, Spot
from poker_ai.brains.pro.sound.choices import Choices, Odds, spread, with_fewer_raises
from poker_ai.brains.pro.sound.network import softmax
from poker_ai.brains.pro.sound.prize_risk import needed
from poker_ai.brains.pro.sound.short_stacks import COMMITS
from poker_ai.table import Structure

RARE = 0.04  # a choice that is rarer than this is more likely a flaw in the fit than a part of the plan
RARE_IF_SOLVED = 0.003  # the solver's rare choices are its plan: to drop them at RARE loses 1.5% of a river
ANY_HAND_PAYS = 1 / 16  # pot odds of 15 to 1
FOLDS_BY_PRICE = 6.5  # at most this share of all hands folds for each unit of pot odds above that
SURE_WINNER = 0.9  # of equity, or of all holdings beaten, for the nuts: with less they are widely shared
# A hand with this much more equity than the price goes on, whatever its range would rather do. A big hand
# needs no margin, and a bet of several pots needs more, since the doubt in a read flatters every hand then.
CLEAR_MARGIN, MARGIN_EDGE, BIG_HAND = 0.17, 0.04, (0.92, 0.8)
LARGE_PRICE, MARGIN_BY_PRICE = 0.38, 2.5
# Pots left to bet after a call: up to the first no bluff works, and from the second any may.
NOBODY_FOLDS = 0.25, 0.45
CRUMBS = 0.15  # pots left after a call, with cards to come, that could never be folded
OVERBET, NO_OVERBET = 1.8, 5.0  # pots; and the log odds against so large a bet with a middling hand
MIDDLING = (0.35, 0.45), (0.8, 0.7)  # of equity, from below and from above
BEHIND = 0.5, 0.35  # of equity


def settled(odds: Odds, spot: Spot, board: RankedBoard | None) -> Choices:
    going_on = _going_on(odds, spot, board) if spot.cost else np.ones_like(odds.equity)
    # Where nobody can call more, a raise could only keep out those behind.
    raising = _decisive(odds.raising, odds, board) if spot.reach > spot.price else np.zeros_like(going_on)
    if board and spot.street == RIVER and not spot.behind and spot.reach > spot.price:
        sure = np.maximum(odds.equity, board.strength) > SURE_WINNER
        raising[board.nuts & sure] = 1  # there is nothing left to trap with
    if is_committed(spot) and odds.sizes:
        raising[:] = 1
    elif odds.sizes and (hopeless := _no_bluff_works(spot) * (1 - odds.solved)):
        futile = ramp(odds.equity if board else odds.strength, *BEHIND) * hopeless
        going_on, raising = with_fewer_raises(going_on, raising, futile, odds.equity < needed(spot))
        going_on = np.maximum(going_on, _by_price(odds, spot, board)) if spot.cost else going_on
    chances = spread(going_on, raising, softmax(_sizing(odds, spot, board)) if odds.sizes else None)
    if board and spot.street == RIVER and spot.cost:
        chances[0] += chances[1] * board.hopeless
        chances[1] *= ~board.hopeless
    return Choices(chances, odds.sizes, odds.equity, odds.place, odds.share)


def is_committed(spot: Spot) -> bool:
    """Whether calling a raise would leave so little that the rest may as well go in now."""
    if not spot.raises or spot.room <= 0 or spot.betting.limits.structure is not Structure.NO_LIMIT:
        return False
    if spot.street == PREFLOP:
        return spot.price >= COMMITS * spot.reach
    return spot.street < RIVER and spot.room < CRUMBS


def _no_bluff_works(spot: Spot) -> float:
    """0 to 1. A player who is all-in cannot fold, and one who has next to nothing left will not."""
    if spot.faces_an_all_in:
        return 1.0
    return clamp((NOBODY_FOLDS[1] - spot.room) / (NOBODY_FOLDS[1] - NOBODY_FOLDS[0])) * (
        spot.street > PREFLOP
    )


def _sizing(odds: Odds, spot: Spot, board: RankedBoard | None) -> Floats:
    """Only better hands call a huge bet, so a middling one does not make it."""
    huge = [size - spot.price >= OVERBET * (spot.pot + spot.cost) for size in odds.sizes]
    if board is None or odds.solved or not any(huge):
        return odds.sizing
    middling = ramp(odds.equity, *MIDDLING[0]) * ramp(odds.equity, *MIDDLING[1]) * (1 - board.drawing)
    sizing: Floats = odds.sizing - np.array(huge, np.float32)[:, None] * (NO_OVERBET * middling)
    return sizing


def _going_on(odds: Odds, spot: Spot, board: RankedBoard | None) -> Floats:
    going_on = _decisive(odds.going_on, odds, board)
    price = needed(spot)
    best = board.nuts if board else ACES
    # Only where a prize is at stake can the best hand be worth less than a fold.
    going_on[best] = np.maximum(going_on[best], odds.equity[best] >= price) if spot.prizes else 1
    if board:
        margin = CLEAR_MARGIN * ramp(board.strength, *BIG_HAND) + MARGIN_BY_PRICE * max(
            spot.pot_odds - LARGE_PRICE, 0
        )
        going_on = np.maximum(going_on, ramp(odds.equity - price - margin, 0, MARGIN_EDGE))
    return np.maximum(going_on, _by_price(odds, spot, board))


def _by_price(odds: Odds, spot: Spot, board: RankedBoard | None) -> Floats | float:
    """The hands that must pay a price which closes the betting: all at 15 to 1, and fewer by degrees."""
    may_fold = FOLDS_BY_PRICE * (needed(spot) - ANY_HAND_PAYS)
    if may_fold >= 1 or (spot.behind and spot.cost < spot.stacks[spot.actor]):
        return 0.0
    if may_fold <= 0:
        return 1.0
    return ramp(percentiles(odds.strength, board.possible if board else COMBOS), may_fold - RARE, may_fold)


def _decisive(log_odds: Floats, odds: Odds, board: RankedBoard | None) -> Floats:
    rare = RARE_IF_SOLVED if board and odds.solved else RARE
    return ramp(sigmoid(log_odds), rare, 1 - rare)
