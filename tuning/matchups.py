"""Each starting hand's equity against each other: `python -m tuning.matchups`."""

from itertools import combinations

from poker_ai.brains.holdings import STARTING_HANDS
from poker_ai.odds import Range, calculate_equity
from tuning.shipping import ship

TRIALS = 100_000  # a standard error of 0.0016

if __name__ == "__main__":
    pairs = combinations(map(Range, STARTING_HANDS), 2)
    equities = [
        calculate_equity(pair, trials=TRIALS, seed=seed).equities[0] for seed, pair in enumerate(pairs)
    ]
    ship("matchups", {"above_diagonal": [1000 * equity for equity in equities]}, decimals=0)
