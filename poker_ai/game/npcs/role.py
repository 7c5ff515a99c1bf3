"""Resolves a PokerAI's `personality` prop to a strategy, allowing for the phases each seat has reached."""

import json
from collections.abc import Callable
from zlib import crc32

from poker_ai.brains.character.traits import Traits
from poker_ai.brains.character.voice import shipped_voice
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import NpcStrategy, base_asked_for, find_strategy, tilt_asked_for
from poker_ai.brains.stepping import thinks_in_steps
from poker_ai.game.npcs.minds import Progress, SeatMind


class Role:
    """A resolved `personality` prop.

    `character` is the personality itself, or the `base` that a strategy written in code asked for, or else
    None.
    """

    def __init__(self, prop: str | Traits) -> None:
        self.prop, self._strategy = prop, find_strategy(prop)
        self.is_a_personality = isinstance(self._strategy, Personality)
        self.character = self._strategy if isinstance(self._strategy, Personality) else base_asked_for(prop)
        self.observer: Callable[..., object] | None = getattr(self._strategy, "observe", None)
        self.thinks_in_steps, self.tilt = thinks_in_steps(self._strategy), tilt_asked_for(prop)
        self.name = f"strategy {prop if isinstance(prop, str) else prop.base}"
        traits = self.character.traits if self.character else None
        self.phases = traits.phases if traits else ()
        self.has_progress = bool(self.phases or (traits and traits.quirks))
        self._checksum = crc32(json.dumps([phase.given() for phase in self.phases], sort_keys=True).encode())
        self._in_phases: dict[tuple[str, ...], Personality] = {}
        if self.character:  # load now, so that the frame of the first answer does not stall
            # Imported late: a game with no personality never needs it.
            from poker_ai.brains.pro import load_tables

            load_tables()
            for each in (self.character, *self.character.phase_bases.values()):
                shipped_voice(each.manner)

    def progress_of(self, mind: SeatMind) -> Progress:
        if mind.progress is None or mind.progress.of != self._checksum:
            mind.progress = Progress(self._checksum)
        return mind.progress

    def character_of(self, mind: SeatMind | None) -> Personality | None:
        """The character, with the phases that have begun for that seat."""
        character, progress = self.character, mind and mind.progress
        if not (character and progress and progress.phases and progress.of == self._checksum):
            return character
        begun = tuple(progress.phases)
        if begun not in self._in_phases:
            for id in begun:
                character = next(
                    (character.in_phase(phase) for phase in self.phases if phase.id == id), character
                )
            self._in_phases[begun] = character
        return self._in_phases[begun]

    def strategy_of(self, mind: SeatMind | None) -> NpcStrategy:
        return (self.is_a_personality and self.character_of(mind)) or self._strategy
