"""Personalities as data."""

from typing import Any

from pydantic import ConfigDict, model_validator

from poker_ai.errors import StrategyError
from poker_ai.models import Fraction, Model
from poker_ai.protocol.fields import Name


class Traits(Model):
    """A personality. Each trait runs from 0 to 1, and one that is left out comes from `base`."""

    model_config = ConfigDict(frozen=True)
    _error = StrategyError
    _noun = "trait"

    base: Name = "pro"
    looseness: Fraction = 0.5
    aggression: Fraction = 0.5
    bluffing: Fraction = 0.5
    stickiness: Fraction = 0.5
    trapping: Fraction = 0.5
    sizing: Fraction = 0.5
    position: Fraction = 0.5
    tilt: Fraction = 0.0
    honesty: Fraction = 0.5
    showing: Fraction = 0.0

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, data: Any) -> Any:
        if isinstance(data, dict):
            lowered = {key.lower() if isinstance(key, str) else key: value for key, value in data.items()}
            return lowered if len(lowered) == len(data) else data
        return data

    def given(self) -> dict[str, Any]:
        """The fields that were written out, rather than left to the base."""
        return {name: value for name, value in self if name in self.model_fields_set}


TRAIT_MEANINGS = {
    "looseness": "how many starting hands it plays",
    "aggression": "how often it bets and raises rather than checks and calls",
    "bluffing": "how many of its bets are made with nothing",
    "stickiness": "how seldom it folds to a bet",
    "trapping": "how often it plays a strong hand slowly",
    "sizing": "how large it bets",
    "position": "how much harder it presses when it acts last",
    "tilt": "how much a big loss upsets it",
    "honesty": "how far its tells can be believed: 0 lies, 0.5 means nothing, 1 is true",
    "showing": "how often it shows a bluff that has worked",
}
