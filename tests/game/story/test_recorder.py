import random
import re
import warnings

import pokerkit
import pytest

from poker_ai import review_hand
from poker_ai.errors import HistoryError
from poker_ai.game.scenes.loading import load_scene
from poker_ai.game.story.recorder import Recorder, save_hands
from poker_ai.game.world import World
from poker_ai.history import format_history, parse_histories, read_histories, replay_history
from tests.tables import Table


def table(stacks, seed=1, personality="baseline", **props):
    seats = [{"id": f"s{place}", "stack": stack} for place, stack in enumerate(stacks)]
    components = {"PokerBetting": {"seats": seats, **props}}
    if personality:
        components["PokerAI"] = {"personality": personality}
    return load_scene({"Table": {"components": components}}, seed=seed)


def record(world, hands):
    histories = []
    Recorder(world, histories.append)
    for _ in range(hands):
        world.bus.emit("poker.dealRequest")
    return histories


def pokerkit_stacks(history):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        *_, state = pokerkit.HandHistory.loads(format_history(history))
    assert not state.status
    return state.stacks


def random_tables(count, shortest, **props):
    rng = random.Random(count)
    for seed in range(count):
        stacks = [rng.randint(shortest, 400) for _ in range(rng.randint(2, 10))]
        antes = rng.choice([{}, {"ante": 1}, {"bigBlindAnte": 10}, {"ante": 2, "bigBlindAnte": 10}])
        structure, personality = rng.choice(["no-limit", "fixed-limit"]), rng.choice(["baseline", "random"])
        stakes = {"smallBlind": 5, "bigBlind": 10, "structure": structure, **antes}
        yield table(stacks, seed, personality, resetStacks=True, **stakes, **props)


def test_every_recorded_hand_replays_to_its_result():
    for world in random_tables(60, shortest=1):
        histories = record(world, 10)
        assert len(histories) == 10
        for history in histories:
            replay = replay_history(next(parse_histories(format_history(history))))
            assert (replay.finished, tuple(replay.stacks)) == (True, history.finishing_stacks)


def test_pokerkit_reads_our_hands_and_reaches_the_same_stacks():
    compared = 0
    for world in random_tables(40, shortest=30, raiseCap=3):  # PokerKit stops at four bets a street
        for history in record(world, 8):
            replay = replay_history(history)
            if not has_short_all_in(replay.hand) and not has_odd_chips(replay):
                assert tuple(pokerkit_stacks(history)) == history.finishing_stacks, format_history(history)
                compared += 1
    assert compared > 200


def has_odd_chips(replay):
    return any(pot.amount % len(pot.player_ids) for pot in replay.pots)


def has_short_all_in(hand):
    """An all-in for less than a full raise, after which PokerKit's rules are not the tournament ones."""
    street = None
    for taken in hand.history:
        if taken.street != street:
            street, price = taken.street, 0 if taken.street else hand.limits.min_bet
            fixed = hand.limits.structure == "fixed-limit"
            least = hand.limits.big_bet if fixed and street > 1 else hand.limits.min_bet
        if taken.raise_to:
            if taken.raise_to - price < least:
                return True
            least, price = taken.raise_to - price, taken.raise_to
    return False


def test_a_raise_that_nobody_has_the_chips_to_call_is_written_as_a_call():
    world = table([500, 50, 100], personality=None)
    histories = record(world, 1)
    for move in ({"action": "all_in"}, {"action": "raise", "raiseTo": 300}, {"action": "call"}):
        world.bus.emit("poker.turnAction", move)
    assert "'p1 cc # a raise to 300" in format_history(histories[0])
    assert tuple(pokerkit_stacks(histories[0])) == histories[0].finishing_stacks


def test_a_hand_that_was_under_way_is_saved_too(tmp_path):
    world = table([100] * 2, personality=None)
    world.bus.emit("poker.dealRequest")
    with save_hands(world, tmp_path / "match.phhs") as saved:
        for name in ("poker.turnAction", "poker.dealRequest", "poker.turnAction"):
            world.bus.emit(name, {"action": "fold"} if name == "poker.turnAction" else {})
    assert [hand.details["hand"] for hand in read_histories(tmp_path / "match.phhs")] == [1, 2]
    assert saved.omissions == []


def test_pot_limit_is_refused_before_a_hand_is_played(tmp_path):
    with pytest.raises(HistoryError, match="pot-limit"):
        save_hands(table([100, 100], structure="pot-limit"), tmp_path / "a.phhs").__enter__()
    assert not list(tmp_path.iterdir())


def test_a_recorder_starts_with_the_hand_under_way_and_stops_when_told():
    world, histories = table([100, 100], personality=None), []
    world.bus.emit("poker.dealRequest")
    recorder = Recorder(world, histories.append)
    for hand in range(3):
        world.bus.emit("poker.turnAction", {"action": "fold"})
        world.bus.emit("poker.dealRequest")
        if hand == 1:
            recorder.stop()
    assert [history.details["hand"] for history in histories] == [1, 2]


def test_a_games_own_fractions_are_kept():
    world, histories = World(), []
    Recorder(world, histories.append)
    seats = [{"id": "a", "stack": 49.5}, {"id": "b", "stack": 50}]
    blinds = {"smallBlind": 0.25, "bigBlind": 0.5, "smallBlindId": "b", "bigBlindId": "a"}
    world.bus.emit("poker.handStarted", {"hand": 1, "seats": seats, **blinds})
    world.bus.emit("poker.actionTaken", {"playerId": "b", "action": "raise", "raiseTo": 1.25})
    world.bus.emit("poker.actionTaken", {"playerId": "a", "action": "fold"})
    world.bus.emit("poker.handOver", {"stacks": {"a": 49, "b": 50.5}})
    assert "p2 cbr 1.25" in format_history(histories[0])
    assert replay_history(histories[0]).difference() is None


def test_mucks_shows_and_players_who_sit_out_are_recorded_for_any_reader():
    rng, texts = random.Random(3), []
    for seed in range(12):
        world = table([200] * 5, seed, resetStacks=True, showdown="muck")
        world.bus.emit("poker.sitOut", {"playerId": f"s{seed % 5}"})
        world.bus.on(
            "poker.handOver",
            lambda _, bus=world.bus: bus.emit("poker.show", {"playerId": f"s{rng.randrange(5)}"}),
            order=-1,
        )
        for history in record(world, 6):
            texts.append(format_history(history))
            assert len(history.finishing_stacks) == 4
            assert tuple(replay_history(next(parse_histories(texts[-1]))).stacks) == history.finishing_stacks
            assert tuple(pokerkit_stacks(history)) == history.finishing_stacks
    assert re.search(r"'p\d sm'", "".join(texts)) and re.search(r"# p\d sm \w{4}", "".join(texts))


def test_a_name_never_stands_for_two_players():
    seats = [{"id": id, "name": name, "stack": 50} for id, name in (("a", "Ada"), ("b", "Bo"), ("c", "b"))]
    table, histories = Table(seats=seats, brain={}), []
    Recorder(table.world, histories.append)
    table.emit("dealRequest")
    table.emit("leave", playerId="a")
    table.emit("join", id="d", name="Ada", stack=50)
    table.emit("dealRequest")
    assert [sorted(history.ids) for history in histories] == [["Ada", "Bo", "c"], ["Bo", "c", "d"]]


def test_a_pot_sized_raise_with_a_dead_small_blind_is_reviewed():
    table, histories = Table([100] * 4, structure="pot-limit").deal().fold_round(), []
    Recorder(table.world, histories.append)
    table.emit("leave", playerId="p2")
    raiser = table.deal().actor
    assert table.positions[1] is None and table.bounds == (4, 7)
    table.play(f"{raiser} 7").fold_round()
    assert [choice.raise_to for choice in review_hand(histories[0], raiser)] == [7]
