"""The kernel's paths, which are its implementations (AVX-512, AVX2, portable C and NumPy), and the choice of
the one in use.
"""

import os
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

import numpy as np

from poker_ai.errors import PokerError, quote, suggest
from poker_ai.kernel.layout import (
    MAX_PLAYERS,
    SPOT_FEATURES,
    STREET_FEATURES,
    TURN_FEATURES,
    Bytes,
    Doubles,
    Holdings,
    Integers,
    Network,
    Sampling,
    Singles,
    SolverTables,
    Strengths,
    Sweep,
)
from poker_ai.kernel.strength import plain_strength

_NAMES = ("avx512", "avx2", "portable", "numpy")

try:
    import poker_ai.kernel._native as _native

    _AVAILABLE = (*_native.paths(), "numpy")
except ImportError:
    _AVAILABLE = ("numpy",)


class Path(Protocol):
    """One implementation of the kernel. Arrays are C-contiguous and of the types named. No call
    keeps state.
    """

    name: str

    def strengths(self, cards: "Bytes | Integers", out: Strengths) -> int:
        """Fill `out` with each row's strength. Return the number of rows, or the index of the first
        bad row.
        """

    def rank(self, board: bytes, runouts: Bytes, holdings: Bytes) -> Bytes:
        """Return [runout, holding]: 0 if the holding cannot be dealt, and otherwise higher for stronger."""

    def sweep(self, holdings: Bytes, levels: Bytes, weights: Any, tied: "Integers | None" = None) -> Sweep:
        """Compare each holding with a range, in which the same holdings have these uint32 weights.
        Given `tied`, report only on the first `len(tied)` holdings, and fill `tied` with the weight that each
        one ties with.
        """

    def showdowns(self, board: bytes, dead: bytes, deals: Bytes) -> Integers:
        """For each deal and player: wins, ties, and shares of `WHOLE_POT`, summed over every runout."""

    def sample(self, sampling: Sampling, first_block: int, trials: int) -> "Integers | None":
        """Return [player, n - 1]: the number of deals in which the player is one of n winners.
        Return None if the ranges overlap so much that too few valid deals were drawn.
        """

    def street_features(self, board: bytes, cards: Bytes, strengths: Singles) -> Singles:
        """Return [feature, holding]: the network's inputs for each holding that stay the same all street."""

    def turn_features(self, spot: Doubles, holdings: Holdings) -> tuple[Singles, Singles]:
        """Return the network's inputs for one decision: the features of the `SPOT`, and [feature, holding].

        Two more rows follow those features: what a call is worth in pots if nobody bets again, and the
        holding's percentile in the actor's range.
        """

    def run_network(self, network: Network, spot: Singles, street: Singles, turn: Singles) -> Singles:
        """[output, holding], from the three kinds of feature."""


class _Compiled:
    def __init__(self, name: str) -> None:
        self.name = name

    def strengths(self, cards: "Bytes | Integers", out: Strengths) -> int:
        return _native.strengths(self.name, cards, out)

    def rank(self, board: bytes, runouts: Bytes, holdings: Bytes) -> Bytes:
        levels = np.empty((len(runouts), len(holdings)), np.uint8)
        _native.rank(self.name, board, runouts, holdings, levels)
        return levels

    def sweep(self, holdings: Bytes, levels: Bytes, weights: Any, tied: "Integers | None" = None) -> Sweep:
        count = len(holdings if tied is None else tied)
        sums = Sweep(np.empty(count, np.int64), np.empty(count, np.int64), np.empty(count))
        _native.sweep(self.name, holdings, levels, weights, *sums, tied)
        return sums

    def showdowns(self, board: bytes, dead: bytes, deals: Bytes) -> Integers:
        players = deals.shape[1] // 2
        results = np.empty((len(deals), 3 * players), np.int64)
        _native.showdowns(board, dead, deals, results)
        return results.reshape(len(deals), players, 3)

    def sample(self, sampling: Sampling, first_block: int, trials: int) -> "Integers | None":
        finishes = np.empty((MAX_PLAYERS, MAX_PLAYERS), np.int64)
        if not _native.sample(self.name, *sampling, first_block, trials, finishes):
            return None
        return finishes[: sampling.players, : sampling.players]

    def street_features(self, board: bytes, cards: Bytes, strengths: Singles) -> Singles:
        rows = np.empty((STREET_FEATURES, len(cards)), np.float32)
        _native.street_features(board, cards, strengths, rows)
        return rows

    def turn_features(self, spot: Doubles, holdings: Holdings) -> tuple[Singles, Singles]:
        features = np.empty(SPOT_FEATURES, np.float32)
        rows = np.empty((TURN_FEATURES + 2, len(holdings.cards)), np.float32)
        _native.turn_features(spot, *holdings, features, rows)
        return features, rows

    def run_network(self, network: Network, spot: Singles, street: Singles, turn: Singles) -> Singles:
        outputs = np.empty((network.outputs, street.shape[1]), np.float32)
        _native.run_network(self.name, *network[:3], spot, street, turn, outputs)
        return outputs


def _open(name: str) -> Path:
    if name not in _NAMES:
        raise PokerError(f"POKER_AI_KERNEL: {quote(name)} is not a kernel path. {suggest(name, _NAMES)}")
    if name not in _AVAILABLE:
        cause = "this processor cannot run it" if len(_AVAILABLE) > 1 else "the C kernel was not built"
        raise PokerError(
            f"POKER_AI_KERNEL: no {name} path, as {cause}. Choose from: {', '.join(_AVAILABLE)}."
        )
    if name != "numpy":
        return _Compiled(name)
    from poker_ai.kernel.twin import Twin

    return Twin()


_forced = os.environ.get("POKER_AI_KERNEL", "").strip().lower()
_active: Path | None = (
    None  # opened on first use, so that a bad name is an error where the command can report it
)

if not _forced and len(_AVAILABLE) == 1:
    warnings.warn(
        "poker_ai's C kernel was not built, so its slower NumPy twin is in use. Install a C compiler and "
        "reinstall, or set POKER_AI_KERNEL=numpy to silence this warning.",
        RuntimeWarning,
        stacklevel=1,
    )


def active() -> Path:
    """The path in use: the one that POKER_AI_KERNEL names, or else the fastest."""
    global _active
    if _active is None:
        _active = _open(_forced or _AVAILABLE[0])
    return _active


def path() -> str:
    """The name of the path in use: `avx512`, `avx2`, `portable` or `numpy`."""
    return active().name


def can_solve() -> bool:
    """Whether the solver can run. It needs a C path, because in NumPy it would be too slow to be of use."""
    return path() != "numpy"


def solve(tables: SolverTables, player: int, schedule: Singles, values: "Singles | None" = None) -> None:
    """Run one pass for each (discount, weight) row of `schedule`, alternating players from `player`.
    Given `values`, learn nothing, and fill it with each sequence's value under a best response.
    """
    _native.solve(path(), *tables, player, schedule, values)


def available_paths() -> tuple[str, ...]:
    """The paths that this install can run on this machine, fastest first."""
    return _AVAILABLE


@contextmanager
def use_path(name: str) -> Iterator[None]:
    """Use another path for a while, in every thread. It is for tests and benchmarks."""
    global _active
    before, _active = _active, _open(name)
    try:
        yield
    finally:
        _active = before


def strength_function(
    card_type: type, spellings: Mapping[str, int], read_hand: Callable[[Any], Sequence[int]]
) -> Callable[[Any], int]:
    """Return the `hand_strength` function. The kernel knows cards only as numbers, so the caller supplies
    their spellings. Vectors do not help with one hand, so all C paths share the function, and `use_path` does
    not change it.
    """
    if len(_AVAILABLE) > 1 and _forced in ("", *_AVAILABLE[:-1]):
        _native.teach_cards(card_type, spellings, read_hand)
        return _native.hand_strength

    def hand_strength(cards: Any) -> int:
        """Find the strength of the best five-card hand in five to seven cards.

        Args:
            cards: Five to seven different cards, as a list or as text.

        Returns:
            An integer: the higher wins, and equal strengths tie.
        """
        active()  # raises an error if POKER_AI_KERNEL names a path that is not available
        return plain_strength(read_hand(cards))

    hand_strength.__qualname__ = hand_strength.__name__
    return hand_strength
