"""The arena: how it scales, what duplicate dealing saves, and whether its intervals are honest.

python -m benchmarks.arena [speed] [memory] [duplicate] [luck] [coverage]
"""

import subprocess
import sys
from functools import partial
from unittest.mock import patch

from benchmarks.rounds import Side, compare, report
from poker_ai import PlayerResult, run_arena
from poker_ai.lab.arena.watching import Watcher
from poker_ai.lab.workers import run_on_workers, usable_cores

PAIRS = [("baseline", "equity_bot"), ("random", "always_call")]
PEAK_MEMORY = """
import resource, sys
from poker_ai import run_arena
run_arena(["baseline", "random"], int(sys.argv[1]), seed=1)
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def playing(players: list[str], hands: int, jobs: int = 1) -> Side:
    return lambda number: lambda: run_arena(players, hands, seed=number, jobs=jobs).hands


def speed() -> bool:
    light, strong = ["baseline", "random"], ["pro", "baseline"]
    rows = [
        ("Two workers: baseline, random", playing(light, 8_000, 2), playing(light, 8_000), "one", 1.7),
        ("Two workers: pro, baseline", playing(strong, 2_000, 2), playing(strong, 2_000), "one", 1.7),
        ("10,000 hands", playing(light, 10_000), playing(light, 1_000), "1,000 hands", 0.9),
    ]
    return report(
        compare(name, a, b, peer=peer, target=target, rounds=3) for name, a, b, peer, target in rows
    )


def memory() -> bool:
    few, many = (
        int(subprocess.check_output([sys.executable, "-c", PEAK_MEMORY, str(hands)]))
        for hands in (10_000, 100_000)
    )
    print(f"Peak memory for 100,000 hands is {many / few:.3f}× that for 10,000.")
    return many < 1.05 * few


def duplicate(hands: int = 20_000) -> bool:
    """The hands that an interval needs go as its width squared. Short blocks give many to measure it from."""
    print("| Players | Plain, bb/100 | Duplicate, bb/100 | Times fewer hands |\n|---|---|---|---|")
    savings = []
    for pair in PAIRS:
        plain, paired = (
            run_arena(pair, hands, seed=1, block=20, duplicate=on).players[0] for on in (False, True)
        )
        assert plain.ci95 and paired.ci95
        savings.append((plain.ci95 / paired.ci95) ** 2)
        rates = " | ".join(f"{each.bb_per_100:+.0f} ± {each.ci95:.0f}" for each in (plain, paired))
        print(f"| {', '.join(pair)} | {rates} | {savings[-1]:.1f} |", flush=True)
    return min(savings) > 1


def twins(name: str, hands: int, seed: int) -> PlayerResult:
    return run_arena([name, name], hands, seed=seed).players[0]


def luck(hands: int = 2000) -> bool:
    """A run without AIVAT has the same deals and moves, and only pays its all-ins by equity."""
    print("| Players | All-ins paid by equity, bb/100 | With AIVAT | Width |\n|---|---|---|---|")
    widths = []
    for players in (
        ["pro", "rock"],
        ["maniac", "calling_station"],
        ["pro", "baseline"],
        ["pro", "rock", "maniac", "trapper"],
    ):
        after = run_arena(players, hands, seed=1, block=5, jobs=None).players[0]
        with patch(
            "poker_ai.lab.arena.block.Watcher",
            lambda world, ids, for_luck: Watcher(world, ids, for_luck=False),
        ):
            before = run_arena(players, hands, seed=1, block=5, jobs=None).players[0]
        assert before.ci95 and after.ci95
        widths.append(after.ci95 / before.ci95)
        rates = " | ".join(f"{each.bb_per_100:+.0f} ± {each.ci95:.0f}" for each in (before, after))
        print(f"| {', '.join(players)} | {rates} | {widths[-1]:.2f} |", flush=True)
    return max(widths[:2]) <= 0.5


def coverage() -> bool:
    """Between twins the true rate is 0."""
    print("| Twins | Intervals that hold 0, of 400 runs |\n|---|---|")
    shares = []
    for name, hands in ("baseline", 400), ("random", 400), ("pro", 40):
        firsts = []
        run_on_workers(partial(twins, name, hands), range(seeds := 400), firsts.append, usable_cores())
        shares.append(sum(abs(each.bb_per_100) <= (each.ci95 or 0) for each in firsts) / seeds)
        margin = 1.96 * (shares[-1] * (1 - shares[-1]) / seeds) ** 0.5
        print(f"| {name}, {hands} hands | {shares[-1]:.1%} ± {100 * margin:.1f} |", flush=True)
    return all(0.92 <= share <= 0.98 for share in shares)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, duplicate, luck, coverage)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"No part {', '.join(unknown)}. Choose from: {', '.join(parts)}.")
    verdicts = []
    for name in sys.argv[1:] or parts:
        verdicts.append(parts[name]())
        print()
    sys.exit(not all(verdicts))
