"""What a stack is worth in prize money, by Malmuth and Harville's independent chip model.

A player wins with a chance in proportion to his chips, and so on down the places. That is the order in which
clocks would ring, if each rang at a random time and at a rate equal to its stack. So a share is one integral
over time, and no order of finishing has to be listed.
"""

import math
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from poker_ai.errors import PokerError, quote
from poker_ai.odds.large_field import shares_in_a_large_field

MAX_PLAYERS = 2000
LARGEST_AMOUNT = 10**15
TAIL = 40  # what the integral leaves out is under exp(-TAIL)
NEGLIGIBLE = 1e-30  # a stack with less than this share of all the chips counts as empty
LARGE_FIELD = 2_000_000  # players times prizes times instants, past which `large_field.py` does the sum

Doubles = NDArray[np.float64]


def icm(stacks: Iterable[float], payouts: Iterable[float]) -> list[float]:
    """Calculate what each stack is worth in prize money, by the independent chip model (ICM).

    Args:
        stacks: Each player's chips, for up to 2,000 players. Players with no chips share the last places.
        payouts: The prize for each place, first place first.

    Returns:
        Each player's expected prize, in the order of `stacks` and the unit of `payouts`.

    Raises:
        PokerError: If a list is empty or too long, an item is not a number from 0 to 10**15, or nobody has
            chips.

    Examples:
        >>> from poker_ai import icm
        >>> [round(prize, 2) for prize in icm([3000, 1000], [70, 30])]
        [60.0, 40.0]
    """
    chips, prizes = _amounts(stacks, "stacks"), _amounts(payouts, "payouts")
    if not chips.any():
        raise PokerError("stacks: somebody must have chips.")
    rates = chips / chips.sum()
    alive = rates > NEGLIGIBLE
    count = int(alive.sum())
    shares = np.full(len(chips), prizes[count : len(chips)].sum() / max(len(chips) - count, 1))
    rates, prizes = rates[alive], prizes[:count]
    # The lowest total rate that the clocks still waiting can have before the last prize is won.
    slowest = np.sort(rates)[: count - len(prizes) + 1].sum()
    times, weights = instants(
        last_prize_by(slowest, len(prizes), TAIL), min(0.25, 0.6 / math.sqrt(len(prizes))), TAIL
    )
    if count * len(prizes) * len(times) > LARGE_FIELD:
        shares[alive] = shares_in_a_large_field(rates, prizes)
    else:
        shares[alive] = prize_shares(rates[None], prizes[:, None], times, weights)[0]
    return list(map(float, shares))


def last_prize_by(slowest: float, places: int, tail: float) -> float:
    """Return a time by which `places` clocks have almost surely rung, if no wait's rate is below
    `slowest`.
    """
    return (places + math.sqrt(2 * tail * (places - 1)) + tail) / slowest


def instants(last: float, step: float, tail: float) -> tuple[Doubles, Doubles]:
    """Times and weights for the integral, if all rates sum to 1: even steps in the log, and fewer near 0."""
    steps = np.arange(-math.log(tail), math.log(last) + 2 * step, step)
    squeeze = np.exp(-steps)
    times = np.exp(steps - squeeze)
    return times, step * times * (1 + squeeze)


def prize_shares(rates: Doubles, prize_after: Doubles, times: Doubles, weights: Doubles) -> Doubles:
    """Return [case, player]: the expected prize. `prize_after[k, time]` is the prize of a player whose clock
    rings at that time, after k of the other clocks in `rates`.
    """
    cases, count = rates.shape
    quiet = np.exp(rates.T[:, :, None] * -times)
    rung, places = 1 - quiet, min(len(prize_after), count)
    # [player][k]: the chance that k of the players listed earlier have rung
    before = [np.ones((1, cases, len(times)))]
    for player in range(count - 1):
        before.append(one_more_clock(before[-1], rung[player], places))
    prize = np.zeros((places + 1, cases, len(times)))
    prize[:places] = prize_after[:places, None]
    for player in reversed(range(count)):
        rows = len(before[player])
        quiet[player] *= np.einsum("kct,kct->ct", before[player], prize[:rows])
        rows = min(rows, player)
        prize[:rows] += (prize[1 : rows + 1] - prize[:rows]) * rung[player]
    shares: Doubles = np.einsum("pct,t->cp", quiet, weights) * rates
    return shares


def one_more_clock(counts: Doubles, rung: Doubles, places: int) -> Doubles:
    """Update `counts`, the chances that 0, 1, 2... clocks have rung, for one more clock that has rung with
    chance `rung`. Counts past the last prize are dropped.
    """
    moved = counts * rung
    after = np.zeros((min(len(counts) + 1, places), *counts.shape[1:]))
    np.subtract(counts, moved, out=after[: len(counts)])
    after[1:] += moved[: len(after) - 1]
    return after


def _amounts(given: Any, name: str) -> Doubles:
    if isinstance(given, (str, bytes, Mapping)) or not isinstance(given, Iterable):
        raise PokerError(f"{name} should be a list of numbers, not {quote(given)}.")
    amounts: list[float] = []
    for amount in given:
        if not _is_an_amount(amount):
            place = f"{name}[{len(amounts)}]"
            raise PokerError(f"{place} should be a number from 0 to {LARGEST_AMOUNT}, not {quote(amount)}.")
        if len(amounts) == MAX_PLAYERS:
            raise PokerError(f"{name} should have at most {MAX_PLAYERS} items.")
        amounts.append(float(amount))
    if not amounts:
        raise PokerError(f"{name} should have at least one item.")
    return np.array(amounts)


def _is_an_amount(value: Any) -> bool:
    try:
        return not isinstance(value, (bool, str, bytes)) and 0 <= float(value) <= LARGEST_AMOUNT
    except (ArithmeticError, TypeError, ValueError):
        return False
