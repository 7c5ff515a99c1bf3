"""Bubble factors: what an all-in between two seats is worth in prize money, by the independent chip model."""

import math
from collections.abc import Sequence

import numpy as np

from poker_ai.kernel.layout import MAX_PLAYERS
from poker_ai.odds.large_field import RungBy
from poker_ai.odds.prize_equity import (
    LARGE_FIELD,
    Doubles,
    instants,
    last_prize_by,
    one_more_clock,
    prize_shares,
)

NO_PRIZES = np.ones((2, MAX_PLAYERS, MAX_PLAYERS))
NO_PRIZES.flags.writeable = False
GAINS, LOSSES = (0.2, 4.0), (0.5, 12.0)  # factors are clipped to the ranges that the brain was trained on
TAIL = 12  # the integral is good to about one part in 100,000
# Chips keep this small fraction of their proportional share of the prizes as a value of their own, so that a
# player whose prize is safe still prefers more chips.
CHIPS_COUNT = 0.002
NUDGE = 0.02  # the share of a stack that is added to it, to find what a small pot is worth


def bubble_factors(
    payouts: Sequence[float], stacks: Sequence[int], others: Sequence[float], heed: float = 1
) -> Doubles:
    """Return [0, i, j], seat i's gain from winning an all-in against seat j, and [1, i, j], its loss from
    losing. The arguments and the units are those of `all_ins`.
    """
    return factors_of(all_ins(payouts, stacks, others, heed))


def all_ins(
    payouts: Sequence[float], stacks: Sequence[int], others: Sequence[float], heed: float = 1
) -> Doubles | None:
    """Return [winner, loser, seat]: what each all-in is worth to each seat, or None if prizes change nothing.

    Each is a multiple of the chips at stake, scaled so that a small pot against the same players is worth its
    face value. `others` are the stacks at other tables, and `heed`, from 0 to 1, is how much prizes count.
    """
    others = [stack for stack in others if stack]
    prizes = _prizes_at_stake(payouts, len(stacks) + len(others))
    if len(prizes) < 2 or not heed or not min(stacks):  # prize money is then in proportion to chips
        return None
    count, before, seats = len(stacks), np.array(stacks, float), np.eye(len(stacks))
    winner, loser = np.nonzero(1 - seats)
    stakes, moved = np.minimum(before[winner], before[loser])[:, None], seats[winner] - seats[loser]
    changes = np.vstack([np.zeros(count), NUDGE * before * seats, stakes * moved])
    worth = _prize_equities(before + changes, prizes, others)
    gains = worth[1:] - worth[0] + changes[1:] * (CHIPS_COUNT * sum(prizes) / (sum(stacks) + sum(others)))
    by_chip = gains[:count] / (NUDGE * before[:, None])
    taken = by_chip.diagonal() - by_chip  # [j, i]: what seat i gains by taking one chip from seat j
    chip = np.maximum(taken[winner] + taken[loser], 1e-300) / (2 - np.abs(moved))
    results = np.zeros((count, count, count))
    results[winner, loser] = heed * gains[count:] / (chip * stakes) + (1 - heed) * moved
    return results


def factors_of(results: Doubles | None) -> Doubles:
    """Return the bubble factors that are among the results of `all_ins`."""
    if results is None:
        return NO_PRIZES
    factors, (winner, loser) = NO_PRIZES.copy(), np.nonzero(1 - np.eye(len(results)))
    factors[0, winner, loser] = results[winner, loser, winner].clip(*GAINS)
    factors[1, loser, winner] = (-results[winner, loser, loser]).clip(*LOSSES)
    return factors


def _prizes_at_stake(payouts: Sequence[float], players: int) -> list[float]:
    """Return the prizes less the lowest one, which every remaining player is already sure of."""
    last = min(payouts[:players]) if len(payouts) >= players else 0
    return [prize - last for prize in payouts[:players] if prize > last]


def _prize_equities(stacks: Doubles, prizes: list[float], others: Sequence[float]) -> Doubles:
    """Return [case, seat]: the expected prize, for each row of `stacks`. The first row must hold all of the
    table's chips. A seat with no chips finishes last, and so wins nothing.
    """
    total, places = stacks[0].sum() + sum(others), len(prizes)
    outside, rates = np.sort(np.array(others, float)) / total, stacks / total
    slowest = max(outside[: max(len(others) - places + 1, 0)].sum(), rates.min(where=rates > 0, initial=1))
    times, weights = instants(last_prize_by(slowest, places, TAIL), min(0.6, 1 / math.sqrt(places)), TAIL)
    return prize_shares(
        rates, _prize_after(np.array(prizes), stacks.shape[1], outside, times), times, weights
    )


def _prize_after(payouts: Doubles, seats: int, outside: Doubles, times: Doubles) -> Doubles:
    """Return [k, time]: the expected prize of a player whose clock (see `prize_equity.py`) rings at that
    time, after k others at this table. `outside` has the clock rates of the players at other tables.
    """
    places = len(payouts)
    padded, ahead = np.pad(payouts, (0, seats + len(outside) + 2)), np.arange(min(places, seats))
    prize_after: Doubles
    if len(outside) * places * len(times) > LARGE_FIELD:
        prize_after = np.zeros((len(ahead), len(times)))
        for instant, time in enumerate(times):
            field = RungBy(outside, time)
            if field.counts[0] >= places:  # every prize has gone
                break
            prize_after[:, instant] = (padded[np.add.outer(ahead, field.counts)] * field.chances()).sum(
                axis=1
            )
    else:
        rung = np.ones((1, len(times)))
        for clock in -np.expm1(outside[:, None] * -times):
            rung = one_more_clock(rung, clock, places)
        prize_after = np.einsum("ko,ot->kt", padded[np.add.outer(ahead, range(len(rung)))], rung)
    return prize_after
