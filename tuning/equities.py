"""Rebuild the brain's equity tables: `python -m tuning.equities`.

One table has each starting hand's equity against each other. The other is the ring: a cyclic order of the
deck, whose neighbouring cards are the flop's fixed runouts. A search picks the ring whose equities are
nearest the exact ones, which gives it a fair share of running suits, pairs and connectors.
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
    """A flop, with the equities of some sample holdings against a random hand."""

    cards: tuple[int, ...]
    sums: np.ndarray  # [turn, river, share or total, holding]
    exact: np.ndarray


def matchups() -> list[int]:
    """The upper triangle of the table of starting hands' equities, row by row, in thousandths."""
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
    """The root mean square error of the equities from this ring's runouts."""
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
