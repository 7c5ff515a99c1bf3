"""The same seed gives the same game at any frame rate, with every kind of clock."""

import json

import pytest

from poker_ai import PokerAI, PokerHUD, load_game, load_scene, register_strategy, save_game
from tests.game.npcs.test_steps import EXPERTS, moves_of, needs_the_solver, ponders
from tests.tables import Log, Table, scene_of

RATES = (24, 30, 60, 144)


def levels(seconds):
    return [{"seconds": seconds, "smallBlind": big // 2, "bigBlind": big} for big in range(2, 80, 2)]


NPCS = {"seatIds": ["p1", "p2"], "thinkTime": 1}
CLOCKS = {
    "think times and a delay": ({"thinkTime": 1}, {"handDelay": 2, "blindSchedule": levels(60)}),
    "only a delay": ({}, {"handDelay": 1 / 3, "blindSchedule": levels(1)}),
    "hands that take no time": ({}, {"blindSchedule": levels(3)}),
    "waits shorter than a frame": ({"thinkTime": 0.01}, {"handDelay": 0.004, "blindSchedule": levels(0.2)}),
    "a person who runs out of time": (
        NPCS,
        {"turnTime": 1.37, "handDelay": 0.5, "blindSchedule": levels(20)},
    ),
    "a person who answers at once": (NPCS, {"turnTime": 5, "pacing": "manual", "blindSchedule": levels(15)}),
    "thought in steps": ({"personality": "ponders", "thinkTime": 0.1}, {"blindSchedule": levels(2)}),
    "levels of both kinds": (
        {"thinkTime": 0.3},
        {"handDelay": 1, "blindSchedule": [{"hands": 2, "smallBlind": 1, "bigBlind": 2}, *levels(7)[1:]]},
    ),
}


def game(clocks, seed, rate, hands=30, reload_every=0):
    brain, props = CLOCKS[clocks]
    world = load_scene(scene_of([400] * 3, brain, autoDeal=True, resetStacks=True, **props), seed)
    log, heard = Log(world), []
    for frame in range(1, 10**6):
        world.update(1 / rate)
        while "answers at once" in clocks and log.events and log.names()[-1] in ("waiting", "actionRequired"):
            if log.names()[-1] == "waiting":
                log.emit("continue")
            elif log.last("actionRequired").player_id == "p3":
                log.emit("turnAction", action="all_in")
            else:
                break
        new = [(name, wire) for name, wire in log.wire() if name != "actionRequired"]  # a load asks again
        heard, hands = heard + new, hands - len(log.all("handOver"))
        log.events.clear()
        if hands <= 0:
            return heard[: max(at for at, (name, _) in enumerate(heard) if name == "handOver")]
        if reload_every and frame % reload_every == 0:
            log = Log(world := load_game(json.loads(json.dumps(save_game(world)))))


@pytest.mark.parametrize(("seed", "clocks"), list(enumerate(CLOCKS)))
def test_the_frame_rate_changes_no_event(clocks, seed):
    register_strategy("ponders", ponders)
    first, *others = (game(clocks, seed, rate) for rate in (*RATES, 0.7))
    assert sum(name == "level" for name, _ in first) > 2
    assert all(other == first for other in others)
    assert game(clocks, seed, 24, reload_every=53) == first


@needs_the_solver
@pytest.mark.slow
def test_nor_does_it_where_experts_outlast_their_time(monkeypatch):
    monkeypatch.setitem(CLOCKS, "experts", (EXPERTS, {"handDelay": 0.5, "blindSchedule": levels(2)}))
    first, *others = (game("experts", 1, rate, hands=8) for rate in RATES)
    assert all(other == first for other in others)


@pytest.mark.parametrize("rate", RATES)
def test_no_time_is_lost_between_waits(rate):
    table = Table([400] * 2, brain={}, autoDeal=True, resetStacks=True, handDelay=0.11)
    for _ in range(10 * rate):
        table.world.update(1 / rate)
    assert len(table.all("handStarted")) == 91


def test_a_long_stall_is_not_charged_to_a_persons_clock_nor_played_out_in_a_pause():
    table = Table(
        [100] * 3, brain={"seatIds": ["p3", "p2"], "personality": "always_call", "thinkTime": 1}, turnTime=5
    )
    view = table.world.spawn("HUD", PokerHUD(seat_id="p1"))[PokerHUD].view
    table.deal().world.update(60)
    table.world.update(4.9)
    assert (view.to_act, view.turn_seconds_left) == ("p1", 0.1)
    table.play("p1 call").world.update(60)
    moves = len(table.all("actionTaken"))
    table.play("p1 check")
    for _ in range(10):
        table.world.update(0)
    assert len(table.all("actionTaken")) == moves + 1


@needs_the_solver
@pytest.mark.parametrize(
    ("change", "frames_before_the_save"),
    [({"skill": 0.2}, 0), ({"aggression": 1}, 2), ({"memory": False}, 0), ({"personality": "rock"}, 2)],
)
@pytest.mark.slow
def test_a_prop_that_is_changed_in_mid_thought_does_not_part_a_game_from_its_save(
    change, frames_before_the_save
):
    world = load_scene(scene_of([60, 60], EXPERTS, autoDeal=True, resetStacks=True), 4)
    while not ((wait := world.clock.next_wait()) and wait.overtime):
        world.update(1 / 60)
    for prop, value in change.items():
        setattr(world.entity("Brain")[PokerAI], prop, value)
    for _ in range(frames_before_the_save):
        world.update(1 / 60)
    copy = load_game(save_game(world))
    assert moves_of(copy, 1 / 60, hands=1) == moves_of(world, 1 / 60, hands=1) != []
