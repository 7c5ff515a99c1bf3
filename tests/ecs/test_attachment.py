import asyncio

import pytest
from pyee import EventEmitter
from pyee.asyncio import AsyncIOEventEmitter

from poker_ai import EventError, World, load_game, save_game
from tests.tables import Table


def test_each_side_hears_the_others_events_once():
    bus, emitter, ours, theirs = World().bus, EventEmitter(), [], []
    bus.attach(emitter)
    bus.on("knock", ours.append)
    emitter.on("knock", theirs.append)
    bus.emit("knock", 1)
    emitter.emit("knock", 2)
    assert ours == theirs == [1, 2]


def test_a_poker_event_from_the_game_is_checked_and_heard_in_order():
    table, emitter, heard = Table([100, 100]), EventEmitter(), []
    table.world.bus.attach(emitter)
    for name in ("poker.dealRequest", "poker.handStarted"):
        emitter.on(name, lambda event: heard.append(event.event_name))
    emitter.emit("poker.dealRequest")
    assert heard == ["poker.dealRequest", "poker.handStarted"]
    with pytest.raises(EventError, match="no action"):
        emitter.emit("poker.turnAction", {"action": "dance"})


def test_an_async_listener_can_play_a_hand():
    async def game():
        table, emitter, over = Table([100, 100]), AsyncIOEventEmitter(), asyncio.Event()
        table.world.bus.attach(emitter)
        emitter.on("poker.handOver", lambda _: over.set())

        @emitter.on("poker.actionRequired")
        async def answer(menu):
            await asyncio.sleep(0)
            emitter.emit("poker.turnAction", {"action": "check" if "check" in menu.actions else "call"})

        emitter.emit("poker.dealRequest")
        await asyncio.wait_for(over.wait(), 30)
        return table

    assert len(asyncio.run(game()).all("actionTaken")) == 8


def test_an_emitter_moves_to_a_loaded_world_and_can_be_detached():
    old, emitter = Table([100, 100]), EventEmitter()
    old.world.bus.attach(emitter)
    new = Table(world=load_game(save_game(old.world)))
    attachment = new.world.bus.attach(emitter)
    emitter.emit("poker.dealRequest")
    attachment.detach()
    emitter.emit("poker.turnAction", {"action": "fold"})
    assert not old.events and new.all("handStarted") and not new.all("turnAction")


def test_only_an_emitter_can_be_attached():
    with pytest.raises(EventError, match="takes a pyee EventEmitter"):
        World().bus.attach(print)
