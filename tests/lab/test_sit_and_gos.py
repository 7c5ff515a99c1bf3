import json

import pytest

from poker_ai import PokerError, read_histories, register_strategy, replay_history, run_sit_and_gos

QUICK = {"seed": 1, "stack": 8}


@pytest.mark.parametrize("duplicate", [True, False])
def test_the_shares_add_up_and_every_game_has_a_winner(duplicate):
    result = run_sit_and_gos(
        ["baseline", "random", "always_call", "always_raise"], 24, duplicate=duplicate, **QUICK
    )
    assert (result.games, result.payouts) == (24, [65, 35])
    assert sum(player.share for player in result.players) == pytest.approx(1)
    assert sum(player.finishes[0] for player in result.players) == 24
    assert all(sum(player.finishes) == 24 and player.ci95 > 0 for player in result.players)


def test_plain_deals_pay_the_prizes_that_were_won():
    result = run_sit_and_gos(["baseline", "random"], 20, duplicate=False, **QUICK)
    assert [player.share for player in result.players] == [
        player.finishes[0] / 20 for player in result.players
    ]


def test_a_player_who_always_folds_is_clearly_behind(registries):
    register_strategy("folder", lambda available, context: "fold")
    result = run_sit_and_gos(["folder", "always_raise"], 8, **QUICK)
    assert result.players[0].finishes == [0, 8]
    assert (result.differences[0].ahead, result.differences[0].clear) == (1, True)


def test_any_number_of_jobs_gives_the_same_result():
    one, two = (run_sit_and_gos(["pro", "baseline", "random"], 6, jobs=jobs, **QUICK) for jobs in (1, 2))
    assert one == two


def test_the_hands_are_saved_with_their_game(tmp_path):
    run_sit_and_gos(["baseline", "random"], 4, save=tmp_path / "games.phhs", **QUICK)
    histories = list(read_histories(tmp_path / "games.phhs"))
    assert {history.details["_game"] for history in histories} == {1, 2, 3, 4}
    assert sum(0 in replay_history(history).stacks for history in histories) == 4


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"games": 0}, "games"),
        ({"payouts": [1, 2]}, "first prize first"),
        ({"payouts": [3, 2, 1]}, "3 prizes"),
    ],
)
def test_bad_settings_are_refused(given, words):
    with pytest.raises(PokerError, match=words):
        run_sit_and_gos(["baseline", "random"], **given)


def test_the_command_reports_each_share_with_its_interval(poker_ai_command):
    words = [
        "arena",
        "baseline",
        "random",
        "--sit-and-gos",
        8,
        "--payouts",
        "70,30",
        "--stack",
        8,
        "--seed",
        1,
    ]
    first = json.loads(poker_ai_command(*words, "--json").stdout)["players"][0]
    text = poker_ai_command(*words).stdout
    assert "Prizes: 70, 30." in text
    assert f"{100 * first['share']:.1f} ± {100 * first['ci95']:.1f}" in " ".join(text.split())


@pytest.mark.parametrize(
    "flags",
    [["--payouts", "70,30"], ["--sit-and-gos", 2, "--hands", 5], ["--sit-and-gos", 2, "--payouts", "a"]],
)
def test_the_command_refuses_flags_that_do_not_fit(poker_ai_command, flags):
    done = poker_ai_command("arena", "baseline", "random", *flags)
    assert (done.returncode, done.stdout, flags[-2] in done.stderr) == (2, "", True)
