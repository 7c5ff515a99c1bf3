"""A character's mood, hands played and stack, which quirks and phases can have conditions on."""

from collections.abc import Collection
from typing import NamedTuple, Self

from poker_ai.brains.character.quirks import When


class Standing(NamedTuple):
    mood: str = "calm"
    hands: int = 0  # how many hands the NPC has played
    stack: float = 1.0  # its stack at the start of this hand, as a share of the stack that it sat down with

    @classmethod
    def of(cls, mood: str, hands: int, stack: float | None, sat_down_with: float | None) -> Self:
        return cls(mood, hands, stack / sat_down_with if stack and sat_down_with else 1.0)

    def meets(self, when: When, opponents: int, rivals: Collection[str]) -> bool:
        """Whether the conditions of `when` hold, checking only those that also apply between hands."""
        return (
            (when.mood is None or self.mood in when.mood)
            and (when.hands_above is None or self.hands > when.hands_above)
            and (when.stack_above is None or self.stack > when.stack_above)
            and (when.stack_below is None or self.stack < when.stack_below)
            and (when.opponents is None or opponents in when.opponents)
            and (when.against is None or any(id in when.against for id in rivals))
        )
