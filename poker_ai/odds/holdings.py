"""Exact equity after the flop. Holdings are ranked once for each runout, and a sweep then compares them all
with a range in one pass.
"""

from functools import lru_cache

import numpy as np

from poker_ai import kernel
from poker_ai.cards import DECK_SIZE, Cards
from poker_ai.errors import CardError
from poker_ai.kernel import HOLDINGS, MAX_WEIGHT
from poker_ai.kernel.layout import Bytes, Doubles
from poker_ai.odds.question import MASKS, EquityQuestion, HandOrRange, read_known, read_seat, require_cards


def holding_equities(against: HandOrRange, board: Cards, dead: Cards = "") -> Doubles:
    """Calculate the exact equity of each of the 1,326 two-card holdings against one opponent.

    Args:
        against: The opponent's two cards or range.
        board: Three to five community cards.
        dead: Cards that cannot be dealt.

    Returns:
        An array of 1,326 equities, in the order of `itertools.combinations(range(52), 2)`. A holding that
        cannot be dealt has NaN.

    Raises:
        CardError: If the opponent's cards, the board or the dead cards are not valid.
        RangeError: If the range cannot be read.
        EquityError: If the opponent has no hand that can be dealt, or too many cards are dead.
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
    """Return one hand's equity after the flop against a range. `against` has a weight for each holding, which
    must be 0 for those that cannot be dealt.
    """
    held = np.concatenate([[kernel.holding_index(*hand)], np.flatnonzero(against)])
    whole = np.ceil(against[held] * ((MAX_WEIGHT - 2) / against.max()))  # so that one sweep is enough
    share, total, _ = _sweep(bytes(board), b"", HOLDINGS[held], whole, 1)
    return float(share[0] / total[0])


def quick_equity(hand: tuple[int, ...], board: tuple[int, ...]) -> float:
    """Return one hand's equity after the flop against a random hand, the same on every kernel path.

    It is exact on the turn and the river. On the flop it counts 141 fixed runouts, which use each card alike.
    """
    unseen = np.array([card for card in range(52) if card not in (*hand, *board)], np.uint8)
    runouts = np.vstack([np.column_stack([unseen, np.roll(unseen, step)]) for step in (5, 14, 23)])
    wanted = {3: runouts, 4: runouts[: len(unseen), :1], 5: runouts[:1, :0]}[len(board)]
    levels = kernel.rank_runouts(board, wanted).levels
    mine, his = levels[:, [kernel.holding_index(*hand)]], levels[:, ~np.isin(HOLDINGS, hand).any(axis=1)]
    dealt = np.count_nonzero(his)
    return float(1 - (np.count_nonzero(his > mine) + np.count_nonzero(his == mine) / 2) / dealt)


def heads_up_equity(question: EquityQuestion) -> Doubles:
    """[seat, (wins, ties, equity)] for two ranges."""
    # The sweep reports on the tighter range: a holding that is reported on costs more time than a holding
    # that is only an opponent.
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
    """Return the share and total (see `Sweep`) and the tied weight of the first `asked` holdings.
    The kernel takes only 20-bit whole weights, so the weights are swept 20 bits at a time.
    """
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
    # Sort similar runouts together. The kernel reuses a ranking for consecutive runouts that have the same
    # ranks and the same possible flushes.
    suits, ranks = np.divmod(runouts.astype(np.int16), 13)
    on_board = np.bincount([card // 13 for card in board], minlength=4)
    suited = on_board[suits] + (suits[:, :1] == suits[:, 1:]) >= 2
    kinds = ranks + 13 * suited * (suits + 1)
    return runouts[np.argsort(kinds.min(axis=1) * 65 + kinds.max(axis=1), kind="stable")]
