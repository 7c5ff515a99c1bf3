import json

import pytest

from poker_ai.game.scenes.checks import find_warnings
from poker_ai.game.scenes.loading import read_scene, shipped_scenes, survey_scene
from tests.bridge.other_end import IDS, scene

LEVELS = [{"hands": 5, "smallBlind": 5, "bigBlind": 10}, {"hands": 5, "smallBlind": 2, "bigBlind": 4}]


def also(**components):
    return {"Other": {"components": components}}


@pytest.mark.parametrize(
    "source",
    [
        *shipped_scenes(),
        scene() | also(PokerAI={}),
        also(PokerAI={"seatIds": ["at the engine's own table"]}),
        scene(structure="fixed-limit", raiseCap=3, autoDeal=True, handDelay=1),
        scene(smallBlind=5, bigBlind=10, blindSchedule=LEVELS[:1]),
    ],
)
def test_a_sound_scene_has_no_warning(source):
    assert find_warnings(read_scene(source)) == []


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (scene({"seatIds": ["npc0", "ncp1"]}), 'names "ncp1", who has no seat. Did you mean "npc1"?'),
        (scene() | also(PokerAI={"seatIds": ["npc1"]}), 'Other > PokerAI: "npc1" is held twice. Brain'),
        (scene({"seatIds": ["npc0", "npc0"]}), '"npc0" is held twice'),
        (scene({}) | also(PokerAI={"seatIds": ["you"]}), "Brain comes first, and holds every seat"),
        (scene({"seatIds": IDS}) | also(PokerAI={}), "other brains hold every seat"),
        (scene({"seatIds": []}), "seatIds is empty"),
        (scene() | also(PokerHUD={"seatId": "You"}), 'seatId names "You"'),
        (scene(raiseCap=3), "raiseCap counts only in fixed-limit"),
        (scene(handDelay=2), "handDelay counts only with autoDeal"),
        (scene(bigBlind=4, blindSchedule=LEVELS[:1]), "bigBlind is not used"),
        (scene(blindSchedule=LEVELS), "blindSchedule[1] lowers the big blind from 10 to 4"),
        (scene(seats=[{"id": "npc0", "stack": 1}, {"id": "npc1", "stack": 9}]), "less than the big blind"),
        (scene(rebuy={"stack": 9, "seatIds": ["yuo"]}), 'rebuy names "yuo"'),
        (scene(rebuy={"stack": 9}, resetStacks=True), "rebuy is not used"),
        (scene(rebuy={"stack": 9}, payouts=[1]), "no prize will ever be paid"),
        (scene(payouts=[4, 3, 2, 1]), "4 prizes for 3 players"),
        ({}, "no components"),
    ],
)
def test_a_likely_slip_has_one_warning(source, words):
    (slip,) = find_warnings(read_scene(source))
    assert words in slip


def test_the_command_warns_and_exits_0(poker_ai_command, tmp_path):
    (tmp_path / "bar.json").write_text(json.dumps(scene({"seatIds": ["\x1b[2Jnpc1"]})))
    ran = poker_ai_command("check", "bar.json")
    warning, verdict = ran.stdout.splitlines()
    assert (ran.returncode, verdict) == (0, "bar.json: no mistakes, and 1 warning.")
    assert warning.startswith('bar.json: warning: Brain > PokerAI: seatIds names "\\x1b[2Jnpc1"')


def test_the_command_reports_every_mistake_at_once_and_exits_2(poker_ai_command, tmp_path):
    wrong = scene({"agression": 1, "personality": "rokc", "thinkTime": -1}, structure="nolimt", ante="1")
    (tmp_path / "bar.json").write_text(json.dumps(wrong | also(PokerHud={})))
    ran = poker_ai_command("check", "bar.json")
    assert (ran.returncode, ran.stdout, len(ran.stderr.splitlines())) == (2, "", 6)
    for words in ('"aggression"?', '"rock"?', "thinkTime", '"no-limit"?', "ante", '"PokerHUD"?'):
        assert words in ran.stderr


def test_a_mistake_hides_no_slip_across_components(poker_ai_command, tmp_path):
    wrong = scene({"seatIds": ["npc0", "ncp1"], "tells": 7}, ante=-1) | also(PokerAI={"seatIds": ["npc0"]})
    (tmp_path / "bar.json").write_text(json.dumps(wrong))
    ran = poker_ai_command("check", "bar.json")
    assert (ran.returncode, ran.stdout) == (2, "")
    expected = ["ante", "tells", 'warning: Brain > PokerAI: seatIds names "ncp1"', '"npc0" is held twice']
    for words, line in zip(expected, ran.stderr.splitlines(), strict=True):
        assert words in line


@pytest.mark.parametrize(
    "source",
    [
        scene({"seatIds": "npc0"}) | also(PokerAI={"seatIds": ["npc1"]}),
        scene(seats=[{"id": "npc0", "stack": 5}, {"stack": 5}]),
        scene(autoDeal=7, handDelay=1),
    ],
)
def test_a_mistake_causes_no_warning_of_its_own(source):
    surveyed, mistakes = survey_scene(source)
    assert (len(mistakes), find_warnings(surveyed)) == (1, [])
