"""The strategy that plays any set of traits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from poker_ai.brains.character.traits import Traits
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision
from poker_ai.table import ActionType

if TYPE_CHECKING:
    from poker_ai.brains.pro import Policy
    from poker_ai.brains.pro.weights import Weights


@dataclass(frozen=True)
class Personality:
    """The strong brain, biased by a set of traits."""

    traits: Traits
    weights: "Weights | None" = None  # None for those that ship

    def __call__(self, available: Sequence[ActionType], context: NpcContext, /) -> Decision:
        return self.policy(available, context).decide()

    def policy(self, available: Sequence[str], context: NpcContext) -> "Policy":
        from poker_ai.brains.pro import policy_for  # a game with no personality never loads the tables

        return policy_for(self.traits, self.weights, available, context)
