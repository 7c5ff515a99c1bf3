import copy
import json
from functools import cache

import pytest
from jsonschema import Draft202012Validator

from poker_ai.bridge import WORLD_EVENTS
from poker_ai.game.scenes.loading import shipped_scenes
from poker_ai.game.schema import KINDS, json_schema
from poker_ai.protocol.events import EVENTS
from tests.bridge.other_end import OtherEnd, scene


@cache
def validator(kind):
    return Draft202012Validator(json_schema(kind, WORLD_EVENTS))


@pytest.fixture(scope="module")
def game():
    """The lines of a short match in which everything happens, and a save from the middle of a hand."""
    brain = {"seatIds": ["npc0", "npc1"], "personality": {"base": "maniac"}, "tells": True, "thinkTime": 0.4}
    engine = OtherEnd(
        scene(brain, pacing="manual") | {"HUD": {"components": {"PokerHUD": {"revealAll": True}}}}
    )
    events = engine.hands(1) + engine.send("poker.continue") + engine.raw(b"?")
    for id in ("npc0", "npc1", "you"):
        events += engine.send("poker.join", {"id": id, "stack": 50, "name": id.title()})
    opening = engine.send("poker.dealRequest")
    save = engine.save()
    events += engine.play(opening)
    for id in ("npc0", "npc1"):
        events += engine.send("poker.leave", {"playerId": id})
    events += [("world.saved", {"save": save}), ("world.idle", {}), ("world.update", {"dt": 0.1}), ("own", 1)]
    return [{"event": name, "data": data} for name, data in events], save


@pytest.mark.parametrize("kind", [None, *KINDS])
def test_each_schema_is_valid_json_schema(kind):
    Draft202012Validator.check_schema(validator(kind).schema)


def test_every_event_is_in_the_schema():
    titles = {form["title"] for form in validator("event").schema["$defs"]["poker-ai-line"]["oneOf"]}
    assert titles >= {*EVENTS, *WORLD_EVENTS}


def parts(schema):
    if isinstance(schema, dict):
        yield schema
    if isinstance(schema, (dict, list)):
        for inner in schema.values() if isinstance(schema, dict) else schema:
            yield from parts(inner)


def test_the_schema_has_nothing_that_strict_validators_refuse_or_code_generators_skip():
    for part in parts(validator(None).schema):
        assert "if" not in part
        if {"type": "null"} in part.get("anyOf", ()):
            assert not any(form.keys() & {"minLength", "maxLength"} for form in part["anyOf"])
        if "required" in part:
            assert part["type"] == "object"
            assert set(part["required"]) <= set(part["properties"])


def test_no_trait_has_a_default_to_override_its_base():
    traits = validator("scene").schema["$defs"]["Traits"]["properties"]
    assert [name for name, trait in traits.items() if "default" in trait] == ["base"]


def test_descriptions_name_fields_as_json_does():
    assert "`raiseTo`" in validator("event").schema["$defs"]["TurnAction"]["description"]


@pytest.mark.parametrize("name", shipped_scenes())
def test_a_shipped_scene_fits_with_or_without_its_wrapping(name):
    data = json.loads(shipped_scenes()[name].read_text("utf-8"))
    for form in (data, data["entities"], {"$schema": "scene.schema.json", **data}):
        validator("scene").validate(form)
        validator(None).validate(form)


def test_real_events_and_saves_fit(game):
    lines, save = game
    one_of_each = {line["event"]: line for line in lines}
    assert len(one_of_each) > 18
    for line in [*lines[:40], *one_of_each.values()]:
        validator("event").validate(line)
    validator("save").validate(save)
    validator(None).validate(save)
    validator(None).validate(lines[0])


@pytest.mark.parametrize(
    "wrong",
    [
        scene({"agression": 1}),
        scene({"aggression": 2}),
        scene({"personality": "rokc"}),
        scene({"personality": {"base": "rokc"}}),
        scene({"personality": {"bluffing": "a lot"}}),
        scene(structure="spread-limit"),
        scene(seats=[{"id": "alone", "stack": 1}]),
        scene(bigBlind=0.5),
        {"name": "x", "entities": {"Table": {"components": {"PokerBeting": {}}}}},
        {"Table": {"component": {}}},
        [],
    ],
)
def test_a_wrong_scene_does_not_fit(wrong):
    assert not validator("scene").is_valid(wrong)
    assert not validator(None).is_valid(wrong)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("poker.dealRequst", {}),
        ("poker.turnAction", {}),
        ("poker.turnAction", {"action": "dance"}),
        ("poker.turnAction", {"action": "raise", "raiseTo": -1}),
        ("poker.holeCards", {"playerId": "you", "cards": ["As"]}),
        ("poker.holeCards", {"playerId": "you", "cards": ["As", "ace_of_cups"]}),
        ("poker.board", {"street": "flop", "cards": ["As", "Ks"]}),
        ("poker.dealRequest", {"board": ["As", "As"]}),
        ("poker.chips", {"stacks": {}, "bets": {}, "pot": -1}),
        ("world.update", {"dt": "soon"}),
        ("world.load", {"save": {"format": "other"}}),
    ],
)
def test_a_wrong_event_does_not_fit(name, data):
    assert not validator("event").is_valid({"event": name, "data": data})
    assert not validator(None).is_valid({"event": name, "data": data})


@pytest.mark.parametrize(
    "damage",
    [
        lambda save: save.pop("seed"),
        lambda save: save.update(version=99),
        lambda save: save["entities"][0]["table"]["hand"].update(street=4),
        lambda save: save["entities"][0]["table"]["chairs"][0].update(stack="many"),
        lambda save: save["entities"][1]["components"][0][1].update(aggression=2),
    ],
)
def test_a_wrong_save_does_not_fit(game, damage):
    save = copy.deepcopy(game[1])
    damage(save)
    assert not validator("save").is_valid(save)


def test_the_command_includes_what_a_plugin_registers(poker_ai_command, tmp_path):
    (tmp_path / "game.py").write_text(
        "import poker_ai\nprint('loading')\npoker_ai.register_personality('sheriff', base='rock')\n"
        "@poker_ai.register_component\nclass Lantern(poker_ai.Component):\n    oil_left: int\n"
    )
    schema = Draft202012Validator(
        json.loads(poker_ai_command("schema", "scenes", "--plugin", "game.py").stdout)
    )
    schema.validate(
        {"Bar": {"components": {"Lantern": {"oilLeft": 3}, "PokerAI": {"personality": "sheriff"}}}}
    )
    assert not schema.is_valid({"Bar": {"components": {"Lantern": {}}}})


def test_the_command_offers_the_nearest_kind(poker_ai_command):
    ran = poker_ai_command("schema", "scen")
    assert (ran.returncode, ran.stderr) == (2, 'There is no schema "scen". Did you mean "scene"?\n')
