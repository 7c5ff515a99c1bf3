"""`expert` solves a heads-up turn or river again at each choice, from the start of the street.

Its own earlier moves are locked, so its range is the one that it really has. The opponent's real bets are in
the tree: to take one for the nearest usual size would be easy to exploit.
"""

import math
from collections.abc import Generator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import RIVER, TURN, Spot
from poker_ai.brains.pro.reads import Read
from poker_ai.brains.pro.sizes import POT_COMMITTED
from poker_ai.brains.pro.streets import SeatRange
from poker_ai.brains.pro.turns import NEVER, Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.solver.postflop import Numbers, Solver, dealable
from poker_ai.solver.tree import FOLDED, BetSizes, Fork, Sizing, Tree, river_after

# In pots, and chosen with `benchmarks.rivers`. The first wager off the line has the most sizes, and there is
# none after the last that is listed. On the turn each size also costs a river.
SIZES = {
    TURN: (BetSizes((0.33, 0.75, 2.0), (0.8,)), BetSizes((), (0.8,)), BetSizes((), (1.0,))),
    RIVER: (BetSizes((0.3, 0.75, 1.75), (0.6, 1.5)), BetSizes((), (0.6, 1.5)), BetSizes((), (1.0,))),
}
ALL_IN_WITHIN = {TURN: 2.5, RIVER: 6.0}  # pots. A larger all-in is slow to settle, and is solved if it comes
RIVER_TO_COME = BetSizes((0.5, 1.25), (1.0,), most_raises=2)  # as it is seen from the turn
STEPS, BUCKETS = {TURN: 80, RIVER: 150}, 16
LEAVES_IN_A_FRAME = 12  # whose rivers are built
MOST_RAISES = 10  # on a street: a longer war of least raises is left to the networks

# The share of the opponent who is taken to move as he was read, rather than as the solver would. Without it,
# a bet that the solver never makes would come from no hands. A firm read makes it all of him.
AS_READ_WITHIN_A_STREET, AS_READ_BETWEEN_STREETS = 0.1, 0.3
FIRM_LEANING, FIRM_EXCESS = 0.7, 0.75
LEAST_SHARE = 1e-5  # of a range's heaviest holding, so that every holding has a strategy
LEAST_LIKELY = 0.01  # of his range: the rarest that a move of his is taken to be
LEAST_CHANCE = 0.002  # of each of its own locked moves, since a habit or a script may have made any


class Step(NamedTuple):
    """One move of the hand, as the solving seat saw it."""

    turn: Turn  # its own, or the public one for the opponent's move
    row: int
    total: int  # what the mover then had in front of him
    before: tuple[SeatRange, ...]
    after: SeatRange  # the mover's
    read: Read | None  # on the opponent's move
    chances: Floats | None  # [move, holding], at its own


class SolvedTurn(Turn):
    """A turn with the solver's policy, values and ranges in place of the networks'."""

    is_solved = True

    def __init__(self, turn: Turn, solver: Solver, fork: Fork) -> None:
        spot, ranges = turn.spot, list(turn.ranges)
        for seat, weights in zip(_pair(spot), solver.ranges_at(fork.line), strict=True):
            ranges[seat] = SeatRange(turn.street, weights + 1e-9 * turn.ranges[seat].weights)
        super().__init__(turn.weights, spot, tuple(ranges), turn.sizes)
        moves = [FOLDED, fork.price, *turn.sizes]
        rows = [moves.index(move) for move in fork.moves]
        self.policy, self.values = np.zeros_like(turn.policy), np.full_like(turn.policy, NEVER)
        chances, values = solver.chances(fork), solver.values(fork) / self.pot
        self.policy[rows] = np.where(chances.any(axis=0), chances, turn.policy[rows])
        self.values[rows] = np.where(np.isfinite(values), values, turn.values[rows])
        self.values[FOLDS] = 0 if spot.cost else NEVER
        self.likelihoods = self.policy + LEAST_CHANCE
        # For each move that the opponent must answer on the turn, the chance that he checks or calls.
        self.stays = {
            move: solver.chances(his)[his.moves.index(his.price)].astype(np.float32)
            for move, his in fork.after.items()
            if his.moves and spot.street == TURN
        }


def can_solve(spot: Spot) -> bool:
    """The solver counts chips, so with prizes at stake the networks decide."""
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
    pins = {tree.at(line[:at]): _pins(step, tree.at(line[:at])) for at, step in enumerate(played)}
    weights = _weights_at(played[0].before if played else turn.ranges, steps[:first], root, me)
    ranges = [dealable(each + LEAST_SHARE * each.max(), turn.street.board) for each in weights]
    solver = Solver(turn.street.board, ranges, tree, rivers, BUCKETS * (street == TURN), pins)
    yield
    yield from solver.learning(2 * STEPS[street])
    solved = SolvedTurn(turn, solver, tree.at(line))
    yield
    return solved


def _pair(spot: Spot) -> list[int]:
    return [seat for seat, live in enumerate(spot.live) if live]


def _start_of_the_street(turn: Turn, steps: Sequence[Step]) -> int:
    """The first of the moves since which the same two have taken turns on this street, by our own rules."""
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
    """The two ranges as they were read. After a solved turn, his is partly as the solver left it."""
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
    """0 to 1: how far the read says that his move is not what the policy's would be."""
    if not (read := step.read):
        return 0.0
    leaning = max(abs(read.leanings[min(step.row, RAISES)]), abs(read.light)) / FIRM_LEANING
    return min(max(leaning, read.excess / FIRM_EXCESS), 1.0)


def _pins(step: Step, fork: Fork) -> Numbers:
    """[move, holding]: the chances that are fixed at an earlier move."""
    turn, made = step.turn, fork.moves.index(step.total)
    pins = np.zeros((len(fork.moves), len(step.after.weights)))
    if step.chances is not None:
        moves = [FOLDED, fork.price, *turn.sizes]
        for at, move in enumerate(fork.moves):
            pins[at] = LEAST_CHANCE + (step.chances[moves.index(move)] if move in moves else 0)
        locked: Numbers = pins / pins.sum(axis=0)
        return locked
    before = step.before[turn.spot.actor].weights
    likelihood = step.after.weights / np.maximum(before, 1e-9)
    usual = max(
        float(turn.likelihoods[step.row] @ before), LEAST_LIKELY, step.read.at_least if step.read else 0
    )
    likelihood *= min(usual, 1 / float(likelihood.max()))
    share = AS_READ_WITHIN_A_STREET + (1 - AS_READ_WITHIN_A_STREET) * _firmness(step)
    pins[made] = share * likelihood
    if len(pins) > 1:  # which other move he makes is of no account here
        pins[0 if made else 1] = share * (1 - likelihood)
    return pins


def _sizing(line: tuple[int, ...], own_sizes: Mapping[int, Sequence[int]]) -> Sizing:
    """The line that was played, and a few sizes beside it. `own_sizes` is by the moves that come before."""

    def sizing(fork: Fork) -> Sequence[int]:
        depth = len(fork.line)
        if fork.line == line[:depth]:
            return [*own_sizes.get(depth, _usual(fork, 0)), *line[depth : depth + 1]]
        parted = next((at for at, move in enumerate(line) if fork.line[at] != move), len(line))
        return _usual(fork, len({*fork.line[parted:]} - {0, *line[:parted]}))

    return sizing


def _usual(fork: Fork, wagers_off_the_line: int) -> list[int]:
    street, price = fork.betting.street, fork.price
    if wagers_off_the_line >= len(SIZES[street]) or not (sizes := SIZES[street][wagers_off_the_line](fork)):
        return []
    most = fork.raise_to(math.inf)
    sizes = [most if to - price >= POT_COMMITTED[0] * (fork.reach - price) else to for to in sizes]
    return [*sizes, most] if most - price <= ALL_IN_WITHIN[street] * (fork.pot + fork.cost) else sizes
