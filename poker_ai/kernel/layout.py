"""The arrays and numbers that every path agrees on. The headers in `c/` have the same numbers."""

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Bytes: TypeAlias = "NDArray[np.uint8]"
Integers: TypeAlias = "NDArray[np.int64]"
Strengths: TypeAlias = "NDArray[np.int32]"
Singles: TypeAlias = "NDArray[np.float32]"
Indices: TypeAlias = "NDArray[np.int32]"
Doubles: TypeAlias = "NDArray[np.float64]"

MAX_PLAYERS = 10
MAX_WEIGHT = 1 << 20
WHOLE_POT = 2520  # divisible by any number of winners up to ten, so split pots stay whole numbers
BLOCK_TRIALS = 4096
# For the solver: floats in a vector row, river cards that can follow a turn, and levels of hand strength.
ROW, RIVERS, LEVELS = 16, 48, 256
SPOT_FEATURES, STREET_FEATURES, TURN_FEATURES, RAISE_SLOTS = 224, 22, 18, 5  # the sizes of the brain's inputs

# The 1,326 holdings, in the order of itertools.combinations(range(52), 2).
HOLDINGS: Bytes = np.ascontiguousarray(np.argwhere(np.arange(52)[:, None] < np.arange(52)), dtype=np.uint8)
HOLDINGS.flags.writeable = False


def holding_index(first: int, second: int) -> int:
    """Where two different cards, in either order, stand in `HOLDINGS`."""
    low, high = (first, second) if first < second else (second, first)
    return low * (103 - low) // 2 + high - low - 1


def card_masks(cards: Bytes) -> Integers:
    """Each row of cards as one integer with a bit for each card."""
    masks = np.zeros(cards.shape[:-1], np.int64)
    for column in range(cards.shape[-1]):
        masks |= np.int64(1) << cards[..., column].astype(np.int64)
    return masks


def aligned(values: "NDArray[Any]") -> Singles:
    """A copy that starts on a cache line, where the widest vectors load twice as fast."""
    memory = np.empty(values.size + ROW, np.float32)
    copy = memory[-memory.ctypes.data // 4 % ROW :][: values.size].reshape(values.shape)
    copy[...] = values
    return copy


class Sampling(NamedTuple):
    """Who is dealt what. The players are in this order: known hands, ranges, then random hands."""

    board: bytes
    dead: bytes
    hands: bytes  # two cards for each known hand
    sizes: Integers  # the number of combos in each range
    combos: Bytes  # of every range, end to end; none holds a known card
    weights: Doubles  # of each combo: above 0, and at most 1
    players: int
    seed: int  # 64 bits


class Sweep(NamedTuple):
    """Each holding against a range, summed over the runouts that hold neither of its cards.

    `share / total` is its equity, and `square / total` is the mean square of its equity in each runout.
    All three are zero for a holding that cannot be dealt, or that blocks the whole range.
    """

    share: Integers  # twice the weight that it beats, plus the weight that it ties
    total: Integers  # twice the weight of the opposing holdings that share no card with it
    square: Doubles  # each runout's share squared, over its total


SPOT = np.dtype(
    [
        *((name, float) for name in ("seats", "actor", "street", "structure", "raises", "aggressor")),
        *((name, float) for name in ("dead", "price", "least_raise")),
        ("raise_to", float, RAISE_SLOTS),
        *((name, float, MAX_PLAYERS) for name in ("stack", "bet", "paid", "live", "acted", "to_act")),
        *((name, float, (MAX_PLAYERS, MAX_PLAYERS)) for name in ("gain", "loss")),
    ]
)
"""The public state of a hand. `Spot` in `c/brain.h` says what each field is."""


class Holdings(NamedTuple):
    """What is known of each holding in play, as in `c/brain.h`."""

    board: bytes
    cards: Bytes  # [holding, 2]
    strengths: Singles  # [3, holding]
    combos: Singles
    ranges: Singles  # [seat, holding], as are the next two
    equities: Singles
    showdowns: Singles


class Network(NamedTuple):
    """One of the brain's networks, as in `c/brain.h`."""

    weights: Singles
    width: int
    head_width: int
    outputs: int

    def trunk_shapes(self) -> list[tuple[int, int]]:
        """Return the (inputs, outputs) of each trunk layer. In `weights`, a layer's bias follows
        its matrix.
        """
        conditions = 6 * self.head_width + 2 * self.outputs
        return [(SPOT_FEATURES, self.width), *[(self.width, self.width)] * 2, (self.width, conditions)]

    def head_shapes(self) -> list[tuple[int, int]]:
        """Return the (inputs, outputs) of each head layer. These follow the trunk, and have no bias."""
        return list(pairwise([STREET_FEATURES + TURN_FEATURES, *[self.head_width] * 3, self.outputs]))

    def is_whole(self) -> bool:
        """Whether the kernel supports this network's sizes, and every weight is present and finite."""
        count = sum([(inputs + 1) * outputs for inputs, outputs in self.trunk_shapes()])
        count += sum([inputs * outputs for inputs, outputs in self.head_shapes()])
        fits = (
            self.width in range(ROW, 1025, ROW)
            and self.head_width in range(8, 129, 8)
            and self.outputs == ROW
        )
        return fits and self.weights.shape == (count,) and bool(np.isfinite(self.weights).all())


class SolverTables(NamedTuple):
    """A game to solve. The trees are stored one after another, and `c/solver.h` names their columns."""

    sizes: Indices
    nodes: Indices
    leaves: Indices
    prices: Singles  # as multiples of the pot at each tree's root
    holdings: Bytes  # padded to a multiple of ROW
    levels: Bytes  # [river, holding]
    bucket_of: Bytes  # [river, level]
    buckets: int
    unblocked: float
    ranges: Singles  # [player, holding]
    locks: Singles  # [move, holding]
    memory: Singles  # the regrets and strategy sums learned so far
