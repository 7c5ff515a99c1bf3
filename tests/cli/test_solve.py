import json
import signal
import sys

import pytest

from poker_ai import kernel, solve

pytestmark = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")

TOY = "solve", "QsJh2h8d5c", "AA,33", "KK", "--pot", 100, "--stack", 100, "--bets", "100%", "--target", 0.01


def test_the_grid_shares_each_hand_out_among_its_moves(poker_ai_command):
    lines = poker_ai_command(*TOY).stdout.splitlines()
    rows = {line[0]: line for line in lines if line[1:3] in ("  ", "") and line[:1].isalnum()}
    assert len(rows) == 13 and rows["A"] == "A  AAAAA" and rows["K"] == "K"
    assert rows["3"].split()[1] in ("..AAA", "...AA")
    assert [line.split() for line in lines[-2:]] == [[".", "check", "25.0%"], ["A", "all-in", "100", "75.0%"]]


def test_in_colour_the_cells_are_named(poker_ai_command):
    shown = poker_ai_command(*TOY, env={"FORCE_COLOR": "1", "TERM": "xterm-256color"}).stdout
    assert "48;5;172" in shown and "AKs" in shown


def test_json_has_the_spot_after_a_line(poker_ai_command):
    told = json.loads(poker_ai_command(*TOY, "--line", "all-in", "--json").stdout)
    assert (told["player"], told["pot"], told["costToCall"], len(told["hands"])) == (1, 200, 100, 6)
    assert told["hands"]["KsKh"]["chances"] == pytest.approx([0.5, 0.5], abs=0.01)
    assert told["values"] == list(solve("QsJh2h8d5c", ["AA,33", "KK"], 100, 100, bets=1, target=0.01).values)


@pytest.mark.parametrize(
    ("flag", "value", "said"),
    [
        ("--bets", "half", "--bets takes"),
        ("--river-raises", "10", "--river-raises has 10"),
        ("--line", "call", "Choose"),
    ],
)
def test_a_bad_flag_is_one_line(poker_ai_command, flag, value, said):
    done = poker_ai_command(*TOY, flag, value)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1) and said in done.stderr


def test_it_shows_progress_and_after_ctrl_c_how_far_it_got():
    pexpect = pytest.importorskip("pexpect")
    words = [
        "-m",
        "poker_ai",
        "solve",
        "QsJh2h8d",
        "random",
        "random",
        "--pot=10",
        "--stack=90",
        "--steps=100000",
    ]
    child = pexpect.spawn(
        sys.executable, words, encoding="utf-8", timeout=60, env={"TERM": "xterm", "PYTHONUTF8": "1"}
    )
    child.expect(r"Step \d+: exploitable")
    child.kill(signal.SIGINT)
    child.expect(r"Stopped after \d+ steps")
    child.expect(pexpect.EOF)
    assert "all-in 90" in child.before and child.wait() == 130


def test_every_size_flag_reads_percent_multiples_and_all_in(poker_ai_command):
    def offered(line):
        spot = "solve", "QsJh2h8d", "AA,33", "KK", "--pot=100", "--stack=900", "--steps=0", "--no-all-in"
        sizes = "--bets=33,75", "--raises=2.5x,a", "--river-bets=2.5x,a", "--river-raises=50,3x"
        told = json.loads(poker_ai_command(*spot, *sizes, "--line", line, "--json").stdout)
        return [option["raiseTo"] for option in told["options"] if option["raiseTo"]]

    assert (offered(""), offered("bet 75")) == ([33, 75], [188, 900])
    assert offered("check,check,5c") == [250, 900]
    assert offered("check,check,5c,bet 250") == [550, 900]  # 750 would leave too little behind


def test_a_turns_figure_says_that_it_leaves_out_the_river(poker_ai_command):
    turn = "solve", "QsJh2h8d", "AA,33", "KK", "--pot=100", "--stack=100", "--line=check,check,5c"
    apart, whole = poker_ai_command(*turn).stdout, poker_ai_command(*turn, "--exact").stdout
    assert "on the turn alone" in apart and "--exact" in apart and "this river is exploitable" in apart
    assert "on the turn and the river" in whole and "this river" not in whole
    told = json.loads(poker_ai_command(*turn, "--json").stdout)
    assert (told["covers"], told["spotCovers"]) == (["turn"], ["river"])
    assert told["spotExploitability"] != told["exploitability"]
