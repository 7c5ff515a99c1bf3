"""Exact equity: every way to deal the hands, and for each every runout."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from poker_ai import kernel
from poker_ai.cards import DECK_SIZE
from poker_ai.errors import EquityError
from poker_ai.kernel.layout import WHOLE_POT, Bytes, Doubles, Integers
from poker_ai.odds import preflop_table
from poker_ai.odds.crowded import chance_of_fitting
from poker_ai.odds.holdings import heads_up_equity
from poker_ai.odds.question import Contender, EquityQuestion, cannot_be_dealt
from poker_ai.odds.threads import in_order

# Both tuples are indexed by the number of board cards. A job takes about 10 ms of one core, and the most
# matchups allowed take about 20 s. The kernel counts similar runouts together, so a matchup costs far less
# than its number of runouts suggests.
_MATCHUPS_PER_JOB = (16, 64, 512, 2048, 16_384, 65_536)
_MOST_MATCHUPS = (25_000, 120_000, 600_000, 4_000_000, 30_000_000, 200_000_000)
_SECONDS_AT_MOST, _SEARCHED_IN_A_SECOND = 20, 10**8
# A question of up to 10**8 deals is never refused. The count is only an estimate, so this has a margin.
_ALWAYS_ALLOWED = 3 * 10**8
_QUICK_TO_SEARCH = 10**7
_DEALS_FOR_AN_ESTIMATE = 2048
# With at least this many matchups, two ranges are quicker by the sweep in `holdings.py`.
_MATCHUPS_FOR_A_SWEEP = 400
_CELLS_AT_ONCE = 1 << 16


def exact_equity(question: EquityQuestion, threads: int) -> Doubles:
    """Return [seat, (wins, ties, equity)], counted over every possible deal."""
    at_most = math.prod(len(seat.holdings) for seat in question.seats)
    if _is_swept(question):
        return heads_up_equity(question)

    to_come = 5 - len(question.board)
    runouts = math.comb(
        DECK_SIZE - len(question.board) - len(question.dead) - 2 * len(question.seats), to_come
    )
    look_up = _is_looked_up(question)
    if not look_up:
        _refuse_if_too_large(question, at_most, runouts)
    path = kernel.active()

    def settle(job: tuple[Bytes, Doubles, "Integers | None"]) -> tuple[Any, float]:
        deals, weights, counts = job
        if counts is None:
            counts = path.showdowns(question.board, question.dead, deals)
        return np.einsum("d,dpk->pk", weights, counts), float(weights.sum())

    sums, weight = np.zeros((len(question.seats), 3)), 0.0
    for some_sums, some_weight in in_order(settle, _jobs(question, look_up), threads if at_most > 1 else 1):
        sums += some_sums
        weight += some_weight
    if not weight:
        raise cannot_be_dealt(question.seats)
    sums /= weight * runouts * np.array([1, 1, WHOLE_POT])
    return sums.clip(0, 1)  # rounding could leave a value just outside 0 to 1


def exact_seconds(question: EquityQuestion) -> float:
    """Estimate how many seconds `exact_equity` would take on one core, from the size of the
    question alone.
    """
    if _is_swept(question) or _is_looked_up(question):
        return 0.0
    seats = [seat._replace(weights=np.ones(len(seat.holdings))) for seat in question.seats]
    # Ranges that overlap can have many partial deals for the first few seats, but few complete deals.
    deals = [
        math.prod(len(seat.holdings) for seat in seats[:count]) * chance_of_fitting(seats[:count])
        for count in range(2, len(seats) + 1)
    ]
    searched = sum(some * len(seat.holdings) for some, seat in zip(deals, seats[2:], strict=False))
    settled = deals[-1] * len(seats) / 3  # a matchup's cost grows with its players
    return _SECONDS_AT_MOST * settled / _MOST_MATCHUPS[len(question.board)] + searched / _SEARCHED_IN_A_SECOND


def _is_swept(question: EquityQuestion) -> bool:
    matchups = math.prod(len(seat.holdings) for seat in question.seats)
    return len(question.seats) == 2 and len(question.board) >= 3 and matchups >= _MATCHUPS_FOR_A_SWEEP


def _is_looked_up(question: EquityQuestion) -> bool:
    preflop = not question.board and not question.dead
    return len(question.seats) == 2 and preflop and preflop_table.is_preflop_hu_table_loaded()


def _refuse_if_too_large(question: EquityQuestion, at_most: int, runouts: int) -> None:
    limit = max(_MOST_MATCHUPS[len(question.board)], _ALWAYS_ALLOWED // runouts)
    if at_most <= min(limit, _QUICK_TO_SEARCH):
        return
    # The estimate also refuses impossible ranges at once, where a full search would take long to fail.
    evenly = [seat._replace(weights=np.ones(len(seat.holdings))) for seat in question.seats]
    matchups = at_most * chance_of_fitting(evenly, enough=1)
    if limit < matchups < 100 * limit:
        matchups = at_most * chance_of_fitting(evenly, _DEALS_FOR_AN_ESTIMATE)
    if matchups > limit:
        raise EquityError(
            f"About 10^{round(math.log10(matchups * runouts))} deals are too many to count exactly. "
            "Sample them instead: give trials=1_000_000, or --trials 1000000 to the command."
        )


def _jobs(question: EquityQuestion, look_up: bool) -> Iterator[tuple[Bytes, Doubles, "Integers | None"]]:
    step = _MATCHUPS_PER_JOB[len(question.board)]
    for deals, weights in _deals(
        question.seats, np.empty((1, 0), np.uint8), np.zeros(1, np.int64), np.ones(1)
    ):
        if look_up:
            counts, found = preflop_table.look_up(deals)
            yield deals[found], weights[found], counts[found]
            deals, weights = deals[~found], weights[~found]
        if len(question.board) < 3 and len(deals) > 1:
            deals, weights = _merge_renamed_suits(question, deals, weights)
        for start in range(0, len(deals), step):
            yield deals[start : start + step], weights[start : start + step], None


def _deals(
    seats: list[Contender], cards: Bytes, used: Integers, weights: Doubles
) -> Iterator[tuple[Bytes, Doubles]]:
    """Every way to add a hand for each of `seats` to these partial deals, some thousands at a time."""
    if not seats:
        yield cards, weights
        return
    masks, hands = seats[0].masks, seats[0].cards
    step = _CELLS_AT_ONCE // len(masks)
    for start in range(0, len(used), step):
        rows, picks = np.nonzero(used[start : start + step, None] & masks == 0)
        rows += start
        longer = np.concatenate([cards.take(rows, axis=0), hands.take(picks, axis=0)], axis=1)
        yield from _deals(
            seats[1:], longer, used[rows] | masks[picks], weights[rows] * seats[0].weights[picks]
        )


def _merge_renamed_suits(question: EquityQuestion, deals: Bytes, weights: Doubles) -> tuple[Bytes, Doubles]:
    """Merge deals that differ only by a swap of suits. Return one of each group, and the group's total
    weight.
    """
    # Each suit gets a signature with a hex digit for each rank. The digit says who has that card: a seat, the
    # board (11) or the dead cards (12).
    owners = [(deals[:, column], column // 2 + 1) for column in range(deals.shape[1])]
    owners += [
        (np.array(card), owner)
        for cards, owner in ((question.board, 11), (question.dead, 12))
        for card in cards
    ]
    suits = np.zeros((len(deals), 4), np.int64)
    for cards, owner in owners:
        suits[np.arange(len(deals)), cards // 13] += np.int64(owner) << 4 * (cards % 13).astype(np.int64)
    _, firsts, kinds = np.unique(np.sort(suits, axis=1), axis=0, return_index=True, return_inverse=True)
    return deals[firsts], np.bincount(kinds.ravel(), weights).astype(float)
