"""What a PokerAI has in mind: the data that its system keeps beside the props."""

from dataclasses import dataclass, field
from typing import Any

from poker_ai.brains.character.memory import Memory
from poker_ai.brains.character.mood import Mood
from poker_ai.protocol.events import ActionRequired


@dataclass(slots=True)
class SeatMind:
    turns: int = 0  # menus answered, which numbers the streams of the next
    state: dict[str, Any] = field(default_factory=dict)  # the strategy's own
    mood: Mood = field(default_factory=Mood)
    began_with: float | None = None  # its chips at the start of this hand, once it has acted in it
    big_blind: float = 0
    bluffing: bool = False  # its last move in this hand was a bluff, and its cards are face down


@dataclass(slots=True)
class Thought:
    """A menu that is waiting for its think time to pass."""

    menu: ActionRequired
    seconds_left: float
    ready: bool = False  # all that can be worked out ahead has been


@dataclass(slots=True)
class Minds:
    seats: dict[str, SeatMind] = field(default_factory=dict)
    memory: Memory = field(default_factory=Memory)
    thoughts: list[Thought] = field(default_factory=list)

    def seat(self, seat_id: str) -> SeatMind:
        mind = self.seats.get(seat_id)
        if mind is None:
            mind = self.seats[seat_id] = SeatMind()
        return mind

    def is_thinking_of(self, turn_id: int) -> bool:
        return any(thought.menu.turn_id == turn_id for thought in self.thoughts)

    def stop_thinking(self, seat_id: str) -> None:
        self.thoughts = [thought for thought in self.thoughts if thought.menu.player_id != seat_id]

    def abandon_hand(self) -> None:
        self.thoughts = []
        for mind in self.seats.values():
            mind.began_with, mind.bluffing = None, False
