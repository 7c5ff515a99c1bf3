"""Exact equity after the flop, by ranking the holdings once a runout and sweeping a range over them."""

from functools import lru_cache

import numpy as np

from poker_ai import kernel
from poker_ai.cards import DECK_SIZE, Cards
from poker_ai.errors import CardError
from poker_ai.kernel import HOLDINGS, MAX_WEIGHT
from poker_ai.kernel.layout import Bytes, Doubles
from poker_ai.odds.question import MASKS, EquityQuestion, HandOrRange, read_known, read_seat, require_cards


def holding_equities(against: HandOrRange, board: Cards, dead: Cards = "") -> Doubles:
    """The exact equity of each of the 1,326 holdings against a range, on a board of three to five cards.

    The order is that of `itertools.combinations(range(52), 2)`, with NaN for a holding that cannot be dealt.
    """
    shown, gone = read_known(board, dead)
    if len(shown) < 3:
        raise CardError(f"holding_equities takes a board of 3 to 5 cards, not {len(shown)}.")
    require_cards(2, gone)
    seat = read_seat(against, 0, "The range", shown, gone)
    weights, equities = np.zeros(len(HOLDINGS)), np.full(len(HOLDINGS), np.nan)
    weights[seat.holdings] = seat.weights
    free = MASKS & sum(1 << card for card in shown + gone) == 0
    share, total, _ = _sweep(shown, gone, HOLDINGS[free], weights[free], int(free.sum()))
    equities[free] = share / np.where(total > 0, total, np.nan)
    return equities


def equity_of_a_hand(hand: tuple[int, ...], board: tuple[int, ...], against: Doubles) -> float:
    """One hand against a weight for each holding, after the flop. Those that cannot be dealt weigh 0."""
    held = np.concatenate([[kernel.holding_index(*hand)], np.flatnonzero(against)])
    whole = np.ceil(against[held] * ((MAX_WEIGHT - 2) / against.max()))  # so that one sweep is enough
    share, total, _ = _sweep(bytes(board), b"", HOLDINGS[held], whole, 1)
    return float(share[0] / total[0])


def heads_up_equity(question: EquityQuestion) -> Doubles:
    """[seat, (wins, ties, equity)] for two ranges."""
    # The tighter range is the one asked about, as that costs more for a holding than having weight does.
    tight, wide = question.seats
    weights = np.zeros(len(HOLDINGS))
    weights[wide.holdings] = wide.weights
    only_wide = weights > 0
    only_wide[tight.holdings] = False
    held = np.concatenate([tight.holdings, np.flatnonzero(only_wide)])
    sums = _sweep(question.board, question.dead, HOLDINGS[held], weights[held], len(tight.holdings))
    share, total, tied = (sums * tight.weights).sum(axis=1)
    shares = np.array([share, total - share])
    results: Doubles = np.array([np.maximum(shares - tied, 0), [2 * tied] * 2, shares]).T / total
    return results


def _sweep(board: bytes, dead: bytes, holdings: Bytes, weights: Doubles, asked: int) -> Doubles:
    """The share, total and weight tied of the first `asked` holdings, 20 bits of the weights at a time."""
    path = kernel.active()
    levels = path.rank(board, _runouts(board, dead), holdings)
    sums, tied = np.zeros((3, asked)), np.zeros(asked, np.int64)
    while heaviest := float(weights.max()):
        scale = MAX_WEIGHT.bit_length() - 1 - int(np.frexp(heaviest)[1])
        digits = np.floor(np.ldexp(weights, scale))
        swept = path.sweep(holdings, levels, digits.astype(np.uint32), tied)
        sums += np.ldexp(np.array([swept.share, swept.total, tied], float), -scale)
        weights = weights - np.ldexp(digits, -scale)
    return sums


@lru_cache(maxsize=16)
def _runouts(board: bytes, dead: bytes) -> Bytes:
    if len(board) == 5:
        return np.empty((1, 0), np.uint8)
    if len(board) == 4:
        return np.array([[card] for card in range(DECK_SIZE) if card not in board + dead], np.uint8)
    runouts: Bytes = HOLDINGS[MASKS & sum(1 << card for card in board + dead) == 0]
    # The kernel ranks once for a row of runouts that are alike: the same ranks, and the same flush chances.
    suits, ranks = np.divmod(runouts.astype(np.int16), 13)
    on_board = np.bincount([card // 13 for card in board], minlength=4)
    suited = on_board[suits] + (suits[:, :1] == suits[:, 1:]) >= 2
    kinds = ranks + 13 * suited * (suits + 1)
    return runouts[np.argsort(kinds.min(axis=1) * 65 + kinds.max(axis=1), kind="stable")]
