from tests.tables import Table

KK, QQ, AA = "KsKh", "QsQh", "AsAh"


def pots(table):
    return [(pot.amount, pot.winner_ids) for pot in table.last("handOver").pots]


def test_all_in_player_wins_only_the_main_pot():
    table = Table([1000, 1000, 100], (25, 50)).deal(KK, QQ, AA)
    table.play("p3 all_in, p1 call, p2 call, p1 200, p2 call").check_down()
    assert table.stacks == [1100, 700, 300]
    assert pots(table) == [(300, ["p3"]), (400, ["p1"])]
    assert table.last("handOver").winner_id == "p3"


def test_each_pot_is_split_by_itself():
    table = Table([100, 300, 500, 500], (5, 10)).deal(AA, "AdAc", KK, QQ)
    assert table.play("p3 all_in, p4 all_in, p1 all_in, p2 all_in").stacks == [200, 800, 400, 0]


def test_player_short_of_the_ante_wins_that_much_of_each():
    assert Table([100, 100, 3], (5, 10), ante=5).deal(KK, QQ, AA).check_down().stacks == [109, 85, 9]


def test_big_blind_ante_comes_after_the_blind_and_joins_the_main_pot():
    table = Table([5000, 300, 5000], (100, 200), bigBlindAnte=200).deal(KK, AA, QQ)
    assert table.check_down().stacks == [4800, 700, 4800]


def test_odd_chips_go_one_each_from_the_buttons_left():
    table = Table([100] * 4, (2, 4)).deal(board="As Ks Qs Js Ts").play("p3 call, p4 call, p1 fold")
    assert table.check_down().stacks == [98, 101, 101, 100]
    assert pots(table) == [(14, ["p2", "p3", "p4"])]  # the folded small blind starts no side pot


def test_uncalled_chips_are_returned_and_are_not_winnings():
    table = Table([198, 1000], (10, 20)).deal(AA, KK).play("p2 60, p1 100, p2 280, p1 call")
    assert (table.last("handOver").returned, pots(table)) == ({"p2": 82}, [(396, ["p1"])])


def test_walk_with_no_small_blind_wins_an_empty_pot():
    table = Table([50, 50, 50], (0, 2)).deal().fold_round()
    assert (table.last("handOver").returned, pots(table), table.stacks) == (
        {"p2": 2},
        [(0, ["p2"])],
        [50] * 3,
    )
