"""Never more is paid than the pool, and only for a place that is decided."""

import random
from collections import Counter

import pytest
from hypothesis import given, settings, strategies as st

from poker_ai import PokerBetting, PokerHUD, load_game, save_game
from tests.game.director.test_tournaments import ACES, KINGS, QUEENS, all_in
from tests.tables import Table

SHOVERS = {"personality": "always_raise", "memory": False}


def with_a_hud(table):
    table.props = table.world.entity("Table")[PokerBetting]
    table.view = table.world.spawn("HUD", PokerHUD())[PokerHUD].view
    return table


def listed(tables):
    return [pair for table in tables for end in table.all("matchOver") for pair in end.prizes.items()]


def test_no_prize_is_won_by_waiting_for_the_first_deal():
    table = Table([100, 100], payouts=[65, 35])
    table.emit("leave", playerId="p2")
    table.emit("join", id="p3", stack=50)
    table.emit("dealRequest", holeCards={"p1": ACES, "p3": KINGS}, board="2c 7d 9h Js 3s")
    while table.actor:
        table.emit("turnAction", action="all_in")
    assert listed([table]) == [("p1", 65), ("p3", 35)]


def test_the_last_two_at_one_of_many_tables_have_won_nothing_yet():
    table = all_in(with_a_hud(Table([100, 10], payouts=[500, 300, 200], otherStacks=[50] * 10)), ACES, KINGS)
    end = table.last("matchOver")
    assert (end.standings, end.places, end.prizes, table.last("busted").prize) == (
        ["p1", "p2"],
        {"p2": 12},
        {},
        0,
    )
    assert [(seat.place, seat.prize) for seat in table.view.seats] == [(None, 0), (12, 0)]


def test_entry_closes_once_a_prize_has_been_won_though_a_player_may_still_top_up():
    table = (
        Table([100, 10, 100], payouts=[50, 30, 20]).deal(ACES, KINGS, QUEENS).play("p3 fold, p1 10, p2 call")
    )
    assert (table.last("busted").place, table.last("busted").prize) == (3, 20)
    table = Table(world=load_game(save_game(table.world)))
    assert "place 3 has been won" in table.refuses("join", id="p4", stack=50)
    assert "has won a prize" in table.refuses("join", id="p2", stack=50)
    table.emit("join", id="p3", stack=5)
    assert table.stacks == [110, 0, 105]


def test_a_late_entry_before_the_prizes_moves_those_who_are_out_down():
    table = Table([100, 10, 100], payouts=[65, 35]).deal(ACES, KINGS, QUEENS).play("p3 fold, p1 10, p2 call")
    table.emit("join", id="p4", stack=50)
    for id in ("p4", "p3"):
        table.emit("leave", playerId=id)
    assert table.last("matchOver").places == {"p1": 1, "p3": 2, "p4": 3, "p2": 4}


def random_payouts(rng):
    return sorted([rng.choice([1, 10, 30, 100]) for _ in range(rng.randint(1, 6))], reverse=True)


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.booleans())
@pytest.mark.slow
def test_whatever_a_game_asks_each_prize_is_paid_once_and_never_changes(seed, with_other_tables):
    rng = random.Random(seed)
    payouts, rebuy = random_payouts(rng), rng.choice([None, {"stack": 6, "times": 1}])
    stacks = [rng.choice([4, 4, 9]) for _ in range(rng.randint(2, 6))]
    pacing = rng.choice(["auto", "manual"])
    table = with_a_hud(Table(stacks, brain=SHOVERS, seed=seed, payouts=payouts, rebuy=rebuy, pacing=pacing))
    shown = {}
    for _ in range(60):
        id, request = f"p{rng.randint(1, 8)}", rng.choice(["join", "leave", "others", "play", "play", "play"])
        if request == "play":
            table.emit("continue" if table.view.waiting else "dealRequest")
        elif request == "others" and with_other_tables:
            table.props.other_stacks = [5] * rng.choice([0, 0, 1, 3])
        elif request != "others":
            table.emit(request, **({"id": id, "stack": 5} if request == "join" else {"playerId": id}))
        for seat in table.view.seats:
            assert seat.prize == (
                shown.setdefault(seat.id, seat.prize) if seat.prize else shown.get(seat.id, 0)
            )
            assert not (seat.prize and seat.stack and seat.place > 1)
    paid, announced = (
        listed([table]),
        [(out.player_id, out.prize) for out in table.all("busted") if out.prize],
    )
    assert (
        max([*Counter(id for id, _ in paid).values(), *Counter(id for id, _ in announced).values(), 0]) <= 1
    )
    assert sum(dict([*paid, *announced, *shown.items()]).values()) <= sum(payouts) + 1e-9
    assert len({*paid, *announced, *shown.items()}) == len({*dict(paid), *dict(announced), *shown})
    if not with_other_tables and (end := table.last("matchOver")):
        assert len(table.all("matchOver")) == 1 and table.all("handOver")
        assert sum(end.prizes.values()) == pytest.approx(sum(payouts[: len(end.places)]))
        assert all(end.places[out.player_id] == out.place for out in table.all("busted") if out.prize)
    assert not table.all("error")


@settings(max_examples=60)
@given(st.integers(0, 10**6))
def test_tables_that_trade_players_pay_the_whole_pool_by_the_true_order_of_going_out(seed):
    rng = random.Random(seed)
    payouts, tables, went_out = random_payouts(rng), [], []
    for number in range(3):
        stacks = {f"p{number}{place}": rng.randint(3, 30) for place in range(rng.randint(2, 3))}
        table = with_a_hud(Table([1, 1], brain=SHOVERS, seed=f"{seed} {number}", payouts=payouts))
        for request, ids in ("join", stacks), ("leave", ("p1", "p2")):
            for id in ids:
                table.emit(
                    request, **({"id": id, "stack": stacks[id]} if request == "join" else {"playerId": id})
                )
        tables.append(table)

    def playing(table):
        return {seat.id: seat.stack for seat in table.view.seats if seat.stack}

    def tell_the_other_stacks():
        for table in tables:
            table.props.other_stacks = [
                n for other in tables if other is not table for n in playing(other).values()
            ]

    field = sum(len(playing(table)) for table in tables)
    while len(went_out) < field - 1:
        source, target = rng.sample(tables, 2)
        tell_the_other_stacks()
        if playing(source) and playing(target) and rng.random() < 0.4:
            id, stack = rng.choice([*playing(source).items()])
            source.emit("leave", playerId=id)
            target.emit("join", id=id, stack=stack)
        elif len(playing(source)) > 1:
            before = len(source.all("busted"))
            source.emit("dealRequest")
            went_out += source.all("busted")[before:]
    assert not any(table.all("rejected") for table in tables)
    tied = Counter(out.place for out in went_out)
    assert sorted(place + behind for place in tied for behind in range(tied[place])) == [*range(2, field + 1)]
    paid = listed(tables)
    assert len(dict(paid)) == len(paid) and sum(dict(paid).values()) == pytest.approx(sum(payouts[:field]))
    for out in went_out:
        share = sum(payouts[out.place - 1 :][: tied[out.place]]) / tied[out.place]
        assert dict(paid).get(out.player_id, 0) == out.prize == pytest.approx(share)
