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
    """What a director needs to know about the NPCs. This base class serves a world that has none."""

    flush, work_done = 0, 0.0  # the last bus flush in which an NPC answered, and the work done in it

    def holds(self, seat_id: str) -> bool:
        return False

    def is_thinking_of(self, turn_id: int) -> bool:
        return False


class World(ecs.BaseWorld):
    """A running game: its entities, its systems, an event bus, a clock and a language.

    Make one from a scene with `load_scene`, or make an empty one and `spawn` entities in it. Only one thread
    at a time may use a world.

    Args:
        seed: An integer or text that decides all its random numbers. None takes a seed from the operating
            system.
        name: A name for the game, which is kept in saves.

    Examples:
        >>> from poker_ai import PokerBetting, PokerHUD, World
        >>> world = World(seed=7)
        >>> seats = [{"id": "ann", "stack": 100}, {"id": "bob", "stack": 100}]
        >>> table = world.spawn("Table", PokerBetting(seats=seats), PokerHUD(seat_id="ann"))
        >>> world.bus.emit("poker.dealRequest")
        >>> table[PokerHUD].view.pot
        3
    """

    bus: PokerBus
    """The event bus. Listen with `bus.on(name, listener)`, and send with `bus.emit(name, payload)`."""
    _in_every_world: ClassVar[list[type[ecs.System]]] = []

    def __init__(self, seed: Seed | None = None, *, name: str = "") -> None:
        super().__init__(seed, name=name, bus=PokerBus())
        # Hands dealt at removed tables, so that a new table does not repeat their cards.
        self.earlier_hands = 0
        self.words = ENGLISH
        self.clock = GameClock()
        self.npcs = NpcSeats()
        self.notes = Notes()
        for system in self._in_every_world:
            self.add_system(system())

    @property
    def language(self) -> str:
        """The language of all that a player reads: a code such as `es`, or the path of a `.po` file.

        Assign to it to switch language. One that cannot be loaded raises `LanguageError`.
        """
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
