"""`world.get`, `world.set` and `world.call`."""

import json
import random

import jsonschema
import pytest

import poker_ai
from poker_ai import PokerAI, PokerBetting, PokerHUD, save_game
from poker_ai.bridge import WORLD_EVENTS
from poker_ai.bridge.calls import CALLS
from poker_ai.game.schema import json_schema
from tests.bridge.other_end import OtherEnd, named, scene
from tests.fuzz.samples import HISTORIES, REACHES

PROS = {"seatIds": ["npc0", "npc1"], "personality": "pro"}


def ask(end, event, **data):
    *_, (name, answer) = end.send(event, data)
    assert name in ("world.component", "world.result", "world.entities"), answer
    return answer


def call(end, function, **args):
    return ask(end, "world.call", function=function, args=args)["value"]


def with_a_hud(**table):
    end = OtherEnd(scene(PROS, **table))
    assert (
        end.send("world.set", {"entity": "Mine", "component": "PokerHUD", "props": {"seatId": "you"}}) == []
    )
    return end


def test_a_hud_is_added_and_its_view_and_its_coach_are_pythons():
    end = with_a_hud()
    end.send("poker.dealRequest")
    hud = end.bridge.world.entity("Mine")[PokerHUD]
    assert ask(end, "world.get", entity="Mine", component="PokerHUD") == {
        "entity": "Mine",
        "component": "PokerHUD",
        "props": hud.to_wire(),
    }
    assert hud.view.buttons and call(end, "coach") == poker_ai.coach(hud).to_wire()
    assert ask(end, "world.list")["entities"]["Mine"] == ["PokerHUD"]
    end.send("world.setLanguage", {"language": "es"})
    assert ask(end, "world.get", component="PokerHUD")["props"]["view"]["buttons"][0]["label"] == "retirarse"


def test_props_change_together_and_the_rest_stay():
    end = OtherEnd(scene(PROS))
    table, brain = end.bridge.world.entity("Table")[PokerBetting], end.bridge.world.entity("Brain")[PokerAI]
    end.send(
        "world.set",
        {"entity": "Table", "component": "PokerBetting", "props": {"smallBlind": 5, "big_blind": 10}},
    )
    end.send(
        "world.set", {"entity": "Brain", "component": "PokerAI", "props": {"voice": "rock", "skill": 0.2}}
    )
    assert (table.small_blind, table.big_blind, brain.skill, brain.personality) == (5, 10, 0.2, "pro")
    events = end.send("poker.dealRequest")
    assert named(events, "poker.handStarted")[0]["bigBlind"] == 10 and named(events, "poker.say")


@pytest.mark.parametrize(
    ("event", "data", "message"),
    [
        ("set", {"entity": "Brain", "component": "PokerAI", "props": {"tells": True, "skill": 2}}, "skill"),
        ("set", {"entity": "Brain", "component": "PokerAI", "props": {"agression": 1}}, '"aggression"?'),
        ("set", {"entity": "Table", "component": "PokerBetting", "props": {"smallBlind": 9}}, "smallBlind"),
        ("set", {"entity": "New", "component": "PokerAl"}, '"PokerAI"?'),
        (
            "set",
            {
                "entity": "New",
                "component": "PokerBetting",
                "props": scene()["Table"]["components"]["PokerBetting"],
            },
            "one",
        ),
        ("get", {"entity": "Tabel", "component": "PokerBetting"}, '"Table"?'),
        ("get", {"entity": "Table", "component": "PokerAI"}, "PokerAI"),
        ("call", {"function": "coach"}, "world.set"),
        ("call", {"function": "load_plugin", "args": {"path": "x.py"}}, "load_plugin"),
        ("call", {"function": "__import__"}, "Choose from"),
        ("call", {"function": "icm", "args": [[1], [1]]}, "keywords"),
        (
            "call",
            {"function": "export_character", "args": {"seatId": "npc0", "path": "x"}},
            'argument "path"',
        ),
        ("call", {"function": "import_character", "args": {"seatId": "npc0", "character": "x"}}, "character"),
        ("call", {"function": "review_hand", "args": {"player": "you", "language": "x.po"}}, "language"),
        ("call", {"function": "calculate_equity", "args": {"players": ["AsAs", "KK"]}}, "As"),
        ("result", {"value": 1}, "only sent by the bridge"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(event, data, message):
    end = OtherEnd()
    before = end.save()
    ((name, error),) = end.send(f"world.{event}", data)
    assert name == "poker.error" and message in error["message"]
    assert end.save() == before


@pytest.mark.parametrize("seat", [None, "you"])
def test_the_functions_that_need_no_world_give_pythons_answers(seat):
    end, question = (
        OtherEnd(seat=seat),
        {"players": ["AsKs", "QQ"], "board": "2s 7s 9d", "trials": 999, "seed": 1},
    )
    assert call(end, "calculate_equity", **question) == poker_ai.calculate_equity(**question).to_wire()
    assert call(end, "icm", stacks=[5, 3, 2], payouts=[70, 30]) == poker_ai.icm([5, 3, 2], [70, 30])
    reading = call(end, "read_hand", hole="AsKs", board="2s 7s Kd")
    assert (reading["made"], reading["outs"], reading["kicker"]) == ("top_pair", 9, "ace_of_spades")
    player = next(poker_ai.parse_histories(HISTORIES[0])).ids[0]
    reviews = [each.to_wire() for each in poker_ai.review_hand(HISTORIES[0], player, difficulty="hard")]
    assert call(end, "review_hand", history=HISTORIES[0], player=player, difficulty="hard") == reviews != []


def test_a_character_crosses_from_one_bridge_to_another():
    first, second = OtherEnd(scene(PROS)), OtherEnd()
    first.hands(3)
    assert (
        call(
            second,
            "import_character",
            character=call(first, "export_character", seatId="npc0"),
            seat_id="npc1",
        )
        is None
    )
    assert call(second, "habits", seatId="npc1")["you"]["hands"] == 3
    assert call(second, "habits", seatId="npc1") == call(first, "habits", seatId="npc0")


def test_the_last_hand_is_reviewed_alike_after_a_load_in_the_middle_of_it():
    def review(reloading):
        end = OtherEnd(scene({"seatIds": ["npc0", "npc1"], "personality": "always_call"}))
        assert call(end, "review_hand", player="you") == []
        end.send("poker.dealRequest")
        events = end.send("poker.turnAction", {"action": "raise", "raiseTo": 8})
        if reloading:
            end.send("world.load", {"save": end.save()})
        end.play(events)
        return call(end, "review_hand", player="you", difficulty="hard")

    assert [each["street"] for each in review(False)] == ["preflop", "flop", "turn", "river"]
    assert review(True) == review(False)


def test_every_request_and_answer_fits_the_schema():
    end, validator = with_a_hud(), jsonschema.Draft202012Validator(json_schema("event", WORLD_EVENTS))
    end.hands(1)
    end.send("poker.dealRequest")
    of_the_presenter = [("sit", {}), ("present", {"page": "report"}), ("coach_notes", {})]
    of_the_coach = [(name, {"player": "you"}) for name in ("find_leaks", "session_report")]
    calls = [
        ("world.call", {"function": name, "args": args}) for name, args in of_the_coach + of_the_presenter
    ]
    for event, data in [*REACHES, *calls]:
        for name, payload in [(event, data), *end.send(event, data)]:
            validator.validate({"event": name, "data": payload})
    assert {data["function"] for _, data in [*REACHES, *calls] if "function" in data} == set(CALLS)
    assert not validator.is_valid({"event": "world.call", "data": {"function": "exec"}})


def test_a_player_has_his_own_hud_coach_and_review_and_no_more():
    end = OtherEnd(scene(PROS) | {"Designer": {"components": {"PokerHUD": {"revealAll": True}}}}, "you")
    end.hands(1)
    end.send("poker.dealRequest")
    assert ask(end, "world.get", component="PokerHUD")["props"]["seatId"] == "you"
    assert call(end, "coach")["action"] and call(end, "review_hand", difficulty="hard")[0]["player"] == "you"
    for event, data in [
        ("get", {"entity": "Designer", "component": "PokerHUD"}),
        ("get", {"entity": "Player", "component": "PokerHUDSealed"}),
        ("get", {"component": "PokerAI"}),
        ("set", {"entity": "Player", "component": "PokerHUD", "props": {"seatId": None}}),
        ("list", {}),
        ("setLanguage", {"language": "es"}),
        ("call", {"function": "coach", "args": {"hud": "Designer"}}),
        ("call", {"function": "review_hand", "args": {"player": "npc0"}}),
        ("call", {"function": "habits", "args": {"seatId": "npc0"}}),
        ("call", {"function": "export_character", "args": {"seatId": "npc0"}}),
        ("call", {"function": "import_character", "args": {"seatId": "npc0", "character": {}}}),
        ("call", {"function": "calculate_equity", "args": {"players": ["AA", "KK"], "trials": 10**12}}),
    ]:
        assert [name for name, _ in end.send(f"world.{event}", data)] == ["poker.rejected"], data


@pytest.mark.parametrize("seed", range(3))
def test_no_request_of_a_players_changes_the_game_or_hangs_on_a_hidden_card(seed):
    """Two tables differ only in cards that are never shown, and are asked the same scrambled questions."""
    words = ["npc0", "you", "Designer", "Player", "PokerHUD", "PokerHUDSealed", "hard", None, 1, {}, *CALLS]

    def scrambled(value, rng):
        if rng.random() < 0.1:
            return rng.choice(words)
        return (
            {key: scrambled(each, rng) for key, each in value.items()} if isinstance(value, dict) else value
        )

    def heard(first, second):
        source = scene({"seatIds": ["npc0", "npc1"], "personality": "always_call"}, resetStacks=True)
        end, rng, answers = (
            OtherEnd(source | {"Designer": {"components": {"PokerHUD": {"revealAll": True}}}}, "you"),
            random.Random(seed),
            [],
        )
        bus = end.bridge.world.bus
        for _ in range(2):
            bus.emit(
                "poker.dealRequest",
                {"holeCards": {"npc0": first, "npc1": second, "you": "QdQc"}, "board": "2c7d9hJs3s"},
            )
            for move in "stay", "stay", "raise":
                before = save_game(end.bridge.world)
                end.send("world.update", {"dt": 0})
                for event, data in rng.choices(REACHES, k=25):
                    answers.append(end.send(event, scrambled(data, rng)))
                assert save_game(end.bridge.world) == before
                for id in ("npc0", "npc1") if move == "raise" else ():
                    bus.emit("poker.script", {"playerId": id, "moves": [{"action": "fold"}]})
                stay = ask(end, "world.get", component="PokerHUD")["props"]["view"]["buttons"][-2]["action"]
                bus.emit("poker.turnAction", {"action": "raise" if move == "raise" else stay})
        return json.dumps(answers)

    one = heard("AsAh", "KsKh")
    assert one == heard("4d5d", "6h8h") and "world.result" in one and "world.component" in one
