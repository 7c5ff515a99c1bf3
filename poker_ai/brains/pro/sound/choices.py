"""The table that everything else reads: for each holding, the chance of each action and size."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import Floats
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS


class Odds(NamedTuple):
    """A policy in log odds, as the bias takes it. A column for each holding, or else each starting hand."""

    going_on: Floats
    raising: Floats  # if it goes on
    sizing: Floats  # [size, holding], if it raises
    sizes: tuple[int, ...]  # totals to raise to, smallest first; some may be the same
    equity: Floats  # against the ranges that were read
    strength: Floats  # the same, against one opponent
    order: Floats  # 0 to 1: the higher, the sooner that a wider range would play it
    place: Floats  # its percentile in the actor's own range
    share: Floats  # the actor's own range, summing to 1
    solved: float = 0.0  # 0 to 1: how far it is the solver's


class Choices(NamedTuple):
    """The same in chances."""

    chances: Floats  # rows: fold, check or call, and then each of `sizes`
    sizes: tuple[int, ...]
    equity: Floats
    place: Floats
    share: Floats

    def column(self, kind: int) -> Floats:
        chances: Floats = self.chances[RAISES:].sum(axis=0) if kind == RAISES else self.chances[kind]
        return chances

    def instead_of(self, rows: list[int], worth_a_call: NDArray[np.bool_]) -> "Choices":
        """These choices, if some of the raises cannot be made. A bluff is given up rather than called."""
        chances = self.chances.copy()
        freed = chances[rows].sum(axis=0)
        chances[rows] = 0
        chances[STAYS] += freed * worth_a_call
        chances[FOLDS] += freed * ~worth_a_call
        return self._replace(chances=chances)

    def raise_or_fold(self, worth_a_raise: NDArray[np.bool_]) -> "Choices":
        """These choices, if the menu has no call. The best of the hands that would have called raise."""
        chances = self.chances.copy()
        chances[-1] += chances[STAYS] * worth_a_raise
        chances[STAYS] *= ~worth_a_raise
        return self._replace(chances=chances)


def spread(going_on: Floats, raising: Floats, sizing: Floats | None) -> Floats:
    """Rows of chances from the chance of not folding, of raising if so, and of each size if so."""
    chances = np.empty((2 if sizing is None else 2 + len(sizing), len(going_on)), np.float32)
    chances[0] = 1 - going_on
    if sizing is None:
        chances[1] = going_on
    else:
        raised = going_on * raising
        chances[1] = going_on - raised
        np.multiply(sizing, raised, out=chances[2:])
    return chances


def with_fewer_raises(
    going_on: Floats, raising: Floats, left_out: Floats, overpriced: NDArray[np.bool_]
) -> tuple[Floats, Floats]:
    """Both chances, once a share of each holding's raises become calls, or folds at the wrong price."""
    stays_in = 1 - raising * left_out * overpriced
    return going_on * stays_in, raising * (1 - left_out) / np.maximum(stays_in, 1e-6)
