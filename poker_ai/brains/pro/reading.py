"""How a read on a player changes the range that his move implies."""

import math

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import PREFLOP
from poker_ai.brains.pro.pricing import WEAK, ramp
from poker_ai.brains.pro.reads import Read
from poker_ai.brains.pro.repeatable import dot, power
from poker_ai.brains.pro.streets import SeatRange, percentiles
from poker_ai.brains.pro.turns import Turn
from poker_ai.protocol.habits import RAISES, STAYS

LEAST_USUAL = 0.02  # a floor on a move's usual frequency, applied before a leaning multiplies it
NEARLY_ALWAYS = 0.8  # a player who calls or checks more often than this is assumed to do so with any hand
MOST_NARROWING = 6  # the largest exponent on a hand's percentile, used for a player who seldom makes a move
SOFT_EDGE = 0.25  # in log odds: how gradual the cutoff is for the extra hands that a loose raiser plays


def as_read(before: SeatRange, turn: Turn, row: int, read: Read | None) -> SeatRange:
    """A player's range after the move in `row`.

    `turn` has no reads in it, so a read on one player does not affect another's range.
    """
    likelihood = turn.likelihoods[row]
    if read:
        likelihood = _as_he_stays(turn, read) if row == STAYS else _as_he_raises(likelihood, turn, read)
    return before.narrowed(likelihood)


def _as_he_stays(turn: Turn, read: Read) -> Floats:
    likelihood, (expected, his) = turn.likelihoods[STAYS], _chances(STAYS, turn, read)
    if his <= expected:
        return _without_the_worst(likelihood, turn, expected / his) if turn.spot.cost else likelihood
    extra = (1 - likelihood) * ((his - expected) / (1 - expected))
    if his < NEARLY_ALWAYS:  # he adds the better of the other hands first
        extra *= 2 * turn.percentiles
    wider: Floats = likelihood * (expected / max(float(dot(likelihood, turn.own.weights)), 1e-4)) + extra
    return wider


def _as_he_raises(likelihood: Floats, turn: Turn, read: Read) -> Floats:
    if read.light and turn.spot.street != PREFLOP:
        likelihood = likelihood * (1 + ramp(turn.equities, *WEAK) * math.expm1(read.light))
    expected, his = _chances(RAISES, turn, read)
    share = max(float(dot(likelihood, turn.own.weights)), 1e-9)
    usual = min(max(read.usual, share), expected)
    added = min((1 - usual) * (read.at_least - read.usual) / (1 - read.usual), read.at_least - usual)
    if added <= 0:
        return _without_the_worst(likelihood, turn, expected / his)
    known, part = np.minimum(likelihood * (usual / share), 1), min(added / (1 - usual), 0.999)
    place = percentiles((255 * turn.percentiles).astype(np.uint8), (1 - known) * turn.own.weights).clip(
        1e-6, 0.999
    )
    best_first = 1 / (1 + power((1 - place) * (1 - part) / (place * part), 1 / SOFT_EDGE))
    wider: Floats = known + (1 - known) * ((1 - read.careless) * best_first + read.careless * part)
    return wider


def _chances(kind: int, turn: Turn, read: Read) -> tuple[float, float]:
    """How often the policy makes that kind of move here, and how often this player does."""
    fold, stay = dot(turn.policy[:RAISES], turn.own.weights).tolist()
    usual = [max(chance, LEAST_USUAL) for chance in (fold, stay, 1 - fold - stay)]
    his = [chance * math.exp(leaning) for chance, leaning in zip(usual, read.leanings, strict=True)]
    return usual[kind] / sum(usual), his[kind] / sum(his)


def _without_the_worst(likelihood: Floats, turn: Turn, times_rarer: float) -> Floats:
    narrowing = min(2 * max(times_rarer - 1, 0), MOST_NARROWING)
    stronger: Floats = likelihood * power(turn.percentiles + 0.01, narrowing)
    return stronger
