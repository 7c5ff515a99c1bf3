import subprocess
import sys

import pytest

from tests.examples.test_basics import EXAMPLES

RUN = EXAMPLES / "roguelike" / "run.py"


def run(*words, typed=""):
    done = subprocess.run(
        [sys.executable, "-X", "utf8", RUN, *words],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert not done.stderr
    return done.stdout


@pytest.mark.slow
def test_the_coach_gets_through_the_shop_to_its_own_ghost():
    assert len(RUN.read_text().splitlines()) < 150
    runs = (run("--auto", seed) for seed in "abcdefgh")
    told = next(told for told in runs if "=== The Ghost ===" in told)
    assert "You buy the" in told and "Your ghost has studied" in told


@pytest.mark.slow
def test_a_player_who_only_calls_comes_to_an_end():
    assert run(typed="what\n" + "c\n1\n" * 2000).endswith(("Lives left: 0.\n", "The run is over.\n"))
