from functools import cache

from poker_ai import load_scene
from poker_ai.brains.pro.ranges.following import forget_everything
from poker_ai.game.npcs import thinking
from poker_ai.solver import preflop
from poker_ai.solver.pausing import a_step, work_on
from tests.tables import Log, scene_of


def test_a_thought_with_no_time_still_takes_a_step_each_frame_and_repeats_none():
    done = []

    @cache
    @a_step
    def step(number):
        done.append(number)

    frames = [work_on(lambda: [step(number) for number in range(3)], 0) for _ in range(3)]
    assert (frames, done) == ([False, False, True], [0, 1, 2])


def short_game(frame, hands=6):
    forget_everything()
    npcs = {"personality": "pro", "thinkTime": 2}
    log = Log(load_scene(scene_of([30, 22, 41, 17, 25], npcs, payouts=[50, 30, 20], autoDeal=True), seed=3))
    while len(log.all("handOver")) < hands:
        log.world.update(frame)
        yield log


def test_the_frame_of_an_answer_has_nothing_left_to_solve(monkeypatch):
    monkeypatch.setattr(thinking, "THOUGHT_IN_A_FRAME", 0)
    solved = moves = 0
    for log in short_game(1 / 100):
        now = preflop._solved.cache_info().misses, len(log.all("turnAction"))
        assert now[0] == solved or now[1] == moves
        solved, moves = now
    assert min(solved, moves) > 20


def test_thinking_ahead_changes_no_move_and_no_reason():
    *_, slowly = short_game(1 / 60)
    *_, at_once = short_game(10)
    assert slowly.wire() == at_once.wire()
