"""What the reads mean for one decision."""

from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import clamp, log_odds_of, sigmoid
from poker_ai.brains.pro.line.spot import PREFLOP, RIVER, Spot
from poker_ai.brains.pro.ranges.following import Node
from poker_ai.brains.pro.ranges.reads import Reads
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.sound.prize_risk import needed
from poker_ai.protocol.habits import FOLDS, RAISES

FIRM_READ = 0.7  # a log ratio at which a player is treated as wholly unlike `pro`
WHOLLY_WILD = 0.75  # the share of a range that `pro` would not have, past which the price alone decides
REALISED = 0.85  # of its equity, by a hand that calls with betting still to come
MARGIN, PRICE_EDGE = (
    0.02,
    0.015,
)  # of equity: above the price, for each player in; and how finely it is judged


class Edge(NamedTuple):
    folds: float = 0.0  # the log of how much more than `pro` the stickiest opponent folds to a raise
    folds_to_big: float = 0.0
    wild: float = 0.0  # 0 to 1: the raiser does this so freely that the price should decide
    honest: float = 0.0  # 0 to 1: he raises so seldom, or so truly, that there is no need to keep him honest


NO_EDGE = Edge()


def edge_at(node: Node, reads: Reads) -> Edge:
    spot, raiser = node.spot, node.raiser
    folds = [reads.leanings(seat, spot.street, spot.raises + 1)[FOLDS] for seat in spot.opponents]
    if spot.street == PREFLOP:
        edge = Edge(min(folds) if spot.raises else round(sum(folds) / len(folds), 1))
    else:
        edge = Edge(min(folds), min([reads.leanings_in(seat, "big_bet")[FOLDS] for seat in spot.opponents]))
    if not spot.raises:
        return edge
    seldom = 0.0 if raiser.at_least else raiser.leanings[RAISES]
    truly = 0.0 if spot.street == PREFLOP else raiser.light
    honest = clamp(-(truly if truly > 0 else min(seldom, truly)) / FIRM_READ)
    return edge._replace(wild=clamp(node.wild / WHOLLY_WILD), honest=honest)


def calling_down(going_on: Floats, odds: Odds, spot: Spot, wild: float) -> Floats:
    """The log odds of going on against a free raiser. The read has earned it, so the stake is no limit."""
    if not wild:
        return going_on
    last_word = spot.street == RIVER or spot.reach <= spot.price
    worth = odds.equity * (1 if last_word else REALISED) - needed(spot) - MARGIN * (1 + spot.behind)
    # A weak read asks for more than the price, and a firm one for the price alone.
    by_price = sigmoid((worth - (1 - wild) * (1 - spot.pot_odds) / 2) * (1 / PRICE_EDGE))
    return log_odds_of(np.maximum(sigmoid(going_on), by_price))
