"""Worlds share no state: each plays as it would alone."""

import gc
import multiprocessing
import random
import sys
import weakref
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from hashlib import blake2b
from threading import Barrier

import pytest

from poker_ai import load_scene

STRUCTURES = ("no-limit", "pot-limit", "fixed-limit")
PERSONALITIES = ("pro", "maniac", "calling_station")


class Table:
    """A world that is played a frame at a time, and a digest of all that it says."""

    def __init__(self, number, personality, hands, seed=None):
        seats = [{"id": f"npc{n}", "stack": 30 + 20 * n} for n in range(2 + number % 2)]
        table = {
            "seats": seats,
            "structure": STRUCTURES[number // 3 % 3],
            "autoDeal": True,
            "resetStacks": True,
        }
        brain = {"personality": personality, "thinkTime": 0.1, "tells": True}
        scene = {"Table": {"components": {"PokerBetting": table, "PokerAI": brain}}}
        self.world = load_scene(scene, number if seed is None else seed)
        self.digest, self.hands_left, self.errors = blake2b(), hands, 0
        self.world.bus.on("*", self._hear)

    def _hear(self, name, event):
        self.digest.update(event.model_dump_json().encode())
        self.hands_left -= name == "poker.handOver"
        self.errors += name == "poker.error"


def play_in_turns(tables):
    playing = tables
    while playing := [table for table in playing if table.hands_left > 0]:
        for table in playing:
            table.world.update(1)
    assert not any(table.errors for table in tables)
    return [table.digest.hexdigest() for table in tables]


@pytest.mark.slow
def test_a_thousand_worlds_in_one_process_play_as_each_does_alone():
    def table(number):
        return Table(number, "baseline" if number % 100 else PERSONALITIES[number % 3], hands=1)

    generator = random.getstate()
    together = play_in_turns([table(number) for number in range(1000)])
    alone = [play_in_turns([table(number)])[0] for number in reversed(range(1000))]
    assert together == alone[::-1]
    assert len(set(together)) == 1000
    assert random.getstate() == generator


def play_table(number):
    # One seed for all, so that the threads want the same boards from the brain's caches at once.
    return play_in_turns([Table(number, PERSONALITIES[number % 3], hands=6, seed="threads")])


def play_on_threads(threads):
    start = Barrier(threads)

    def play_together(number):
        start.wait()
        return play_table(number)

    sys.setswitchinterval(1e-5)
    with ThreadPoolExecutor(threads) as pool:
        return list(pool.map(play_together, range(threads)))


def test_worlds_on_several_threads_play_as_each_does_alone():
    """In a new process, so that the threads also race to load the tables and build the validators."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        together = process.submit(play_on_threads, 6).result()
    assert together == [play_table(number) for number in range(6)]


def test_a_world_that_is_dropped_is_freed():
    table = Table(1, "pro", hands=3)
    play_in_turns([table])
    world = weakref.ref(table.world)
    del table
    gc.collect()
    assert world() is None
