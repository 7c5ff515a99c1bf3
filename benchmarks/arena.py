"""The arena: how it scales, what duplicate dealing saves, and whether its intervals are honest.

python benchmarks/arena.py [speed] [memory] [duplicate] [coverage]
"""

import subprocess
import sys

from rounds import Side, compare, report

from poker_ai.lab.arena.run import run_arena

PAIRS = [("baseline", "equity_bot"), ("random", "always_call")]
PEAK_MEMORY = """
import resource, sys
from poker_ai.arena import run_arena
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


def coverage(seeds: int = 400, hands: int = 400) -> bool:
    """Between twins the true rate is 0."""
    print(f"| Twins | Intervals that hold 0, of {seeds} runs of {hands} hands |\n|---|---|")
    shares = []
    for name in ("baseline", "random"):
        firsts = [run_arena([name, name], hands, seed=seed).players[0] for seed in range(seeds)]
        shares.append(sum(abs(each.bb_per_100) <= (each.ci95 or 0) for each in firsts) / seeds)
        margin = 1.96 * (shares[-1] * (1 - shares[-1]) / seeds) ** 0.5
        print(f"| {name} | {shares[-1]:.1%} ± {100 * margin:.1f} |", flush=True)
    return all(0.92 <= share <= 0.98 for share in shares)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, memory, duplicate, coverage)}
    if unknown := set(sys.argv[1:]) - set(parts):
        sys.exit(f"No part {', '.join(unknown)}. Choose from: {', '.join(parts)}.")
    verdicts = []
    for name in sys.argv[1:] or parts:
        verdicts.append(parts[name]())
        print()
    sys.exit(not all(verdicts))
