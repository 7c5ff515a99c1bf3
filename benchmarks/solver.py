"""The solver against OMPEval, on one thread. Needs the `bench` extra: python -m benchmarks.solver

No other solver can be installed, so the yardstick is OMPEval's exact AsAh against KsKh: a ratio of 0.5 is two
of them. Each round builds its own trees. A turn's own figure is for rivers in buckets, so its strategy is
then locked, and a best response is found that plays every river holding by holding.
"""

import statistics
import sys
import time
import tracemalloc

from benchmarks.frames import FRAME, aces_against_kings
from benchmarks.rounds import Timed, compare, report
from poker_ai import load_scene, solve
from poker_ai.solver import postflop, tree

# The board, the pot and the stack; the exploitability to reach; the yardsticks allowed. The ranges are whole.
SPOTS = {
    "A river": ("Qs Jh 2h 8d 5c", 1000, 5000, 0.5, 2),
    "A turn": ("Qs Jh 2h 8d", 1000, 5000, 0.6, 60),
    "A deep turn": ("3c Tc Jd 4c", 450, 9775, 1.0, 300),
}
REFEREE_STEPS = 400
FRAMES_A_ROUND = 10_000


def solved(board, pot, stack, target, _):
    tree._river_tree.cache_clear()
    postflop._levels_on.cache_clear()
    postflop._free_of.cache_clear()
    return solve(board, ["random", "random"], pot, stack, target=target)


def solving(spot):
    """A quick solve's time is the median of a few, as for the yardstick."""

    def once():
        start = time.perf_counter()
        solved(*spot)
        return time.perf_counter() - start

    return lambda _: lambda: Timed(1, statistics.median(once() for _ in range(9 if spot[-1] < 10 else 1)))


def with_exact_rivers(solution):
    """An upper bound on what the turn's strategy gives away, in percent of the pot."""
    rough, shares = solution._solver, 0
    for player in 0, 1:
        locked = {node: rough.chances(node) for node in rough.tree.nodes[player]}
        exact = postflop.Solver(rough.board, rough.ranges, rough.tree, rough._rivers, 0, locked)
        for _ in exact.learning(2 * REFEREE_STEPS, 100):
            pass
        shares += exact.best_results()[1 - player]
    return 50 * (shares - 1)


def experts(seats):
    def side(number):
        players = [{"id": f"npc{place}", "stack": 200} for place in range(seats)]
        table = {
            "PokerBetting": {"seats": players, "autoDeal": True, "resetStacks": True},
            "PokerAI": {"personality": "pro", "difficulty": "expert", "thinkTime": 1},
            "PokerHUD": {"seatId": "npc0"},
        }
        world = load_scene({"Table": {"components": table}}, seed=number)

        def work():
            seconds = []
            for _ in range(FRAMES_A_ROUND):
                start = time.perf_counter()
                world.update(FRAME)
                seconds.append(time.perf_counter() - start)
            return Timed(1, statistics.quantiles(seconds, n=1000)[-1])

        return work

    return side


def comparisons():
    def against_the_yardstick(name, side, allowed, rounds):
        return compare(name, side, aces_against_kings, peer="OMPEval", target=1 / allowed, rounds=rounds)

    for name, spot in SPOTS.items():
        rounds = 41 if spot[-1] < 10 else 11
        yield against_the_yardstick(name, solving(spot), spot[-1], rounds)
    for seats in 2, 6:
        yield against_the_yardstick(f"`update` with {seats} experts, 999 in 1,000", experts(seats), 3, 7)


def main():
    rows = []
    holds = report(rows.append(row) or row for row in comparisons())
    print()
    for row in rows:
        low, middle, high = (1 / pick(row.ratios) for pick in (max, statistics.median, min))
        print(f"{row.name}: {middle:.1f} yardsticks ({low:.1f} to {high:.1f})")
    for name, spot in SPOTS.items():
        tracemalloc.start()
        solution = solved(*spot)
        megabytes = tracemalloc.get_traced_memory()[1] / 2**20
        tracemalloc.stop()
        found = solution.exploitability if solution.exact else with_exact_rivers(solution)
        figures = f"{solution.exploitability:.2f}% by its own figure, {found:.2f}% exactly"
        print(f"{name}: {solution.steps} steps, {megabytes:.1f} MB, {figures}")
        holds &= found <= spot[3] and megabytes <= 20
    return holds


if __name__ == "__main__":
    sys.exit(not main())
