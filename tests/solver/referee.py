"""An exact best response on a turn or a river, in plain NumPy. It shares no code with the solver.

A line is a tuple of `(action, raise_to)`, with the river's card among them once the turn is over.
"""

from functools import cached_property
from itertools import combinations

import numpy as np

from poker_ai import hand_strengths

PAIRS = np.array(list(combinations(range(52), 2)))
NEGLIGIBLE = 1e-7  # of his range: a line that is rarer than this is not followed


class Referee:
    """`table(line)` gives his chance of each move with each holding. `raises(line, bets, share)` gives the
    responder's sizes where that share of his range has come. Player 0 acts first."""

    def __init__(self, board, ranges, pot, stack, table, raises):
        self.board, self.pot, self.stack, self.table, self.raises = list(board), pot, stack, table, raises
        self.held = np.flatnonzero((ranges[0] + ranges[1] > 0) & ~np.isin(PAIRS, self.board).any(axis=1))
        self.cards = PAIRS[self.held]
        self.ranges = [weights[self.held] / weights[self.held].sum() for weights in ranges]
        self.meets = ~(self.cards[:, None, :, None] == self.cards[None, :, None, :]).any(axis=(2, 3)) * 1.0
        self._edges = {}

    def exploitability(self):
        """In percent of the pot: the mean of what a best response gains in each seat."""
        return 50 * (self.wins(0) + self.wins(1)) / self.pot

    def wins(self, me):
        """What a best response wins, less its half of the pot."""
        worth = self._node(me, (), (0, 0), 0, 0, self.ranges[1 - me], None)
        return float(self.ranges[me] @ worth / (self.ranges[0] @ self.meets @ self.ranges[1]))

    def _node(self, me, line, bets, paid, actor, his, river):
        """`paid` is what each has put in on an earlier street."""
        if his.sum() < NEGLIGIBLE:
            return np.zeros(len(his))
        facing = bets[1 - actor] > bets[actor]
        stay = ("call" if facing else "check", None)
        if actor == me:
            moves = (
                [("fold", None)] * facing
                + [stay]
                + [("raise", to) for to in self.raises(line, bets, his.sum())]
            )
            return np.max(
                [self._move(me, line, bets, paid, actor, his, river, move) for move in moves], axis=0
            )
        return sum(
            self._move(me, line, bets, paid, actor, his * chances[self.held], river, move)
            for move, chances in self.table(line).items()
        )

    def _move(self, me, line, bets, paid, actor, his, river, move):
        action, to = move
        line = (*line, (action, to))
        if action == "fold":
            return (self.meets @ his) * (self.pot / 2 + paid + bets[actor]) * (-1 if actor == me else 1)
        if action == "raise" or (action == "check" and actor == 0):
            bets = (bets[0], to or 0) if actor else (to or 0, bets[1])
            return self._node(me, line, bets, paid, 1 - actor, his, river)
        paid += max(bets)
        if len(self.board) == 5 or river is not None:
            return self._edge(river) @ his * (self.pot / 2 + paid)
        if paid == self.stack:
            return self._all_in_edge @ his * (self.pot / 2 + paid)
        worth = np.zeros(len(his))
        for card in self._rivers():
            free = (self.cards != card).all(axis=1)
            worth += free * self._node(me, (*line, card), (0, 0), paid, 0, his * free, card) / 44
        return worth

    def _rivers(self):
        return [card for card in range(52) if card not in self.board]

    @cached_property
    def _all_in_edge(self):
        return sum(self._edge(card) for card in self._rivers()) / 44

    def _edge(self, river):
        """[mine, his]: 1 for a win, -1 for a loss, and 0 for a tie or a pair that cannot be dealt."""
        if river not in self._edges:
            free, board = (self.cards != river).all(axis=1), self.board + [river] * (river is not None)
            strengths = np.zeros(len(free))
            strengths[free] = hand_strengths(np.hstack([self.cards[free], np.tile(board, (free.sum(), 1))]))
            self._edges[river] = np.sign(strengths[:, None] - strengths) * self.meets * np.outer(free, free)
        return self._edges[river]
