"""The levels, and the dial between them."""

import numpy as np
import pytest

from benchmarks.duel import Match, duel
from poker_ai import PokerAI, PokerError, load_game, policy, register_strategy, run_arena, save_game
from poker_ai.brains.character.quirks import REAL_DRAWS
from poker_ai.brains.pro.board_reading import BoardReading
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


FLOP = BoardReading(FIRST_IN.board[:3])
DRAWING = FLOP.has_draw(REAL_DRAWS) & FLOP.has_made(["high_card"])
UNMADE = BoardReading(FIRST_IN.board).has_made(["high_card", "playing_the_board"])
HABITS = {
    "limps": (FIRST_IN, lambda plan: chances(plan, "call").mean()),
    "calls small bets": (ON_THE_FLOP.then(STAY, 300), lambda plan: going_on(plan).mean()),
    "chases": (ON_THE_FLOP.then(STAY, 900), lambda plan: among(plan, going_on(plan), DRAWING)),
    "seldom bluffs": (
        ON_THE_RIVER.then(STAY),
        lambda plan: -among(plan, chances(plan, "raise"), UNMADE),
    ),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_lower_level_has_more_of_each_habit(habit):
    spot, measure = HABITS[habit]
    easy, normal, hard = (measure(spot.plan("pro", level)) for level in ("easy", "normal", "hard"))
    assert easy > normal > hard


def test_easy_plays_too_many_hands_and_misses_value():
    easy, hard = (share_going_on(FIRST_IN.plan("pro", level)) for level in ("easy", "hard"))
    assert easy > 1.5 * hard
    easy, hard = (ON_THE_RIVER.then(STAY).plan("pro", level) for level in ("easy", "hard"))
    value = ~UNMADE & (chances(hard, "raise") > 0.5)
    bets = [plan.table @ [option.raise_to or 0 for option in plan.options] for plan in (easy, hard)]
    assert among(hard, bets[0], value) < 0.8 * among(hard, bets[1], value)


def test_a_habit_bends_a_choice_less_the_more_it_costs():
    """Of the pairs and draws that `hard` folds, the share that the station keeps."""
    something, kept = ~FLOP.has_made(["high_card"]) | DRAWING, []
    for size in (900, 2500, 9750):
        spot = ON_THE_FLOP.then(STAY, size)
        hard, station = spot.plan(), spot.plan("calling_station", "easy")
        kept.append(among(hard, going_on(station), something * (1 - going_on(hard))))
    assert kept[0] > 0.5 and kept[0] > kept[1] > 0.05 > kept[2], kept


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
    raises, names = [], []
    for skill in (0, 0.2, 0.3, 0.7, 0.8, 1):
        world = Table([200] * 6, brain={}).world
        world.entity("Brain")[PokerAI].skill = skill
        name, table = seen_by_a_strategy(Table(world=load_game(save_game(world))))
        raises.append(table[:, 2:].sum() / table[:, 1:].sum())
        names.append(name)
    assert raises == sorted(set(raises)) and names == ["easy", "easy", "normal", "normal", "hard", "hard"]


@pytest.mark.parametrize("skill", [-0.1, 2, "hard", True, float("nan")])
def test_a_bad_skill_is_refused_by_name(skill):
    with pytest.raises(PokerError, match="skill"):
        PokerAI(skill=skill)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("players", "level", "big_pots", "showdowns"),
    [
        (["pro"] * 6, "hard", 3, 25),
        (SOBER, "normal", 4, 28),
        (SOBER, "easy", 4, 60),
        (SALOON, "normal", 10, 55),
    ],
)
def test_a_table_feels_like_a_real_one(players, level, big_pots, showdowns):
    """A count may pass its limit by two standard errors. `benchmarks.strength feel` has a longer run."""
    hands = 240
    feel = run_arena(players, hands, seed=1, difficulty=level, duplicate=False, block=hands).feel
    most_big_pots, most_showdowns = (each + 2 * (100 * each / hands) ** 0.5 for each in (big_pots, showdowns))
    assert 0 < feel.big_pots <= most_big_pots and 10 < feel.showdowns <= most_showdowns


@pytest.mark.slow
@pytest.mark.parametrize(("better", "worse"), [("hard", "normal"), ("normal", "easy")])
def test_each_level_beats_the_one_below_with_memory_off(better, worse):
    """The gaps are too small to prove in a test's time. docs/reference/strength.md has their intervals."""
    rate, _ = duel(Match(better, worse), 100, jobs=1)
    assert rate > 0
