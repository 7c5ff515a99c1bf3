import json
import random
import re

import pytest

from poker_ai import load_scene, may_hear, parse_cards, register_strategy
from poker_ai.seeds import Stream
from tests.tables import Log, Table, scene_of


def dealt(table):
    return ["".join(card.code for card in parse_cards(event.cards)) for event in table.all("holeCards")]


def test_a_seeds_cards_are_fixed_for_good():
    """No release may change these."""
    table = Table([100] * 3, seed=7).deal(board=[]).check_down().deal(board=[]).check_down()
    board = "".join(card.code for card in parse_cards(table.last("board").cards))
    assert (dealt(table), board) == (["5dTd", "Qc7h", "8hJs", "Jh7d", "TcJs", "6d3s"], "4s7c4hQd2s")
    assert dealt(Table([100] * 2, seed="saloon").deal("AsAh", board="Kd")) == ["AsAh", "AdKc"]


def test_two_tables_with_one_seed_play_alike_and_leave_the_global_generator_alone():
    tables = [Table([60] * 4, brain={"tells": True}, seed=5) for _ in range(2)]
    for _ in range(15):
        for table in tables:
            random.random()
            before = random.getstate()
            table.emit("dealRequest")
            assert random.getstate() == before
    assert tables[0].wire() == tables[1].wire()


def test_no_seed_and_another_seed_deal_other_cards():
    deals = [dealt(Table([9] * 9, seed=seed).deal(board=[])) for seed in (None, None, 0, 1, -1)]
    assert len(set(map(tuple, deals))) == 5


def test_game_does_not_depend_on_the_frame_rate_or_the_think_time():
    def game(dt, think_time):
        brain = {"thinkTime": think_time, "tells": True}
        log = Log(load_scene(scene_of([80] * 4, brain, autoDeal=True, handDelay=0.3, resetStacks=True), 2))
        while len(log.events) < 500:
            log.world.update(dt)
        return log.wire()[:500]

    assert game(1 / 60, 0.1) == game(7, 0.1) == game(1, 0)


def test_game_does_not_depend_on_who_listens():
    def results(listen):
        world, heard = load_scene(scene_of([80] * 5, {"tells": True}, resetStacks=True), 2), []
        world.bus.on("poker.handOver", lambda event: heard.append(event.to_wire()))
        if listen:
            Log(world)
        for _ in range(60):
            world.bus.emit("poker.dealRequest")
        return heard

    assert results(True) == results(False) != []


def test_change_of_personality_changes_no_card(registries):
    register_strategy("dice", lambda available, context: [context.rng() for _ in range(9)] and "call")
    tables = [
        Table([900] * 4, brain={"personality": name}, resetStacks=True) for name in ("baseline", "dice")
    ]
    for table in tables:
        for _ in range(10):
            table.emit("dealRequest")
    assert dealt(tables[0]) == dealt(tables[1]) != []


@pytest.mark.parametrize("personality", ["baseline", "pro"])
def test_other_seats_cards_and_the_deck_change_nothing_that_a_seat_sees_or_does(personality):
    def first_turn(others, board):
        table = Table([200] * 3, brain={"seatIds": ["p3"], "personality": personality}, seed=424242)
        table.deal(*others, "Ts9s", board=board)
        context = table.all("actionRequired")[0].context
        heard = [event.to_wire() for _, event in table.events if may_hear("p3", event)]
        return repr(context), context.model_dump_json(), heard

    seen = first_turn(["AsAh", "KsKh"], "2c 7d 9h Js 3s")
    assert seen == first_turn(["7c2d", "8c3d"], "Ad Ac Kd Kc Qh")
    assert "424242" not in json.dumps(seen)


def test_folded_cards_stay_hidden_after_the_hand():
    table = Table([100] * 3).deal("AsAh", "KsKh", "QsQh").play("p3 fold").check_down()
    table.deal("AsAh", "KsKh", "8s8h").play("p1 fold, p2 fold")
    heard = json.dumps([event.to_wire() for _, event in table.events if may_hear("p1", event)])
    assert "king_of_spades" in heard
    assert not re.search("queen_of|8_of", heard)


def test_streams_differ_by_label_and_are_uniform():
    streams = [
        Stream.of(1, "a", "b"),
        Stream.of(1, "ab"),
        Stream.of("1a", "b"),
        Stream.of(1, "a", "b").fork(0),
    ]
    assert len({stream() for stream in streams}) == 4
    draws = [streams[0].randrange(4) for _ in range(8000)]
    assert all(draws.count(face) == pytest.approx(2000, abs=150) for face in range(4))
