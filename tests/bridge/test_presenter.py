"""The coach and the presenter, as another engine reaches them."""

import pytest

from tests.bridge.other_end import OtherEnd


def call(end, function, **args):
    name, data = end.send("world.call", {"function": function, "args": args})[-1]
    return data["value"] if name == "world.result" else data.get("reason") or data["message"]


def until(end, *stages, **args):
    for _ in range(2000):
        if (shown := call(end, "present", seconds=0.5, **args))["stage"] in stages:
            return shown
        if shown["stage"] == "turn":
            end.send(
                "poker.turnAction",
                {
                    "action": shown["view"]["buttons"][-1]["action"],
                    "raiseTo": shown["sizes"] and shown["sizes"]["allInAt"],
                },
            )
        elif shown["stage"] == "between":
            call(end, "present", request="deal")
    pytest.fail(f"never came to {stages}")


def table(stack=200):
    seats = [{"id": "a", "name": "Ada", "stack": 900}, {"id": "you", "name": "You", "stack": stack}]
    brain = {"seatIds": ["a"], "personality": "always_call"}
    return {"Table": {"components": {"PokerBetting": {"seats": seats}, "PokerAI": brain}}}


def test_an_engine_that_only_draws_gets_a_whole_game_in_its_language():
    end = OtherEnd(table())
    assert call(end, "sit") == "you"
    shown = until(end, "turn")
    assert shown["stakes"] == "Hand 1 · Blinds 1/2" and shown["sizes"]["label"] == "Raise to {amount}"
    assert call(end, "present", ifChanged=True) is None
    hinted = call(end, "present", hint=True, ifChanged=True)
    assert (
        hinted["advice"].startswith("Hint: ") and hinted["thought"]["worthHeading"] == "Worth, in big blinds"
    )
    end.send("poker.turnAction", {"action": "fold"})
    assert until(end, "between")["buttons"][0] == {"request": "deal", "label": "Next hand"}
    end.send("world.setLanguage", {"language": "es"})
    shown = call(end, "present", page="review", seconds=100)
    assert shown["stage"] == "between" and {"text": "Te retiras", "kind": "move"} in shown["log"]
    assert shown["sheet"]["entries"][0]["lines"][0].startswith("Te retiraste. ")


def test_a_bust_waits_for_the_player_and_his_rebuy_is_in_the_log():
    end = OtherEnd(table(10))
    call(end, "sit")
    shown = until(end, "busted")
    assert shown["message"] == "You are out of chips." and shown["buttons"][0]["label"] == "Rebuy for 10"
    assert call(end, "present", request="top_up")["log"][0] == {"text": "You buy 10 chips", "kind": "news"}


def test_a_loaded_game_is_sat_at_again():
    end = OtherEnd(table())
    call(end, "sit")
    before = until(end, "turn")
    end.send("world.load", dict(end.send("world.save"))["world.saved"])
    assert call(end, "sit") == "you" and call(end, "present") == before


def test_the_coachs_notes_carry_his_report_into_a_loaded_game():
    end, later = OtherEnd(table()), OtherEnd(table())
    call(end, "sit")
    until(end, "turn")
    until(end, "between", "busted")
    later.send("world.load", dict(end.send("world.save"))["world.saved"])
    call(later, "sit", notes=call(end, "coach_notes"))
    for page in "review", "report":
        sheets = [[call(each, "present", page=page)["sheet"] for _ in range(20)][-1] for each in (end, later)]
        assert sheets[0] == sheets[1] and sheets[0]["entries"]


def test_a_seat_is_told_of_his_own_hands_alone_and_runs_nothing():
    end = OtherEnd(table(), "you")
    for hands in (1, 2):
        end.send("poker.dealRequest")
        end.send("poker.turnAction", {"action": "fold"})
        assert call(end, "session_report")["hands"] == hands
    assert call(end, "find_leaks") == [] and call(end, "present")["stage"] is None
    assert "his own hands" in call(end, "session_report", player="a")
    assert "his own hands" in call(end, "find_leaks", histories="")
    assert "may not run" in call(end, "sit") and "may not read" in call(end, "present", revealAll=True)
    assert "Call sit first" in call(end, "present", request="top_up")


def test_a_slip_in_the_players_id_is_named():
    assert 'Did you mean "you"' in call(OtherEnd(table()), "session_report", player="You")


def test_it_presents_and_reviews_a_games_own_director_who_says_little():
    end = OtherEnd({"Player": {"components": {"PokerHUD": {"seatId": "you"}}}})
    call(end, "present")
    context = {"holeCards": "As Ad", "communityCards": "Ah 7c 2d", "pot": 30, "costToCall": 0}
    end.send("poker.actionRequired", {"playerId": "you", "actions": ["check", "bet"], "context": context})
    hints = [call(end, "present", hint=True)["advice"] for _ in range(3)]
    assert hints[1] == hints[2] and hints[2].startswith("Hint: ")
    end.send("poker.actionTaken", {"playerId": "you", "action": "bet"})
    end.send("poker.handOver", {"winnerId": "you"})
    assert call(end, "present", page="review")["sheet"]["entries"][0]["lines"][0].startswith(
        "You chose to bet."
    )
