import math

import pytest

from poker_ai import (
    Component,
    PokerAI,
    PokerBetting,
    PokerError,
    SceneError,
    System,
    World,
    load_scene,
    register_component,
    register_system,
)
from tests.tables import Log

SEATS = [{"id": "a", "stack": 10}, {"id": "b", "stack": 10}]


def test_games_own_component_and_system_load_from_a_scene(registries):
    @register_component
    class Candle(Component):
        seconds_left: float = 3

    @register_system(Candle)
    class Burning(System):
        def update(self, dt):
            for _, candle in self.world.query(Candle):
                candle.seconds_left -= dt

    scene = {"Wick": {"components": {"Candle": {"secondsLeft": 2}}, "tags": ["light"]}}
    world, other = load_scene(scene), load_scene(scene)
    world.update(0.5)
    assert [entity[Candle].seconds_left for entity in world.tagged("light")] == [1.5]
    assert other.entity("Wick")[Candle].seconds_left == 2


def test_world_is_built_in_code_in_any_order():
    log = Log(World(seed=1))
    log.world.spawn("Brain", PokerAI())
    log.world.spawn("Table", PokerBetting(seats=SEATS))
    log.emit("dealRequest")
    assert sum(log.last("handOver").stacks.values()) == 20


def test_world_holds_one_table_but_may_replace_it():
    log = Log(World())
    log.world.spawn("Table", PokerBetting(seats=SEATS))
    with pytest.raises(SceneError, match="one table"):
        log.world.spawn("Second", PokerBetting(seats=SEATS))
    log.emit("dealRequest")
    log.world.despawn("Table")
    log.world.spawn("Second", PokerBetting(seats=SEATS))
    log.emit("dealRequest")
    assert [start.hand for start in log.all("handStarted")] == [1, 1]


def test_system_that_raises_stops_no_other():
    class Broken(System):
        def update(self, dt):
            raise RuntimeError("oops")

    class Clock(System):
        seconds = 0

        def update(self, dt):
            self.seconds += dt

    log = Log(World())
    log.world.add_system(Broken())
    clock = log.world.add_system(Clock())
    log.world.update(2)
    assert (log.last("error").source, clock.seconds) == ("system Broken", 2)


@pytest.mark.parametrize("dt", [-1, math.nan, math.inf, "1", None, True])
def test_update_takes_only_seconds(dt):
    with pytest.raises(PokerError, match="seconds"):
        World().update(dt)


def test_bad_assignment_to_a_prop_changes_nothing():
    table = PokerBetting(seats=SEATS)
    for name, value in [("small_blind", 5), ("big_blind", 0), ("button", "c"), ("pacing", "slow")]:
        with pytest.raises(SceneError):
            setattr(table, name, value)
    assert table == PokerBetting(seats=SEATS)


def test_slips_with_a_component_say_what_would_be_right():
    entity = World().spawn("Brain", PokerAI())
    with pytest.raises(SceneError, match="by its class"):
        entity["PokerAI"]
    with pytest.raises(SceneError, match='Did you mean "think_time"'):
        entity[PokerAI].thinkTime = 1
