"""`expert` re-solves a heads-up turn or river at each decision, from the start of the street.

The nodes of its own earlier moves are locked, so its range is the one that it really has. The opponent's real
bets are in the tree, since rounding one to the nearest usual size would be easy to exploit.
"""

import math
from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import RIVER, TURN, Spot
from poker_ai.brains.pro.reads import Read
from poker_ai.brains.pro.repeatable import dot
from poker_ai.brains.pro.sizes import POT_COMMITTED
from poker_ai.brains.pro.streets import SeatRange
from poker_ai.brains.pro.turns import NEVER, Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.solver.postflop import Numbers, Solver, dealable
from poker_ai.solver.tree import FOLDED, BetSizes, Node, Sizing, Tree, river_after

# The bet and raise sizes that the solver tries, as fractions of the pot. `benchmarks.rivers` chose them.
# Counting from the last move that was really made, the first entry is for the next bet or raise, the second
# for the one after, and so on. No raise follows the last entry. On the turn, each size adds a river subtree.
SIZES = {
    TURN: (BetSizes((0.33, 0.75, 2.0), (0.8,)), BetSizes((), (0.8,)), BetSizes((), (1.0,))),
    RIVER: (BetSizes((0.3, 0.75, 1.75), (0.6, 1.5)), BetSizes((), (0.6, 1.5)), BetSizes((), (1.0,))),
}
# The largest all-in that the solver tries, as a multiple of the pot. A larger one converges slowly, so it is
# in the tree only if a player really makes it.
ALL_IN_WITHIN = {TURN: 2.5, RIVER: 6.0}
RIVER_TO_COME = BetSizes((0.5, 1.25), (1.0,), most_raises=2)  # the river's sizes within a solve of the turn
STEPS, BUCKETS = {TURN: 80, RIVER: 150}, 16
LEAVES_IN_A_FRAME = 12  # how many of the turn's leaves get their river subtrees built in one frame
MOST_RAISES = 10  # on one street. A longer run of minimum raises is left to the networks

# The share of the opponent's range that is assumed to move as he was read to, and not as the solver would.
# Without it, a bet that the solver never makes would have an empty range. A firm read raises the share to 1.
AS_READ_WITHIN_A_STREET, AS_READ_BETWEEN_STREETS = 0.1, 0.3
FIRM_LEANING, FIRM_EXCESS = 0.7, 0.75
# Added to each holding, as a share of the range's largest weight, so that all get a strategy.
LEAST_SHARE = 1e-5
LEAST_LIKELY = 0.01  # a floor on the frequency of a move that the opponent really made
# Added to each move at the NPC's locked nodes, since a habit or a script may have made any move.
LEAST_CHANCE = 0.002


class Step(NamedTuple):
    """One move of the hand, as the solving seat saw it."""

    turn: Turn  # the NPC's own turn, or the public turn for an opponent's move
    row: int
    total: int  # the mover's total bet on the street after the move
    before: tuple[SeatRange, ...]
    after: SeatRange  # the mover's range after the move
    read: Read | None  # on the opponent's move
    chances: Floats | None  # [move, holding], for the NPC's own moves only


class SolvedTurn(Turn):
    """A turn with the solver's policy, values and ranges in place of the networks'."""

    is_solved = True

    def __init__(self, turn: Turn, solver: Solver, node: Node) -> None:
        spot, ranges = turn.spot, list(turn.ranges)
        for seat, weights in zip(_pair(spot), solver.ranges_at(node.line), strict=True):
            ranges[seat] = SeatRange(turn.street, weights + 1e-9 * turn.ranges[seat].weights)
        super().__init__(turn.weights, spot, tuple(ranges), turn.sizes)
        moves = [FOLDED, node.price, *turn.sizes]
        rows = [moves.index(move) for move in node.moves]
        self.policy, self.values = np.zeros_like(turn.policy), np.full_like(turn.policy, NEVER)
        chances, values = solver.chances(node), solver.values(node) / self.pot
        self.policy[rows] = np.where(chances.any(axis=0), chances, turn.policy[rows])
        self.values[rows] = np.where(np.isfinite(values), values, turn.values[rows])
        self.values[FOLDS] = 0 if spot.cost else NEVER
        self.likelihoods = self.policy + LEAST_CHANCE
        # For each move that the opponent must answer on the turn, the chance that he checks or calls.
        self.stays = {
            move: solver.chances(his)[his.moves.index(his.price)].astype(np.float32)
            for move, his in node.after.items()
            if his.moves and spot.street == TURN
        }


def can_solve(spot: Spot) -> bool:
    """Whether the solver can take this spot. It counts chips, so prizes leave the spot to the networks."""
    heads_up = spot.street >= TURN and sum(spot.live) == 2 and not spot.has_prizes
    return heads_up and spot.effective_stack > spot.bets[spot.actor] and spot.raises <= MOST_RAISES


def solving(turn: Turn, steps: Sequence[Step]) -> Generator[None, None, SolvedTurn]:
    """Solve a turn that came after these moves, and yield after each frame's work."""
    first = _start_of_the_street(turn, steps)
    played, me, street = steps[first:], turn.spot.actor, turn.spot.street
    root, line = played[0].turn.spot if played else turn.spot, tuple([step.total for step in played])
    own = [*(step.turn for step in played), turn]
    yield
    tree = Tree(
        root.betting, _sizing(line, {at: each.sizes for at, each in enumerate(own) if each.spot.actor == me})
    )
    yield
    rivers = []
    for leaf in tree.leaves if street == TURN else ():
        rivers.append(river_after(leaf, RIVER_TO_COME))
        if len(rivers) % LEAVES_IN_A_FRAME == 0:
            yield
    locks = {tree.at(line[:at]): _locks(step, tree.at(line[:at])) for at, step in enumerate(played)}
    weights = _weights_at(played[0].before if played else turn.ranges, steps[:first], root, me)
    ranges = [dealable(each + LEAST_SHARE * each.max(), turn.street.board) for each in weights]
    solver = Solver(turn.street.board, ranges, tree, rivers, BUCKETS * (street == TURN), locks)
    yield
    yield from solver.learning(2 * STEPS[street])
    solved = SolvedTurn(turn, solver, tree.at(line))
    yield
    return solved


def _pair(spot: Spot) -> list[int]:
    return [seat for seat, live in enumerate(spot.live) if live]


def _start_of_the_street(turn: Turn, steps: Sequence[Step]) -> int:
    """The index of the step at which the solve starts.

    From there on, the same two players have taken turns on this street, and their moves are legal by our
    rules.
    """
    first, spot = len(steps), turn.spot
    while first:
        before, total = steps[first - 1].turn.spot, steps[first - 1].total
        is_whole = total >= min(before.price, before.effective_stack)
        follows = (
            before.street == spot.street
            and before.after(STAYS, total - before.bets[before.actor]).actor == spot.actor
        )
        if not (can_solve(before) and is_whole and follows):
            break
        first, spot = first - 1, before
    return first


def _weights_at(ranges: tuple[SeatRange, ...], earlier: Sequence[Step], root: Spot, me: int) -> list[Floats]:
    """The two ranges at the root. After a solved turn, the opponent's is blended with that solve's."""
    weights: dict[int, Floats] = {seat: ranges[seat].weights for seat in _pair(root)}
    him = next(seat for seat in weights if seat != me)
    for at, step in enumerate(earlier[-2:], -len(earlier[-2:])):
        if isinstance(step.turn, SolvedTurn) and (at == -1 or earlier[-1].row == STAYS):
            solved = step.turn.ranges[him].weights * ranges[him].street.combos
            solved = solved * (step.turn.stays.get(step.total, 1) if at == -2 else 1)
            firmness = max([_firmness(each) for each in earlier if each.turn.spot.street == TURN])
            as_read = AS_READ_BETWEEN_STREETS + (1 - AS_READ_BETWEEN_STREETS) * firmness
            weights[him] = as_read * weights[him] + (1 - as_read) / max(solved.sum(), 1e-20) * solved
    return list(weights.values())


def _firmness(step: Step) -> float:
    """How strongly the read says that this move differs from the policy, from 0 to 1."""
    if not (read := step.read):
        return 0.0
    leaning = max(abs(read.leanings[min(step.row, RAISES)]), abs(read.light)) / FIRM_LEANING
    return min(max(leaning, read.excess / FIRM_EXCESS), 1.0)


def _locks(step: Step, node: Node) -> Numbers:
    """[move, holding]: the probabilities to lock at the node of an earlier move.

    The NPC's own node is locked fully. At the opponent's, only a share of each holding is.
    """
    turn, made = step.turn, node.moves.index(step.total)
    locks = np.zeros((len(node.moves), len(step.after.weights)))
    if step.chances is not None:
        moves = [FOLDED, node.price, *turn.sizes]
        for at, move in enumerate(node.moves):
            locks[at] = LEAST_CHANCE + (step.chances[moves.index(move)] if move in moves else 0)
        locked: Numbers = locks / locks.sum(axis=0)
        return locked
    before = step.before[turn.spot.actor].weights
    likelihood = step.after.weights / np.maximum(before, 1e-9)
    usual = max(
        float(dot(turn.likelihoods[step.row], before)), LEAST_LIKELY, step.read.at_least if step.read else 0
    )
    likelihood *= min(usual, 1 / float(likelihood.max()))
    share = AS_READ_WITHIN_A_STREET + (1 - AS_READ_WITHIN_A_STREET) * _firmness(step)
    locks[made] = share * likelihood
    if len(locks) > 1:  # it does not matter which other move takes the rest of the locked share
        locks[0 if made else 1] = share * (1 - likelihood)
    return locks


def _sizing(line: tuple[int, ...], own_sizes: Mapping[int, Sequence[int]]) -> Sizing:
    """The tree's sizes: the bets that were really made, and a few others.

    `own_sizes` has the NPC's sizes at each of its nodes, keyed by depth.
    """

    def sizing(node: Node) -> Sequence[int]:
        depth = len(node.line)
        if node.line == line[:depth]:
            return [*own_sizes.get(depth, _usual(node, 0)), *line[depth : depth + 1]]
        parted = next((at for at, move in enumerate(line) if node.line[at] != move), len(line))
        return _usual(node, len({*node.line[parted:]} - {0, *line[:parted]}))

    return sizing


def _usual(node: Node, wagers_off_the_line: int) -> list[int]:
    street, price = node.betting.street, node.price
    if wagers_off_the_line >= len(SIZES[street]) or not (sizes := SIZES[street][wagers_off_the_line](node)):
        return []
    most = node.raise_to(math.inf)
    sizes = [most if to - price >= POT_COMMITTED[0] * (node.effective_stack - price) else to for to in sizes]
    return [*sizes, most] if most - price <= ALL_IN_WITHIN[street] * (node.pot + node.cost) else sizes
