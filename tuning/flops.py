"""Fit what a flop is worth with short stacks, for the solver: `python -m tuning.flops --to FOLDER`.

The network plays both sides of many pots, for every holding at once. What a hand takes beyond its share of
the showdown on the same five cards is fitted to its equity, its position, the lead and its shape.
"""

from functools import partial
from pathlib import Path
from random import Random

import numpy as np

from poker_ai.brains.holdings import COMBOS, STARTING_HAND_OF
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.weights import Weights
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.table import Structure
from tuning.fits import fit_parser, with_part, write_weights
from tuning.traversal import PlayedPot

DEPTHS = (8, 10, 12, 15, 18, 21, 24, 27)  # big blinds
POTS_A_TASK = 100
HALVES = (1.0, 1.5, 2.5, 4.0, 6.0)  # the values of `half_at` that are tried
OUTSIDE_THE_RANGE = 0.2  # of the weight: the solver asks about every hand


def moments(fitted: Weights, first: int) -> np.ndarray:
    """For each of HALVES, the weighted products of the features and the target, which is last."""
    hands, sums = starting_hands(), 0.0
    for number in range(first, first + POTS_A_TASK):
        pot = PlayedPot(fitted, fitted.network, Random(number), np.random.default_rng(number), DEPTHS, 0.0)
        node, river = pot.start, pot.boards[-1]
        spot, chips = node.spot, pot.first_pot
        if spot.betting.limits.structure is not Structure.NO_LIMIT:
            continue
        dealable = np.bincount(STARTING_HAND_OF, river.possible)
        room = min(spot.stacks[seat] for seat in pot.seats) / chips
        for me, other, worth in zip(pot.seats, pot.seats[::-1], pot.result, strict=True):
            showdown = river.equity(node.own[other][STARTING_HAND_OF] * river.possible)
            beyond = ((worth + spot.paid[me]) / chips - showdown) * river.possible
            target = np.bincount(STARTING_HAND_OF, beyond) / np.maximum(dealable, 1)
            lead = (spot.aggressor == me) - (spot.aggressor == other)
            alike = np.outer([np.sign(me - other), lead, 1], np.ones(169))
            features = np.vstack([2 * hands.equity(node.own[other]) - 1, alike, hands.shape])
            weights = dealable * (node.own[me] / (node.own[me] @ COMBOS) + OUTSIDE_THE_RANGE / 1326)
            rows = np.array([np.vstack([features * room / (room + half), target]) for half in HALVES])
            sums += np.einsum("kih,h,kjh->kij", rows, weights, rows)
    return sums


def main(fitted: Weights, to: Path, pots: int) -> None:
    parts: list[np.ndarray] = []
    run_on_workers(partial(moments, fitted), range(0, pots, POTS_A_TASK), parts.append, usable_cores())
    fits = []
    for half, sums in zip(HALVES, sum(parts), strict=True):
        found = np.linalg.solve(sums[:-1, :-1], sums[:-1, -1])
        fits.append((found @ sums[:-1, -1], half, found.tolist()))
    _, half, (more_at_stake, position, lead, constant, *shape) = max(fits)
    flops = dict(half_at=half, more_at_stake=more_at_stake, position=position, lead=lead, constant=constant)
    print(", ".join(f"{name} {value:.3f}" for name, value in flops.items()))
    write_weights(with_part(fitted, "flops", {**flops, "shape": shape}), to)


if __name__ == "__main__":
    parser = fit_parser(__doc__)
    parser.add_argument("--pots", type=int, default=8000)
    main(**vars(parser.parse_args()))
