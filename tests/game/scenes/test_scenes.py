import copy
import json

import pytest

from poker_ai import PokerAI, PokerBetting, SceneError, load_scene, save_game
from poker_ai.game.scenes.loading import shipped_scenes
from tests.tables import scene_of

SCENE = scene_of([100, 100], {"personality": "Tight-Aggressive"}, structure="POT_LIMIT", big_blind=4)


@pytest.mark.parametrize(("name", "seats"), [("saloon", 6), ("heads_up", 2), ("tournament", 8)])
def test_shipped_scene_loads_by_name_from_any_folder(name, seats, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for source in (name, name.upper(), shipped_scenes()[name]):
        assert len(load_scene(source).entity("Table")[PokerBetting].seats) == seats


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_file_opens_as_people_save_it(encoding, tmp_path):
    text = json.dumps({"name": "Café ♠", "entities": SCENE}, indent=2, ensure_ascii=False)
    (tmp_path / "scene.json").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    world = load_scene(tmp_path / "scene.json")
    table = world.entity("Table")[PokerBetting]
    assert (world.name, table.structure, table.big_blind) == ("Café ♠", "pot-limit", 4)


def test_bare_map_may_have_entities_called_name_and_entities():
    world = load_scene({"name": {"tags": ["sign"]}, "entities": {"components": {"PokerAI": {}}}})
    assert list(world.entities) == ["name", "entities"]


def test_worlds_share_nothing_with_the_dict_or_each_other():
    scene = scene_of([5, 5], {"seatIds": ["p1"]})
    before = copy.deepcopy(scene)
    load_scene(scene).entity("Brain")[PokerAI].seat_ids.append("p2")
    assert scene == before


@pytest.mark.parametrize(
    ("scene", "message"),
    [
        (
            scene_of([5, 5], {"agression": 1}),
            'Brain > PokerAI: no prop "agression". Did you mean "aggression"',
        ),
        (scene_of([5, 5], {"aggression": 2}), "aggression: should be less than or equal to 1"),
        (scene_of([5, 5], {"personality": "rok"}), 'Did you mean "rock"'),
        (scene_of([5, 5], {"personality": {"bluffin": 1}}), 'Did you mean "bluffing"'),
        (scene_of([5, 5], {"personality": "os:system"}), "no personality"),
        (scene_of([5, 5], {"thinkTime": float("nan")}), "thinkTime"),
        (scene_of([5, 5], {"thinkTime": 1e18}), "thinkTime"),
        (scene_of([5]), "at least 2"),
        (scene_of([5] * 11), "at most 10"),
        (scene_of([5, 0]), "no chips"),
        (scene_of([5, -1]), r"seats\[1\] > stack"),
        (scene_of([5, 1.5]), 'seats: "p2" has 1.5 chips'),
        (scene_of([5, True]), "should be a number"),
        (scene_of([5, 10**15]), "limit"),
        (scene_of([5, 5], smallBlind=3), "no less than smallBlind"),
        (scene_of([5, 5], button="p3"), "has no seat"),
        (scene_of([5, 5], structure="nolimt"), 'Did you mean "no-limit"'),
        (scene_of([5, 5], blindSchedule=[{"hands": 0, "smallBlind": 1, "bigBlind": 2}]), "hands"),
        ({"T": {"components": {"PokerBeting": {}}}}, 'Did you mean "PokerBetting"'),
        ({"T": {"component": {}}}, 'Did you mean "components"'),
        ({"name": "x", "entites": {}}, 'Did you mean "entities"'),
        ({"T": 3}, "should be an object"),
        ("salon", 'Did you mean "saloon"'),
        (None, "a name, a path or a dict"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_mistake_is_named_with_its_place_and_what_would_be_right(scene, message):
    with pytest.raises(SceneError, match=message):
        load_scene(scene)


def test_all_mistakes_are_reported_at_once():
    scene = scene_of([5, 5], {"tels": True}, ante=-1, smallBlind=9, button="x")
    with pytest.raises(SceneError) as refusal:
        load_scene({**scene, "Second": scene_of([5, 5])["Table"]})
    lines = str(refusal.value).splitlines()
    for word in ["tels", "ante", "smallBlind", "button", "one table"]:
        assert sum(word in line for line in lines) == 1, lines


SEAT = {"id": "a", "stack": 5}


def one(kind, **props):
    return {"T": {"components": {kind: props}}}


@pytest.mark.parametrize(
    ("scene", "mistakes"),
    [
        (
            one("PokerBetting", seats=[SEAT, {"id": "a", "stack": "5"}, {"id": "b", "stack": 0}], button="z"),
            ["should be a number", '"a". Give each its own; and "b" has no chips', '"z" has no seat'],
        ),
        (one("PokerBetting", seats=[SEAT, SEAT], button="z"), ["two seats", '"z" has no seat']),
        (one("PokerBetting", seats=[SEAT, {"stack": 5}], button="z"), ['"id" is missing']),
        (one("PokerBetting", seats=[SEAT] * 10 + [7]), ["at most 10", "seats[10]", "two seats"]),
        (one("PokerBetting", seats=[{"id": "a"}]), ['"stack" is missing', "at least 2"]),
        (one("PokerBetting", seats=[SEAT]), ["at least 2"]),
        (one("PokerAI", personality={"base": "rokc", "tilt": 3}), ["tilt", '"rock"?']),
        (one("PokerAI", personality={"base": "rokc"}), ['"rock"?']),
        (one("PokerAI", agression=7), ['"aggression"?', "not 7"]),
        (one("PokerAi", tells=7), ['"PokerAI"?', "not 7"]),
        (one("PokerChips", colour="red"), ['no component "PokerChips"']),
        ({"T": {"component": {"PokerAI": {"tells": 7}}}}, ['"components"?', "not 7"]),
        ({"T": {"PokerAI": {"tells": 7}}}, ['belongs inside "components"', "not 7"]),
        ({"name": "x", "entites": one("PokerAI", tells=7)}, ["is missing", '"entities"?', "not 7"]),
        (dict.fromkeys("ABC", scene_of([5, 5])["Table"]), ['"A" and "B"', '"A" and "C"']),
    ],
)
def test_one_mistake_neither_hides_another_nor_invents_one(scene, mistakes):
    with pytest.raises(SceneError) as refusal:
        load_scene(scene)
    for words, line in zip(mistakes, str(refusal.value).splitlines(), strict=True):
        assert words in line


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b'{"a": {},}', "remove the comma .* at line 1, column"),
        (b"{\n// the table\n}", "a comment, .* at line 2"),
        ("{“a”: {}}".encode(), "straight double quotes"),
        (b'{"a": True}', "lower case"),
        (b'{"a": {', "ends too soon"),
        (b'{"a" {}}', "Expecting ':'"),
        (b'{"a": {}, "a": {}}', "twice"),
        (b"[]", "an object of entities"),
        (b'{"caf\xe9": {}}', "Save the file as UTF-8"),
        (b"[" * 100_000, "nested more than 64"),
        (b" " * (2**20 + 1), "1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_file_is_refused_by_name(content, message, tmp_path):
    (tmp_path / "bad.json").write_bytes(content)
    with pytest.raises(SceneError, match=f"bad.json: .*{message}"):
        load_scene(tmp_path / "bad.json")


def test_save_given_as_a_scene_is_called_a_save():
    with pytest.raises(SceneError, match=r"^scene: is a saved game.*load_game"):
        load_scene(save_game(load_scene("saloon")))


def test_unknown_personality_is_told_to_be_registered():
    with pytest.raises(SceneError, match="registered first, or loaded with --plugin"):
        load_scene(scene_of([5, 5], {"personality": "sheriff"}))
