"""The tree that `expert` solves: the line that was really played, and a few sizes beside it."""

import math
from collections.abc import Mapping, Sequence

from poker_ai.brains.pro.line.spot import RIVER, TURN
from poker_ai.brains.pro.sound.features import COMMITS
from poker_ai.solver.tree import BetSizes, Fork, Sizing

# Chosen with `tuning.referee` and `tuning.duel`. A size costs time, and on the turn a river for each call.
SIZES = {
    TURN: BetSizes((0.33, 0.75, 2.0), (0.8,)),
    RIVER: BetSizes((0.3, 0.75, 1.75), (0.6, 1.5)),
}
ALL_IN_WITHIN = {TURN: 3.0, RIVER: 8.0}  # pots. A larger all-in is slow to settle, and is solved if it comes
RAISES_AHEAD = 3  # beyond the line that was played
RIVER_TO_COME = BetSizes((0.5, 1.25), (1.0,), most_raises=2)  # as it is seen from the turn
BUCKETS = 16
LEAVES_IN_A_FRAME = 12  # whose rivers are built
STEPS = {TURN: 100, RIVER: 250}


def sizing_along(line: tuple[int, ...], own_sizes: Mapping[int, Sequence[int]]) -> Sizing:
    """`own_sizes` has those of the seat that solves, by how many moves of the line come before."""

    def sizing(fork: Fork) -> Sequence[int]:
        depth, street = len(fork.line), fork.betting.street
        on_line = fork.line == line[:depth]
        if on_line and depth in own_sizes:
            return own_sizes[depth]
        raises_made = len({0, *line}) - 1
        sizes = [] if fork.raises >= raises_made + RAISES_AHEAD else _usual(fork, street)
        return [*sizes, line[depth]] if on_line else sizes

    return sizing


def _usual(fork: Fork, street: int) -> list[int]:
    sizes = SIZES[street](fork)
    if not sizes:
        return sizes
    most, price = fork.raise_to(math.inf), fork.price
    if most - price <= ALL_IN_WITHIN[street] * (fork.pot + fork.cost):
        sizes.append(most)
    return [most if to - price >= COMMITS * (fork.reach - price) else to for to in sizes]
