"""Saving and restoring the runtime state of a PokerAI."""

from typing import Any

from poker_ai.brains.character.memory import Memory
from poker_ai.brains.character.mood import Mood
from poker_ai.errors import SaveError, quote
from poker_ai.game.clock import less
from poker_ai.game.npcs.minds import Minds, Progress, Remarks, SeatMind, Thought
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves.format import (
    SavedHabits,
    SavedMinds,
    SavedProgress,
    SavedRemarks,
    SavedSeatMind,
    SavedSelf,
    SavedThought,
)
from poker_ai.game.saves.values import pack, pack_event, unpack
from poker_ai.protocol.events import ActionRequired, ScriptedMove
from poker_ai.protocol.habits import Habits


def save_minds(minds: Minds, entity: str) -> SavedMinds:
    seats = [
        SavedSeatMind(
            id=id,
            **save_self(mind, minds.state_to_save(id), f"{entity} > {id}"),
            script=[(move.action, move.raise_to) for move in mind.script],
            began_with=mind.began_with,
            big_blind=mind.big_blind,
            bluffing=mind.bluffing,
            sat_down_with=mind.progress and mind.progress.sat_down_with,
        )
        for id, mind in minds.seats.items()
    ]
    thoughts = [
        SavedThought(
            menu=pack_event(thought.menu, f"{entity} > a menu"),
            seconds_left=thought.seconds_left,
            steps=thought.steps,
            frames=thought.frames,
            props=thought.props and thought.props.to_wire(),
        )
        for thought in minds.thoughts
    ]
    return SavedMinds(seats=seats, memory=save_habits(minds.memory), thoughts=thoughts)


def restore_minds(saved: SavedMinds) -> Minds:
    seats = {}
    for seat in saved.seats:
        mind = seats[seat.id] = restore_self(seat, seat.id)
        mind.began_with, mind.big_blind, mind.bluffing = seat.began_with, seat.big_blind, seat.bluffing
        if mind.progress:
            mind.progress.sat_down_with = seat.sat_down_with
        mind.script = [ScriptedMove(action=action, raise_to=raise_to) for action, raise_to in seat.script]
    thoughts = [
        Thought(
            ActionRequired.read(unpack(thought.menu), "a thought's menu"),
            less(thought.seconds_left, 0),
            thought.steps,
            None if thought.props is None else PokerAI.read(thought.props, "a thought's props"),
            thought.frames,
        )
        for thought in saved.thoughts
    ]
    return Minds(seats, Memory(restore_habits(saved.memory)), thoughts)


def save_self(mind: SeatMind, state: dict[str, Any], where: str) -> dict[str, Any]:
    """The fields of a `SavedSelf`."""
    mood, remarks, progress = mind.mood, mind.remarks, mind.progress
    return dict(
        turns=mind.turns,
        state=pack(state, f"{where} > state"),
        tilt=mood.tilt,
        cheer=mood.cheer,
        staged=mood.staged,
        grudges=mind.grudges,
        progress=progress and SavedProgress(of=progress.of, hands=progress.hands, phases=progress.phases),
        remarks=SavedRemarks(
            hands=remarks.hands, said=remarks.said, blinds_raised=[*remarks.blinds_raised.items()]
        ),
    )


def restore_self(saved: SavedSelf, seat_id: str) -> SeatMind:
    state, remarks = unpack(saved.state), saved.remarks
    if not isinstance(state, dict):
        raise SaveError(f"the state of {quote(seat_id)} should be an object, not {quote(state)}.")
    return SeatMind(
        saved.turns,
        state,
        Mood(saved.tilt, saved.cheer, saved.staged),
        grudges=dict(saved.grudges),
        progress=None if saved.progress is None else Progress(**saved.progress.model_dump()),
        remarks=Remarks(remarks.hands, dict(remarks.said), dict(remarks.blinds_raised)),
    )


def save_habits(memory: Memory) -> list[SavedHabits]:
    return [
        SavedHabits.read({"id": id, **{name: getattr(seen, name) for name in Habits.__slots__}}, id)
        for id, seen in memory.items()
    ]


def restore_habits(saved: list[SavedHabits]) -> dict[str, Habits]:
    return {seen.id: _habits(seen) for seen in saved}


def _habits(saved: SavedHabits) -> Habits:
    spots, tallies, wagers = (
        {name: list(counts) for name, counts in kind.items()}
        for kind in (saved.spots, saved.tallies, saved.wagers)
    )
    return Habits(saved.hands, spots, tallies, wagers)
