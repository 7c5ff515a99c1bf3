"""The independent chip model for hundreds of players and prizes.

As in `prize_equity.py`, each player is a clock that rings at a random time, at a rate equal to his share of
the chips. The number that have rung by a given time is a sum of independent trials. It stays close to its
mean, so a few dozen terms of its Fourier transform give its whole distribution, and dividing by one player's
factor leaves him out. The work then grows with the players, and not with the players times the prizes.
"""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

Doubles = NDArray[np.float64]

TAIL = 30  # each chance that is left out is under about exp(-TAIL)
# The integral is taken in panels of Gauss-Legendre points. A panel spans at most so many standard deviations
# of the count, and so much of the log of the time. The tests hold these to 1e-10 of the first prize.
POINTS, DEVIATIONS, LOG_SPAN = 24, 9.0, 4.0
SURVEY_STEP = 0.1  # in the log of the time, to place the panels


class RungBy:
    """The distribution of the number of clocks that have rung by `time`. `counts` has its likely values."""

    def __init__(self, rates: Doubles, time: float) -> None:
        self.waiting = rates * time < 2 * TAIL  # the other clocks have almost certainly rung
        self.quiet = np.exp(-time * rates[self.waiting])
        rung, certain = 1 - self.quiet, len(rates) - len(self.quiet)
        mean, variance = rung.sum(), (rung * self.quiet).sum()
        spread = _spread(variance)
        first = max(int(mean - spread), 0)
        # An odd size keeps the angles off pi, where the factor of a clock with an even chance is zero.
        size = (min(int(mean + spread) + 1, len(rung)) - first + 1) | 1
        self.counts = certain + first + np.arange(size)
        angles = 2 * np.pi / size * np.arange(size // 2 + 1)
        angles = angles[(variance - 0.25) * (1 - np.cos(angles)) < TAIL]
        self._factors = np.multiply.outer(np.exp(-1j * angles) - 1, rung)
        self._factors += 1
        self._transform = self._factors.prod(axis=1) * np.exp(1j * first * angles)

    def chances(self) -> Doubles:
        """The chance of each of `counts`."""
        return np.fft.irfft(self._transform, len(self.counts))

    def expected_without_each(self, values: Doubles) -> Doubles:
        """For each waiting clock, return the expected value if that clock is left out of the count.
        `values` has one value for each of `counts`.
        """
        terms = self._transform * np.fft.rfft(values)[: len(self._transform)].conj() / len(values)
        terms[1:] *= 2  # for the negative angles
        expected: Doubles = np.einsum("a,ac->c", terms, np.reciprocal(self._factors)).real
        return expected


def shares_in_a_large_field(rates: Doubles, prizes: Doubles) -> Doubles:
    """Each player's expected prize. The rates are above zero, and sum to 1."""
    shares, prize_after = np.zeros(len(rates)), np.pad(prizes, (0, len(rates) + 2))
    for time, weight in _instants(rates, len(prizes)):
        rung = RungBy(rates, time)
        shares[rung.waiting] += weight * rung.quiet * rung.expected_without_each(prize_after[rung.counts])
    return np.maximum(shares * rates, 0)


def _spread(variance: float) -> float:
    """How far a count can stray from its mean, by Bernstein's inequality, plus one for a clock left out."""
    return TAIL / 3 + math.sqrt(TAIL**2 / 9 + 2 * TAIL * variance) + 1


def _instants(rates: Doubles, places: int) -> Iterator[tuple[float, float]]:
    """Times and weights for the integral, close together only where the count is changing fast."""
    logs, panels = [0.0], [0.0]
    while (time := math.exp(logs[-1])) * rates.min() < TAIL:
        quiet = np.exp(-time * rates)
        variance = (quiet * (1 - quiet)).sum()
        if len(rates) - quiet.sum() - _spread(variance) > places:  # every prize has gone
            break
        deviations = time * (rates * quiet).sum() / math.sqrt(variance + 1)  # per unit of log time
        logs.append(logs[-1] + SURVEY_STEP)
        panels.append(panels[-1] + SURVEY_STEP * (deviations / DEVIATIONS + 1 / LOG_SPAN))
    edges = np.interp(np.linspace(0, panels[-1], math.ceil(panels[-1]) + 1), panels, logs)
    points, weights = np.polynomial.legendre.leggauss(POINTS)
    points, weights = (points + 1) / 2, weights / 2
    yield from zip(points, weights, strict=True)  # up to a time of 1, where the log starts
    for start, width in zip(edges, np.diff(edges), strict=False):
        times = np.exp(start + width * points)
        yield from zip(times, times * width * weights, strict=True)
