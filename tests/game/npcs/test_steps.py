"""Thought that spans frames."""

import json
from itertools import pairwise

import pytest

from poker_ai import PokerAI, kernel, load_game, load_scene, register_strategy, save_game, think
from poker_ai.game.director.state import TableState
from tests.tables import Log, Table, scene_of

needs_the_solver = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")
EXPERTS = {"personality": "calling_station", "difficulty": "expert", "thinkTime": 0.2}


def ponders(available, context):
    for _ in range(5):
        context.state["sum"] = context.state.get("sum", 0) + context.rng()
        yield
    return "call" if context.state["sum"] % 1 < 0.8 else "raise"


@pytest.fixture(autouse=True)
def plug_in(registries):
    register_strategy("ponders", ponders)


def frames_until_a_move(table, dt):
    moves = len(table.all("actionTaken"))
    for frames in range(1, 1000):
        table.world.update(dt)
        if len(table.all("actionTaken")) > moves:
            return frames


def moves_of(world, dt, hands=3, reloads=0):
    """Each move with the frame that it came in. It is saved and loaded after every so many frames."""
    log, moves = Log(world), []
    for frame in range(20_000):
        world.update(dt)
        moves += [(frame, e.player_id, e.action, e.raise_to) for e in log.all("actionTaken")]
        hands -= len(log.all("handOver"))
        if not hands:
            return moves
        log.events.clear()
        if reloads and frame % reloads == 0:
            log = Log(world := load_game(json.loads(json.dumps(save_game(world)))))


def game(brain, **props):
    return load_scene(
        scene_of([60, 60], brain, autoDeal=True, handDelay=0, resetStacks=True, **props), seed=4
    )


@pytest.mark.parametrize(
    ("think_time", "dt", "least", "most"), [(0, 1, 6, 6), (0.1, 1, 6, 6), (1, 0.01, 50, 150)]
)
def test_a_plug_in_takes_a_step_a_frame_and_answers_when_time_and_work_are_done(think_time, dt, least, most):
    table = Table([100, 100], brain={"personality": "ponders", "thinkTime": think_time})
    table.world.update(0)
    assert least <= frames_until_a_move(table.deal(), dt) <= most


def test_a_world_that_has_had_no_frame_is_answered_at_once():
    assert Table([100, 100], brain={"personality": "ponders"}).deal().last("handOver")


def test_a_plain_strategy_is_still_called_once_in_the_frame_of_its_answer():
    calls = []
    register_strategy("plain", lambda *_: calls.append(table.world.frames) or "call")
    table = Table([100, 100], brain={"personality": "plain", "thinkTime": 1}).deal()
    assert calls == [] and [frames_until_a_move(table, 0.1)] == calls


def test_a_plug_in_that_fails_in_a_step_is_reported_and_its_seat_plays_on():
    class Stumbles:
        def __call__(self, available, context):
            yield
            raise RuntimeError("lost the thread")

    register_strategy("stumbles", Stumbles)
    table = Table([100, 100], brain={"personality": "stumbles", "thinkTime": 0.01}).deal()
    assert frames_until_a_move(table, 1) == 2
    assert "lost the thread" in table.last("error").message and table.last("actionTaken").action == "fold"


def test_a_personality_that_is_changed_in_mid_thought_answers():
    table = Table([100, 100], brain={"personality": "ponders", "thinkTime": 0.01}).deal()
    table.world.update(1)
    table.world.entity("Brain")[PokerAI].personality = "always_raise"
    assert frames_until_a_move(table, 1) == 1 and table.last("actionTaken").action == "raise"


@pytest.mark.parametrize("reloads", [1, 3])
def test_a_plug_in_saved_in_mid_thought_makes_the_same_moves_in_the_same_frames(reloads):
    brain = {"personality": "ponders", "thinkTime": 0.2}
    assert moves_of(game(brain), 0.05, reloads=reloads) == moves_of(game(brain), 0.05)


@needs_the_solver
@pytest.mark.slow
def test_an_expert_makes_the_same_moves_at_any_frame_rate_and_after_any_save():
    def bare(moves):
        return [move[1:] for move in moves]

    first = moves_of(game(EXPERTS), 1 / 60, hands=2)
    assert max(later[0] - sooner[0] for sooner, later in pairwise(first)) > 25
    for dt, reloads in (1 / 144, 0), (5, 0), (0.1, 31):  # after a load it solves the hand's turn again
        assert bare(moves_of(game(EXPERTS), dt, hands=2, reloads=reloads)) == bare(first)


@needs_the_solver
def test_a_plug_in_may_think_as_an_expert_does():
    def careful(available, context):
        chosen = yield from think(available, context, "calling_station")
        return chosen.decide()

    register_strategy("careful", careful)
    theirs, ours = (
        moves_of(game({**EXPERTS, **more}), 1, hands=2) for more in ({"personality": "careful"}, {})
    )
    assert [move[1:] for move in theirs] == [move[1:] for move in ours] and theirs[-1][0] >= ours[-1][0] > 60


def test_the_blinds_clock_waits_for_a_thought_that_outlasts_its_time():
    levels = [{"smallBlind": 1, "bigBlind": 2, "seconds": 1000}]
    table = Table(
        [100, 100], brain={"personality": "ponders", "thinkTime": 0.01}, blindSchedule=levels
    ).deal()
    frames = sum(frames_until_a_move(table, 1) for _ in range(2))
    assert frames == 12 and table.world.entity("Table")[TableState].levels.seconds <= 2


def test_with_no_think_time_a_hand_is_spread_over_frames_and_is_the_same_hand():
    def table():
        return Table([200] * 6, brain={"personality": "calling_station"}, resetStacks=True)

    at_once, spread, most = table().deal(), table(), 0
    spread.world.update(0)
    spread.deal()
    while not spread.all("handOver"):
        before = len(spread.all("actionTaken"))
        spread.world.update(1 / 60)
        most = max(most, len(spread.all("actionTaken")) - before)
    assert spread.all("actionTaken") == at_once.all("actionTaken")
    assert 1 < most <= 11 < len(spread.all("actionTaken"))
