"""Each starting hand's equity against each other: `python -m tuning.matchups`."""

from itertools import combinations
from pathlib import Path

from poker_ai.brains.holdings import STARTING_HANDS
from poker_ai.brains.pro import equity as tables
from poker_ai.odds import Range, calculate_equity
from tuning.fits import write_arrays

TRIALS = 100_000  # a standard error of 0.0016

if __name__ == "__main__":
    pairs = combinations(map(Range, STARTING_HANDS), 2)
    equities = [
        calculate_equity(pair, trials=TRIALS, seed=seed).equities[0] for seed, pair in enumerate(pairs)
    ]
    write_arrays(
        Path(tables.__file__).with_name("matchups.json"),
        {"above_diagonal": [1000 * equity for equity in equities]},
        decimals=0,
    )
