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
    ("flag", "value", "said"), [("--bets", "half", "--bets takes"), ("--line", "call", "Choose")]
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
