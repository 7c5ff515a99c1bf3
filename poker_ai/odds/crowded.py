"""Sampling from ranges that overlap so much that independent draws would nearly always share a card.

This is sequential importance sampling. Each seat draws from the holdings that are still free, and the deal is
weighted by how much of each range was free. The weight corrects the bias towards the earlier seats.
"""

from itertools import count
from typing import Any

import numpy as np

from poker_ai.kernel.layout import Bytes, Doubles, Sampling
from poker_ai.odds.question import Contender, cannot_be_dealt
from poker_ai.odds.threads import in_order

_BATCH = 512
_BATCHES_TO_FIND_A_DEAL = 64


def _draw(seats: list[Contender], generator: "np.random.Generator") -> tuple[Bytes, Doubles]:
    """Draw a batch of deals. Return those in which every seat had a free holding, and their weights."""
    used, weights = np.zeros(_BATCH, np.int64), np.ones(_BATCH)
    cards = np.empty((_BATCH, 0), np.uint8)
    for seat in seats:
        masks = seat.masks
        running = ((used[:, None] & masks == 0) * seat.weights).cumsum(axis=1)
        free = running[:, -1]
        picks = (running > (generator.random(len(used)) * free)[:, None]).argmax(axis=1)
        weights = weights * free / seat.weights.sum()
        alive = weights > 0
        used, weights = (used | masks[picks])[alive], weights[alive]
        cards = np.hstack([cards, seat.cards[picks]])[alive]
    return cards, weights


def chance_of_fitting(seats: list[Contender], enough: int = _BATCH // 4) -> float:
    """Estimate the chance that hands drawn independently from the ranges share no card.
    Raises EquityError if no such deal is found.
    """
    generator = np.random.default_rng(0)
    found, weight = 0, 0.0
    for batches in count(1):
        weights = _draw(seats, generator)[1]
        found, weight = found + len(weights), weight + float(weights.sum())
        if found >= enough or batches == _BATCHES_TO_FIND_A_DEAL:
            break
    if not found:
        raise cannot_be_dealt(seats)
    return weight / (batches * _BATCH)


def sample_crowded(
    sampling: Sampling, ranges: list[Contender], trials: int, threads: int
) -> tuple[Doubles, float]:
    """Return [player, (wins, ties, equity)], and the largest standard error of an equity."""
    from poker_ai.kernel.twin import play_out

    scale = chance_of_fitting(ranges)  # keeps the squares of the weights far from underflow

    def play(batch: int) -> Any:
        generator = np.random.default_rng([sampling.seed, batch])
        cards, weights = _draw(ranges, generator)
        weights /= scale
        wins = play_out(sampling, generator, cards)
        winners = wins.sum(axis=0)
        shares, everyone = wins / winners, np.ones(wins.shape)
        plain = np.stack([wins & (winners == 1), wins & (winners > 1), shares, everyone])
        squared = np.stack([shares**2, shares, everyone])
        return np.vstack([(plain * weights).sum(axis=2), (squared * weights**2).sum(axis=2)])

    batches = -(-trials // _BATCH)
    sums = sum(in_order(play, range(batches), threads), np.zeros((7, sampling.players)))
    while not sums[3, 0]:  # `chance_of_fitting` found a valid deal, so this loop will find one too
        sums, batches = play(batches), batches + 1
    results, equities = sums[:3] / sums[3], sums[2] / sums[3]
    spread = np.maximum(sums[4] - 2 * equities * sums[5] + equities**2 * sums[6], 0)
    return results.T, float((np.sqrt(spread) / sums[3]).max())
