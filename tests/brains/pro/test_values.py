"""Every move has a value, and the spots that an outside referee picked."""

import pytest

from poker_ai import parse_cards, policy
from poker_ai.brains.character.cast import CAST
from tests.brains.pro.spots import ALL_IN, FOLD, STAY, Situation
from tests.tables import Table

SIX = Situation((10_000,) * 6, ())
TO_THE_BUTTON = SIX.then(FOLD, FOLD, FOLD)


def on(spot, board):
    cards = list(map(int, parse_cards(board)))
    return spot._replace(board=(*cards, *[card for card in (1, 14) if card not in cards])[:5])


@pytest.mark.parametrize("seats", [2, 6, 10])
@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
def test_every_decision_has_a_value_for_each_action_and_a_cost(turns, seats, structure):
    for menu, answer in turns([*CAST, *CAST][:seats], 6, seat=None, structure=structure):
        why = menu.context.reasoning
        assert set(why.values) == set(why.probabilities) and why.values.get("fold", 0) == 0
        assert why.cost >= (max(why.values.values()) - why.values[answer.action]) / 2 - 1e-9 >= -1e-9


def test_any_size_has_a_value():
    plan = on(TO_THE_BUTTON.then(250, FOLD, STAY, STAY), "Ks 8d 3h").plan(hole=["Jc", "4c"])
    assert all(plan.value_of(*option) == value for option, value in plan.values.items())
    assert plan.value_of("fold") == 0
    assert plan.value_of("all_in") < plan.value_of("raise", 2777) < plan.value_of("raise", 199)


def test_a_shove_with_aces_is_not_rated_above_a_raise():
    plan = SIX.plan(hole=["As", "Ad"])
    assert 0 < plan.value_of("all_in") < plan.value_of("raise", 250)


@pytest.mark.parametrize(
    ("spot", "hole", "action", "least", "most"),
    [
        (SIX.then(250, *[FOLD] * 4, 1000, 2300, ALL_IN), "Ks Kd", "call", 0.95, 1),
        (SIX.then(225, *[FOLD] * 4, 1100, 2400, ALL_IN), "Ks Kd", "call", 0.95, 1),
        (on(SIX.then(STAY, STAY, FOLD, 600, FOLD, *[STAY] * 6), "9c 7c 4s"), "Ah Ad", "raise", 0.5, 1),
        (
            on(SIX.then(FOLD, FOLD, 250, STAY, FOLD, *[STAY] * 4, 200, STAY), "Kh 8s 3d 2c"),
            "Kd Qc",
            "fold",
            0,
            0.01,
        ),
        (
            on(TO_THE_BUTTON.then(250, FOLD, *[STAY] * 5, 900), "Ac 8c 9d Kh Jc"),
            "Ad 5s",
            "raise",
            0,
            0.05,
        ),
    ],
    ids=[
        "kings call a five-bet",
        "kings call one after larger raises",
        "aces bet at three",
        "top pair pays a small bet",
        "top pair and an overbet",
    ],
)
def test_hard_plays_a_plain_spot_plainly(spot, hole, action, least, most):
    assert least <= spot.plan(hole=hole.split()).probabilities[action] <= most + 1e-6


def test_queens_bet_when_checked_to_in_fixed_limit():
    table = Table([200, 200], structure="fixed-limit").deal(None, "Qs Qd", board="Kh 5c 2d")
    menu = table.play("p2 4, p1 call, p1 check").menu
    assert (
        policy(menu.actions, menu.context.model_copy(update={"difficulty": "hard"})).probabilities["raise"]
        > 0.75
    )


def test_even_the_station_bets_an_overpair_on_the_river():
    spot = on(TO_THE_BUTTON.then(250, FOLD, 1000, 2300, *[STAY] * 6), "9h 6s 2d 4c 7s")
    assert spot.plan("calling_station", "normal", ["Qs", "Qd"]).probabilities["raise"] > 0.5


def test_bets_are_round_amounts_and_opens_differ_by_character(turns):
    opens = {SIX.plan(name, "normal").options[2].raise_to for name in CAST}
    assert len(opens) >= 4
    played = turns(list(CAST)[:6], 30, seat=None, stacks=[10_000] * 6, smallBlind=50, bigBlind=100)
    totals = [answer.raise_to for _, answer in played if answer.raise_to]
    assert len(totals) > 30 and all(total % 5 == 0 for total in totals)


def test_the_trapper_sets_no_trap_when_no_street_is_left_to_spring_it():
    spot = on(TO_THE_BUTTON.then(250, FOLD, *[STAY] * 5), "4h Kc 5d 4c 4s")
    trapper, pro = (spot.plan(name, "normal", ["5s", "4d"]).probabilities for name in ("trapper", "pro"))
    assert trapper["raise"] > pro["raise"] - 0.1


def test_a_pair_with_the_nut_flush_draw_pays_half_the_pot_at_normal():
    spot = Situation((19_000, 4500, 10_000), (300, STAY, STAY, 750, STAY, FOLD, STAY, 1300))
    assert on(spot, "2s 7h Ah Qc").plan("pro", "normal", ["Kh", "Qh"]).probabilities["fold"] < 0.1
