"""The strategy that plays any set of traits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from poker_ai.brains.character.traits import TRAIT_MEANINGS, Phase, Traits, ahead_of
from poker_ai.brains.stepping import Steps, at_once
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
    manner: str = "pro"  # the shipped voice in whose manner it gives its reasons
    phase_bases: "Mapping[str, Personality]" = field(default_factory=dict, compare=False)  # by the phase's id

    def in_phase(self, phase: Phase) -> "Personality":
        """The character once that phase has begun."""
        base = self.phase_bases.get(phase.id, self)
        changes = {name: getattr(base.traits, name) for name in TRAIT_MEANINGS} | phase.written_traits()
        quirks = ahead_of(phase.quirks, ahead_of(base.traits.quirks, self.traits.quirks))
        traits = self.traits.model_copy(update={**changes, "quirks": quirks})
        return replace(self, traits=traits, weights=base.weights, manner=base.manner)

    def __call__(self, available: Sequence[ActionType], context: NpcContext, /) -> Decision:
        return self.policy(available, context).decide()

    def policy(self, available: Sequence[str], context: NpcContext) -> "Policy":
        return at_once(self.preparing(available, context))

    def may_solve(self, context: NpcContext) -> bool:
        from poker_ai.brains.pro import may_solve

        return may_solve(context)

    def thinking(
        self, available: Sequence[str], context: NpcContext, tried: float | None = None
    ) -> "Steps[Policy]":
        """Compute the policy, yielding only between the steps of a solve. `tried` is an extra raise size."""
        steps = self.preparing(available, context, tried)
        try:
            while True:
                if next(steps) is None:
                    yield None
        except StopIteration as finished:
            policy: Policy = finished.value
            return policy

    def preparing(
        self, available: Sequence[str], context: NpcContext, tried: float | None = None
    ) -> "Steps[Policy]":
        """Like `thinking`, but it also yields between slices of the networks' work.

        The number of steps depends on what the context's notes have already cached.
        """
        from poker_ai.brains.pro import thinking_of  # a game with no personality never loads the tables

        return thinking_of(self.traits, self.weights, available, context, tried)
