"""Every path against plain answers, and against the others."""

from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.cards import parse_cards
from poker_ai.errors import CardError, EquityError
from poker_ai.hands import hand_strengths
from poker_ai.kernel.layout import WHOLE_POT, card_masks
from poker_ai.odds import calculate_equity
from tests.kernel.plain import C_PATHS, needs_c, random_hands

MASKS = card_masks(kernel.HOLDINGS)
APART = MASKS[:, None] & MASKS == 0


def test_holdings_are_in_the_order_of_combinations():
    pairs = list(combinations(range(52), 2))
    assert kernel.HOLDINGS.tolist() == [list(pair) for pair in pairs]
    assert [kernel.holding_index(high, low) for low, high in pairs] == list(range(1326))


@pytest.mark.parametrize("size", [5, 6, 7])
def test_strengths_agree_with_plain_python(kernel_path, size):
    few_ranks, two_suits = [c for c in range(52) if c % 13 < 5], list(range(26))
    generator = np.random.default_rng(size)
    crowded = [
        generator.permuted(np.tile(pool, (1500, 1)), axis=1)[:, :size] for pool in (few_ranks, two_suits)
    ]
    hands = np.vstack([random_hands(size, 1501, size), *crowded])
    expected = [kernel.plain_strength(hand) for hand in hands.tolist()]
    assert hand_strengths(hands).tolist() == expected
    assert hand_strengths(hands.astype(np.uint8)).tolist() == expected


@pytest.mark.parametrize(
    ("board", "runouts"),
    [
        ("Qs7h2s", ["3s4s", "AsKd", "7d7c", "QhQd", "QcQd"]),
        ("9s8s7s", ["6s5s", "Ts2d", "2h2d"]),
        ("9s8s7s", [""]),
        ("AsAhAd", ["Ac"]),
        ("As2s3s9s", [""]),
        ("AsKsQsJsTs", [""]),
    ],
)
@pytest.mark.parametrize("share_held", [1, 0.5, 0.02])
def test_a_sweep_agrees_with_comparing_every_pair(kernel_path, board, runouts, share_held):
    board, runouts = parse_cards(board), [parse_cards(runout) for runout in runouts]
    generator = np.random.default_rng(1)
    weights = generator.integers(kernel.MAX_WEIGHT - 999, kernel.MAX_WEIGHT + 1, 1326)
    weights *= generator.random(1326) < share_held
    held = weights > 0
    share, total, square = np.zeros((3, 1326))
    for runout in runouts:
        live = MASKS & sum(1 << card for card in board + runout) == 0
        strengths = np.zeros(1326, np.int32)
        strengths[live] = [kernel.plain_strength(board + runout + h) for h in kernel.HOLDINGS[live].tolist()]
        meets = APART[:, held] & live[:, None] & live[held]
        points = (strengths[:, None] >= strengths[held]).view(np.uint8) + (
            strengths[:, None] > strengths[held]
        )
        some, whole = (
            np.einsum("ij,j", table, weights[held]) for table in (meets * points, meets * np.uint8(2))
        )
        share, total = share + some, total + whole
        square += some.astype(float) * some / np.maximum(whole, 1)
    swept = kernel.sweep(kernel.rank_runouts(board, np.array(runouts, np.uint8)), weights)
    for found, expected in zip(swept, (share, total, square), strict=True):
        assert np.array_equal(found, expected)


def test_ranked_runouts_are_read_only(kernel_path):
    assert not any(array.flags.writeable for array in kernel.rank_runouts([0, 1, 2], [[3, 4]]))


@pytest.mark.parametrize(
    ("board", "runouts"),
    [
        ([0, 1], [[3, 4]]),
        ([0, 1, 1], [[3]]),
        ([0, 1, 52], [[3]]),
        ([0, 1, 2], [[2]]),
        ([0, 1, 2], [[3, 3]]),
        ([0, 1, 2], [[3, 4, 5]]),
        ([0, 1, 2], [3, 4]),
        ([0, 1, 2], [[259]]),
        ([0, 1, 2], [[3.5]]),
        (None, [[3]]),
    ],
)
def test_bad_runouts_are_refused(kernel_path, board, runouts):
    with pytest.raises(CardError):
        kernel.rank_runouts(board, runouts)


@pytest.mark.parametrize("weights", [[1] * 1325, [-1] * 1326, [2**20 + 1] * 1326, [0.5] * 1326, None])
def test_bad_weights_are_refused(weights):
    with pytest.raises(EquityError):
        kernel.sweep(kernel.rank_runouts([0, 1, 2], [[3]]), weights)


@pytest.mark.parametrize("board_size", range(6))
@pytest.mark.parametrize("players", [2, 3, 10])
def test_counting_by_class_agrees_with_ranking_every_runout(kernel_path, board_size, players):
    for deck in random_hands(board_size, 3, 52):
        live, board, hands = deck[:16], deck[16 : 16 + board_size], deck[21 : 21 + 2 * players]
        dead = np.concatenate([deck[16 + board_size : 21], deck[21 + 2 * players :]])
        boards = np.array([[*board, *runout] for runout in combinations(live, 5 - board_size)])
        strengths = np.array(
            [
                hand_strengths(np.hstack([boards, np.tile(hand, (len(boards), 1))]))
                for hand in hands.reshape(-1, 2)
            ]
        )
        wins = strengths == strengths.max(axis=0)
        winners = wins.sum(axis=0)
        expected = np.array(
            [wins @ count for count in (1 * (winners == 1), 1 * (winners > 1), WHOLE_POT // winners)]
        )
        assert (
            kernel.active().showdowns(bytes(board), bytes(dead), hands[None])[0].tolist()
            == expected.T.tolist()
        )


@needs_c
@pytest.mark.parametrize("trials", [1, 33, 4096, 9001])
@pytest.mark.parametrize(
    "players", [["AsAh", "KsKh"], ["QQ+,AKs:0.3", "22+,A2s+"], ["AsKs", "22+", "A2+", "T9s", *["random"] * 6]]
)
def test_the_c_paths_draw_the_same_samples(players, trials):
    results = []
    for path in C_PATHS:
        with kernel.use_path(path):
            results.append(calculate_equity(players, "7d", "2c", trials=trials, seed=5))
    assert all(result == results[0] for result in results)
    assert sum(results[0].equities) == pytest.approx(1)


def test_threads_may_call_the_kernel_at_once(kernel_path):
    ranked = kernel.rank_runouts([0, 1, 2], random_hands(1, 4, 52)[:, :0])

    def work(seed):
        weights = np.random.default_rng(seed).integers(0, 99, 1326)
        sampled = calculate_equity(["QQ+", "random"], trials=5000, seed=seed)
        return kernel.sweep(ranked, weights).share.tolist(), sampled

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [work(seed) for seed in range(8)]
