import pytest

from poker_ai import Decision, Habits, load_scene, policy, register_strategy
from poker_ai.brains.character.counter import HandCounts
from poker_ai.brains.character.memory import HALVE_AT, MAX_PLAYERS, Memory
from poker_ai.protocol.habits import RAISES
from tests.tables import Table


def with_and_without_memory(pairs, measure):
    """A measure summed over the same turns, with what it came to know, and with nothing."""
    return [
        sum(measure(policy(menu.actions, menu.context.model_copy(update=change))) for menu, _ in pairs)
        for change in ({}, {"memory": None})
    ]


@pytest.mark.slow
def test_it_stops_bluffing_a_player_who_never_folds(turns):
    pairs = [pair for pair in turns(["pro", "always_call"], 100) if pair[0].context.community_cards]
    knowing, not_knowing = with_and_without_memory(
        pairs, lambda plan: plan.probabilities.get("raise", 0) * (plan.equity < 0.35)
    )
    assert knowing < 0.2 * not_knowing


@pytest.mark.slow
def test_it_calls_down_a_player_who_always_bets(turns):
    register_strategy("bets_the_pot", lambda _, c: "call" if c.cost_to_call else Decision("raise", c.pot))
    pairs = [pair for pair in turns(["pro", "bets_the_pot"], 100) if pair[0].context.community_cards]
    knowing, not_knowing = with_and_without_memory(pairs, lambda plan: plan.probabilities.get("fold", 0))
    assert knowing < 0.9 * not_knowing


def facing_a_shove(habits, cards, board=""):
    """Heads-up, he is all-in for 100 big blinds: at once, or on a flop that was checked to him."""
    table = (
        Table([200, 200])
        .deal(cards, board=board)
        .play("p2 4, p1 call, p1 check, p2 all_in" if board else "p2 all_in")
    )
    context = table.menu.context.model_copy(update={"memory": Memory({"p2": habits}), "difficulty": "hard"})
    return policy(table.menu.actions, context).probabilities["call"]


def shoves(times, out_of, **tallies):
    wagers = {"preflop unraised": [out_of - times, 0, 0, 0, 0, 0, times]}
    return Habits(out_of, {"unraised": [out_of - times, 0, times]}, tallies, wagers)


@pytest.mark.parametrize(
    ("habits", "calls"),
    [
        (shoves(1, 1), 0),
        (shoves(4, 4), 0),  # a few hands are no evidence
        (shoves(40, 40), 1),
        (shoves(5, 70), 0),  # he does it often enough for good hands alone
        (shoves(40, 40, **{"light huge 5": [8, 0]}), 0),  # and he has shown nothing else
    ],
)
def test_a_shover_is_called_as_lightly_as_his_own_shoves_warrant(habits, calls):
    assert round(facing_a_shove(habits, "Ad 9c")) == calls


@pytest.mark.parametrize("hands", [16, pytest.param(80, marks=pytest.mark.slow)])
def test_a_habit_of_small_bets_says_nothing_of_an_all_in(turns, hands):
    register_strategy("least", lambda _, c: Decision("raise", 0) if c.cost_to_call <= 2 else "call")
    seen = turns(["pro", "least"], hands)[-1][0].context.memory["p1"]
    assert seen.bets > 0.5
    assert facing_a_shove(seen, "As 7d", "6s 6h 9d") == 0


@pytest.mark.slow
def test_a_pro_does_not_take_another_for_wild(turns):
    codes = [menu.context.reasoning.code for menu, _ in turns(["pro", "pro"], 200, seat=None)]
    assert codes.count("call.price") > 50 and codes.count("call.read") <= 1


def test_habits_are_counted_from_a_games_own_events():
    seen = []
    register_strategy("looks_at_memory", lambda _, context: seen.append(context.memory) or "call")
    world = load_scene({"Brain": {"components": {"PokerAI": {"personality": "looks_at_memory"}}}})
    for _ in range(30):
        world.bus.emit("poker.actionTaken", {"playerId": "you", "action": "raise", "paid": 6})
        world.bus.emit("poker.actionTaken", {"playerId": "npc", "action": "call", "paid": 4})
        world.bus.emit("poker.board", {"street": "flop", "cards": "2c7d9h"})
        world.bus.emit("poker.actionTaken", {"playerId": "you", "action": "bet", "paid": 8})
        world.bus.emit("poker.actionTaken", {"playerId": "npc", "action": "fold"})
        world.bus.emit("poker.handOver")
    world.bus.emit(
        "poker.actionRequired", {"playerId": "npc", "actions": ["call"], "context": {"holeCards": "AsKs"}}
    )
    you, npc = seen[0]["you"], seen[0]["npc"]
    assert you.hands == 30
    assert 0.75 < min(you.vpip, you.pfr, you.bets, npc.vpip, npc.folds_to_bet) < 1
    assert npc.pfr < 0.1


def test_memory_stays_bounded():
    memory = Memory()
    for hand in range(1000):
        raised = HandCounts([("unraised", RAISES)], [], {})
        memory.add_hand({"regular": raised, f"visitor {hand}": raised})
    assert len(memory) == MAX_PLAYERS
    assert memory["regular"].hands == 1000
    assert sum(memory["regular"].spots["unraised"]) < HALVE_AT


def wagers(opening, size):
    """Thirty wagers of one class of size, at every chance in one kind of spot."""
    return Habits(30, {}, {}, {opening: [0, *(30 * (each == size) for each in range(6))]})


def test_huge_wagers_speak_for_a_huge_one_in_another_spot_and_cheap_ones_do_not():
    huge, cheap = (facing_a_shove(wagers("preflop unraised", size), "Kd 9c", "Ks 6h 2d") for size in (5, 0))
    assert cheap == facing_a_shove(Habits(0, {}, {}, {}), "Kd 9c", "Ks 6h 2d") < huge
