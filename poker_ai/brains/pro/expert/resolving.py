"""Solving a street again at each turn, from its start, with the seat's earlier moves locked.

The opponent's real bets are in the tree: to take one for the nearest usual size would be easy to exploit.
A solve is a pure function of the line and the reads, and never of the seat's own cards.
"""

from collections.abc import Generator, Sequence
from dataclasses import replace
from itertools import repeat
from threading import Lock
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import clamp, log_odds_of, percentiles
from poker_ai.brains.pro.expert import trees
from poker_ai.brains.pro.line.spot import TURN, Line
from poker_ai.brains.pro.ranges.following import NEVER_ZERO, UNHEARD_OF, Node, narrowed
from poker_ai.brains.pro.ranges.reads import Reads
from poker_ai.brains.pro.sound import features
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.sound.prize_risk import with_prizes
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.solver.postflop import Numbers, Solver, dealable
from poker_ai.solver.tree import FOLDED, Fork, Tree, river_after

# How much of the opponent is taken to be as he was read, rather than as the solver would play him. Some
# always is, or a bet that the solver never makes would come from no hands. A firm read makes it all.
AS_READ_WITHIN_A_STREET, AS_READ_BETWEEN_STREETS = 0.1, 0.5
FIRM_LEANING, FIRM_EXCESS = 0.7, 0.75
LEAST_SHARE = 1e-5  # of a range's heaviest holding, so that every holding has a strategy
MOST_RAISES = 10  # on a street: a longer war of least raises is left to the fitted policy
MOST_KEPT = 48  # solves, of about 150 kB

Thinking = Generator[None, None, "Solved"]


class Solved(NamedTuple):
    """What is kept of the solve at one of the seat's turns."""

    node: Node  # with the solver's policy, values and ranges
    moves: list[int]
    chances: Numbers  # [move, holding]
    stays: dict[int, Numbers]  # for each move that he must answer: the chance that he checks or calls
    frames: int  # that it took


_kept: dict[tuple[Node, tuple[int, ...]], Solved] = {}  # oldest first. No `lru_cache` can hold a generator
_keeping = Lock()


class Resolving:
    """One seat's solves in a hand. `nodes` are those before each move of its line, and the one at its end."""

    # The share of the usual doubt in his range. With all of it, it bets at hands that he folded long ago.
    doubt = 0.5

    def __init__(self, line: Line, nodes: Sequence[Node], reads: Reads) -> None:
        self._line, self._reads = line, reads
        self.nodes = list(nodes)  # each is replaced as it is solved
        self._fitted = nodes
        self._mine: dict[int, Solved] = {}  # by place in the line

    def now(self, offered: Node, tried: int) -> Generator[None, None, Node]:
        """Solve the turn at hand if it can, yielding after each frame's work. `tried` is one more size."""
        at = len(self._fitted) - 1
        if not self._can_solve(at):
            return offered
        sizes = _with(features.sizes(offered.spot), tried, offered)
        if solved := _recall((self._fitted[at], sizes)):  # as long as the first time, whoever thought then
            yield from repeat(None, solved.frames)
        for earlier, move in enumerate(self._line.moves):
            if move.seat == self._line.seat and self._can_solve(earlier):
                self._mine[earlier] = yield from self.solved_before(earlier)
                self.nodes[earlier] = self._mine[earlier].node
        return replace((yield from self._solved(at, sizes)).node, spot=offered.spot)

    def solved_before(self, at: int) -> Thinking:
        """The solve at an earlier turn of its own, with the size that it then chose among the usual ones."""
        node = self._fitted[at]
        return self._solved(at, _with(features.sizes(node.spot), self._move_at(at), node))

    def _solved(self, at: int, sizes: tuple[int, ...]) -> Thinking:
        key = self._fitted[at], sizes
        if solved := _recall(key):
            return solved
        first, mine = self._start_of(at), self._mine
        root, line = self._fitted[first], tuple([self._move_at(each) for each in range(first, at)])
        assert root.board is not None
        street, frames = root.spot.street, 2
        own_sizes = {each - first: solved.moves for each, solved in mine.items() if each >= first}
        yield
        tree = Tree(root.spot.betting, trees.sizing_along(line, {**own_sizes, len(line): sizes}))
        yield
        rivers = []
        for leaf in tree.leaves if street == TURN else ():
            rivers.append(river_after(leaf, trees.RIVER_TO_COME))
            if len(rivers) % trees.LEAVES_IN_A_FRAME == 0:
                frames += 1
                yield
        pins = {}
        for each in range(first, at):
            fork = tree.at(line[: each - first])
            pins[fork] = _locked(mine[each]) if each in mine else self._as_read(each, fork)
        ranges = self._ranges_at(first)
        solver = Solver(root.board.cards, ranges, tree, rivers, trees.BUCKETS * (street == TURN), pins)
        yield
        for _ in solver.learning(2 * trees.STEPS[street]):
            frames += 1
            yield
        solved = _read_off(solver, tree.at(line), self._fitted[at], sizes, frames + 2)
        with _keeping:
            _kept[key] = solved
            if len(_kept) > MOST_KEPT:
                del _kept[next(iter(_kept))]
        yield
        return solved

    def _can_solve(self, at: int) -> bool:
        spot = self._fitted[at].spot
        heads_up = spot.street >= TURN and sum(spot.live) == 2
        return heads_up and spot.reach > spot.bets[spot.actor] and spot.raises <= MOST_RAISES

    def _start_of(self, at: int) -> int:
        """The first node since which the same two have taken turns on this street, by our own rules."""
        while at and self._can_solve(at - 1):
            before, move, spot = self._fitted[at - 1].spot, self._line.moves[at - 1], self._fitted[at].spot
            is_whole = self._move_at(at - 1) >= min(before.price, before.reach)
            if (
                before.street != spot.street
                or before.after(move.kind, move.paid).actor != spot.actor
                or not is_whole
            ):
                break
            at -= 1
        return at

    def _move_at(self, at: int) -> int:
        spot, move = self._fitted[at].spot, self._line.moves[at]
        return FOLDED if move.kind == FOLDS else min(spot.bets[move.seat] + move.paid, spot.reach)

    def _firmness(self, at: int) -> float:
        """0 to 1: how far the reads say that his move there is not what `pro`'s would be."""
        move = self._line.moves[at]
        read = self._reads.of(move, self._fitted[at].spot)
        leaning = max(abs(read.leanings[move.kind]), abs(read.light)) / FIRM_LEANING
        return clamp(max(leaning, self._fitted[at + 1].wild * (move.kind == RAISES) / FIRM_EXCESS))

    def _as_read(self, at: int, fork: Fork) -> Numbers:
        """Pins for a part of the opponent: he makes the move that he made as often as he was read to."""
        share = AS_READ_WITHIN_A_STREET + (1 - AS_READ_WITHIN_A_STREET) * self._firmness(at)
        seat, after = self._line.moves[at].seat, self._fitted[at + 1]
        likelihood = after.read[seat] / np.maximum(self._fitted[at].read[seat], 1e-30)
        likelihood *= min(max(after.chance, UNHEARD_OF), 1 / float(likelihood.max()))
        pins, made = np.zeros((len(fork.moves), len(likelihood))), fork.moves.index(self._move_at(at))
        pins[made] = share * likelihood
        if len(pins) > 1:  # which other move he makes is of no account here
            pins[0 if made else 1] = share * (1 - likelihood)
        return pins

    def _ranges_at(self, first: int) -> list[Numbers]:
        """As the fitted policy has them, or else as a solve just before left them."""
        root, me, mine = self._fitted[first], self._line.seat, self._mine
        assert root.board is not None
        him = next(seat for seat, live in enumerate(root.spot.live) if live and seat != me)
        own, his = root.own[me], self.doubt * root.read[him] + (1 - self.doubt) * root.own[him]
        if before := [each for each in mine if first - 2 <= each < first]:
            solved, move = mine[last := before[-1]], self._move_at(last)
            own = (
                solved.node.own[me] * _locked(solved)[solved.moves.index(move)]
                if move in solved.moves
                else own
            )
            by_solver = solved.node.read[him]
            if move in solved.stays and first == last + 2 and self._line.moves[last + 1].kind == STAYS:
                by_solver = narrowed(by_solver, solved.stays[move], root.fitted.named.doubt_after_flop)
            his_moves = [each for each in range(self._start_of(last), first) if each not in mine]
            as_read = 1 - (1 - AS_READ_BETWEEN_STREETS) * (1 - max(map(self._firmness, his_moves), default=0))
            his = as_read * his + (1 - as_read) * _shares(by_solver * root.board.possible)
        both = own, his
        return [
            dealable(each + LEAST_SHARE * each.max(), root.board.cards)
            for each in (both if me < him else both[::-1])
        ]


def forget_solves() -> None:
    _kept.clear()


def _recall(key: tuple[Node, tuple[int, ...]]) -> Solved | None:
    with _keeping:
        if solved := _kept.pop(key, None):
            _kept[key] = solved
    return solved


def _with(sizes: tuple[int, ...], move: int, node: Node) -> tuple[int, ...]:
    """The usual sizes, and that of a move if it is a raise by another."""
    spot = node.spot
    if (move := min(move, spot.reach)) <= spot.price:
        return sizes
    return sizes if move in [min(size, spot.reach) for size in sizes] else tuple(sorted((*sizes, move)))


def _locked(solved: Solved) -> Numbers:
    """What it did, with a floor: a habit or a script may have made a move that the solver would not."""
    chances = solved.chances + NEVER_ZERO
    locked: Numbers = chances / chances.sum(axis=0)
    return locked


def _shares(weights: Numbers) -> Floats:
    shares: Floats = (weights / weights.sum()).astype(np.float32)
    return shares


def _read_off(solver: Solver, fork: Fork, node: Node, sizes: tuple[int, ...], frames: int) -> Solved:
    """The solver's answer, in the form that the later stages take."""
    spot, board = node.spot, node.board
    assert board is not None
    me, him, ranges = spot.actor, spot.opponents[0], solver.ranges_at(fork.line)
    own, his = _shares(ranges[fork.player]), _shares(ranges[1 - fork.player])
    chances, values = solver.chances(fork), solver.values(fork)
    stay = fork.moves.index(fork.price)
    rows = [fork.moves.index(min(max(size, fork.price), fork.reach)) for size in sizes]
    raises = np.array([chances[row] * (row > stay) / rows.count(row) for row in rows]).reshape(-1, len(own))
    going_on, raising = chances[stay:].sum(axis=0), raises.sum(axis=0)
    equity = board.equity(his)
    odds = Odds(
        log_odds_of(going_on.astype(np.float32)),
        log_odds_of((raising / np.maximum(going_on, 1e-9)).astype(np.float32)),
        np.log(raises + 1e-9).astype(np.float32),
        sizes,
        equity,
        equity,
        equity,
        percentiles(equity, own),
        own,
        solved=1.0,
    )
    node = replace(
        node,
        own=(*node.own[:me], own, *node.own[me + 1 :]),
        read=(*node.read[:him], his, *node.read[him + 1 :]),
        solved=with_prizes(node.fitted.named, odds, spot),
        values=values[[stay, *rows]].astype(np.float32),
    )
    stays = {
        move: solver.chances(his_turn)[his_turn.moves.index(his_turn.price)].astype(np.float32)
        for move, his_turn in fork.after.items()
        if his_turn.moves and spot.street == TURN
    }
    return Solved(node, fork.moves, chances.astype(np.float32), stays, frames)
