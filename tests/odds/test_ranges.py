import pickle

import pytest

from poker_ai.errors import PokerError, RangeError
from poker_ai.odds import Range, pot_odds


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
        ("As Kh", "KhAs"),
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
    ],
)
def test_a_bad_range_names_its_fault(text, message):
    with pytest.raises(RangeError, match=message):
        Range(text)


def test_pot_odds_are_the_calls_share_of_the_final_pot():
    assert (pot_odds(150, 50), pot_odds(10, 0), pot_odds(0, 0)) == (0.25, 0, 0)
    for pot, cost in (-1, 1), ("1", 1), (1, float("nan")):
        with pytest.raises(PokerError):
            pot_odds(pot, cost)
