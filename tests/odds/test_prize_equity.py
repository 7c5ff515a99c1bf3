import random

import numpy as np
import pytest

from poker_ai import PokerError, icm
from poker_ai.odds import bubble_factors as prizes, large_field, prize_equity
from tests.solver.plain_push_or_fold import by_enumeration


def test_it_agrees_with_every_order_of_finishing():
    rng = random.Random(1)
    for _ in range(200):
        stacks = [rng.randint(1, 10 ** rng.randint(1, 7)) for _ in range(rng.randint(1, 7))]
        payouts = sorted((rng.randint(1, 100) for _ in range(rng.randint(1, 6))), reverse=True)
        assert icm(stacks, payouts) == pytest.approx(by_enumeration(stacks, payouts), rel=1e-9, abs=1e-9)


def test_a_field_of_two_hundred_is_paid_the_whole_pool_in_the_order_of_its_stacks():
    stacks, payouts = np.arange(1, 201) * 37, [1000 / place for place in range(1, 31)]
    shares = icm(stacks, payouts)
    assert sum(shares) == pytest.approx(sum(payouts), rel=1e-10)
    assert shares == sorted(shares)
    assert icm([5] * 200, payouts) == pytest.approx([sum(payouts) / 200] * 200)


def test_those_with_no_chips_share_the_last_places():
    assert icm([10, 0, 0], [50, 30, 20]) == pytest.approx([50, 25, 25])


@pytest.mark.parametrize(
    ("stacks", "payouts", "says"),
    [
        ([], [1], "stacks should have at least one"),
        ([1, 2], [], "payouts should have at least one"),
        ([0, 0], [1], "somebody must have chips"),
        ([1, -2], [1], r"stacks\[1\] should be a number"),
        ([1, 2], [float("nan")], r"payouts\[0\] should be a number"),
        ([1, True], [1], r"stacks\[1\]"),
        ("12", [1], "should be a list"),
        ([1] * 2001, [1], "at most 2000"),
    ],
)
def test_bad_input_is_refused(stacks, payouts, says):
    with pytest.raises(PokerError, match=says):
        icm(stacks, payouts)


FIELDS = {
    "equal stacks": lambda count: np.ones(count),
    "a spread": lambda count: np.arange(1.0, count + 1),
    "stacks of every size": lambda count: np.geomspace(1, 10**15, count),
    "one giant": lambda count: np.append(np.ones(count - 1), 10**12),
    "one short stack": lambda count: np.append(np.full(count - 1, 10**12), 1),
}


@pytest.mark.parametrize("field", FIELDS)
@pytest.mark.parametrize(("count", "paid"), [(2, 2), (9, 3), (100, 50), (100, 100)])
def test_the_sum_for_a_large_field_agrees_with_the_plain_one(field, count, paid, monkeypatch):
    stacks, payouts = FIELDS[field](count), np.random.default_rng(1).random(paid)
    monkeypatch.setattr(prize_equity, "LARGE_FIELD", np.inf)
    plain = icm(stacks, payouts)
    monkeypatch.setattr(prize_equity, "LARGE_FIELD", 0)
    assert icm(stacks, payouts) == pytest.approx(plain, rel=0, abs=1e-10)


@pytest.mark.parametrize("field", FIELDS)
def test_the_largest_field_is_paid_its_pool_with_work_in_proportion_to_its_players(field, monkeypatch):
    class Counted(large_field.RungBy):
        def __init__(self, rates, time):
            super().__init__(rates, time)
            products.append(self._factors.size)

    products, payouts = [], 1000 / np.arange(1, 2001)
    monkeypatch.setattr(large_field, "RungBy", Counted)
    assert sum(icm(FIELDS[field](2000), payouts)) == pytest.approx(payouts.sum(), rel=1e-10)
    assert 0 < sum(products) < 2000 * 25_000  # the plain sum makes 2000 * 2000 for each of 1,000 instants


@pytest.mark.parametrize("stacks", [(400, 120, 120, 60), (20, 20, 600, 200), (120, 200, 90)])
def test_an_all_in_is_counted_in_small_pots_against_the_same_players(stacks, monkeypatch):
    monkeypatch.setattr(prizes, "CHIPS_COUNT", 0)
    payouts, seats = (50, 30, 20), np.eye(len(stacks))

    def gain(seat, winner, loser, chips):
        after = stacks + chips * (seats[winner] - seats[loser]) + 1e-9
        return (by_enumeration(after, payouts)[seat] - by_enumeration(stacks, payouts)[seat]) / chips

    stake, small = min(stacks[:2]), 0.01
    right = [
        gain(0, 0, 1, stake) / gain(0, 0, 1, small),
        gain(1, 0, 1, stake) / gain(1, 1, 0, small),
        gain(2, 0, 1, stake) / ((gain(2, 2, 0, small) + gain(2, 2, 1, small)) / 2),
    ]
    assert prizes.all_ins(payouts, stacks, [])[0, 1, :3] == pytest.approx(right, rel=0.03)


def test_a_brain_values_a_large_field_as_the_plain_sum_does(monkeypatch):
    def gains():
        return prizes.bubble_factors(1000 / np.arange(1, 251), [900, 400, 50], range(100, 400))

    monkeypatch.setattr(prizes, "one_more_clock", None)  # which costs players times prizes
    quick = gains()
    monkeypatch.undo()
    monkeypatch.setattr(prizes, "LARGE_FIELD", np.inf)
    assert quick == pytest.approx(gains(), rel=1e-8, abs=1e-8)
