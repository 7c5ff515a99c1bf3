from itertools import pairwise

import pytest
from rich.console import Console

from poker_ai.game.npcs.props import PokerAI
from poker_ai.presenter.wording import format_cards
from poker_ai.views.terminal import can_show_table
from poker_ai.views.terminal.keyboard import split_console_keys, split_keys
from poker_ai.views.terminal.screen import ScreenGame


def screen(game, size=(80, 24)):
    return "\n".join(row.plain for row in game.draw(*size).rows())


def play(sitting, keys="", ascii=False):
    game = ScreenGame(sitting, Console(), ascii)
    for key in split_keys(keys):
        game.press(key)
    return game


@pytest.mark.parametrize(
    ("data", "keys"),
    [
        (b"r\xe0H\0P\b\r", ["r", "up", "down", "backspace", "enter"]),
        (b"\xe0Sf", ["f"]),  # Delete, whose scan code is a letter
        (b"\x85c\xe0", ["c"]),  # one accented letter, in two code pages
    ],
)
def test_a_windows_console_gives_the_same_keys(data, keys):
    assert split_console_keys(data) == keys


@pytest.mark.parametrize("legacy", [False, True])
def test_a_legacy_windows_console_gets_lines_and_not_the_table(legacy):
    assert can_show_table(Console(width=100, height=30, legacy_windows=legacy)) is not legacy


@pytest.mark.parametrize("size", range(2, 11))
def test_every_seat_is_whole_at_80_by_24_without_colour(sit, advance, size):
    sitting = advance(sit(size, stack=25_000, smallBlind=500, bigBlind=1000, button="npc0"), "turn")
    table = "\n".join(screen(play(sitting)).split("\n")[1:16])
    seats = sitting.view.seats
    assert all(seat.name in table for seat in seats)
    for chips in {24_000, 24_500, 25_000}:
        assert table.count(f"{chips:,}") == sum(seat.stack == chips for seat in seats)
    assert table.count(" 1,000 ") - table.count("call 1,000") == sum(seat.bet == 1000 for seat in seats)
    assert (table.count("░░ ░░"), table.count("(D)"), table.count("▶ You")) == (size - 1, 1, 1)
    assert format_cards(seats[-1].cards) in table and "…" not in table


def test_odd_names_are_text_and_stay_in_their_place(sit, advance):
    names = ["[red]x", "a\x1b[2Jb", "東京の長い名前の人ですよね", "e\u0301" * 60]
    rows = play(advance(sit(5, names=names), "between")).draw(80, 24).rows()
    text = "\n".join(row.plain for row in rows)
    assert "[red]x" in text and "a\\x1b[2Jb" in text and "\x1b" not in text
    assert {row.cell_len for row in rows} == {80}


def test_ascii_table_has_no_glyphs(sit, advance):
    sitting = sit()
    sitting.world.bus.emit("poker.dealRequest", {"holeCards": {"you": "AsTh"}})
    text = screen(play(sitting, "h", ascii=True))
    assert text.isascii() and "As 10h" in text and "Hint: raise to" in text


def test_a_bad_size_is_explained_and_asked_again(sit, advance):
    game = play(advance(sit(), "turn"), "r3\r")
    assert "the least is 4" in screen(game) and "Raise to (4-200): _" in screen(game)
    for key in split_keys("19\x7f0\x1b[A\r"):
        game.press(key)
    assert game.sitting.view.actions[0].label == "raise to 12"


@pytest.mark.parametrize(("keys", "made"), [("a", []), ("a\x1b", []), ("\r z", []), ("raise 9\r", [9])])
def test_no_stray_key_risks_chips_and_whole_words_work_too(sit, advance, keys, made):
    sitting = play(advance(sit(), "turn"), keys).sitting
    assert [action.amount for action in sitting.view.actions] == made


def test_reasoning_is_offered_after_a_showdown(sit, advance):
    sitting = advance(sit(brain={"personality": "always_call"}), "between")
    assert "[w] why" in screen(play(sitting))
    assert sitting.view.seat("npc1").reasoning.summary in screen(play(sitting, "w"))


def test_a_split_pot_and_a_side_pot_are_told_apart(sit, advance):
    sitting = sit()
    sitting.world.bus.emit("poker.join", {"id": "npc0", "stack": 50})
    sitting.world.bus.emit("poker.join", {"id": "npc1", "stack": 50})
    cards = {"holeCards": {"you": "AsAh", "npc0": "AdAc", "npc1": "KsKh"}, "board": "3c8d9hJsQs"}
    sitting.world.bus.emit("poker.dealRequest", cards)
    sitting.world.entity("Table")[PokerAI].personality = "always_raise"
    text = screen(play(advance(sitting, "between", word="a")))
    assert "You and Doc split 600: Pair of Aces" in text and "Doc wins 100 on the side" in text


def test_moves_come_one_at_a_time_at_a_pace_that_can_be_followed(sit):
    game, times = play(sit(6, button="npc4")), []
    for tick in range(400):
        game.update(0.05)
        times += [tick * 0.05] * (len(game.sitting.view.actions) - len(times))
    assert len(times) == 4 and min(b - a for a, b in pairwise(times)) >= 0.4


def test_a_screen_that_has_shrunk_says_so(sit):
    assert "at least 80 by 24" in screen(play(sit()), (50, 10))


def test_the_screen_has_the_prizes_and_both_clocks(sit, advance):
    levels = [{"seconds": 300, "smallBlind": 1, "bigBlind": 2}] * 2
    shown = screen(play(advance(sit(payouts=[70, 30], blindSchedule=levels, turnTime=20), "turn")))
    assert all(words in shown for words in ("70", "5:00", "20 s"))


def test_keys_show_a_hand_and_sit_out(sit, advance):
    sitting = advance(sit(), "turn")
    game = play(sitting, "sf")
    assert advance(sitting, "between").view.seat("you").shown
    game.press("o")
    assert sitting.sitting_out and "sit in" in screen(game)
