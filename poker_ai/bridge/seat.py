"""The other end as one player and no more."""

from typing import Any

from poker_ai.errors import IllegalAction, SceneError, quote, suggest
from poker_ai.game.director.state import TableState
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World
from poker_ai.protocol import events as ev

_STAND_IN = "Stand-in"


class RemoteSeat:
    """Takes a seat from the brains, leaves them every other, and says what its player may ask."""

    def __init__(self, world: World, seat_id: str) -> None:
        self.id, self._world = seat_id, world
        tables = world.query(TableState)
        if not tables:
            raise SceneError(f"There is no seat {quote(seat_id)}: the scene has no PokerBetting.")
        ids = [seat.id for seat in tables[0][1].match.seats]
        if seat_id not in ids:
            raise SceneError(f"There is no seat {quote(seat_id)}. {suggest(seat_id, ids)}")
        self._spare: PokerAI | None = None  # the brain for seats that no other names
        for _, brain in world.query(PokerAI):
            if brain.seat_ids is None and self._spare is None:
                self._spare = brain
            held = ids if brain.seat_ids is None else brain.seat_ids
            brain.seat_ids = [id for id in held if id != seat_id]
        self._find_brains_for(ids)
        world.bus.on("poker.seats", lambda change: self._find_brains_for([s.id for s in change.seats]))

    def hears(self, name: str, event: object) -> bool:
        return name in ev.EVENTS and ev.may_hear(self.id, event)

    def request(self, name: str, data: Any) -> ev.Event:
        """The event to emit for him, with no field that he may not set. Raises `IllegalAction` if none."""
        if name == "poker.turnAction":
            move = ev.TurnAction.read(data, name)
            if move.player_id not in (None, self.id):
                raise IllegalAction(f"{self.id} cannot act for {quote(move.player_id)}.")
            self._world.bus.warn_of_slips(move)
            return ev.TurnAction(
                player_id=self.id, action=move.action, raise_to=move.raise_to, turn_id=move.turn_id
            )
        if name == "poker.dealRequest":
            deal = ev.DealRequest.read(data, name)
            if deal.hole_cards or deal.board:
                raise IllegalAction("A player cannot fix the cards.")
            return ev.DealRequest()
        if name == "poker.continue":
            ev.Continue.read(data, name)
            return ev.Continue()
        raise IllegalAction("A player may only ask for a deal, act for himself, continue and move time.")

    def _find_brains_for(self, ids: list[str]) -> None:
        """He cannot act for a seat that no brain holds, so the table would wait on it for ever."""
        brains = [brain for _, brain in self._world.query(PokerAI)]
        unheld = [id for id in ids if id != self.id and not any(brain.holds(id) for brain in brains)]
        if not unheld:
            return
        if self._spare is None:
            name = _STAND_IN
            while name in self._world.entities:
                name += "'"
            self._spare = self._world.spawn(name, PokerAI(seat_ids=[]))[PokerAI]
        self._spare.seat_ids = [*(self._spare.seat_ids or ()), *unheld]
