import json
import re
import subprocess
import sys

import pytest

from tests.examples.test_basics import EXAMPLES


def evening(save, *flags, typed=""):
    words = [sys.executable, "-X", "utf8", EXAMPLES / "campaign.py", save, *flags]
    done = subprocess.run(words, input=typed, capture_output=True, encoding="utf-8", check=True)
    assert not done.stderr
    return done.stdout, json.loads(save.read_text())


@pytest.mark.slow
def test_three_evenings_share_a_cast_a_skill_and_one_file(tmp_path):
    save, skill, purse = tmp_path / "campaign.json", 0.3, 0
    for number in range(3):
        told, campaign = evening(save, "--auto")
        assert (f"Doc remembers {12 * number} hands" in told) == bool(number)
        assert f"skill is {skill:.2f}" in told and '  Bill: "' in told
        assert (campaign["skill"] > skill) == (campaign["purse"] > purse)
        skill, purse = campaign["skill"], campaign["purse"]
    assert re.search("had enough.*goes to You.*grudge: .*Bill.*is over", told, re.S)
    assert list(tmp_path.iterdir()) == [save] and evening(save)[1] == campaign


def test_a_player_who_only_calls_gets_through_an_evening(tmp_path):
    assert evening(tmp_path / "campaign.json", typed="what\n" + "c\n" * 200)[1]["evening"] == 1


def test_it_is_short_and_uses_only_what_is_exported():
    source = (EXAMPLES / "campaign.py").read_text()
    assert len(source.splitlines()) < 150
    assert not re.search(r"poker_ai\.\w|\._[a-z]", source)
