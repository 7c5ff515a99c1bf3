import random

import numpy as np
import pytest

from poker_ai import PokerError, icm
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
