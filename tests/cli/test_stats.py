import json

from poker_ai.lab.arena.run import run_arena


def test_stats_gives_the_arenas_figures_for_the_arenas_hands(poker_ai_command, tmp_path):
    result = run_arena(["baseline", "random", "always_call"], 60, seed=1, save=tmp_path / "a.phhs")
    report = json.loads(poker_ai_command("stats", "a.phhs", "--json", "--without", "ALWAYS_CALL").stdout)
    assert report["players"] == [{"name": p.name, **p.style.to_wire()} for p in result.players[:2]]
    assert (report["hands"], report["all"]["hands"]) == (60, 120)


def test_the_table_is_printed_past_a_file_that_cannot_be_read(poker_ai_command, tmp_path):
    run_arena(["always_raise", "always_call"], 10, seed=1, save=tmp_path / "a.phhs")
    done = poker_ai_command("stats", "missing.phh", "a.phhs")
    assert (done.returncode, "missing.phh" in done.stderr) == (2, True)
    assert ["PFR", "%", "50.0", "0.0", "100.0"] in [line.split() for line in done.stdout.splitlines()]


def test_a_misspelt_player_gets_the_nearest_name(poker_ai_command, tmp_path):
    run_arena(["baseline", "random"], 2, save=tmp_path / "a.phhs")
    done = poker_ai_command("stats", "a.phhs", "--player", "randon")
    assert (done.returncode, 'Did you mean "random"?' in done.stderr) == (2, True)
