from itertools import combinations

import pytest

from poker_ai import ActionType, NpcContext, baseline, make_seeded_rng, weighted_pick

FACING = ["fold", "call", "raise"]


def chances(hole, board="", menu=FACING, **fields):
    context = NpcContext(hole_cards=hole, community_cards=board, **{"pot": 30, "cost_to_call": 10, **fields})
    context.rng = make_seeded_rng(1)
    decision = baseline(menu, context)
    reported = decision.reasoning.probabilities
    assert decision.action == weighted_pick(menu, reported, make_seeded_rng(1))
    return reported


def test_better_tier_folds_less_and_raises_more():
    rows = [chances(hole) for hole in ("AsAh", "AsQs", "8s8h", "3s3h", "7s2h")]
    assert [row["fold"] for row in rows] == sorted(row["fold"] for row in rows)
    assert [row["raise"] for row in rows] == sorted((row["raise"] for row in rows), reverse=True)
    assert rows[0]["fold"] == 0 and rows[-1]["fold"] > 0.9


def test_after_the_flop_the_price_decides():
    cheap, dear = (chances("9s8s", "9h 4d Kc", cost_to_call=cost)["fold"] for cost in (5, 60))
    assert cheap < 0.1 < 0.8 < dear


def test_more_aggression_means_more_raising():
    raises = [chances("AsQs", aggression=aggression)["raise"] for aggression in (0, 0.3, 0.7, 1)]
    assert raises[0] == 0 and raises == sorted(set(raises))


def test_any_menu_gets_chances_that_add_up_to_one():
    for menu in (menu for size in range(1, 7) for menu in combinations(ActionType, size)):
        reported = chances("Ks9h", menu=menu, aggression=0)
        assert set(reported) <= set(menu) and sum(reported.values()) == pytest.approx(1)
