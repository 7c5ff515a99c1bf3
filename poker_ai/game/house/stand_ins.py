"""Keeps a brain in every seat but the human player's, so that the table never waits on an unplayed seat."""

from itertools import chain, count

from poker_ai.ecs import Entity
from poker_ai.game.director.state import TableState
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World

STAND_IN_PERSONALITY = "pro"


class StandIns:
    """Takes `player_id`'s seat away from the NPCs, and gives a spare brain to every other seat that has none.

    The spare is the PokerAI that held every seat, if there is one, or else a new one with `personality`.
    """

    def __init__(
        self,
        world: World,
        table: TableState,
        player_id: str | None = None,
        personality: str = STAND_IN_PERSONALITY,
    ) -> None:
        self._world, self._match, self._player_id = world, table.match, player_id
        self._lent = PokerAI(seat_ids=[], personality=personality)
        self._spare = next((brain for _, brain in world.query(PokerAI) if brain.seat_ids is None), None)
        for entity, brain in world.query(PokerAI):
            held = self._others() if brain.seat_ids is None else brain.seat_ids
            brain.seat_ids = [id for id in held if id != player_id]
            if player_id is not None:
                entity[Minds].stop_thinking(player_id)
        self.cover()
        world.bus.on("poker.seats", lambda _: self.cover())

    def cover(self) -> bool:
        """Give the spare brain every seat that has no brain. Return whether there were any."""
        ids = unheld(self._world, self._others())
        if ids:
            if self._spare is None:
                self._spare = spawn_as(self._world, "Stand-in", self._lent)[PokerAI]
            self._spare.seat_ids = [*(self._spare.seat_ids or ()), *ids]
        return bool(ids)

    def replace(self, old_id: str, new_id: str) -> None:
        """Give a newcomer a brain with the props of the NPC being replaced, but none of that NPC's memory."""
        for entity, brain in self._world.query(PokerAI):
            if brain.holds(old_id):
                props = brain.model_copy(update={"seat_ids": [new_id]})
                brain.seat_ids = [id for id in brain.seat_ids or () if id != old_id]
                if brain.seat_ids or brain is self._spare:
                    spawn_as(self._world, new_id, props)
                else:
                    entity.remove(PokerAI)
                    entity.add(props)
                return

    def _others(self) -> list[str]:
        ids = dict.fromkeys(seat.id for seat in (*self._match.seats, *self._match.joining))
        return [id for id in ids if id != self._player_id]


def unheld(world: World, ids: list[str]) -> list[str]:
    """Those of the seats that have no NPC."""
    return [id for id in ids if not world.npcs.holds(id)]


def spawn_as(world: World, name: str, component: object) -> Entity:
    return world.spawn(free_name(world, name), component)


def free_name(world: World, name: str) -> str:
    """Return `name` for a new entity, with a number appended if it is taken."""
    names = chain([name], (f"{name} {number}" for number in count(2)))
    return next(name for name in names if name not in world.entities)
