"""Making a world ready for a player to sit down at, or to watch."""

from poker_ai.errors import PokerError, SceneError, quote, suggest
from poker_ai.game.director.props import Pacing, PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.following import tracker_of
from poker_ai.game.house.stand_ins import spawn_as, unheld
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.scenes.loading import Scene
from poker_ai.game.world import World
from poker_ai.protocol import events as ev

PLAYER_TAG = "player"  # marks the entity of the human player's HUD, so that a save records whose game it is
NEWCOMER, STAND_IN = "you", "Guest"
THINK_TIME = 0.9  # seconds, for NPCs with no think time: about as long as a move takes to read


def table_of(world: World) -> tuple[PokerBetting, TableState]:
    for entity, props in world.query(PokerBetting):
        return props, entity[TableState]
    raise SceneError("This scene has no table to play at. Give an entity a PokerBetting.")


def choose_seat(world: World, wanted: str | None, *, may_be_new: bool) -> str:
    """Return the id of the seat to play: the one whose id or name is `wanted`.

    With no `wanted`, prefer the seat played before, then one with a HUD, then one with no brain, then a new
    one.
    """
    match = table_of(world)[1].match
    seats = [*match.seats, *match.joining]
    ids = [seat.id for seat in seats]
    played = [hud.seat_id for entity, hud in world.query(PokerHUD) if PLAYER_TAG in entity.tags]
    if wanted is not None:
        alike = [id for id in ids if id.casefold() == wanted.casefold()]
        alike = alike or [seat.id for seat in seats if (seat.name or "").casefold() == wanted.casefold()]
        if wanted in ids or wanted in played or (may_be_new and not alike):
            return ev.Leave(player_id=wanted).player_id
        if len(alike) > 1:
            raise PokerError(
                f"{len(alike)} seats are called {quote(wanted)}. Give an id. {suggest(None, alike)}"
            )
        if alike:
            return alike[0]
        raise PokerError(
            f"There is no seat {quote(wanted)}. {suggest(wanted, ids)} For a new seat, add --buy-in CHIPS."
        )
    looked_after = [hud.seat_id for _, hud in world.query(PokerHUD) if hud.seat_id in ids]
    free = sorted(unheld(world, ids), key=lambda id: id != NEWCOMER)
    return next(id for id in (*played, *looked_after, *free, NEWCOMER) if id)


def set_stack(scene: Scene, seat_id: str, stack: int) -> None:
    """Set a seat's starting stack in a scene. Does nothing if the scene has no such seat."""
    for props in (c for entity in scene.entities for c in entity.components if isinstance(c, PokerBetting)):
        props.seats = [s.model_copy(update={"stack": stack}) if s.id == seat_id else s for s in props.seats]


def prepare(world: World, seat_id: str | None) -> PokerHUD:
    """Slow the table to a person's pace, and return the player's HUD. With no seat, it shows every card."""
    props, table = table_of(world)
    props.pacing, props.auto_deal = Pacing.MANUAL, False
    for seat in table.match.seats:  # only the player's own seat may be called You
        if seat.id != seat_id and (seat.name or seat.id).lower() == NEWCOMER:
            seat.name = STAND_IN
        elif seat.id == seat_id == NEWCOMER and seat.name == STAND_IN:
            seat.name = "You"
    tracker_of(world).hand.seats |= {seat.id: seat.name for seat in table.match.seats}
    fresh = PokerHUD(seat_id=seat_id, reveal_all=seat_id is None)
    for _, brain in world.query(PokerAI):
        brain.think_time = brain.think_time or THINK_TIME
    for entity, hud in world.query(PokerHUD):
        if PLAYER_TAG in entity.tags:
            if (hud.seat_id, hud.reveal_all) == (seat_id, fresh.reveal_all):
                return hud
            entity.remove(PokerHUD)
            return entity.add(fresh)
    existing = (
        each
        for each, hud in world.query(PokerHUD)
        if seat_id and (hud.seat_id, hud.reveal_all) == (seat_id, False)
    )
    # Reuse the seat's HUD if it has one, since that knows the winnings so far.
    entity = next(existing, None) or spawn_as(world, "Player", fresh)
    entity.tags.append(PLAYER_TAG)
    return entity[PokerHUD]
