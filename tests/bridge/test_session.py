import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from poker_ai import load_scene, save_game
from poker_ai.files import MEGABYTE
from tests.bridge.other_end import OtherEnd, line, named, scene


def nested(depth):
    return b"[" * depth + b"]" * depth


def test_the_lines_are_the_events_that_a_listener_hears_in_process():
    source = scene({"personality": "pro", "tells": True}, resetStacks=True)
    world, heard = load_scene(source, 1), []
    world.bus.on("*", lambda name, event: heard.append((name, event.to_wire())))
    for _ in range(10):
        world.bus.emit("poker.dealRequest")
    assert OtherEnd(source).hands(10) == [event for event in heard if event[0] != "poker.dealRequest"]


def test_a_seat_that_no_brain_holds_is_the_engines():
    engine = OtherEnd(scene({"seatIds": []}))
    assert engine.send("poker.dealRequest")[-1][0] == "poker.actionRequired"
    assert engine.send("world.update", {"dt": 60}) == []
    taken = named(engine.send("poker.turnAction", {"action": "FOLD"}), "poker.actionTaken")
    assert [(move["playerId"], move["action"]) for move in taken] == [("you", "fold")]


def test_a_scene_with_only_a_brain_answers_the_engines_own_menus():
    engine = OtherEnd({"Brain": {"components": {"PokerAI": {"personality": "pro"}}}})
    context = {"holeCards": "As Ah", "communityCards": "Ad Ac 2h", "pot": 30, "costToCall": 10}
    menu = {"playerId": "bandit", "actions": ["fold", "all_in"], "turnId": "t1", "context": context}
    (_, why), (name, move) = engine.send("poker.actionRequired", menu)
    assert why["reasoning"]["hand"] == "A♠A♥"
    assert (name, move) == (
        "poker.turnAction",
        {"playerId": "bandit", "action": "all_in", "turnId": "t1", "word": "all_in"},
    )


def test_only_an_update_moves_time():
    engine = OtherEnd(scene({"thinkTime": 1}))
    assert not named(engine.send("poker.dealRequest"), "poker.actionTaken")
    assert engine.send("world.update", {"dt": 0.1}) == []
    assert len(named(engine.send("world.update", {"dt": 5}), "poker.actionTaken")) == 1


BAD_LINES = {
    "blank": (b"\n", "is empty"),
    "not JSON": (b"deal, please\n", "is not JSON"),
    "cut short": (b'{"event": "poker.dealRe', "is not JSON"),
    "two objects": (b"{}{}\n", "is not JSON"),
    "not UTF-8": ('{"event": "café"}'.encode("latin-1"), "is not UTF-8"),
    "UTF-16": ('{"event": "x"}'.encode("utf-16"), "UTF-16"),
    "too long": (line("note", "x" * MEGABYTE), "limit of 1 MB"),
    "too long for all but a load": (b'{"data":{"save":"%b"},"event":"note"}' % (b"x" * MEGABYTE), "1 MB"),
    "too deep": (b'{"event":"note","data":%b}' % nested(64), "nested more than 64"),
    "far too deep": (nested(400_000), "nested more than 64"),
    "a huge number": (b'{"event":"note","data":%b}' % (b"9" * 5000), "too many digits"),
    "no object": (b"[1]", '{"event": name'),
    "no name": (b'{"event": 3}', '{"event": name'),
    "an empty name": (line(""), "needs a name"),
    "a stray key": (b'{"event": "poker.dealRequest", "date": {}}', 'Did you mean "data"?'),
    "a misspelt event": (line("poker.dealRequst"), 'Did you mean "poker.dealRequest"?'),
    "a misspelt bridge event": (line("world.updat"), 'Did you mean "world.update"?'),
    "a wrong payload": (line("poker.turnAction", {"action": "fould"}), 'Did you mean "fold"?'),
    "a list for a payload": (line("poker.dealRequest", []), "should be an object"),
    "no time": (line("world.update"), '"dt" is missing'),
    "time backwards": (line("world.update", {"dt": -1}), "greater than or equal to 0"),
    "endless time": (b'{"event":"world.update","data":{"dt":1e999}}', "finite"),
    "half a surrogate pair": (b'{"event":"poker.\\ud800"}', "There is no event"),
}


@pytest.mark.parametrize("seat", [None, "you"])
@pytest.mark.parametrize("case", BAD_LINES)
def test_a_bad_line_gets_one_error_and_changes_nothing(case, seat):
    text, cause = BAD_LINES[case]
    engine = OtherEnd(seat=seat)
    opening = engine.send("poker.dealRequest")
    before = save_game(engine.bridge.world)
    ((name, error),) = engine.raw(text)
    assert name == "poker.error"
    assert cause in error["message"]
    assert save_game(engine.bridge.world) == before
    engine.play(opening)


@pytest.mark.parametrize(
    "text",
    [
        b'{"event": "poker.dealRequest"}',
        b'{"data": null, "event": "poker.dealRequest"}\r\n',
        b'\xef\xbb\xbf {"event": "poker.dealRequest", "data": {}}\n',
    ],
)
def test_a_line_is_read_as_engines_write_it(text):
    assert OtherEnd().raw(text) == OtherEnd().send("poker.dealRequest")


def test_a_line_at_the_limits_is_taken():
    padding = MEGABYTE - len(line("note", "").strip())
    assert OtherEnd().raw(line("note", "x" * padding).strip() + b"\r\n") == []
    assert OtherEnd().raw(b'{"event":"note","data":%b}' % nested(63)) == []


@pytest.mark.parametrize("data", [{"who": "Zoë"}, [1, None], "a\u2028b\x85c\nd", "\ud800", 0])
def test_a_games_own_events_pass_both_ways_each_on_one_line(data):
    engine = OtherEnd()
    bus = engine.bridge.world.bus
    bus.on("door.knock", lambda knock: bus.emit("door.opened", knock))
    assert engine.send("door.knock", data) == [("door.opened", data)]
    assert len(engine.bridge.answer(line("door.knock", data)).decode().splitlines()) == 2


def test_an_event_that_cannot_be_sent_is_an_error_and_the_rest_are_sent():
    engine, loop = OtherEnd(), []
    loop.append(loop)
    bus = engine.bridge.world.bus
    said = [("a", object()), ("b", loop), ("world.idle", {}), ("c", {"x": float("nan")})]
    bus.on("go", lambda _: [bus.emit(*event) for event in said])
    events = engine.send("go")
    assert [name for name, _ in events] == ["poker.error"] * 3 + ["c"]
    assert events[-1][1] == {"x": None}


@pytest.mark.parametrize("name", ["world.idle", "world.saved"])
def test_the_bridges_own_answers_are_not_taken_as_requests(name):
    ((_, error),) = OtherEnd().send(name)
    assert "only sent by the bridge" in error["message"]


def through_node(save):
    script = "process.stdout.write(JSON.stringify(JSON.parse(require('fs').readFileSync(0, 'utf8'))))"
    ran = subprocess.run(
        ["node", "-e", script], input=json.dumps(save).encode(), capture_output=True, check=True
    )
    return b'{"event":"world.load","data":{"save":%b}}' % ran.stdout


def through_godot(save):
    """Its JSON reads every number as a float, and writes keys in order."""
    floats = json.loads(json.dumps(save), parse_int=float)
    return json.dumps({"event": "world.load", "data": {"save": floats}}, sort_keys=True).encode()


@pytest.mark.parametrize(
    "carry",
    [
        through_godot,
        pytest.param(through_node, marks=pytest.mark.skipif(not shutil.which("node"), reason="no Node")),
    ],
)
def test_a_save_outlasts_another_engines_json(carry):
    seats = [{"id": id, "stack": 10**14 + 1} for id in ("10", "2", "you")]  # JavaScript reorders such keys
    source = scene({"seatIds": ["10", "2"], "personality": "maniac", "thinkTime": 0.7}, seats=seats)
    source["HUD"] = {"components": {"PokerHUD": {"seatId": "you"}}}
    source["Table"]["components"]["PokerBetting"] |= {"resetStacks": True, "structure": "pot-limit"}
    first, second = OtherEnd(source, seed=2**100 + 1), OtherEnd("heads_up")
    first.hands(7)
    first.send("poker.dealRequest")
    first.send("world.update", {"dt": 0.1})
    assert second.raw(carry(first.save())) == []
    assert second.play([]) + second.hands(5) == first.play([]) + first.hands(5)


def test_an_open_turn_is_asked_again_at_the_first_update_after_a_load():
    engine = OtherEnd()
    menu = engine.send("poker.dealRequest")[-1]
    save = engine.save()
    engine.play([menu])
    assert engine.send("world.load", {"save": save}) == []
    assert engine.send("world.update", {"dt": 0}) == [menu]


def test_a_load_that_fails_leaves_the_game_as_it_was(tmp_path):
    engine = OtherEnd()
    opening, good = engine.send("poker.dealRequest"), engine.save()
    save_game(load_scene("saloon"), tmp_path / "other.json")
    twice = good | {"checksum": None, "entities": good["entities"] * 2}
    for bad in ({}, good | {"seed": "2"}, good | {"version": 99}, twice, str(tmp_path / "other.json")):
        assert [name for name, _ in engine.send("world.load", {"save": bad})] == ["poker.error"]
        assert engine.save() == good
    engine.play(opening)


def test_what_a_save_left_queued_is_sent_and_the_engines_own_line_is_not():
    world, saves = load_scene(scene(), 1), []
    world.bus.on("*", lambda *_: None)  # an event that nobody hears is never queued
    world.bus.once("poker.handStarted", lambda _: saves.append(save_game(world)))
    world.bus.emit("poker.dealRequest")
    engine = OtherEnd()
    engine.send("world.load", {"save": saves[0]})
    assert engine.send("door.knock") == OtherEnd().send("poker.dealRequest")


@pytest.mark.parametrize("seat", [None, "you"])
def test_a_raise_whose_size_has_the_wrong_name_is_rejected(seat):
    engine = OtherEnd(seat=seat)
    engine.send("poker.dealRequest")
    ((name, refusal),) = engine.send("poker.turnAction", {"action": "raise", "amount": 50})
    assert (name, refusal["reason"]) == ("poker.rejected", '"amount" is not read. Did you mean "raiseTo"?')
    assert engine.send("poker.turnAction", {"action": "call", "amount": 2})[0][0] == "poker.actionTaken"


def test_a_deal_whose_cards_have_the_wrong_name_is_rejected():
    ((name, refusal),) = OtherEnd().send("poker.dealRequest", {"cards": {"you": "AsKs"}})
    assert (name, refusal["reason"]) == ("poker.rejected", '"cards" is not read. Did you mean "holeCards"?')


FIRST_HANDS = """
from poker_ai.models import Model
from tests.bridge.other_end import OtherEnd

def built(model):
    below = {each for child in model.__subclasses__() for each in built(child)}
    return below | {model} if model.__pydantic_complete__ else below

engine = OtherEnd("saloon")
before = built(Model)
engine.send("world.update", {"dt": 0.1})
engine.hands(3)
print(*built(Model) - before)
"""


def test_play_in_a_new_process_builds_no_model():
    root = Path(__file__).parents[2]
    ran = subprocess.run([sys.executable, "-c", FIRST_HANDS], cwd=root, capture_output=True, check=False)
    assert (ran.returncode, ran.stdout.strip(), ran.stderr) == (0, b"", b"")
