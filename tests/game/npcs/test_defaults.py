"""What a game gets when it leaves something out."""

import pytest

from poker_ai import PokerAI, PokerHUD, load_game, load_scene, policy, save_game
from tests.bridge.other_end import OtherEnd
from tests.game.npcs.test_own_director import answers
from tests.tables import Table, scene_of

FACING = ["fold", "call", "raise"]


@pytest.mark.parametrize(
    ("props", "plays"),
    [
        ({}, "baseline"),
        ({"skill": None, "aggression": 0.9}, "baseline"),
        ({"difficulty": "expert"}, "pro"),
        ({"difficulty": "normal"}, "pro"),
        ({"skill": 0}, "pro"),
        ({"difficulty": "hard", "personality": "baseline"}, "baseline"),
    ],
)
def test_a_level_with_no_personality_asks_for_pro_however_it_is_given(props, plays):
    assert PokerAI(**props).personality == plays
    world = load_game(save_game(load_scene(scene_of([9, 9], {}))))
    for name, value in props.items():
        setattr(world.entity("Brain")[PokerAI], name, value)
    assert load_game(save_game(world)).entity("Brain")[PokerAI].personality == plays
    end = OtherEnd(scene_of([9, 9], {}))
    end.send("world.set", {"entity": "Brain", "component": "PokerAI", "props": props})
    assert end.send("world.get", {"component": "PokerAI"})[0][1]["props"]["personality"] == plays


def test_check_warns_of_baseline_beside_a_level(command):
    status, out, _ = command("check", scene_of([9, 9], {"personality": "baseline", "skill": 1}))
    assert status == 0 and 'skill is not used: "baseline" has no levels' in out
    assert "warning" not in command("check", scene_of([9, 9], {"skill": 1}))[1]


def test_an_empty_seat_is_filled_by_pro(command):
    assert command("run", scene_of([99, 99]), "--hands", 1)[1].count("99  pro") == 2
    end = OtherEnd(scene_of([99, 99]), "p1")
    assert [brain.personality for _, brain in end.bridge.world.query(PokerAI)] == ["pro"]


@pytest.mark.parametrize("personality", ["baseline", "pro", "rock"])
@pytest.mark.parametrize(
    "more",
    [
        {},
        {"pot": 30},
        {"pot": 3, "bigBlind": 2},
        {"pot": 0.3, "stack": 5},
        {"pot": 30, "communityCards": "As Kd 9h"},
    ],
)
def test_with_no_cost_told_it_assumes_an_ordinary_bet_and_warns_once(personality, more, caplog):
    moves = [answer.action for answer in answers(personality, FACING, {"holeCards": "7c 2d", **more}, 40)]
    assert moves.count("fold") >= 32
    assert len(caplog.messages) == 1 and '"costToCall"' in caplog.text
    assert "fold" not in {
        each.action for each in answers(personality, FACING, {"holeCards": "Ac Ad", **more})
    }


def test_the_cost_is_worked_out_from_the_bets_where_those_are_told(caplog):
    seats = [
        {"id": "he", "stack": 80, "bet": 20, "paid": 25},
        {"id": "me", "stack": 90, "bet": 5, "paid": 10},
    ]
    context = {"holeCards": "7c 2d", "communityCards": "As Kd 9h", "playerId": "me", "seats": seats}
    assert policy(FACING, context).decide().reasoning.pot_odds == 15 / 50 and not caplog.messages


def test_prizes_with_no_seats_get_one_warning_that_says_what_is_missing(caplog):
    answers("pro", FACING, {"holeCards": "7c 2d", "pot": 30, "costToCall": 10, "payouts": [2, 1]})
    assert len(caplog.messages) == 1 and '"payouts", but no "seats"' in caplog.text


@pytest.mark.parametrize(
    ("component", "warning"),
    [
        (PokerAI(seat_ids=["P2"]), 'X > PokerAI: seatIds names "P2", who has no seat. Did you mean "p2"?'),
        (
            PokerAI(seat_ids=["bandit"]),
            'X > PokerAI: seatIds names "bandit", who has no seat. Did you mean "p2"?',
        ),
        (PokerHUD(seat_id="P1"), 'X > PokerHUD: seatId names "P1", who has no seat. Did you mean "p1"?'),
    ],
)
def test_a_slip_in_a_seats_id_is_warned_of_at_the_first_deal(component, warning, caplog):
    table = Table([99, 99], brain={"seatIds": ["p1"]})
    table.world.spawn("X", component)
    assert not caplog.messages
    table.deal().fold_round().deal()
    assert caplog.messages == [warning]


def test_a_hud_that_comes_after_the_deal_is_warned_of_at_once(caplog):
    table = Table([99, 99], brain={"seatIds": ["p1"]}).deal()
    table.world.spawn("Right", PokerHUD(seat_id="p2"))
    table.world.spawn("Later", PokerHUD(seat_id="you"))
    load_game(save_game(table.world))
    assert not caplog.messages
    table.world.spawn("X", PokerHUD(seat_id="P2"))
    assert caplog.messages == ['X > PokerHUD: seatId names "P2", who has no seat. Did you mean "p2"?']


def test_the_id_of_a_player_who_may_join_later_is_no_slip(caplog):
    table = Table([99, 99], brain={"seatIds": ["p1", "p2", "p3"]})
    table.world.spawn("X", PokerHUD(seat_id="you"))
    assert table.deal().all("handOver") and not caplog.messages
