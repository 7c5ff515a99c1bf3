"""The policy after the flop: the network's odds, held within a band round the minimum defence."""

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import CERTAIN, best_of, clamp, log_odds_of, shifted, sigmoid, within_band
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.line.spot import RIVER, Spot
from poker_ai.brains.pro.sound import network
from poker_ai.brains.pro.sound.choices import Choices, Odds, spread
from poker_ai.brains.pro.sound.features import Outlook, spot_features
from poker_ai.brains.pro.sound.prize_risk import with_prizes
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.pro.weights.numbers import Numbers

LEAST_DEFENCE = 0.1  # that `beats_value` is a share of
# Defences from which, and by which wholly, the hands that go on are simply the best. Against so large a bet
# the network spreads a few calls over many hands, and each weak one costs several pots.
HUGE_BET, BEST_FIRST_EDGE = (0.38, 0.22), 0.12


def postflop_odds(
    fitted: Weights, spot: Spot, board: RankedBoard, view: Outlook, sizes: tuple[int, ...]
) -> Odds:
    n = fitted.named
    log_odds = network.run(fitted.network, spot_features(spot, board, view, sizes), view.holdings)
    going_on, raising = log_odds[: network.FIRST_SIZE]
    if not spot.raises and len(spot.live) > 2:
        raising += (n.more_flop_bets, n.more_turn_bets, n.more_river_bets)[spot.street - 1]
    if spot.raises == 1 and spot.street != RIVER:
        raising += n.more_raises
    if spot.cost:
        going_on = _defended(n, spot, view, going_on)
    sizing, strength = log_odds[network.FIRST_SIZE :], view.heads_up
    odds = Odds(going_on, raising, sizing, sizes, view.equity, strength, strength, view.place, view.share)
    return with_prizes(n, odds, spot)


def rough_choices(
    layers: network.Layers, spot: Spot, board: RankedBoard, view: Outlook, sizes: tuple[int, ...]
) -> Choices:
    """The network's own odds, with no band: how an opponent is taken to play."""
    log_odds = network.run(layers, spot_features(spot, board, view, sizes), view.holdings)
    going_on, raising = sigmoid(log_odds[: network.FIRST_SIZE])
    sizing = network.softmax(log_odds[network.FIRST_SIZE :]) if sizes else None
    chances = spread(going_on if spot.cost else np.ones_like(raising), raising, sizing)
    return Choices(chances, sizes, view.equity, view.place, view.share)


def _defended(n: Numbers, spot: Spot, view: Outlook, going_on: Floats) -> Floats:
    """The cap keeps it from paying off every value all-in, and the floor from being run over."""
    defence = spot.defence
    to_come = clamp(spot.room) * (spot.street < RIVER)
    most = defence * (n.river_cap + to_come * (n.earlier_cap - n.river_cap))
    floors = (
        (n.flop_floor_heads_up, n.turn_floor_heads_up, n.river_floor_heads_up)
        if len(spot.live) == 2
        else (n.flop_floor, n.turn_floor, n.river_floor)
    )
    least = shifted(defence, floors[spot.street - 1] + n.floor_in_a_crowd * spot.crowded * (1 - defence))
    least *= len(spot.opponents) == 1
    banded = within_band(going_on, view.place, view.share, min(least, most), most)
    if huge := clamp((HUGE_BET[0] - defence) / (HUGE_BET[0] - HUGE_BET[1])):
        chances = sigmoid(banded)
        best_first = best_of(view.place, float(chances @ view.share), BEST_FIRST_EDGE)
        banded = log_odds_of(chances + huge * (best_first - chances))
    banded = np.where(view.equity > n.never_worth_it * spot.pot_odds, banded, np.minimum(banded, going_on))
    banded[view.equity > 1 - n.beats_value * max(defence, LEAST_DEFENCE)] = CERTAIN
    return banded
