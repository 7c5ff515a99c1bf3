"""Betting rules, played over the bus. p1 is the small blind, or heads-up the big."""

import pytest

from poker_ai import IllegalAction, PokerError
from poker_ai.table import Forced, Hand, Limits, Positions, Stakes, Structure
from tests.tables import Table

DEEP = [1000, 1000, 1000]


def test_short_all_in_does_not_reopen_betting():
    table = Table([19, 200, 16, 200]).deal().play("p3 16, p4 call, p1 19")
    assert table.bounds == (33, 200)
    table.play("p2 call")
    assert (table.actor, table.menu.actions, table.menu.context.cost_to_call) == ("p4", ["fold", "call"], 3)
    assert "does not reopen" in table.refuses("turnAction", action="raise")


def test_least_raise_does_not_shrink_to_the_other_stack():
    assert Table([200, 1000], (10, 20)).deal().play("p2 100, p1 180").bounds == (260, 1000)


def test_stack_short_of_a_full_raise_may_go_all_in():
    table = Table([*DEEP, 130], (5, 10)).deal().play("p3 100")
    assert (table.menu.actions, table.bounds) == (["fold", "call", "raise"], (130, 130))


def test_big_blind_has_the_option():
    table = Table(DEEP, (5, 10)).deal().play("p3 call, p1 call")
    assert (table.actor, table.menu.actions, table.bounds) == ("p2", ["check", "raise"], (20, 1000))


def test_pot_limit_is_the_bet_plus_the_pot_after_calling():
    table = Table(DEEP, (5, 10), structure="pot-limit").deal()
    assert table.bounds == (20, 35)
    assert table.play("p3 35").bounds == (60, 115)
    assert table.play("p1 all_in").last("actionTaken").raise_to == 115


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_betting():
    table = Table([1000, 225, 1000, 300, 1000], (50, 100)).deal()
    table.play("p3 call, p4 call, p5 call, p1 call, p2 check")
    table.play("p1 100, p2 125, p3 call, p4 200, p5 call")
    assert table.bounds == (300, 900)
    table.play("p1 call")
    assert (table.actor, table.bounds) == ("p3", None)


def test_all_in_below_the_least_bet_does_not_reopen_for_one_who_checked():
    table = Table([1000, 130, 1000], (50, 100)).deal().play("p3 call, p1 call, p2 check, p1 check, p2 30")
    assert table.bounds == (130, 900)
    table.play("p3 call")
    assert (table.actor, table.bounds) == ("p1", None)


@pytest.mark.parametrize(("all_in", "bounds"), [(14, None), (15, (25, 25))])
def test_half_a_bet_reopens_fixed_limit(all_in, bounds):
    table = Table([1000, 10 + all_in, 1000], (5, 10), structure="fixed-limit").deal()
    table.play(f"p3 call, p1 call, p2 check, p1 10, p2 {all_in}, p3 call")
    assert (table.actor, table.bounds) == ("p1", bounds)


def test_fixed_limit_doubles_on_the_turn_and_is_capped():
    table = Table([1000, 1000], (5, 10), structure="fixed-limit").deal()
    assert table.play("p2 20, p1 30, p2 40, p1 50").bounds is None
    assert table.play("p2 call").bounds == (10, 10)
    assert table.play("p1 check, p2 check").bounds == (20, 20)
    table.play("p1 20, p2 40, p1 60, p2 80, p1 100")
    assert "capped at 4" in table.refuses("turnAction", action="raise")


def test_short_big_blind_sets_the_price_until_only_one_can_bet():
    table = Table([1000, 30, 1000], (50, 100)).deal()
    assert (table.menu.context.cost_to_call, table.bounds) == (100, (200, 1000))
    result = table.play("p3 fold").last("handOver")
    assert len(table.all("actionRequired")) == 1
    assert (result.returned, [pot.amount for pot in result.pots]) == ({"p1": 20}, [60])


def test_antes_are_dead_money():
    table = Table([100, 100, 100], (5, 10), ante=5).deal().play("p3 20")
    assert (table.stacks[2], table.last("chips").pot, table.menu.context.cost_to_call) == (75, 50, 15)


def test_heads_up_the_button_acts_first_and_then_last():
    table = Table([100, 100]).deal()
    assert (table.positions, table.actor) == (("p2", "p2", "p1"), "p2")
    assert table.play("p2 call, p1 check").actor == "p1"


def test_no_raise_when_all_others_are_all_in_or_the_call_takes_the_stack():
    assert Table([500, 100]).deal().play("p2 all_in").menu.actions == ["fold", "call"]
    table = Table([50, 500, 500]).deal().play("p3 100")
    assert (table.menu.actions, table.menu.context.cost_to_call) == (["fold", "call"], 49)
    assert table.menu.context.pot == 1 + 2 + 50  # only what he can win


def test_player_whose_all_in_came_back_does_not_act_again():
    table = Table([100, 500]).deal().play("p2 all_in, p1 call")
    assert len(table.all("actionRequired")) == 2
    assert table.last("handOver").returned == {"p2": 400}


def test_the_directors_other_words():
    table = Table(DEEP).deal().play("p3 raise, p1 BET, p2 All-In")
    assert [taken.raise_to for taken in table.all("actionTaken")] == [4, 6, 1000]
    table.play("p3 all_in")
    assert table.all("actionTaken")[-1].to_wire() == {
        "playerId": "p3",
        "action": "call",
        "paid": 996,
        "allIn": True,
    }
    assert Table([9, 9]).deal().play("p2 call, p1 fold").last("handOver").winner_id == "p2"


def test_refusal_says_what_would_be_right():
    reason = Table([200, 200], (10, 20)).deal().refuses("turnAction", action="raise", raiseTo=30)
    assert reason == "p2 cannot raise to 30: the least is 40 and the most is 200."


def test_hand_never_takes_an_unchecked_word_for_a_raise():
    hand = Positions({"a": 50, "b": 50, "c": 50}, "c", "a", "b").start(Stakes(1, 2))
    for move in [("folf",), ("raise", 4.5)]:
        with pytest.raises(IllegalAction):
            hand.act(*move)
    assert hand.act("fold").action == "fold"
    with pytest.raises(IllegalAction, match="no pot to pay yet"):
        hand.settle({})


@pytest.mark.parametrize(("online", "least"), [(False, 8), (True, 6)])
def test_least_raise_over_a_straddle(online, least):
    limits = Limits(Structure.NO_LIMIT, 2, 4, straddle_is_a_raise=online)
    hand = Hand(limits, dict.fromkeys("abcd", 100), [Forced(blind=chips) for chips in (1, 2, 4, 0)], 3)
    assert hand.options.min_raise_to == least


@pytest.mark.parametrize("stacks", [[5000] * 4, [50, 5000, 5000, 5000], [5000, 150, 5000, 5000]])
def test_pot_limit_counts_a_short_blind_as_whole_before_the_flop(stacks):
    table = Table(stacks, (100, 200), structure="pot-limit").deal()
    assert table.bounds == (400, 700)
    assert table.play("p3 call").bounds == (400, 900)
    while not table.all("board"):
        table.play(f"{table.actor} {'check' if 'check' in table.menu.actions else 'call'}")
    assert table.bounds == (200, table.last("chips").pot)


def test_pot_limit_counts_a_dead_small_blind_as_whole():
    table = Table([5000] * 5, (100, 200), structure="pot-limit").deal().fold_round()
    table.emit("leave", playerId="p2")
    assert table.deal().positions[1] is None
    assert table.bounds == (400, 700)


def test_our_own_table_keeps_whole_chips():
    assert "whole" in Table([100, 100]).deal().refuses("turnAction", action="raise", raiseTo=4.5)
    with pytest.raises(PokerError, match=r'"p2" has 49\.5 chips'):
        Table([100, 49.5])
