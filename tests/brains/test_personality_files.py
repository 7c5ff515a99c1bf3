import json
import re
import tomllib
from pathlib import Path

import jsonschema
import pytest

from poker_ai import (
    PokerAI,
    PokerError,
    Traits,
    export_character,
    find_strategy,
    import_character,
    load_game,
    load_scene,
    register_personality,
    run_arena,
    save_game,
)
from poker_ai.brains.character.slips import personality_slips
from poker_ai.brains.character.traits import MAX_QUIRKS
from poker_ai.game.schema import json_schema
from tests.tables import scene_of
from tests.test_saved_forms import FORMS

BOSSES = Path(__file__).parents[2] / "examples" / "roguelike"
TEXT = (BOSSES / "the_baron.toml").read_text() + (BOSSES / "the_widow.toml").read_text().partition("\n\n")[2]
DATA = tomllib.loads(TEXT)
RAISES = 'do = { action = "raise" }'


def read(tmp_path, text, name="boss.toml"):
    (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return PokerAI(personality=str(tmp_path / name)).personality


@pytest.mark.parametrize("form", FORMS)
def test_a_file_as_people_save_it_is_the_same_personality(form, tmp_path):
    assert read(tmp_path, FORMS[form](TEXT)) == Traits.read(DATA, "")
    assert (
        read(tmp_path, FORMS[form](json.dumps({"$schema": "x", **DATA}, indent=2)), "boss.JSON").given()
        == DATA
    )


def test_a_scene_looks_beside_itself_and_the_content_then_travels(tmp_path):
    (tmp_path / "boss.toml").write_text(TEXT)
    (tmp_path / "scene.json").write_text(json.dumps(scene_of([200, 200], {"personality": "boss.toml"})))
    world = load_scene(tmp_path / "scene.json")
    (tmp_path / "boss.toml").unlink()
    other = load_scene(scene_of([200, 200]))
    import_character(other, json.loads(json.dumps(export_character(world, "p1"))), "p2")
    for each in load_game(json.loads(json.dumps(save_game(world)))), other:
        assert each.query(PokerAI)[0][1].to_wire()["personality"] == DATA


def test_a_registered_personality_has_the_same_keys_and_passes_its_quirks_on(tmp_path):
    (tmp_path / "boss.toml").write_text(TEXT)
    register_personality("boss", tmp_path / "boss.toml", honesty=0)
    heir = find_strategy({"base": "boss", "quirks": [{"id": "slow_flush", "do": {"action": "fold"}}]})
    assert [quirk.id for quirk in heir.traits.quirks] == ["slow_flush", "the_hammer", "missed_draw"]
    assert (heir.traits.honesty, heir.in_phase(heir.traits.phases[0]).manner) == (0, "maniac")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "is empty"),
        ("base = rock", "is not TOML: .*line 1"),
        ('[quirks]\nwhen = { street = "flop",\n facing = "bet" }', "on one line"),
        ('[quirks]\nid = "a"\nid = "b"\n', "needs a line"),
        ("base = “rock”", "curly quotes"),
        ('base = "rok"', 'boss.toml: no personality "rok". Did you mean "rock"'),
        ('base = "other.toml"', "cannot be a file"),
        ("[[quirk]]", 'Did you mean "quirks"'),
        (f"[[quirks]]\n{RAISES}", r'quirks\[0\]: the key "id" is missing'),
        (f'[[quirks]]\nid = "a"\n{RAISES}\nhonesty = 1', r"Move it above the first \[\[quirks"),
        (f'[[quirks]]\nid = "a"\n{RAISES}\n' * 2, '"a" is used twice'),
        (
            f'[[quirks]]\nid = "a"\n{RAISES}\nchance = 90',
            'the quirk "a" > ' + "chance: should be less than or equal to 1",
        ),
        (
            f'[quirks]\nid = "a"\n{RAISES}\nwhen.stret = 1',
            'when: no condition "stret". Did you mean "street"',
        ),
        (
            f'[quirks]\nid = "a"\n{RAISES}\nwhen.made = "flsh"',
            'made: there is no "flsh". Did you mean "flush"',
        ),
        (f'[quirks]\nid = "a"\n{RAISES}\nwhen.hand = 72', "hand: should be a range in quotes"),
        (f'[quirks]\nid = "a"\n{RAISES}\nwhen.hand = "7x2"', "hand: .*7x2"),
        (f'[quirks]\nid = "a"\n{RAISES}\nwhen.street = []', "street: should have 1 to"),
        ('[quirks]\nid = "a"\ndo.action = "rase"', 'Did you mean "raise"'),
        ('[quirks]\nid = "a"\ndo = { action = "call", pots = 2 }', 'pots is for the action "raise"'),
        ('[quirks]\nid = "a"\ndo = { action = "raise", pots = 2, size = "min" }', "both pots and size"),
        ('[phases]\nid = "a"\nwhen.street = "flop"', 'cannot wait for "street"'),
        ('[phases]\nid = "a"\nwhen.handsAbove = 1\nbase = "manic"', 'Did you mean "maniac"'),
        pytest.param("[[quirks]]\n" * (MAX_QUIRKS + 1), "the limit is 5,000", id="too many"),
        pytest.param("#" * 2_000_000, "limit of 1 MB", id="too large"),
    ],
)
def test_a_slip_is_refused_by_name(text, message, tmp_path):
    with pytest.raises(PokerError, match=message):
        read(tmp_path, text)


@pytest.mark.parametrize(
    ("when", "action", "cause"),
    [
        ({"street": "flop", "missedDraw": True}, "call", "only missed on the river"),
        ({"street": "river", "draw": True}, "call", "only on the flop and the turn"),
        ({"street": "preflop", "made": "flush"}, "call", "before the flop"),
        ({"hand": "AK", "made": "set"}, "call", "none of its hands"),
        ({"equityAbove": 0.6, "equityBelow": 0.4}, "call", "no equity"),
        ({"facing": "bet"}, "check", "nobody can check"),
        ({"facing": "nothing", "street": "turn"}, "fold", "nothing to fold to"),
        ({"against": "yuo"}, "call", 'Did you mean "you"'),
        ({"position": "cutoff"}, "call", "a table of 3"),
        ({"street": "turn", "potAbove": 60, "hand": "AA"}, "raise", '"first" comes first'),
    ],
)
def test_a_quirk_that_can_never_fire_gets_a_warning(when, action, cause):
    first = {"id": "first", "when": {"street": ["flop", "turn"], "potAbove": 50}, "do": {"action": "call"}}
    traits = Traits.read({"quirks": [first, {"id": "q", "when": when, "do": {"action": action}}]}, "")
    [slip] = personality_slips(traits, ["you", "a", "b"])
    assert slip.startswith('the quirk "q" can never fire') and cause in slip


def test_check_takes_a_personality_alone_or_in_a_scene(command, tmp_path):
    (tmp_path / "boss.toml").write_text(TEXT)
    (tmp_path / "boss.json").write_text(json.dumps(DATA))
    for name in "boss.toml", "boss.json":
        assert command("check", name) == (0, f"{name}: no mistakes.\n", "")
    (tmp_path / "boss.toml").write_text(TEXT.replace('street = "river"', 'street = "turn"'))
    for checked in "boss.toml", scene_of([200, 200], {"personality": "boss.toml"}):
        status, out, _ = command("check", checked)
        assert status == 0 and re.search('warning: .*"missed_draw" can never fire', out)


def test_the_template_has_its_lines(command, tmp_path):
    (tmp_path / "boss.toml").write_text(TEXT)
    _, out, _ = command("template", "boss.toml", "--alone")
    assert 'msgid "Enough of this!"' in out and 'msgid "I missed, so I bet big."' in out


def test_the_schema_knows_the_format():
    personality, scene = (
        jsonschema.Draft202012Validator(json_schema(kind)) for kind in ("personality", "scene")
    )
    assert personality.is_valid(DATA) and scene.is_valid(scene_of([9, 9], {"personality": DATA}))
    assert scene.is_valid(scene_of([9, 9], {"personality": "bosses/baron.toml"}))
    assert not personality.is_valid(
        {"quirks": [{"id": "a", "do": {"action": "call"}, "when": {"made": "flsh"}}]}
    )


def test_the_arena_takes_a_file_and_reports_each_quirk(command):
    clerk = BOSSES / "the_clerk.toml"
    theft, trouble = run_arena([clerk, "always_call"], 20, seed=1).players[0].quirks
    assert (theft.id, theft.fired, theft.seen, trouble.fired) == ("petty_theft", 10, 10, 0)
    assert theft.cost_per_100 == pytest.approx(5 * theft.cost) and theft.cost > 0
    status, out, _ = command("arena", BOSSES / "the_baron.toml", "always_raise", "--hands", 4, "--jobs", 1)
    assert status == 0 and "the_hammer" in out and "Could be seen" in out
