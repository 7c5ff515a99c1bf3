"""What the tests of the kernel, hands and odds share: every path, and slow answers that are plainly right."""

from collections import Counter
from itertools import combinations, product
from math import prod

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.cards import CARDS, parse_cards
from poker_ai.odds import Range

C_PATHS = kernel.available_paths()[:-1]
needs_c = pytest.mark.skipif(not C_PATHS, reason="the C kernel was not built")


@pytest.fixture(params=kernel.available_paths())
def kernel_path(request):
    with kernel.use_path(request.param):
        yield request.param


def random_hands(seed, count, size):
    decks = np.tile(np.arange(52, dtype=np.uint8), (count, 1))
    return np.random.default_rng(seed).permuted(decks, axis=1)[:, :size].copy()


def worth_of_five(cards):
    """The category, from 0 for a high card to 9 for a royal flush, and then the values that break ties."""
    counts = Counter(CARDS[card].high_value for card in cards)
    values = sorted(counts, key=lambda value: (counts[value], value), reverse=True)
    if values == [14, 5, 4, 3, 2]:
        values = [5, 4, 3, 2, 1]
    flush = len({CARDS[card].suit for card in cards}) == 1
    if len(values) == 5 and values[0] - values[4] == 4:
        return (4 if not flush else 9 if values[0] == 14 else 8), *values
    sets = {(4, 1): 7, (3, 2): 6, (3, 1, 1): 3, (2, 2, 1): 2, (2, 1, 1, 1): 1}
    return sets.get(tuple(sorted(counts.values(), reverse=True)), 5 * flush), *values


def worth(cards):
    return max(map(worth_of_five, combinations(cards, 5)))


def plain_equity(players, board="", dead=""):
    """[player, (wins, ties, equity)], from every deal in turn."""
    board, dead = parse_cards(board), parse_cards(dead)
    ranges = [Range(player) for player in players]
    sums, total = np.zeros((len(players), 3)), 0.0
    for hands in product(*ranges):
        gone = [*board, *dead, *(card for hand in hands for card in hand)]
        if len(set(gone)) < len(gone):
            continue
        weight = prod(held.weight(hand) for held, hand in zip(ranges, hands, strict=True))
        for runout in combinations(sorted(set(range(52)) - set(gone)), 5 - len(board)):
            strengths = [kernel.plain_strength([*hand, *board, *runout]) for hand in hands]
            winners = [seat for seat, strength in enumerate(strengths) if strength == max(strengths)]
            for seat in winners:
                sums[seat, int(len(winners) > 1)] += weight
                sums[seat, 2] += weight / len(winners)
            total += weight
    return sums / total
