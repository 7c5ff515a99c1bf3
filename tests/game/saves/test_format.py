"""The form of a save, and its way up from each older one."""

import copy
import json
from hashlib import sha256
from pathlib import Path
from typing import Any

import pytest

from poker_ai import (
    Component,
    PokerAI,
    SaveError,
    World,
    export_character,
    import_character,
    load_game,
    register_component,
    register_strategy,
    save_game,
)
from poker_ai.game.saves.format import VERSION, Save
from poker_ai.game.saves.migrations import STEPS
from tests.tables import Log

OLD_SAVES = Path(__file__).parents[2] / "release" / "saves"
STEAM_ID = 76561198012345679
FORMS = {2: "c91d15a58697", 3: "1d2128a8b1d5", 4: "7e84c3065db1", 5: "2b451735c60c"}


def through_javascript(save):
    """As JSON.stringify(JSON.parse(text)) leaves it: every number is a double, and whole ones lose `.0`."""

    def number(text):
        double = float(text)
        return int(f"{double:.17g}") if double.is_integer() and abs(double) < 1e17 else double

    return json.loads(json.dumps(save), parse_int=number, parse_float=number)


class Account(Component):
    steam_id: int = 0
    notes: dict[str, Any] = {}


def test_the_form_changes_only_with_its_version():
    models = {"Save": (schema := Save.model_json_schema()), **schema["$defs"]}
    fields = sorted(
        f"{name}.{field}" for name, model in models.items() for field in model.get("properties", ())
    )
    assert sha256(" ".join(fields).encode()).hexdigest()[:12] == FORMS[VERSION], "add a version and a step"
    assert list(STEPS) == list(range(1, VERSION))


def test_wide_numbers_survive_javascript_anywhere_in_a_save():
    register_component(Account)
    account = Account(steam_id=STEAM_ID, notes={"$integer": "mine", "far": [-STEAM_ID, 7.656119801234568e16]})
    world = World(seed=STEAM_ID)
    world.spawn("Player", account, PokerAI(think_time=1))
    world.bus.emit("poker.actionRequired", {"playerId": "a", "actions": ["check"], "turnId": STEAM_ID})
    world.bus.hold("knock", STEAM_ID)
    log = Log(load_game(through_javascript(save_game(world))))
    assert log.world.entity("Player")[Account] == account
    assert type(log.world.entity("Player")[Account].notes["far"][1]) is float
    log.world.update(2)
    assert (log.last("knock"), log.last("turnAction").turn_id, log.world.seed) == (STEAM_ID,) * 3


def through_godot(data):
    """As its default JSON.stringify leaves it: 14 digits, at most 32 decimal places, and keys in order."""
    rounded = json.loads(
        json.dumps(data), parse_int=float, parse_float=lambda text: round(float(f"{float(text):.14g}"), 32)
    )
    return json.loads(json.dumps(rounded, sort_keys=True))


def test_every_digit_survives_an_engine_that_writes_fewer():
    fractions = [1e-40, 1 / 3, 0.12345678949999999, -2 / 3, 1 - 1e-16, 123456789.49999999, 0.5]
    register_strategy("notes", lambda _, context: context.state.update(kept=fractions) or "check")
    world = World(1)
    world.spawn("Brain", PokerAI(personality="notes", aggression=fractions[2]))
    world.bus.emit(
        "poker.actionRequired", {"playerId": "a", "actions": ["check"], "context": {"holeCards": "AsKs"}}
    )
    save, character = save_game(world), export_character(world, "a")
    carried = through_godot(save)
    assert save_game(load_game(carried)) == save and carried == through_godot(save)
    import_character(elsewhere := World(), through_godot(character), "a")
    assert export_character(elsewhere, "a") == character
    with pytest.raises(SaveError, match="checksum"):
        import_character(elsewhere, character | {"props": character["props"] | {"aggression": 0.2}}, "a")


def test_a_components_own_dollar_keys_come_up_from_version_1():
    register_component(Account)
    save = json.loads((OLD_SAVES / "1-between-hands.json").read_text())
    props = {"steamId": STEAM_ID, "notes": {"$tuple": [1]}}
    save["entities"][0]["components"].append(["Account", props])
    world = load_game(save | {"checksum": None})
    assert world.query(Account)[0][1].to_wire() == props


@pytest.mark.parametrize("path", sorted(OLD_SAVES.iterdir()), ids=lambda path: path.stem)
def test_an_older_save_is_only_read_and_is_saved_again_in_todays_form(path):
    old = json.loads(path.read_text())
    untouched = copy.deepcopy(old)
    new = save_game(load_game(old))
    assert old == untouched and new["version"] == VERSION
    assert save_game(load_game(new)) == new


@pytest.mark.parametrize("damage", [{"entities": 7}, {"entities": [{}]}, {"pending": [{"event": 3}]}])
def test_an_older_save_of_the_wrong_form_is_refused_in_words(damage):
    save = json.loads((OLD_SAVES / "1-thinking.json").read_text())
    with pytest.raises(SaveError, match="is damaged"):
        load_game(save | damage | {"checksum": None})


def test_a_cost_that_version_1_was_not_told_is_still_not_free():
    save = json.loads((OLD_SAVES / "1-thinking.json").read_text())
    (thought,) = [t for entity in save["entities"] if entity["minds"] for t in entity["minds"]["thoughts"]]
    thought["menu"]["context"] = {"holeCards": "7s 2h", "pot": 0, "costToCall": 0}
    log = Log(load_game(save | {"checksum": None}))
    log.world.update(5)
    assert log.all("turnAction")[0].action == "fold"
