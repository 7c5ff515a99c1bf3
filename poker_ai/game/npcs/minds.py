"""The runtime state of a PokerAI, which its system keeps beside the props."""

from dataclasses import dataclass, field
from typing import Any

from poker_ai.brains.character.grudges import Grudges
from poker_ai.brains.character.memory import Memory
from poker_ai.brains.character.mood import Mood
from poker_ai.brains.stepping import Steps
from poker_ai.game.npcs.props import PokerAI
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.events import ActionRequired, ScriptedMove


@dataclass(slots=True)
class Remarks:
    """What an NPC has said of late, so that it neither chatters nor repeats itself."""

    hands: int = 0  # hands that the NPC has played while it had a voice
    # The value of `hands` when each line or subject was last said.
    said: dict[str, int] = field(default_factory=dict)
    # How often each player raised this NPC's big blind.
    blinds_raised: dict[str, int] = field(default_factory=dict)


@dataclass(slots=True)
class Progress:
    """How far a personality with quirks or phases has come. It starts afresh if the phases are changed."""

    of: int  # a checksum of the personality's phases
    hands: int = 0
    phases: list[str] = field(default_factory=list)  # ids of the phases that have begun, in order
    sat_down_with: float | None = None


@dataclass(slots=True)
class SeatMind:
    turns: int = 0  # menus answered so far; it seeds the next decision's random numbers
    state: dict[str, Any] = field(default_factory=dict)  # the strategy's own
    mood: Mood = field(default_factory=Mood)
    began_with: float | None = None  # the stack at the start of this hand; set on the seat's first turn
    big_blind: float = 0
    bluffing: bool = False  # its last move in this hand was a bluff, and its cards are face down
    grudges: Grudges = field(default_factory=dict)
    script: list[ScriptedMove] = field(default_factory=list)
    remarks: Remarks = field(default_factory=Remarks)
    progress: Progress | None = None


class Work:
    """A decision that runs in steps.

    Once finished it is called in place of the strategy, and returns the strategy's answer or raises its
    exception.
    """

    def __init__(self, steps: Steps[object], context: NpcContext, state: dict[str, Any] | None) -> None:
        self._steps, self.context = steps, context
        self.state_before = state  # a plug-in's `state` before the first step, which is what a save stores
        self._answer: object = None
        self._failure: Exception | None = None

    def __call__(self, *_: object) -> object:
        if self._failure:
            raise self._failure
        return self._answer

    def take(self, count: int) -> bool:
        """Run up to `count` steps. Return whether the work has finished."""
        try:
            for _ in range(count):
                next(self._steps)
        except StopIteration as finished:
            self._answer = finished.value
        except Exception as failure:
            self._failure = failure
        else:
            return False
        return True


@dataclass(slots=True)
class Thought:
    """A menu that is waiting for its think time to pass, and for its work to be done."""

    menu: ActionRequired
    seconds_left: float
    steps: int = 0  # taken so far, by a strategy that thinks in steps
    props: PokerAI | None = None  # copied at the first step, so that later changes do not alter the steps
    frames: int = 0  # frames that a personality has spent on work other than solving
    ready: bool = False  # all the work that can be done in advance is finished
    ahead: Work | None = None  # a personality's precomputation during think time; it only fills the cache
    work: Work | None = None  # the steps that `steps` counts. They are not saved, but rerun after a load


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

    def state_to_save(self, seat_id: str) -> dict[str, Any]:
        """A seat's `state`, as it was before any thought that is under way."""
        for thought in self.thoughts:
            if thought.menu.player_id == seat_id and thought.work and thought.work.state_before is not None:
                return thought.work.state_before
        return self.seat(seat_id).state

    def stop_thinking(self, seat_id: str) -> None:
        self.thoughts = [thought for thought in self.thoughts if thought.menu.player_id != seat_id]

    def think_again(self, seat_id: str) -> None:
        """Discard a seat's work on its turn, because a new script, mood or personality has made it stale."""
        for thought in self.thoughts:
            if thought.menu.player_id == seat_id:
                self.seat(seat_id).state = self.state_to_save(seat_id)
                thought.work = thought.ahead = thought.props = None
                thought.steps, thought.ready = 0, False

    def abandon_hand(self) -> None:
        self.thoughts = []
        for mind in self.seats.values():
            mind.began_with, mind.bluffing, mind.script = None, False, []
