"""Choose the flop's fixed runouts: `python -m tuning.runouts`.

The runouts are the neighbours in one circle of the deck. This searches for the circle whose equities come
nearest to the exact ones, which gives it a fair share of running suits, pairs and connectors.
"""

from pathlib import Path

import numpy as np

from poker_ai import kernel
from poker_ai.brains.holdings import CARDS_HELD, possible
from poker_ai.brains.pro import equity as tables
from poker_ai.brains.pro.equity.boards import ROUGH, neighbours
from tuning.fits import write_arrays

FLOPS, HOLDINGS_EACH, SWAPS = 80, 60, 3000


def sample_flop(rng):
    """A flop, and for some holdings the share and the total on each runout against a random hand."""
    flop = tuple(rng.choice(52, 3, replace=False).tolist())
    weights = possible(flop).astype(np.uint32)
    held, sums = (
        rng.choice(np.flatnonzero(weights), HOLDINGS_EACH),
        np.zeros((52, 52, 2, HOLDINGS_EACH), np.float32),
    )
    for turn, river in CARDS_HELD[weights > 0]:
        swept = kernel.sweep(kernel.rank_runouts(flop, [[turn, river]]), weights)
        sums[turn, river] = sums[river, turn] = swept.share[held], swept.total[held]
    return flop, sums, np.divide(*sums.sum(axis=(0, 1)))


def errors(circle, flops):
    """The root mean square error of all the runouts, and of the rough set."""
    squares = np.zeros(2)
    for flop, sums, exact in flops:
        seen = sums[*neighbours(circle, flop).T]
        squares += [((np.divide(*some.sum(axis=0)) - exact) ** 2).mean() for some in (seen, seen[::ROUGH])]
    return np.sqrt(squares / len(flops))


if __name__ == "__main__":
    rng = np.random.default_rng(0)
    fitting, checking = ([sample_flop(rng) for _ in range(count)] for count in (FLOPS, FLOPS // 2))
    best, least = rng.permutation(52).tolist(), np.inf
    for _ in range(SWAPS):
        start, end = sorted(rng.choice(53, 2, replace=False))
        circle = best[:start] + best[start:end][::-1] + best[end:]
        if (error := errors(circle, fitting) @ [1, 0.1]) < least:
            best, least = circle, error
    print("Errors on other flops, of all the runouts and of the rough set:", errors(best, checking).round(4))
    write_arrays(Path(tables.__file__).with_name("runouts.json"), {"circle": best}, decimals=0)
