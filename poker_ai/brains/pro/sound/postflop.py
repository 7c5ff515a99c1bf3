"""The policy after the flop: the network's odds, biased by bias and reads, and held to what is sound."""

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.bias import UNBIASED, Bias
from poker_ai.brains.pro.curves import CERTAIN, ramp, shifted, sigmoid, within_band
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.line.spot import RIVER, Spot
from poker_ai.brains.pro.ranges.reads import NO_EDGE, Edge
from poker_ai.brains.pro.sound import network
from poker_ai.brains.pro.sound.choices import Choices, decisive, spread
from poker_ai.brains.pro.sound.features import Outlook, spot_features

# The band round the minimum defence. The floor is in log odds, so that a tiny bet is nearly always called.
# It is tuned against the probes heads-up. At a fuller table a bettor's range is narrow, and has fewer bluffs.
DEFENCE_CAP, CAP_BEFORE_RIVER = 1.25, 1.45
FLOOR_HEADS_UP, FLOOR = (0.15, 0.05, 0.0), (-0.7, -0.6, -0.45)  # on the flop, the turn and the river
# Log odds that bring the network's habits back to the professionals', where self-play moved them.
MORE_BETS = (-0.4, 0.25, 0.15)  # at a table of three or more, by street
MORE_RAISES = 0.6  # it raised a bet half as often as they do, which invites light bets
BEATS_VALUE = 0.2  # a hand that loses to less than this times the defence is beyond any cap
NEVER_WORTH_IT = 0.4  # of the price: the floor makes no hand with less equity call
PRICE_EDGE = 0.025  # of equity: how finely a price is judged
REALISED = 0.9  # of its equity, by a hand that calls with betting still to come

_SIZE_STEPS = np.arange(-2, 3, dtype=np.float32)[:, None]


def postflop_choices(
    layers: network.Layers,
    spot: Spot,
    board: RankedBoard,
    view: Outlook,
    sizes: tuple[int, ...],
    bias: Bias,
    edge: Edge,
) -> Choices:
    log_odds = network.run(layers, spot_features(spot, board, view, sizes), view.holdings)
    raising, sizing = log_odds[network.RAISING], log_odds[network.FIRST_SIZE :]
    if not spot.raises and len(spot.live) > 2:
        raising += MORE_BETS[spot.street - 1]
    if spot.raises == 1 and spot.street != RIVER:
        raising += MORE_RAISES
    if bias != UNBIASED or edge != NO_EDGE:
        _bias_raises(spot, view, raising, sizing, bias, edge)
    if spot.cost:
        going_on = decisive(sigmoid(_going_on(spot, board, view, log_odds[network.GOING_ON], bias, edge)))
    else:
        going_on = np.ones_like(raising)
    if spot.street == RIVER and not spot.behind and sizes and spot.reach > spot.price:
        raising[board.nuts & (view.equity > 0.9)] = CERTAIN  # there is nothing left to trap with
    raises = decisive(sigmoid(raising)) if spot.reach > spot.price else np.zeros_like(raising)
    chances = spread(going_on, raises, network.softmax(sizing) if sizes else None)
    if spot.cost and spot.street == RIVER:
        chances[0] += chances[1] * board.hopeless
        chances[1] *= ~board.hopeless
    return Choices(chances, sizes, view.equity, view.place, view.share)


def rough_choices(
    layers: network.Layers, spot: Spot, board: RankedBoard, view: Outlook, sizes: tuple[int, ...]
) -> Choices:
    """The network's own odds, with no bias and no band: how an opponent is taken to play."""
    log_odds = network.run(layers, spot_features(spot, board, view, sizes), view.holdings)
    going_on, raising = sigmoid(log_odds[: network.FIRST_SIZE])
    sizing = network.softmax(log_odds[network.FIRST_SIZE :]) if sizes else None
    chances = spread(going_on if spot.cost else np.ones_like(raising), raising, sizing)
    return Choices(chances, sizes, view.equity, view.place, view.share)


def _bias_raises(spot: Spot, view: Outlook, raising: Floats, sizing: Floats, bias: Bias, edge: Edge) -> None:
    weak, strong = ramp(view.equity, 0.55, 0.35), ramp(view.equity, 0.6, 0.8)
    last = spot.actor > spot.opponents[-1]
    raising += 4 * bias.aggression + 2 * bias.position * (1 if last else -1)
    raising += weak * ((7 if bias.bluffing < 0 else 4) * bias.bluffing)
    # A trap is a check now and a raise later, so it needs somebody still to bet.
    springs = spot.cost and spot.acted[spot.actor]
    raising += strong * (bias.trapping * (7 if springs else -2 if last or spot.street == RIVER else -6))
    sizing += _SIZE_STEPS * (2.5 * bias.sizing)

    if edge.folds > 0:
        raising += ramp(view.equity, 0.7, 0.5) * (5 * edge.folds)
    else:  # he pays off: no bluffs, thinner value, and larger bets
        raising += weak * (3 * edge.folds) - ramp(view.equity, 0.55, 0.7) * (1.2 * edge.folds)
        sizing -= _SIZE_STEPS * (strong * (0.8 * min(edge.folds_to_big, 0.7 * edge.folds)))
    raising -= weak * (2 * edge.wild)


def _going_on(
    spot: Spot, board: RankedBoard, view: Outlook, log_odds: Floats, bias: Bias, edge: Edge
) -> Floats:
    price, defence = spot.pot_odds, spot.defence
    last_word = spot.street == RIVER or spot.reach <= spot.price
    by_price = (view.equity * (1 if last_word else REALISED) - price) * (1 / PRICE_EDGE)
    trust = (1 - 0.85 * edge.wild) * bias.insight.balance
    log_odds = trust * log_odds + (1 - trust) * by_price + (9 * bias.stickiness - 1.0 * edge.honest)

    most = defence * (DEFENCE_CAP if spot.street == RIVER else CAP_BEFORE_RIVER) * 2 ** (3 * bias.stickiness)
    most *= 2 - bias.insight.balance  # a multiple, since even a beginner is wary of a huge bet
    most += (1 - most) * edge.wild
    alone = len(spot.opponents) == 1
    floor = (FLOOR_HEADS_UP if len(spot.live) == 2 else FLOOR)[spot.street - 1]
    least = shifted(defence, floor + 4 * min(bias.stickiness, 0)) * (1 - edge.honest) if alone else 0.0
    banded = within_band(log_odds, view.place, view.share, min(least, most), most)
    banded = np.where(view.equity > NEVER_WORTH_IT * price, banded, np.minimum(banded, log_odds))
    beyond_cap = view.equity > 1 - BEATS_VALUE * max(defence, 0.1)
    banded[beyond_cap | board.nuts] = CERTAIN
    return banded
