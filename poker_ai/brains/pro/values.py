"""What a choice is worth to the hand that a seat holds: the chips that it expects, a fold being nothing."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from poker_ai import kernel
from poker_ai.brains.holdings import STARTING_HAND_OF, Floats, possible
from poker_ai.brains.pro.line.spot import FLOP, NOBODY, RIVER
from poker_ai.brains.pro.ranges.following import Node, odds_at
from poker_ai.kernel.layout import Sampling
from poker_ai.odds.holdings import equity_of_a_hand
from poker_ai.protocol.habits import STAYS
from poker_ai.solver.pausing import a_step

TRIALS = 2048  # for a pot of three or more: its share is then within about two points


class Worth(NamedTuple):
    chips: list[float]  # of a check or call, and then of each size of raise if they are known
    is_estimate: bool


def worth_at(node: Node, cards: tuple[int, ...], held: int) -> Worth | None:
    """Against the ranges that were read. `cards` are its own two and then the board."""
    if node.values is not None:
        solved = node.values[:, held]
        return Worth(solved.tolist(), False) if np.isfinite(solved).all() else None
    spot = node.spot
    ends_the_betting = spot.street == RIVER or spot.reach <= spot.price
    return _of_a_last_call(node, cards, held) if ends_the_betting and not spot.behind else None


@lru_cache(maxsize=8)
@a_step
def _of_a_last_call(node: Node, cards: tuple[int, ...], held: int) -> Worth | None:
    """Its share of the main pot and of each side pot, less the price."""
    spot = node.spot
    called = spot.after(STAYS, spot.cost)
    if spot.street < RIVER and called.next_street().actor != NOBODY:  # two others bet on, for a side pot
        return None
    players = called.betting.players
    dead, put_in = sum([player.dead for player in players]), [player.paid - player.dead for player in players]
    won, shared_out = 0.0, 0
    for level in sorted({min(put_in[seat], put_in[spot.actor]) for seat in (spot.actor, *spot.opponents)}):
        so_far = dead + sum([min(chips, level) for chips in put_in])
        share = _share(node, cards, held, [seat for seat in spot.opponents if put_in[seat] >= level])
        if share is None:
            return None
        won, shared_out = won + share * (so_far - shared_out), so_far
    return Worth([won - spot.cost], len(spot.opponents) > 1)


def _share(node: Node, cards: tuple[int, ...], held: int, rivals: list[int]) -> float | None:
    if not rivals:
        return 1.0
    if len(node.spot.opponents) == 1 and node.spot.street != FLOP:  # on the flop the policy's is a sample
        return float(odds_at(node).equity[held])
    ranges = [node.read[seat] if node.board else node.read[seat][STARTING_HAND_OF] for seat in rivals]
    ranges = [weights * possible(cards) for weights in ranges]
    if len(node.spot.opponents) == 1:
        return equity_of_a_hand(cards[:2], cards[2:], ranges[0].astype(float))
    return _sampled(cards, ranges)


def _sampled(cards: tuple[int, ...], ranges: list[Floats]) -> float | None:
    held = [np.flatnonzero(weights > 0) for weights in ranges]
    weights = [(each[some] / each.max()).astype(float) for each, some in zip(ranges, held, strict=True)]
    sizes, combos = np.array([len(some) for some in held], np.int64), kernel.HOLDINGS[np.concatenate(held)]
    players = len(ranges) + 1
    sampling = Sampling(
        bytes(cards[2:]), b"", bytes(cards[:2]), sizes, combos, np.concatenate(weights), players, 0
    )
    finishes = kernel.active().sample(sampling, 0, TRIALS)
    return None if finishes is None else float(finishes[0] @ (1 / np.arange(1, players + 1))) / TRIALS
