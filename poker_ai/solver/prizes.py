"""What the end of a hand is worth to each seat, where there are prizes."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from poker_ai.odds.large_field import RungBy
from poker_ai.odds.prize_equity import (
    LARGE_FIELD,
    Doubles,
    instants,
    last_prize_by,
    one_more_clock,
    prize_shares,
)
from poker_ai.solver.pausing import a_step

TAIL = 14  # the integral is good to about one part in a million
CHIPS_COUNT = 0.002  # of their share of the prizes: a player whose prize is safe still prefers more chips


class Prizes:
    """Prize equity for one hand. Each seat's is counted in its own next chip, so small pots are as in chips.

    `heed` blends it with plain chips: 1 is the model, and 0 ignores the prizes.
    """

    def __init__(
        self, payouts: Sequence[float], stacks: Sequence[int], others: Sequence[float], chip: int, heed: float
    ) -> None:
        self._payouts, self._before, self._heed = np.array(payouts, float), np.array(stacks, float), heed
        self._total, self._others = sum(stacks) + sum(others), len(others)
        places = len(payouts)
        outside = np.sort(np.array(others, float)) / self._total
        self._slowest = max(outside[: max(len(others) - places + 1, 0)].sum(), 1 / self._total)
        last = last_prize_by(self._slowest, places, TAIL)
        self._times, self._weights = instants(last, min(0.55, 1 / math.sqrt(places)), TAIL)
        self._prize_after = _prize_after(self._payouts, len(stacks), outside, self._times)
        shares = self._shares(np.vstack([self._before, self._before + chip * np.eye(len(stacks))]))
        self._now, self._for_chips = shares[0], CHIPS_COUNT * sum(payouts) / self._total
        self._next_chip = np.maximum(shares[1:].diagonal() - self._now, 0) / chip + self._for_chips

    def gains(self, stacks: Doubles) -> Doubles:
        """[case, seat]: what each seat has gained since the hand began, if it ends with these stacks."""
        keys = np.ascontiguousarray(stacks).view(f"V{8 * stacks.shape[1]}").ravel()
        _, first, again = np.unique(keys, return_index=True, return_inverse=True)
        chips = stacks - self._before
        money = self._shares(stacks[first])[again] - self._now + self._for_chips * chips
        gains: Doubles = money * (self._heed / self._next_chip) + (1 - self._heed) * chips
        return gains

    def _shares(self, stacks: Doubles) -> Doubles:
        rates, out = stacks / self._total, stacks <= 0
        slowest = max(rates.min(where=~out, initial=1), self._slowest)
        used = int(self._times.searchsorted(last_prize_by(slowest, len(self._payouts), TAIL))) + 1
        shares = prize_shares(rates, self._prize_after[:, :used], self._times[:used], self._weights[:used])
        # Of those who bust together, he who began the hand with more has the better place.
        ahead = ~out[:, None, :] | (self._before[None, :] > self._before[:, None])
        level = out[:, None, :] & (self._before[None, :] == self._before[:, None])
        first, tied = self._others + ahead.sum(axis=2), np.maximum(level.sum(axis=2), 1)
        paid = np.concatenate([[0], self._payouts.cumsum()])
        last_prizes = (paid.take(first + tied, mode="clip") - paid.take(first, mode="clip")) / tied
        return np.where(out, last_prizes, shares)


def _prize_after(payouts: Doubles, seats: int, outside: Doubles, times: Doubles) -> Doubles:
    """[k, time]: the prize for finishing then, behind k of this table. `outside` has the others' rates."""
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


@lru_cache(maxsize=32)
@a_step
def prizes_for(
    payouts: tuple[float, ...], stacks: tuple[int, ...], others: tuple[float, ...], chip: int, heed: float
) -> Prizes | None:
    """None where prize money is in proportion to chips, as when the winner takes all or two are left."""
    others = tuple([stack for stack in others if stack])
    players = len(stacks) + len(others)
    last = min(payouts[:players]) if len(payouts) >= players else 0  # everyone has that much already
    above = [prize - last for prize in payouts[:players]]
    while above and not above[-1]:
        above.pop()
    return Prizes(above, stacks, others, chip, heed) if len(above) > 1 and heed and min(stacks) else None
