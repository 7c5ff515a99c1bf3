"""A save of each released format is kept here for good. Never edit or remake one: make it load."""

import json
from pathlib import Path

import pytest

from poker_ai import PokerAI, PokerHUD, load_game, short_hand
from poker_ai.game.director.state import TableState
from poker_ai.game.npcs.minds import Minds
from tests.release.played_on import summed_up
from tests.tables import Log, Table

SAVES = Path(__file__).with_name("saves")


@pytest.fixture
def table():
    """Hand 3, on the flop. You have bet 10, Doc is thinking, Kate is leaving and a stranger is joining."""
    return Table(world=load_game(SAVES / "1-thinking.json"))


def test_format_1_holds_its_props_minds_and_hud(table):
    world = table.world
    assert (world.name, world.seed, world.entity("Table").tags) == ("Format 1", 7, ["saloon"])
    assert world.entity("Kate")[PokerAI].personality.given() == {"base": "rock", "bluffing": 0.8}
    assert world.entity("Judge")[Minds].seats["judge"].state == {"grudges": {("you", 2): 1.5}, "debt": 2**70}
    doc = world.entity("Doc")[Minds]
    assert (doc.seats["doc"].mood.tilt, doc.memory["you"].hands) == (0.3, 2)
    (thought,) = doc.thoughts
    context = thought.menu.context
    assert (thought.menu.turn_id, short_hand(context.hole_cards), context.cost_to_call) == (39, "J♠Q♣", 10)
    assert world.entity("Player")[PokerHUD].view.pot == 30


def test_format_1_plays_on_with_the_same_cards_and_no_chip_lost(table):
    table.play("doc call, judge call").check_down()
    assert short_hand(table.last("board").cards) == "8♥3♣8♠10♣J♥"
    assert table.last("handOver").stacks == {"doc": 329, "kate": 313, "judge": 279, "you": 279}
    assert table.last("seats").left == {"kate": 313}
    table.world.update(2)
    assert table.last("handStarted").big_blind_id == "stranger"
    assert {dealt.player_id: short_hand(dealt.cards) for dealt in table.all("holeCards")} == {
        "you": "A♣K♣",
        "stranger": "3♣3♦",
        "doc": "7♠J♥",
        "judge": "K♠9♠",
    }


def test_format_1_is_played_on_by_its_brains(table):
    for _ in range(150):
        table.world.update(2)
        if table.actor == "you":
            table.play("you fold")
    first = table.all("turnAction")[0]
    assert (first.player_id, first.turn_id) == ("doc", 39)
    assert table.all("handOver") and not table.all("error") and not table.all("rejected")
    assert sum(table.stacks) + table.last("chips").pot == 1200 + 150 - 313


# As the release that wrote each save played it on: the stacks three hands later, and what was known of a.
PLAYED_ON = {
    "1-listener": ([300, 85, 295, 80], (9, 0.1368, 0.0947, 0.32, 0.5, 0.3)),
    "1-showdown": ([259, 39, 279, 183], (7, 0.1529, 0.1059, 0.35, 0.4545, 0.3)),
    "1-between-hands": ([305, 40, 300, 115], (11, 0.2667, 0.1333, 0.28, 0.5, 0.3)),
}


@pytest.mark.parametrize("name", PLAYED_ON)
def test_a_released_save_plays_on_as_it_would_have(name):
    log = Log(load_game(SAVES / f"{name}.json"))
    while len(log.all("handOver")) < 3:
        log.world.update(0.5)
        assert log.world.frames < 1000
    a = log.world.entity("Brain")[Minds].memory["a"]
    known = a.hands, a.vpip, a.pfr, a.bets, a.folds_to_bet, a.shown_bluffs
    stacks, habits = PLAYED_ON[name]
    assert log.last("handOver").stacks == dict(zip("abcd", stacks, strict=True))
    assert known == pytest.approx(habits, abs=1e-4)


def test_format_2_holds_skill_wagers_and_who_has_left():
    world = load_game(SAVES / "2-thinking.json")
    doc = world.entity("Doc")
    assert (doc[PokerAI].skill, doc[Minds].memory["you"].wagers["preflop unraised"][0]) == (0.3, 7)
    assert [thought.menu.player_id for thought in doc[Minds].thoughts] == ["doc"]
    assert world.entity("Table")[TableState].match.departed == {"kate": (3, True, 313)}


def cut_to(recorded, now):
    """`now`, without the fields that payloads have gained since."""
    if isinstance(recorded, dict) and isinstance(now, dict):
        return {key: cut_to(recorded[key], now[key]) for key in now if key in recorded}
    if isinstance(recorded, list) and isinstance(now, list) and len(recorded) == len(now):
        return [cut_to(*pair) for pair in zip(recorded, now, strict=True)]
    return now


@pytest.mark.parametrize("name", ["4-mid-hand", "4-between-hands", "4-listener", "4-own-director"])
def test_format_4_plays_on_to_the_same_talk_views_and_habits(name):
    recorded = json.loads(SAVES.with_name("played_on.json").read_text())[name]
    now = summed_up(load_game(SAVES / f"{name}.json"))
    assert now["habits"] == recorded["habits"]
    assert cut_to(recorded, now) == recorded


def test_format_4_finishes_an_experts_solve():
    log = Log(load_game(SAVES / "4-solving.json"))
    while not log.all("turnAction"):
        log.world.update(0.1)
        assert log.world.frames < 1000
    assert (log.all("turnAction")[0].turn_id, log.all("error")) == (61, [])
