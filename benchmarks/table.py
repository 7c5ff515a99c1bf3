"""The table: its speed against PokerKit's, the time to a first decision, and memory over many hands.

python -m benchmarks.table [speed] [construction] [start] [memory]
"""

import gc
import resource
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from statistics import median
from unittest.mock import patch

from benchmarks.rounds import compare, report
from poker_ai import load_scene, register_strategy
from poker_ai.models import trusted

SEATS, STACK = 6, 200
SLOWEST_START = 2
MEMORY_HANDS, WARM_UP_HANDS = 100_000, 10_000
FLAT = 1.01  # the most that live objects may grow after the warm-up, as bounded caches fill

FIRST_DECISION = """
import poker_ai
world = poker_ai.load_scene({{"Brain": {{"components": {{"PokerAI": {{"personality": "{}"}}}}}}}}, seed=1)
answers = []
world.bus.on("poker.turnAction", answers.append)
context = {{"holeCards": "As Kh", "communityCards": "2c 7d Ts", "pot": 30, "costToCall": 10}}
menu = {{"playerId": "a", "actions": ["fold", "call", "raise"], "context": context}}
world.bus.emit("poker.actionRequired", menu)
assert answers
"""
FLOOR = """
import numpy, pydantic
class One(pydantic.BaseModel):
    field: int
"""

register_strategy("caller", lambda available, context: "call")


def table(personality):
    seats = [{"id": f"p{place}", "stack": STACK} for place in range(SEATS)]
    scene = {
        "Table": {"components": {"PokerHandEval": {}, "PokerBetting": {"seats": seats, "resetStacks": True}}},
        "Brain": {"components": {"PokerAI": {"personality": personality}}},
    }
    return load_scene(scene, seed=1)


def play(world, hands):
    """Deal, and count the hands that were really finished."""
    results = []
    count = world.bus.on("poker.handOver", lambda _: results.append(None))
    for _ in range(hands):
        world.bus.emit("poker.dealRequest")
    world.bus.off("poker.handOver", count)
    return len(results)


def pokerkit_hands(hands):
    from pokerkit import Automation, NoLimitTexasHoldem

    game = NoLimitTexasHoldem(tuple(Automation), True, 0, (1, 2), 2)
    for _ in range(hands):
        state = game(STACK, SEATS)
        while state.status:
            state.check_or_call()
    return hands


def speed():
    world = table("caller")
    ours, theirs = (lambda _: lambda: play(world, 600)), (lambda _: lambda: pokerkit_hands(40))
    return report([compare("Six-handed hands checked down", ours, theirs, peer="PokerKit", target=10)])


def construction():
    """What `models.trusted` saves: the same hands with pydantic's `model_construct` in its place."""
    world = table("caller")
    play(world, 1)
    users = [module for module in sys.modules.values() if vars(module).get("trusted") is trusted]

    def construct(model, fields=None, /, **named):
        return model.model_construct(**fields or named)

    def without_it():
        with ExitStack() as patches:
            for module in users:
                patches.enter_context(patch.object(module, "trusted", construct))
            return play(world, 300)

    with_it = partial(play, world, 300)
    return report([compare("Hands", lambda _: with_it, lambda _: without_it, peer="`model_construct`")])


def start():
    def fresh_process(script):
        return lambda _: lambda: subprocess.run([sys.executable, "-c", script], check=True) and 1

    print("| Import, and a first decision | Ours | pydantic, NumPy and one model | Times as long |")
    print("|---|---|---|---|")
    medians = []
    for name in ("baseline", "pro"):
        row = compare(
            name, fresh_process(FIRST_DECISION.format(name)), fresh_process(FLOOR), peer="the floor"
        )
        ours, theirs = (f"{1000 / median(rates):.0f} ms" for rates in (row.ours, row.theirs))
        times = [1 / ratio for ratio in row.ratios]
        medians.append(median(times))
        print(f"| `{name}` | {ours} | {theirs} | {medians[-1]:.2f} ({min(times):.2f} to {max(times):.2f}) |")
    holds = max(medians) <= SLOWEST_START
    print(f"\nAt most {SLOWEST_START} times as long: {'holds' if holds else 'MISSED'}.")
    return holds


def memory():
    def measure(hands):
        gc.collect()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
            2**20 if sys.platform == "darwin" else 2**10
        )
        print(f"| {hands:,} | {sys.getallocatedblocks():,} | {peak:.1f} MB |", flush=True)
        return sys.getallocatedblocks()

    print("| Hands of six `baseline` seats | Live blocks | Peak resident |\n|---|---|---|")
    world = table("baseline")
    before = measure(warm := play(world, WARM_UP_HANDS))
    flat = measure(warm + play(world, MEMORY_HANDS)) <= FLAT * before
    print(f"\nMemory is {'flat' if flat else 'GROWING'}.")
    return flat


def main(names):
    parts = {"memory": memory, "speed": speed, "construction": construction, "start": start}
    # Memory is first, while the peak is its own.
    if not set(names) <= set(parts):
        sys.exit(__doc__)
    held = []
    for name in names or parts:
        held.append(parts[name]())
        print()
    return 0 if all(held) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
