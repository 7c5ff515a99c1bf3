"""The levels, and the dial between them."""

import ast
from pathlib import Path

import numpy as np
import pytest

from poker_ai import PokerAI, PokerError, load_game, policy, register_strategy, run_arena, save_game
from poker_ai.brains.pro import sound
from poker_ai.brains.pro.equity.boards import board_of
from tests.brains.pro.spots import FOLD, STAY, Situation, going_on, share_going_on
from tests.tables import Table

FIRST_IN = Situation((10_000,) * 6, ())
ON_THE_FLOP = FIRST_IN.then(FOLD, FOLD, FOLD, 250, FOLD, STAY)
ON_THE_RIVER = ON_THE_FLOP.then(STAY, STAY, STAY, STAY)
SOBER = ["pro", "pro", "tight_aggressive", "loose_aggressive", "rock", "trapper"]
SALOON = ["trapper", "loose_aggressive", "rock", "calling_station", "maniac", "pro"]


def chances(plan, action):
    return plan.table[:, [option.action == action for option in plan.options]].sum(axis=1)


def among(plan, chance, holdings):
    weights = plan.own_range * holdings
    return float(chance @ weights / weights.sum())


BOARD = board_of(FIRST_IN.board[:3])
HABITS = {
    "plays too many hands": (FIRST_IN, share_going_on),
    "limps": (FIRST_IN, lambda plan: chances(plan, "call").mean()),
    "calls small bets": (ON_THE_FLOP.then(STAY, 300), lambda plan: going_on(plan).mean()),
    "chases": (ON_THE_FLOP.then(STAY, 900), lambda plan: among(plan, going_on(plan), BOARD.drawing)),
    "seldom bluffs": (
        ON_THE_RIVER.then(STAY),
        lambda plan: -among(plan, chances(plan, "raise"), board_of(FIRST_IN.board).unmade),
    ),
    "misses value": (
        ON_THE_RIVER.then(STAY),
        lambda plan: -among(plan, chances(plan, "raise"), 1 - board_of(FIRST_IN.board).unmade),
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_lower_level_has_more_of_each_habit(habit):
    spot, measure = HABITS[habit]
    easy, normal, hard = (measure(spot.plan("pro", level)) for level in ("easy", "normal", "hard"))
    assert easy > normal > hard


def test_a_habit_bends_a_choice_less_the_more_it_costs():
    spots = [ON_THE_FLOP.then(STAY, size) for size in (300, 1500, 9750)]
    bends = [share_going_on(s.plan("calling_station", "easy")) - share_going_on(s.plan()) for s in spots]
    assert bends[0] > 0.2 and bends[0] > bends[1] > 0.01 > abs(bends[2])


def test_the_sound_policy_knows_of_no_bias():
    for path in Path(sound.__file__).parent.glob("*.py"):
        imported = [
            node.module for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)
        ]
        assert not [
            name for name in imported if any(part in name for part in (".bias", ".reads", ".character"))
        ]


def seen_by_a_strategy(table):
    seen = []
    register_strategy("looks", lambda menu, c: seen.append((c.difficulty, policy(menu, c).table)) or "fold")
    table.world.entity("Brain")[PokerAI].personality = "looks"
    table.deal()
    return seen[0]


@pytest.mark.parametrize(("skill", "level"), [(0, "easy"), (0.5, "normal"), (1, "hard")])
def test_skill_at_a_level_is_that_level(skill, level):
    name, table = seen_by_a_strategy(Table([200] * 6, brain={"skill": skill, "difficulty": "easy"}))
    assert name == level
    assert np.array_equal(table, seen_by_a_strategy(Table([200] * 6, brain={"difficulty": level}))[1])


def test_skill_is_a_dial_that_can_be_turned_and_saved():
    folds, names = [], []
    for skill in (0, 0.2, 0.3, 0.7, 0.8, 1):
        world = Table([200] * 6, brain={}).world
        world.entity("Brain")[PokerAI].skill = skill
        name, table = seen_by_a_strategy(Table(world=load_game(save_game(world))))
        folds.append(table[:, 0].mean())
        names.append(name)
    assert folds == sorted(set(folds)) and names == ["easy", "easy", "normal", "normal", "hard", "hard"]


@pytest.mark.parametrize("skill", [-0.1, 2, "hard", True, float("nan")])
def test_a_bad_skill_is_refused_by_name(skill):
    with pytest.raises(PokerError, match="skill"):
        PokerAI(skill=skill)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "level", "big_pots", "showdowns"),
    [
        (["pro"] * 6, "hard", 3, 25),
        (SOBER, "normal", 4, 35),
        (SOBER, "easy", 4, 55),
        (SALOON, "normal", 10, 55),
    ],
)
def test_a_table_feels_like_a_real_one(players, level, big_pots, showdowns):
    feel = run_arena(players, 2000, seed=1, difficulty=level, duplicate=False, block=250).feel
    assert 0.5 < feel.big_pots <= big_pots and 10 < feel.showdowns <= showdowns


@pytest.mark.slow
def test_hard_beats_easy():
    players = [{"personality": "pro", "difficulty": level} for level in ("hard", "easy")]
    hard = run_arena(players, 4000, seed=1, block=200, jobs=2).players[0]
    assert hard.bb_per_100 > hard.ci95 > 0
