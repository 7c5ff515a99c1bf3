"""A save that is made inside a listener."""

import json
from collections import Counter

import pytest

from poker_ai import PokerHUD, World, load_game, load_scene, save_game
from tests.tables import Log, scene_of


class Game:
    """Its listeners note what they hear, and the one in the middle saves at the `at`th event."""

    def __init__(self, world, name, at=None):
        self.world, self.at, self.heard, self.save = world, at, Counter(), None
        world.bus.on(name, lambda event: self.heard.update(["earlier"]))
        world.bus.on(name, self.autosave)
        world.bus.on(name, lambda event: self.heard.update(["later"]))
        world.bus.on("*", lambda heard, event: self.heard.update(["last"] * (heard == name)))

    def autosave(self, event):
        self.heard["saver"] += 1
        if self.heard["saver"] == self.at:
            self.save, self.by_then = json.loads(json.dumps(save_game(self.world))), self.heard.copy()

    def play(self, hands):
        view = self.world.entity("HUD")[PokerHUD].view
        while (view.hand, view.phase) != (hands, "over"):
            self.world.update(0.5)
        return view


@pytest.mark.parametrize("think_time", [0, 1])
@pytest.mark.parametrize(
    "name", ["handStarted", "actionRequired", "actionTaken", "board", "cardsShown", "handOver"]
)
def test_every_listener_hears_each_event_once_across_the_save(name, think_time):
    brain = {"personality": "always_call", "thinkTime": think_time}
    world = load_scene(scene_of([50] * 3, brain, autoDeal=True, handDelay=1), 3)
    first = Game(world, f"poker.{name}", at=2)
    world.spawn("HUD", PokerHUD())
    view = first.play(3)
    second = Game(load_game(save_game(load_game(first.save))), f"poker.{name}")
    assert second.play(3) == view
    assert first.by_then + second.heard == first.heard and len({*first.heard.values()}) == 1


def test_a_persons_open_menu_reaches_each_listener_of_the_loaded_game_once():
    first = Game(load_scene(scene_of([50, 50])), "poker.actionRequired", at=1)
    first.world.bus.emit("poker.dealRequest")
    second = Game(load_game(first.save), "poker.actionRequired")
    for _ in range(3):
        second.world.update(1)
    assert second.heard == {"earlier": 1, "saver": 1, "later": 1, "last": 1}


def test_a_waiting_listener_hears_though_the_loaded_game_has_renamed_it():
    world, saves, paid = World(), [], []
    world.bus.on("sale", lambda _: saves.append(save_game(world)))
    world.bus.on("sale", print, order=1)
    world.bus.emit("sale", {"gold": 5})
    loaded = load_game(saves[0])
    loaded.bus.on("sale", pytest.fail, order=-1)
    loaded.bus.on("sale", paid.append, order=1)
    loaded.update(0)
    assert paid == [{"gold": 5}]


def test_a_request_to_save_may_carry_what_no_save_can_hold(caplog):
    world, saves = World(), []
    Log(world)
    world.bus.on("save", lambda _: saves.append(save_game(world)))
    world.bus.emit("save", object())
    assert load_game(saves[0]).seed == world.seed and "will not hear save" in caplog.text
