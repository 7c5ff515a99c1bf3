"""A personality's thought is cut into slices, so that no frame holds much of it."""

from collections import Counter

import pytest

from poker_ai import kernel, load_game, load_scene, save_game

FRAME = 1 / 60


def table(think_time):
    seats = [{"id": f"p{at}", "stack": 200} for at in range(6)]
    brain = {"personality": "calling_station", "thinkTime": think_time}
    parts = {"PokerBetting": {"seats": seats, "autoDeal": True, "handDelay": 0}, "PokerAI": brain}
    return load_scene({"Table": {"components": parts}}, seed=2)


def moves_of(world, frames, dt=FRAME):
    moves = []
    for frame in range(frames):
        world.bus.on("poker.actionTaken", heard := lambda move, at=frame: moves.append((at, move)))
        world.update(dt)
        world.bus.off("poker.actionTaken", heard)
    return moves


@pytest.mark.parametrize("think_time", [0, FRAME / 2])
def test_a_frame_runs_the_networks_at_most_twice_after_the_flop(think_time, monkeypatch):
    world, runs, active = table(think_time), Counter(), kernel.active()
    real = active.run_network

    def counted(network, spot, street, rows):
        runs[world.frames] += rows.shape[-1] > 1000
        return real(network, spot, street, rows)

    monkeypatch.setattr(type(active), "run_network", staticmethod(counted))
    moves_of(world, 250)
    assert runs.total() > 40 and max(runs.values()) <= 2


def test_a_game_that_is_saved_between_slices_answers_in_the_same_frames():
    world = table(0)
    for _ in range(4):
        moves_of(world, 13)
        copy = load_game(save_game(world))
        assert moves_of(copy, 20) == moves_of(world, 20) != []


def test_the_moves_are_the_same_however_many_frames_they_take():
    sliced, skipped = ([move for _, move in moves_of(table(0.01), 180, dt)] for dt in (FRAME, 1))
    assert len(skipped) > len(sliced) > 15 and sliced == skipped[: len(sliced)]
