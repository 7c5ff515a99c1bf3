"""The slowest `pro` decisions against OMPEval. Needs the `bench` extra: python -m benchmarks.decisions

Our rate is one over the 99th percentile, so a ratio of 0.5 is twice OMPEval's exact AsAh against KsKh.
Under a game's own director the brain holds one seat of six, is sent dicts, and has to read the other five
from the history alone.
"""

import statistics
import sys
import time

from benchmarks.frames import aces_against_kings
from benchmarks.rounds import Timed, compare, report
from poker_ai import find_strategy, load_scene, register_strategy

HANDS = 150
PRO = {"personality": "pro", "difficulty": "hard"}


def table(brains, seed):
    seats = [{"id": f"npc{number}", "stack": 200} for number in range(6)]
    scene = {"Table": {"components": {"PokerBetting": {"seats": seats, "resetStacks": True}}}}
    for number, props in enumerate(brains):
        scene[f"Brain {number}"] = {"components": {"PokerAI": props}}
    return load_scene(scene, seed=seed)


def slowest(seconds):
    return Timed(1, statistics.quantiles(seconds, n=100)[-1])


def at_our_table(number):
    pro, seconds = find_strategy("pro"), []

    @register_strategy("timed")
    def timed(available, context):
        start = time.perf_counter()
        decision = pro(available, context)
        seconds.append(time.perf_counter() - start)
        return decision

    world = table([{**PRO, "personality": "timed"}], number)

    def work():
        for _ in range(HANDS):
            world.bus.emit("poker.dealRequest")
        return slowest(seconds)

    return work


def under_own_director(others, hands):
    def side(number):
        played, menus = table([{**PRO, "seatIds": ["npc0"]}, {"personality": others}], number), []
        played.bus.on(
            "poker.actionRequired", lambda menu: menu.player_id == "npc0" and menus.append(menu.to_wire())
        )
        for _ in range(hands):
            played.bus.emit("poker.dealRequest")
        world = load_scene({"Brain": {"components": {"PokerAI": PRO}}}, seed=number)

        def work():
            seconds = []
            for menu in menus:
                start = time.perf_counter()
                world.bus.emit("poker.actionRequired", menu)
                seconds.append(time.perf_counter() - start)
            return slowest(seconds)

        return work

    return side


if __name__ == "__main__":
    sides = {
        "Six `pro`s, our director": at_our_table,
        "One seat among `pro`s, a game's own director": under_own_director("pro", 2 * HANDS),
        "One seat among five who always call, a game's own director": under_own_director(
            "always_call", HANDS // 2
        ),
    }
    rows = (
        compare(f"{name}: 99th percentile", side, aces_against_kings, peer="OMPEval", target=0.5, rounds=5)
        for name, side in sides.items()
    )
    sys.exit(0 if report(rows) else 1)
