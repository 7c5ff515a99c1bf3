import random

import numpy as np

from poker_ai.solver.settling import winnings
from poker_ai.table.pots import Player, award, build_pots, return_uncalled


def test_it_pays_what_the_table_pays():
    rng = random.Random(1)
    for _ in range(500):
        count = rng.randint(2, 10)
        staked, dead = [rng.choice([1, 5, 20, 21, 60]) for _ in range(count)], rng.choice([0, 7])
        folded = [stake < max(staked) and rng.random() < 0.3 for stake in staked]
        ranks = [rank - 100 * out for rank, out in zip(rng.sample(range(count), count), folded, strict=True)]
        players = [Player(str(at), 0, paid=staked[at], folded=folded[at]) for at in range(count)]
        players[0].paid, players[0].dead = staked[0] + dead, dead
        return_uncalled(players)
        paid = [player.stack for player in players]
        for pot in build_pots([Player(p.id, 0, 0, p.paid, p.dead, p.folded) for p in players]):
            for id, chips in award(pot, {str(at): rank for at, rank in enumerate(ranks)}).items():
                paid[int(id)] += chips
        assert winnings(np.array([staked], float), dead, np.array([ranks], float))[0].tolist() == paid
