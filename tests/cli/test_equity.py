import json

import pytest


def test_equity_shows_a_row_for_each_player(poker_ai_command):
    done = poker_ai_command("equity", "QQ+,AKs", "22+,A2s+,KTs+,ATo+", "--board", "Qs7h2s")
    lines = done.stdout.splitlines()
    assert (lines[0], lines[-1]) == ("Board: Q♠7♥2♠", "Exact.")
    assert lines[2].split() == ["QQ+,AKs", "76.18%", "75.31%", "1.75%"]


def test_a_seeded_sample_prints_the_same_json(poker_ai_command):
    words = "equity", "AsKs", "QQ+,AKs", "random", "--dead", "2c", "--trials", 9000, "--seed", 1, "--json"
    printed = poker_ai_command(*words).stdout
    assert printed == poker_ai_command(*words, "--threads", 2).stdout
    result = json.loads(printed)
    assert (result["exact"], result["trials"], sum(result["equities"])) == (False, 9000, pytest.approx(1))


@pytest.mark.parametrize(
    ("words", "cause"), [(["AsAh", "AsKs"], "both need As"), (["random"] * 3, "--trials")]
)
def test_a_question_with_no_answer_exits_2(poker_ai_command, words, cause):
    done = poker_ai_command("equity", *words)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_a_weight_that_could_be_a_percentage_is_refused(poker_ai_command):
    done = poker_ai_command("equity", "AA,KK,AKs:50", "QQ", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "50%" in done.stderr
