"""Ranges, and each holding's equity against them. Before the flop a holding is a whole starting hand."""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from poker_ai import kernel
from poker_ai.brains.holdings import COMBOS, STARTING_HAND_OF, Floats, possible
from poker_ai.brains.pro.board_reading import BoardReading
from poker_ai.brains.pro.repeatable import power
from poker_ai.brains.pro.starting_hands import TABLES, WHOLE, starting_hands
from poker_ai.kernel.layout import Bytes, Singles

AS_IT_STANDS = np.zeros((1, 0), np.uint8)
# The networks see equity against the strong end of the live ranges. Each holding is weighted by its
# percentile raised to one of these powers.
STRONG, BEST = 4, 24  # about the top fifth, and the top twenty-fifth
LEAST_WEIGHT = 1e-10  # added to each holding's weight, since no later evidence could raise a weight of zero


class Street:
    """A board, with its holdings ranked. `live` has the ranges of the players who reached it."""

    coming: tuple[int, ...] = ()  # the next cards, for a seat that has peeked

    def __init__(self, board: tuple[int, ...], live: tuple["SeatRange", ...] = ()) -> None:
        self.board = board
        if board:
            self.cards, self.combos = kernel.HOLDINGS, possible(board).astype(np.float32)
            self.now = kernel.rank_runouts(board, AS_IT_STANDS)
            self.runouts = self.now if len(board) == 5 else kernel.rank_runouts(board, _runouts(board))
            self.levels = self.now.levels[0]
        else:
            self.cards, self.combos = starting_hands().cards, COMBOS.astype(np.float32)
            self.levels = starting_hands().levels
        self.dealt = {each: SeatRange(self, each.weights_on(self)) for each in live}

    @cached_property
    def strengths(self) -> Singles:
        """[3, holding]: the share of all holdings beaten now, and the equities against STRONG and BEST."""
        field = sum([each.weights for each in self.dealt.values()]) if self.dealt else self.combos
        place = percentiles(self.levels, np.asarray(field))
        against = [self.equities(field * power(place, exponent)) for exponent in (STRONG, BEST)]
        return np.array([percentiles(self.levels, self.combos), *against], np.float32)

    @cached_property
    def features(self) -> Singles:
        return kernel.active().street_features(bytes(self.board), self.cards, self.strengths)

    @cached_property
    def reading(self) -> BoardReading:
        return BoardReading(self.board)

    def equities(self, weights: Floats, *, now: bool = False) -> Singles:
        """Each holding's equity against a range. With `now`, as if no more cards were to come."""
        whole = whole_weights(weights, self.combos)
        if not self.board:
            hands = starting_hands()
            return ((hands.wins @ whole) / (WHOLE * (hands.meets @ whole))).astype(np.float32)
        share, total, _ = kernel.active().sweep(*(self.now if now else self.runouts), whole)
        return (share / np.maximum(total, 1)).astype(np.float32)

    def for_all_holdings(self, values: Floats) -> Floats:
        """Expand the last axis to all 1,326 holdings. Before the flop it has the 169 starting hands."""
        return values if self.board else values[..., STARTING_HAND_OF]

    def place_of(self, hole_cards: tuple[int, ...]) -> int:
        holding = kernel.holding_index(*hole_cards)
        return holding if self.board else int(STARTING_HAND_OF[holding])


class SeatRange:
    """What one seat may hold. `weights` sum to 1."""

    def __init__(self, street: Street, weights: Floats) -> None:
        self.street = street
        shares = weights / max(float(weights.sum()), 1e-30) + LEAST_WEIGHT * street.combos
        self.weights: Singles = shares.astype(np.float32, copy=False)

    @cached_property
    def equities(self) -> Singles:
        """Each holding's equity against this range."""
        return self.street.equities(self.weights)

    @cached_property
    def showdowns(self) -> Singles:
        """Each holding's equity against this range if no more cards came."""
        return (
            self.street.equities(self.weights, now=True) if 0 < len(self.street.board) < 5 else self.equities
        )

    @property
    def by_holding(self) -> Floats:
        """The probability of each of the 1,326 holdings."""
        return self.weights if self.street.board else (self.weights / COMBOS)[STARTING_HAND_OF]

    def weights_on(self, street: Street) -> Floats:
        return self.by_holding * street.combos

    def on(self, street: Street) -> "SeatRange":
        """The range once more cards are on the board."""
        return street.dealt.get(self) or SeatRange(street, self.weights_on(street))

    def narrowed(self, likelihood: Floats) -> "SeatRange":
        """The range after a move that each holding makes with this chance."""
        return SeatRange(self.street, self.weights * likelihood)


@cache
def any_hand() -> SeatRange:
    """The range that every seat starts a hand with."""
    return SeatRange(Street(()), COMBOS)


def whole_weights(weights: Floats, combos: Floats) -> NDArray[np.uint32]:
    """The weights scaled to integers, which sum exactly, so every kernel path gives the same result."""
    return (weights * ((kernel.MAX_WEIGHT - 2) / float(weights.max())) + (combos > 0)).astype(np.uint32)


def percentiles(levels: Bytes, weights: Floats) -> Floats:
    """For each holding, the share of the weight that is on a lower level, and half of that on its own."""
    totals = np.bincount(levels, weights)
    below = totals.cumsum()
    shares: Floats = ((below - totals / 2) / max(below[-1], 1e-30))[levels]
    return shares


def neighbours(ring: list[int], flop: tuple[int, ...]) -> Bytes:
    """Sample runouts: each unseen card as the turn, with the next unseen card in `ring` as the river."""
    unseen = [card for card in ring if card not in flop]
    return np.array([unseen, unseen[1:] + unseen[:1]], np.uint8).T


def _runouts(board: tuple[int, ...]) -> Bytes:
    """The runouts for equity: every river on the turn, and a fixed 49 on the flop.

    Those 49 use each card twice, and are fixed so that a replay is exact.
    """
    return neighbours(ring(), board)[:, : 5 - len(board)]


@cache
def ring() -> list[int]:
    with np.load(TABLES) as tables:
        cards: list[int] = tables["ring"].tolist()
    return cards
