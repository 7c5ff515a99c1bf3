import os
import subprocess
import sys
from pathlib import Path

import pytest

from poker_ai import cli, load_game
from poker_ai.history import read_histories
from tests.test_file_kinds import HAND


def test_every_subcommands_module_is_listed():
    modules = Path(cli.__file__).parent.glob("[!_]*.py")
    assert sorted(module.stem.replace("_", "-") for module in modules) == cli.COMMANDS


DEALT = """variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [50, 50]
actions = ['d dh p1 AsKs', 'd dh p2 7c2d', 'p2 f']
"""
WORDS = {
    "solve": "QsJh2h8d5c AA KK --pot 1 --stack 1",
    "arena": "baseline random --hands 4 --jobs 1",
    "bundle": "--help",  # a real one takes a minute and needs other tools
    "check": "saloon",
    "equity": "AsAh KdKc",
    "hand": "AsKs",
    "learn": "dealt.phh --player p2",
    "personalities": "",
    "play": "heads_up",
    "preflop-table": "--help",  # a real one takes half a minute
    "probe": "always_raise --hands 4 --jobs 1",
    "replay": "hand.phh",
    "review": "hand.phh",
    "run": "heads_up --hands 2 --seed 1 --save a.phhs",
    "scenes": "",
    "schema": "",
    "serve": "heads_up",
    "soak": "--hands 1",
    "stats": "hand.phh",
    "template": "",
}


@pytest.fixture
def onto_a_full_disk(tmp_path):
    if not os.path.exists("/dev/full"):
        pytest.skip("there is no /dev/full")
    (tmp_path / "hand.phh").write_text(HAND)
    (tmp_path / "dealt.phh").write_text(DEALT)

    def run(words, unbuffered=""):
        with open("/dev/full", "wb") as full:
            done = subprocess.run(
                [sys.executable, "-m", "poker_ai", *words.split()],
                input="{}\n",
                stdout=full,
                stderr=subprocess.PIPE,
                text=True,
                cwd=tmp_path,
                env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
                check=False,
            )
        said = [line for line in done.stderr.splitlines() if not line.startswith(("1 of 1", "Matchups"))]
        assert (done.returncode, said) == (2, ["Standard output cannot be written: no space left on device."])

    return run


@pytest.mark.slow
@pytest.mark.parametrize("name", cli.COMMANDS)
def test_every_subcommand_says_in_one_line_that_its_output_is_full(onto_a_full_disk, name):
    onto_a_full_disk(f"{name} {WORDS[name]}")


@pytest.mark.parametrize("unbuffered", ["", "1"])
@pytest.mark.parametrize("words", ["--version", "--help", "serve heads_up", f"run {WORDS['run']}"])
@pytest.mark.slow
def test_a_full_output_is_named_as_the_cause_however_it_is_written(onto_a_full_disk, words, unbuffered):
    onto_a_full_disk(words, unbuffered)


def test_a_full_output_costs_no_hands_no_plot_and_no_game(onto_a_full_disk, tmp_path):
    onto_a_full_disk(f"arena {WORDS['arena']} --save a.phhs --plot a.svg")
    onto_a_full_disk("play heads_up --seed 7 --save game.json")
    assert len(list(read_histories(tmp_path / "a.phhs"))) == 4
    assert "</svg>" in (tmp_path / "a.svg").read_text("utf-8")
    assert str(load_game(tmp_path / "game.json").seed) == "7"
