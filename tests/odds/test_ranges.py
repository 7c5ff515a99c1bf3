import pickle
from itertools import combinations

import pytest

from poker_ai.errors import PokerError, RangeError
from poker_ai.odds import Range, calculate_equity, notation, pot_odds


@pytest.mark.parametrize(
    ("text", "combos"),
    [
        *[("77+,ATs+,KTs+,QJs,AJo+,KQo", 128), ("A5s-A2s", 16), ("AA,AsAh,QQ+", 18), ("AK", 16), ("ako", 12)],
        *[("99-66", 24), ("A2s+ 22", 54), ("A♠K♥", 1), ("random", 1326), ("QQ+,KK:0", 12)],
    ],
)
def test_len_counts_combos(text, combos):
    assert len(Range(text)) == len(list(Range(text))) == combos


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("T8s+", "T8s,T9s"),
        ("66-99", "99 - 66"),
        ("T9s-87s", "T9s 98s 87s"),
        ("KAs", "AKs"),
        ("A10s", "ATs"),
        *[("As Kh", "KhAs"), ("As, Kh : 0.5", "KhAs:0.5"), ("[As Kd]", "AsKd"), ("['AA', 'KK']", "KK+")],
        *[("As Ks, Ah Kh", "AsKs,AhKh"), ("As Ks Ah Kh:0.5 QQ", "AsKs,AhKh:0.5,QQ")],
        *[("ace of spades, king of hearts", "AsKh"), ("[As Ks] [A♥ K♥]", "AsKs,AhKh")],
        *[("AKs:50%", "AKs:0.5"), ("AA@50,KK", "AA:0.5,KK"), ("AA @ 0.5 %", "AA:0.005")],
        ("QQ,[50]AKs,AQs[/50],[25.0]22[/25.0] 33", "QQ,AKs:0.5,AQs:0.5,22:0.25,33"),
        *[("(AA, KK)@50, QQ", "KK+:0.5,QQ"), ("{ QQ +; AKs }", "QQ+,AKs")],
        *[("Axs", "A2s+"), ("Kxs", "K2s+"), ("QXo", "Q2o+"), ("Ax", "A2+"), ("any two", "random")],
        *[("A5s-2s", "A5s-A2s"), ("A5-2s", "A5s-A2s"), ("A2-A5s", "A5s-A2s"), ("KQo-10o", "KTo+")],
        *[("99–66", "99-66"), ("T9s — 87s", "T9s-87s"), ("44-", "44-22"), ("A4s-", "A4s-A2s")],
        *[("15%", "77+,A7s+,K9s+,QTs+,JTs,ATo+,KTo+,QJo"), ("100%", "random"), ("0.1%", "AA")],
        *[("top 1%:0.5", "KK+:0.5"), ("1%-2.3%", "QQ-TT"), ("1-2.3%", "QQ-TT")],
    ],
)
def test_two_ways_to_write_a_range_are_equal(one, other):
    assert Range(one) == pickle.loads(pickle.dumps(Range(other)))


def test_a_combo_named_twice_has_the_later_weight():
    held = Range("AKs:0.5, AsKs:0.25, AhKh")
    assert [held.weight(hand) for hand in ("AdKd", "KsAs", "AhKh", "AhKd")] == [0.5, 0.25, 1, 0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        *[
            ("AKs:-1", "negative"),
            ("AKs:nan", "not a number"),
            ("AKs:inf", "infinite"),
            ("AKs:", "not a number"),
        ],
        *[("", "empty"), ("QQ+,AKx", '"AKx" is not'), ("AAs", "neither suited"), ("AsAs", "repeated")],
        *[
            ("A5s-K2s", "alike"),
            ("A5s-A2o", "alike"),
            ("AA-A2", "alike"),
            ("As", "not a hand"),
            (None, "is text"),
        ],
        *[("101%", "at most 100%"), ("[50]AKs", "not closed"), ("[50]AKs[/25]", "not closed")],
        *[("AA@0.5", "takes a percentage"), ("Axs+", "stands alone"), ("AA, As, Ks", "not a hand")],
        *[("A5s-2o", "alike"), ("99-6", "alike"), ("99-66s", "neither suited"), ("As-2s", "not a hand")],
    ],
)
def test_a_bad_range_names_its_fault(text, message):
    with pytest.raises(RangeError, match=message):
        Range(text)


def test_a_share_counts_down_the_hands_by_their_equity_against_three_random_ones():
    names = notation.BEST_FIRST.split()
    assert len(set(names)) == 169
    equities = [
        calculate_equity([name, *["random"] * 3], trials=40_000, seed=1).equities[0] for name in names[::4]
    ]
    assert all(better > worse - 0.01 for better, worse in combinations(equities, 2))
    assert all(abs(len(Range(f"{share}%")) - 13.26 * share) <= 6 for share in range(101))


@pytest.mark.parametrize(
    "text", ["AA,KK,AKs:50", "AKs:5 QQ", "(AKs,AQs):50,JJ", "AA:50%,AKs:50", "AA@50,AKs:50"]
)
def test_a_weight_that_may_be_a_percentage_or_a_multiple_is_refused(text):
    with pytest.raises(RangeError, match=r'"AKs:\d+" beside .*:50% or :0\.5.*AA:2,KK:1'):
        Range(text)


@pytest.mark.parametrize("text", ["AA:100,AKs:50", "AA:2,AKs", "AA:1.5,AKs:0.75,KK@0", "AA:200%,AKs"])
def test_weights_that_are_plainly_relative_are_taken_without_a_word(text, caplog):
    hands = Range(text)
    assert hands.weight("AsAh") == 2 * hands.weight("AsKs") and not caplog.records


def test_pot_odds_are_the_calls_share_of_the_final_pot():
    assert (pot_odds(150, 50), pot_odds(10, 0), pot_odds(0, 0)) == (0.25, 0, 0)
    for pot, cost in (-1, 1), ("1", 1), (1, float("nan")):
        with pytest.raises(PokerError):
            pot_odds(pot, cost)
