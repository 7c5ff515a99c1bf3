"""Make the brain's tables of equity again: `python -m tuning.equities`.

They are each starting hand's equity against each other, and the ring of the deck whose neighbours are the
flop's fixed runouts. The ring is searched for, so that its equities come near the exact ones. That gives it a
fair share of running suits, pairs and connectors.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from poker_ai import kernel
from poker_ai.brains.holdings import CARDS_HELD, STARTING_HANDS, possible
from poker_ai.brains.pro.starting_hands import TABLES, WHOLE
from poker_ai.brains.pro.streets import neighbours
from poker_ai.files.writing import write_whole
from poker_ai.odds import Range, calculate_equity

TRIALS = 100_000  # for a matchup: a standard error of 0.0016
FLOPS, HOLDINGS_EACH, SWAPS = 80, 60, 3000


class Flop(NamedTuple):
    """For some holdings, against a random hand."""

    cards: tuple[int, ...]
    sums: np.ndarray  # [turn, river, share or total, holding]
    exact: np.ndarray


def matchups() -> list[int]:
    """The table above its diagonal, row by row."""
    pairs = enumerate(combinations(map(Range, STARTING_HANDS), 2))
    return [round(WHOLE * calculate_equity(pair, trials=TRIALS, seed=at).equities[0]) for at, pair in pairs]


def sample_flop(random: Generator) -> Flop:
    cards = tuple(random.choice(52, 3, replace=False).tolist())
    weights = possible(cards).astype(np.uint32)
    held = random.choice(np.flatnonzero(weights), HOLDINGS_EACH)
    sums = np.zeros((52, 52, 2, HOLDINGS_EACH), np.float32)
    for turn, river in CARDS_HELD[weights > 0]:
        swept = kernel.sweep(kernel.rank_runouts(cards, [[turn, river]]), weights)
        sums[turn, river] = sums[river, turn] = swept.share[held], swept.total[held]
    return Flop(cards, sums, np.divide(*sums.sum(axis=(0, 1))))


def error_of(ring: list[int], flops: list[Flop]) -> float:
    """The root mean square error of the equities that it gives."""
    seen = (flop.sums[*neighbours(ring, flop.cards).T].sum(axis=0) for flop in flops)
    errors = [np.divide(*sums) - flop.exact for sums, flop in zip(seen, flops, strict=True)]
    return float(np.sqrt(np.square(errors).mean()))


def best_ring(random: Generator) -> list[int]:
    fitting, checking = ([sample_flop(random) for _ in range(count)] for count in (FLOPS, FLOPS // 2))
    best, least = random.permutation(52).tolist(), np.inf
    for _ in range(SWAPS):
        start, end = sorted(random.choice(53, 2, replace=False))
        ring = best[:start] + best[start:end][::-1] + best[end:]
        if (error := error_of(ring, fitting)) < least:
            best, least = ring, error
    print(f"The ring's error on other flops: {error_of(best, checking):.4f}")
    return best


if __name__ == "__main__":
    tables = {"matchups": matchups(), "ring": best_ring(np.random.default_rng(0))}
    with write_whole(TABLES) as file:
        np.savez_compressed(file, **{name: np.array(each, np.int16) for name, each in tables.items()})
