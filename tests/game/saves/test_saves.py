import copy
import json
import random
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest

from poker_ai import (
    Component,
    PokerAI,
    PokerBetting,
    PokerError,
    SaveError,
    System,
    World,
    load_game,
    load_scene,
    register_component,
    register_strategy,
    register_system,
    save_game,
    weighted_pick,
)
from poker_ai.brains import registry
from poker_ai.game.npcs.minds import Minds
from tests.tables import Log, Table, random_scene, scene_of

pytestmark = pytest.mark.usefixtures("plug_in")

HOUSE_RULES = {
    "payouts": [50, 30],
    "otherStacks": [40, 90],
    "rebuy": {"stack": 30, "times": 2},
    "showdown": "muck",
    "turnTime": 1.5,
    "blindSchedule": [
        {"seconds": 5, "smallBlind": 1, "bigBlind": 2},
        {"hands": 2, "smallBlind": 2, "bigBlind": 4},
        {"seconds": 5, "smallBlind": 3, "bigBlind": 6},
        {"hands": 1, "smallBlind": 4, "bigBlind": 8},
    ],
}


class Learner:
    """Its play hangs on all that it has heard, so one lost or repeated event changes the game."""

    def __call__(self, available, context):
        heard = context.state.get("heard", {})
        summary = f"{sum(heard.values())} events, {sum(seen.hands for seen in context.memory.values())} hands"
        context.reasoning = {"summary": summary}
        return weighted_pick(
            available, {"raise": len(heard) % 3, "call": 4, "check": 4, "fold": 1}, context.rng
        )

    def observe(self, name, event, state):
        heard = state.setdefault("heard", {})
        heard[name, len(name)] = heard.get((name, len(name)), 0) + 1


class TipJar(Component):
    coins: int = 0


class Tipping(System):
    def start(self):
        self.bus.on("poker.handOver", self.tip)

    def tip(self, event):
        for _, jar in self.world.query(TipJar):
            jar.coins += 1
            self.bus.emit("poker.mood", {"playerId": "barman", "mood": f"{jar.coins} coins"})


@pytest.fixture
def plug_in(registries):
    register_strategy("learner", Learner)
    register_system(register_component(TipJar))(Tipping)


def through_json(world):
    return load_game(json.loads(json.dumps(save_game(world))))


def busy_scene(rng, **props):
    """p1 is a human, p2 and p3 learn, and the rest are the baseline or a personality."""
    think = rng.choice([0, 0.3])
    learners = {"personality": "learner", "seatIds": ["p2", "p3"], "thinkTime": think, "tells": True}
    others = {"seatIds": [f"p{n}" for n in range(4, 13)], "thinkTime": rng.choice([0, 0.3])}
    others["personality"] = rng.choice(["baseline", "baseline", {"base": "maniac", "tilt": 1}])
    props = {name: value for name, value in HOUSE_RULES.items() if rng.random() < 0.4} | props
    scene = random_scene(rng, learners, autoDeal=True, handDelay=rng.choice([0, 0.25]), **props)
    return {**scene, "Others": {"components": {"PokerAI": others, "TipJar": {}}, "tags": ["bar"]}}


def frame(log, rng):
    """What a game might do in one frame. It does not look at the table, so much of it is rejected."""
    log.world.update(rng.choice([0.05, 0.2, 1]))
    draw, id = rng.random(), f"p{rng.randint(1, 12)}"
    if draw < 0.4:
        log.emit("turnAction", playerId="p1", action=rng.choice(["call", "check", "raise", "all_in"]))
    elif draw < 0.75:
        log.emit("continue")
    elif draw < 0.85:
        log.emit(rng.choice(["sitOut", "sitIn", "sitIn", "show", "show"]), playerId=f"p{rng.randint(1, 4)}")
    elif draw < 0.95:
        log.emit("join", id=id, stack=rng.randint(1, 200))
    else:
        log.emit("leave", playerId=id)


def without_reminders(events):
    """A loaded game asks again for what it was waiting for."""
    kept, asked = [], None
    for event in events:
        name, data = event
        data.get("context", {}).pop("reasoning", None)  # written after the event, by a brain that thinks
        if name in ("waiting", "actionRequired"):
            if event == asked:
                continue
            asked = event
        elif name == "chips":
            asked = None
        kept.append(event)
    return kept


@pytest.mark.parametrize("number", range(6))
def test_game_saved_and_loaded_at_random_frames_goes_on_as_the_unbroken_one(number):
    def game(saving):
        rng, moments = random.Random(number), random.Random(f"moments {number}")
        log, events = Log(load_scene(busy_scene(rng), number)), []
        for _ in range(120):
            if saving and moments.random() < 0.15:
                events += log.wire()
                log = Log(through_json(log.world))
            frame(log, rng)
        return without_reminders(events + log.wire()), save_game(log.world)

    events, end = game(saving=False)
    assert game(saving=True) == (events, end)
    names = Counter(name for name, _ in events)
    assert names["handOver"] and not names["error"]


@pytest.mark.parametrize("number", range(6))
def test_save_made_inside_a_listener_goes_on_from_the_next_event(number):
    rng = random.Random(number)
    scene = busy_scene(rng, resetStacks=True)
    scene["Others"]["components"]["PokerAI"]["seatIds"].append("p1")

    def unpaced(events):
        return [event for event in without_reminders(events) if event[0] not in ("waiting", "continue")]

    def play(log, count):
        while len(log.events) < count:
            log.world.update(1)
            if log.names()[-1:] == ["waiting"]:
                log.emit("continue")
        return unpaced(log.wire())

    whole, saves = Log(load_scene(scene, number)), {}

    @whole.world.bus.on("*")
    def save_now_and_then(name, event):
        if len(whole.events) < 250 and rng.random() < 0.08:
            saves[len(whole.events)] = save_game(whole.world)

    play(whole, 450)
    events = whole.wire()
    assert len(saves) > 8
    for place, save in saves.items():
        assert play(Log(load_game(save)), 100)[:50] == unpaced(events[place:])[:50]


def test_save_in_a_listener_that_came_before_the_brain_holds_what_the_event_taught():
    world, saves = World(seed=1), []
    world.bus.on("poker.handOver", lambda _: saves.append(save_game(world)))
    world.spawn("Table", PokerBetting(seats=[{"id": id, "stack": 50} for id in "ab"], reset_stacks=True))
    world.spawn("Brain", PokerAI(personality="learner"))
    world.bus.emit("poker.dealRequest")
    (save,) = saves
    assert [each["event"] for each in save["pending"]] == ["poker.moment"]
    loaded = load_game(save)
    loaded.bus.flush()
    assert save_game(loaded)["entities"] == save_game(world)["entities"]


def test_human_is_asked_again_once_with_the_same_turn_and_context():
    table = Table([100] * 3).deal().play("p3 8")
    loaded = Log(through_json(table.world))
    loaded.world.update(0)
    loaded.world.update(0)
    assert loaded.wire() == [("actionRequired", table.menu.to_wire())]


def test_saving_changes_nothing_and_the_data_is_a_copy():
    table = Table([100] * 3, brain={"personality": "learner"}).deal()
    save = save_game(table.world)
    before = copy.deepcopy(save)
    Table(world=load_game(save)).deal()
    table.deal()
    assert save == before


def world_with_state(state):
    world = load_scene(scene_of([9, 9], {}), 2**200)
    world.entity("Brain")[Minds].seat("p1").state["kept"] = state
    return world


def test_state_comes_back_as_it_was():
    state = {1: (2, [3.5, None]), "$tuple": 2**80, "count": np.int64(3), ("a", "b"): {}}
    loaded = through_json(world_with_state(state))
    assert (loaded.entity("Brain")[Minds].seats["p1"].state["kept"], loaded.seed) == (state, 2**200)


@pytest.mark.parametrize(
    "state", [{1, 2}, float("nan"), object(), Counter("a")], ids=lambda v: type(v).__name__
)
def test_state_that_would_not_come_back_is_refused_and_the_old_save_stays(state, tmp_path):
    path = tmp_path / "save.json"
    path.write_text("old")
    with pytest.raises(SaveError, match=r'p1 > state\["kept"\]'):
        save_game(world_with_state(state), path)
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [("save.json", "old")]


def test_unregistered_component_is_refused_rather_than_lost():
    class Hat(Component): ...

    world = World()
    world.spawn("Doc", Hat())
    with pytest.raises(SaveError, match="register_component"):
        save_game(world)


@pytest.mark.parametrize("path", ["missing/save.json", ".", "a\0b", 3])
def test_path_that_cannot_be_written_is_refused(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SaveError):
        save_game(World(), path)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda text: text[: len(text) // 2], "is not JSON"),
        (lambda text: "", "is empty"),
        (lambda text: text.replace('"stack":100', '"stack":900'), "is damaged"),
        (lambda text: text.replace('"version":', '"version":9'), "newer version"),
        (lambda text: json.dumps(scene_of([5, 5])), "not a saved game"),
    ],
)
def test_damaged_or_newer_save_is_refused_and_left_as_it_was(spoil, message, tmp_path):
    path = tmp_path / "save.json"
    save_game(Table([100] * 3).deal().world, path)
    path.write_text(text := spoil(path.read_text()))
    with pytest.raises(SaveError, match=f"save.json: .*{message}"):
        load_game(path)
    assert path.read_text() == text


def test_save_that_needs_a_missing_plug_in_names_it():
    save = save_game(Table([9, 9], brain={"personality": "learner"}).world)
    del registry._registered["learner"]
    with pytest.raises(SaveError, match=r'(?s)no personality "learner".*plug-in'):
        load_game(save)


def leaves(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, (dict, list)):
            yield from leaves(value)


def test_save_edited_by_hand_is_refused_or_plays_on():
    rng, refused = random.Random(1), 0
    table = Table([100, 40, 100], brain={"thinkTime": 1}, autoDeal=True).deal().play("p3 8, p1 call, p2 call")
    save = {**save_game(table.world), "checksum": None}
    for _ in range(400):
        edited = copy.deepcopy(save)
        holder, key = rng.choice(list(leaves(edited)))
        holder[key] = rng.choice([None, True, False, 0, 1, 2, 99, -1, "p1", "", [], {}])
        try:
            log = Log(load_game(edited))
        except PokerError:
            refused += 1
            continue
        for _ in range(6):
            log.world.update(2)
        assert not log.all("error"), (key, holder[key])
    assert 100 < refused < 400


SAVER = """
import os, sys
from poker_ai import load_game, save_game
world = load_game(sys.argv[1])
world.name = "the new save"
setattr(os, sys.argv[2], lambda *_: os._exit(9))
save_game(world, sys.argv[1])
"""


@pytest.mark.parametrize("dies_at", ["fsync", "replace"])
def test_process_killed_while_saving_leaves_the_old_save(dies_at, tmp_path):
    path = tmp_path / "save.json"
    old = save_game(Table([100] * 3).deal().world, path)
    assert subprocess.run([sys.executable, "-c", SAVER, path, dies_at], check=False).returncode == 9
    assert save_game(load_game(path)) == old
