"""Saving and restoring undelivered events: the queue, and the event during which the game was saved."""

from typing import Any

from poker_ai.ecs.unfinished import ListenerKey, UnfinishedEvent
from poker_ai.errors import SaveError
from poker_ai.game.bus import log
from poker_ai.game.director.state import TableState
from poker_ai.game.saves.format import SavedDelivery, SavedEvent
from poker_ai.game.saves.values import pack, pack_event, unpack
from poker_ai.game.world import World
from poker_ai.protocol import events as ev


def save_queue(world: World) -> list[SavedEvent]:
    return [SavedEvent(event=name, data=_packed(name, event)) for name, event in world.bus.pending()]


def save_unfinished(world: World) -> SavedDelivery | None:
    if (unfinished := world.bus.unfinished()) is None:
        return None
    name, event, heard, waiting = unfinished
    try:
        return SavedDelivery(event=name, data=_packed(name, event), heard=[*heard], waiting=[*waiting])
    # The game's own event may hold data that cannot be saved, and must not block the save.
    except SaveError as mistake:
        log.warning("After a load, the remaining listeners will not hear %s: %s", name, mistake)
        return None


def restore_queue(world: World, unfinished: SavedDelivery | None, pending: list[SavedEvent]) -> None:
    for saved in pending:
        world.bus.hold(saved.event, event := _unpacked(saved))
        if isinstance(event, (ev.ActionRequired, ev.Waiting)):
            for _, table in world.query(TableState):
                table.resumed = False
    if unfinished and not _will_be_asked_again(world, event := _unpacked(unfinished)):
        heard, waiting = (
            [ListenerKey(*key) for key in keys] for keys in (unfinished.heard, unfinished.waiting)
        )
        world.bus.finish_later(UnfinishedEvent(unfinished.event, event, heard, waiting))


def _will_be_asked_again(world: World, event: object) -> bool:
    """Whether the director will resend this menu or wait after the load, which makes redelivery needless."""
    queued = [each for _, each in world.bus.pending()]
    if isinstance(event, ev.ActionRequired):
        is_thought_of = isinstance(event.turn_id, int) and world.npcs.is_thinking_of(event.turn_id)
        is_open = not (is_thought_of or any(ev.takes_turn(each, event) for each in queued))
    else:
        is_open = isinstance(event, ev.Waiting) and not any(isinstance(each, ev.Continue) for each in queued)
    return is_open and any(table.resumed for _, table in world.query(TableState))


def _packed(name: str, event: object) -> Any:
    return (pack_event if name in ev.EVENTS else pack)(event, f"the queued {name}")


def _unpacked(saved: SavedEvent) -> object:
    model, data = ev.EVENTS.get(saved.event), unpack(saved.data)
    return model.read(data, saved.event) if model else data
