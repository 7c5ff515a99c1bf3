"""What a PokerAI has in mind into a save, and back."""

from dataclasses import fields

from poker_ai.brains.character.counter import HandCounter
from poker_ai.brains.character.memory import Memory
from poker_ai.brains.character.mood import Mood
from poker_ai.errors import SaveError, quote
from poker_ai.game.npcs.minds import Minds, SeatMind, Thought
from poker_ai.game.saves.format import SavedHabits, SavedMemory, SavedMinds, SavedSeatMind, SavedThought
from poker_ai.game.saves.values import pack, unpack
from poker_ai.protocol.habits import Habits
from poker_ai.table import BOARD_SIZES


def save_minds(minds: Minds, entity: str) -> SavedMinds:
    seats = [
        SavedSeatMind(
            id=id,
            turns=mind.turns,
            state=pack(mind.state, f"{entity} > {id} > state"),
            tilt=mind.mood.tilt,
            cheer=mind.mood.cheer,
            began_with=mind.began_with,
            big_blind=mind.big_blind,
        )
        for id, mind in minds.seats.items()
    ]
    memory = {field.name: getattr(minds.memory.hand, field.name) for field in fields(HandCounter)[1:]}
    memory["players"] = [
        SavedHabits.read({"id": id, "hands": seen.hands, "spots": seen.spots, "tallies": seen.tallies}, id)
        for id, seen in minds.memory.items()
    ]
    thoughts = [
        SavedThought(menu=thought.menu, seconds_left=thought.seconds_left) for thought in minds.thoughts
    ]
    return SavedMinds(seats=seats, memory=SavedMemory(**memory), thoughts=thoughts)


def restore_minds(saved: SavedMinds) -> Minds:
    seats = {}
    for seat in saved.seats:
        state = unpack(seat.state)
        if not isinstance(state, dict):
            raise SaveError(f"the state of {quote(seat.id)} should be an object, not {quote(state)}.")
        seats[seat.id] = SeatMind(
            seat.turns, state, Mood(seat.tilt, seat.cheer), seat.began_with, seat.big_blind
        )
    counted = {name: value for name, value in saved.memory if name != "players"}
    hand = HandCounter(BOARD_SIZES.index(len(saved.memory.board)), **counted)
    memory = Memory({seen.id: _habits(seen) for seen in saved.memory.players}, hand)
    chose = {id for id, _, _ in hand.choices}
    if not chose >= {*hand.shown, *(id for id, _, _ in hand.facts), hand.aggressor} - {None}:
        raise SaveError("the memory of this hand names a player who has not acted in it.")
    return Minds(seats, memory, [Thought(thought.menu, thought.seconds_left) for thought in saved.thoughts])


def _habits(saved: SavedHabits) -> Habits:
    spots = {name: list(counts) for name, counts in saved.spots.items()}
    return Habits(saved.hands, spots, {name: list(counts) for name, counts in saved.tallies.items()})
