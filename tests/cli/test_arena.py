import json
import os
import sys

import pexpect
import pytest

PLUGIN = """
from poker_ai import register_strategy

@register_strategy("[red]folder")
def folder(available, context):
    print("thinking")
    return {}["fold"]
"""


def test_json_rows_carry_the_names_as_typed_whatever_a_plugin_prints(poker_ai_command, tmp_path):
    (tmp_path / "plugin.py").write_text(PLUGIN)
    (tmp_path / "raiser.json").write_text('{"personality": "always_raise"}')
    words = ["[red]Folder", "./raiser.json", "--hands", 40, "--plugin", "plugin.py", "--jobs", 2, "--json"]
    done = poker_ai_command("arena", *words)
    rows = [
        (p["name"], p["bbPer100"], p["ci95"], p["errors"], p["pfr"])
        for p in json.loads(done.stdout)["players"]
    ]
    assert rows == [("[red]Folder", -75, 0, 40, 0), ("./raiser.json", 75, 0, 0, 50)]
    assert done.stderr.count("Traceback") == 1 and "KeyError" in done.stderr


def test_the_table_says_which_differences_are_too_small_to_call(poker_ai_command, tmp_path):
    words = ["baseline", "baseline", "random", "--hands", 600, "--seed", 1, "--jobs", 1, "--plot", "a.png"]
    done = poker_ai_command("arena", *words)
    assert (done.returncode, done.stderr) == (0, "")
    assert "too close to call" in done.stdout and "is ahead of random by" in done.stdout
    assert "Memory lasts for a block of 10 hands" in done.stdout
    assert (tmp_path / "a.png").stat().st_size > 10_000


def test_a_bad_plot_path_is_refused_before_the_hands_are_played(poker_ai_command):
    done = poker_ai_command("arena", "baseline", "random", "--hands", 10**9, "--plot", "no/a.png")
    assert (done.returncode, done.stdout, "no/a.png" in done.stderr) == (2, "", True)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_terminal_shows_progress_and_ctrl_c_reports_the_hands_so_far(jobs):
    words = ["-m", "poker_ai", "arena", "baseline", "random", "--hands", "1000000", "--jobs", jobs]
    with pexpect.spawn(
        sys.executable, words, encoding="utf-8", timeout=60, env={**os.environ, "TERM": "xterm"}
    ) as arena:
        arena.expect("500/1000000")
        arena.sendintr()
        arena.expect(pexpect.EOF)
    assert "Stopped after" in arena.before and "VPIP" in arena.before
    assert ("Traceback" in arena.before, arena.exitstatus) == (False, 130)
