"""A board's runouts, ranked once, and every holding's equity on it."""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_ai import kernel
from poker_ai.brains.holdings import CARDS_HELD, Floats, possible

STRIDE = 20  # pairs each unseen card with one of another rank and suit, for the flop's 49 runouts
AS_IT_STANDS = np.zeros((1, 0), np.uint8)
NEARLY_NUTS = 0.995  # of all holdings beaten
MOSTLY_CHOPS = 0.5


class Equities(NamedTuple):
    mean: Floats  # over the cards to come
    square: Floats  # the mean of its square, which is higher for a draw than for a made hand of equal equity
    now: Floats  # if no more cards came


class Board:
    """The runouts are a fixed set, never a time limit or a random draw, so a replay sees the same figures."""

    def __init__(self, cards: tuple[int, ...]) -> None:
        self.cards = cards
        self.possible = possible(cards)
        self.now = kernel.rank_runouts(cards, AS_IT_STANDS)
        self.levels = self.now.levels[0]
        self.strength = _equity(kernel.sweep(self.now, self.possible.astype(np.uint32)))
        """Against a random hand, as it stands."""

    @cached_property
    def runouts(self) -> kernel.RankedRunouts:
        """Every river on the turn. On the flop, a set of turns and rivers that has each card twice."""
        if len(self.cards) == 5:
            return self.now
        unseen = np.array([card for card in range(52) if card not in self.cards], np.uint8)
        columns = [unseen, np.roll(unseen, STRIDE)] if len(self.cards) == 3 else [unseen]
        return kernel.rank_runouts(self.cards, np.stack(columns, axis=1))

    @cached_property
    def texture(self) -> tuple[float, float, float, float]:
        """How paired, suited, connected and high the board is, each from 0 to about 1."""
        ranks = {(card - 1) % 13 + 2 for card in self.cards}
        suits = [card // 13 for card in self.cards]
        with_low_ace = ranks | {1} if 14 in ranks else ranks
        in_a_row = max([len(with_low_ace.intersection(range(low, low + 5))) for low in range(1, 11)])
        suited = max([suits.count(suit) for suit in range(4)])
        return (
            min(len(self.cards) - len(ranks), 2) / 2,
            (suited - 1) / 3,
            (in_a_row - 1) / 3,
            (max(ranks) - 8) / 6,
        )

    @cached_property
    def nuts(self) -> NDArray[np.bool_]:
        """The holdings that nothing beats, and the few that next to nothing does."""
        nuts: NDArray[np.bool_] = (self.strength >= NEARLY_NUTS) | (self.levels == self.levels.max())
        return nuts

    @cached_property
    def hopeless(self) -> NDArray[np.bool_]:
        """On the river, the holdings that beat nothing, unless the board itself is a hand that most will share."""
        levels, hopeless = self.levels, np.zeros(len(self.levels), np.bool_)
        order = np.argsort(np.where(levels, levels, 255), kind="stable")
        worst = levels == levels[order[0]]
        if len(self.cards) < 5 or worst.sum() >= MOSTLY_CHOPS * self.possible.sum():
            return hopeless
        hopeless |= worst
        # A holding also beats nothing if it holds a card of each one below it. So it holds one of the worst's.
        blockers = (
            np.isin(CARDS_HELD, CARDS_HELD[order[0]]).any(axis=1) & (self.strength < 0.05) & (levels > 0)
        )
        for holding in np.flatnonzero(blockers & ~worst):
            weaker = CARDS_HELD[(levels < levels[holding]) & (levels > 0)]
            first, second = CARDS_HELD[holding]
            hopeless[holding] = ((weaker == first) | (weaker == second)).any(axis=1).all()
        return hopeless

    def equity(self, against: Floats) -> Floats:
        """Just the mean of `equities`."""
        return _equity(kernel.sweep(self.runouts, self._whole_numbers(against)))

    def equities(self, against: Floats) -> Equities:
        """Every holding against one range."""
        weights = self._whole_numbers(against)
        swept = kernel.sweep(self.runouts, weights)
        mean = _equity(swept)
        if len(self.cards) == 5:
            return Equities(mean, mean * mean, mean)
        square = (swept.square / np.maximum(swept.total, 1)).astype(np.float32)
        return Equities(mean, square, _equity(kernel.sweep(self.now, weights)))

    def _whole_numbers(self, weights: Floats) -> NDArray[np.uint32]:
        """Whole numbers sum exactly, so every kernel path gives the same figures."""
        return (weights * ((kernel.MAX_WEIGHT - 2) / weights.max()) + self.possible).astype(np.uint32)


@lru_cache(maxsize=64)
def board_of(cards: tuple[int, ...]) -> Board:
    return Board(cards)


def _equity(swept: kernel.Sweep) -> Floats:
    return (swept.share / np.maximum(swept.total, 1)).astype(np.float32)
