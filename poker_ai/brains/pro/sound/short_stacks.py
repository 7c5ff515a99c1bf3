"""Before the flop with short stacks: the solver's equilibrium, and how it blends into deep play."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from poker_ai.brains.holdings import COMBOS, Floats
from poker_ai.brains.pro.curves import clamp, percentiles
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import NOBODY, Spot
from poker_ai.brains.pro.weights import Weights
from poker_ai.brains.pro.weights.numbers import Numbers
from poker_ai.solver.preflop import equilibrium
from poker_ai.solver.preflop_payoffs import PreflopModel
from poker_ai.solver.preflop_tree import Sizes, Standing
from poker_ai.table import Structure

COMMITS = 0.42  # of the stack: after calling this much before the flop, the rest could never be folded
FOR_STACKS = 0.4, 0.7  # of the stack: with prizes, a bet this large is solved at any depth
ORDER_SOFTNESS = 2.0  # big blinds: squeezes values into a range from 0 to 1


def solved_part(n: Numbers, spot: Spot, bet: int) -> float:
    """0 to 1: how far the solver decides here, about a bet of that total."""
    if spot.betting.limits.structure is Structure.FIXED_LIMIT:
        return float(spot.reach <= spot.price + spot.big_blind)
    short = clamp((n.deep_from - spot.reach / spot.big_blind) / (n.deep_from - n.solved_up_to))
    if not spot.prizes:
        return short
    return max(short, clamp((bet / max(spot.reach, 1) - FOR_STACKS[0]) / (FOR_STACKS[1] - FOR_STACKS[0])))


def solved_chances(
    fitted: Weights, spot: Spot, ranges: Sequence[Floats], all_in_or_fold: bool = False
) -> tuple[Floats, tuple[int, ...], Floats]:
    """Rows for a fold, a check or call, and each size; the sizes; and the order of the hands that go on."""
    standing = _standing(spot)
    moves = standing.all_in_or_fold() if all_in_or_fold else _moves(fitted.named, spot)
    solved = equilibrium(model_of(fitted), standing, moves, ranges)
    chances = solved.chances if moves[0] == spot.price else np.insert(solved.chances, 1, 0, axis=0)
    values = solved.values
    gain = values[1:].max(axis=0) - values[0] if spot.cost else values[-1] - values[1]
    order = percentiles(0.5 + gain / (2 * (np.abs(gain) + ORDER_SOFTNESS)), COMBOS)
    return chances, tuple([move for move in moves if move > spot.price]), order


def _moves(n: Numbers, spot: Spot) -> tuple[int, ...]:
    bounds = spot.bounds()
    if not bounds or spot.reach <= spot.price:
        return (spot.price,)
    least, most = bounds
    committed = spot.price >= COMMITS * spot.reach and most >= spot.reach and spot.cost
    opens = not (spot.raises or spot.callers) and spot.cost and spot.behind > 1
    open_to_a_squeeze = spot.raises and spot.behind and spot.stacks[spot.aggressor] and most >= spot.reach
    squeezed = open_to_a_squeeze and spot.reach < n.least_depth_to_call * spot.price
    moves = [] if committed or opens or squeezed else [spot.price]
    if not spot.raises:
        early = spot.actor < max(spot.opponents) and spot.behind < 2
        multiple = n.short_size_out_of_position if early else n.short_size
        small = max(math.floor(spot.price * (multiple + spot.callers * n.short_size_per_limper) + 0.5), least)
        if small * n.least_depth_to_raise <= spot.reach and small < most:
            moves.append(small)
    return (*moves, most)


def _standing(spot: Spot) -> Standing:
    betting, count = spot.betting, len(spot.live)
    in_turn = [seat % count for seat in range(spot.actor + 1, spot.actor + count)]
    return Standing(
        tuple(spot.stacks),
        tuple(spot.bets),
        tuple(spot.paid),
        tuple([player.dead for player in betting.players]),
        tuple([live or seat == spot.actor for seat, live in enumerate(spot.live)]),
        spot.actor,
        tuple([seat for seat in in_turn if betting.has_a_choice(betting.players[seat])]),
        spot.price,
        spot.big_blind,
        spot.aggressor if spot.raises else NOBODY,
        spot.prizes,
    )


@lru_cache(maxsize=8)
def model_of(fitted: Weights) -> PreflopModel:
    n, hands, flops = fitted.named, starting_hands(), fitted.flops
    return PreflopModel(
        COMBOS,
        hands.meetings,
        hands.wins,
        Sizes(n.short_size + n.short_size_per_limper, n.least_depth_to_raise, COMMITS),
        shape=flops["constant"] + flops["shape"] @ hands.shape,
        **{name: float(flops[name]) for name in ("half_at", "more_at_stake", "position", "lead")},
    )
