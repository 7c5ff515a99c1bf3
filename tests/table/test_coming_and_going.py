import random
from collections import Counter

import pytest

from poker_ai import load_scene
from poker_ai.table import MAX_CHIPS, MAX_SEATS, Match, Seat
from tests.tables import Table, random_scene


def seated(table):
    return {seat.id: seat.stack for seat in table.last("seats").seats}


def test_newcomer_waits_for_the_hand_to_end_and_then_has_the_big_blind():
    table = Table([100] * 3).deal()
    table.emit("join", id="you", stack=50, name="You")
    assert not table.all("seats")
    assert seated(table.fold_round()) == {"p1": 99, "p2": 101, "you": 50, "p3": 100}
    assert table.deal().positions == ("p1", "p2", "you")


def test_leaver_folds_at_his_turn_and_takes_his_chips():
    table = Table([100] * 3).deal()
    table.emit("leave", playerId="p1")
    assert table.actor == "p3"
    table.play("p3 call")
    assert (table.last("actionTaken").player_id, table.last("actionTaken").action) == ("p1", "fold")
    table.emit("leave", playerId="p2")  # whose turn it is
    assert (table.last("seats").left, seated(table)) == ({"p1": 99, "p2": 98}, {"p3": 103})


def test_leaver_who_is_all_in_keeps_his_claim():
    table = Table([100, 100, 10]).deal("KsKh", "QsQh", "AsAh").play("p3 all_in")
    table.emit("leave", playerId="p3")
    assert table.check_down().last("seats").left == {"p3": 30}


def test_chips_bought_in_mid_hand_play_from_the_next():
    table = Table([10, 100]).deal("KsKh", "AsAh")
    table.emit("join", id="p1", stack=70)
    assert seated(table.play("p2 all_in, p1 call")) == {"p1": 70, "p2": 110}
    assert not table.all("matchOver")


def test_table_that_was_won_plays_on_after_a_rebuy():
    table = Table([10, 100]).deal("KsKh", "AsAh").play("p2 all_in, p1 call")
    table.emit("join", id="p1", stack=70)
    assert table.deal().positions == ("p1", "p1", "p2")


def test_refusals():
    table = Table([100] * 10)
    assert "all 10 seats" in table.refuses("join", id="late", stack=5)
    assert "at most" in table.refuses("join", id="p1", stack=MAX_CHIPS)
    assert "not at the table" in table.refuses("leave", playerId="stranger")


def test_busted_player_gives_up_his_chair_at_a_full_table():
    table = Table([100] * 9 + [2]).deal("AsAh", *[None] * 8, "6s4h").check_down()
    table.emit("join", id="late", stack=5)
    assert table.last("seats").left == {"p10": 0}


def test_leaving_and_coming_back_does_not_dodge_the_big_blind():
    table = Table([100] * 4).deal().fold_round()
    table.emit("leave", playerId="p3")
    table.deal().fold_round()
    table.emit("join", id="p3", stack=100)
    assert table.deal().positions[2] == "p3"


@pytest.mark.parametrize("churn", [0.05, 0.3, 0.9])
def test_no_pattern_of_coming_going_and_rebuying_dodges_the_big_blind(churn):
    """Each id's hands since its last big blind are counted across all its visits."""
    rng, ids = random.Random(churn), [f"p{n}" for n in range(MAX_SEATS)]
    chairs = [Seat(id, 10) for id in ids[:5]]
    match, free, last_big = Match(chairs, chairs[-1]), Counter(), None
    for _ in range(4000):
        while rng.random() < churn or match.contenders < 2:
            id = rng.choice(ids)
            seat = next((seat for seat in match.seats if seat.id == id), None)
            if seat is None or not seat.stack:
                match.join(id, 10)
            elif rng.random() < 0.7:
                match.leave(id)
            else:
                seat.stack = 0
            match.reseat()
        positions = match.move_button()
        order = list(positions.stacks)
        assert set(order) == {seat.id for seat in match.seats if seat.stack}
        assert positions.button_id in (order[-1], None)
        if len(order) == 2:
            assert (positions.big_blind_id, positions.small_blind_id) == tuple(order)
        else:
            blinds = [id for id in (positions.small_blind_id, positions.big_blind_id) if id]
            assert order[: len(blinds)] == blinds
            assert last_big is None or positions.small_blind_id in (last_big, None)
        last_big = positions.big_blind_id
        free.update(order)
        free[last_big] = 0
        assert max(free.values()) < 2 * MAX_SEATS
        assert len(match.chairs) <= MAX_SEATS + 3


def test_two_who_keep_rejoining_share_the_big_blind_with_the_rest():
    table, paid = Table([1000] * 4), Counter()
    for _ in range(60):
        for id in ("p1", "p2"):
            table.emit("leave", playerId=id)
            table.emit("join", id=id, stack=1000)
        paid[table.deal().fold_round().positions[2]] += 1
    assert min(paid["p1"], paid["p2"]) >= 15 and min(paid["p3"], paid["p4"]) >= 4


def test_no_chip_is_lost_whoever_comes_and_goes_at_whatever_moment():
    rng, hands = random.Random(6), 0
    for number in range(12):
        scene = random_scene(rng, {"thinkTime": 1}, autoDeal=True)
        table = Table(world=load_scene(scene, number))
        brought = sum(seat["stack"] for seat in scene["Table"]["components"]["PokerBetting"]["seats"])
        everyone = [f"p{n}" for n in range(1, 14)]
        for _ in range(300):
            draw, id = rng.random(), rng.choice(everyone)
            if draw < 0.12:
                before, stack = len(table.events), rng.randint(1, 40)
                table.emit("join", id=id, stack=stack)
                brought += stack * ("rejected" not in table.names(before))
            elif draw < 0.2:
                table.emit("leave", playerId=id)
            table.world.update(2)
            table.emit("continue")
        for id in everyone:
            table.emit("leave", playerId=id)
        for _ in range(6):
            table.emit("continue")
        assert sum(sum(change.left.values()) for change in table.all("seats")) == brought
        assert not table.all("error") and table.last("seats").seats == []
        hands += len(table.all("handOver"))
    assert hands > 150
