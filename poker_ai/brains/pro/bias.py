"""Traits, tilt and difficulty as the biases that they put on the policy."""

from functools import lru_cache
from typing import NamedTuple

from poker_ai.brains.character.traits import Traits
from poker_ai.protocol.fields import Difficulty

PROP_WEIGHT = 0.6  # of PokerAI's `aggression`, beside the trait of that name
# What full tilt adds to each trait.
TILT_LOOSENS, TILT_ANGERS, TILT_STICKS = 0.25, 0.12, 0.15
URGE_LOOSENS, URGE_TAMES = 0.12, 0.2


class Insight(NamedTuple):
    """How much a brain sees. A lower difficulty takes some of it away, and nothing else."""

    reading: float  # how far it believes what an opponent's actions say about his cards
    memory: float  # how far it trusts the habits that it has seen
    clarity: float  # how far it sees a hand's real equity, rather than how good the hand looks
    position: float  # how far it knows that an early seat needs a better hand
    balance: float  # how far it weighs a bet against its own whole range, rather than by the price alone
    discipline: float  # how far it resists a beginner's urge to play too many hands, too meekly


INSIGHT = {
    Difficulty.HARD: Insight(reading=1.0, memory=1.0, clarity=1.0, position=1.0, balance=1.0, discipline=1.0),
    Difficulty.NORMAL: Insight(
        reading=0.3, memory=0.6, clarity=0.5, position=0.8, balance=0.35, discipline=1.0
    ),
    Difficulty.EASY: Insight(
        reading=0.0, memory=0.0, clarity=0.15, position=0.0, balance=0.0, discipline=0.0
    ),
}


class Bias(NamedTuple):
    """Each bias is a trait less its middle, so that all zeros is `pro`."""

    looseness: float = 0.0
    aggression: float = 0.0
    bluffing: float = 0.0
    stickiness: float = 0.0
    trapping: float = 0.0
    sizing: float = 0.0
    position: float = 0.0
    insight: Insight = INSIGHT[Difficulty.HARD]


UNBIASED = Bias()


@lru_cache(maxsize=256)
def bias_of(traits: Traits, aggression: float, tilt: float, difficulty: Difficulty) -> Bias:
    urge = 1 - INSIGHT[difficulty].discipline
    return Bias(
        looseness=traits.looseness - 0.5 + TILT_LOOSENS * tilt + URGE_LOOSENS * urge,
        aggression=traits.aggression
        - 0.5
        + PROP_WEIGHT * (aggression - 0.5)
        + TILT_ANGERS * tilt
        - URGE_TAMES * urge,
        bluffing=traits.bluffing - 0.5 + TILT_ANGERS * tilt,
        stickiness=traits.stickiness - 0.5 + TILT_STICKS * tilt,
        trapping=traits.trapping - 0.5,
        sizing=traits.sizing - 0.5,
        position=traits.position - 0.5,
        insight=INSIGHT[difficulty],
    )
