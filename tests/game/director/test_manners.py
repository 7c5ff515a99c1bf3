"""The turn clock, sitting out, mucking and showing."""

import json
import random
from collections import Counter

import pytest

from poker_ai import PokerAI, PokerHUD, load_game, may_hear, parse_cards, save_game
from poker_ai.cards import DECK_IDS
from poker_ai.game.npcs.minds import Minds
from tests.tables import Table

ACES, KINGS, QUEENS = "As Ah", "Ks Kh", "Qs Qh"
TO_THE_RIVER = "p3 call, p1 call, p2 check" + ", p1 check, p2 check, p3 check" * 2


def ids(cards):
    return [DECK_IDS[card] for card in parse_cards(cards)]


def showdown_of(table):
    return [(name, event.player_id) for name, event in table.events if name in ("cardsShown", "mucked")]


def test_a_player_out_of_time_folds_to_a_bet_and_checks_when_it_is_free():
    table = Table([50] * 3, turnTime=10).deal()
    assert table.last("currentTurn").seconds == 10
    table.world.update(9.9)
    assert not table.all("timedOut")
    table.world.update(0.1)
    table.play("p1 call").world.update(10)
    assert [event.player_id for event in table.all("timedOut")] == ["p3", "p2"]
    assert [taken.action for taken in table.all("actionTaken")] == ["fold", "call", "check"]


def test_each_turn_has_its_own_time_and_one_long_frame_ends_only_one():
    table = Table([50] * 3, turnTime=10).deal()
    table.world.update(9)
    table.play("p3 call").world.update(9)
    assert not table.all("timedOut")
    table.world.update(1000)
    assert (len(table.all("timedOut")), table.actor) == (1, "p2")


def test_a_move_that_comes_too_late_is_rejected():
    table = Table([50] * 3, turnTime=1).deal()
    late = table.menu.turn_id
    table.world.update(1)
    assert "not open" in table.refuses("turnAction", action="call", turnId=late)


def test_a_brain_is_never_on_the_clock():
    table = Table([50] * 2, brain={"thinkTime": 100}, turnTime=1).deal()
    table.world.update(20)
    assert (table.all("timedOut"), table.last("currentTurn").seconds) == ([], None)


def test_the_clock_goes_on_from_where_a_save_left_it():
    table = Table([50] * 3, turnTime=10).deal()
    table.world.update(7)
    loaded = Table(world=load_game(json.loads(json.dumps(save_game(table.world)))))
    loaded.world.update(2.9)
    assert not loaded.all("timedOut")
    loaded.world.update(0.1)
    assert loaded.last("timedOut").player_id == "p3"


def test_in_a_cash_game_a_player_who_sits_out_is_not_dealt_in():
    table = Table([50] * 4)
    table.emit("sitOut", playerId="p2")
    for _ in range(6):
        table.deal().check_down()
    assert "p2" not in {dealt.player_id for dealt in table.all("holeCards")}
    assert (table.last("chips").stacks["p2"], table.last("handStarted").left_out) == (50, ["p2"])


def test_in_a_tournament_he_is_dealt_in_and_posts_and_folds():
    table = Table([50] * 3, payouts=[1], ante=1)
    table.emit("sitOut", playerId="p2")
    for _ in range(3):
        table.deal().check_down()
    assert table.last("chips").stacks["p2"] == 50 - 3 - 1 - 2
    assert "p2" not in {menu.player_id for menu in table.all("actionRequired")}
    table.emit("sitIn", playerId="p2")
    assert "p2" in {menu.player_id for menu in table.deal().check_down().all("actionRequired")}


def test_sitting_out_on_his_turn_folds_him_at_once():
    table = Table([50] * 3).deal()
    table.emit("sitOut", playerId="p3")
    assert (table.last("actionTaken").action, table.actor) == ("fold", "p1")


def test_cards_cannot_be_fixed_for_a_player_who_waits_for_the_big_blind():
    table = Table([50] * 4).deal().fold_round()
    table.emit("sitOut", playerId="p3")
    table.deal().fold_round().emit("sitIn", playerId="p3")
    assert "not dealt in" in table.refuses("dealRequest", holeCards={"p3": ACES})


def test_a_deal_waits_for_two_players_to_sit_in():
    table = Table([50] * 2, autoDeal=True)
    table.emit("sitOut", playerId="p1")
    table.world.update(1)
    assert "sitting out" in table.refuses("dealRequest") and not table.all("matchOver")
    table.emit("sitIn", playerId="p1")
    table.world.update(1)
    assert table.actor


@pytest.mark.parametrize("seats", [3, 4, 6, 10])
@pytest.mark.parametrize("habit", [0.1, 0.5, "before his blinds"])
def test_nobody_dodges_a_blind_by_sitting_out(seats, habit):
    table, rng, free_hands = Table([10**4] * seats), random.Random(seats), Counter()
    for _ in range(150):
        start = table.deal().fold_round().last("handStarted")
        for seat in start.seats:
            free_hands[seat.id] += seat.id not in (start.left_out or ())
        free_hands[start.big_blind_id] = 0
        assert free_hands["p1"] < seats
        away = start.big_blind_id == f"p{seats}" if isinstance(habit, str) else rng.random() < habit
        table.emit("sitOut" if away else "sitIn", playerId="p1")


@pytest.mark.parametrize("request_name", ["sitOut", "sitIn", "show"])
def test_a_request_for_a_stranger_is_rejected_and_no_seat_hears_one(request_name):
    table = Table([50] * 2)
    assert "not at the table" in table.refuses(request_name, playerId="p9")
    assert not may_hear("p2", table.last(request_name))


@pytest.mark.parametrize(
    ("hands", "river", "expected"),
    [
        ((ACES, KINGS, QUEENS), "p1 check, p2 check, p3 check", "+p1 -p2 -p3"),
        ((QUEENS, KINGS, ACES), "p1 check, p2 check, p3 check", "+p1 +p2 +p3"),
        ((QUEENS, ACES, KINGS), "p1 check, p2 check, p3 4, p1 call, p2 call", "+p3 -p1 +p2"),
        ((ACES, KINGS, "Ad Ac"), "p1 check, p2 check, p3 check", "+p1 -p2 +p3"),
        ((ACES, KINGS, QUEENS), "p1 48, p2 call, p3 call", "+p1 +p2 +p3"),
    ],
    ids=["the best is first", "the best is last", "the bettor first", "a tie", "all-in"],
)
def test_players_show_in_turn_and_a_beaten_hand_is_mucked(hands, river, expected):
    table, plain = (
        Table([50] * 3, showdown=rule).deal(*hands).play(f"{TO_THE_RIVER}, {river}")
        for rule in ("muck", "all")
    )
    assert " ".join("+-"[name == "mucked"] + id for name, id in showdown_of(table)) == expected
    assert table.stacks == plain.stacks and not plain.all("mucked")


def test_mucked_cards_reach_no_other_seat_hud_or_memory():
    def all_that_p1_knows(losing):
        table = Table([50] * 3, showdown="muck")
        hud = table.world.spawn("Hud", PokerHUD(seat_id="p1"))[PokerHUD]
        minds = table.world.spawn("Watcher", PokerAI(seat_ids=["p9"], personality="pro"))[Minds]
        table.deal(ACES, losing, QUEENS).play(f"{TO_THE_RIVER}, p1 2, p2 call, p3 call")
        assert hud.view.seat("p2").mucked
        heard = [event.to_wire() for _, event in table.events if may_hear("p1", event)]
        return heard, hud.view.to_wire(), repr(minds)

    assert all_that_p1_knows(KINGS) == all_that_p1_knows("4d 5c")


def test_a_hand_is_shown_once_the_hand_is_over_and_only_once():
    table = Table([50] * 3).deal(ACES, KINGS, QUEENS).play("p3 fold")
    table.emit("show", playerId="p3")
    assert "still to act" in table.refuses("show", playerId="p1")
    assert not table.all("cardsRevealed")
    assert table.play("p1 6, p2 fold").names()[-2:] == ["handOver", "cardsRevealed"]
    table.emit("show", playerId="p1")
    assert [(e.player_id, e.cards) for e in table.all("cardsRevealed")] == [
        ("p3", ids(QUEENS)),
        ("p1", ids(ACES)),
    ]
    assert "face-down" in table.refuses("show", playerId="p1") and not table.all("cardsShown")


def test_a_wish_to_show_lapses_if_his_turn_comes_again():
    table = Table([50] * 2).deal().play("p2 6")
    table.emit("show", playerId="p2")
    assert not table.play("p1 20, p2 fold").all("cardsRevealed")


def test_a_mucked_hand_may_still_be_shown_by_choice():
    table = Table([50] * 3, showdown="muck").deal(ACES, KINGS, QUEENS).check_down()
    table.emit("show", playerId="p2")
    assert table.last("cardsRevealed").cards == ids(KINGS)


@pytest.mark.parametrize(
    ("cards", "show", "bluffs"), [("4d 5c", True, 1), (ACES, True, 0), ("4d 5c", False, 0)]
)
def test_npcs_learn_from_a_bluff_that_is_shown(cards, show, bluffs):
    table = Table([50] * 3)
    minds = table.world.spawn("Watcher", PokerAI(seat_ids=["p9"], personality="pro"))[Minds]
    table.deal(cards, KINGS, QUEENS).play(f"{TO_THE_RIVER}, p1 6, p2 fold, p3 fold")
    if show:
        table.emit("show", playerId="p1")
    assert minds.memory["p1"].tallies.get("bluffed", [0, 0])[1] == bluffs


@pytest.mark.parametrize(("personality", "shows"), [("maniac", True), ("rock", False), ("pro", False)])
def test_some_personalities_like_to_show_a_bluff(personality, shows):
    table = Table([200] * 2, brain={"personality": personality, "seatIds": ["p1"]}, resetStacks=True)
    for _ in range(40):
        table.deal()
        while table.actor:
            free, early = "check" in table.menu.actions, table.menu.context.street == "preflop"
            table.play(f"p2 {'check' if free else 'call' if early else 'fold'}")
    purposes, purpose = set(), None
    for name, event in table.events:
        if name == "reasoning":
            purpose = event.reasoning.purpose
        elif name == "cardsRevealed":
            purposes.add(purpose)
    assert purposes == ({"bluff"} if shows else set())
