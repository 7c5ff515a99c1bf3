"""The tree that `expert` solves: the line that was really played, and a few sizes beside it."""

import math
from collections.abc import Mapping, Sequence

from poker_ai.brains.pro.line.spot import RIVER, TURN
from poker_ai.brains.pro.sound.features import COMMITS
from poker_ai.solver.tree import BetSizes, Fork, Sizing

# In pots, and chosen with `benchmarks.rivers` and `tuning.duel`. The first wager off the line has the
# most sizes, and there is none after the last that is listed. On the turn each size also costs a river.
SIZES = {
    TURN: (BetSizes((0.33, 0.75, 2.0), (0.8,)), BetSizes((), (0.8,)), BetSizes((), (1.0,))),
    RIVER: (BetSizes((0.3, 0.75, 1.75), (0.6, 1.5)), BetSizes((), (0.6, 1.5)), BetSizes((), (1.0,))),
}
ALL_IN_WITHIN = {TURN: 2.5, RIVER: 6.0}  # a larger all-in is slow to settle, and is solved if it comes
RIVER_TO_COME = BetSizes((0.5, 1.25), (1.0,), most_raises=2)  # as it is seen from the turn
BUCKETS = 16
LEAVES_IN_A_FRAME = 12  # whose rivers are built
STEPS = {TURN: 80, RIVER: 150}


def sizing_along(line: tuple[int, ...], own_sizes: Mapping[int, Sequence[int]]) -> Sizing:
    """`own_sizes` has those of the seat that solves, by how many moves of the line come before."""

    def sizing(fork: Fork) -> Sequence[int]:
        depth = len(fork.line)
        if fork.line == line[:depth]:
            return own_sizes[depth] if depth in own_sizes else [*_usual(fork, 0), line[depth]]
        parted = next((at for at, move in enumerate(line) if fork.line[at] != move), len(line))
        return _usual(fork, len({*fork.line[parted:]} - {0, *line[:parted]}))

    return sizing


def _usual(fork: Fork, wagers_off_the_line: int) -> list[int]:
    street, price = fork.betting.street, fork.price
    if wagers_off_the_line >= len(SIZES[street]) or not (sizes := SIZES[street][wagers_off_the_line](fork)):
        return []
    most = fork.raise_to(math.inf)
    sizes = [most if to - price >= COMMITS * (fork.reach - price) else to for to in sizes]
    return [*sizes, most] if most - price <= ALL_IN_WITHIN[street] * (fork.pot + fork.cost) else sizes
