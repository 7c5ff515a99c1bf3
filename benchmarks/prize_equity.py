"""`icm` against plain enumeration, and against the yardstick: python -m benchmarks.prize_equity"""

import random
from itertools import permutations

from benchmarks.frames import aces_against_kings
from benchmarks.rounds import compare, report
from poker_ai import icm


def enumerated(stacks, payouts):
    shares = [0.0] * len(stacks)
    for order in permutations(range(len(stacks)), len(payouts)):
        chance, left = 1.0, sum(stacks)
        for player in order:
            chance, left = chance * stacks[player] / left, left - stacks[player]
        for player, prize in zip(order, payouts, strict=True):
            shares[player] += chance * prize
    return shares


def side(method, players, prizes):
    def for_round(number):
        rng = random.Random(number)
        stacks = [rng.randint(100, 20_000) for _ in range(players)]
        return lambda: (method(stacks, [100 / place for place in range(1, prizes + 1)]), 1)[1]

    return for_round


if __name__ == "__main__":
    report(
        [
            compare("10 players, 5 prizes", side(icm, 10, 5), side(enumerated, 10, 5), peer="Enumeration"),
            compare("200 players, 30 prizes", side(icm, 200, 30), aces_against_kings, peer="OMPEval"),
        ]
    )
