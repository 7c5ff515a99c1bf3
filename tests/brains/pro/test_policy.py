import json
import random
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest

from poker_ai import (
    HOLDINGS,
    STARTING_HANDS,
    NpcContext,
    PokerError,
    find_strategy,
    kernel,
    load_scene,
    make_seeded_rng,
    parse_cards,
    policy,
)
from poker_ai.brains.notes import Notes
from poker_ai.brains.pro.line import line_of

FACING, FREE = ["fold", "call", "raise"], ["check", "raise"]


def four_fields(hole, board="", pot=0, cost=0, **more):
    return NpcContext(
        hole_cards=hole, community_cards=board, pot=pot, cost_to_call=cost, difficulty="hard", **more
    )


def random_table(seed):
    rng = random.Random(seed)
    return {
        "stacks": [rng.choice([1, 3, 7, 20, 45, 200, 200, 2000]) for _ in range(2 + seed % 9)],
        "structure": ["no-limit", "pot-limit", "fixed-limit"][seed // 3 % 3],
        "ante": rng.choice([0, 0, 1]),
        "bigBlindAnte": rng.choice([0, 0, 2]),
        "seed": seed,
    }


@pytest.mark.parametrize("seed", range(9))
@pytest.mark.slow
def test_it_follows_the_real_line_at_any_table(turns, seed):
    table = random_table(seed)
    brains = [["pro", "random", "maniac", "always_call"][place % 4] for place in range(len(table["stacks"]))]
    for menu, _ in turns(brains, 8, seat=None, **table):
        context = menu.context
        line = line_of(menu.actions, context)
        assert not line.guessed
        spot = policy(menu.actions, context)._choice.turn.spot
        assert spot.cost == context.cost_to_call
        assert list(spot.stacks) == [seat.stack for seat in context.seats]
        chances = policy(menu.actions, context).table
        assert chances.min() >= -1e-6
        assert np.allclose(chances.sum(axis=1), 1, atol=1e-4)


def test_the_table_does_not_depend_on_the_cards_that_it_holds(turns):
    for menu, _ in turns(["pro", "pro"], 10):
        seen = parse_cards(menu.context.hole_cards + menu.context.community_cards)
        other = [card for card in range(52) if card not in seen][:2]
        swapped = NpcContext(**{**menu.context.to_wire(), "holeCards": other}, difficulty="hard")
        mine = policy(menu.actions, NpcContext(**menu.context.to_wire(), difficulty="hard"))
        theirs = policy(menu.actions, swapped)
        assert np.array_equal(mine.table, theirs.table)
        assert list(theirs.row.values()) == pytest.approx(mine.table[HOLDINGS.index(tuple(other))], abs=1e-5)


@pytest.mark.slow
def test_its_probabilities_are_what_it_then_does(turns):
    pairs = turns(["pro"] * 3, 60, seat=None)
    for action in ("fold", "check", "call", "raise"):
        chances = np.array([menu.context.reasoning.probabilities.get(action, 0) for menu, _ in pairs])
        taken = np.array([answer.action == action for _, answer in pairs])
        assert not taken[chances == 0].any()
        assert abs(taken.sum() - chances.sum()) < 3.5 * np.sqrt((chances * (1 - chances)).sum())


def test_every_kernel_path_gives_the_same_decisions(play):
    def game():
        return [(name, event.to_wire()) for name, event in play(["pro", "maniac", "calling_station"], 6)]

    first = game()
    assert game() == first
    for path in kernel.available_paths():
        with (
            kernel.use_path(path),
            patch.object(kernel.active(), "sweep", wraps=kernel.active().sweep) as sweep,
        ):
            assert game() == first, path
            assert sweep.called


@pytest.mark.slow
def test_the_notes_change_nothing(turns):
    notes = Notes()
    for menu, _ in turns(["pro", "loose_aggressive", "random"], 12, seat=None):
        noted, afresh = (
            policy(menu.actions, menu.context.model_copy(update={"notes": each})) for each in (notes, None)
        )
        assert np.array_equal(noted.table, afresh.table) and noted.values == afresh.values
    assert notes.kept


@pytest.mark.parametrize(
    ("menu", "context", "likeliest"),
    [
        (FACING, ("AsAh", "", 3, 2), "raise"),
        (FACING, ("7s2h", "", 3, 2), "fold"),
        (FACING, ("7s2h", "", 103, 100), "fold"),
        (FACING, ("Ks9h", "", 7, 3), "call"),
        (["fold", "call"], ("KsKh", "", 203, 198), "call"),
        (FREE, ("7s2h", "", 4, 0), "check"),
        (FREE, ("AsKs", "QsJsTs2d3c", 100, 0), "raise"),
        (FACING, ("4h3h", "AsKdQc", 200, 100), "fold"),
        (["fold", "call"], ("AhKh", "As7d2c", 150, 50), "call"),
        (["fold", "call"], ("9h8h", "Th7h2c", 1.25, 0.25), "call"),
    ],
)
def test_it_plays_sensibly_on_four_fields(menu, context, likeliest):
    chances = policy(menu, four_fields(*context)).probabilities
    assert max(chances, key=chances.get) == likeliest


@pytest.mark.parametrize("menu", [["check", "bet"], ["fold", "call", "all_in"], ["fold", "all_in"], ["call"]])
@pytest.mark.parametrize(
    "more", [{}, {"pot": 10}, {"pot": 30, "costToCall": 40, "stack": 5}, {"stack": 0, "bigBlind": 0}]
)
@pytest.mark.parametrize("board", ["", "2c7d9h", "2c7d9hJs3s"])
def test_it_answers_a_games_own_director_in_its_own_words(menu, more, board):
    world, heard = load_scene({"Brain": {"components": {"PokerAI": {"personality": "pro"}}}}, seed=1), {}
    world.bus.on("*", heard.__setitem__)
    context = {"holeCards": "AsKs", "communityCards": board, **more}
    world.bus.emit("poker.actionRequired", {"playerId": "npc", "actions": menu, "context": context})
    assert "poker.error" not in heard
    assert heard["poker.turnAction"].action in menu
    assert set(context["reasoning"].probabilities) <= set(menu)
    assert sum(context["reasoning"].probabilities.values()) == pytest.approx(1)


def test_a_raise_narrows_the_range_that_it_reads(turns):
    menu = next(
        m for m, _ in turns(["pro"] * 6, 60) if [p.action for p in m.context.history][:1] == ["raise"]
    )
    readings = menu.context.reasoning.ranges
    weights = dict(zip(STARTING_HANDS, readings[menu.context.history[0].player_id].weights, strict=True))
    assert weights["AKs"] > 10 * weights["72o"] > 0
    assert set(readings) == {seat.id for seat in menu.context.seats if not seat.folded} - {"p0"}


def test_a_range_holds_no_card_that_it_can_see():
    plan = policy(FREE, four_fields("AsAh", "Ad7c2c", 10))
    seen = set(parse_cards("AsAhAd7c2c"))
    [chances] = plan.ranges.values()
    assert [chance > 0 for chance in chances] == [not seen & set(holding) for holding in HOLDINGS]
    assert chances.sum() == pytest.approx(1)
    assert plan.own_range[HOLDINGS.index(tuple(parse_cards("AsAh")))] > 0


def test_striking_out_a_raise_gives_its_chance_to_the_call():
    plan = policy(FACING, four_fields("AsAh", "", 3, 2))
    assert plan.without("bet").probabilities == {"fold": 0, "call": 1}
    assert plan.without("raise", "call").decide().action == "fold"
    with pytest.raises(PokerError, match="every action"):
        plan.without("fold", "call", "raise")


def test_a_strategy_with_no_traits_has_no_policy():
    with pytest.raises(PokerError, match="no traits"):
        policy(FREE, {"holeCards": "AsAh"}, "baseline")


def test_it_says_why_in_a_players_words():
    context = four_fields(
        "AsKs", "QsJsTs2d3c", 100, 0, rng=make_seeded_rng(1), min_raise_to=2, max_raise_to=900
    )
    reasoning = find_strategy("pro")(FREE, context).reasoning
    assert (reasoning.holding, reasoning.purpose, reasoning.equity) == ("a royal flush", "value", 1)
    assert reasoning.summary.startswith("I have a royal flush. I beat most of what calls here. I bet ")
    json.dumps(reasoning.to_wire(), allow_nan=False)


@pytest.mark.slow
def test_all_five_purposes_come_up_and_fit_the_action(turns):
    pairs = turns(["pro", "trapper"], 150, seat=None)
    raised = {menu.context.reasoning.purpose for menu, answer in pairs if answer.action == "raise"}
    not_raised = {menu.context.reasoning.purpose for menu, answer in pairs if answer.action != "raise"}
    assert raised == {"value", "bluff", "semi-bluff"}
    assert {"trap", "price"} <= not_raised <= {"trap", "price", "value"}


def test_the_example_never_bluffs_the_sheriff():
    example = Path(__file__).parents[3] / "examples" / "never_bluff_the_sheriff.py"
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", example], capture_output=True, encoding="utf-8", check=True
    )
    bets = [line for line in ran.stdout.splitlines() if ". I bet " in line or ". I raise" in line]
    assert bets
    assert {line.split()[1] for line in bets} == {"value"}
    assert not ran.stderr
