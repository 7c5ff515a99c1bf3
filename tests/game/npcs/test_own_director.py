"""A brain under a game's own director, with its own words and its own money."""

import numpy as np
import pytest

from poker_ai import Decision, PokerAI, PokerHUD, World, coach, load_game, register_strategy, save_game
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.registry import SPARRING_PARTNERS
from poker_ai.views.moves import read_move
from tests.tables import Log

EVERYONE = ["baseline", *CAST, *SPARRING_PARTNERS]
ROYAL = {"holeCards": "As Ks", "communityCards": "Qs Js Ts 2h 7d", "pot": 20, "costToCall": 0}
CENTS = {
    "holeCards": "As Ah",
    "playerId": "npc",
    "pot": 0.75,
    "costToCall": 0.25,
    "stack": 49.5,
    "minRaiseTo": 1,
    "maxRaiseTo": 49.75,
    "smallBlind": 0.25,
    "bigBlind": 0.5,
}
SEATS = [
    {"id": "he", "stack": 30, "bet": 0.5, "paid": 0.5},
    {"id": "npc", "stack": 49.5, "bet": 0.25, "paid": 0.25},
]


def answers(personality, menu, context, times=30, **props):
    log = Log(World(seed=1))
    log.world.spawn("Brain", PokerAI(personality=personality, **props))
    for _ in range(times):
        log.emit("actionRequired", playerId="npc", actions=menu, context=dict(context))
    assert not log.all("error") and len(log.all("turnAction")) == times
    return log.all("turnAction")


@pytest.mark.parametrize("more", [{"stack": 15}, {"stack": 15, "maxRaiseTo": 15}, {"stack": 200}, {}])
def test_all_in_may_be_the_only_word_for_a_raise(more):
    assert {answer.action for answer in answers("pro", ["check", "all_in"], ROYAL | more)} == {"all_in"}
    assert "all_in" in {answer.action for answer in answers("baseline", ["check", "all_in"], ROYAL | more)}


@pytest.mark.parametrize(("stack", "action"), [(15, "all_in"), (200, "check")])
def test_a_raise_of_no_size_is_all_in_only_if_that_is_near_the_usual_size(stack, action):
    assert answers("always_raise", ["check", "all_in"], ROYAL | {"stack": stack}, 1)[0].action == action


@pytest.mark.parametrize(
    ("menu", "action", "word"),
    [
        (["Fold", "Call", "Raise"], "raise", "Raise"),
        (["CHECK", "all-in"], "all_in", "all-in"),
        (["check", "allIn"], "all_in", "allIn"),
        (["check", "bet"], "bet", "bet"),
    ],
)
def test_the_answer_has_the_word_as_the_menu_spelt_it(menu, action, word):
    (answer,) = answers("pro", menu, ROYAL | {"stack": 15}, 1)
    assert (answer.action, answer.word, answer.to_wire()["word"]) == (action, word, word)


def test_a_huds_button_and_a_saved_thought_keep_the_word():
    world = World(seed=1)
    hud = world.spawn("Both", PokerAI(personality="pro", think_time=1), PokerHUD(seat_id="npc"))[PokerHUD]
    world.bus.emit("poker.actionRequired", {"playerId": "npc", "actions": ["Check", "Bet"], "context": ROYAL})
    assert hud.view.button("bet").press().word == "Bet"
    log = Log(load_game(save_game(world)))
    log.world.update(2)
    assert log.last("turnAction").word == "Bet"


@pytest.mark.parametrize("personality", EVERYONE)
@pytest.mark.parametrize("more", [{}, {"seats": SEATS}, {"seats": SEATS, "history": []}])
def test_any_brain_takes_any_money(personality, more):
    for answer in answers(personality, ["fold", "call", "raise"], CENTS | more):
        assert answer.raise_to is None or 1 <= answer.raise_to == round(answer.raise_to, 2) <= 49.75


@pytest.mark.parametrize("scale", [0.01, 0.0001])
def test_a_raise_in_fractions_is_the_raise_in_chips(scale):
    def size(unit):
        def money(record):
            return {key: value if isinstance(value, str) else value * unit for key, value in record.items()}

        context = money(CENTS | {"stack": 49.51}) | {"seats": [*map(money, SEATS)], "history": []}
        return answers("pro", ["fold", "call", "raise"], context, 1)[0].raise_to

    assert size(100 * scale) == pytest.approx(size(100) * scale) and size(100) == 150


def test_a_plug_ins_size_is_kept_in_the_games_money():
    register_strategy("exact", lambda *_: Decision("raise", 1.756))
    assert answers("exact", ["fold", "call", "raise"], CENTS, 1)[0].raise_to == 1.76


def test_a_hud_its_coach_and_a_save_take_any_money():
    log = Log(World(seed=1))
    hud = log.world.spawn("Both", PokerAI(think_time=1), PokerHUD(seat_id="npc"))[PokerHUD]
    log.emit("handStarted", hand=1, smallBlind=0.25, bigBlind=0.5, seats=[{"id": "npc", "stack": 49.75}])
    log.emit("actionRequired", playerId="npc", actions=["fold", "call", "raise"], context=CENTS)
    assert (hud.view.big_blind, read_move("2.5bb", hud.view).raise_to) == (0.5, 1.25)
    assert 1 <= coach(hud).raise_to < 3
    log.world.update(2)
    save = save_game(log.world)
    assert not log.all("error") and save_game(load_game(save)) == save


@pytest.mark.parametrize("personality", [*EVERYONE, "folder", "broken"])
@pytest.mark.parametrize("more", [{}, {"pot": 4}, {"communityCards": "As Kd 9h"}])
def test_nobody_folds_a_free_call(personality, more):
    register_strategy("folder", lambda *_: "fold")
    register_strategy("broken", lambda *_: "banana")
    taken = answers(personality, ["fold", "call", "raise"], {"holeCards": "7c 2d", "costToCall": 0, **more})
    assert "fold" not in {answer.action for answer in taken}


@pytest.mark.parametrize("personality", ["baseline", "pro"])
def test_a_cost_that_is_not_told_is_not_taken_for_nothing_even_after_a_save(personality):
    world = World(seed=1)
    world.spawn("Brain", PokerAI(personality=personality, think_time=1))
    menu = {"playerId": "npc", "actions": ["fold", "call", "raise"], "context": {"holeCards": "7c 2d"}}
    world.bus.emit("poker.actionRequired", menu)
    log = Log(load_game(save_game(world)))
    log.world.update(2)
    assert log.last("turnAction").action == "fold"


@pytest.mark.parametrize("number", [np.int64, np.uint8, np.float32])
def test_numpys_numbers_are_numbers(number):
    log = Log(World(seed=1))
    log.world.spawn("Brain", PokerAI(personality="always_raise"))
    amounts = {"pot": 30, "costToCall": 10, "stack": 100, "minRaiseTo": 20, "maxRaiseTo": 20, "raiseCap": 4}
    context = {"holeCards": "As Ah", **{key: number(value) for key, value in amounts.items()}}
    log.emit("actionRequired", playerId="npc", actions=["call", "raise"], turnId=number(7), context=context)
    wire = log.last("turnAction").to_wire()
    assert [(wire[key], type(wire[key])) for key in ("turnId", "raiseTo")] == [(7, int), (20, int)]


def test_an_open_is_sized_from_the_blind_alone():
    context = {"holeCards": "As Ah", "pot": 0.75, "costToCall": 0.5, "bigBlind": 0.5, "stack": 49.5}
    assert 1 <= answers("pro", ["fold", "call", "raise"], context, 1, difficulty="hard")[0].raise_to <= 1.5


def test_one_bound_is_enough_in_fixed_limit():
    context = ROYAL | {"costToCall": 4, "maxRaiseTo": 16, "structure": "fixed-limit"}
    assert answers("pro", ["fold", "call", "raise"], context, 1)[0].raise_to == 16


@pytest.mark.parametrize("dust", [0.3 - (0.1 + 0.2), (0.1 + 0.2) - 0.3])
def test_what_a_sum_of_fractions_leaves_is_nothing(dust):
    taken = answers("baseline", ["fold", "call"], {"holeCards": "7c 2d", "costToCall": dust})
    assert {answer.action for answer in taken} == {"call"}


@pytest.mark.parametrize(
    ("event", "payload", "moves"),
    [
        ("turnAction", {"playerId": "npc", "action": "fold", "turnId": 1}, 0),
        ("turnAction", {"playerId": "npc", "action": "fold", "turnId": 0}, 1),
        ("leave", {"playerId": "npc"}, 0),
        ("handOver", {}, 0),
    ],
)
def test_a_thought_ends_when_the_game_takes_the_turn(event, payload, moves):
    log = Log(World(seed=1))
    log.world.spawn("Brain", PokerAI(think_time=1))
    log.emit("actionRequired", playerId="npc", actions=["check"], turnId=1, context=dict(ROYAL))
    log.emit(event, **payload)
    log.world.update(2)
    assert len(log.all("reasoning")) == moves
