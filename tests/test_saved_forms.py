"""Files as people really save them give the same game, or a message that names the cause."""

import codecs
import json
import re
from unicodedata import normalize

import pytest

from poker_ai import HistoryError, SaveError, SceneError, load_game, load_scene, save_game
from poker_ai.game.house.unattended import Unattended
from poker_ai.history import read_histories, replay_history
from tests.fuzz.samples import HISTORIES

SEATS = [{"id": "zoë", "name": "Zoë", "stack": 200}, {"id": "doc", "stack": 150}]
TABLE = {"seats": SEATS, "bigBlind": 4, "structure": "pot-limit", "pacing": "manual", "resetStacks": True}
BRAIN = {"personality": "loose_aggressive", "difficulty": "hard", "thinkTime": 0.5}
SCENE = {"name": "Café", "entities": {"Table": {"components": {"PokerBetting": TABLE, "PokerAI": BRAIN}}}}

FORMS = {
    "a byte-order mark": lambda text: text.encode("utf-8-sig"),
    "two marks": lambda text: codecs.BOM_UTF8 + text.encode("utf-8-sig"),
    "UTF-16 from PowerShell": lambda text: (
        codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le")
    ),
    "UTF-16, big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-le"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CRLF converted twice": lambda text: text.replace("\n", "\r\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: f"\n\n{text}\n\n".replace("\n", "\n \n").encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "tabs": lambda text: text.replace("  ", "\t").encode(),
    "no last line end": lambda text: text.strip().encode(),
}


def pretty(data):
    return json.dumps(data, indent=2, ensure_ascii=False) + "\n"


def game(world):
    heard, table = [], Unattended(world, "test")
    world.bus.on("*", lambda name, event: heard.append((name, event.to_wire())))
    for _ in range(2):
        table.play_hand()
    return heard


def hands(path):
    return [(hand.ids, replay_history(hand).stacks) for hand in read_histories(path)]


def mid_hand_save():
    world = load_scene(SCENE, 4)
    world.bus.emit("poker.dealRequest")
    return pretty(save_game(world))


KINDS = {
    "scene": (lambda: pretty(SCENE), lambda path: game(load_scene(path, 4)), SceneError),
    "save": (mid_hand_save, lambda path: game(load_game(path)), SaveError),
    "history": (lambda: HISTORIES[0], hands, HistoryError),
    "histories": (lambda: f"{HISTORIES[1]}\n[3]\n{HISTORIES[0]}", hands, HistoryError),
}


@pytest.fixture
def opened(tmp_path):
    def open_as(kind, form):
        write, read, _ = KINDS[kind]
        (tmp_path / kind).write_bytes(form(write()))
        return read(tmp_path / kind)

    return open_as


@pytest.mark.parametrize("kind", KINDS)
def test_any_encoding_line_end_and_spacing_gives_the_same_game(opened, kind):
    expected = opened(kind, str.encode)
    assert expected
    for name, form in FORMS.items():
        assert opened(kind, form) == expected, name


@pytest.mark.parametrize(
    "changes",
    [
        {
            "pot-limit": "Pot Limit",
            "manual": "MANUAL",
            "loose_aggressive": "Loose-Aggressive",
            "hard": "Hard",
        },
        {"bigBlind": "big_blind", "thinkTime": "think_time", "resetStacks": "reset_stacks"},
        {"200": "200.0", "150": "1.5e2", "ë": "\\u00eb"},
    ],
)
def test_a_scene_in_other_spellings_gives_the_same_game(opened, changes):
    def respell(text):
        return re.sub("|".join(changes), lambda found: changes[found[0]], text).encode()

    assert opened("scene", respell) == opened("scene", str.encode)


def test_a_seat_whose_accent_is_saved_as_a_mark_of_its_own_plays_the_same(opened):
    decomposed = opened("scene", lambda text: normalize("NFD", text).encode())
    assert normalize("NFC", pretty(decomposed)) == pretty(opened("scene", str.encode))


@pytest.mark.parametrize("case", [str.upper, str.lower, str.title])
def test_a_historys_cards_actions_and_variant_may_be_in_any_case(opened, case):
    def recase(text):
        return re.sub(r'"(d |p\d |NT)[^"]*"', lambda found: case(found[0]), text).encode()

    assert opened("history", recase) == opened("history", str.encode)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("form", "cause"),
    [
        (lambda text: text.encode("cp1252"), r"line \d+ is not UTF-8 text\. Save the file as UTF-8"),
        (lambda text: text.replace('"', "”").encode(), r"line \d+"),
        (lambda text: f"// my table\n{text}".encode(), r"line 1\b"),
        (lambda text: b"", "is empty|holds no hand"),
    ],
    ids=["a Windows code page", "curly quotes", "a comment", "nothing"],
)
def test_what_cannot_be_read_is_refused_with_the_file_and_the_cause(opened, kind, form, cause):
    with pytest.raises(KINDS[kind][2], match=f"{kind}: .*({cause})"):
        opened(kind, form)
