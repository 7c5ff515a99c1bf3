"""What fuzzing, and input built to be slow, have found."""

import itertools
import json

import pytest

from poker_ai import (
    CardError,
    EventError,
    HistoryError,
    SaveError,
    SceneError,
    load_game,
    load_scene,
    save_game,
)
from poker_ai.cards import parse_cards
from poker_ai.game.npcs.props import MAX_THINK_TIME
from poker_ai.history import parse_histories
from poker_ai.odds import Range
from poker_ai.table import MAX_CHIPS
from tests.bridge.other_end import scene
from tests.fuzz.harnesses import HARNESSES
from tests.fuzz.samples import BRAIN_ONLY, HISTORIES, HUDS
from tests.test_limits import calls


@pytest.mark.parametrize("seconds", [1e18, 1.7e308])
def test_a_think_time_that_could_never_pass_is_refused(seconds):
    with pytest.raises(SceneError, match="thinkTime"):
        load_scene(scene({"thinkTime": seconds}))


def test_the_longest_think_time_passes():
    assert HARNESSES["scenes"].run(json.dumps(scene({"thinkTime": MAX_THINK_TIME})).encode())


def test_text_of_too_many_cards_is_refused_before_it_is_split():
    with pytest.raises(CardError, match="at most"):
        parse_cards("As" * 1_100_000)


def test_a_term_that_a_range_repeats_is_worked_out_once():
    assert calls(lambda: Range("A2+," * 500)) < 500 * 20


@pytest.mark.parametrize(
    "line", ['"a b".' * 100 + "a = 1", "'a#'." * 100 + "a = 1", "x = {" + "a." * 100 + "a = 1}"]
)
def test_a_long_dotted_key_in_any_form_never_reaches_the_toml_reader(line):
    with pytest.raises(HistoryError, match="nested too deep"):
        list(parse_histories(HISTORIES[0] + line))


@pytest.mark.parametrize("line", ["d dh p3 ,", "d db , ,", "p3 sm ,"])
def test_an_action_with_only_separators_for_cards_is_refused(line):
    with pytest.raises(HistoryError, match="names no card"):
        list(parse_histories(HISTORIES[0].replace("d dh p3 QsQh", line)))


CROWD = {f"p{n}": 1 for n in range(1000)}
SEATED = [{"id": id, "stack": 1} for id in CROWD]


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("poker.chips", {"stacks": CROWD, "bets": {}, "pot": 0}),
        ("poker.handStarted", {"hand": 1, "seats": SEATED}),
        ("poker.seats", {"seats": SEATED}),
        ("poker.handOver", {"stacks": CROWD}),
    ],
)
def test_an_event_with_a_crowd_of_seats_is_refused(name, data):
    with pytest.raises(EventError, match="at most"):
        load_scene({}).bus.emit(name, data)


RICHEST = {"id": "you", "stack": MAX_CHIPS, "bet": MAX_CHIPS, "paid": MAX_CHIPS}
RICHEST_TURN = {"holeCards": "As Ah", "pot": MAX_CHIPS, "stack": MAX_CHIPS, "seats": [RICHEST] * 10}
WON_IT_ALL = {"amount": MAX_CHIPS, "winnerIds": ["you"]}
LARGEST_EVENTS = [
    ("poker.handStarted", {"hand": 2**53, "seats": [{"id": "you", "stack": MAX_CHIPS}]}),
    ("poker.chips", {"stacks": {"you": MAX_CHIPS}, "bets": {"you": MAX_CHIPS}, "pot": MAX_CHIPS}),
    ("poker.actionRequired", {"playerId": "you", "actions": ["fold", "call"], "context": RICHEST_TURN}),
    ("poker.actionTaken", {"playerId": "you", "action": "raise", "paid": MAX_CHIPS}),
    ("poker.handOver", {"pots": [WON_IT_ALL] * 2, "stacks": {"you": MAX_CHIPS}}),
]


@pytest.mark.parametrize("first", LARGEST_EVENTS, ids=lambda event: event[0])
def test_amounts_from_a_games_own_director_never_add_up_to_a_game_that_cannot_be_saved(first):
    for rest in itertools.product(LARGEST_EVENTS, repeat=2):
        world, errors = load_scene(BRAIN_ONLY | HUDS, 1), []
        world.bus.on("poker.error", errors.append)
        for name, data in (first, *rest):
            world.bus.emit(name, data)
        save = save_game(world)
        assert save_game(load_game(save)) == save
        assert errors == []


@pytest.mark.parametrize(("counts", "name"), [("spots", "unraised"), ("tallies", "entered")])
def test_a_saved_habit_with_a_count_that_play_cannot_reach_is_refused(counts, name):
    world = load_scene(BRAIN_ONLY, 1)
    for _ in range(1000):
        world.bus.emit("poker.actionTaken", {"playerId": "you", "action": "fold"})
        world.bus.emit("poker.handOver")
    save = save_game(world) | {"checksum": None}
    load_game(save)
    save["entities"][0]["minds"]["memory"][0][counts][name][0] = 1e18
    with pytest.raises(SaveError, match=name):
        load_game(save)


def test_a_menu_of_endless_misspelt_actions_is_refused_without_reading_each():
    def refuse():
        with pytest.raises(EventError):
            load_scene({}).bus.emit("poker.actionRequired", {"playerId": "a", "actions": ["xx"] * 20_000})

    assert calls(refuse) < 20_000


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"Table": {},\n}', "comma"),
        ('{"Table": {"tags": ["a", ]}}', "comma"),
        ("// mine\n{}", "a comment"),
        ("{“Table”: {}}", "straight double quotes"),
        ("{'Table': {}}", "straight double quotes"),
    ],
)
def test_a_habit_that_json_forbids_is_named(tmp_path, text, cause):
    (tmp_path / "scene.json").write_text(text, "utf-8")
    with pytest.raises(SceneError, match=f"is not JSON.*{cause}"):
        load_scene(tmp_path / "scene.json")
