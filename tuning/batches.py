"""The arrays that self-play fills, and that the networks learn from. `c/self_play.h` has the same structs."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import numpy as np

from poker_ai.kernel.layout import RAISE_SLOTS, SPOT_FEATURES, STREET_FEATURES, TURN_FEATURES

MOVES, HOLDING_FEATURES = 2 + RAISE_SLOTS, STREET_FEATURES + TURN_FEATURES


class Turns(NamedTuple):
    """The networks' inputs at some turns, each with a few holdings."""

    spot: np.ndarray  # [turn, feature]
    features: np.ndarray  # [turn, holding, feature]
    units: np.ndarray  # [turn, move]: the scale of the move's value in pots, or 0 if it is not offered
    log_prior: np.ndarray  # [turn, move]: the rule-based part of the prior, from `find_prior`
    familiar: np.ndarray  # 0 to 1: how like the professionals' game this turn is
    weight: np.ndarray  # [turn, holding]: the weight in the loss
    call: np.ndarray  # [turn, holding]: what a call is worth in pots, if nobody bets again

    @classmethod
    def empty(cls, turns: int, holdings: int) -> "Turns":
        inputs = (SPOT_FEATURES,), (holdings, HOLDING_FEATURES), (MOVES,), (MOVES,), ()
        return cls(*_ones(turns, *inputs, (holdings,), (holdings,)))


class Batch(NamedTuple):
    """Sampled turns. A seat's turns in a hand follow each other, with the same holdings."""

    turns: Turns
    chance: np.ndarray  # the probability with which the move was sampled
    pot_ratio: np.ndarray  # the pot at the seat's next turn over this one's, or 0 if it had none
    teaches: np.ndarray  # 0 to 1: how much the policy learns from this turn
    watches: np.ndarray  # 1 if a fold here can gain prize money from the rest of the hand, and else 0
    reward: np.ndarray  # [turn, holding], as are the next two. `Turn` in c/self_play.h explains all three
    carry: np.ndarray
    mass: np.ndarray
    move: np.ndarray
    next: np.ndarray  # the index of the seat's next turn
    street: np.ndarray

    @classmethod
    def empty(cls, turns: int, holdings: int) -> "Batch":
        floats = _ones(turns, *[()] * 4, *[(holdings,)] * 3)
        return cls(Turns.empty(turns, holdings), *floats, *np.zeros((3, turns), np.int64))


class RiverBatch(NamedTuple):
    """Nodes from the whole betting trees of heads-up rivers (see c/rivers.c). Values are in pots."""

    turns: Turns
    growth: np.ndarray  # this node's pot over the pot at the root
    followed: np.ndarray  # [turn, move]: 1 if the tree follows this very move, and not another size for it
    values: np.ndarray  # [turn, move, holding], as are the next two: the value against the policy
    guarded: np.ndarray  # the value against the best response to the policy
    exploits: np.ndarray  # the direction in which the exploiter's log odds should move

    @classmethod
    def empty(cls, turns: int, holdings: int) -> "RiverBatch":
        return cls(Turns.empty(turns, holdings), *_ones(turns, (), (MOVES,), *[(MOVES, holdings)] * 3))


AnyBatch = TypeVar("AnyBatch", Batch, RiverBatch)


def mapped(batch: AnyBatch, change: Callable[[np.ndarray], Any]) -> AnyBatch:
    """The batch with each of its arrays changed."""
    return type(batch)(Turns(*map(change, batch.turns)), *map(change, batch[1:]))


def _ones(turns: int, *shapes: tuple[int, ...]) -> list[np.ndarray]:
    return [np.ones((turns, *shape), np.float32) for shape in shapes]
