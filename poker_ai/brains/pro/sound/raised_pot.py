"""Before the flop, facing a raise: a model fitted to the professionals, and the price as stacks get short."""

import math
from collections.abc import Sequence

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import CERTAIN, best_of, clamp, percentiles, shifted, sigmoid, within_band
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.pro.weights.numbers import Numbers

DEEP = 2  # pots behind after calling
MOST_NEEDED = 0.9  # the defence that a floor is taken from, however small the raise
ORDER_BY_ODDS = 0.05  # flattens the model's log odds, so that they rank hands that are far from the edge


def raised_pot(
    fitted: Weights,
    spot: Spot,
    share: Floats,
    read: Sequence[Floats],
    equity: Floats,
    against_raiser: Floats,
    size: int | None,
) -> tuple[Floats, Floats, Floats]:
    """The log odds of going on, and of raising if so; and the order that they follow."""
    n, fit, room, price = fitted.named, fitted.preflop, depth(spot), spot.pot_odds
    hands, weights = features(spot, equity, against_raiser)
    by_price = (equity - price - n.margin_behind * spot.behind - n.margin_deep * room) * (1 / n.price_edge)
    going_on: Floats = room * n.sharpen * (weights @ fit["going_on"] @ hands) + (1 - room) * by_price
    realised = n.least_realised_last if spot.actor > max(spot.opponents) else n.least_realised
    wary = max(price, math.sqrt(price * n.usual_price))
    cheap = (realised * equity - wary - n.margin_behind_cheap * spot.behind) * (1 / n.price_edge)
    going_on = np.maximum(going_on, cheap)  # the professionals never faced a tiny raise
    raising: Floats = n.sharpen * (weights @ fit["raising"] @ hands) + n.raise_lean
    order = equity + room * (sigmoid(going_on * ORDER_BY_ODDS) - equity) / 2
    if spot.raises:
        banded = within_band(going_on, percentiles(order, share), share, *_band(n, spot))
        going_on = np.where(equity > n.worth_it_before_flop * price, banded, np.minimum(banded, going_on))
    if size and size >= spot.reach > spot.price and spot.aggressor in spot.opponents:
        rival = max(
            spot.opponents, key=lambda seat: (spot.stacks[seat] > 0, spot.bets[seat], seat == spot.aggressor)
        )
        shoving = _shoving(n, spot, read[rival], equity, equity / against_raiser)
        raising = shoving + CERTAIN * (1 - sigmoid(going_on)) * (shoving > 0)
        going_on = np.maximum(going_on, shoving)
    return going_on, raising, order


def features(spot: Spot, equity: Floats, against_raiser: Floats) -> tuple[Floats, Floats]:
    """What the fit sees: centred rows for the hands, and the figures of the spot that weigh them."""
    rows = [np.ones(169, np.float32), 10 * (equity - spot.pot_odds), 10 * (against_raiser - 0.45)]
    hands = np.vstack([*rows, 10 * np.maximum(against_raiser - 0.52, 0), starting_hands().shape])
    cold = not spot.acted[spot.actor]
    weights = [
        1,
        spot.raises > 1,
        spot.actor > spot.aggressor,
        not spot.behind,
        min(spot.callers, 2),
        cold and spot.raises > 1,
        cold and spot.actor == 0 and len(spot.live) > 2,
    ]
    return hands, np.array(weights, np.float32)


def depth(spot: Spot) -> float:
    """0 if a call ends the betting, rising to 1 if it leaves room to play after the flop."""
    return clamp(spot.room / DEEP)


def _needed_defence(n: Numbers, to_win: float, risked: float, final_pot: float) -> float:
    """The share of hands that must call, if a bluff with some equity is not to profit."""
    return to_win / (to_win + max(risked - n.bluff_equity * final_pot, 0))


def _band(n: Numbers, spot: Spot) -> tuple[float, float]:
    """The least and the most of its range that goes on. Price alone would pay off every value all-in."""
    to_win = min(spot.to_win, spot.pot)
    needed = _needed_defence(n, to_win, to_win / spot.defence - to_win, spot.pot + spot.cost)
    most = n.preflop_cap * needed
    if len(spot.opponents) > 1 or not (spot.acted[spot.actor] or len(spot.live) == 2):
        return 0.0, most
    deep = n.floor_deep_heads_up if len(spot.live) == 2 else n.floor_deep
    floor = n.floor_all_in + depth(spot) * (deep - n.floor_all_in)
    return min(shifted(min(needed, MOST_NEEDED), floor), most), most


def _shoving(n: Numbers, spot: Spot, his: Floats, equity: Floats, left_by_others: Floats) -> Floats:
    """Log odds that going all-in over a raise is worth more than calling or folding."""
    hands = starting_hands()
    pot, cost, reach = spot.pot, spot.cost, spot.reach
    risked = reach - spot.bets[spot.actor]
    final_pot = pot + risked + reach - spot.price
    calls = min(n.preflop_cap * _needed_defence(n, pot, risked, final_pot), 1.0)
    calls = 1 - (1 - calls) ** (1 + spot.callers)
    callers = his * (best_of(percentiles(hands.shove_order, his * COMBOS), calls, n.range_edge) + 1e-6)
    # The likelier a call, the likelier too that those who have called already come along.
    when_called = (
        hands.equity(callers)
        * left_by_others**calls
        * (final_pot + calls * spot.callers * (reach - spot.price))
    )
    when_he_folds = equity / left_by_others * (pot + cost) - cost if spot.faces_an_all_in else pot
    shove = (1 - calls) * when_he_folds + calls * (when_called - risked)
    otherwise = (
        np.maximum(equity * (pot + cost) - cost, 0) + n.margin_behind * (spot.behind + 0.5) * final_pot
    )
    odds: Floats = (shove - otherwise) * (1 / (n.price_edge * calls * final_pot))
    return odds
