"""A board's runouts, ranked once, and every holding's equity on it."""

from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_ai import kernel
from poker_ai.brains.holdings import Floats, possible
from poker_ai.brains.pro.equity.kinds import FLUSH_DRAW, NOTHING, OVERPAIR, kinds_on
from poker_ai.brains.pro.weights import read_arrays
from poker_ai.kernel.layout import card_masks

ROUGH = 3  # a rough sweep takes one runout in this many
AS_IT_STANDS = np.zeros((1, 0), np.uint8)
NEARLY_NUTS = 0.995  # of all holdings beaten
MOSTLY_CHOPS = 0.5
MOST_BLOCKED = 91  # on the river, the holdings that share a card with a given one

CIRCLE = read_arrays(Path(__file__).with_name("runouts.json"))["circle"].astype(int).tolist()
_MASKS = card_masks(kernel.HOLDINGS)


class Equities(NamedTuple):
    mean: Floats  # over the cards to come
    square: Floats  # the mean of its square, which is higher for a draw than for a made hand of equal equity
    now: Floats  # if no more cards came


class RankedBoard:
    """The runouts are a fixed set, never a time limit or a random draw, so a replay sees the same figures."""

    def __init__(self, cards: tuple[int, ...]) -> None:
        self.cards = cards
        self.possible = possible(cards)
        self.now = kernel.rank_runouts(cards, AS_IT_STANDS)
        self.levels = self.now.levels[0]
        self.strength = _mean(self.now, self.possible.astype(np.uint32))  # now, against a random hand

    @cached_property
    def runouts(self) -> kernel.RankedRunouts:
        """Every river on the turn. On the flop, a set of turns and rivers that has each card twice."""
        if len(self.cards) == 5:
            return self.now
        if len(self.cards) == 4:
            rivers = [card for card in range(52) if card not in self.cards]
            return kernel.rank_runouts(self.cards, np.array(rivers, np.uint8)[:, None])
        return kernel.rank_runouts(self.cards, neighbours(CIRCLE, self.cards))

    @cached_property
    def rough_runouts(self) -> kernel.RankedRunouts:
        """Enough of them to read an opponent by, where the errors of single holdings cancel."""
        return self.runouts._replace(levels=self.runouts.levels[::ROUGH].copy())

    @cached_property
    def texture(self) -> tuple[float, float, float, float]:
        """How paired, suited, connected and high the board is, each from 0 to about 1."""
        ranks = {(card - 1) % 13 + 2 for card in self.cards}
        suits = [card // 13 for card in self.cards]
        bits = sum([1 << rank for rank in ranks]) | 2 * (14 in ranks)
        in_a_row = max([(bits >> low & 31).bit_count() for low in range(1, 11)])
        suited = max([suits.count(suit) for suit in range(4)])
        paired = min(len(self.cards) - len(ranks), 2)
        return paired / 2, (suited - 1) / 3, (in_a_row - 1) / 3, (max(ranks) - 8) / 6

    @cached_property
    def nuts(self) -> NDArray[np.bool_]:
        """The holdings that nothing beats, and the few that next to nothing does."""
        nuts: NDArray[np.bool_] = (self.strength >= NEARLY_NUTS) | (self.levels == self.levels.max())
        return nuts

    @cached_property
    def unmade(self) -> Floats:
        """1 for each holding that has made no pair or better of its own."""
        return (kinds_on(self.cards) >= FLUSH_DRAW).astype(np.float32)

    @cached_property
    def modest(self) -> Floats:
        """1 for each holding that has at most one pair of its own."""
        return (kinds_on(self.cards) >= OVERPAIR).astype(np.float32)

    @cached_property
    def drawing(self) -> Floats:
        """1 for each of those that has a draw to a flush or a straight."""
        return np.where(kinds_on(self.cards) == NOTHING, 0, self.unmade)

    @cached_property
    def hopeless(self) -> NDArray[np.bool_]:
        """On the river, the holdings that beat nothing, unless the board is a hand that most will share."""
        levels, hopeless = self.levels, np.zeros(len(self.levels), np.bool_)
        order = np.argsort(levels - 1, kind="stable")  # those that cannot be dealt wrap round to the end
        worst = levels == levels[order[0]]
        if worst.sum() >= MOSTLY_CHOPS * self.possible.sum():
            return hopeless
        # A holding also beats nothing if it holds a card of each one that is weaker.
        bottom = order[: MOST_BLOCKED + 1]
        few = np.flatnonzero((levels <= levels[bottom[-1]]) & (_MASKS & _MASKS[order[0]] > 0) & (levels > 0))
        beats = (levels[bottom] < levels[few, None]) & (_MASKS[bottom] & _MASKS[few, None] == 0)
        hopeless[few] = ~beats.any(axis=1)
        hopeless |= worst
        return hopeless

    def equity(self, against: Floats) -> Floats:
        """Just the mean of `equities`."""
        return _mean(self.runouts, self._whole_numbers(against))

    def equities(self, against: Floats, rough: bool = False) -> Equities:
        """Every holding against one range."""
        weights = self._whole_numbers(against)
        now = _mean(self.now, weights)
        if len(self.cards) == 5:
            return Equities(now, now * now, now)
        share, total, square = kernel.active().sweep(
            *(self.rough_runouts if rough else self.runouts), weights
        )
        each = 1 / np.maximum(total, 1)
        return Equities((share * each).astype(np.float32), (square * each).astype(np.float32), now)

    def _whole_numbers(self, weights: Floats) -> NDArray[np.uint32]:
        """Whole numbers sum exactly, so every kernel path gives the same figures."""
        scale = (kernel.MAX_WEIGHT - 2) / float(weights.max())
        return (weights * scale + self.possible).astype(np.uint32)


def neighbours(circle: list[int], flop: tuple[int, ...]) -> NDArray[np.uint8]:
    """Each unseen card with the next one round a circle of the deck, as a turn and a river."""
    unseen = [card for card in circle if card not in flop]
    return np.array([unseen, unseen[1:] + unseen[:1]], np.uint8).T


@lru_cache(maxsize=64)
def board_of(cards: tuple[int, ...]) -> RankedBoard:
    return RankedBoard(cards)


def _mean(ranked: kernel.RankedRunouts, weights: NDArray[np.uint32]) -> Floats:
    share, total, _ = kernel.active().sweep(*ranked, weights)
    return (share / np.maximum(total, 1)).astype(np.float32)
