"""The world of a poker game: its bus, its clock and its language."""

from typing import ClassVar, TypeVar

from poker_ai import ecs
from poker_ai.brains.notes import Notes
from poker_ai.files import FilePath
from poker_ai.game.bus import PokerBus
from poker_ai.game.clock import GameClock
from poker_ai.language import ENGLISH, find_language
from poker_ai.seeds import Seed

S = TypeVar("S", bound=ecs.System)


class Worded(ecs.System):
    """A system that holds words for a player to read."""

    world: "World"

    def language_changed(self) -> None:
        raise NotImplementedError


class NpcSeats:
    """What a director needs to know of the NPCs. This one stands for a world that has none."""

    flush, work_done = 0, 0.0  # the bus's latest flush in which they answered, and how much they did in it

    def holds(self, seat_id: str) -> bool:
        return False

    def is_thinking_of(self, turn_id: int) -> bool:
        return False


class World(ecs.BaseWorld):
    """A scene in play. With no seed, one comes from the operating system."""

    bus: PokerBus
    _in_every_world: ClassVar[list[type[ecs.System]]] = []

    def __init__(self, seed: Seed | None = None, *, name: str = "") -> None:
        super().__init__(seed, name=name, bus=PokerBus())
        self.earlier_hands = 0  # dealt at tables that are gone, whose cards the next must not deal again
        self.words = ENGLISH
        self.clock = GameClock()
        self.npcs = NpcSeats()
        self.notes = Notes()
        for system in self._in_every_world:
            self.add_system(system())

    @property
    def language(self) -> str:
        """The language of all that a player reads: a code such as `es`, or the path of a `.po` file."""
        return self.words.name

    @language.setter
    def language(self, language: FilePath | None) -> None:
        self.words = find_language(language)
        for system in self._systems:
            if isinstance(system, Worded):
                system.language_changed()

    def _begin_frame(self, dt: float) -> None:
        self.clock.advance(dt)


def in_every_world(system: type[S]) -> type[S]:
    """A decorator: start this system in each world as it is made, whatever its components."""
    World._in_every_world.append(system)
    return system
