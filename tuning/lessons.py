"""Spots from `hard`'s own play, each with what the solver would do there, for `tuning.teaching`.

Nobody holds cards: a move is drawn by how often the range makes it. Where the solver has no say, on the flop
or among three or more, the lesson is what the network does already.
"""

import math
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from poker_ai.brains.pro.curves import sigmoid
from poker_ai.brains.pro.expert.resolving import Resolving, Solved, Thinking
from poker_ai.brains.pro.line.spot import FLOP, NOBODY, PREFLOP, TURN, Line, Move, Spot, first_spot
from poker_ai.brains.pro.ranges.following import Node, choices_at, follow
from poker_ai.brains.pro.ranges.reads import NO_READ, Read, Reads
from poker_ai.brains.pro.sound import features, network
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.stepping import at_once
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.solver.tree import FOLDED
from poker_ai.table import Stakes
from tuning.gradient import Array
from tuning.traversal import BLIND, STACKS, STRUCTURES

HOLDINGS_KEPT = 96  # from each spot
OUTSIDE_THE_RANGE = 0.15  # of them, so that a loose player's extra hands are played sensibly too
RIVERS_AFTER_A_TURN = 4  # a river costs far less to solve
# In so many hands one seat is a stranger, who teaches nothing. He often bets in sizes of his own, and in some
# of those hands he is known to be wild or to call with anything.
STRANGERS, OWN_SIZES, KNOWN = 0.6, 0.35, 0.3
KEENER = 1.6  # on the chance of a raise: large pots are rare, and matter most


class SolvedLesson(NamedTuple):
    spot: Array
    holdings: Array  # [holding, feature]
    street: int
    solved: bool
    pot: float  # in big blinds
    facing: bool
    may_raise: bool
    chances: Array  # [holding, output]: of going on, of raising if so, and of each size if so
    values: Array  # [holding, a check or call and then each size], in pots


class KnownHabits(Reads):
    """The same read on every move of one seat."""

    def __init__(self, seat: int, read: Read) -> None:
        self._seat, self._read = seat, read

    def of(self, move: Move, spot: Spot) -> Read:
        if move.seat != self._seat:
            return NO_READ
        return self._read if move.kind == RAISES else Read(self._read.leanings)


class AfterFittedPlay(Resolving):
    """The seat's earlier moves on the street are locked as the network made them."""

    doubt = 0.2  # the network is shown the doubted read, and so learns to allow for the doubt

    def solved_before(self, at: int) -> Thinking:
        yield from ()
        node = self.nodes[at]
        spot, choices = node.spot, choices_at(node)
        stay = min(spot.price, spot.reach)
        rows = [FOLDED if spot.cost else stay, stay, *(min(size, spot.reach) for size in choices.sizes)]
        moves = sorted(set(rows))
        return Solved(node, moves, np.equal.outer(moves, rows) @ choices.chances.clip(0), {}, 0)


class TaughtHand:
    def __init__(self, fitted: Weights, number: int) -> None:
        self._fitted, self._rng, self._picker = fitted, (rng := Random(number)), np.random.default_rng(number)
        count = 2 if rng.random() < 0.5 else 6
        [structure] = rng.choices(list(STRUCTURES), list(STRUCTURES.values()))
        stakes, (small, big) = (
            Stakes(BLIND // 2, BLIND, structure=structure),
            (1, 0) if count == 2 else (0, 1),
        )
        stacks = (BLIND * rng.choice(STACKS),) * count
        self._start = first_spot(stakes.limits, stacks, tuple(stakes.forced(count, small, big)), big + 1)
        self._ids = tuple(map(str, range(count)))
        self._stranger = rng.choice([big, big, count - 1, 0]) if rng.random() < STRANGERS else NOBODY
        wild = Read((-0.5, -0.3, 1.0), rng.uniform(0.2, 0.9), 0.1, 0.5, rng.random())
        known = rng.choice([wild, Read((-1.5, 0.8, -0.7))]) if rng.random() < KNOWN else NO_READ
        self._reads = KnownHabits(self._stranger, known)

    def lessons(self) -> list[SolvedLesson]:
        for _ in range(20):  # most hands end before the flop
            if lessons := list(self._play(self._start, (), tuple(self._rng.sample(range(52), 4)))):
                return lessons
        return []

    def _play(self, spot: Spot, moves: tuple[Move, ...], cards: tuple[int, ...]) -> Iterator[SolvedLesson]:
        while spot.actor != NOBODY:
            line = Line(self._start, moves, self._ids, spot.actor, spot.street)
            nodes = follow(self._fitted, line, cards, self._reads)
            if spot.street > PREFLOP and spot.actor != self._stranger:
                yield self._lesson(line, nodes)
            move = self._move(nodes[-1])
            spot, moves = spot.after(move.kind, move.paid), (*moves, move)
        if spot.street < TURN and sum(spot.live) > 1:
            yield from self._play(spot.next_street(), moves, cards)
        elif spot.street == TURN and sum(spot.live) > 1:
            for card in self._rng.sample(
                [card for card in range(52) if card not in cards], RIVERS_AFTER_A_TURN
            ):
                yield from self._play(spot.next_street(), moves, (*cards, card))

    def _move(self, node: Node) -> Move:
        spot, rng, choices = node.spot, self._rng, choices_at(node)
        chances = np.maximum(choices.chances @ choices.share, 1e-9)
        chances[RAISES:] *= KEENER
        chances[FOLDS] *= bool(spot.cost) * (0.3 if sum(spot.live) > 2 and spot.raises else 1)
        chances[FOLDS] *= spot.street == PREFLOP or sum(spot.live) > 2
        [row] = rng.choices(range(len(chances)), chances.tolist())
        raise_to = choices.sizes[row - RAISES] if row >= RAISES else None
        if (
            spot.actor == self._stranger
            and spot.street >= FLOP
            and choices.sizes
            and rng.random() < OWN_SIZES
        ):
            pots = math.exp(rng.uniform(math.log(0.08), math.log(2.5 if spot.street == FLOP else 12)))
            [raise_to] = features.sizes(spot, [pots])
        if raise_to is not None and min(raise_to, spot.reach) > spot.price:
            return Move(spot.actor, spot.street, RAISES, raise_to - spot.bets[spot.actor])
        return Move(spot.actor, spot.street, min(row, STAYS), spot.cost * (row > FOLDS))

    def _lesson(self, line: Line, nodes: list[Node]) -> SolvedLesson:
        node = nodes[-1]
        spot, board = node.spot, node.board
        assert board is not None
        view, sizes = features.outlook(spot, board, node.own[spot.actor], node.read), features.sizes(spot)
        figures = features.spot_features(spot, board, view, sizes)
        first = sum([move.street < line.street for move in line.moves])
        resolving = AfterFittedPlay(line._replace(moves=line.moves[first:]), nodes[first:], self._reads)
        solved = at_once(resolving.now(node, 0))
        log_odds, values = network.run(self._fitted.network, figures, view.holdings), np.zeros((6, 1326))
        if solved.solved and solved.values is not None:
            log_odds[: network.FIRST_SIZE] = solved.solved.going_on, solved.solved.raising
            log_odds[network.FIRST_SIZE :][: len(sizes)] = solved.solved.sizing
            values[: len(solved.values)] = np.nan_to_num(solved.values) / (spot.pot + spot.cost)
        chances = np.vstack(
            [sigmoid(log_odds[: network.FIRST_SIZE]), network.softmax(log_odds[network.FIRST_SIZE :])]
        )
        reached = ((view.share + OUTSIDE_THE_RANGE / 1326) * board.possible).cumsum()
        kept = reached.searchsorted(
            (np.arange(HOLDINGS_KEPT) + self._picker.uniform(0.01, 0.99)) * (reached[-1] / HOLDINGS_KEPT)
        )
        return SolvedLesson(
            figures,
            view.holdings.T[kept],
            spot.street,
            solved.solved is not None,
            (spot.pot + spot.cost) / BLIND,
            spot.cost > 0,
            bool(sizes) and spot.reach > spot.price,
            chances.T[kept],
            values.T[kept].astype(np.float32),
        )


def lessons_of(fitted: Weights, number: int) -> list[SolvedLesson]:
    return TaughtHand(fitted, number).lessons()
