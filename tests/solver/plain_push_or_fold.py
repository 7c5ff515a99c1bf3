"""A plain push-or-fold solver, to referee the product's. It shares no code with it, only the matchups.

Players are listed in the order that they act, so the blinds are last. The first who calls a shove is the
only one who does.
"""

from functools import cache
from itertools import combinations, permutations
from pathlib import Path

import numpy as np

MATCHUPS = Path(__file__).parents[2] / "poker_ai/brains/pro/tables.npz"
NAMES = "AKQJT98765432"


@cache
def tables():
    """The chance of each starting hand; of his, given mine; and my equity against his."""
    holdings = list(combinations([(rank, suit) for rank in range(13) for suit in range(4)], 2))
    kinds = np.array([13 * a[0] + b[0] if a[1] == b[1] else 13 * b[0] + a[0] for a, b in holdings])
    masks = np.array([sum(1 << (4 * rank + suit) for rank, suit in holding) for holding in holdings])
    of_kind = (kinds[:, None] == np.arange(169)).astype(float)
    pairs = of_kind.T @ ((masks[:, None] & masks) == 0) @ of_kind
    above = np.zeros((169, 169))
    above[np.triu_indices(169, 1)] = np.load(MATCHUPS)["matchups"] / 1000 - 0.5
    return of_kind.sum(axis=0) / 1326, pairs / pairs.sum(axis=1, keepdims=True), 0.5 + above - above.T


def by_enumeration(stacks, payouts):
    """Prize equity, from every order of the paid places. Nobody here may have a stack of 0."""
    shares = [0.0] * len(stacks)
    for order in permutations(range(len(stacks)), min(len(payouts), len(stacks))):
        chance, left = 1.0, sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, prize in zip(order, payouts, strict=False):
            shares[player] += chance * prize
    return shares


class Game:
    """Stacks and the ante are in big blinds. With no payouts it is played for chips."""

    def __init__(self, stacks, payouts=None, ante=0.0):
        self.stacks, self.payouts, self.count = np.array(stacks, float), payouts, len(stacks)
        self.posted = np.array([0] * (self.count - 2) + [0.5, 1]) + ante
        self.pairs = list(combinations(range(self.count), 2))
        self.steal = [self._worth(seat, seat) for seat in range(self.count)]
        self.ends = {(a, b): (self._worth(a, b), self._worth(b, a)) for a, b in self.pairs}
        self.shoves = {seat: np.full(169, 0.5) for seat in range(self.count - 1)}
        self.calls = {pair: np.full(169, 0.5) for pair in self.pairs}

    def _worth(self, winner, loser):
        put_in = self.posted.copy()
        if winner != loser:
            put_in[[winner, loser]] = min(self.stacks[[winner, loser]])
        after = self.stacks - put_in
        after[winner] += put_in.sum()
        if self.payouts is None:
            return after - self.stacks
        return np.array(by_enumeration(after + 1e-9, self.payouts))

    def solve(self, rounds=400, first=0):
        """All before `first` have folded."""
        for number in range(rounds):
            shoving, calling = self.gains(first)
            for strategies, gains in ((self.shoves, shoving), (self.calls, calling)):
                for key, gain in gains.items():
                    strategies[key] += 2 / (number + 2) * ((gain > 0) - strategies[key])
        return self

    def gains(self, first=0):
        """What each shove and each call gains on a fold, by hand."""
        dealt, given, equity = tables()
        shoving, calling, if_folded = {}, {}, self.steal[-1]
        for seat in reversed(range(first, self.count - 1)):
            shoves, later, mine = self.shoves[seat], self.steal[seat], np.full(169, self.steal[seat][seat])
            for other in reversed(range(seat + 1, self.count)):
                calls, (won, lost) = self.calls[seat, other], self.ends[seat, other]
                his_equity = (given * equity) @ shoves / (given @ shoves + 1e-12)
                calling[seat, other] = won[other] + his_equity * (lost[other] - won[other]) - later[other]
                called, beaten = given @ calls, (given * equity) @ calls
                mine = (1 - called) * mine + beaten * won[seat] + (called - beaten) * lost[seat]
                weights = dealt * shoves / (dealt @ shoves + 1e-12)
                called, beaten = weights @ called, weights @ beaten
                later = (1 - called) * later + beaten * won + (called - beaten) * lost
            shoving[seat] = mine - if_folded[seat]
            if_folded = if_folded + (dealt @ shoves) * (later - if_folded)
        return shoving, calling

    def share(self, strategy):
        return float(tables()[0] @ strategy)

    def best_small_blind(self, calls):
        """Big blinds per 100 that the best shover wins from a big blind who calls so, with no prizes."""
        last = self.count - 2
        kept, self.calls[last, last + 1] = self.calls[last, last + 1], calls
        gain = self.gains(last)[0][last]
        self.calls[last, last + 1] = kept
        return 100 * (self.share(np.maximum(gain, 0)) - self.posted[last])
