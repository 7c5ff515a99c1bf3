"""The presenter's log, standings and impressions."""

import re

import pytest

from poker_ai import PokerHUD
from poker_ai.presenter.impressions import impressions_sheet
from poker_ai.presenter.narration import story
from poker_ai.presenter.standings import standings_of
from tests.tables import Table


def watched(stacks, seat="p1", **props):
    table = Table(stacks, **props)
    return table, table.world.spawn("HUD", PokerHUD(seat_id=seat))[PokerHUD]


def log(hud):
    return [line.text for line in story(hud.view)]


def test_a_hand_can_be_added_up_from_its_log():
    table, hud = watched([200, 200, 200], ante=1)
    table.deal("AsKd", "7c2d", "QhQd")
    table.play("p3 10, p1 fold, p2 fold")
    assert log(hud) == [
        "Everyone pays an ante of 1",
        "p1 posts the small blind of 1",
        "p2 posts the big blind of 2",
        "p3 raises to 10",
        "p1 folds",
        "p2 folds",
        "p3 takes back 8, which nobody called",
        "p3 wins 8",
    ]


@pytest.mark.parametrize(
    ("hands", "board", "told"),
    [
        (("3sAd", "3hKc"), "3d9h7s5cJd", ["Pair of Threes, ace kicker", "Pair of Threes, king kicker"]),
        (("3s9d", "3h8c"), "3dAhKs5c2d", ["Pair of Threes, nine kicker", "Pair of Threes, eight kicker"]),
        (("3s4d", "3h2c"), "3dAhKsJc9d", ["Pair of Threes", "Pair of Threes"]),
        (("Kd2s", "Qd2c"), "Ad9d7d3d4s", ["Flush, Ace high, then king", "Flush, Ace high, then queen"]),
    ],
)
def test_a_kicker_is_named_when_it_decides(hands, board, told):
    table, hud = watched([200, 200])
    table.deal(*hands, board=board)
    table.check_down()
    assert [text.partition(": ")[2] for text in log(hud) if " shows " in text] == told


def test_a_call_for_the_last_chips_says_that_it_is_all_in():
    table, hud = watched([25, 200, 200])
    table.deal("AsKd", "7c2d", "QhQd")
    table.play("p3 49")
    assert hud.view.button("call").label == "call 24, all-in"


def test_the_standings_follow_the_chips_and_keep_a_place_that_is_decided(sit, advance):
    assert standings_of(sit().view) is None
    levels = [{"hands": 2, "smallBlind": 50, "bigBlind": 100}]
    sitting = sit(blindSchedule=levels, payouts=[70, 30])
    sitting.lessons = None
    advance(sitting, "finished")
    rows = standings_of(sitting.view).rows
    assert [(row.place, row.prize) for row in rows] == [("1st", "70"), ("2nd", "30"), ("3rd", "")]
    chips = [int(row.chips.replace("out", "0")) for row in rows]
    assert chips == sorted(chips, reverse=True) and sum(chips) == 600
    assert next(row.place for row in rows if row.player_id == "you") in sitting.farewell.replace("win", "1st")


@pytest.mark.parametrize(
    ("word", "noticed"), [("c", "Expects you to play many hands"), ("f", "Expects you to play few hands")]
)
def test_an_npc_notices_how_he_plays_unless_its_level_pays_no_attention(sit, advance, word, noticed):
    def told(level, hands):
        sitting = sit(2, brain={"personality": "rock", "difficulty": level}, resetStacks=True)
        sitting.lessons = None  # the coach would solve each hand
        while sitting.view.hand < hands:
            advance(sitting, "between", word=word)
        (entry,) = impressions_sheet(sitting.world, sitting.view).entries
        return " ".join(entry.lines)

    assert re.match(rf"Has watched you for \d\d hands\. {noticed}", told("normal", 30))
    assert told("normal", 1).endswith("Nothing stands out yet.")
    assert told("easy", 1) == "Pays no attention to how you play."
