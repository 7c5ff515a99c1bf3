"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019) on a heads-up turn or river.

The kernel makes the passes. This lays out its tables, and reads the results.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_ai import kernel
from poker_ai.kernel.layout import LEVELS, RIVERS, ROW, Bytes, Singles, SolverTables, card_masks
from poker_ai.solver.tree import Fork, Tree

Numbers = NDArray[np.floating[Any]]

LEAST_WEIGHT = 1e-9  # of a range's heaviest holding: less would be lost in rounding
UNVISITED = 1e-12  # of a range: where less than this comes, nothing can be said
MOST_STEPS = 10**6  # past this, single precision adds nothing
# After t steps, regrets are kept by t² / (t² + this), and the average weighs step t by t⁴. Of 50 such schedules
# tried on four rivers and two turns, this was among the quickest, and it takes no function that may round.
FORGETTING = 2.5
TOP_HEAVY = 0.5  # the share of the buckets that is spent on telling the best hands apart

_MASKS = card_masks(kernel.HOLDINGS)
_CARDS = kernel.HOLDINGS.astype(np.intp)
# Holdings in this order share few cards with their neighbours, so a sweep seldom waits on its own sums.
_SPREAD_OUT = np.argsort((_CARDS[:, 1] // 13 - _CARDS[:, 0] // 13), kind="stable")


class Solver:
    """`ranges` has a weight for each of the 1,326 holdings. On the turn, `rivers` has the tree that follows
    each leaf, and `buckets` groups each river's holdings for its betting; with 0 they are kept apart.

    `pins` gives some forks a table of [move, holding]: the chances that are fixed. The rest is learned.
    """

    def __init__(
        self,
        board: tuple[int, ...],
        ranges: Sequence[Numbers],
        tree: Tree,
        rivers: Sequence[Tree | None] = (),
        buckets: int = 0,
        pins: Mapping[Fork, Numbers] | None = None,
    ) -> None:
        self.board, self.tree, self.passes = board, tree, 0
        self.ranges = np.array([dealable(weights, board) for weights in ranges])
        self._held = _SPREAD_OUT[self.ranges.any(axis=0)[_SPREAD_OUT]]
        self._width = -(-len(self._held) // ROW) * ROW
        trees = [tree, *dict.fromkeys(filter(None, rivers))]
        forks, leaves = (np.concatenate(t) for t in zip(*((t.fork_table, t.leaf_table) for t in trees), strict=True))
        leaves[: len(rivers), -1] = [trees.index(river) if river else 0 for river in rivers]
        pinned, row = [np.empty((0, len(_MASKS)))], 0
        for place, fork in enumerate([*tree.forks[0], *tree.forks[1]] if pins else ()):
            if pins and fork in pins:
                forks[place, -1], row = row, row + len(fork.moves)
                pinned.append(pins[fork])
        holdings = np.resize(kernel.HOLDINGS[self._held], (self._width, 2))
        levels, weights = self._packed(_levels_on(board), np.uint8), self._packed(self.ranges, np.float32)
        buckets *= len(board) == 4
        self._tables = SolverTables(
            np.array([(*map(len, t.forks), len(t.leaves), t.sequences) for t in trees], np.int32),
            forks,
            leaves,
            np.concatenate([each.price_table for each in trees]),
            holdings,
            levels,
            _buckets_of(levels, weights, buckets),
            buckets,
            self._meetings() / float(self.ranges.sum(axis=1).prod()) if buckets else 1.0,
            weights,
            self._packed(np.concatenate(pinned), np.float32),
            _zeros(floats_needed(len(self._held), tree, rivers, buckets)),
        )
        self._values: Numbers | None = None

    def learn(self, passes: int) -> None:
        """The players take turns. The result does not depend on how the passes are divided among calls."""
        number = np.arange(self.passes, self.passes + passes) // 2 + 1.0
        age, lately = np.square(number - 1), np.square(number / 1000)
        schedule = np.stack([age / (age + FORGETTING), np.square(lately)], axis=1, dtype=np.float32)
        self._values = None
        self.passes += passes  # first, since a Ctrl-C is only raised once the kernel is back
        kernel.solve(self._tables, (self.passes - passes) % 2, schedule)

    def chances(self, fork: Fork) -> Numbers:
        """[move, holding]: the average strategy. A holding that never came here has its latest."""
        memory, moves = self._tables.memory, slice(fork.first, fork.first + len(fork.moves))
        tables = memory[: 2 * self.tree.sequences * self._width].reshape(2, -1, self._width)
        regrets, sums = tables[:, moves].astype(float)
        weights = np.where(sums.any(axis=0), sums, regrets + ~regrets.any(axis=0))
        return self._unpacked(weights / weights.sum(axis=0))

    def ranges_at(self, line: Sequence[int]) -> Numbers:
        """[player, holding]: the weights that come down a line."""
        ranges, fork = self.ranges.copy(), self.tree.root
        for move in line:
            ranges[fork.player] *= self.chances(fork)[fork.moves.index(move)]
            fork = fork.after[move]
        return ranges

    def values(self, fork: Fork) -> Numbers:
        """[move, holding]: the chips that it expects from here on, if it then plays its best.

        It is NaN for a holding that is in neither range, or that meets nothing here.
        """
        met = meeting(self.ranges_at(fork.line)[1 - fork.player])
        known = (met > UNVISITED) & (met > 1e-6 * met.max()) & self.ranges.any(axis=0)
        weighted = self._best_values()[fork.first : fork.first + len(fork.moves)]
        values: Numbers = self._unpacked(weighted) * (self.tree.root.pot / np.where(known, met, np.nan))
        return values

    def best_results(self) -> tuple[float, float]:
        """The share of the pot that each player would win with his best response to the other."""
        first, second = (self._unpacked(self._best_values()[:2]) * self.ranges).sum(axis=1) / self._meetings()
        return float(first), float(second)

    def _best_values(self) -> Numbers:
        if self._values is None:
            values = np.zeros((self.tree.sequences, self._width), np.float32)
            kernel.solve(self._tables, 0, np.zeros((2, 2), np.float32), values)
            self._values = values
        return self._values

    def _meetings(self) -> float:
        return float((self.ranges[0] * meeting(self.ranges[1])).sum())

    def _packed(self, table: NDArray[Any], dtype: Any) -> NDArray[Any]:
        """The columns of the holdings that are in play, filled out to whole rows."""
        packed = np.zeros((len(table), self._width), dtype)
        packed[:, : len(self._held)] = table.take(self._held, axis=1)
        return packed

    def _unpacked(self, packed: Numbers) -> Numbers:
        table = np.zeros((len(packed), len(_MASKS)))
        table[:, self._held] = packed[:, : len(self._held)]
        return table


def dealable(weights: Numbers, board: Sequence[int]) -> Numbers:
    """A range without the holdings that the board rules out, and with its heaviest at 1."""
    left = np.where(_MASKS & sum([1 << card for card in board]), 0.0, weights).astype(float)
    left /= left.max() or 1.0
    return np.where(left < LEAST_WEIGHT, 0.0, left)


def meeting(weights: Numbers) -> Numbers:
    """For each holding, the weight of those in a range that share no card with it."""
    with_card = np.bincount(_CARDS[:, 0], weights, 52) + np.bincount(_CARDS[:, 1], weights, 52)
    met: Numbers = weights.sum() + weights - with_card[_CARDS[:, 0]] - with_card[_CARDS[:, 1]]
    return met


def floats_needed(holdings: int, tree: Tree, rivers: Sequence[Tree | None], buckets: int) -> int:
    """For the regrets and the average."""
    width = -(-holdings // ROW) * ROW
    onward = sum([river.sequences for river in rivers if river])
    return 2 * (width * tree.sequences + RIVERS * (buckets or width) * onward)


@lru_cache(maxsize=8)
def _levels_on(board: tuple[int, ...]) -> Bytes:
    rivers = [[card] for card in range(52) if card not in board] if len(board) == 4 else [[]]
    return kernel.rank_runouts(board, np.array(rivers, np.uint8)).levels


def _buckets_of(levels: Bytes, ranges: Singles, count: int) -> Bytes:
    """[river, level]: equal shares of the two ranges, but finer at the top, where the large pots are won."""
    if not count:
        return np.zeros((len(levels), LEVELS), np.uint8)
    both = ranges[0] / ranges[0].sum(dtype=float) + ranges[1] / ranges[1].sum(dtype=float)
    mass = np.array([np.bincount(row, both, LEVELS) for row in levels])
    mass[:, 0] = 0
    place = (mass.cumsum(axis=1) - mass / 2) / np.maximum(mass.sum(axis=1, keepdims=True), UNVISITED)
    top = np.square(np.square(np.square(place)))
    return np.minimum(count * (place + TOP_HEAVY * (top - place)), count - 1).astype(np.uint8)


def _zeros(count: int) -> Singles:
    """Zeros that start on a cache line."""
    zeros = np.zeros(count + ROW, np.float32)
    start = -zeros.ctypes.data // zeros.itemsize % ROW
    return zeros[start : start + count]
