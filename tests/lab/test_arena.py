import itertools
import multiprocessing
import os
import signal
import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor

import pytest

from poker_ai.brains import registry
from poker_ai.brains.registry import register_strategy
from poker_ai.errors import PokerError
from poker_ai.history import read_histories, replay_history
from poker_ai.lab.arena.run import ArenaCutShort, run_arena
from poker_ai.lab.styles import player_styles


@pytest.fixture(autouse=True)
def own_registry(monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    register_strategy("folder", lambda available, context: "fold")


@pytest.mark.parametrize("structure", ["no-limit", "pot-limit", "fixed-limit"])
def test_folding_every_turn_loses_exactly_75_per_100_to_always_raise(structure):
    folder, raiser = run_arena(["folder", "always_raise"], 106, structure=structure).players
    assert (folder.bb_per_100, folder.ci95, raiser.bb_per_100) == (-75, 0, 75)


@pytest.mark.parametrize("duplicate", [True, False])
def test_results_sum_to_zero(duplicate):
    result = run_arena(["random", "baseline", "always_call", "random"], 200, seed=1, duplicate=duplicate)
    assert all(player.bb_per_100 for player in result.players)
    assert sum(player.bb_per_100 for player in result.players) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("name", ["always_call", "always_raise", "equity_bot"])
def test_duplicate_deals_take_all_the_luck_from_twins_who_never_mix(name):
    result = run_arena([name] * 3, 60, seed=2, stack=20)
    assert {(player.bb_per_100, player.ci95) for player in result.players} == {(0, 0)}
    assert not any(difference.clear for difference in result.differences)


def coverage(players, seeds, hands, **settings):
    """How often the interval holds the true rate, which for twins is 0."""
    firsts = [run_arena(players, hands, seed=seed, **settings).players[0] for seed in range(seeds)]
    return sum(abs(player.bb_per_100) <= player.ci95 for player in firsts) / seeds


@pytest.mark.slow
def test_the_interval_covers_the_true_rate_even_when_memory_ties_hands_together():
    @register_strategy("moody")
    def moody(available, context):
        bold = context.state.setdefault("bold", context.rng() < 0.5)
        return "raise" if bold and not context.history else "fold"

    assert 0.88 <= coverage(["moody", "moody"], 60, 100, block=5) < 1


def test_memory_lasts_one_block_and_never_holds_a_deal_that_comes_again():
    class Spy:
        seen = []

        def __call__(self, available, context):
            return "call"

        def observe(self, name, event, state):
            if name == "poker.board" and event.street == "river":
                if not state:
                    self.seen.append(state.setdefault("boards", []))
                state["boards"].append(tuple(event.cards))

    register_strategy("spy", Spy)
    result = run_arena(["spy", "always_call", "always_call"], 3 * 10, seed=1, block=4)
    assert (result.block, result.blocks, result.interval_over) == (4, 3, "sets")
    assert sorted(len(set(boards)) for boards in Spy.seen) == [2] * 3 + [4] * 6
    assert set(Counter(itertools.chain(*Spy.seen)).values()) == {3}


def test_everybody_holds_every_hand_of_a_deal_and_neighbours_change(tmp_path):
    result = run_arena(["baseline", "random", "baseline"], 59, seed=3, save=tmp_path / "a.phhs")
    hands = list(read_histories(tmp_path / "a.phhs"))
    held = defaultdict(set)
    for hand in hands:
        assert replay_history(hand).difference() is None
        for place, (name, cards) in enumerate(zip(hand.players, hand.hole_cards, strict=True)):
            held[hand.details["_deal"], place, tuple(cards)].add(name)
    assert result.hands == len(hands) == len(held) == 60
    assert all(names == {"baseline #1", "random", "baseline #2"} for names in held.values())
    assert len({hand.players for hand in hands}) == 6
    assert player_styles(hands)["random"] == result.players[1].style


def test_plain_dealing_pays_what_the_cards_paid(tmp_path):
    result = run_arena(["random", "always_call"], 50, seed=3, duplicate=False, save=tmp_path / "a.phhs")
    won = sum(
        h.finishing_stacks[h.players.index("random")] - 10_000 for h in read_histories(tmp_path / "a.phhs")
    )
    assert result.players[0].bb_per_100 == pytest.approx(won / 100 * 2)


def test_a_seed_fixes_the_result_and_a_run_without_one_says_which_it_drew():
    first = run_arena(["random", "baseline"], 40)
    assert run_arena(["random", "baseline"], 40, seed=first.seed) == first
    assert run_arena(["random", "baseline"], 40, seed=first.seed + 1).players != first.players


def test_a_strategys_errors_are_counted_against_it_alone(caplog):
    register_strategy("broken", lambda available, context: 1 / 0)
    register_strategy("babbler", lambda available, context: "dance")
    broken, raiser, babbler = run_arena(["broken", "always_raise", "babbler"], 30, seed=1).players
    assert (broken.errors, raiser.errors, babbler.errors) == (30, 0, 30)
    assert "ZeroDivisionError" in broken.first_error and "1 / 0" in broken.first_traceback
    assert "dance" in babbler.first_error
    assert not caplog.records


def test_ctrl_c_gives_the_whole_sets_so_far(tmp_path):
    turns = itertools.count(1)

    @register_strategy("tired")
    def tired(available, context):
        if next(turns) == 26:
            signal.raise_signal(signal.SIGINT)
        return "fold"

    result = run_arena(["tired", "always_raise"], 10**9, save=tmp_path / "a.phhs")
    assert (result.interrupted, result.hands, result.players[0].bb_per_100) == (True, 24, -75)
    assert len(list(read_histories(tmp_path / "a.phhs"))) == result.players[0].style.hands == 24


def test_a_failure_part_way_keeps_the_hands_that_were_played():
    turns = itertools.count(1)
    register_strategy("quitter", lambda available, context: "fold" if next(turns) < 25 else sys.exit())
    with pytest.raises(ArenaCutShort, match=r"sys\.exit") as failure:
        run_arena(["quitter", "always_raise"], 1000, block=5)
    assert (failure.value.result.hands, failure.value.result.players[0].bb_per_100) == (20, -75)


def test_the_curve_stays_short_and_ends_at_the_result():
    calls = []
    result = run_arena(["folder", "always_raise"], 1202, progress=lambda *counts: calls.append(counts))
    assert len(result.curve) <= 513
    assert result.curve[-1][0] == 1202
    assert all(won == [-0.75 * hands, 0.75 * hands] for hands, won in result.curve)
    assert (calls[0], calls[-1]) == ((0, 1202), (1202, 1202))


def test_one_set_has_no_interval():
    result = run_arena(["baseline", "random"], 1)
    assert (result.hands, result.players[0].ci95, result.differences[0].clear) == (2, None, False)


@pytest.mark.parametrize(
    ("players", "settings", "message"),
    [
        (["baseline"], {}, "2 to 10 players, not 1"),
        (["baseline"] * 11, {}, "not 11"),
        ("baseline", {}, "are a list"),
        (["baseline", "basline"], {}, 'Did you mean "baseline"'),
        (["baseline"] * 2, {"hands": 0}, "hands"),
        (["baseline"] * 2, {"stack": float("nan")}, "stack"),
        (["baseline"] * 2, {"block": -1}, "block"),
        (["baseline"] * 2, {"jobs": 0}, "jobs"),
        (["baseline"] * 2, {"structure": "nolimt"}, 'Did you mean "no-limit"'),
        (["baseline"] * 2, {"difficulty": "hrad"}, 'Did you mean "hard"'),
        (["baseline"] * 2, {"structure": "pot-limit", "save": os.devnull}, "pot-limit"),
        (["baseline"] * 2, {"save": "no/such/folder/a.phhs"}, "cannot be written"),
        (["baseline"] * 2, {"plugins": ["missing.py"]}, "missing.py"),
    ],
)
def test_bad_settings_are_refused_before_a_hand_is_played(players, settings, message):
    with pytest.raises(PokerError, match=message):
        run_arena(players, **{"hands": 10**9, **settings})


def test_errors_are_counted_whatever_the_loggers_level(caplog):
    caplog.set_level("ERROR", "poker_ai")
    register_strategy("banana", lambda available, context: "banana")
    assert run_arena(["banana", "always_raise"], 40).players[0].errors == 40


def test_a_worker_forgets_that_an_earlier_arenas_plugin_replaced_a_shipped_name(tmp_path):
    plugin = tmp_path / "timid.py"
    plugin.write_text("import poker_ai\npoker_ai.register_strategy('always_call', lambda *_: 'fold')")
    players = ["always_call", "always_raise"]
    usual = run_arena(players, 20, seed=1)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as worker:
        assert run_arena(players, 20, seed=1, plugins=[plugin], executor=worker) != usual
        assert run_arena(players, 20, seed=1, executor=worker) == usual
