"""`hard` with short stacks and with prizes, against a plain solver."""

import numpy as np
import pytest

from poker_ai import PokerError, policy
from poker_ai.brains.holdings import STARTING_HAND_OF
from tests.brains.pro.spots import ALL_IN, BLIND, FOLD, Situation, going_on, share_going_on
from tests.solver.plain_push_or_fold import Game, tables

PRIZES, SEATS = (50, 30, 20), (1, 1, 1)


def by_starting_hand(chances):
    return np.bincount(STARTING_HAND_OF, chances) / np.bincount(STARTING_HAND_OF)


def facing_a_shove(stacks, shover, caller, payouts=None, ante=0.0):
    """Stacks are in big blinds, in the order of acting. All but the shover fold round to the caller."""
    chips = [round(stack * BLIND) for stack in stacks]
    seated = chips[::-1] if len(chips) == 2 else chips[-2:] + chips[:-2]
    moves = [ALL_IN if seat == shover else FOLD for seat in range(caller)]
    return Situation(tuple(seated), tuple(moves), ante=round(ante * BLIND), payouts=payouts and list(payouts))


def test_the_referee_finds_the_published_equilibrium_at_ten_big_blinds():
    game = Game([10, 10]).solve()
    assert game.share(game.shoves[0]) == pytest.approx(0.583, abs=0.01)
    assert game.share(game.calls[0, 1]) == pytest.approx(0.374, abs=0.01)


def short_of_the_limit(request, is_known):
    """Where the networks are known to miss. A refit that meets the limit must take the mark away."""
    request.applymarker(pytest.mark.xfail(is_known, strict=True, reason="see docs/reference/strength.md"))


@pytest.mark.parametrize("depth", [2, 3, 4.5, 6, 8, 10, 12, 13, 15, 17, 20, 22, 25])
@pytest.mark.parametrize(("seats", "ante"), [(2, 0), (2, 0.12), (6, 0), (9, 0.12)])
def test_the_best_shover_gains_under_three_big_blinds_in_a_hundred(depth, seats, ante):
    calls = by_starting_hand(
        going_on(facing_a_shove([depth] * seats, seats - 2, seats - 1, ante=ante).plan())
    )
    game, pair = Game([depth] * seats, ante=ante).solve(200, first=seats - 2), (seats - 2, seats - 1)
    fair = game.best_small_blind(game.calls[pair])
    assert game.best_small_blind(calls) <= max(fair, 0) + 3


BUBBLES = {
    "even": ((10, 10, 10, 10), PRIZES),
    "the leader first": ((40, 12, 12, 6), PRIZES),
    "the leader in the small blind": ((5, 15, 45, 18), PRIZES),
    "the leader in the big blind": ((8, 12, 14, 40), PRIZES),
    "two nearly out": ((2, 2, 60, 20), PRIZES),
    "two prizes": ((12, 20, 9), (65, 35)),
    "five left": ((9, 14, 20, 7, 16), PRIZES),
    "a satellite": ((10, 10, 10, 10), SEATS),
    "an uneven satellite": ((4, 25, 16, 12), SEATS),
    "a larger satellite": ((15, 6, 12, 20, 9), (1, 1, 1, 1)),
}


MISSED = {"two prizes"}


@pytest.mark.parametrize("ante", [0, 0.1])
@pytest.mark.parametrize("name", BUBBLES)
@pytest.mark.slow
def test_with_prizes_it_calls_a_shove_about_as_often_as_the_equilibrium(name, ante, request):
    short_of_the_limit(request, name in MISSED)
    stacks, payouts = BUBBLES[name]
    game, last = Game(stacks, payouts, ante).solve(), len(stacks) - 1
    for shover in range(last):
        calls = by_starting_hand(going_on(facing_a_shove(stacks, shover, last, payouts, ante).plan()))
        right = game.share(game.calls[shover, last])
        assert tables()[0] @ calls == pytest.approx(right, rel=0.25, abs=0.02), shover


@pytest.mark.parametrize("depth", [12, 13])
def test_an_ace_calls_a_shove_from_the_small_blind(depth):
    assert facing_a_shove([depth] * 6, 4, 5).plan(hole=["As", "7d"]).probabilities["call"] == 1


@pytest.mark.parametrize("level", ["normal", "hard"])
@pytest.mark.parametrize(("shover", "share"), [(0, 0.10), (3, 0.26)])
def test_the_big_blind_respects_an_early_shove_more(level, shover, share):
    plan = facing_a_shove([10] * 6, shover, 5).plan(difficulty=level)
    assert share_going_on(plan) == pytest.approx(share, abs=0.04)


def test_a_last_chip_is_called_with_anything():
    spot = Situation((51, 1000, 1000), (FOLD,))
    assert spot.plan(hole=["Js", "4d"]).probabilities["call"] == 1


def test_the_middle_stack_gives_way_on_the_bubble_and_says_why():
    spot = facing_a_shove((2, 2, 60, 20), 2, 3, PRIZES)
    assert spot.plan(hole=["As", "Ad"]).probabilities["call"] == 1
    assert share_going_on(spot.plan()) < 0.015
    reasoning = spot.plan(hole=["7s", "7d"]).decide().reasoning
    assert reasoning.code == "fold.prizes"
    assert reasoning.pot_odds < reasoning.equity < reasoning.needed
    assert "prizes" in reasoning.summary


def test_easy_knows_little_of_the_prizes():
    spot = facing_a_shove((2, 2, 60, 20), 2, 3, PRIZES)
    for_chips = share_going_on(spot._replace(payouts=None).plan(difficulty="easy"))
    assert share_going_on(spot.plan(difficulty="easy")) > 0.7 * for_chips > 0.1


def test_the_leader_leans_on_the_bubble_and_says_so():
    spot = Situation((1500, 1500, 300, 6000), (FOLD,), payouts=list(PRIZES))
    assert share_going_on(spot.plan()) > 1.5 * share_going_on(spot._replace(payouts=None).plan())
    decision = spot.plan(hole=["9s", "6d"]).decide()
    assert (decision.action, decision.reasoning.code) == ("raise", "raise.prizes")


def test_after_the_flop_too_the_middle_stack_needs_more_to_call_off():
    spot = Situation((6000, 2000, 200, 200), (FOLD, FOLD, "stay", "stay", ALL_IN), payouts=list(PRIZES))
    assert share_going_on(spot.plan()) < 0.6 * share_going_on(spot._replace(payouts=None).plan())


def test_players_at_other_tables_count_toward_the_bubble():
    spot = facing_a_shove((60, 20), 0, 1, PRIZES)
    far, near = (spot._replace(other_stacks=others) for others in ([2000] * 40, [200, 200]))
    assert share_going_on(near.plan()) < 0.02 < 0.14 < share_going_on(far.plan())


@pytest.mark.parametrize("seats", [2, 6])
@pytest.mark.parametrize("moves", [(), (200,), (ALL_IN,)])
def test_short_play_blends_into_deep_play_with_no_step(seats, moves):
    folds = (FOLD,) * max(seats - 3, 0)
    shares = [
        share_going_on(Situation((depth,) * seats, (*folds, *moves)).plan())
        for depth in range(1800, 3400, 50)
    ]
    assert np.abs(np.diff(shares)).max() < 0.05


def test_a_shove_that_covers_everybody_leaves_no_crumb():
    assert Situation((800, 850), ()).plan().options[-1].raise_to == 850


def test_the_prizes_are_not_blamed_for_a_fold_that_they_hardly_touch():
    spot = Situation((1400, 600, 1300, 2700, 1400, 2000, 2600), (FOLD, "stay", 275), payouts=list(PRIZES))
    hands = [[f"{high}c", f"{low}d"] for high in "KQJ" for low in "23456"]
    assert not any(spot.plan(hole=hole).decide().reasoning.code == "fold.prizes" for hole in hands)


def test_an_empty_chair_in_a_games_own_context_does_not_hide_the_prizes():
    menu, context = facing_a_shove((2, 2, 60, 20), 2, 3, PRIZES).turn(["7s", "7d"])
    told = context.to_wire()
    told["seats"].append({"id": "gone", "stack": 0, "folded": True})
    assert policy(menu, told).probabilities["fold"] == 1


def test_a_context_with_the_prizes_out_of_order_is_refused():
    with pytest.raises(PokerError, match="first prize first"):
        policy(["fold", "call"], {"holeCards": "As Ah", "payouts": [20, 30, 50]})
