from collections import Counter
from typing import get_args

import pytest

from poker_ai import World, load_game, load_scene, save_game
from poker_ai.game.story.system import StorySystem
from poker_ai.protocol import events as ev
from tests.tables import Log, Table, scene_of

DRY = "Kd 8h 3c 2s 6d"


def moments(log):
    return [(each.kind, each.player_id, each.against_id) for each in log.all("moment")]


def heads_up(big_blind, button, board, moves, **props):
    """p2 has the button, and acts first before the flop."""
    return Table([200, 200], **props).deal(big_blind, button, board=board).play(moves)


CALLED_DOWN = "p2 6, p1 call, p1 check, p2 8, p1 call, p1 check, p2 check, p1 check, p2 24"
HANDS = {
    "bad_beat": (("AsAh", "7c7d", "Kd 8h 3c 2s 7s", "p2 200, p1 call"), "p1", "p2"),
    "cooler": (("KsKh", "AsAh", "Qd 8h 3c 2s 6d", "p2 200, p1 call"), "p1", "p2"),
    "all_in": (("9s4h", "AsAh", DRY, "p2 200, p1 fold"), "p2", "p1"),
    "double_up": (("9s4h", "AsAh", DRY, "p2 200, p1 call"), "p2", "p1"),
    "big_pot": (("9s4h", "AsAh", DRY, "p2 200, p1 call"), "p2", "p1"),
    "knockout": (("9s4h", "AsAh", DRY, "p2 200, p1 call"), "p2", "p1"),
    "chop": (("AsQh", "AhQs", DRY, "p2 200, p1 call"), "p1", "p2"),
    "bluff_caught": (("KsQh", "Js9h", DRY, f"{CALLED_DOWN}, p1 call"), "p2", "p1"),
    "hero_call": (("3s4h", "Js9h", DRY, f"{CALLED_DOWN}, p1 call"), "p1", "p2"),
    "bluff_worked": (("3s4h", "Js9h", DRY, f"{CALLED_DOWN}, p1 fold"), "p2", "p1"),
    "big_fold": (("AsKh", "Js9h", DRY, f"{CALLED_DOWN}, p1 fold"), "p1", "p2"),
    "monster": (("8s8d", "Js9h", DRY, "p2 call, p1 check"), "p1", None),
}


@pytest.mark.parametrize("kind", HANDS)
def test_a_hand_has_its_moment_once(kind):
    hand, player, rival = HANDS[kind]
    table = heads_up(*hand).check_down()
    assert [found for found in moments(table) if found[:2] == (kind, player)] == [(kind, player, rival)]


def test_every_kind_is_tested():
    kinds = {*get_args(ev.PublicKind), *get_args(ev.PrivateKind)}
    assert kinds - set(HANDS) == {"bluff_shown", "bubble", "heads_up"}


@pytest.mark.parametrize(
    "hand",
    [
        ("KsQh", "Js9h", DRY, "p2 call, p1 check"),
        ("KsQh", "Js9h", DRY, "p2 6, p1 fold"),
        ("AsAh", "7c6c", "Kd 8h 3c 7s 6d", "p2 call, p1 check"),  # aces cracked, for nothing
        ("8s7h", "KsQh", DRY, f"{CALLED_DOWN}, p1 call"),  # a value bet is paid
    ],
)
def test_an_ordinary_hand_has_none(hand):
    assert moments(heads_up(*hand).check_down()) == []


def test_a_lost_race_is_no_bad_beat_and_no_cooler():
    kinds = {kind for kind, *_ in moments(heads_up("9s9h", "AcKc", DRY, "p2 200, p1 call"))}
    assert kinds == {"all_in", "double_up", "big_pot", "knockout"}


@pytest.mark.parametrize(("cards", "shown"), [("Js9h", [("bluff_shown", "p2", "p1")]), ("KsQh", [])])
def test_a_bluff_is_public_only_once_it_is_shown(cards, shown):
    table = heads_up("3s4h", cards, DRY, f"{CALLED_DOWN}, p1 fold")
    assert not [each for each in table.all("moment") if ev.may_hear("p1", each)]
    table.events.clear()
    table.emit("show", playerId="p2")
    assert moments(table) == shown


def test_the_bubble_and_the_last_two_come_as_players_go_out():
    table = Table([20, 20, 500, 500], payouts=[70, 30])
    table.deal("9s4h", "9d4d", "AsAh", "Tc5h", board=DRY).play("p3 100, p4 fold, p1 call, p2 fold")
    assert moments(table)[-2:] == [("knockout", "p3", "p1"), ("bubble", "p3", "p2")]
    table.events.clear()
    table.deal(None, "9d4d", "AsAh", "Tc5h", board=DRY)
    while table.actor:
        raises = table.actor == "p3" and table.bounds
        table.play(f"{table.actor} {'fold' if table.actor == 'p4' else 100 if raises else 'call'}")
    assert [found for found in moments(table) if found[0] in ("bubble", "heads_up")] == [
        ("heads_up", "p3", "p4")
    ]


def test_big_blinds_are_what_was_at_stake():
    table = heads_up(*HANDS["bad_beat"][0], blinds=(2, 4))
    assert {each.kind: each.big_blinds for each in table.all("moment") if each.audience == "public"} == {
        "all_in": 50,
        "bad_beat": 100,
        "double_up": 50,
        "big_pot": 100,
        "knockout": 50,
    }


def test_a_games_own_director_gets_the_same_moments_from_the_same_events():
    ours, theirs = heads_up(*HANDS["bad_beat"][0]), Log(World(seed=1))
    for name, payload in ours.wire():
        if name in ("handStarted", "actionTaken", "board", "cardsShown", "handOver"):
            theirs.emit(name, **payload)
    assert moments(theirs) == [found for found in moments(ours) if found[0] != "monster"]


def test_a_save_in_mid_hand_keeps_what_makes_the_moment():
    table = heads_up("3s4h", "Js9h", DRY, CALLED_DOWN)
    loaded = Table(world=load_game(save_game(table.world)))
    assert moments(loaded.play("p1 call")) == [("bluff_caught", "p2", "p1"), ("hero_call", "p1", "p2")]


def test_nobody_looks_for_moments_until_somebody_listens():
    world = load_scene(scene_of([200] * 3, {"personality": "pro"}), 1)
    world.bus.on("poker.handOver", lambda _: None)
    world.bus.emit("poker.dealRequest")
    assert world.system(StorySystem) is None
    world.bus.on("poker.moment", lambda _: None)
    assert world.system(StorySystem)


@pytest.mark.slow
def test_they_are_rare_at_a_sober_table():
    log = Log(load_scene(scene_of([200] * 6, {"personality": "pro"}, resetStacks=True), 1))
    hands_with = Counter()
    for _ in range(300):
        log.events.clear()
        log.emit("dealRequest")
        kinds = {each.kind for each in log.all("moment") if each.audience == "public"}
        hands_with.update([*kinds, *["any"] * bool(kinds)])
    assert 10 < hands_with.pop("any") < 60 and max(hands_with.values()) < 25


def test_with_a_side_pot_each_moment_is_of_those_who_played_for_it():
    table = Table([400, 400, 4]).deal("7s2h", "AsAh", "KsKh", board="Qd 8s 3h 4c Kd")
    table.play("p3 4, p1 400, p2 call")
    told = {found[:2] for found in moments(table) if found[0] not in ("all_in", "monster")}
    assert told == {("big_pot", "p2"), ("double_up", "p3"), ("knockout", "p2"), ("heads_up", "p2")}

    table = Table([400, 400, 4]).deal("Js9h", "8s7d", "AsAh", board=DRY).play("p3 4, p1 call, p2 call")
    table.play("p1 check, p2 check, p1 check, p2 check, p1 100, p2 call")
    assert {("bluff_caught", "p1", "p2"), ("hero_call", "p2", "p1")} <= set(moments(table))


def test_a_bad_beat_may_come_from_two_who_split_the_pot():
    table = (
        Table([200] * 3).deal("AsAh", "KcQh", "KhQd", board="Kd Ks 3h 4c 9d").play("p3 200, p1 call, p2 call")
    )
    assert {("bad_beat", "p1"), ("chop", "p2")} <= {found[:2] for found in moments(table)}


@pytest.mark.parametrize(
    ("won", "kinds"),
    [
        ({"a": 200, "b": 200}, ["all_in", "all_in", "chop"]),
        ({"a": 340, "b": 60}, ["all_in", "all_in", "big_pot"]),
    ],
)
def test_a_games_own_director_need_not_say_all_in_or_name_the_pots(won, kinds):
    log, seats = Log(World(seed=1)), [{"id": id, "stack": 200} for id in "ab"]
    log.emit("handStarted", hand=1, seats=seats, smallBlindId="a", bigBlindId="b", smallBlind=1, bigBlind=2)
    log.emit("actionTaken", playerId="a", action="raise", paid=199)
    log.emit("actionTaken", playerId="b", action="call", paid=198)
    log.emit("handOver", winnerId="a", won=won)
    assert [kind for kind, *_ in moments(log)] == kinds
