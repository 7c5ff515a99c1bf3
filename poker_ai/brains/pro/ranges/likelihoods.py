"""How likely each holding is to make a move: for `pro`, and for a player on whom there is a read."""

import math
from bisect import bisect_left

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import best_of, clamp, percentiles, ramp
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import PREFLOP, Spot
from poker_ai.brains.pro.ranges.reads import Read
from poker_ai.brains.pro.sound.choices import Choices
from poker_ai.brains.pro.weights.numbers import Numbers
from poker_ai.protocol.habits import RAISES, STAYS

RAISERS_LIMP = 0.4  # as often as other hands, for a player who limps at all
LEAST_USUAL = 0.02  # of a range: the rarest that a move is taken to be, before a leaning multiplies it
NEARLY_ALWAYS = 0.8  # a player who stays in more often than this does not pick his hands for it
MOST_NARROWING = 6  # the power of a hand's place, for a player who seldom makes a move
BEHIND = 0.6, 0.4  # of equity: from no bluff at all, to wholly one
SHOWN_WEIGHT = 1.5  # on the lean of what he has shown, if that is toward good hands
SOFT_EDGE = 0.25  # in log odds, of the hands that a free raiser adds
DOUBTFUL_EXCESS = 0.05  # of a range: fewer extra hands than this make nobody wild


def of_a_limp(n: Numbers, choices: Choices) -> Floats:
    """A check or call before any raise. One that `pro` hardly ever makes says little."""
    column = choices.column(STAYS)
    seldom = max(n.rare_call - float(column @ choices.share), 0.0)
    return column + seldom * (1 - (1 - RAISERS_LIMP) * choices.column(RAISES)) * (0.5 + choices.place)


def of_an_early_raise(n: Numbers, choices: Choices, spot: Spot, raise_to: int) -> Floats:
    """A raise before the flop. One that is far above the usual size is taken for the top of the range."""
    column = choices.column(RAISES)
    kept, by_size = (n.usual_spread * choices.sizes[0] / raise_to) ** n.size_tells, column
    if kept < 1:
        place = percentiles(starting_hands().shove_order, column * choices.share)
        by_size = column * (n.odd_shove + best_of(place, kept, n.range_edge))
    if len(choices.sizes) == 1:
        return by_size
    sized = of_a_bet(choices, spot, raise_to)  # a size that `pro` seldom uses is read partly as a stranger's
    seldom = max(n.any_size * float(column @ choices.share) - float(sized @ choices.share), 0.0)
    return sized + by_size * (seldom / (float(by_size @ choices.share) + 1e-9))


def of_a_bet(choices: Choices, spot: Spot, raise_to: int) -> Floats:
    """A bet or raise: a mix of the two sizes that it lies between."""
    sizes, rows = choices.sizes, choices.chances[RAISES:]
    upper = min(bisect_left(sizes, raise_to), len(sizes) - 1)
    lower = upper if sizes[upper] <= raise_to else max(upper - 1, 0)
    small, large = sizes[lower], sizes[upper]
    part = (
        math.log((raise_to - spot.price) / (small - spot.price), (large - spot.price) / (small - spot.price))
        if small < large
        else 1.0
    )
    mix = [part if size == large else 1 - part if size == small else 0.0 for size in sizes]
    column: Floats = np.array(mix, np.float32) @ rows
    return column


def of_an_odd_lead(n: Numbers, likelihood: Floats, choices: Choices) -> Floats:
    """A bet where `pro` would nearly always check comes from somebody else, and from many more hands."""
    seldom = clamp(1 - float(choices.column(RAISES) @ choices.share) / n.rare_lead)
    return (
        likelihood + choices.place * (2 * seldom * float(likelihood @ choices.share))
        if seldom
        else likelihood
    )


def as_he_stays(likelihood: Floats, choices: Choices, spot: Spot, read: Read) -> Floats:
    expected, seen = _chances(STAYS, choices, read)
    if seen > expected:
        extra = (1 - choices.column(STAYS)) * ((seen - expected) / (1 - expected))
        if seen < NEARLY_ALWAYS:  # he adds the better of the other hands first
            extra *= 2 * choices.place
        return likelihood * min(expected / max(float(likelihood @ choices.share), 1e-9), 1e3) + extra
    return _without_the_worst(likelihood, choices, expected / seen) if spot.cost else likelihood


def as_he_raises(likelihood: Floats, choices: Choices, spot: Spot, read: Read) -> tuple[Floats, float]:
    """The likelihood, and the share of his range that `pro` would not have."""
    if read.light and spot.street != PREFLOP:
        likelihood = likelihood * (
            1 + ramp(choices.equity, *BEHIND) * math.expm1(min(SHOWN_WEIGHT * read.light, read.light))
        )
    expected, seen = _chances(RAISES, choices, read)
    if not read.at_least:
        return _without_the_worst(likelihood, choices, expected / seen), 0.0
    mass = max(float(likelihood @ choices.share), 1e-9)
    usual = min(max(read.usual, mass), expected)
    added = min((1 - usual) * (read.at_least - read.usual) / (1 - read.usual), read.at_least - usual)
    if added <= 0:  # short of chips, `pro` too makes wagers that it seldom does when deep
        return likelihood if spot.street else _without_the_worst(likelihood, choices, expected / seen), 0.0
    known = np.minimum(likelihood * (usual / mass), 1)
    part = clamp(added / (1 - usual))
    best_first = best_of(percentiles(choices.place, (1 - known) * choices.share), part, SOFT_EDGE)
    extra = (1 - known) * ((1 - read.careless) * best_first + read.careless * part)
    return known + extra, (read.at_least - read.usual) / (read.at_least + DOUBTFUL_EXCESS)


def _chances(kind: int, choices: Choices, read: Read) -> tuple[float, float]:
    """How often `pro` makes that kind of move here, and how often he would."""
    fold, stay = (choices.chances[:RAISES] @ choices.share).tolist()
    usual = [max(chance, LEAST_USUAL) for chance in (fold, stay, 1 - fold - stay)]
    his = [chance * math.exp(leaning) for chance, leaning in zip(usual, read.leanings, strict=True)]
    return usual[kind] / sum(usual), his[kind] / sum(his)


def _without_the_worst(likelihood: Floats, choices: Choices, times_rarer: float) -> Floats:
    if times_rarer <= 1:
        return likelihood
    stronger: Floats = likelihood * (choices.place + 0.01) ** min(2 * (times_rarer - 1), MOST_NARROWING)
    return stronger
