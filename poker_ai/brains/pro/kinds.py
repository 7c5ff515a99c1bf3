"""An opponent's range as a HUD shows it: the 13 by 13 grid, and his likeliest kinds of hand."""

from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import CARDS_HELD, COMBOS, STARTING_HAND_OF, possible
from poker_ai.brains.pro.reading import Node
from poker_ai.brains.pro.starting_hands import HIGH, IS_PAIR, IS_SUITED, LOW
from poker_ai.brains.reasoning import RangeReading
from poker_ai.models import trusted

KINDS_SHOWN = 3

BEFORE_FLOP = {
    "big pair": IS_PAIR & (LOW >= 11),
    "smaller pair": IS_PAIR,
    "big ace": (HIGH == 14) & (LOW >= 10),
    "weak ace": HIGH == 14,
    "two high cards": LOW >= 10,
    "suited cards": IS_SUITED,
    "offsuit cards": HIGH > 0,
}
AFTER_FLOP = (
    "full house or better",
    "flush",
    "straight",
    "three of a kind",
    "two pair",
    "overpair",
    "top pair",
    "weaker pair",
    "flush draw",
    "straight draw",
    "nothing",
)

_KIND_BEFORE_FLOP = np.array(list(BEFORE_FLOP.values())).argmax(axis=0)
_SUITS_HELD = np.array([(suit == CARDS_HELD // 13).sum(axis=1) for suit in range(4)])
_RANK_BITS = 1 << HIGH - 2 | 1 << LOW - 2


def range_readings(node: Node, ids: tuple[str, ...], hole_cards: tuple[int, ...]) -> dict[str, RangeReading]:
    """What the actor puts each opponent on."""
    opponents = node.spot.opponents
    if node.board is None:
        names, grids = tuple(BEFORE_FLOP), [node.read[seat] for seat in opponents]
        kinds = [np.bincount(_KIND_BEFORE_FLOP, grid * COMBOS) for grid in grids]
    else:
        unseen = possible(hole_cards + node.board.cards)
        names, kind_of = AFTER_FLOP, _kinds_on(node.board.cards)
        combos = np.maximum(np.bincount(STARTING_HAND_OF, unseen), 1)
        ranges = [node.read[seat] * unseen for seat in opponents]
        grids = [np.bincount(STARTING_HAND_OF, weights) / combos for weights in ranges]
        kinds = [np.bincount(kind_of, weights) for weights in ranges]
    return {
        ids[seat]: trusted(RangeReading, weights=grid, likely=_likeliest(names, chances))
        for seat, grid, chances in zip(opponents, _scaled(np.array(grids, float)), kinds, strict=True)
    }


def _scaled(grids: NDArray[np.float64]) -> list[list[float]]:
    rows: list[list[float]] = (np.ceil(grids / grids.max(axis=1, keepdims=True) * 1000) / 1000).tolist()
    return rows


def _likeliest(names: tuple[str, ...], weights: NDArray[np.number]) -> dict[str, float]:
    ranked = sorted(zip(weights.tolist(), names, strict=False), reverse=True)
    total = sum([weight for weight, _ in ranked])
    return {name: round(weight / total, 3) for weight, name in ranked[:KINDS_SHOWN] if weight}


@lru_cache(maxsize=16)
def _kinds_on(board: tuple[int, ...]) -> NDArray[np.intp]:
    """Each holding's place in AFTER_FLOP. A pair on the board is everybody's, and so counts for nobody."""
    ranks = [(card - 1) % 13 + 2 for card in board]
    counts, top, to_come = np.bincount(ranks, minlength=15), max(ranks), len(board) < 5
    high, low = counts[HIGH] + 1 + IS_PAIR, np.where(IS_PAIR, 0, counts[LOW] + 1)
    board_sets = np.array([np.where((rank != HIGH) & (rank != LOW), counts[rank], 0) for rank in set(ranks)])
    *_, second, first = np.sort(np.vstack([board_sets, high, low]), axis=0)
    in_a_row = _most_of_a_straight()[_RANK_BITS | sum({1 << rank - 2 for rank in ranks})]
    shared_row = _most_of_a_straight()[sum({1 << rank - 2 for rank in ranks})]
    never = np.zeros(169, bool)
    by_ranks = [
        (first > 3) | ((first == 3) & (second > 1)),
        never,
        in_a_row == 5,
        np.maximum(high, low) == 3,
        (np.minimum(high, low) == 2)
        & (board_sets * (np.array([*set(ranks)])[:, None] > LOW) < 2).all(axis=0),
        IS_PAIR & (top < HIGH),
        (top == HIGH) | (top == LOW),
        np.maximum(high, low) == 2,
        never,
        (in_a_row == 4) & (to_come and shared_row < 4),
        ~never,
    ]
    kinds: NDArray[np.intp] = np.array(by_ranks).argmax(axis=0)[STARTING_HAND_OF]
    suits = [card // 13 for card in board]
    for suit in {suit for suit in suits if suits.count(suit) > 1}:
        held = _SUITS_HELD[suit]
        suited = held + suits.count(suit)
        for kind, has_it in (("flush", suited > 4), ("flush draw", (suited == 4) & (held > 0) & to_come)):
            kinds = np.where(has_it, np.minimum(kinds, AFTER_FLOP.index(kind)), kinds)
    return kinds


@cache
def _most_of_a_straight() -> NDArray[np.int8]:
    """For each set of ranks, as bits from the deuce up, the most cards that it has of any one straight."""
    ranks = np.arange(1 << 13)
    with_low_ace = ranks << 1 | ranks >> 12
    ones = np.array([window.bit_count() for window in range(32)], np.int8)
    most: NDArray[np.int8] = np.max([ones[with_low_ace >> low & 31] for low in range(10)], axis=0)
    return most
