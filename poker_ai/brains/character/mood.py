"""Tilt, which follows a big loss and fades, and the mood that shows it."""

from dataclasses import dataclass
from typing import Self

from poker_ai.protocol.fields import MoodName

STINGS_AT = 10  # big blinds: a smaller loss is part of the game
FULL_BLOW = 60  # big blinds: a loss this size tilts a player as far as his trait allows
FADE = 0.88  # what is left of a feeling after each hand; half is gone in about six
TILTED, ANNOYED, CONFIDENT, FORGOTTEN = 0.45, 0.15, 0.4, 0.02
SWAGGER = 0.25  # added to its aggression, at the height of a confidence that a game has set
_AS_SET = {"calm": (0.0, 0.0), "confident": (0.0, 0.9), "annoyed": (0.4, 0.0), "tilted": (1.0, 0.0)}


@dataclass(slots=True)
class Mood:
    """An NPC's mood. `tilt` loosens its play. `cheer` changes its play only if a game set the mood."""

    tilt: float = 0.0
    cheer: float = 0.0
    staged: bool = False  # a game set it, so it counts even for an NPC that has no moods of its own

    @classmethod
    def named(cls, name: MoodName) -> Self:
        return cls(*_AS_SET[name], staged=name != "calm")

    @property
    def name(self) -> MoodName:
        if self.tilt >= ANNOYED:
            return "tilted" if self.tilt >= TILTED else "annoyed"
        return "confident" if self.cheer >= CONFIDENT else "calm"

    def aggression(self, usual: float) -> float:
        return min(usual + round(SWAGGER * self.cheer, 2), 1.0) if self.staged else usual

    def after_hand(self, won: float, proneness: float) -> None:
        """Update the mood for a hand's result. `won` is in big blinds."""
        blow = min(abs(won) / FULL_BLOW, 1.0) if abs(won) >= STINGS_AT else 0.0
        if won < 0:
            tilt, cheer = self.tilt * FADE + blow * proneness, self.cheer * FADE * (1 - blow)
        else:
            tilt, cheer = self.tilt * FADE * (1 - blow / 2), self.cheer * FADE + blow
        # Rounded, so that a save keeps them exactly even in an engine that writes fewer digits.
        self.tilt, self.cheer = (round(min(x, 1.0), 4) if x >= FORGOTTEN else 0.0 for x in (tilt, cheer))
        self.staged = self.staged and bool(self.tilt or self.cheer)
