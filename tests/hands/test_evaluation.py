import pickle
from itertools import chain, combinations
from math import comb

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.cards import CARDS, CODES, DECK_IDS, parse_cards
from poker_ai.errors import CardError, PokerError
from poker_ai.hands import (
    HandRank,
    classify_starting_hand,
    equity_for_rank,
    estimate_equity,
    evaluate_hand,
    hand_strength,
    hand_strengths,
    holdem,
)
from tests.kernel.plain import C_PATHS, random_hands, worth


@pytest.mark.parametrize(
    ("board", "best_first"),
    [
        ("2d 3h 4s 9c Kd", ["5h6h", "Ac5c", "KsKh"]),
        ("Qd Jd 9d Kc 6d", ["Qc7d", "5dAh"]),
        ("8s 8h 8d 5c 5d", ["9s9h", "5h2c"]),
        ("10s Jd Qc 6d 5c", ["9hKs", "9sAh"]),
    ],
)
def test_the_better_hand_wins(board, best_first):
    values = [evaluate_hand(f"{hole} {board}") for hole in best_first]
    assert all(better > worse for better, worse in combinations(values, 2))


@pytest.mark.parametrize(
    ("board", "one", "other"), [("5c 6d 7h 8s 9c", "AhKh", "2c2d"), ("6c Qc Ad 6s Ac", "TdJs", "3s3d")]
)
def test_cards_outside_the_best_five_break_no_tie(board, one, other):
    assert len({evaluate_hand(f"{one} {board}"), evaluate_hand(f"{other} {board}")}) == 1


@pytest.mark.parametrize(
    ("cards", "rank", "best", "description"),
    [
        ("2c 9d As Kh 7s 4d 3c", "HIGH_CARD", "As Kh 9d 7s 4d", "Ace high"),
        ("6c 6d As Kh 7s", "PAIR", "6c 6d As Kh 7s", "Pair of Sixes"),
        ("3s 3d 6c Qc Ad 6s Ac", "TWO_PAIR", "Ac Ad 6s 6c Qc", "Two pair, Aces and Sixes"),
        ("7s 7h 7d Ac 2d 9h", "THREE_OF_A_KIND", "7s 7h 7d Ac 9h", "Three of a kind, Sevens"),
        ("Ac 5c 2d 3h 4s 9c Kd", "STRAIGHT", "5c 4s 3h 2d Ac", "Straight, Five high"),
        ("Qd Jd 9d Kc 6d 7d 2d", "FLUSH", "Qd Jd 9d 7d 6d", "Flush, Queen high"),
        ("As Ad 4s 4h 4d", "FULL_HOUSE", "4s 4h 4d As Ad", "Fours full of Aces"),
        ("5h 2c 8s 8h 8d 5c 5d", "FULL_HOUSE", "8s 8h 8d 5h 5c", "Eights full of Fives"),
        ("9s 9h 9c 9d 2s 2h Kd", "FOUR_OF_A_KIND", "9s 9h 9c 9d Kd", "Four of a kind, Nines"),
        ("As 2s 3s 4s 5s 6d Ks", "STRAIGHT_FLUSH", "5s 4s 3s 2s As", "Straight flush, Five high"),
        ("9s Ts Js Qs Ks As", "ROYAL_FLUSH", "As Ks Qs Js Ts", "Royal flush"),
    ],
)
def test_a_hand_has_its_rank_best_five_and_name(cards, rank, best, description):
    value = evaluate_hand(cards)
    assert (value.rank.name, list(value.cards), value.description) == (rank, parse_cards(best), description)


@pytest.mark.parametrize("size", [5, 6, 7])
def test_strengths_are_in_the_order_of_the_rules(size):
    hands = random_hands(size, 1500, size).tolist()
    pairs = sorted({(worth(hand), hand_strength(hand)) for hand in hands})
    assert [strength for _, strength in pairs] == sorted({strength for _, strength in pairs})
    assert len({by_rules for by_rules, _ in pairs}) == len(pairs)
    assert all(evaluate_hand(hand).rank == worth(hand)[0] for hand in hands[:200])


def test_every_spelling_has_the_same_strength():
    for hand in random_hands(0, 300, 7):
        codes = [CODES[card] for card in hand]
        spellings = [
            hand,
            tuple(CARDS[card] for card in hand),
            [DECK_IDS[card] for card in hand],
            iter(codes),
        ]
        spellings += ["".join(codes), ", ".join(codes).upper().replace("T", "10"), "\t".join(codes)]
        assert set(map(hand_strength, spellings)) == {kernel.plain_strength(hand.tolist())}


@pytest.fixture(scope="module")
def fives():
    """Every five cards, so ordered that those from the lowest n come first."""
    cards = np.fromiter(chain.from_iterable(combinations(range(51, -1, -1), 5)), np.uint8)
    return cards.reshape(-1, 5)[::-1].copy()


def test_five_cards_have_7462_strengths_each_in_the_order_of_the_rules(kernel_path, fives):
    _, firsts = np.unique(hand_strengths(fives), return_index=True)
    by_rules = [worth(hand) for hand in fives[firsts].tolist()]
    assert len(by_rules) == 7462
    assert by_rules == sorted(set(by_rules))


@pytest.mark.parametrize("path", C_PATHS)
@pytest.mark.slow
def test_all_seven_card_hands_have_the_known_counts(path, fives):
    hands = np.hstack([fives, fives[:, :2]])
    at_least, distinct = np.zeros(10, np.int64), np.zeros(0, np.int32)
    with kernel.use_path(path):
        for low, high in combinations(range(5, 52), 2):
            some = hands[: comb(low, 5)]
            some[:, 5], some[:, 6] = low, high
            strengths = np.sort(hand_strengths(some))
            at_least += len(some) - np.searchsorted(strengths, np.array(kernel.CATEGORY_FLOORS, np.int32))
            distinct = np.union1d(distinct, strengths[np.diff(strengths, prepend=np.int32(0)) != 0])
    assert at_least[0] == 133_784_560
    assert (-np.diff(at_least, append=0)).tolist() == [
        *(23_294_460, 58_627_800, 31_433_400, 6_461_620, 6_180_020),
        *(4_047_644, 3_473_184, 224_848, 41_584 - 4_324, 4_324),
    ]
    assert len(distinct) == 4824


@pytest.mark.parametrize("dtype", ["u1", "i1", "i2", "u4", ">i4", "i8", "u8", object])
def test_an_array_of_any_whole_numbers_and_strides_will_do(kernel_path, dtype):
    hands = random_hands(2, 600, 14).astype(dtype)[::-2, ::2]
    assert hand_strengths(hands).tolist() == [hand_strength(hand) for hand in hands.tolist()]
    assert hand_strengths(hands[:0]).shape == (0,)


@pytest.mark.parametrize(
    ("card", "message"), [(0, "repeated"), (52, "joker"), (-1, "not a card"), (260, "not a card")]
)
def test_the_first_bad_row_of_an_array_is_named(kernel_path, card, message):
    hands = np.tile(np.arange(7), (700, 1))
    hands[[517, 600], 4] = card
    with pytest.raises(CardError, match=f"Row 517: .*{message}"):
        hand_strengths(hands)


@pytest.mark.parametrize(
    "array", [np.zeros((2, 4), int), np.arange(7), np.ones((2, 7)), [[0] * 7, [0]], None, "As"]
)
def test_an_array_of_the_wrong_shape_or_type_is_refused(array):
    with pytest.raises(CardError, match="Expected an array"):
        hand_strengths(array)


@pytest.mark.parametrize("evaluate", [hand_strength, evaluate_hand])
@pytest.mark.parametrize(
    "cards", ["AsKsQsJs", list(range(8)), "AsAsQsJsTs", [0, 1, 2, 3, 52], [True, 2, 3, 4, 5], None]
)
def test_what_is_not_a_hand_is_refused(evaluate, cards):
    with pytest.raises(CardError):
        evaluate(cards)


def test_hand_strength_can_be_sent_to_another_process():
    assert pickle.loads(pickle.dumps(hand_strength)) is hand_strength


def test_holdem_reads_seven_cards_in_any_case_and_ignores_other_arguments():
    assert holdem("4C 10d AS 2h 3H 9c kD", 1, 2) == hand_strength("4c Td As 2h 3h 9c Kd")


@pytest.mark.parametrize("last", ["", " 4C", " 4DD", " K10", " KD QD", " 1D", " K♦", "KD", " KD\n"])
def test_holdem_gives_none_for_anything_else(last):
    assert holdem("4C 10D AS 2H 3H 9C" + last) is None
    assert holdem(None) is holdem(["4C"] * 7) is holdem() is None


@pytest.mark.parametrize(
    ("cards", "tier"),
    [
        ("AsAh", "premium"),
        ("KdAs", "premium"),
        ("JsTs", "strong"),
        ("7s6s", "moderate"),
        ("2s2h", "weak"),
        ("7s2h", "trash"),
        ("As", "trash"),
        ([], "trash"),
    ],
)
def test_starting_hands_have_tiers(cards, tier):
    assert classify_starting_hand(cards) == tier


def test_rough_equity_rises_with_the_rank():
    figures = [equity_for_rank(rank) for rank in HandRank]
    assert figures == sorted(set(figures))
    assert (figures[0], figures[-1], equity_for_rank("full_house")) == (0.10, 1.0, figures[6])
    assert (estimate_equity("AsAh", []), estimate_equity("AsAh", "2c7d9h")) == (0, figures[1])
    with pytest.raises(PokerError, match='Did you mean "flush"'):
        equity_for_rank("flsh")
