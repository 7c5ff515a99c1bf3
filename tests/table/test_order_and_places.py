"""Who shows first, and who finishes where."""

import pytest

from poker_ai import PokerBetting, PokerHUD, load_game, save_game
from tests.tables import Table

TO_THE_RIVER = "p3 call, p1 call, p2 check, " + "p1 check, p2 check, p3 check, " * 2


@pytest.mark.parametrize(
    ("moves", "order"),
    [
        (TO_THE_RIVER + "p1 check, p2 check, p3 4, p1 call, p2 call", "p3 p1 p2"),
        (TO_THE_RIVER + "p1 4, p2 98, p3 call, p1 call", "p2 p3 p1"),
        (TO_THE_RIVER + "p1 check, p2 check, p3 check", "p1 p2 p3"),
        ("p3 6, p1 call, p2 call", "p1 p2 p3"),  # a raise on an earlier street does not count
    ],
)
def test_the_last_to_bet_the_river_shows_first(moves, order):
    table = Table([100] * 3).deal().play(moves).check_down()
    assert [shown.player_id for shown in table.all("cardsShown")] == order.split()


@pytest.mark.parametrize("saved", [False, True])
@pytest.mark.parametrize("busted_leaves", [False, True])
def test_those_who_leave_have_places_above_those_who_busted_before(saved, busted_leaves):
    table = Table([100, 100, 10, 100]).deal("", "As Ah", "4c 5d").play("p3 10, p4 fold, p1 fold, p2 call")
    for id in ["p3"] * busted_leaves + ["p1"]:
        table.emit("leave", playerId=id)
    if saved:
        table = Table(world=load_game(save_game(table.world)))
    table.emit("leave", playerId="p4")
    assert table.last("matchOver").places == {"p2": 1, "p4": 2, "p1": 3, "p3": 4}
    assert table.last("matchOver").standings == ["p2", "p4", "p1", "p3"]


def test_one_who_comes_back_has_only_his_new_place():
    table = Table([100, 100, 100]).deal().fold_round()
    table.emit("leave", playerId="p1")
    table.emit("join", id="p1", stack=50)
    table.emit("leave", playerId="p2")
    table.emit("leave", playerId="p3")
    assert table.last("matchOver").places == {"p1": 1, "p2": 2, "p3": 3}


@pytest.mark.parametrize("saved", [False, True])
def test_a_new_table_in_the_same_world_deals_new_cards(saved):
    def cards(table):
        start = len(table.all("holeCards"))
        for _ in range(3):
            table.emit("dealRequest")
            table.fold_round()
        return {frozenset(dealt.cards) for dealt in table.all("holeCards")[start:]}

    table = Table([100, 100])
    first, props = cards(table), table.world.entity("Table")[PokerBetting]
    table.world.despawn("Table")
    if saved:
        table = Table(world=load_game(save_game(table.world)))
    table.world.spawn("Another", props)
    assert len(first | cards(table)) == 12


@pytest.mark.parametrize("viewer", [None, "p1", "p2"])
@pytest.mark.parametrize("leaver", ["p1", "p2"])
def test_a_hud_loses_a_player_whose_leave_is_queued_with_a_raise(viewer, leaver):
    table = Table([100, 100])
    hud = table.world.spawn("Hud", PokerHUD(seat_id=viewer))[PokerHUD]
    table.deal()
    table.world.bus.defer(
        lambda: [table.emit("turnAction", action="raise"), table.emit("leave", playerId=leaver)]
    )
    table.fold_round()
    assert leaver not in [seat.id for seat in hud.view.seats] and hud.view.phase == "over"
    assert hud.view.to_act is None and not hud.view.buttons
