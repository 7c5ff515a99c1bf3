"""What any brain owes a table with prizes. These tests use the public interface alone."""

import cProfile
import multiprocessing
import random
from concurrent.futures import ProcessPoolExecutor

import pytest

from poker_ai import load_scene
from tests.tables import Log, scene_of


@pytest.mark.parametrize("payouts", [[10, 10], [10, 10, 10], [10, 10, 10, 10]])
@pytest.mark.parametrize("seed", range(6))
def test_stacks_of_very_different_sizes_with_equal_prizes_get_a_move(payouts, seed):
    scene = scene_of([10**12, 40, 10**6, 3], {"personality": "pro", "difficulty": "hard"}, payouts=payouts)
    log = Log(load_scene(scene, seed))
    for _ in range(4):
        log.emit("dealRequest")
    assert log.all("actionTaken") and not log.all("error")


def calls_to_play(in_turn):
    """The function calls for a hand at each of 24 tables of nine short stacks, at 60 frames a second."""
    logs = []
    for seed in range(24):
        stacks = random.Random(seed).sample(range(8, 30), 9)
        brain = {"personality": "pro", "difficulty": "hard", "thinkTime": 1}
        logs.append(Log(load_scene(scene_of(stacks, brain, payouts=[50, 30, 20], autoDeal=True), seed)))
    with cProfile.Profile() as profile:
        for playing in [logs] if in_turn else [[log] for log in logs]:
            while playing := [log for log in playing if not log.all("handOver")]:
                for log in playing:
                    log.world.update(1 / 60)
    return sum(entry.callcount for entry in profile.getstats())


@pytest.mark.slow
def test_tables_that_are_updated_in_turn_take_no_more_work_than_one_after_another():
    """Each way has a new process, so that neither finds the other's work cached."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as process:
        in_turn, one_after_another = process.map(calls_to_play, [True, False])
    assert in_turn < 1.25 * one_after_another
