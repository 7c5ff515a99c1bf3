"""The sizes that a solve offers, and the streets that its figure covers."""

import numpy as np
import pytest

from poker_ai import SolverError, kernel, solve

pytestmark = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")


def offered(*line, stack=5000, **sizes):
    solution = solve("QsJh2h8d5c", ["AA", "KK"], 100, stack, all_in=False, steps=0, **sizes)
    return [option.raise_to for option in solution.at(*line).options if option.raise_to]


@pytest.mark.parametrize(
    ("bets", "chips"),
    [
        *[(bets, [33, 75]) for bets in ("33,75", [33, 75], "0.33, 0.75", "33 % 75%", ["33%", 0.75])],
        *[(1, [100]), ("2", [200]), (5, [500]), (20, [20]), (np.array([0.5, 1]), [50, 100])],
        *[("10,25", [10, 25]), ("1,10", [100, 1000]), ("10%,1000%", [10, 1000])],
        *[("2.5X", [250]), ("150,a", [150, 5000]), ("All in", [5000]), ("none", []), ([], [])],
    ],
)
def test_bets_are_read_as_they_were_meant(bets, chips):
    assert offered(bets=bets) == chips


def test_a_raise_is_a_multiple_of_the_bet_or_a_part_of_the_pot_after_a_call():
    sizes = {"bets": "40", "raises": "2.5x,100"}
    assert offered("bet 40", **sizes) == [100, 220]
    assert offered("bet 40", "raise 100", **sizes) == [250, 400]


@pytest.mark.parametrize(
    ("sizes", "said"),
    [
        ({"bets": 10}, "Write 10%, or 1000% for 10 pots"),
        ({"river_bets": "0.5,75"}, "0.5, which looks like pots, and 75"),
        ({"raises": "0.5x"}, "write 50%"),
        ({"bets": "20000x"}, "For all-in, write a"),
        ({"bets": [1] * 21}, "at most 20"),
        *[({"bets": bad}, "takes sizes like") for bad in ("half", "0,5", "nan", "%", -1, True, None, [[1]])],
    ],
)
def test_a_size_that_is_ambiguous_or_wrong_is_refused_with_the_fix(sizes, said):
    with pytest.raises(SolverError, match=said):
        offered(**sizes)


def test_a_bet_is_all_in_if_it_leaves_under_15_percent_of_the_pot_once_called():
    assert (offered(bets=1, stack=144), offered(bets=1, stack=145)) == ([144], [100])


def test_each_figure_names_the_streets_that_it_covers():
    spot = ["QQ+,AK,T9s", "JJ,KQ,AhKh"], 100, 300
    turn, whole = solve("QsJh2h8d", *spot), solve("QsJh2h8d", *spot, exact=True)
    assert solve("QsJh2h8d5c", *spot).covers == ("river",)
    assert (turn.covers, whole.covers) == (("turn",), ("turn", "river"))
    assert "on the turn alone" in repr(turn)
    for solution, line in (turn, ["check"]), (whole, ["check", "check", "5c"]):
        covered = solution.at(*line)
        assert (covered.exploitability, covered.covers) == (solution.exploitability, solution.covers)
    river = turn.at("check", "check", "5c")
    assert river.covers == ("river",) and 0 <= river.exploitability != turn.exploitability
