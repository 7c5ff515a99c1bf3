"""Prizes, levels, rebuys and late entry."""

import pytest

from poker_ai import PokerBetting, SceneError, load_scene
from tests.tables import Table, scene_of

ACES, KINGS, QUEENS, OTHER_QUEENS = "As Ah", "Ks Kh", "Qs Qh", "Qd Qc"


def all_in(table, *hands):
    table.deal(*hands)
    while table.actor:
        table.emit("turnAction", action="all_in")
    return table


def level(big, **length):
    return {"smallBlind": big // 2, "bigBlind": big, **length}


def test_the_busted_are_placed_by_their_stacks_and_the_prizes_follow():
    table = all_in(Table([100, 30, 20, 10], payouts=[50, 30, 20]), ACES, QUEENS, KINGS, OTHER_QUEENS)
    busts = [(bust.player_id, bust.place, bust.by_ids) for bust in table.all("busted")]
    assert busts == [("p4", 4, ["p1"]), ("p3", 3, ["p1"]), ("p2", 2, ["p1"])]
    assert table.names()[-5:] == ["handOver", "busted", "busted", "busted", "matchOver"]
    assert table.last("matchOver").prizes == {"p1": 50, "p2": 30, "p3": 20}


@pytest.mark.parametrize(("payouts", "each"), [([50, 30, 20], 25), ([65, 35], 17.5)])
def test_a_tie_shares_the_prizes_of_the_places_that_it_fills(payouts, each):
    table = all_in(Table([100, 20, 20], payouts=payouts), ACES, KINGS, QUEENS)
    assert table.last("matchOver").prizes == {"p1": payouts[0], "p2": each, "p3": each}


def test_a_player_is_knocked_out_by_whoever_won_his_last_chip():
    table = all_in(Table([10, 100, 30]), ACES, KINGS, QUEENS)
    assert [(bust.player_id, bust.by_ids) for bust in table.all("busted")] == [("p3", ["p2"])]


def test_a_table_with_no_prizes_sends_none():
    table = all_in(Table([20, 20]), ACES, KINGS)
    assert "prizes" not in table.last("matchOver").to_wire()
    assert not {"payouts", "otherStacks"} & table.menu.context.to_wire().keys()


def test_a_brain_is_told_the_prizes_still_to_be_won_and_the_other_tables():
    table = Table([20, 20], payouts=[9, 7, 5, 3, 1], otherStacks=[40, 60]).deal()
    assert (table.menu.context.payouts, table.menu.context.other_stacks) == ([9, 7, 5, 3], [40, 60])


def test_a_place_counts_the_players_at_other_tables():
    table = all_in(Table([100, 20, 20], otherStacks=[40, 60, 0]), ACES, KINGS, QUEENS)
    assert [bust.place for bust in table.all("busted")] == [4, 4]


def blinds_after(table, *waits):
    blinds = []
    for seconds in waits:
        table.world.update(seconds)
        blinds.append(table.deal().fold_round().last("handStarted").big_blind)
    return blinds


def test_timed_levels_start_at_the_first_deal_and_each_is_announced_before_its_hand():
    table = Table([999] * 2, blindSchedule=[level(2, seconds=60), level(4, seconds=60), level(8, seconds=1)])
    assert blinds_after(table, 500, 59.9, 0.1, 30, 30, 999) == [2, 2, 4, 4, 8, 8]
    assert [(e.level, e.big_blind, e.seconds_left) for e in table.all("level")] == [
        (1, 2, 60),
        (2, 4, 60),
        (3, 8, None),
    ]
    names = table.names()
    assert {names[at + 1] for at, name in enumerate(names) if name == "level"} == {"handStarted"}


@pytest.mark.parametrize("rate", [24, 60, 144])
def test_a_level_ends_at_the_same_time_at_any_frame_rate(rate):
    table = Table([999] * 2, blindSchedule=[level(2, seconds=3), level(4, seconds=3)]).deal().fold_round()
    for _ in range(3 * rate - 1):
        table.world.update(1 / rate)
    assert blinds_after(table, 0, 1 / rate) == [2, 4]


def test_blinds_do_not_change_in_the_middle_of_a_hand():
    table = Table([999] * 2, blindSchedule=[level(2, seconds=1), level(40, seconds=1)]).deal()
    table.world.update(5)
    assert table.play("p2 call, p1 check").bounds == (2, 997)


def test_levels_by_hands_and_by_seconds_follow_one_another():
    schedule = [level(2, hands=2), level(4, seconds=10), level(6, hands=1), level(8, hands=1)]
    table = Table([999] * 2, blindSchedule=schedule)
    assert blinds_after(table, 0, 100, 100, 9, 1, 0) == [2, 2, 4, 4, 6, 8]


def test_a_rebuy_comes_before_the_match_can_end_and_runs_out():
    table = all_in(Table([100, 10], rebuy={"stack": 30, "times": 1}), ACES, KINGS)
    assert (table.stacks, table.all("busted"), table.all("matchOver")) == ([110, 30], [], [])
    assert all_in(table, ACES, KINGS).names()[-2:] == ["busted", "matchOver"]


def test_only_the_named_seats_rebuy_and_never_one_who_is_leaving():
    table = Table([100, 10, 10, 10], rebuy={"stack": 30, "seatIds": ["p2", "p3"]})
    table.deal(ACES, KINGS, QUEENS, OTHER_QUEENS).play("p3 10")
    table.emit("leave", playerId="p3")
    assert table.check_down().last("chips").stacks == {"p1": 130, "p2": 30, "p4": 0}


def test_without_late_entry_chips_are_sold_only_before_the_first_deal():
    table = Table([50, 50], lateEntry=False)
    table.emit("join", id="p3", stack=50)
    assert len(table.deal().fold_round().stacks) == 3
    for id in ("p1", "p4"):
        assert "no late entry" in table.refuses("join", id=id, stack=50)


def test_a_rebuy_needs_no_late_entry():
    table = all_in(Table([100, 10], rebuy={"stack": 30}, lateEntry=False), ACES, KINGS)
    assert table.stacks == [110, 30]


@pytest.mark.parametrize(
    ("props", "words"),
    [
        ({"payouts": []}, "a prize above 0"),
        ({"payouts": [0, 0]}, "a prize above 0"),
        ({"payouts": [20, 30, 50]}, "List the first prize first"),
        ({"payouts": [50, -1]}, r"payouts\[1\]"),
        ({"payouts": [float("nan")]}, r"payouts\[0\]"),
        ({"payouts": "50,30"}, "payouts"),
        ({"otherStacks": [-5]}, r"otherStacks\[0\]"),
        ({"blindSchedule": [level(2)]}, '"hands" or for "seconds"'),
        ({"blindSchedule": [level(2, hands=1, seconds=1)]}, "not both"),
        ({"blindSchedule": [level(2, seconds=0)]}, "seconds"),
        ({"blindSchedule": [level(2, seconds=float("inf"))]}, "seconds"),
        ({"turnTime": 0}, "turnTime"),
        ({"turnTime": True}, "turnTime"),
        ({"rebuy": {}}, '"stack" is missing'),
        ({"rebuy": {"stack": 0}}, "rebuy.stack|rebuy > stack"),
        ({"rebuy": {"stack": 5, "times": -1}}, "times"),
        ({"rebuy": {"stack": 5, "seatId": ["p1"]}}, "seatIds"),
        ({"showdown": "much"}, "muck"),
    ],
)
def test_a_bad_prize_clock_or_rebuy_is_refused_by_name(props, words):
    with pytest.raises(SceneError, match=words):
        load_scene(scene_of([50, 50], **props))


def test_prizes_or_a_schedule_make_a_tournament():
    seats = [{"id": id, "stack": 9} for id in "ab"]
    kinds = {}, {"payouts": [1]}, {"blind_schedule": [level(2, hands=1)]}
    assert [PokerBetting(seats=seats, **kind).is_tournament for kind in kinds] == [False, True, True]


@pytest.mark.parametrize("leavers", [["p1"], ["p1", "p2"]])
def test_the_prizes_are_paid_though_the_winner_leaves_during_the_last_hand(leavers):
    table = all_in(Table([100, 10], payouts=[65, 35], pacing="manual"), ACES, KINGS)
    for id in leavers:
        table.emit("leave", playerId=id)
    while not table.all("handOver"):
        table.emit("continue")
    assert [end.prizes for end in table.all("matchOver")] == [{"p1": 65, "p2": 35}]


def test_nobody_joins_once_the_prizes_are_paid_unless_other_tables_play_on():
    table = all_in(Table([100, 10], payouts=[65, 35]), ACES, KINGS)
    assert "have been paid" in table.refuses("join", id="p3", stack=1)
    table = all_in(Table([100, 10], payouts=[65, 35], otherStacks=[40]), ACES, KINGS)
    table.emit("join", id="p3", stack=40)
    assert table.deal().actor
