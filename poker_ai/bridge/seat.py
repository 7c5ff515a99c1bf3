"""Limiting the bridge's client to one player's seat."""

from typing import Any

from poker_ai.errors import IllegalAction, SceneError, quote, suggest
from poker_ai.game.director.slips import refuse_slips
from poker_ai.game.director.state import TableState
from poker_ai.game.house.stand_ins import StandIns, spawn_as
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.world import World
from poker_ai.protocol import events as ev

SEED_WARNING = (
    "Warning: a player can work out a short --seed from a few hands, and then knows every card. "
    "Leave it out when --seat is somebody else's."
)
_OWN_SEAT_REQUESTS: dict[str, type[ev.SitOut | ev.SitIn | ev.Show]] = {
    "poker.sitOut": ev.SitOut,
    "poker.sitIn": ev.SitIn,
    "poker.show": ev.Show,
}


class RemoteSeat:
    """Gives one seat to the client and the rest to NPCs, and limits what the client may hear and send."""

    def __init__(self, world: World, seat_id: str) -> None:
        self.id = seat_id
        tables = world.query(TableState)
        if not tables:
            raise SceneError(f"There is no seat {quote(seat_id)}: the scene has no PokerBetting.")
        ids = [seat.id for seat in tables[0][1].match.seats]
        if seat_id not in ids:
            raise SceneError(f"There is no seat {quote(seat_id)}. {suggest(seat_id, ids)}")
        StandIns(world, tables[0][1], seat_id)
        self.hud = spawn_as(world, "Player", PokerHUD(seat_id=seat_id))[PokerHUD]

    def hears(self, name: str, event: object) -> bool:
        return name in ev.EVENTS and ev.may_hear(self.id, event)

    def request(self, name: str, data: Any) -> ev.Event:
        """Return the event to emit for the client's request, without the fields that a player may not set.

        Raises `IllegalAction` if the request is not allowed.
        """
        if name == "poker.turnAction":
            move = ev.TurnAction.read(data, name)
            if move.player_id not in (None, self.id):
                raise IllegalAction(f"{self.id} cannot act for {quote(move.player_id)}.")
            refuse_slips(move)
            return ev.TurnAction(
                player_id=self.id, action=move.action, raise_to=move.raise_to, turn_id=move.turn_id
            )
        if name == "poker.dealRequest":
            deal = ev.DealRequest.read(data, name)
            if deal.hole_cards or deal.board:
                raise IllegalAction("A player cannot fix the cards.")
            if deal.straddle or deal.bomb_pot:
                raise IllegalAction("A player cannot ask for a straddle or a bomb pot.")
            return ev.DealRequest()
        if name == "poker.continue":
            ev.Continue.read(data, name)
            return ev.Continue()
        if name in _OWN_SEAT_REQUESTS:
            request = _OWN_SEAT_REQUESTS[name].read(data, name)
            if request.player_id != self.id:
                raise IllegalAction(f"{self.id} cannot ask that for {quote(request.player_id)}.")
            return type(request)(player_id=self.id)
        raise IllegalAction(
            "A player may only ask for a deal, act for himself, sit out or in, show, continue, move time, "
            "read his HUD and call a function."
        )
