"""The policy before the flop: ranges by seat in an unraised pot, and equity against price in a raised one."""

import math
from collections.abc import Sequence

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.bias import Bias
from poker_ai.brains.pro.curves import CERTAIN, clamp, percentiles, ramp, shifted, sigmoid, within_band
from poker_ai.brains.pro.equity.starting_hands import ACES, IS_SUITED, starting_hands
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.ranges.reads import Edge
from poker_ai.brains.pro.sound.choices import Choices, decisive, spread
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import RAISES, STAYS

# The share of hands that enter an unraised pot, by the players still to act. Two to five are the
# professionals' figures; the rest carry their curve on.
OPENS = {2: 0.42, 3: 0.29, 4: 0.215, 5: 0.18, 6: 0.155, 7: 0.135, 8: 0.12, 9: 0.11}
# The share that enter, and the share that raise.
SMALL_BLIND, HEADS_UP_BUTTON, BIG_BLIND_OPTION = (0.60, 0.35), (0.86, 0.86), (1.0, 0.33)
SHALLOW_BUTTON, SHALLOW = (0.82, 0.5), 25  # big blinds; a wide raise would invite an all-in
EVERY_SEAT_ALIKE = (0.42, 0.2)  # a beginner's idea of it
LIMPER_TIGHTENS = 0.45  # log odds of raising, for each limper
EDGE_WIDTH = 0.1  # in log odds: the hands this near the edge of a range are played only sometimes

# Sizes, in big blinds or in multiples of the bet. The professionals open to 2.25 and three-bet to 4 times.
OPEN, SMALL_BLIND_OPEN, OVER_LIMPERS = 2.25, 3.0, 3.0
THREE_BET, FOUR_BET, OUT_OF_POSITION = 3.5, 2.3, 1.2
COMMITS = 0.36  # a raise of this share of the stack may as well be all of it
USUAL_SPREAD, SIZE_TELLS = (
    1.4,
    0.5,
)  # past that many times the usual size, a range shrinks by this power of it
RARE_CALL = 0.12  # of a range
PUSH_OR_FOLD = 12  # big blinds
SHOVE_ODDS = 1.38  # of going all-in from the small blind with ten big blinds, at equilibrium

BLUFF_EQUITY = 0.3  # what a weak hand still has when it is called
DEFENCE_CAP = 1.3  # times the defence that keeps such a bluff from profiting
# The floor, in log odds from that defence. Heads-up a raiser has far more hands to bluff with.
FLOOR_ALL_IN, FLOOR_DEEP, FLOOR_DEEP_HEADS_UP = -0.15, -0.55, 0.1
LEAST_REALISED = 0.6, 0.75  # of its equity, by the most awkward hand; and when it will act last
PRICE_EDGE = 0.012  # of equity: how finely a price is judged
RAISE_LEAN = 0.5  # gives back the rare re-raises that sharpening takes away
SHARPEN = 1.9  # the fit is to many players, and so is vaguer than any one of them


def preflop_choices(
    fitted: Weights, spot: Spot, mine: Floats, read: Sequence[Floats], bias: Bias, edge: Edge
) -> Choices:
    share = mine * COMBOS
    share /= share.sum()
    bounds = spot.bounds()
    size = bounds and _size(spot, bounds, bias, edge)
    equity, against_raiser = equities(spot, read)
    if spot.raises or (spot.cost and not spot.behind):
        going_on, raising = _raised_pot(fitted, spot, share, read, equity, against_raiser, size, bias, edge)
    else:
        going_on, raising = _unraised_pot(fitted.opening_order, spot, size, bias, edge)
    going_on = decisive(going_on) if spot.cost else np.ones(169, np.float32)
    going_on[ACES] = 1
    if bias.trapping > 0:
        raising = raising * (1 - 1.3 * bias.trapping * ramp(against_raiser, 0.5, 0.62))
    chances = spread(going_on, decisive(raising), np.ones((1, 169), np.float32) if size else None)
    return Choices(chances, (size,) if size else (), equity, percentiles(equity, share), share)


def equities(spot: Spot, read: Sequence[Floats]) -> tuple[Floats, Floats]:
    """Each hand's equity against all who have matched the bet, and against its maker alone."""
    hands = starting_hands()
    opponents = spot.opponents
    inside = [s for s in opponents if not spot.stacks[s] or (spot.acted[s] and spot.bets[s] == spot.price)]
    leader = spot.aggressor if spot.aggressor in opponents else (inside or opponents)[-1]
    alone = hands.equity(read[leader])
    against = 1 / alone  # Bradley and Terry: the odds against a hand add up over its opponents
    for seat in inside:
        if seat != leader:
            against += 1 / hands.equity(read[seat]) - 1
    return 1 / against, alone


def features(spot: Spot, equity: Floats, against_raiser: Floats) -> tuple[Floats, Floats]:
    """What the fit sees in a raised pot: rows for the hands, and the figures of the spot that weigh them."""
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
    return clamp((spot.reach - spot.price) / (spot.pot + spot.cost) / 2)


def stay_likelihood(choices: Choices) -> Floats:
    """The likelihood of a check or call. One that `pro` hardly ever makes, like a limp, says little."""
    column = choices.column(STAYS)
    seldom = max(RARE_CALL - float(column @ choices.share), 0.0)
    return column + seldom * (1 - 0.6 * choices.column(RAISES)) * (0.5 + choices.place)


def raise_likelihood(choices: Choices, raise_to: int, trust_in_size: float) -> Floats:
    """The likelihood of a raise. One that is far above the usual size is taken for the top of the range."""
    column = choices.column(RAISES)
    kept = (USUAL_SPREAD * choices.sizes[0] / raise_to) ** (SIZE_TELLS * trust_in_size)
    if kept >= 1:
        return column
    place = percentiles(starting_hands().shove_order, column * choices.share)
    return column * (0.1 + _top(place, kept))


def _size(spot: Spot, bounds: tuple[int, int], bias: Bias, edge: Edge) -> int:
    blind, out_of_position = spot.big_blind, spot.actor < max(spot.opponents)
    if not spot.raises:
        blinds = SMALL_BLIND_OPEN if out_of_position and spot.behind == 1 else OPEN
        size = spot.price * (OVER_LIMPERS + spot.callers if spot.callers else blinds)
    else:
        multiple = (
            THREE_BET if spot.raises == 1 and spot.price <= 5 * blind else FOUR_BET
        ) * OUT_OF_POSITION ** (spot.actor < spot.aggressor)
        size = spot.price * (multiple + spot.callers)
    size *= 2 ** (0.9 * bias.sizing) * (1 + 0.5 * _pays_off(edge))
    if size >= COMMITS * spot.reach or spot.reach <= PUSH_OR_FOLD * blind:
        return bounds[1]
    return min(max(math.floor(size + 0.5), bounds[0]), bounds[1])


def _pays_off(edge: Edge) -> float:
    """0 to 1: how sure it is that a raise will be called, whatever its size."""
    return clamp(-edge.folds - 0.7)


def _top(order: Floats, share: float) -> Floats:
    """The chance that each hand is in the best `share` of an order."""
    rest = np.minimum(np.maximum(1 - order, 1e-4), 1 - 1e-4)
    share = clamp(share, 1e-4, 1 - 1e-5)
    return sigmoid((math.log(share / (1 - share)) - np.log(rest / (1 - rest))) * (1 / EDGE_WIDTH))


def _unraised_pot(
    order: Floats, spot: Spot, size: int | None, bias: Bias, edge: Edge
) -> tuple[Floats, Floats]:
    behind, price = max(spot.behind, 1), spot.price
    dead_money = math.log(max(spot.pot / price - spot.callers, 1.0) / 1.5)
    if not spot.cost:
        enters, raises = BIG_BLIND_OPTION
    elif spot.behind > 1:
        enters = OPENS[behind]
        raises = 0.99 * enters
    else:
        button = HEADS_UP_BUTTON if spot.reach > SHALLOW * price else SHALLOW_BUTTON
        enters, raises = SMALL_BLIND if spot.actor < max(spot.opponents) else button
    if size and size >= spot.reach:
        blinds = max(spot.reach / price, 1.0)
        odds = SHOVE_ODDS * (10 / blinds) ** 0.8 / behind**1.25 * (0.75 if behind > 1 else 1)
        enters = raises = shifted(odds / (1 + odds), 0.6 * dead_money)
        order = starting_hands().shove_order
    elif spot.cost and spot.behind > 1:
        aware = bias.insight.position
        enters, raises = (
            aware * x + (1 - aware) * y for x, y in zip((enters, raises), EVERY_SEAT_ALIKE, strict=True)
        )
    late = 1.0 if spot.actor >= len(spot.live) - 2 and (spot.actor or len(spot.live) > 2) else -0.6
    wider = 3.6 * bias.looseness + 0.5 * bias.aggression + 1.2 * bias.position * late + 0.7 * dead_money
    wider += 1.5 * max(edge.folds, 0)
    keen = (13 if bias.aggression < 0 else 4) * bias.aggression - 2.0 * bias.trapping
    if spot.cost:
        raising_part = shifted(min(raises / enters, 0.99), keen)
        enters = shifted(enters, wider)
        raises = enters * raising_part
    else:
        raises = shifted(raises, 0.4 * wider + 0.4 * keen)
    raises = shifted(raises, -LIMPER_TIGHTENS * (spot.callers - (not spot.cost)))
    if raises > 0.45 and spot.reach > PUSH_OR_FOLD * price:  # there is no stealing from him, so limp the rest
        raises -= (raises - 0.45) * _pays_off(edge)
    going_on = _top(order, enters) if spot.cost else np.ones(169, np.float32)
    if spot.callers:  # behind a limper the big offsuit cards raise or fold, and only the rest limp along
        going_on = np.where(
            IS_SUITED, going_on, np.maximum(_top(order, raises), _top(order, shifted(enters, -0.3)))
        )
    return going_on, np.minimum(_top(order, raises) / np.maximum(going_on, 1e-6), 1)


def _raised_pot(
    fitted: Weights,
    spot: Spot,
    share: Floats,
    read: Sequence[Floats],
    equity: Floats,
    against_raiser: Floats,
    size: int | None,
    bias: Bias,
    edge: Edge,
) -> tuple[Floats, Floats]:
    hands, weights = features(spot, equity, against_raiser)
    fit, room, price = fitted.preflop, depth(spot), spot.pot_odds
    by_price = (equity - price - 0.012 * spot.behind - 0.05 * room) * (1 / PRICE_EDGE)
    trust = room * (1 - 0.6 * edge.wild)
    going_on: Floats = trust * SHARPEN * (weights @ fit["going_on"] @ hands) + (1 - trust) * by_price
    realised = LEAST_REALISED[spot.actor > max(spot.opponents)]
    cheap = (realised * equity - price - 0.02 * spot.behind) * (1 / PRICE_EDGE)
    going_on = np.maximum(going_on, cheap)  # the professionals never faced a tiny raise
    raising = SHARPEN * (weights @ fit["raising"] @ hands) + RAISE_LEAN

    weak = ramp(against_raiser, 0.55, 0.45)
    raising += (2.5 * edge.folds - 3 * edge.wild + 4 * bias.bluffing) * weak + 2 * edge.wild * (1 - weak)
    raising += 6.5 * bias.aggression + 2 * bias.position * (1 if spot.actor > spot.aggressor else -1)
    raising += 7 * max(bias.looseness, 0) * max(bias.aggression, -0.2)
    going_on += (0.3 + 0.7 * room) * (13 * bias.looseness + 3 * bias.stickiness)
    if spot.raises:
        going_on = _defended(spot, going_on, equity, share, bias, edge)
    if size and size >= spot.reach > spot.price and spot.aggressor in spot.opponents:
        shoving = _shoving(spot, read[spot.aggressor], equity, edge) + 4 * bias.aggression
        going_on, raising = (
            np.maximum(going_on, shoving),
            shoving + CERTAIN * (1 - sigmoid(going_on)) * (shoving > 0),
        )
    elif size and spot.reach <= spot.price:  # a raise could only keep out those behind
        raising = np.full(169, -CERTAIN, np.float32)
    return sigmoid(going_on), sigmoid(raising)


def _needed_defence(to_win: float, risked: float, final_pot: float) -> float:
    """The share of hands that must call, if a bluff with some equity is not to profit."""
    return to_win / (to_win + max(risked - BLUFF_EQUITY * final_pot, 0))


def _defended(spot: Spot, going_on: Floats, equity: Floats, share: Floats, bias: Bias, edge: Edge) -> Floats:
    """Price alone would pay off every value all-in, so it decides only within a band."""
    defence, to_win = spot.defence, min(spot.to_win, spot.pot)
    needed = _needed_defence(to_win, to_win / defence - to_win, spot.pot + spot.cost)
    most = DEFENCE_CAP * needed * 2 ** (2 * (bias.stickiness + bias.looseness))
    most *= 1 + 0.4 * (1 - bias.insight.reading)
    most += (1 - most) * edge.wild
    least, room = 0.0, depth(spot)
    if not spot.behind and not spot.callers and (spot.acted[spot.actor] or len(spot.live) == 2):
        deep = FLOOR_DEEP_HEADS_UP if len(spot.live) == 2 else FLOOR_DEEP
        floor = FLOOR_ALL_IN + room * (deep - FLOOR_ALL_IN) + 4 * min(bias.looseness, 0)
        least = shifted(min(needed, 0.9), floor) * (1 - edge.honest)
    order = (1 - room) * equity + room * (0.5 * equity + 0.5 * sigmoid(going_on * 0.05))
    return within_band(going_on, percentiles(order, share), share, min(least, most), most)


def _shoving(spot: Spot, his: Floats, equity: Floats, edge: Edge) -> Floats:
    """Log odds that going all-in over a raise is worth more than calling or folding."""
    hands = starting_hands()
    pot, cost, reach = spot.pot, spot.cost, spot.reach
    risked = reach - spot.bets[spot.actor]
    final_pot = pot + risked + reach - spot.price
    calls = min(DEFENCE_CAP * _needed_defence(pot, risked, final_pot), 1.0)
    calls = max(1 - (1 - calls) ** (1 + spot.callers) * math.exp(edge.folds), 0.5 * calls)
    callers = his * (_top(percentiles(hands.shove_order, his * COMBOS), calls) + 1e-6)
    shove = (1 - calls) * pot + calls * (hands.equity(callers) * final_pot - risked)
    otherwise = np.maximum(equity * (pot + cost) - cost, 0) + 0.012 * (spot.behind + 0.5) * final_pot
    odds: Floats = (shove - otherwise) * (1 / (PRICE_EDGE * calls * final_pot))
    return odds
