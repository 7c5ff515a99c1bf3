import random

import numpy as np
import pytest

from poker_ai import (
    HOLDINGS,
    Option,
    PokerAI,
    calculate_equity,
    holding_equities,
    kernel,
    policy,
    register_strategy,
)
from poker_ai.brains.pro.thinking import say_that_it_cannot_solve
from poker_ai.cards import CODES
from poker_ai.game.npcs.minds import Minds
from poker_ai.kernel import holding_index
from tests.brains.pro.spots import ALL_IN, FOLD, STAY, Situation, going_on, share_going_on
from tests.tables import Table

needs_the_solver = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")

BOARD = tuple(CODES.index(code) for code in ("Qs", "Jh", "2h", "8d", "5c"))
FLOP = Situation((4000, 4000), (250, STAY), BOARD)
TURN = FLOP.then(STAY, 300, STAY)
RIVER = TURN.then(STAY, STAY)
CALL, FOLDING = Option("call"), Option("fold")


def against(plan):
    """Each opponent's range, as text."""
    return [
        ",".join(
            f"{CODES[a]}{CODES[b]}:{1000 * w:.9f}"
            for (a, b), w in zip(HOLDINGS, each, strict=True)
            if w > 1e-9
        )
        for each in plan.ranges.values()
    ]


@pytest.mark.parametrize(
    "spot",
    [
        Situation((4000, 4000), (250,), BOARD),
        FLOP.then(300),
        Situation((4000,) * 3, (STAY,) * 6 + (200,), BOARD),
        Situation((300, 4000, 4000), (300, STAY, STAY, STAY, STAY, 400), BOARD),
    ],
    ids=["before the flop", "on the flop", "three on the turn", "a third who is all-in"],
)
def test_elsewhere_it_is_hard(spot):
    assert np.array_equal(spot.plan(difficulty="expert").table, spot.plan().table)


@needs_the_solver
@pytest.mark.parametrize(
    "spot",
    [
        TURN,
        TURN.then(STAY, 437),
        RIVER.then(700, 1900),
        Situation((4000,) * 3, (STAY,) * 6 + (200, FOLD), BOARD),
        Situation((900, 6000), (250, STAY, STAY, STAY, STAY, ALL_IN), BOARD),
    ],
    ids=["first", "facing a bet", "raised", "after a third folds", "covered"],
)
@pytest.mark.slow
def test_it_values_every_option_and_makes_none_that_is_clearly_worse(spot):
    for hole in ("Qh", "Qd"), ("Ah", "Kh"), ("Js", "9s"), ("7c", "3d"):
        plan = spot.plan(difficulty="expert", hole=list(hole))
        values, pot = plan.values, spot.hand().pot
        assert (
            list(values) == list(plan.options) and values.get(FOLDING, 0) == 0 and not plan.values_estimated
        )
        played = sum(chance * values[option] for option, chance in plan.row.items())
        assert max(values.values()) - played < 0.08 * pot


@needs_the_solver
def test_its_table_does_not_depend_on_its_cards_or_the_path():
    spot, tables = RIVER.then(STAY, 437), []
    for path, hole in zip(kernel.available_paths()[:-1] * 2, [["Ah", "Kh"], ["7c", "3d"]] * 3, strict=False):
        with kernel.use_path(path):
            tables.append(spot.plan(difficulty="expert", hole=hole).table.tobytes())
    assert len(set(tables)) == 1


@needs_the_solver
@pytest.mark.slow
def test_it_answers_the_bet_that_was_made_and_not_the_nearest_usual_one():
    bets = 100, 200, 330, 450, 600, 800, 1100, 1600, 3450
    shares = [share_going_on(RIVER.then(STAY, bet).plan(difficulty="expert")) for bet in bets]
    assert shares == sorted(shares, reverse=True)
    assert shares == pytest.approx([1100 / (1100 + bet) for bet in bets], abs=0.12)


@needs_the_solver
def test_after_a_move_that_it_would_never_make_it_still_knows_a_good_hand():
    plan = RIVER.then(113, ALL_IN).plan(difficulty="expert")
    goes_on = going_on(plan)
    assert goes_on[holding_index(CODES.index("Ts"), CODES.index("9s"))] == pytest.approx(1)
    assert goes_on[holding_index(CODES.index("7c"), CODES.index("3d"))] == 0


@needs_the_solver
@pytest.mark.slow
def test_a_personality_bends_the_solved_policy():
    def bets(name):
        plan = TURN.then(STAY).plan(name, "expert")
        return 1 - float(plan.table[:, 0] @ TURN.then(STAY).plan("pro", "expert").own_range)

    assert bets("rock") < bets("pro") < bets("maniac")


@needs_the_solver
@pytest.mark.slow
def test_a_read_bends_the_solved_policy():
    register_strategy("shoves_rivers", lambda _, context: "all_in" if context.street == "river" else "call")
    table = Table([20_000] * 2, (50, 100), {"personality": "pro", "seatIds": ["p1"]}, resetStacks=True)
    table.world.spawn("Shover", PokerAI(personality="shoves_rivers"))
    for _ in range(100):
        table.emit("dealRequest")
    memory = {"p0": table.world.entity("Brain")[Minds].memory["p2"]}
    menu, context = RIVER.then(ALL_IN).turn(["Js", "9s"], "expert")
    unread, read = (policy(menu, context.model_copy(update={"memory": each})) for each in (None, memory))
    assert going_on(read) @ unread.own_range > share_going_on(unread) + 0.2
    assert read.values[CALL] > 1000 > unread.values[CALL]


@needs_the_solver
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.slow
def test_it_plays_any_structure_and_stacks_with_no_fault(seed, play):
    rng = random.Random(seed)
    structure = ["no-limit", "pot-limit", "fixed-limit", "no-limit"][seed]
    stacks = [rng.choice([9, 30, 75, 10**6]) for _ in range(2 + seed // 2)]
    brains = [
        {"personality": "calling_station", "difficulty": "expert"},
        *["random", "always_call"][: len(stacks) - 1],
    ]
    events = play(brains, 12, seed=seed, stacks=stacks, structure=structure, ante=seed % 2)
    assert any(
        len(e.reasoning.values or ()) == 3 or "check" in (e.reasoning.values or ())
        for name, e in events
        if name == "poker.reasoning"
    )


@needs_the_solver
def test_with_only_the_pot_and_the_cost_its_values_are_estimates():
    context = {"holeCards": "Qh Qd", "communityCards": "Qs Jh 2h 8d 5c", "pot": 15, "costToCall": 5}
    plan = policy(["fold", "call", "raise"], {**context, "difficulty": "expert"})
    assert plan.values_estimated and plan.values[CALL] == pytest.approx(14, abs=1)
    assert plan.probabilities["fold"] < 1e-6


@needs_the_solver
@pytest.mark.slow
def test_a_long_war_of_least_raises_is_left_to_the_networks():
    war = RIVER.then(*range(100, 1300, 100))
    assert war.plan(difficulty="expert").values_estimated
    assert not RIVER.then(*range(100, 900, 100)).plan(difficulty="expert").values_estimated


def test_with_no_c_kernel_it_plays_as_hard_and_says_so_once(caplog):
    say_that_it_cannot_solve.cache_clear()
    with kernel.use_path("numpy"):
        for spot in TURN, RIVER:
            assert np.array_equal(spot.plan(difficulty="expert").table, spot.plan().table)
    assert [record.message for record in caplog.records] == [
        'The solver needs the C kernel, so "expert" plays as "hard".'
    ]


@pytest.mark.parametrize("level", ["easy", "hard"])
@pytest.mark.parametrize(
    "spot", [FLOP.then(ALL_IN), TURN.then(ALL_IN), RIVER.then(500)], ids=["flop", "turn", "river"]
)
def test_a_call_that_ends_the_betting_has_its_exact_value(spot, level):
    plan, (_, context) = spot.plan(difficulty=level, hole=["Ah", "Kh"]), spot.turn()
    [his] = plan.ranges.values()
    wins = np.nan_to_num(1 - holding_equities("AhKh", context.community_cards)) @ his
    worth = wins * (context.pot + context.cost_to_call) - context.cost_to_call
    assert (plan.values[FOLDING], plan.values[CALL]) == pytest.approx((0, worth), abs=1e-4 * context.pot)
    reasoning = plan.decide().reasoning
    assert reasoning.values["call"] == plan.values[CALL]
    assert reasoning.values_estimated is (True if "raise" in plan.probabilities else None)


def test_side_pots_are_valued_apart_and_marked_as_an_estimate():
    spot = Situation((3000, 2000, 500), (ALL_IN, ALL_IN), BOARD)
    plan = spot.plan(hole=["Ts", "Td"])
    big, short = against(plan)
    main, side = (
        calculate_equity(["TsTd", *r], trials=10**5, seed=1).equities[0] for r in ([big, short], [big])
    )
    assert plan.values_estimated and plan.decide().reasoning.to_wire()["valuesEstimated"] is True
    assert plan.values[CALL] == pytest.approx(1500 * main + 3000 * side - 1900, abs=120)


@pytest.mark.parametrize(
    "spot", [Situation((4000, 4000), (250,), BOARD), FLOP.then(300), TURN.then(300), RIVER]
)
def test_with_betting_to_come_hard_estimates_every_value(spot):
    plan = spot.plan()
    assert list(plan.values) == list(plan.options) and plan.values_estimated
    assert set(plan.decide().reasoning.to_wire()["values"]) == set(plan.probabilities)


def test_a_policy_explains_any_of_its_options_and_keeps_its_values_without_some():
    plan = RIVER.then(500).plan(hole=["Ah", "Qd"])
    assert plan.explain(FOLDING).reasoning.summary.endswith(". I fold.")
    assert plan.without("fold", "raise").values == {CALL: plan.values[CALL]}
