"""The first stage of `pro`: its idea of the hand, from all of a context or from part of one."""

import random
from itertools import combinations

import numpy as np
import pytest

from poker_ai import NpcContext, load_scene, policy
from poker_ai.brains.pro.line import line_of
from poker_ai.brains.pro.line.spot import step_to
from tests.tables import Log, Table, random_scene, scene_of

BASIC = ("holeCards", "communityCards", "pot", "costToCall")
GROUPS = {
    "id": ["playerId"],
    "stack": ["stack"],
    "bounds": ["minRaiseTo", "maxRaiseTo"],
    "blinds": ["smallBlind", "bigBlind", "structure"],
    "seats": ["seats"],
    "history": ["history"],
}


def spot_of(menu, context):
    line = line_of(menu, context)
    spot = line.start
    for move in line.moves:
        spot = step_to(spot, move.seat, move.street).after(move.kind, move.paid)
    while spot.street < line.street:
        spot = spot.next_street()
    return line, spot


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
@pytest.mark.slow
def test_the_brains_idea_of_what_is_legal_is_the_tables_at_every_turn(structure):
    rng, turns, barred = random.Random(structure), 0, 0
    for seed in range(75):
        scene = random_scene(rng, structure=structure, pacing="auto", raiseCap=rng.randint(0, 12))
        table = Table(world=load_scene(scene, seed))
        for _ in range(4):  # as players bust, blinds go dead
            table.emit("dealRequest")
            while table.actor:
                menu, context = table.menu.actions, table.menu.context
                line, spot = spot_of(menu, context)
                legal = (tuple(menu), context.cost_to_call, context.min_raise_to, context.max_raise_to)
                assert (spot.actor, spot.betting.options) == (line.seat, legal), (scene, context)
                turns, barred = (
                    turns + 1,
                    barred + (not table.bounds and context.stack > context.cost_to_call),
                )
                if table.bounds and rng.random() < 0.5:
                    least, most = table.bounds
                    table.play(f"{table.actor} {rng.choice([least, least, most, rng.randint(least, most)])}")
                else:
                    table.play(f"{table.actor} {'fold' if rng.random() < 0.2 else menu[menu[0] == 'fold']}")
    assert turns > 750 and barred > 50


def test_it_raises_the_nuts_for_as_long_as_the_cap_allows():
    table = Table([2000, 2000], structure="fixed-limit", raiseCap=10).deal(
        "As Ks", "2c 2d", board="Qs Js Ts 2h 7d"
    )
    table.play("p2 call, p1 check, p1 check, p2 check, p1 check, p2 check, p1 check, p2 4")
    for total in range(8, 48, 8):
        assert table.menu.context.raise_cap == 10
        assert policy(table.menu.actions, table.menu.context).probabilities["raise"] > 0.5
        table.play(f"p1 {total}, p2 {total + 4}")
    assert "raise" not in table.menu.actions


def test_a_menu_may_offer_a_raise_that_our_rules_would_not():
    table = Table([200, 200, 13]).deal("As Ks", "4c 4d", "2c 2d", board="Qs Js Ts 2h 7d")
    table.play(
        "p3 call, p1 call, p2 check, " + "p1 check, p2 check, p3 check, " * 2 + "p1 10, p2 call, p3 11"
    )
    context = {**table.menu.context.to_wire(), "minRaiseTo": 21, "maxRaiseTo": 198}
    assert table.menu.actions == ["fold", "call"]
    assert policy(["fold", "call", "raise"], context).probabilities["raise"] > 0.5


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("blinds", [{}, {"smallBlind": 1, "bigBlind": 2}])
@pytest.mark.parametrize("history", [{}, {"history": []}])
def test_a_shove_that_no_history_explains_is_not_taken_for_a_blind(order, blinds, history):
    seats = [
        {"id": "me", "stack": 198, "bet": 2, "paid": 2},
        {"id": "he", "stack": 0, "bet": 200, "paid": 200},
    ]
    context = {"holeCards": "Kd 4c", "pot": 202, "costToCall": 198, "playerId": "me", "seats": seats[::order]}
    context = NpcContext(**context, **blinds, **history, difficulty="hard")
    assert policy(["fold", "call"], context).probabilities["fold"] == 1


def regret_of(menus, keep):
    """How far the chances are from those with the whole context, where a large pot counts for more."""
    total = 0.0
    for menu, whole, best in menus:
        told = policy(menu, NpcContext(**keep(whole), difficulty="hard")).probabilities
        total += np.sqrt(whole["pot"]) * sum(abs(told.get(word, 0) - best.get(word, 0)) for word in menu)
    return total


def without(records, *fields):
    return [{key: value for key, value in record.items() if key not in fields} for record in records]


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 6])
def test_no_part_of_a_true_context_plays_much_worse_than_its_four_basic_fields(seats):
    brain = {"personality": "loose_aggressive", "difficulty": "hard", "memory": False}
    log = Log(load_scene(scene_of([200] * seats, brain, resetStacks=True), 1))
    for _ in range(60):
        log.emit("dealRequest")
    menus = []
    for menu in random.Random(seats).sample(log.all("actionRequired"), 70):
        whole = {key: value for key, value in menu.context.to_wire().items() if key != "reasoning"}
        menus.append(
            (menu.actions, whole, policy(menu.actions, NpcContext(**whole, difficulty="hard")).probabilities)
        )
    basic = regret_of(menus, lambda whole: {key: whole[key] for key in BASIC})
    ratios = {}
    for groups in *combinations(GROUPS, 1), *combinations(GROUPS, 5), ("id", "blinds", "seats"):
        keys = [*BASIC, *(key for group in groups for key in GROUPS[group])]
        ratios[groups] = regret_of(menus, lambda whole, keys=keys: {key: whole[key] for key in keys}) / basic
    thinned = [
        ("seats", fields) for count in (1, 2, 3) for fields in combinations(("bet", "paid", "folded"), count)
    ]
    for key, fields in [*thinned, ("history", ("paid",)), ("history", ("paid", "raiseTo"))]:
        thin = lambda whole, key=key, fields=fields: {**whole, key: without(whole[key], *fields)}  # noqa: E731
        ratios[key, fields] = regret_of(menus, thin) / basic
    assert {part: ratio for part, ratio in ratios.items() if ratio > 1.15} == {}
    assert ratios["id", "blinds", "seats"] < 0.85


@pytest.mark.parametrize("more", [{}, {"bigBlind": 2}, {"stack": 200}, {"stack": 200, "bigBlind": 2}])
@pytest.mark.parametrize(("cards", "goes_on"), [("Kd 4c", 0), ("8h 5c", 0), ("Ks Kh", 1)])
def test_a_large_pot_before_the_flop_is_not_taken_for_dead_money(more, cards, goes_on):
    if not goes_on and "bigBlind" not in more:  # it may then be a mere open, which a king can call
        cards = {"Kd 4c": "Jd 2c", "8h 5c": "8h 3c"}[cards]
    context = {"holeCards": cards, "pot": 403, "costToCall": 200, "difficulty": "hard", **more}
    assert policy(["fold", "call"], context).probabilities["call"] == pytest.approx(goes_on, abs=0.3)


@pytest.mark.parametrize("pot", [22, 46, 398])
def test_a_cost_of_one_blind_is_not_taken_for_an_unraised_pot(pot):
    context = {"holeCards": "Kd 5s", "pot": pot, "costToCall": 2, "bigBlind": 2}
    assert policy(["fold", "call"], context).probabilities["call"] == 1
