"""The personalities that ship, and the strategy that plays any set of traits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from poker_ai.brains.context import NpcContext
from poker_ai.brains.reasoning import Decision
from poker_ai.brains.traits import Traits
from poker_ai.table import ActionType

if TYPE_CHECKING:
    from poker_ai.brains.pro import Policy


class Character(NamedTuple):
    known_by: str
    traits: dict[str, Any]


CAST = {
    "pro": Character("The unbiased policy", {}),
    "tight_aggressive": Character(
        "Few hands, played hard", dict(looseness=0.35, aggression=0.65, tilt=0.1, honesty=0.6)
    ),
    "loose_aggressive": Character(
        "Pressure in position", dict(looseness=0.7, aggression=0.65, tilt=0.3, honesty=0.3)
    ),
    "rock": Character(
        "A raise means it", dict(looseness=0.1, aggression=0.35, bluffing=0.05, tilt=0.1, honesty=0.9)
    ),
    "calling_station": Character(
        "Cannot be bluffed", dict(looseness=0.9, aggression=0.1, tilt=0.2, honesty=1.0)
    ),
    "maniac": Character("Overbets; tilts", dict(looseness=0.95, aggression=0.95, tilt=0.9, honesty=0.75)),
    "trapper": Character("Slow-plays and check-raises", dict(trapping=0.95, tilt=0.1, honesty=0.05)),
}


@dataclass(frozen=True)
class Personality:
    """The strong brain, biased by a set of traits."""

    traits: Traits

    def __call__(self, available: Sequence[ActionType], context: NpcContext, /) -> Decision:
        return self.policy(available, context).decide()

    def policy(self, available: Sequence[str], context: NpcContext) -> "Policy":
        from poker_ai.brains.pro import policy_for  # a game with no personality never loads the tables

        return policy_for(self.traits, available, context)
