"""Odds, and the few operations on whole ranges that every street uses."""

import math

import numpy as np

from poker_ai.brains.holdings import Floats

CERTAIN = 30.0  # log odds that round to a chance of 0 or 1
_BINS = 1024


def logit(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))


def shifted(chance: float, by: float) -> float:
    """A chance with its log odds moved."""
    return 1 / (1 + math.exp(-logit(chance) - by))


def clamp(value: float, least: float = 0.0, most: float = 1.0) -> float:
    return least if value < least else most if value > most else value


def ramp(values: Floats, zero_at: float, one_at: float) -> Floats:
    """A straight line from 0 to 1, flat beyond its ends."""
    return np.minimum(np.maximum((values - zero_at) * (1 / (one_at - zero_at)), 0), 1)


def sigmoid(log_odds: Floats) -> Floats:
    chances: Floats = 0.5 + 0.5 * np.tanh(0.5 * log_odds)
    return chances


def log_odds_of(chances: Floats) -> Floats:
    inside = np.minimum(np.maximum(chances, 1e-6), 1 - 1e-6)
    log_odds: Floats = np.log(inside / (1 - inside))
    return log_odds


def percentiles(strength: Floats, weights: Floats) -> Floats:
    """For strengths from 0 to 1, the share of `weights` that is weaker than each; equals count half."""
    bins = (strength * (_BINS - 1)).astype(np.intp)
    mass = np.bincount(bins, weights, _BINS)
    below = mass.cumsum()
    places: Floats = ((below - 0.5 * mass) / max(below[-1], 1e-30)).astype(np.float32)[bins]
    return places


def within_band(log_odds: Floats, order: Floats, share: Floats, least: float, most: float) -> Floats:
    """Log odds of going on, changed so that between `least` and `most` of the range does.

    `share` sums to 1, and `order` runs from 0 for the worst to 1. The weakest of those that would go on
    are the first to be dropped, and the strongest of those that would fold are the first to be kept.
    """
    chances = sigmoid(log_odds)
    going_on = float(chances @ share)
    if least <= going_on <= most:
        return log_odds
    if going_on > most:
        place = percentiles(order, chances * share)
        return np.minimum(log_odds, _edge(place, 1 - most / going_on))
    place = percentiles(order, (1 - chances) * share)
    return np.maximum(log_odds, _edge(place, (1 - least) / (1 - going_on)))


def best_of(order: Floats, share: float, edge: float) -> Floats:
    """The chance that each hand is in the best `share`, from its percentile. `edge` is log odds."""
    return sigmoid((logit(share) + log_odds_of(order)) * (1 / edge))


def _edge(place: Floats, at: float) -> Floats:
    """Log odds that turn steeply from no to yes as `place` passes `at`."""
    width = max(0.08 * min(at, 1 - at), 1e-4)
    return (place - at) * (1 / width)
