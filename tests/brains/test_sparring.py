from collections import Counter

import pytest

from poker_ai.brains.picks import make_seeded_rng
from poker_ai.brains.registry import find_strategy
from poker_ai.protocol.context import NpcContext
from poker_ai.table import ActionType

FACING_A_BET = [ActionType.FOLD, ActionType.CALL, ActionType.RAISE]
UNBET = [ActionType.CHECK, ActionType.RAISE]


def ask(name, menu, hole="7c2d", **fields):
    return find_strategy(name)(menu, NpcContext(hole_cards=hole, **fields))


@pytest.mark.parametrize(
    ("name", "menu", "action"),
    [
        ("always_call", FACING_A_BET, "call"),
        ("always_call", UNBET, "check"),
        ("always_raise", UNBET, "raise"),
        ("always_raise", FACING_A_BET[:2], "call"),
        ("always_raise", [ActionType.CHECK, ActionType.BET], "bet"),
    ],
)
def test_the_stubborn_partners_do_as_they_are_named(name, menu, action):
    assert ask(name, menu, cost_to_call=10 * ("call" in menu)).action == action


def test_random_spreads_over_the_menu_and_the_legal_sizes():
    rng = make_seeded_rng(1)
    decisions = [ask("random", FACING_A_BET, rng=rng, min_raise_to=4, max_raise_to=7) for _ in range(900)]
    assert all(250 < count < 350 for count in Counter(each.action for each in decisions).values())
    assert {each.raise_to for each in decisions if each.action == "raise"} == {4, 5, 6, 7}


@pytest.mark.parametrize(
    ("hole", "board", "opponents", "equity"),
    [
        ("AsAh", "", 1, 0.852),
        ("7c2d", "", 1, 0.346),
        ("AsAh", "", 5, 0.492),
        ("2c3d", "AsKsQsJsTs", 2, 1 / 3),
    ],
)
def test_equity_bot_knows_its_equity_against_random_hands(hole, board, opponents, equity):
    seats = [{"id": f"s{n}", "stack": 9, "folded": n > opponents} for n in range(7)]
    decision = ask("equity_bot", UNBET, hole, community_cards=board, seats=seats)
    assert decision.reasoning.equity == pytest.approx(equity, abs=0.02)


def test_equity_bot_raises_when_ahead_and_otherwise_goes_by_the_price():
    assert ask("equity_bot", FACING_A_BET, "AsAh", pot=30, cost_to_call=10).action == "raise"
    assert ask("equity_bot", FACING_A_BET, pot=30, cost_to_call=10).action == "call"
    assert ask("equity_bot", FACING_A_BET, pot=12, cost_to_call=10).action == "fold"
