"""The raises on offer at a turn. The networks have five slots: four sizes, and the most that is allowed."""

from bisect import bisect_right
from math import floor, log10

from poker_ai.brains.pro.line.spot import PREFLOP, Spot
from poker_ai.table import Structure

Sizes = tuple[int, ...]  # the total to raise to in each slot, or 0 for none

NO_SIZES = (0,) * 5
MOST = 4  # the last slot
# In pots after a call. The networks were trained on every size, so these can change without retraining.
USUAL_POTS = 0.3, 0.6, 1.0, 1.75
SLOT_EDGES, EARLY_SLOT_EDGES = (0.45, 0.8, 1.35), (0, 1.75, 1.75)  # after the flop, and before it
# Before the flop there is one size, in pots, near the professionals' median: for an open, a raise over a
# limp, a three-bet, and a four-bet or more. OUT_OF_POSITION is added out of position, or with two seats.
OPEN, OVER_A_LIMP, THREE_BET, FOUR_BET, OUT_OF_POSITION = 0.54, 1.0, 0.95, 0.5, 0.22
SHORT_STACK = 40  # big blinds, below which those sizes shrink, to two thirds at 15
POT_COMMITTED = 0.7, 0.45  # of the stack, after the flop and before it: a larger raise is made all-in
PUSH_OR_FOLD = (
    24,
    28,
)  # big blinds: between these, `share_who_only_shove` falls from 1 to 0. Training uses the second
DEEPEST = 600  # big blinds. A deeper stack is played as this deep
LARGEST_POT = 400  # big blinds. A larger pot is played as if the blinds were larger


def blind_of(spot: Spot) -> float:
    """The big blind that the networks count in."""
    return max(spot.big_blind, (spot.pot + spot.cost) / LARGEST_POT)


def usual_sizes(spot: Spot, scale: float = 1.0) -> Sizes:
    """A player's own sizes. `scale` multiplies them."""
    if not (bounds := spot.bounds()):
        return NO_SIZES
    sizes, last, pot = [0] * MOST, 0, spot.pot + spot.cost
    least, most = bounds[0], min(bounds[1], max(bounds[0], spot.price + round(DEEPEST * blind_of(spot))))
    committed = POT_COMMITTED[spot.street == PREFLOP] * spot.effective_stack
    for slot, pots in _usual_pots(spot).items():
        to = max(least, round_amount(spot.price + scale * pots * pot, spot.big_blind))
        if 1.03 * last < to < min(0.97 * most, committed):
            sizes[slot] = last = to
    return *sizes, most


def with_size(spot: Spot, sizes: Sizes, raise_to: int) -> tuple[Sizes, int]:
    """The sizes with this exact raise included, and its slot.

    Rounding a real bet to the nearest usual size would be easy to exploit.
    """
    if raise_to >= 0.97 * sizes[MOST]:
        return sizes, MOST
    if raise_to in sizes:
        return sizes, sizes.index(raise_to)
    pots = (raise_to - spot.price) / (spot.pot + spot.cost)
    slot = bisect_right(EARLY_SLOT_EDGES if spot.street == PREFLOP else SLOT_EDGES, pots)
    smaller = [to * (1.03 * to < raise_to) for to in sizes[:slot]]
    larger = [to * (to > 1.03 * raise_to) for to in sizes[slot + 1 :]]
    return (*smaller, raise_to, *larger), slot


def share_who_only_shove(spot: Spot, raise_to: int) -> float:
    """How far to read a short stack's opening all-in as push-or-fold play, from 0 to 1."""
    if spot.street != PREFLOP or spot.raises or raise_to < spot.effective_stack:
        return 0.0
    least, most = PUSH_OR_FOLD
    return min(max((most - spot.effective_stack / spot.big_blind) / (most - least), 0), 1)


def round_amount(amount: float, big_blind: int) -> int:
    """An amount as people bet it: 300 for 287, and whole small blinds where it is several of them."""
    tens = 10 ** floor(log10(max(amount / 5, 1)))
    step: int = 5 * tens if amount >= 25 * tens else tens
    if big_blind % 2 == 0 and step < big_blind // 2 <= amount / 4:
        step = big_blind // 2
    return floor(amount / step + 0.5) * step


def _usual_pots(spot: Spot) -> dict[int, float]:
    if spot.betting.limits.structure is Structure.FIXED_LIMIT:
        return {}
    if spot.street != PREFLOP:
        return dict(enumerate(USUAL_POTS))
    has_entered = [seat for seat in spot.opponents if spot.acted[seat] or len(spot.opponents) == 1]
    pots = (OVER_A_LIMP if spot.callers else OPEN, THREE_BET, FOUR_BET)[min(spot.raises, 2)]
    pots += OUT_OF_POSITION * (any(seat > spot.actor for seat in has_entered) or len(spot.live) == 2)
    depth = spot.effective_stack / (SHORT_STACK * spot.big_blind)
    return {1: pots * min(max(0.47 + 0.53 * depth, 2 / 3), 1)}
