import json

import pytest

from poker_ai import PokerError, register_strategy
from poker_ai.lab.probe.run import run_probe


def test_it_wins_a_blind_and_a_half_every_two_hands_from_a_player_who_folds():
    register_strategy("folds_at_once", lambda available, context: "fold")
    result = run_probe("folds_at_once", 4, seed=1)
    assert (result.mbb_per_hand, result.ci95) == (750, 0)


def test_its_sources_add_up_and_workers_change_nothing():
    alone, shared = (run_probe("pro", 12, seed=2, jobs=jobs) for jobs in (1, 2))
    assert alone == shared
    assert sum(rate.mbb_per_hand for rate in alone.sources.values()) == pytest.approx(alone.mbb_per_hand)


@pytest.mark.slow
def test_it_finds_a_player_who_always_calls():
    result = run_probe("always_call", 200, probe="paper", seed=3)
    assert result.mbb_per_hand - result.ci95 > 20_000


@pytest.mark.parametrize(
    ("more", "message"), [({"probe": "ful"}, 'Did you mean "full"'), ({"hands": 0}, "hands")]
)
def test_bad_settings_are_refused(more, message):
    with pytest.raises(PokerError, match=message):
        run_probe("pro", **more)


def test_the_command_runs_both_probes_on_a_file_of_props(poker_ai_command, tmp_path):
    (tmp_path / "npc.json").write_text('{"personality": {"base": "rock", "bluffing": 0.8}}')
    words = "probe", "npc.json", "--hands", 4, "--seed", 1, "--jobs", 1
    probes = json.loads(poker_ai_command(*words, "--json").stdout)["probes"]
    assert [(each["probe"], each["name"], each["hands"]) for each in probes] == [
        ("paper", "npc.json", 4),
        ("full", "npc.json", 4),
    ]
    assert f"{round(probes[1]['mbbPerHand']):+,}" in poker_ai_command(*words).stdout
