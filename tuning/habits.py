"""Count what the policy does at each size of table, to measure reads against.

`python -m tuning.habits FOLDER` plays by the weights in that folder, and writes the counts beside them.
"""

import json
from argparse import ArgumentParser
from functools import partial
from pathlib import Path

import numpy as np

from poker_ai import PokerAI, PokerBetting, Traits, World, register_strategy
from poker_ai.brains.character.counter import HandCounts, count_choices
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.reads import KINDS_OF_SPOT
from poker_ai.brains.pro.weights import HABITS, read_weights
from poker_ai.files.writing import write_whole
from poker_ai.game.following import tracker_of
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.protocol.habits import OPENINGS, PRIORS, SIZE_CLASSES

HANDS = {2: 1500, 3: 800, 6: 800, 9: 400}
# Pseudo-counts for no bet and each size class, since some sizes are rarely seen.
UNSEEN = np.array([3, 0.1, 1, 0.1, 0.02, 0.01, 0.01])
PRIOR_WEIGHT = 20  # pseudo-count of choices by an ordinary player, for the same reason


def count(folder: Path, table: tuple[int, int]) -> dict[str, np.ndarray]:
    seats, hands = table
    register_strategy("counted", Personality(Traits(), read_weights(folder)))
    world, counts = World(seed=f"habits {seats}"), list[HandCounts]()
    players = [{"id": f"p{seat}", "stack": 10_000} for seat in range(seats)]
    world.spawn("Table", PokerBetting(seats=players, small_blind=50, big_blind=100, reset_stacks=True))
    world.spawn("Brain", PokerAI(personality="counted", difficulty="hard", memory=False))
    tracker_of(world).on_end.append(lambda hand: counts.extend(count_choices(hand).values()))
    for _ in range(hands):
        world.bus.emit("poker.dealRequest")
    rates = {"seats": np.array(seats)}
    for name in KINDS_OF_SPOT:
        made = [choice for each in counts for spot, choice in each.choices if spot == name]
        rates[name] = (np.bincount(made, minlength=3) + PRIOR_WEIGHT * np.array(PRIORS[name])) / (
            len(made) + PRIOR_WEIGHT
        )
    for name in OPENINGS:
        made = [size for each in counts for opening, size in each.wagers if opening == name]
        sizes = np.bincount(made, minlength=1 + SIZE_CLASSES) + UNSEEN
        # The frequency of a bet of each size or more.
        rates[name] = sizes[::-1].cumsum()[-2::-1] / sizes.sum()
    shown = [
        did
        for each in counts
        for name, did in each.tallies.items()
        if name.startswith(("light post", "light large"))
    ]
    return rates | {"light": np.array([(sum(shown) + 1) / (len(shown) + 2)])}


def main(folder: Path, hands: dict[int, int] = HANDS) -> None:
    tables: list[dict[str, np.ndarray]] = []
    run_on_workers(partial(count, folder), list(hands.items()), tables.append, usable_cores())
    tables.sort(key=lambda table: table["seats"])
    lines = [
        f'"{name}": {json.dumps(np.round([table[name] for table in tables], 3).tolist())}'
        for name in tables[0]
    ]
    with write_whole(folder / HABITS) as file:
        file.write(("{\n" + ",\n".join(lines) + "\n}\n").encode())


if __name__ == "__main__":
    flags = ArgumentParser(description=__doc__)
    flags.add_argument("folder", type=Path)
    main(flags.parse_args().folder)
