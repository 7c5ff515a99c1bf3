"""How true the brain's values are: `python -m benchmarks.values [HANDS.phhs] --hands 1000`.

Each move that was not a fold is valued by `hard`, and set beside what its player won from there on. With no
file, six `pro`s at `hard` play the hands. A slope of 1 and a mean error of 0 would be perfect. Heads-up turns
and rivers are also set beside the solver's values, at `expert`.
"""

from argparse import ArgumentParser
from collections import defaultdict
from itertools import islice

import numpy as np

from poker_ai import PokerAI, PokerBetting, Recorder, World, policy, read_histories, replay_history
from poker_ai.brains.notes import Notes
from poker_ai.lab.review.turns import recorded_turns

LEVELS = "hard", "expert"
MOST_SOLVED = 60  # turns on each street


def self_play(hands):
    world, played = World(seed="values"), []
    seats = [{"id": f"p{seat}", "stack": 10_000} for seat in range(6)]
    world.spawn("Table", PokerBetting(seats=seats, small_blind=50, big_blind=100, reset_stacks=True))
    world.spawn("Brain", PokerAI(personality="pro", difficulty="hard", memory=False))
    Recorder(world, played.append)
    for _ in range(hands):
        world.bus.emit("poker.dealRequest")
    return played


def measure(histories):
    """By street, in pots after a call: each (value, what was won), and each gap from the solver's value."""
    results, gaps = defaultdict(list), defaultdict(list)
    for history in histories:
        stacks, notes = dict(zip(history.ids, replay_history(history).stacks, strict=True)), Notes()
        for menu, context, taken in recorded_turns(history):
            if taken.action == "fold":
                continue
            hard, expert = (
                context.model_copy(update={"difficulty": level, "notes": notes}) for level in LEVELS
            )
            pot, street = context.pot + context.cost_to_call, context.street
            value = policy(menu, hard).value_of(taken.action, taken.raise_to) / pot
            results[street].append((value, (stacks[taken.player_id] - context.stack) / pot))
            heads_up = sum(not seat.folded for seat in context.seats) == 2
            if heads_up and street in ("turn", "river") and len(gaps[street]) < MOST_SOLVED:
                gaps[street].append(value - policy(menu, expert).value_of(taken.action, taken.raise_to) / pot)
    return results, gaps


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?")
    parser.add_argument("--hands", type=int, default=1000)
    asked = parser.parse_args()
    results, gaps = measure(
        islice(read_histories(asked.file), asked.hands) if asked.file else self_play(asked.hands)
    )
    print("| Street | Moves | Slope | Mean error | Gap from the solver |\n|---|---|---|---|---|")
    for street, pairs in results.items():
        values, won = np.array(pairs).T
        centred, errors = values - values.mean(), won - values
        slope = centred @ won / (centred @ centred)
        margin = 1.96 * np.linalg.norm(centred * (won - won.mean() - slope * centred)) / (centred @ centred)
        mean = f"{errors.mean():+.2f} ± {1.96 * errors.std() / len(errors) ** 0.5:.2f}"
        gap = f"{np.sqrt(np.mean(np.square(gaps[street]))):.2f} pots" if gaps[street] else ""
        print(f"| {street} | {len(pairs):,} | {slope:.2f} ± {margin:.2f} | {mean} | {gap} |")
