import math
import random

import pytest

from poker_ai import StrategyError, make_seeded_rng, pick_action, weighted_pick

MENU = ["fold", "call", "raise"]


def test_first_preferred_action_on_the_menu_else_the_first_on_it():
    assert pick_action(MENU, ["check", "raise", "call"]) == "raise"
    assert pick_action(MENU, ["check"]) == "fold"


@pytest.mark.parametrize(("draw", "action"), [(0, "raise"), (0.74, "raise"), (0.75, "call"), (1, "call")])
def test_buckets_lie_in_the_order_of_the_weights(draw, action):
    weights = {"check": 9, "raise": 3, "call": 1, "fold": 0}
    for form in (weights, [{"action": name, "weight": weight} for name, weight in weights.items()]):
        draws = [draw]
        assert weighted_pick(MENU, form, draws.pop) == action
        assert not draws


def test_with_no_bucket_it_is_the_first_on_the_menu():
    assert weighted_pick(MENU, {"check": 1, "call": -1}) == "fold"


def test_only_a_missing_rng_uses_the_random_module():
    before, weights = random.getstate(), dict.fromkeys(MENU, 1)
    runs = [[weighted_pick(MENU, weights, rng) for _ in range(30)] for rng in map(make_seeded_rng, (1, 1, 2))]
    weighted_pick(MENU, weights, random.Random(1))
    assert runs[0] == runs[1] != runs[2] and random.getstate() == before
    weighted_pick(MENU, weights)
    assert random.getstate() != before


@pytest.mark.parametrize(
    ("menu", "weights"),
    [([], {"call": 1}), ("call", {}), (MENU, {"call": math.nan}), (MENU, ["call"]), (MENU, 3)],
)
def test_empty_menu_and_bad_weights_are_errors(menu, weights):
    with pytest.raises(StrategyError):
        weighted_pick(menu, weights)


def test_what_is_no_generator_or_no_preference_is_an_error():
    with pytest.raises(StrategyError, match="rng"):
        weighted_pick(MENU, {"call": 1}, 42)
    with pytest.raises(StrategyError, match="preferred"):
        pick_action(MENU, None)
