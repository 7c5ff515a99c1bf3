import json

import pytest

from poker_ai import register_strategy, run_arena
from poker_ai.lab.feel import REAL_TABLES


def test_an_arena_counts_how_its_hands_end():
    register_strategy("shover", lambda *_: "all_in")
    register_strategy("folder", lambda *_: "fold")
    feels = [
        tuple(run_arena(players, 20, stack=stack).feel.to_wire().values())
        for players, stack in [
            (["shover", "always_call"], 60),
            (["shover", "always_call"], 59),
            (["always_call"] * 2, 100),
            (["shover", "folder"], 100),
        ]
    ]
    assert feels == [(100, 100, 100), (0, 100, 100), (0, 0, 100), (0, 50, 0)]


def test_the_command_shows_it_beside_real_tables(poker_ai_command):
    lines = poker_ai_command(
        "arena", "always_call", "always_call", "--hands", 4, "--jobs", 1
    ).stdout.splitlines()
    at = next(place for place, line in enumerate(lines) if line.startswith("This table"))
    assert lines[at].split()[2:] == ["0.0", "0.0", "100.0"] and lines[at + 1].startswith("Professionals")


@pytest.mark.slow
def test_the_professionals_figures_are_those_of_their_hands(poker_ai_command, hands_dir):
    feel = json.loads(poker_ai_command("stats", hands_dir / "pluribus.phhs", "--json").stdout)["feel"]
    assert {name: round(count, 1) for name, count in feel.items()} == REAL_TABLES["Professionals"].to_wire()
