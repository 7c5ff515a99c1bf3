"""What ten times the input costs, and the memory of one table: python -m benchmarks.scaling"""

import gc
import statistics
import sys
import tracemalloc

from benchmarks.rounds import compare
from benchmarks.sized_inputs import WORKLOADS
from poker_ai import load_scene
from poker_ai.game.house.unattended import Unattended

MOST_GROWTH = 15  # about ten times, with room for a processor's caches
TABLES, HANDS = 20, 50


def side(prepare, size):
    def for_round(number):
        work = prepare(size, number)
        return lambda: (work(), 1)[1]

    return for_round


def growth():
    print("| Input | Sizes | Cost of ten times the size: median (range) |\n|---|---|---|")
    linear = True
    for name, (usual, prepare) in WORKLOADS.items():
        ratios = compare(name, side(prepare, usual), side(prepare, 10 * usual), peer="").ratios
        middle = statistics.median(ratios)
        print(f"| {name} | {usual}, {10 * usual} | {middle:.1f}× ({min(ratios):.1f} to {max(ratios):.1f}) |")
        linear &= middle <= MOST_GROWTH
    return linear


def traced():
    gc.collect()
    return tracemalloc.get_traced_memory()[0]


def kilobytes_of_one(scene, hands):
    """What is freed when a world is dropped, so that caches which all worlds share are left out."""
    worlds = [load_scene(scene, seed) for seed in range(TABLES)]
    for world in worlds:
        table = Unattended(world, scene)
        table.props.reset_stacks = True
        for _ in range(hands):
            table.play_hand()
    held = traced()
    del worlds, world, table
    return (held - traced()) / TABLES / 1024


def memory():
    tracemalloc.start()
    print(f"\n| Scene | One new table | After {HANDS} hands |\n|---|---|---|")
    for scene in ("heads_up", "saloon", "tournament"):
        print(f"| {scene} | {kilobytes_of_one(scene, 0):.0f} KB | {kilobytes_of_one(scene, HANDS):.0f} KB |")
    print(f"\nCaches and tables that all worlds share, after those hands: {traced() / 2**20:.0f} MB")


if __name__ == "__main__":
    holds = growth()
    memory()
    sys.exit(not holds)
