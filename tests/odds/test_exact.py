import random

import numpy as np
import pytest

from poker_ai import kernel
from poker_ai.errors import PokerError
from poker_ai.odds import (
    calculate_combo_equity,
    calculate_combo_equity_exact,
    calculate_equity,
    calculate_range_equity,
    holding_equities,
)
from poker_ai.odds.holdings import quick_equity
from tests.kernel.plain import plain_equity

BOARD = "2c 7d 9h Js 3s"


@pytest.mark.parametrize(
    ("players", "board", "equities"),
    [
        (["AsAh,8s8h", "AsKs,AhKh,QsQh"], BOARD, [0.75, 0.25]),
        (["AsAh", "KsKh", "QdJd"], "2c 7d Ts", [0.837209, 0.073090, 0.089701]),
        (["QQ+,AKs", "22+,A2s+,KTs+,ATo+"], "Qs 7h 2s", [0.761838, 0.238162]),
        ([["ace_of_spades", "ace_of_hearts"], "Ks Kh"], "", [0.826366, 0.173634]),
    ],
)
def test_known_equities(kernel_path, players, board, equities):
    result = calculate_equity(players, board)
    assert result.equities == pytest.approx(equities, abs=5e-7)
    assert (result.exact, result.standard_error) == (True, 0)


QUESTIONS = [
    (["AA:0.3,AKs,QsJs:2", "AKs:0.7,AsQs,KK:0.001"], "Ks Ts 4d 4h", "2c"),
    (["TT+:0.3,AKs,AQo:1e-9", "88+,AJs+:0.7,KQs"], "Ks Ts 4s 4h Jd", "Ac"),
    (["AKs", "AsAh:0.5,KK", "AKo:0.1,5s4s"], "Kd 3s 2s 9c", ""),
    (["random", "AsAh", "7s7h,9s9d:0.2"], BOARD, "4d"),
    (["AKs:0.5,AsKh", "QQ"], "Jd 9c", " ".join(rank + suit for rank in "2345678T" for suit in "shdc")),
]


@pytest.mark.parametrize("question", QUESTIONS)
def test_every_path_agrees_with_plain_enumeration_and_with_the_others_to_the_bit(question):
    results = []
    for threads, path in enumerate(kernel.available_paths(), 1):
        with kernel.use_path(path):
            results.append(calculate_equity(*question, threads=threads))
    assert all(result == results[0] for result in results)
    found = np.array([results[0].wins, results[0].ties, results[0].equities]).T
    assert found == pytest.approx(plain_equity(*question), abs=1e-12)


def test_merging_renamed_suits_changes_nothing():
    hands = ["AsKs", "AhKh", "AdKd", "AcKc"]
    each = [calculate_equity([hand, "QsQh"], dead="2c").equities[0] for hand in hands]
    assert calculate_equity(["AKs", "QsQh"], dead="2c").equities[0] == pytest.approx(sum(each) / 4, abs=1e-12)


@pytest.mark.parametrize("trials", [None, 1000])
@pytest.mark.parametrize(
    ("players", "known", "message"),
    [
        (["AsAh", "AsKs"], {}, "cannot be dealt together.*both need As"),
        (["AA"] * 3, {}, "cannot be dealt together"),
        (["A2+"] * 9, {}, "cannot be dealt together"),
        (["AsAh", "KK"], {"board": "As2c3c"}, "As is on the board"),
        (["AA", "KK"], {"dead": "KsKhKd"}, "Ks Kh Kd are dead"),
        (["AA", "KK"], {"board": "2c3c4c", "dead": "2c"}, "2c is repeated"),
        (["AA", "KK"], {"board": range(1, 7)}, "at most 5"),
        (["random"] * 10, {"dead": range(28)}, "Too few cards"),
        (["AA", "KK:0"], {}, "no hand with a weight"),
        (["AA", "KK:-1"], {}, "Player 2.*negative"),
        (["AA", ["Ks"]], {}, "Player 2: a hand is 2 cards"),
        (["AA"], {}, "2 to 10 players, not 1"),
        (["random"] * 11, {}, "2 to 10 players, not 11"),
        ("AsAh,KsKh", {}, "are a list"),
        (["AA", "KK"], {"threads": 0}, "threads"),
    ],
)
def test_an_impossible_question_names_its_cause(players, known, message, trials):
    with pytest.raises(PokerError, match=message):
        calculate_equity(players, **known, trials=trials)


@pytest.mark.parametrize("players", [["random"] * 2, ["22+"] * 4, ["random"] * 10])
def test_too_large_a_job_is_refused_naming_trials(players):
    with pytest.raises(PokerError, match="trials"):
        calculate_equity(players)


def test_a_job_is_sized_by_the_deals_that_fit_together():
    players = ["QQ+"] * 6 + ["JJ", "TsTh,TdTc,9s9h"]  # 612 million ways to pick, and 349,920 deals
    equities = calculate_equity(players, "2c 3d 7h 8s 4s").equities
    assert equities == pytest.approx([1 / 6] * 6 + [0, 0])


def test_each_holding_has_its_equity_against_a_range(kernel_path):
    against, board, dead = "AsAh:0.3,AsJs:1e-12,AsQd", "Ks 7s 2d 9c", "3c"
    equities = holding_equities(against, board, dead)
    assert (
        np.isnan(equities).sum() == 1326 - 46 * 45 // 2
    )  # five cards are known, and the As blocks the range
    for hand, first, second in ("AhQd", 13, 50), ("7h7d", 19, 45), ("5s4s", 4, 3):
        expected = plain_equity([hand, against], board, dead)[0, 2]
        assert equities[kernel.holding_index(first, second)] == pytest.approx(expected, abs=1e-12)
    with pytest.raises(PokerError, match="3 to 5"):
        holding_equities("AA", "")


def test_the_string_functions_give_six_decimals():
    assert calculate_combo_equity_exact("AsAh,KsKh", "2c,7d,Ts", "Qc") == "0.914376,0.085624"
    assert calculate_combo_equity_exact("AsAh,KsKh", "", "") == "0.826366,0.173634"
    assert calculate_combo_equity("AsAh,KsKh", "", "", 200_000, seed=1).startswith("0.82")
    assert calculate_range_equity("AsKs:1.0,AsKh:0.5|QhQd:1.0", BOARD, "", 10) == "0.000000,1.000000"
    for function in calculate_combo_equity, calculate_combo_equity_exact, calculate_range_equity:
        with pytest.raises(PokerError, match="split by"):
            function("AsAh")


@pytest.mark.parametrize(("cards", "error"), [(3, 0.035), (4, 1e-9), (5, 1e-9)])
def test_a_quick_equity_is_near_the_exact_one(cards, error):
    for seed in range(5):
        first, second, *board = random.Random(seed).sample(range(52), 2 + cards)
        exact = calculate_equity([[first, second], "random"], board).equities[0]
        assert quick_equity((first, second), tuple(board)) == pytest.approx(exact, abs=error)
