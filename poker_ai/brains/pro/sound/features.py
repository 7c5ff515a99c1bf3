"""What the network is shown after the flop: a few figures for each holding, and a few for the spot."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import clamp, logit, percentiles
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.line.spot import FLOP, RIVER, TURN, Spot

SIZES = (0.3, 0.5, 0.75, 1.25, 2.5)  # in pots, after calling
COMMITS = 0.7  # a bet of this share of the stack may as well be all of it
AGGRESSOR_WEIGHT = 3.0  # in a pot of several players, the raiser's range matters most
NEARLY_ALL_IN = 0.25  # pots behind after calling
HOLDING_FEATURES, SPOT_FEATURES = 8, 29


class Outlook(NamedTuple):
    """How the actor's holdings stand."""

    equity: Floats  # against everyone who is still in
    heads_up: Floats  # against one of them
    place: Floats  # percentile in his own range
    share: Floats  # his own range, summing to 1
    holdings: Floats  # [feature, holding]
    range_figures: tuple[float, ...]


def outlook(
    spot: Spot, board: RankedBoard, share: Floats, read: Sequence[Floats], rough: bool = False
) -> Outlook:
    opponents = spot.opponents
    against = read[opponents[0]]
    if len(opponents) > 1:  # one sweep against them all together costs the same at any size of table
        against = np.zeros_like(against)
        for seat in opponents:
            against += AGGRESSOR_WEIGHT * read[seat] if seat == spot.aggressor else read[seat]
    heads_up, square, now = board.equities(against, rough)
    variance = np.maximum(square - heads_up * heads_up, 0)
    equity = heads_up if len(opponents) == 1 else _against_several(heads_up, variance, len(opponents))
    place = percentiles(heads_up, share)
    holdings = np.empty((HOLDING_FEATURES, len(equity)), np.float32)
    holdings[0] = 4 * equity - 2
    holdings[1] = 6 * np.sqrt(variance)
    holdings[2] = 4 * (now - heads_up)
    holdings[3] = 3 * place - 1.5
    holdings[4] = -0.8 * np.log(1.01 - heads_up) - 0.8
    holdings[5] = 3 * board.strength - 1.5
    holdings[6] = 0.5 * np.log((place + 0.01) / (1.01 - place))
    holdings[7] = np.tanh(6 * (equity - (spot.pot_odds or 0.5)))
    mean, spread, _, _, nuttiness, _, _, _ = (holdings @ share).tolist()
    return Outlook(equity, heads_up, place, share, holdings, (2 * mean, spread, 3 * nuttiness))


def sizes(spot: Spot, in_pots: Sequence[float] = SIZES) -> tuple[int, ...]:
    """The totals that the actor may raise to, one for each of SIZES; none if he cannot raise."""
    bounds = spot.bounds()
    if bounds is None:
        return ()
    (least, most), pot, price, reach = bounds, spot.pot + spot.cost, spot.price, spot.reach
    wanted = [price + round(pots * pot) for pots in in_pots]
    return tuple(
        [most if to - price >= COMMITS * (reach - price) else min(max(to, least), most) for to in wanted]
    )


def spot_features(spot: Spot, board: RankedBoard, view: Outlook, raise_tos: tuple[int, ...]) -> Floats:
    actor, cost, opponents = spot.actor, spot.cost, spot.opponents
    pot, left = spot.pot + cost, max(spot.reach - spot.price, 0)
    smallest, largest = (
        ((to - spot.price) / pot for to in (raise_tos[0], raise_tos[-1])) if raise_tos else (0.3, 0.3)
    )
    # A bet that leaves next to nothing behind is next to an all-in, and is shown as one by degrees.
    all_in = clamp(1 - left / pot / NEARLY_ALL_IN) if cost else float(not left)
    led = spot.earlier_aggressor
    figures = (
        spot.street == FLOP,
        spot.street == TURN,
        spot.street == RIVER,
        cost > 0,
        spot.raises > 1,
        spot.raises > 2,
        cost > 0 and spot.acted[actor],
        4 * spot.pot_odds,
        clamp(logit(spot.defence), -4, 3) / 1.5 if cost else 0,
        math.log(min(left / pot, 30) + 0.2) / 1.5,
        all_in,
        actor > opponents[-1],
        min(len(opponents) - 1, 2),
        min(spot.behind, 2) / 2,
        led == actor,
        led in opponents and not spot.acted[led],
        led in opponents and spot.acted[led] and not spot.bets[led],
        spot.checked_through,
        min(spot.preflop_raises, 3) - 1,
        clamp(math.log(pot / spot.big_blind / 15), -2, 2) / 1.5,
        (1 - all_in) * math.log(clamp(smallest, 0.02, 1) / 0.3),
        (math.log(clamp(largest, 0.05, 40) / 0.3) * (1 - all_in) + math.log(0.3 / 2.5)) / 1.5,
        *view.range_figures,
        *board.texture,
    )
    return np.array(figures, np.float32)


def _against_several(mean: Floats, variance: Floats, count: int) -> Floats:
    """The mean of equity to the power `count`, taking equity over the runouts to have a beta distribution."""
    swing = np.minimum(variance / np.maximum(mean * (1 - mean), 1e-6), 0.99)
    step = swing / (1 - swing)
    equity = mean.copy()
    for k in range(1, count):
        equity *= (mean + k * step) / (1 + k * step)
    return equity
