import re

import pytest

from tests.examples.test_basics import EXAMPLES, output_of


@pytest.mark.slow
def test_three_tables_merge_into_one_and_every_place_and_prize_is_given():
    output = output_of("three_tables.py")
    assert [int(place) for place in re.findall(r"^ ?(\d+)\. ", output, re.M)] == [*range(27, 0, -1)]
    assert output.count(" breaks") == 2 and "with all 40,500 chips" in output
    assert sum(map(float, re.findall(r" wins (.+)", output))) == 2700


def test_three_tables_is_short_and_uses_only_what_is_exported():
    source = (EXAMPLES / "three_tables.py").read_text()
    assert len(source.splitlines()) < 120
    assert not re.search(r"poker_ai\.\w|\._[a-z]", source)


@pytest.mark.slow
def test_two_people_play_on_through_a_clock_and_a_lost_connection():
    output = output_of("two_people.py")
    story = ["Hand 1", "ann is out of time", "Hand 3", "bob is gone", "Hand 4, without bob", "bob connects"]
    assert re.search(".*".join([*story, "Hand 8\n"]), output, re.S)
    assert output.count(" wins: ") == 8
