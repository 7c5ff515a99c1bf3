"""Ranking every holding once for each runout, and sweeping ranges over the result."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from poker_ai.errors import CardError, EquityError
from poker_ai.kernel.layout import HOLDINGS, MAX_WEIGHT, Bytes, Sweep
from poker_ai.kernel.paths import active


class RankedRunouts(NamedTuple):
    """Holdings in order of strength on each runout. It is read-only, so seats and threads may share it."""

    holdings: Bytes
    # [runout, holding]: 0 if it holds a card of the board or the runout, else higher for a stronger hand.
    # Only the order within a row is the same on every path.
    levels: Bytes


def rank_runouts(board: Iterable[int], runouts: Any, holdings: Bytes = HOLDINGS) -> RankedRunouts:
    """Rank the holdings on a board of 3 to 5 cards, with each row of `runouts` added to it in turn.

    The board need not be completed: `runouts` of shape (1, 0) ranks the hands as they stand. Fewer
    `holdings` than all 1,326, each listed once, make this and every sweep quicker.
    """
    try:
        given = np.asarray(runouts)
        if given.dtype != np.uint8 and given.size and not _whole_numbers(given, 51):
            raise ValueError("runouts must be card numbers")
        levels = active().rank(bytes(list(board)), np.ascontiguousarray(given, np.uint8), holdings)
    except (TypeError, ValueError) as failure:
        active()  # if the failure was an unavailable kernel path, raise that error instead
        raise CardError(f"Cannot rank these runouts: {failure}.") from None
    levels.flags.writeable = False
    return RankedRunouts(holdings, levels)


def sweep(ranked: RankedRunouts, weights: Any) -> Sweep:
    """Every holding against a range, given as a whole-number weight from 0 to 2**20 for each holding.

    Card removal is exact, and every path gives the same bits.
    """
    given = np.asarray(weights)
    if given.shape != (len(ranked.holdings),) or not _whole_numbers(given, MAX_WEIGHT):
        raise EquityError(f"A sweep takes {len(ranked.holdings):,} whole-number weights from 0 to 2**20.")
    return active().sweep(ranked.holdings, ranked.levels, given.astype(np.uint32))


def _whole_numbers(array: Any, most: int) -> bool:
    return array.dtype.kind in "iub" and 0 <= int(array.min()) <= int(array.max()) <= most
