from poker_ai import load_scene
from tests.tables import Table, scene_of


def test_big_blind_moves_one_live_seat_so_the_small_blind_and_button_may_be_dead():
    table = Table([100, 100, 2, 100, 100], button="p1").deal("AsAh", "4d5h", "6s4h")
    assert table.positions == ("p1", "p2", "p3")
    table.play("p4 fold, p5 fold, p1 call, p2 fold")
    assert table.stacks[2] == 0
    assert table.deal().positions == ("p2", None, "p4")
    assert table.fold_round().deal().positions == (None, "p4", "p5")
    assert table.fold_round().deal().positions == ("p4", "p5", "p1")


def test_going_heads_up_nobody_has_the_big_blind_twice():
    table = Table([2, 100, 100], button="p1").deal("6s4h", "AsAh", "KsKh").check_down()
    assert table.stacks[0] == 0
    assert table.deal().positions == ("p3", "p3", "p2")


def test_blind_levels_rise_and_the_last_stays():
    levels = [
        {"hands": 2, "smallBlind": 1, "bigBlind": 2},
        {"hands": 1, "smallBlind": 5, "bigBlind": 10, "ante": 1},
    ]
    table = Table([500] * 3, blindSchedule=levels)
    for pot in [3, 3, 18, 18, 18]:
        assert table.deal().last("chips").pot == pot
        table.fold_round()


def test_match_ends_with_its_standings():
    table = Table([10, 20, 30]).deal("KsKh", "QsQh", "AsAh").play("p3 all_in, p1 call, p2 call")
    assert table.names()[-4:] == ["handOver", "busted", "busted", "matchOver"]
    assert table.last("matchOver").standings == ["p3", "p2", "p1"]
    assert "match is over" in table.refuses("dealRequest")


def test_reset_stacks_moves_the_button_and_busts_nobody():
    table = Table([10, 10], resetStacks=True).deal("AsAh", "KsKh").play("p2 all_in, p1 call")
    assert table.last("handOver").stacks == {"p1": 20, "p2": 0}
    assert (table.deal().positions, table.stacks) == (("p1", "p1", "p2"), [9, 8])
    assert not table.all("matchOver")


def test_npcs_play_a_match_to_its_winner():
    table = Table(world=load_scene(scene_of([20] * 6, {}, autoDeal=True), seed=3))
    for _ in range(1000):
        table.world.update(1)
    assert len(table.all("matchOver")) == 1
    assert sorted(table.stacks) == [0, 0, 0, 0, 0, 120]
