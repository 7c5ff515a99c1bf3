"""The policy before the flop: by seat in an unraised pot, by price in a raised one, and solved if short."""

import math
from collections.abc import Sequence

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import log_odds_of, percentiles, sigmoid
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.sound.prize_risk import with_prizes
from poker_ai.brains.pro.sound.raised_pot import raised_pot
from poker_ai.brains.pro.sound.short_stacks import solved_chances, solved_part
from poker_ai.brains.pro.sound.unraised_pot import unraised_pot
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.pro.weights.numbers import Numbers
from poker_ai.protocol.habits import FOLDS, RAISES

_ONE_SIZE = np.zeros((1, 169), np.float32)
RARE_SIZE = 0.03  # a chance: the solver's average keeps traces of its first rounds


def preflop_odds(
    fitted: Weights, spot: Spot, mine: Floats, read: Sequence[Floats], all_in_or_fold: bool = False
) -> Odds:
    """With `all_in_or_fold`, the solver's part is for a player who makes no smaller bet."""
    n, share = fitted.named, mine * COMBOS
    share /= share.sum()
    equity, strength = equities(spot, read)
    odds = Odds(equity, equity, _ONE_SIZE, (), equity, strength, equity, percentiles(equity, share), share)
    part = solved_part(n, spot, spot.reach if all_in_or_fold else spot.price)
    if part < 1:
        odds = with_prizes(n, _deep(fitted, spot, odds, read), spot)
    if not part:
        return odds
    ranges = [mine if seat == spot.actor else weights for seat, weights in enumerate(read)]
    return _blended(odds, spot, part, *solved_chances(fitted, spot, ranges, all_in_or_fold))


def _deep(fitted: Weights, spot: Spot, odds: Odds, read: Sequence[Floats]) -> Odds:
    bounds = spot.bounds()
    size = bounds and _size(fitted.named, spot, bounds)
    if is_a_matter_of_price(spot):
        going_on, raising, order = raised_pot(
            fitted, spot, odds.share, read, odds.equity, odds.strength, size
        )
    else:
        going_on, raising, order = unraised_pot(fitted, spot)
    return odds._replace(going_on=going_on, raising=raising, order=order, sizes=(size,) if size else ())


def _blended(
    deep: Odds, spot: Spot, part: float, chances: Floats, sizes: tuple[int, ...], order: Floats
) -> Odds:
    """The solver's chances, with the deep policy's for the rest. Two small raises become one between them."""
    by_size = dict(zip(sizes, part * chances[RAISES:], strict=True))
    going_on = part * (1 - chances[FOLDS])
    if part < 1:
        goes_on = (1 - part) * (sigmoid(deep.going_on) if spot.cost else np.ones_like(order))
        going_on, order = going_on + goes_on, part * order + (1 - part) * percentiles(deep.order, COMBOS)
        for size in deep.sizes:
            raised = goes_on * sigmoid(deep.raising)
            if len(sizes) > 1 and size < sizes[-1]:
                size, raised = round(size + part * (sizes[0] - size)), raised + by_size.pop(sizes[0])
            by_size[size] = by_size.get(size, 0) + raised
    if not by_size and (bounds := spot.bounds()):  # nobody can call more, but the menu has a raise
        by_size[bounds[0]] = np.zeros_like(order)
    odds = deep._replace(going_on=log_odds_of(going_on), order=order, solved=part)
    if not by_size:
        return odds
    sizes = tuple(sorted(by_size))
    rows = np.array([by_size[size] for size in sizes], np.float32)
    raised = rows.sum(axis=0)
    # A hand that seldom raises takes the sizes of the whole range, should a habit make it raise.
    usual = rows @ deep.share + 1e-6
    sizing = np.log(np.maximum(rows - RARE_SIZE, 0) + (1e-4 / usual.sum()) * usual[:, None])
    return odds._replace(raising=log_odds_of(raised / np.maximum(going_on, 1e-6)), sizing=sizing, sizes=sizes)


def is_a_matter_of_price(spot: Spot) -> bool:
    """Whether it faces a raise, or a blind that it can only call or fold to."""
    return bool(spot.raises or (spot.cost and (not spot.behind or spot.cost == spot.stacks[spot.actor])))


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


def _size(n: Numbers, spot: Spot, bounds: tuple[int, int]) -> int:
    if spot.raises:
        three_bet = spot.raises == 1 and spot.price <= n.large_open * spot.big_blind
        multiple = n.three_bet_size if three_bet else n.four_bet_size
        multiple *= n.out_of_position_size if spot.actor < spot.aggressor else 1
    elif spot.callers:
        multiple = n.over_limpers_size
    else:
        multiple = (
            n.small_blind_size if spot.actor < max(spot.opponents) and spot.behind == 1 else n.open_size
        )
    size = spot.price * (multiple + spot.callers)
    if size >= n.commits * spot.reach:
        return bounds[1]
    return min(max(math.floor(size + 0.5), bounds[0]), bounds[1])
