"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019) on a heads-up turn or river.

The C kernel makes the passes over the tree. This module builds the kernel's tables and reads its results. A
pass updates one player's regrets, and a step is one pass for each player.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_ai import kernel
from poker_ai.cards import CODES
from poker_ai.errors import SolverError
from poker_ai.kernel.layout import LEVELS, RIVERS, ROW, Bytes, Singles, SolverTables, card_masks
from poker_ai.solver.sketch import stand_ins
from poker_ai.solver.tree import Node, Tree
from poker_ai.table import Street

Numbers = NDArray[np.floating[Any]]

LEAST_WEIGHT = 1e-9  # relative to a range's largest weight; anything smaller would be lost in rounding
UNVISITED = 1e-12  # a node that less range weight than this reaches has no meaningful values
MOST_BLOCKED = 101  # holdings that share a card with a given one
BYTES_IN_A_FORK = 700  # the measured size of the Python objects for one node
# The work to do between yields, counted in visits to a holding at a leaf or to a float of memory. This much
# takes under 3 ms with AVX2.
WORK_IN_A_FRAME = 6_500_000
# After t steps, old regrets are multiplied by t² / (t² + REGRET_DISCOUNT), and the average strategy weighs
# step t by t⁴. Of about 50 schedules tried on four rivers and two turns, this was among the quickest.
REGRET_DISCOUNT = 2.5
# A river with more than FEW_HOLDINGS holdings is warm-started by SKETCH_STEPS steps on merged holdings.
FEW_HOLDINGS, SKETCH_STEPS = 300, 60
TOP_HEAVY = 0.5  # the share of the buckets that is spent on telling the best hands apart

_MASKS = card_masks(kernel.HOLDINGS)
_CARDS = kernel.HOLDINGS.astype(np.intp)
# In this order, neighbouring holdings seldom share a card. The kernel adds into one sum for each card, so an
# addition then seldom has to wait for the one before it.
_SPREAD_OUT = np.argsort((_CARDS[:, 1] // 13 - _CARDS[:, 0] // 13), kind="stable")


class Solver:
    """Solves one turn or river. Each of `ranges` must have been through `dealable`.

    On the turn, `rivers` has the river tree that follows each leaf, and `buckets` is how many groups of
    similar strength the holdings form for river betting (0 keeps every holding separate). `locks` fixes part
    of the strategy at some nodes, as tables of [move, holding]. The solver learns only the probability that
    is left over.
    """

    def __init__(
        self,
        board: tuple[int, ...],
        ranges: Sequence[Numbers],
        tree: Tree,
        rivers: Sequence[Tree | None] = (),
        buckets: int = 0,
        locks: Mapping[Node, Numbers] | None = None,
    ) -> None:
        self.board, self.tree, self.passes = board, tree, 0
        self.covers: tuple[Street, ...] = (  # the streets whose play `exploitability` measures
            ("river",) if len(board) == 5 else ("turn",) if buckets else ("turn", "river")
        )
        self.ranges = np.array(ranges)
        self.dealt: NDArray[np.bool_] = self.ranges > 0
        self._held = _SPREAD_OUT[(self.dealt[0] | self.dealt[1])[_SPREAD_OUT]]
        self._width, self._rivers = _whole_rows(len(self._held)), rivers
        trees = [tree, *dict.fromkeys(filter(None, rivers))]
        numbers = {each: number for number, each in enumerate(trees)}
        nodes = np.concatenate([each.fork_table for each in trees])
        leaves = np.concatenate([each.leaf_table for each in trees])
        leaves[: len(rivers), -1] = [numbers[river] if river else 0 for river in rivers]
        locked: list[Numbers] = [np.empty((0, len(_MASKS)))]
        for node, chances in (locks or {}).items():
            nodes[[*tree.nodes[0], *tree.nodes[1]].index(node), -1] = sum(map(len, locked))
            locked.append(chances)
        levels, weights = self._packed(_levels_on(board), np.uint8), self._packed(self.ranges, np.float32)
        self._tables = SolverTables(
            np.array([(*map(len, t.nodes), len(t.leaves), t.sequences) for t in trees], np.int32),
            nodes,
            leaves,
            np.concatenate([each.price_table for each in trees]),
            kernel.HOLDINGS.take(self._held.take(np.arange(self._width), mode="wrap"), axis=0),
            levels,
            _buckets_of(levels, weights, buckets),
            buckets,
            self._pairs / float(self.ranges.sum(axis=1).prod()) if buckets else 1.0,
            weights,
            self._packed(np.concatenate(locked), np.float32),
            _zeros(self._memory_before(len(rivers), buckets)),
        )
        self._values: Numbers | None = None
        self._locks, self._head_start = locks or {}, 0

    def learning(self, passes: int, frames: int = 1) -> Iterator[None]:
        """Run `passes` passes, alternating between the players, and yield after each `frames` frames of work.

        The result does not depend on how the passes are divided.
        """
        if passes and not self.passes and len(self._held) > FEW_HOLDINGS and len(self.board) == 5:
            yield from self._sketching(frames)
        yield from self._passing(passes, frames)

    def _passing(self, passes: int, frames: int) -> Iterator[None]:
        sweeps = len(self._tables.levels) * self._width * _whole_rows(len(self.tree.leaves))
        at_once = max(frames * WORK_IN_A_FRAME // (sweeps + len(self._tables.memory)), 1)
        last = self.passes + passes
        while self.passes < last:
            numbers = np.arange(self.passes, min(self.passes + at_once, last))
            step = numbers // 2 + (self._head_start + 1.0)
            age, lately = np.square(step - 1), np.square(step / 1000)
            schedule = np.array([age / (age + REGRET_DISCOUNT), np.square(lately)], np.float32).T.copy()
            self._values = None
            # Count the passes first: Ctrl-C is raised only after the kernel has finished them.
            self.passes += len(numbers)
            kernel.solve(self._tables, int(numbers[0] % 2), schedule)
            yield

    def river(self, leaf: Node, tree: Tree, card: int, smoothing: float) -> "Solver":
        """Return a solver for the river `card` after a leaf of this turn, already solved if there are no
        buckets.
        To smooth each range, the player's starting range is mixed in with a share of `smoothing`.
        """
        board, arrived = (*self.board, card), self.ranges_at(leaf.line)
        shares = arrived.sum(axis=1, keepdims=True) / self.ranges.sum(axis=1, keepdims=True)
        widened = arrived + self.ranges * (smoothing * shares + 2 * LEAST_WEIGHT)
        ranges = [dealable(weights, board) for weights in widened]
        if not can_meet(*ranges):
            raise SolverError(f"With these ranges, {CODES[card]} cannot come on the river.")
        river = Solver(board, ranges, tree)
        if not self._tables.buckets:
            floats = 2 * tree.sequences * self._width
            place = card - sum([other < card for other in self.board])
            start = self._memory_before(self.tree.leaves.index(leaf), 0) + place * floats
            learned = self._unpacked(self._tables.memory[start : start + floats].reshape(-1, self._width))
            river._tables.memory[:] = river._packed(learned, np.float32).ravel()
        return river

    def chances(self, node: Node) -> Numbers:
        """Return [move, holding]: the average strategy, or the current one for a holding that never gets
        here.
        """
        regrets, sums = self._learned()[:, node.first : node.first + len(node.moves)].astype(float)
        weights = np.where(sums.any(axis=0), sums, regrets + ~regrets.any(axis=0))
        return self._unpacked(weights / weights.sum(axis=0))

    def ranges_at(self, line: Sequence[int]) -> Numbers:
        """Return [player, holding]: each range's weights after the moves in `line`."""
        ranges, node = self.ranges.copy(), self.tree.root
        for move in line:
            ranges[node.player] *= self.chances(node)[node.moves.index(move)]
            node = node.after[move]
        return ranges

    def values(self, node: Node) -> Numbers:
        """Return [move, holding]: the expected value in chips from this node on, with best play afterwards.
        It is NaN for a holding that is in neither range, or that no opposing holding can face here.
        """
        met = meeting(self.ranges_at(node.line)[1 - node.player])
        known = (met > UNVISITED) & (met > 1e-6 * met.max()) & self.dealt.any(axis=0)
        weighted = self._best_values()[node.first : node.first + len(node.moves)]
        values: Numbers = self._unpacked(weighted) * (self.tree.root.pot / np.where(known, met, np.nan))
        return values

    def best_results(self) -> tuple[float, float]:
        """Return the share of the pot that each player would win with a best response to the other."""
        first, second = (self._best_values()[:2] * self._tables.ranges).sum(axis=1, dtype=float).tolist()
        return first / self._pairs, second / self._pairs

    def exploitability(self) -> float:
        """What a best response would gain, in percent of the pot: the mean over the two seats."""
        return max(50 * (sum(self.best_results()) - 1), 0.0)

    def _sketching(self, frames: int) -> Iterator[None]:
        """Warm-start a river by solving a smaller game, in which one holding stands in for several like it.
        The first steps are rough anyway, so little accuracy is lost.
        """
        chosen = stand_ins(self._held, self.board)
        ranges = np.array([np.bincount(chosen, weights[self._held], len(_MASKS)) for weights in self.ranges])
        heaviest = ranges.max(axis=1, keepdims=True)
        sketch = Solver(self.board, list(ranges / heaviest), self.tree, locks=self._locks)
        yield from sketch._passing(2 * SKETCH_STEPS, frames)

        columns = np.zeros(len(_MASKS), np.intp)
        columns[sketch._held] = np.arange(len(sketch._held))
        columns = columns.take(chosen.take(np.arange(self._width), mode="wrap"))
        regrets, sums = sketch._learned().take(columns, 2, self._learned(), "clip")
        # Regrets grow with the opponent's range, and the average with the holding's own weight.
        regrets *= heaviest.astype(np.float32)[1 - self.tree.players]
        shares = self._tables.ranges / np.maximum(sketch._tables.ranges[:, columns], np.float32(LEAST_WEIGHT))
        sums *= shares[self.tree.players]
        # Each holding has its own locked probabilities, so a stand-in's average does not apply.
        for node in self._locks:
            sums[node.first : node.first + len(node.moves)] = 0
        self._head_start = SKETCH_STEPS

    @cached_property
    def _pairs(self) -> float:
        """The weight of all the ways in which both ranges can be dealt."""
        return float((self.ranges[0] * meeting(self.ranges[1])).sum())

    def _learned(self) -> Singles:
        """Return what the solver has accumulated for this street, as an array with three axes.

        The first is 0 for the regrets (how much better each move would have done) and 1 for the summed
        strategies. The second picks a sequence of a player's own moves, and the third his hole cards.
        """
        return self._tables.memory[: 2 * self.tree.sequences * self._width].reshape(2, -1, self._width)

    def _best_values(self) -> Numbers:
        if self._values is None:
            values = np.zeros((self.tree.sequences, self._width), np.float32)
            kernel.solve(self._tables, 0, np.zeros((2, 2), np.float32), values)
            self._values = values
        return self._values

    def _memory_before(self, leaf: int, buckets: int) -> int:
        """Count the floats of memory for this street, and for the rivers that follow its first
        `leaf` leaves.
        """
        onward = sum([river.sequences for river in self._rivers[:leaf] if river])
        return 2 * (self._width * self.tree.sequences + RIVERS * (buckets or self._width) * onward)

    def _packed(self, table: NDArray[Any], dtype: Any) -> NDArray[Any]:
        """Keep only the columns of the holdings in play, and pad them with zeros to a multiple of `ROW`."""
        packed = np.zeros((len(table), self._width), dtype)
        packed[:, : len(self._held)] = table.take(self._held, axis=1)
        return packed

    def _unpacked(self, packed: Numbers) -> Numbers:
        table = np.zeros((len(packed), len(_MASKS)))
        table[:, self._held] = packed[:, : len(self._held)]
        return table


def dealable(weights: Numbers, board: Sequence[int]) -> Numbers:
    """Return a range without the holdings that the board blocks, scaled so that its largest weight is 1."""
    left: Numbers = np.multiply(weights, _free_of(tuple(board)))
    left /= left.max() or 1.0
    left[left < LEAST_WEIGHT] = 0
    return left


@lru_cache(maxsize=8)
def _free_of(board: tuple[int, ...]) -> Numbers:
    free: Numbers = (_MASKS & sum([1 << card for card in board]) == 0).astype(float)
    return free


def meeting(weights: Numbers) -> Numbers:
    """For each holding, return the total weight of the range's holdings that share no card with it."""
    with_card = np.bincount(_CARDS[:, 0], weights, 52) + np.bincount(_CARDS[:, 1], weights, 52)
    met: Numbers = weights.sum() + weights - with_card[_CARDS[:, 0]] - with_card[_CARDS[:, 1]]
    return met


def can_meet(one: Numbers, other: Numbers) -> bool:
    """Whether some holding of each range can be dealt together."""
    fewer, more = sorted([np.count_nonzero(one), np.count_nonzero(other)])
    return bool(fewer and (more > MOST_BLOCKED or ((one > 0) * meeting((other > 0).astype(float))).any()))


def bytes_needed(holdings: int, tree: Tree, times: int = 1) -> int:
    """Estimate the memory for a tree that is played on `times` boards: regrets, strategy sums and scratch."""
    width = _whole_rows(holdings)
    kept, passing = 2 * times * tree.sequences, tree.sequences + 2 * _whole_rows(len(tree.leaves))
    return 4 * width * (kept + passing) + BYTES_IN_A_FORK * tree.sequences


def _whole_rows(count: int) -> int:
    return -(-count // ROW) * ROW


@lru_cache(maxsize=8)
def _levels_on(board: tuple[int, ...]) -> Bytes:
    rivers = [[card] for card in range(52) if card not in board] if len(board) == 4 else [[]]
    return kernel.rank_runouts(board, np.array(rivers, np.uint8)).levels


def _buckets_of(levels: Bytes, ranges: Singles, count: int) -> Bytes:
    """Return [river, level]: the bucket of each level of strength. Buckets hold similar shares of the two
    ranges, but are smaller among the strongest hands, which win the large pots.
    """
    if not count:
        return np.zeros((len(levels), LEVELS), np.uint8)
    both = ranges[0] / ranges[0].sum(dtype=float) + ranges[1] / ranges[1].sum(dtype=float)
    mass = np.array([np.bincount(row, both, LEVELS) for row in levels])
    mass[:, 0] = 0
    place = (mass.cumsum(axis=1) - mass / 2) / np.maximum(mass.sum(axis=1, keepdims=True), UNVISITED)
    top = np.square(np.square(np.square(place)))
    buckets: Bytes = np.minimum(count * (place + TOP_HEAVY * (top - place)), count - 1).astype(np.uint8)
    return buckets


def _zeros(count: int) -> Singles:
    """Zeros that start on a cache line."""
    zeros = np.zeros(count + ROW, np.float32)
    start = -zeros.ctypes.data // zeros.itemsize % ROW
    return zeros[start : start + count]
