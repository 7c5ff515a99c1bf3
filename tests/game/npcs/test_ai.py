import math

import pytest

from poker_ai import (
    ActionRequired,
    Decision,
    NpcContext,
    PokerAI,
    StrategyReasoning,
    World,
    register_strategy,
)
from poker_ai.game.npcs.brain import MAX_ABSENT
from poker_ai.game.npcs.minds import Minds
from tests.tables import Log, Table

pytestmark = pytest.mark.usefixtures("registries")

FACING, FREE = ["fold", "call", "raise"], ["check", "raise"]
BOUNDS = {"minRaiseTo": 20, "maxRaiseTo": 100}


def brain_alone(strategy=None, **props):
    log = Log(World(seed=1))
    if strategy:
        register_strategy("under_test", strategy)
    log.world.spawn("Brain", PokerAI(personality="under_test" if strategy else "baseline", **props))
    return log


def ask(log, menu, **context):
    cost = 0 if "check" in menu else 10
    context = {"holeCards": "As Kh", "pot": 30, "costToCall": cost, **context}
    log.emit("actionRequired", playerId="npc", actions=menu, context=context)
    answer = log.last("turnAction")
    return answer.action, answer.raise_to


@pytest.mark.parametrize(
    ("choice", "menu", "context", "answer"),
    [
        ("bet", FACING, {}, ("raise", None)),
        ("raise", ["check", "bet"], {}, ("bet", None)),
        ("ALL_IN", FACING, BOUNDS, ("raise", 100)),
        ("all_in", ["fold", "call", "all_in"], BOUNDS, ("all_in", None)),
        ("all_in", ["fold", "call"], {}, ("call", None)),
        (Decision("raise", 5), FACING, BOUNDS, ("raise", 20)),
        (Decision("raise", 41.6), FACING, BOUNDS, ("raise", 42)),
        (Decision("raise", math.inf), FACING, BOUNDS, ("raise", 100)),
        (Decision("raise", math.nan), FACING, BOUNDS, ("raise", 30)),
        ("raise", FREE, {**BOUNDS, "communityCards": "2c 7d 9h", "pot": 60}, ("raise", 40)),
        ("raise", ["fold", "call"], {}, ("call", None)),
        ("raise", ["check"], {}, ("check", None)),
        ("call", FREE, {}, ("check", None)),
        ("call", ["fold", "all_in"], {"stack": 10}, ("all_in", None)),
        ("fold", ["fold", "check", "bet"], {}, ("check", None)),
        ("check", FACING, {}, ("fold", None)),
        ("dance", FREE, {}, ("check", None)),
        (None, FACING, {}, ("fold", None)),
    ],
)
def test_intent_is_kept_and_made_legal_in_the_directors_own_words(choice, menu, context, answer):
    assert ask(brain_alone(lambda available, context: choice), menu, **context) == answer


def test_strategy_that_raises_checks_or_folds_and_is_reported():
    log = brain_alone(lambda available, context: 1 / 0)
    assert [ask(log, FREE)[0], ask(log, FACING)[0]] == ["check", "fold"]
    assert log.last("error").source == "strategy under_test"


def test_bad_reasoning_is_reported_but_does_not_cost_the_move():
    log = brain_alone(lambda available, context: Decision("call", reasoning={"equity": "high"}))
    assert ask(log, FACING)[0] == "call"
    assert "equity" in log.last("error").message
    assert log.last("reasoning").reasoning.summary == "I call."


@pytest.mark.parametrize(("menu", "answer"), [(FREE, "check"), (FACING, "call"), (["raise", "fold"], "fold")])
def test_with_no_context_no_strategy_is_asked(menu, answer):
    log = brain_alone(lambda available, context: 1 / 0)
    log.emit("actionRequired", playerId="npc", actions=menu, turnId="t1")
    assert log.wire()[1:] == [
        ("turnAction", {"playerId": "npc", "action": answer, "turnId": "t1", "word": answer})
    ]


def test_reasoning_is_written_onto_the_very_context_that_came():
    log, plain, model = brain_alone(), {"holeCards": ["As", "Kh"]}, NpcContext(hole_cards="As Kh")
    log.emit("actionRequired", playerId="npc", actions=FREE, context=plain)
    log.world.bus.emit(ActionRequired(player_id="npc", actions=FREE, context=model))
    assert log.names() == ["actionRequired", "reasoning", "turnAction"] * 2
    for reasoning in (plain["reasoning"], model.reasoning):
        assert isinstance(reasoning, StrategyReasoning)
        assert (reasoning.hand, reasoning.tier) == ("A♠K♥", "premium")
    assert not {"rng", "aggression", "state", "memory"} & set(model.to_wire())


def test_reasoning_that_a_strategy_leaves_on_its_context_is_completed():
    def strategy(available, context):
        context.reasoning = StrategyReasoning(equity=0.5)
        context.hole_cards.clear()
        return "call"

    log = brain_alone(strategy)
    ask(log, FACING)
    wire = log.last("reasoning").reasoning.to_wire()
    assert wire == {"hand": "A♠K♥", "tier": "premium", "summary": "I call.", "equity": 0.5}


def test_state_is_the_seats_own_and_may_be_replaced():
    seen = []

    def strategy(available, context):
        context.state = {"turns": context.state.get("turns", 0) + 1}
        seen.append((context.player_id, context.state["turns"]))
        return "call"

    register_strategy("counter", strategy)
    Table([50, 50], brain={"personality": "counter"}).deal()
    assert sorted(seen) == [(id, turns) for id in ("p1", "p2") for turns in (1, 2, 3, 4)]


def test_menu_goes_to_the_first_brain_that_holds_the_seat_and_other_seats_are_the_games():
    register_strategy("caller", lambda available, context: "call")
    register_strategy("folder", lambda available, context: "fold")
    table = Table([50] * 3, brain={"personality": "caller", "seatIds": ["p3"]})
    table.world.spawn("Second", PokerAI(personality="folder", seat_ids=["p3", "p1"]))
    table.deal()
    assert [(taken.player_id, taken.action) for taken in table.all("actionTaken")] == [
        ("p3", "call"),
        ("p1", "fold"),
    ]
    assert table.actor == "p2"


def test_brain_that_takes_over_in_mid_turn_answers_it():
    table = Table([50, 50]).deal()
    table.world.spawn("Stand-in", PokerAI())
    table.world.update(0)
    assert table.last("handOver")


def test_brain_that_is_given_the_seat_to_act_answers_for_it():
    table = Table([50, 50], brain={"seatIds": ["p1"]}).deal()
    table.world.entity("Brain")[PokerAI].seat_ids = None
    table.world.update(0)
    assert table.last("handOver") and not table.all("rejected")


def test_thinking_happens_in_update_one_answer_a_call():
    calls = []
    register_strategy("caller", lambda available, context: calls.append(1) or "call")
    table = Table([50] * 6, brain={"personality": "caller", "thinkTime": 1}).deal()
    for dt, answers in [(0.49, 0), (100, 1), (100, 2), (0, 2)]:
        table.world.update(dt)
        assert len(calls) == len(table.all("actionTaken")) == answers


def test_think_time_is_the_mean():
    log, frames = brain_alone(think_time=2), 0
    for turn in range(200):
        log.emit("actionRequired", playerId="npc", actions=FREE)
        while len(log.all("turnAction")) == turn:
            log.world.update(0.1)
            frames += 1
    assert frames * 0.1 / 200 == pytest.approx(2, abs=0.2)


def test_thought_is_dropped_when_the_game_moves_for_the_seat():
    table = Table([50] * 3, brain={"thinkTime": 1, "seatIds": ["p3"]}).deal().play("p3 fold")
    table.world.update(9)
    assert not table.all("rejected") and not table.all("reasoning")


def test_observer_hears_only_what_its_seat_may():
    class Watcher:
        def __call__(self, available, context):
            return "call"

        def observe(self, name, event, state):
            state.setdefault("heard", []).append((name, getattr(event, "player_id", None)))

    register_strategy("watcher", Watcher)
    table = Table([50] * 3, brain={"seatIds": ["p1"]})
    brain = table.world.entity("Brain")
    table.world.spawn("Others", PokerAI())
    brain[PokerAI].personality = "watcher"
    table.deal("AsAh")
    heard = brain[Minds].seats["p1"].state["heard"]
    private = ("poker.holeCards", "poker.actionRequired", "poker.reasoning")
    assert {pair for pair in heard if pair[0] in private} == {(name, "p1") for name in private}
    assert (heard[0][0], heard[-1][0]) == ("poker.handStarted", "poker.handOver")
    assert not {"poker.dealRequest", "poker.turnAction", "poker.showdown.request"} & {
        name for name, _ in heard
    }


def test_brain_does_not_grow_with_everyone_who_ever_sat_down():
    register_strategy("caller", lambda available, context: "call")
    table = Table([10**6] * 2, brain={"personality": "caller"})
    for number in range(MAX_ABSENT + 20):
        table.emit("join", id=f"guest{number}", stack=50)
        table.deal().emit("leave", playerId=f"guest{number}")
    minds = table.world.entity("Brain")[Minds].seats
    assert len(minds) == MAX_ABSENT + 2 and minds["p1"].turns == 4 * (MAX_ABSENT + 20)


def test_null_in_a_context_is_a_field_left_out():
    log = brain_alone(lambda available, context: "call")
    context = {
        "holeCards": "AsKh",
        **dict.fromkeys(["communityCards", "pot", "costToCall", "seats", "history"]),
    }
    log.emit("actionRequired", playerId="npc", actions=FACING, context=context)
    assert log.last("turnAction").action == "call" and context["reasoning"].hand == "A♠K♥"


def test_bounds_of_zero_are_no_bounds():
    log = brain_alone(lambda available, context: "raise")
    assert ask(log, FACING, minRaiseTo=0, maxRaiseTo=0) == ("raise", None)


def test_other_engines_names_for_the_board_and_the_cost_are_read():
    log = brain_alone()
    theirs = {"holeCards": "As Kh", "pot": 30, "board": "2c7d9h", "toCall": 4}
    log.emit("actionRequired", playerId="npc", actions=FACING, context=theirs)
    context = log.last("actionRequired").context
    assert (context.street, context.cost_to_call, context.board) == ("flop", 4, "2c7d9h")
    ask(log, FACING, board="2c7d9h", communityCards="2c7d9hJs")
    assert log.last("actionRequired").context.street == "turn"
