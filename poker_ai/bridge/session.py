"""The bridge, which applies each JSON line to one world and returns the resulting events."""

import logging
from typing import Any

from poker_ai.bridge import wire
from poker_ai.bridge.call import Caller
from poker_ai.bridge.calls import call
from poker_ai.bridge.components import find_component, kind_named, list_components, set_component
from poker_ai.bridge.last_hand import LastHand
from poker_ai.bridge.seat import RemoteSeat
from poker_ai.ecs.bus import EVERYTHING
from poker_ai.errors import EventError, IllegalAction, PokerError, quote, suggest
from poker_ai.game.bus import MAX_ERROR_LENGTH, PREFIX
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.world import World
from poker_ai.language.places import BundledLanguages
from poker_ai.protocol import events as ev

_IDLE_LINE = wire.encode_line(wire.IDLE, {})
_LONGEST_NAME_REPEATED = 200

log = logging.getLogger("poker_ai")


class Bridge:
    """With a `seat_id`, the client is limited to that player.

    Without one, the client is the game itself, and may receive and send every event.
    """

    def __init__(
        self, world: World, seat_id: str | None = None, languages: BundledLanguages | None = None
    ) -> None:
        """`languages` has the catalogues of a bundle."""
        self._languages = languages or BundledLanguages()
        self._seat = None if seat_id is None else RemoteSeat(world, seat_id)
        self._lines: list[bytes] = []
        self._asking = False  # True while the client's event is queued and not yet delivered
        self._adopt(world)
        for model in (*ev.EVENTS.values(), *wire.WORLD_EVENTS.values()):
            # Pydantic would otherwise build each model at its first use, which would slow one of the game's
            # frames.
            model.model_rebuild()

    def answer(self, line: bytes) -> bytes:
        """Return a line for each event that `line` causes, followed by `world.idle`."""
        try:
            self._obey(*wire.decode_line(line))
        except PokerError as mistake:
            self._send_error(str(mistake))
        except Exception as failure:  # a plug-in's own validator or system, which must not end the game
            log.exception("A line could not be answered")
            self._send_error(f"The line could not be answered: {type(failure).__name__}. See the log.")
        lines, self._lines = self._lines, []
        return b"".join([*lines, _IDLE_LINE])

    def _adopt(self, world: World) -> None:
        player = (self._seat.id, self._seat.hud) if self._seat else (None, None)
        self.world, self._caller = world, Caller(world, LastHand(world), *player)
        world.bus.on(EVERYTHING, self._hear)

    def _obey(self, name: str, data: Any) -> None:
        _check_name(name)
        if name == wire.UPDATE:
            self.world.update(wire.WorldUpdate.read(data, name).dt)
        elif self._seat is not None:
            try:
                self._obey_a_player(self._seat, name, data)
            except IllegalAction as refusal:
                self._send_rejection(name, str(refusal))
        elif name in wire.WORLD_EVENTS:
            self._serve(wire.WORLD_EVENTS[name].read(data, name) if name in wire.REQUESTS else name)
        elif name in ev.EVENTS:
            self._emit(name, ev.EVENTS[name].read(data, name))
        else:
            self._emit(name, data)

    def _obey_a_player(self, seat: RemoteSeat, name: str, data: Any) -> None:
        if name in (wire.GET, wire.CALL):
            self._serve(wire.WORLD_EVENTS[name].read(data, name))
        else:
            self._emit(name, seat.request(name, data))

    def _serve(self, request: object) -> None:
        world, seat = self.world, self._seat
        hud = seat.hud if seat else None
        match request:
            case wire.WorldSave():
                self._send(wire.SAVED, {"save": save_game(world)})
            case wire.WorldLoad():
                self._adopt(load_game(request.save, language=self._languages.saved_in(request.save)))
            case wire.WorldGet():
                entity, props = find_component(world, request.entity, kind_named(request.component), hud)
                self._send(
                    wire.COMPONENT, {"entity": entity.name, "component": request.component, "props": props}
                )
            case wire.WorldSet():
                set_component(world, request.entity, kind_named(request.component), request.props)
                self._caller.last_hand.follow()
            case wire.WorldList():
                self._send(wire.ENTITIES, {"entities": list_components(world)})
            case wire.WorldCall():
                self._send(wire.RESULT, {"value": call(self._caller, request.function, request.args)})
            case wire.WorldSetLanguage():
                world.language = self._languages.asked_for(request.language)
            case _:
                raise EventError(f"{request} is only sent by the bridge. {suggest(None, wire.REQUESTS)}")

    def _emit(self, name: str, event: object) -> None:
        # Deliver any events that a loaded save left queued, so that the next delivery is this event.
        self.world.bus.flush()
        self._asking = True
        try:
            self.world.bus.emit(name, event)
        finally:
            self._asking = False

    def _hear(self, name: str, event: object) -> None:
        if self._asking:  # do not echo the client's own event
            self._asking = False
            if self._seat is not None:
                self._pass_on_refusal(name)
        elif self._seat is not None:
            if self._seat.hears(name, event):
                self._send(name, event)
        elif name in wire.WORLD_EVENTS:
            self._send_error(f"{name} belongs to the bridge, so the game's own was not sent.")
        else:
            self._send(name, event)

    def _pass_on_refusal(self, request: str) -> None:
        """Forward a rejected deal or continue.

        Such a rejection names no player, so it counts as the seat's only when it directly answers the seat's
        request.
        """
        for _, event in self.world.bus.pending():
            if isinstance(event, ev.Rejected) and event.request == request and event.player_id is None:
                self._send_rejection(request, event.reason)

    def _send(self, name: str, data: object) -> None:
        try:
            self._lines.append(wire.encode_line(name, data))
        except EventError as mistake:
            self._send_error(str(mistake))

    def _send_rejection(self, request: str, reason: str) -> None:
        seat_id = self._seat and self._seat.id
        shown = request[:_LONGEST_NAME_REPEATED]
        self._send("poker.rejected", {"request": shown, "playerId": seat_id, "reason": reason})

    def _send_error(self, message: str) -> None:
        """Send an error to the client directly, not on the bus, so that a bad line changes nothing in the
        game.
        """
        self._send("poker.error", {"source": "bridge", "message": message[:MAX_ERROR_LENGTH]})


def _check_name(name: str) -> None:
    if name in ("", EVERYTHING):
        raise EventError(f'An event needs a name, like "poker.dealRequest", not {quote(name)}.')
    if name not in ev.EVENTS and name not in wire.WORLD_EVENTS:
        for prefix, names in (PREFIX, ev.EVENTS), (wire.WORLD_PREFIX, wire.REQUESTS):
            if name.lower().startswith(prefix):
                raise EventError(f"There is no event {quote(name)}. {suggest(name, names)}")
