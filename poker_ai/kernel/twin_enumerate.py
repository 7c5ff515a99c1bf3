"""Every runout of many deals, counted by class as in `c/enumerate.c`."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import Any, NamedTuple

import numpy as np

from poker_ai.kernel.layout import WHOLE_POT, Bytes, Integers
from poker_ai.kernel.twin_strength import (
    CARD_BITS,
    FLUSH_STRENGTH,
    RANK_COUNT,
    suit_ranks,
    unsuited_strengths,
)

_CELLS_AT_ONCE = 1 << 16  # deals times classes: few enough to stay in the cache


class _Draws(NamedTuple):
    """Every multiset of some number of ranks, a row each."""

    ranks: Any
    repeats: Any  # for each card, how many of the same rank come before it in the draw
    orderings: Any  # the number of ways to reorder the cards of equal rank
    rows: dict[tuple[int, ...], int]

    def ways(self, live: Any) -> Any:
        """Return [deal, draw]: the number of ways to make the draw, given the cards left of each rank."""
        ways = np.ones((len(live), len(self.ranks)), np.int64)
        for ranks, repeats in zip(self.ranks.T, self.repeats.T, strict=True):
            ways *= np.maximum(live[:, ranks] - repeats, 0)
        return ways // self.orderings


@cache
def _draws(size: int) -> _Draws:
    draws = [
        draw for draw in combinations_with_replacement(range(13), size) if size < 5 or draw[0] != draw[4]
    ]
    return _Draws(
        np.array(draws, np.int32),
        np.array([[draw[:i].count(rank) for i, rank in enumerate(draw)] for draw in draws], np.int32),
        np.array([prod(factorial(draw.count(rank)) for rank in set(draw)) for draw in draws]),
        {draw: row for row, draw in enumerate(draws)},
    )


@cache
def _suited_draws(size: int, to_come: int) -> tuple[Any, Any]:
    """Return every set of `size` ranks in one suit, as bits, and a table [set, draw of the other cards] with
    the row in `_draws(to_come)` of the two combined.
    """
    sets = list(combinations(range(13), size))
    whole, others = _draws(to_come).rows, _draws(to_come - size).rows
    return (
        np.array([sum(1 << rank for rank in ranks) for ranks in sets], np.int32),
        np.array([[whole[tuple(sorted(ranks + rest))] for rest in others] for ranks in sets]),
    )


def _settle(strengths: Any, boards: Any) -> Any:
    """Return [deal, player, (wins, ties, shares)]. `strengths` is [player, deal, class], and `boards` is
    [deal, class]: the number of boards in each class.
    """
    wins = strengths == strengths.max(axis=0)
    winners = wins.sum(axis=0)
    counts = boards * (winners == 1), boards * (winners > 1), boards * (WHOLE_POT // winners)
    return np.stack([(wins * count).sum(axis=2).T for count in counts], axis=2)


def _some_showdowns(board: bytes, dead: bytes, deals: Bytes) -> Any:
    to_come, players = 5 - len(board), deals.shape[1] // 2
    holes = (CARD_BITS[deals[:, ::2]] + CARD_BITS[deals[:, 1::2]]).T
    held = suit_ranks(holes + CARD_BITS[list(board)].sum())
    live = suit_ranks(~(holes.sum(axis=0) + CARD_BITS[list(board + dead)].sum()))
    live_by_rank = [ranks[:, None] >> np.arange(13) & 1 for ranks in live]
    all_live = sum(live_by_rank)

    draws = _draws(to_come)
    unsuited = unsuited_strengths([ranks[:, :, None] for ranks in held] + list(1 << draws.ranks.T))
    boards = draws.ways(all_live)
    results = np.zeros((len(deals), players, 3), np.int64)
    for suit in range(4):
        # A flush needs three of its suit on the board, so no board is counted under two suits.
        for size in range(max(0, 5 - int(RANK_COUNT[held[suit]].max())), to_come + 1):
            sets, whole = _suited_draws(size, to_come)
            possible = sets & ~live[suit][:, None] == 0
            needed = possible.any(axis=0)
            sets, whole, possible = sets[needed], whole[needed], possible[:, needed]
            others = _draws(to_come - size).ways(all_live - live_by_rank[suit])
            ways = (possible[:, :, None] * others[:, None, :]).reshape(len(deals), -1)
            flushes = FLUSH_STRENGTH[held[suit][:, :, None] | sets]
            strengths = np.maximum(unsuited[:, :, whole], flushes[..., None])
            results += _settle(strengths.reshape(players, len(deals), -1), ways)
            cells = np.arange(len(deals))[:, None] * boards.shape[1] + whole.ravel()
            boards -= (
                np.bincount(cells.ravel(), ways.ravel(), boards.size).astype(np.int64).reshape(boards.shape)
            )
    return results + _settle(unsuited, boards)


def showdowns(board: bytes, dead: bytes, deals: Bytes) -> Integers:
    results = np.empty((len(deals), deals.shape[1] // 2, 3), np.int64)
    step = max(1, _CELLS_AT_ONCE // 10 ** (5 - len(board)))
    for start in range(0, len(deals), step):
        results[start : start + step] = _some_showdowns(board, dead, deals[start : start + step])
    return results
