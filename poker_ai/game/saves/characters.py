"""Exporting and importing one NPC, to move it between seats and worlds."""

import json
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Annotated, Any, Literal

from pydantic import Field

from poker_ai.brains.character.memory import MAX_PLAYERS
from poker_ai.errors import PokerError, SaveError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.files.kinds import CHARACTER
from poker_ai.files.writing import write_whole
from poker_ai.game.director.state import TableState
from poker_ai.game.house.stand_ins import free_name
from poker_ai.game.npcs.minds import Minds, SeatMind
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves.envelope import Envelope
from poker_ai.game.saves.format import ExactDigits, Packed, SavedHabits, SavedSelf
from poker_ai.game.saves.minds import restore_habits, restore_self, save_habits, save_self
from poker_ai.game.world import World
from poker_ai.models import NUMBER
from poker_ai.protocol import events as ev
from poker_ai.protocol.habits import Habits

VERSION = 1
STEPS: dict[int, Callable[[dict[str, Any]], None]] = {}  # from each older version to the next, as for a save
_ENVELOPE = Envelope("poker-ai-character", "character", VERSION, STEPS)


class Character(SavedSelf):
    """An NPC as `export_character` writes it. A field with no default needs a new VERSION, and a step."""

    format: Literal["poker-ai-character"]
    version: Annotated[int, Field(ge=VERSION, le=VERSION), NUMBER]
    checksum: str | None
    props: dict[str, Packed]
    players: Annotated[list[SavedHabits], Field(max_length=MAX_PLAYERS)]
    exact: ExactDigits = []


def export_character(world: World, seat_id: str, path: FilePath | None = None) -> dict[str, Any]:
    """Export one NPC: its props, mood, grudges, strategy state and memory of other players.

    Args:
        world: The world that the NPC is in.
        seat_id: The NPC's seat. An NPC that has left the table can still be exported.
        path: A file to write the character to as well. The write is atomic.

    Returns:
        The character, as JSON data for `import_character`.

    Raises:
        PokerError: If there is no such seat, or no NPC plays it.
        SaveError: If the strategy's state cannot be stored as JSON, or the file cannot be written.
    """
    props, minds = _npc_in(world, seat_id)
    mind = minds.seats.get(seat_id) or SeatMind()
    state = minds.state_to_save(seat_id) if seat_id in minds.seats else {}
    data = Character(
        format="poker-ai-character",
        version=VERSION,
        checksum=None,
        props=props.model_dump(mode="json", by_alias=True, exclude={"seat_ids"}),
        players=save_habits(minds.memory),
        **save_self(mind, state, seat_id),
    ).to_wire()
    data = {name: data[name] for name in ("format", "version", "checksum")} | data
    _ENVELOPE.seal(data)
    if path is not None:
        with write_whole(_ENVELOPE.as_path(path), SaveError, CHARACTER) as file:
            file.write(json.dumps(data, separators=(",", ":")).encode())
    return data


def import_character(world: World, character: FilePath | Mapping[str, Any], seat_id: str) -> None:
    """Put an exported NPC in a seat, in place of any NPC that plays it. Call it between hands.

    Args:
        world: The world to import into.
        character: The data that `export_character` returned, or the path of its file.
        seat_id: The seat that the character will play. Its chips and name stay as they are.

    Raises:
        PokerError: If there is no such seat, or a hand is in play.
        SaveError: If the character cannot be read, is damaged, or names an unknown personality.
    """
    _check_seat(world, seat_id)
    where, data = _ENVELOPE.open(character)
    saved = Character.read(data, where)
    try:
        props = PokerAI.read({**saved.props, "seatIds": [seat_id]}, f"{where} > props")
        mind = restore_self(saved, seat_id)
    except PokerError as mistake:
        raise SaveError(str(mistake)) from None
    in_play = any(table.play for _, table in world.query(TableState))
    if in_play or any(minds.thoughts for _, minds in world.query(Minds)):
        raise PokerError("A character sits down between hands. Wait for poker.handOver.")
    minds, before = _brain_for(world, seat_id, props)
    minds.seats, minds.memory.players = {seat_id: mind}, restore_habits(saved.players)
    if mind.mood.name != before:
        world.bus.post(
            "poker.mood", ev.MoodChanged.model_construct(player_id=seat_id, mood=mind.mood.name, was=before)
        )


def habits(world: World, seat_id: str) -> dict[str, Habits]:
    """Read what an NPC has learnt about how each player plays.

    Args:
        world: The world that the NPC is in.
        seat_id: The NPC's seat.

    Returns:
        A copy of its `Habits` for each player, by id. It is empty if the NPC's `memory` prop is off.

    Raises:
        PokerError: If there is no such seat, or no NPC plays it.
    """
    props, minds = _npc_in(world, seat_id)
    return deepcopy(minds.memory.players) if props.memory else {}


def grudges(world: World, seat_id: str) -> dict[str, float]:
    """Read how much an NPC wants to get back at each player.

    Args:
        world: The world that the NPC is in.
        seat_id: The NPC's seat.

    Returns:
        A copy of its grudges by player id, each from 0 to 1. Players that it has no grudge against are left
        out.

    Raises:
        PokerError: If there is no such seat, or no NPC plays it.
    """
    return dict((_npc_in(world, seat_id)[1].seats.get(seat_id) or SeatMind()).grudges)


def _check_seat(world: World, seat_id: str, *, known: bool = False) -> None:
    if not isinstance(world, World):
        raise PokerError(f"The first argument should be a World, not {quote(world)}.")
    ev.Leave.read({"playerId": seat_id}, "seat_id")
    for _, table in world.query(TableState):
        ids = [seat.id for seat in (*table.match.seats, *table.match.joining)]
        if seat_id not in ids and not known:
            raise PokerError(f"There is no seat {quote(seat_id)}. {suggest(seat_id, ids)}")


def _npc_in(world: World, seat_id: str) -> tuple[PokerAI, Minds]:
    """Return the props and state of the NPC that holds a seat, even if the NPC has left the table."""
    minds = world.query(Minds) if isinstance(world, World) and isinstance(seat_id, str) else ()
    _check_seat(world, seat_id, known=any(seat_id in each.seats for _, each in minds))
    for entity, props in world.query(PokerAI):
        if props.holds(seat_id):
            return props, entity[Minds]
    raise PokerError(f"No NPC has the seat {quote(seat_id)}.")


def _brain_for(world: World, seat_id: str, props: PokerAI) -> tuple[Minds, str]:
    """Give the seat a brain of its own with these props. Return its `Minds`, and the seat's previous mood."""
    for entity, old in world.query(PokerAI):
        if old.holds(seat_id):
            shared = entity[Minds]
            before = shared.seats.pop(seat_id, SeatMind()).mood.name
            if old.seat_ids == [seat_id]:
                vars(old).update(vars(props))  # a game may keep hold of the component
                old.model_fields_set.update(props.model_fields_set)
                return shared, before
            if old.seat_ids is not None:
                old.seat_ids = [id for id in old.seat_ids if id != seat_id]
            own = world.spawn_before(entity, free_name(world, seat_id))
            own.add(props)
            return own[Minds], before
    return world.spawn(free_name(world, seat_id), props)[Minds], "calm"
