from poker_ai import Decision, Habits, load_scene, policy, register_strategy
from poker_ai.brains.answers import RAISE
from poker_ai.brains.character.memory import HALVE_AT, MAX_PLAYERS, Memory
from poker_ai.brains.pro.ranges.reads import NO_READ, read_of
from poker_ai.brains.pro.weights import shipped_weights


def with_and_without_memory(pairs, measure):
    """A measure summed over the same turns, with what it came to know, and with nothing."""
    return [
        sum(measure(policy(menu.actions, menu.context.model_copy(update=change))) for menu, _ in pairs)
        for change in ({}, {"memory": None})
    ]


def test_it_stops_bluffing_a_player_who_never_folds(turns):
    pairs = [pair for pair in turns(["pro", "always_call"], 100) if pair[0].context.community_cards]
    knowing, not_knowing = with_and_without_memory(
        pairs, lambda plan: plan.probabilities.get("raise", 0) * (plan.equity < 0.35)
    )
    assert knowing < 0.2 * not_knowing


def test_it_calls_down_a_player_who_always_bets(turns):
    register_strategy("bets_the_pot", lambda _, c: "call" if c.cost_to_call else Decision("raise", c.pot))
    pairs = [pair for pair in turns(["pro", "bets_the_pot"], 100) if pair[0].context.community_cards]
    knowing, not_knowing = with_and_without_memory(pairs, lambda plan: plan.probabilities.get("fold", 0))
    assert knowing < 0.8 * not_knowing


def test_at_normal_a_player_who_shoves_only_good_hands_is_not_taken_for_wild():
    seats = [{"id": id, "stack": 200} for id in ("opener", "shover", "a", "b", "c", "npc")]
    table = {"seats": seats, "button": "b"}
    world, menus = load_scene({"Table": {"components": {"PokerBetting": table}}}, 1), []
    world.bus.on("poker.actionRequired", menus.append)
    world.bus.emit("poker.dealRequest", {"holeCards": {"npc": "Qs 9h"}})
    for action in ("raise", "all_in", "fold", "fold", "fold"):
        world.bus.emit("poker.turnAction", {"action": action})
    shover = Habits(300, {"raised": [276.0, 0.0, 24.0]}, {"raised_big": [0.0, 24.0]})
    context = menus[-1].context.model_copy(update={"memory": Memory({"shover": shover})})
    plan = policy(menus[-1].actions, context)
    assert (context.player_id, context.difficulty) == ("npc", "normal")
    assert plan.equity < 0.4
    assert plan.probabilities["fold"] == 1


def test_a_few_hands_are_no_evidence():
    assert read_of(shipped_weights(), Habits(3, {"bet": [2.0, 1.0, 0.0]}), 6, 1.0) == NO_READ
    assert read_of(shipped_weights(), Habits(90, {"bet": [60.0, 30.0, 0.0]}), 6, 1.0).bet[0] > 0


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
        memory.see_action("regular", RAISE, 6)
        memory.see_action(f"visitor {hand}", RAISE, 18)
        memory.end_hand()
    assert len(memory) == MAX_PLAYERS
    assert memory["regular"].hands == 1000
    assert sum(memory["regular"].spots["unraised"]) < HALVE_AT
