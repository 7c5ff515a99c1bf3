"""`read_hand` for all 1,326 holdings at once."""

from collections.abc import Iterable
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import CARDS_HELD, HIGH, IS_PAIR, LOW, STARTING_HAND_OF, possible
from poker_ai.hands import HandRank, hand_strength, hand_strengths
from poker_ai.hands.words import MADE
from poker_ai.kernel.strength import CATEGORY_FLOORS, best_run

Flags = NDArray[np.bool_]
Words = NDArray[np.intp]  # indexes into MADE

_PLACE: dict[str, int] = {word: place for place, word in enumerate(MADE)}
_BY_RANK = np.array([_PLACE.get(rank.name.lower(), 0) for rank in HandRank])
_BEFORE_THE_FLOP: Words = np.where(IS_PAIR, _PLACE["pocket_pair"], _PLACE["high_card"])[STARTING_HAND_OF]
_VALUES, _SUITS = (CARDS_HELD - 1) % 13 + 2, CARDS_HELD // 13
_RANK_BITS = 1 << HIGH - 2 | 1 << LOW - 2
_OUT_BITS = 1 << (np.arange(13) - 1) % 13  # from the ace, as the lowest card, up to the king

# The kinds of hand that a HUD names, in the words of `read_hand`: made hands, and then draws.
AFTER_FLOP = {
    "full house or better": ("full_house", "four_of_a_kind", "straight_flush", "royal_flush"),
    "flush": ("flush",),
    "straight": ("straight",),
    "three of a kind": ("set", "trips"),
    "two pair": ("two_pair",),
    "overpair": ("overpair",),
    "top pair": ("top_pair",),
    "weaker pair": ("middle_pair", "pocket_pair", "bottom_pair", "underpair"),
    "flush draw": ("nut_flush_draw", "flush_draw"),
    "straight draw": ("open_ended", "double_gutshot", "one_ended", "gutshot"),
    "nothing": ("high_card", "playing_the_board"),
}
_KIND_OF_MADE = np.array([[word in words for words in AFTER_FLOP.values()].index(True) for word in MADE])


class BoardReading:
    """Each holding's made hand and draws on a board, which may be empty.

    The entries of holdings that the board blocks are meaningless.
    """

    def __init__(self, board: tuple[int, ...]) -> None:
        self.board, self._values = board, [(card - 1) % 13 + 2 for card in board]

    @cached_property
    def made(self) -> Words:
        if not self.board:
            return _BEFORE_THE_FLOP
        ranks = self._ranks
        by_rank = (ranks >= HandRank.STRAIGHT) & (ranks != HandRank.FOUR_OF_A_KIND)
        made: Words = np.where(by_rank, _BY_RANK[ranks], self._pairs()[STARTING_HAND_OF])
        if len(self.board) == 5:
            made[self._strengths == hand_strength(self.board)] = _PLACE["playing_the_board"]
        return made

    @cached_property
    def kinds(self) -> NDArray[np.intp]:
        """Each holding's index in AFTER_FLOP. A pair on the board does not count as the holding's pair."""
        kinds: NDArray[np.intp] = _KIND_OF_MADE[self.made]
        for draw in "flush draw", "straight draw":
            kinds[self.has_draw(AFTER_FLOP[draw]) & (kinds == len(AFTER_FLOP) - 1)] = [*AFTER_FLOP].index(
                draw
            )
        return kinds

    @cached_property
    def drawing(self) -> NDArray[np.float32]:
        """How much of a draw each holding has: 1 for eight outs or more, and a half for four."""
        strong = self.has_draw((*AFTER_FLOP["flush draw"], "open_ended", "double_gutshot"))
        drawing: NDArray[np.float32] = np.maximum(
            strong, self.has_draw(AFTER_FLOP["straight draw"]) / np.float32(2)
        )
        return drawing

    def has_made(self, words: Iterable[str]) -> Flags:
        wanted = np.zeros(len(MADE), bool)
        wanted[[_PLACE[word] for word in words]] = True
        return wanted[self.made]

    def has_draw(self, words: Iterable[str]) -> Flags:
        found = np.zeros(len(CARDS_HELD), bool)
        for word in words if 0 < len(self.board) < 5 else ():
            found |= self._draws[word]
        return found

    @cached_property
    def _strengths(self) -> NDArray[np.int32]:
        dealt, strengths = possible(self.board) > 0, np.ones(len(CARDS_HELD), np.int32)
        hands = np.empty((int(dealt.sum()), 2 + len(self.board)), np.uint8)
        hands[:, :2], hands[:, 2:] = CARDS_HELD[dealt], self.board
        strengths[dealt] = hand_strengths(hands)
        return strengths

    @cached_property
    def _ranks(self) -> NDArray[np.intp]:
        return np.searchsorted(CATEGORY_FLOORS, self._strengths, "right") - 1

    def _pairs(self) -> Words:
        """For each starting hand, its index in MADE, supposing no straight, flush or full house."""
        counts, top, bottom = np.bincount(self._values, minlength=16), max(self._values), min(self._values)
        pairs_above = np.cumsum((counts == 2)[::-1])[::-1][1:]
        highs, lows = counts[HIGH] + 1 + IS_PAIR, counts[LOW] + 1 + IS_PAIR
        high_plays = (highs == 2) & (pairs_above[HIGH] < 2)
        low_plays = (lows == 2) & ~IS_PAIR & (pairs_above[LOW] + (highs == 2) < 2)
        paired, most = np.where(high_plays, HIGH, LOW), np.maximum(highs, lows)
        rules = [
            (most >= 4, "four_of_a_kind"),
            ((most == 3) & (counts.max() < 4), "set"),
            (~(high_plays | low_plays) | (counts.max() > 2), "high_card"),
            (high_plays & low_plays, "two_pair"),
            (paired > top, "overpair"),
            (paired < bottom, "underpair"),
            (IS_PAIR, "pocket_pair"),
            (paired == top, "top_pair"),
            (paired == bottom, "bottom_pair"),
        ]
        words = np.full(len(HIGH), _PLACE["middle_pair"])
        for holds, word in reversed(rules):
            words[holds] = _PLACE[word]
        words[(words == _PLACE["set"]) & ~IS_PAIR] = _PLACE["trips"]
        return words

    @cached_property
    def _draws(self) -> dict[str, Flags]:
        suited = np.bincount([card // 13 for card in self.board], minlength=4)[_SUITS] + 1
        suited += (_SUITS[:, :1] == _SUITS[:, 1:]).astype(int)
        on_board = {(card // 13, value) for card, value in zip(self.board, self._values, strict=True)}
        nut = np.array([max([v for v in range(2, 15) if (suit, v) not in on_board]) for suit in range(4)])
        is_nut, may_draw = (
            ((suited == 4) & (nut[_SUITS] == _VALUES)).any(axis=1),
            self._ranks < HandRank.FLUSH,
        )
        flushes = {
            "nut_flush_draw": is_nut,
            "flush_draw": (suited == 4).any(axis=1) & ~is_nut,
            "backdoor_flush_draw": (suited == 3).any(axis=1) & (len(self.board) == 3),
        }
        return {word: flags & may_draw for word, flags in flushes.items()} | {
            word: flags[STARTING_HAND_OF] & (self._ranks < HandRank.STRAIGHT)
            for word, flags in self._straight_draws().items()
        }

    def _straight_draws(self) -> dict[str, Flags]:
        """Flags by starting hand. An out must give the hand a better straight than it gives the board."""
        shared = sum({1 << value - 2 for value in self._values}) | _OUT_BITS
        runs = straights()[_RANK_BITS[:, None] | shared]
        outs = runs > straights()[shared]
        count, both_ends = outs.sum(axis=1), (outs[:, :9] & outs[:, np.arange(5, 14) % 13]).any(axis=1)
        out, lowest = outs.argmax(axis=1), (runs * outs).max(axis=1) - 1
        at_an_end = (out == lowest) | (out == (lowest + 4) % 13)
        return {
            "open_ended": both_ends,
            "double_gutshot": (count > 1) & ~both_ends,
            "one_ended": (count == 1) & at_an_end,
            "gutshot": (count == 1) & ~at_an_end,
        }


@cache
def straights() -> NDArray[np.int8]:
    """For each set of ranks, its best straight: 1 for the wheel, up to 10, or 0 for none."""
    return np.array([best_run(ranks).bit_length() for ranks in range(1 << 13)], np.int8)
