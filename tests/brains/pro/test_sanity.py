"""What holds for every personality at every level, and the spots that a player would laugh at."""

import random
from itertools import cycle, pairwise

import numpy as np
import pytest

from poker_ai import parse_cards, policy
from poker_ai.brains.character.cast import CAST
from tests.brains.pro.spots import (
    ALL_IN,
    FOLD,
    STAY,
    Situation,
    facing_a_bet,
    going_on,
    share_going_on,
)
from tests.tables import Table

LEVELS = ("easy", "normal", "hard")
everyone = pytest.mark.parametrize("who", [(name, level) for name in CAST for level in LEVELS], ids="-".join)


def to_the_big_blind(seats, depth, *moves):
    """These moves from the first seat on, and folds from the rest."""
    return Situation((100 * depth,) * seats, (*moves, *[FOLD] * (seats - 1 - len(moves))))


def shares(who, *spots):
    return [float(going_on(spot.plan(*who)).mean()) for spot in spots]


def never_rises(figures, rounding=0.005):
    return all(later <= earlier + rounding for earlier, later in pairwise(figures))


@everyone
@pytest.mark.slow
def test_more_strength_before_the_flop_never_means_more_hands_going_on(who):
    for seats in (4, 6, 9):
        for depth in (30, 60, 100, 300):
            for lines in (
                [(ALL_IN,), (ALL_IN, STAY), (ALL_IN, STAY, STAY)],
                [(250,), (250, 800), (250, 800, 2000)],
                [(200,), (250,), (350,), (600,), (1500,), (ALL_IN,)],
                [(*[FOLD] * (seats - 3), 250), (250,)],
            ):
                figures = shares(who, *(to_the_big_blind(seats, depth, *line) for line in lines))
                assert never_rises(figures), (seats, depth, lines, figures)


@pytest.mark.parametrize("who", list(zip(CAST, cycle(LEVELS))), ids="-".join)
@pytest.mark.slow
def test_more_strength_after_the_flop_never_means_more_hands_going_on(who):
    rng = random.Random(str(who))
    for streets in (0, 1, 2):
        for seats, depth in ((3, 40), (6, 100), (9, 250)):
            entered = (*[FOLD] * (seats - 3), 300, STAY, STAY, *[STAY] * (3 * streets))
            spot = Situation((100 * depth,) * seats, entered, tuple(rng.sample(range(52), 5)))
            for lines in (
                [(500, FOLD), (500, 1800)],
                [(size, FOLD) for size in (500, 900, 2000, ALL_IN)],
            ):
                figures = [share_going_on(spot.then(*line).plan(*who)) for line in lines]
                assert never_rises(figures, 0.03), (spot, lines, figures)


@everyone
def test_fifteen_to_one_that_closes_the_betting_is_paid_by_any_hand_that_profits(who):
    for seats, streets in ((2, 0), (2, 3), (3, 1), (6, 2), (9, 3)):
        raised = (*[FOLD] * (seats - 2), 3000, *[STAY] * (2 * streets - 1))
        short = Situation((3400,) * seats, (*raised, ALL_IN))
        deep = Situation((20_000,) * seats, (*raised, 400))
        for spot in (short, deep) if streets else (short,):
            hand, plan = spot.hand(), spot.plan(*who)
            assert hand.pot >= 15 * hand.options.cost_to_call > 0
            turn = plan._choice.turn
            pays = turn.street.for_all_holdings(np.minimum(turn.values[1], turn.checked_down)) > 0.05
            assert going_on(plan)[pays & (plan.own_range > 0)].min() > 0.9


@pytest.mark.slow
def test_a_tenth_more_of_stack_or_bet_seldom_moves_ten_points():
    moves = []
    for seed in range(300):
        spot, rng = facing_a_bet(seed), random.Random(seed)
        who = rng.choice(list(CAST)), rng.choice(LEVELS)
        deeper = spot._replace(stacks=tuple(round(1.1 * stack) for stack in spot.stacks))
        larger = spot._replace(moves=(*spot.moves[:-1], 1.1 * spot.moves[-1]))
        share, turn = share_going_on(spot.plan(*who)), spot.hand().place
        for other in (deeper, larger):
            if other.hand().actor and other.hand().place == turn:
                moves.append(abs(share_going_on(other.plan(*who)) - share))
    assert len(moves) > 550 and sum(move >= 0.1 for move in moves) <= 0.01 * len(moves)


@pytest.mark.parametrize(
    ("line", "short", "least", "most"),
    [
        ((ALL_IN,), None, 0.015, 0.04),
        ((ALL_IN, STAY, STAY), None, 0.004, 0.015),
        ((250, 800, 2000), None, 0.01, 0.05),
        ((ALL_IN,), 2, 0.08, 0.14),
        ((FOLD, FOLD, FOLD, ALL_IN), 5, 0.22, 0.30),
    ],
)
def test_at_normal_the_big_blind_knows_what_a_raise_means(line, short, least, most):
    spot = to_the_big_blind(6, 100, *line)
    spot = spot._replace(stacks=tuple(1000 if seat == short else 10_000 for seat in range(6)))
    assert least < shares(("pro", "normal"), spot)[0] < most


FOLDS_TO_P6 = "p3 fold, p4 fold, p5 fold"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize(
    ("who", "stacks", "cards", "board", "moves", "goes_on"),
    [
        (
            "pro",
            [7500] * 6,
            {4: "3c 3d"},
            "",
            "p3 250, p4 call, p5 1100, p6 call, p1 all_in, p2 fold, p3 fold",
            0,
        ),
        ("rock", [10_000] * 6, {2: "Ac Td"}, "", "p3 250, p4 800, p5 2000, p6 fold, p1 fold", 0),
        (
            "rock",
            [10_000] * 3,
            {1: "6c 6d"},
            "8s 9h 2d 8c",
            "p3 300, p1 call, p2 call, p1 check, p2 check, p3 800, p1 call, p2 call, "
            "p1 check, p2 check, p3 2800",
            0,
        ),
        (
            "calling_station",
            [10_000] * 6,
            {2: "Kc 7d"},
            "Qs 8h Ad 3c 2s",
            f"{FOLDS_TO_P6}, p6 300, p1 fold, p2 call, p2 check, p6 1200, p2 call, p2 check, p6 3500, "
            "p2 call, p2 check, p6 all_in",
            0,
        ),
        ("maniac", [10_000] * 2, {1: "7c 4d"}, "As Kh 9d", "p2 300, p1 call, p1 400, p2 all_in", 0),
        (
            "calling_station",
            [20_000] * 2,
            {1: "Js 3d"},
            "6h Jc 6s 6c 4c",
            "p2 400, p1 call, p1 check, p2 400, p1 call, p1 check, p2 1200, p1 call, p1 check, p2 4000",
            1,
        ),
        ("pro", [51, 10_000, 10_000], {1: "Jc 4d"}, "", "p3 fold", 1),
        ("rock", [10_000, 2600], {2: "5c 4d"}, "As Kh 9d", "p2 2500, p1 call, p1 100", 1),
        (
            "pro",
            [10_000] * 4,
            {4: "7h 7d"},
            "",
            "p3 400, p4 call, p1 3300, p2 fold, p3 all_in",
            0,
        ),
    ],
)
def test_no_level_makes_a_move_that_a_player_would_laugh_at(level, who, stacks, cards, board, moves, goes_on):
    hands = [cards.get(seat + 1) for seat in range(len(stacks))]
    menu = Table(stacks, (50, 100)).deal(*hands, board=board).play(moves).menu
    assert menu.player_id == f"p{next(iter(cards))}"
    plan = policy(menu.actions, menu.context.model_copy(update={"difficulty": level}), who)
    assert 1 - plan.probabilities["fold"] == pytest.approx(goes_on, abs=0.05 if level == "easy" else 0.01)


@everyone
def test_the_nuts_raise_the_river_even_if_they_may_chop(who):
    table = Table([200, 200]).deal("Jh 4h", board="Tc Kd Qs Ac 9d")
    menu = table.play("p2 call, p1 check, " + "p1 check, p2 check, " * 2 + "p1 check, p2 4").menu
    plan = policy(menu.actions, menu.context.model_copy(update={"difficulty": who[1]}), who[0])
    assert len(menu.context.community_cards) == 5 and plan.probabilities["call"] == 0


@pytest.mark.parametrize("personality", ["rock", "tight_aggressive"])
@pytest.mark.parametrize(("seats", "depth"), [(6, 100), (8, 46), (9, 100), (9, 28), (10, 200)])
@pytest.mark.parametrize("moves", [(), (STAY,), (250,), (225, STAY)])
def test_a_tight_habit_never_folds_a_premium_hand_to_a_limp_or_an_open(personality, seats, depth, moves):
    spot = Situation((100 * depth,) * seats, moves)
    for hole in (["As", "Kd"], ["Qs", "Qd"]):
        assert spot.plan(personality, "normal", hole).probabilities["fold"] < 0.05


def test_the_station_seldom_pays_a_third_of_his_stack_for_a_gutshot():
    spot = Situation((3000, 2500), (330, STAY, STAY, 840), tuple(parse_cards("Tc Jd 9c 5h 2s")))
    assert spot.plan("calling_station", "normal", ["7d", "4h"]).probabilities["fold"] > 0.6
