import os
import signal
import threading
import tracemalloc

import numpy as np
import pytest

from poker_ai import HOLDINGS, Option, PokerError, Range, SolverError, kernel, parse_cards, solve
from tests.solver.referee import Referee

pytestmark = pytest.mark.skipif(not kernel.can_solve(), reason="needs the C kernel")

RIVER, TURN = "Qs Jh 2h 8d 5c", "Qs Jh 2h 8d"
WIDE = ["22+,A2s+,K9s+,QTs+,T9s,76s,ATo+,KQo", "55+,A2s+,K5s+,Q8s+,J9s+,T9s,98s:0.5,A9o+,KTo+"]
NARROW = ["QQ,AQs,AhKh,T9s,77,Ah5h:0.4", "JJ,KQs,KhTh,98s,AJs,33:0.3"]
CHECK, CALL, FOLD = Option("check"), Option("call"), Option("fold")


def exploitability_by_the_referee(solution, board, ranges, pot, stack):
    def table(line):
        spot = solution.at(*line)
        return dict(zip(spot.options, spot.table.T, strict=True))

    def raises(line, bets, share):
        return [option.raise_to for option in solution.at(*line).options if option.raise_to]

    weights = [Range(text).weights for text in ranges]
    return Referee(map(int, parse_cards(board)), weights, pot, stack, table, raises).exploitability()


@pytest.mark.parametrize("bet", [0.25, 0.5, 1, 2])
def test_nuts_or_air_against_a_bluff_catcher(bet):
    """Air bluffs s / (1 + s) times for each value bet, and the catcher calls 1 / (1 + s) of the time."""
    ranges, terms = ["AA,33", "KK"], dict(bets=bet, raises=[], all_in=False, target=0.005)
    solution = solve("Qs Jh 2h 8d 5c", ranges, 100, 1000, **terms)
    first, wager = solution.at(), Option("raise", 100 * bet)
    assert first.chances_of("AsAh")[wager] > 0.99
    assert first.chances_of("3s3h")[wager] == pytest.approx(bet / (1 + bet), abs=0.01)
    assert solution.at(wager).frequencies[CALL] == pytest.approx(1 / (1 + bet), abs=0.01)
    assert solution.values[0] == pytest.approx(50 * (1 + bet / (1 + bet)), abs=0.02)
    assert first.values_of("AsAh")[wager] == pytest.approx(100 + 100 * bet / (1 + bet), abs=1)
    assert solution.at(wager).values_of("KsKh") == pytest.approx({FOLD: 0, CALL: 0}, abs=1)


def test_kuhn_poker_is_worth_an_eighteenth_of_an_ante_to_the_second_player():
    """Three hands that all share a card with themselves and with no other are Kuhn's three cards."""
    deck = "AsAh,KsKh,3s3h"
    solution = solve("Qd Jc 2c 8d 5c", [deck, deck], 2, 1, bets=0.5, raises=[], target=0.005)
    assert solution.values[1] - 1 == pytest.approx(1 / 18, abs=2e-4)
    assert solution.at("bet").chances_of("KsKh")[CALL] == pytest.approx(1 / 3, abs=0.01)
    assert solution.at("check").chances_of("3s3h")[CHECK] == pytest.approx(2 / 3, abs=0.01)


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.slow
def test_over_two_streets_the_nuts_win_as_the_geometric_game_says(exact):
    """A royal flush or air against quads, which no river changes. With two bets of the pot, each nut hand
    wins 1.5 squared pots for its range."""
    ranges, terms = ["AsKs,2c3d,2d3c,4c5d,4d5c", "ThTd"], dict(bets=1, raises=[], all_in=False, target=0.02)
    solution = solve("Qs Js Ts Tc", ranges, 100, 400, exact=exact, **terms)
    assert solution.values[0] == pytest.approx(100 * 0.2 * 1.5**2, abs=0.1 if exact else 1)


def test_the_value_of_calling_an_all_in_on_the_turn_is_by_its_outs():
    solution = solve(TURN, ["QhQd", "AhKh"], 100, 50, bets=[], steps=50)
    wins = 7 + 3  # the hearts that do not pair the board, and the other tens
    spot = solution.at("all-in")
    assert spot.values_of("AhKh")[CALL] == pytest.approx(wins / 44 * 200 - 50, abs=1e-3)


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"bets": [0.33, 2], "raises": [0.5, 1.5]},
        {"structure": "pot-limit"},
        {"structure": "fixed-limit", "big_blind": 20, "raise_cap": 3},
    ],
)
def test_a_rivers_exploitability_is_what_the_referee_finds(terms):
    solution = solve(RIVER, WIDE, 200, 900, steps=5, **terms)
    for more in {"steps": 0}, {"target": 0.2}:
        solution.run(**more)
        found = exploitability_by_the_referee(solution, RIVER, WIDE, 200, 900)
        assert solution.exploitability == pytest.approx(found, abs=0.005)
    assert found < 0.205


def test_a_river_that_starts_from_a_sketch_is_what_the_referee_finds():
    ranges, board = ["random", "60%"], "Ah 7h 2h 7d 3c"
    solution = solve(board, ranges, 1000, 2000)
    assert exploitability_by_the_referee(solution, board, ranges, 1000, 2000) == pytest.approx(
        solution.exploitability, abs=0.005
    )
    assert solution.exploitability <= 0.5


@pytest.mark.slow
@pytest.mark.parametrize(("exact", "most"), [(True, 0.21), (False, 2)])
def test_a_turn_with_its_rivers_stands_up_to_the_referee(exact, most):
    solution = solve(TURN, NARROW, 200, 400, bets=0.5, raises=[], all_in=False, exact=exact, target=0.2)
    found = exploitability_by_the_referee(solution, TURN, NARROW, 200, 400)
    assert 0 < found < most
    assert not exact or found == pytest.approx(solution.exploitability, abs=0.005)


def test_buckets_come_to_the_value_of_the_exact_turn():
    rough, exact = (solve(TURN, WIDE, 200, 400, exact=exact, target=0.3) for exact in (False, True))
    checked_down = solve(TURN, WIDE, 200, 400, river_bets=[], all_in=False, target=0.3)
    assert rough.values[0] == pytest.approx(exact.values[0], abs=0.8)
    miss = [
        np.nanmean(np.abs(each.at().values[:, 0] - exact.at().values[:, 0])) for each in (rough, checked_down)
    ]
    assert miss[0] < 3 < miss[1]


def test_the_moves_are_the_tables_own():
    def raises(*line, **terms):
        return [
            option.raise_to for option in solve(RIVER, NARROW, 100, 1000, steps=0, **terms).at(*line).options
        ]

    assert raises() == [None, 50, 100, 1000]
    assert raises("bet 50") == [None, None, 250, 1000]
    assert raises(structure="pot-limit", bets=[0.5, 3]) == [None, 50, 100]
    assert raises(bets=0.01, big_blind=20, all_in=False) == [None, 20]
    assert raises(bets="900%", all_in=False) == [None, 1000]  # which would leave crumbs
    fixed = {"structure": "fixed-limit", "big_blind": 10, "raise_cap": 1}
    assert (raises(20, **fixed), raises(20, 40, **fixed)) == ([None, None, 40], [None, None])


def test_money_may_have_decimals_and_the_shorter_stack_counts():
    small, large = solve(RIVER, NARROW, 6.5, [20, 90], steps=40), solve(RIVER, NARROW, 650, 2000, steps=40)
    assert [option.raise_to for option in small.at().options] == [None, 3.25, 6.5, 20]
    np.testing.assert_allclose(100 * small.at().values, large.at().values, rtol=1e-6)


def test_a_range_may_be_weights_or_a_hand():
    given = solve(RIVER, [Range(NARROW[0]).weights * 7, ["Kd", "Kc"]], 100, 300, steps=20)
    written = solve(RIVER, [NARROW[0], "KdKc"], 100, 300, steps=20)
    np.testing.assert_allclose(given.at().table, written.at().table, atol=1e-5)
    assert given.at().ranges[1].max() == 1 and len(given.at().table) == len(HOLDINGS)


@pytest.mark.parametrize(
    ("board", "ranges", "exact"), [(RIVER, ["random"] * 2, 0), (TURN, WIDE, 0), (TURN, NARROW, 1)]
)
def test_every_c_path_gives_the_same_bits_in_any_slices(board, ranges, exact):
    results = []
    for first, path in enumerate(kernel.available_paths()[:-1] * 2):
        with kernel.use_path(path):
            solution = solve(board, ranges, 100, 500, bets=[0.3, 0.7, 1.5], exact=bool(exact), steps=first)
            spot = solution.run(8 - first).at("check")
            results.append((solution.steps, spot.table.tobytes(), spot.values.tobytes()))
    assert len(set(results)) == 1


def test_ctrl_c_stops_a_solve_and_it_can_go_on():
    solution = solve(TURN, WIDE, 100, 500, steps=0)
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        solution.run(100_000)
    steps = solution.run(3).steps
    assert 3 < steps < 50_000
    assert np.array_equal(solution.at().table, solve(TURN, WIDE, 100, 500, steps=steps).at().table)


def test_progress_hears_of_the_steps_and_the_exploitability():
    heard = []
    solution = solve(TURN, NARROW, 100, 500, target=0.1, progress=lambda *told: heard.append(told))
    assert len(heard) > 2 and heard[-1] == (solution.steps, solution.exploitability) and heard[0][1] > 0.1


def test_the_deep_turn_keeps_to_the_memory_that_it_states():
    tracemalloc.start()
    solution = solve("3c Tc Jd 4c", ["random"] * 2, 450, 9775, steps=2, megabytes=20)
    assert solution.exploitability > 0
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    tracemalloc.stop()
    assert solution.megabytes / 2 < peak < min(1.25 * solution.megabytes, 20)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"board": "Qs Jh 2h"}, "4 or 5 cards, not 3"),
        ({"board": "Qs Qs 2h 3d"}, "repeated"),
        ({"ranges": "AA"}, "The ranges are two"),
        ({"ranges": ["AA", ""]}, "Player 2"),
        ({"ranges": ["AA:0", "KK"]}, "no hand with a weight"),
        ({"ranges": ["QsJh", "KK"]}, "on the board"),
        ({"ranges": ["AsAh", "AsKs,AhKh"]}, "cannot be dealt together"),
        ({"ranges": [np.zeros(1326), "KK"]}, "no hand with a weight"),
        ({"ranges": [[1.0] * 169, "KK"]}, "each of 1,326"),
        ({"ranges": [np.full(1326, np.nan), "KK"]}, "each of 1,326"),
        ({"pot": 0}, "pot"),
        ({"pot": float("nan")}, "pot"),
        ({"stack": "deep"}, "stack"),
        ({"stack": 10**9}, "at most 10,000 times"),
        ({"pot": 1e-9, "stack": 1e-9}, "too small"),
        ({"bets": [-1]}, "bets"),
        ({"structure": "pot-limt"}, 'Did you mean "pot-limit"'),
        ({"structure": "fixed-limit"}, "needs the big blind"),
        ({"steps": -1}, "steps"),
        ({"target": 0}, "target"),
        ({"board": TURN, "ranges": ["random"] * 2, "exact": True, "megabytes": 20}, "limit of 20 megabytes"),
        ({"stack": 10**5, "bets": [0.1, 0.2], "raises": [0.01, 0.1]}, "larger than 20,000 moves"),
    ],
)
def test_what_cannot_be_solved_is_refused_before_any_work(change, message, monkeypatch):
    monkeypatch.delattr(kernel, "solve")
    with pytest.raises(PokerError, match=message):
        solve(**{"board": RIVER, "ranges": ["AA", "KK"], "pot": 100, "stack": 500, **change})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (["bet 51"], "Choose from: check, raise 50, raise 100, raise 500"),
        (["bet"], "not a move here"),
        ([None], "not a move here"),
        (["bet 50", "fold"], "A fold ends the hand"),
        (["check", "check"], "Add the river's card"),
        (["check", "check", "check"], "the river's card comes next"),
        (["check", "check", "Qs"], "on the board already"),
        (["check", "check", "Kd"], "Kd cannot come"),
        (["all-in", "call", "3c"], "betting is over"),
        (["check", "check", "3c", "check", "check"], "nobody is to act"),
    ],
)
def test_a_line_that_is_not_in_the_tree_is_refused(line, message):
    with pytest.raises(SolverError, match=message):
        solve(TURN, ["AA", "KdKc"], 100, 500, steps=1).at(*line)


def test_with_no_c_kernel_the_error_says_so():
    with kernel.use_path("numpy"), pytest.raises(SolverError, match="needs the C kernel"):
        solve(RIVER, NARROW, 100, 500)
