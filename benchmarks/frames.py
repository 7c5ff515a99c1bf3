"""The slowest frames against OMPEval. Needs the `bench` extra: python -m benchmarks.frames

Nine `pro`s at `hard` play a seat that always calls, at 60 frames a second. With a game's think time most
frames are idle. With one shorter than a frame, nearly every `update` holds a deal or a slice of a decision.
Our rate is one over the 99th percentile, so a ratio of 0.5 is twice OMPEval's exact AsAh against KsKh.
"""

import math
import statistics
import sys
import time

from benchmarks.equity import ompeval
from benchmarks.rounds import Timed, compare, report
from poker_ai import PokerHUD, load_scene

FRAME = 1 / 60
MOVES_A_ROUND = 1000
PEER_CALLS = 25
DEEP = {"resetStacks": True}, [200] * 10
SHORT = {"payouts": [50, 30, 20], "rebuy": {"stack": 24}, "bigBlindAnte": 2}, range(8, 48, 4)
SETTINGS = {  # the HUD's seat, the think time, and the game
    "half a second to think": ("you", 0.5, DEEP),
    "half a second to think, short stacks and prizes": ("you", 0.5, SHORT),
    "no time to think": ("you", FRAME / 2, DEEP),
    "no time to think, the designer's HUD": (None, FRAME / 2, DEEP),
    "no time to think, short stacks and prizes": ("you", FRAME / 2, SHORT),
}


def table(seed, hud_seat, think_time, game):
    rules, stacks = game
    pros = [f"npc{number}" for number in range(9)]
    seats = [{"id": id, "stack": stack} for id, stack in zip((*pros, "you"), stacks, strict=True)]
    components = {
        "PokerHandEval": {},
        "PokerBetting": {"seats": seats, "autoDeal": True, **rules},
        "PokerAI": {"seatIds": pros, "personality": "pro", "difficulty": "hard", "thinkTime": think_time},
        "PokerHUD": {"seatId": hud_seat, "revealAll": hud_seat is None},
    }
    return load_scene({"Table": {"components": components}}, seed=seed)


def frames(hud_seat, think_time, game, rounds):
    """Our side. Each round's frame times are added to `rounds`."""

    def side(number):
        world, errors = table(number, hud_seat, think_time, game), []
        world.bus.on("poker.error", errors.append)
        view = world.entity("Table")[PokerHUD].view

        def work():
            seconds = []
            for _ in range(MOVES_A_ROUND * math.ceil(think_time / FRAME)):
                start = time.perf_counter()
                world.update(FRAME)
                seconds.append(time.perf_counter() - start)
                if view.to_act == "you":
                    world.bus.emit(view.button("check", "call").press())
            assert view.hand > MOVES_A_ROUND / 100 and not errors, errors[:1]
            rounds.append(seconds)
            return Timed(1, statistics.quantiles(seconds, n=100)[-1])

        return work

    return side


def aces_against_kings(number):
    def once():
        start = time.perf_counter()
        ompeval(["AsAh", "KsKh"])
        return time.perf_counter() - start

    return lambda: Timed(1, statistics.median(once() for _ in range(PEER_CALLS)))


def main():
    times = {name: [] for name in SETTINGS}
    rows = [
        compare(
            f"`update`, 99th percentile: {name}",
            frames(*setting, times[name]),
            aces_against_kings,
            peer="OMPEval",
            target=0.5,
            rounds=5,
        )
        for name, setting in SETTINGS.items()
    ]
    holds = report(rows)
    print()
    for (name, (first, *rounds)), row in zip(times.items(), rows, strict=True):
        ms = [1000 * each for seconds in rounds for each in seconds]
        print(
            f"With {name}, of {len(ms):,} frames: median {statistics.median(ms):.2f} ms, "
            f"99th percentile {statistics.quantiles(ms, n=100)[-1]:.2f} ms, worst {max(ms):.2f} ms; "
            f"worst while warming up {1000 * max(first):.2f} ms. "
            f"OMPEval: {1000 / statistics.median(row.theirs):.2f} ms."
        )
    return holds


if __name__ == "__main__":
    sys.exit(not main())
