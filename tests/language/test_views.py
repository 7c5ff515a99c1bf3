"""In a made-up language that has no Latin letters, whatever is left in them was never translated."""

import re

import pytest
from rich.console import Console

from poker_ai import PokerAI, load_scene
from poker_ai.presenter.sitting import Sitting
from poker_ai.views.moves import read_move
from poker_ai.views.terminal.keyboard import split_keys
from poker_ai.views.terminal.screen import ScreenGame

_CARDS = r"[AKQJT2-9]{2}[so]?|[AKQJ]"


def english_in(text, world):
    """Words of Latin letters, but for names, cards, and single keys."""
    names = {word.lower() for entity in world.entities for word in entity.split()}
    words = re.findall(r"[A-Za-z][A-Za-z0-9]+", text)
    return {
        word
        for word in words
        if not re.fullmatch(_CARDS, word) and not any(n.startswith(word.lower()) for n in names)
    }


def sitting_at(scene, seat, language):
    world = load_scene(scene, 3, language=language)
    world.spawn("Stand in", PokerAI(seat_ids=[] if seat else ["you"], personality="pro"))
    return Sitting(world, seat)


def walk(sitting, look, hands=5):
    """Look at each step of some hands. The player calls, and ends by shoving until he is out or has won."""
    for _ in range(2000):
        look()
        if sitting.stage == "turn":
            sitting.move(read_move("c" if sitting.view.hand < hands else "a", sitting.view))
        elif sitting.stage in ("busted", "finished") or sitting.view.hand > hands + 4:
            return
        else:
            sitting.step()
    pytest.fail("the hands never ended")


TABLES = [("saloon", "you"), ("tournament", "you"), ("heads_up", None)]


@pytest.mark.parametrize(("scene", "seat"), TABLES)
@pytest.mark.slow
def test_the_terminal_has_no_english(marked, scene, seat):
    sitting, seen = sitting_at(scene, seat, marked), []
    game = ScreenGame(sitting, Console(), False)

    def look():
        keys = {"turn": "h\x1br1\r\x1b\x1ba\x1bl\x1b", "between": "w\x1bv\x1bt"}.get(sitting.stage, "")
        for key in [None, *split_keys(keys)] if seat else [None]:
            key and game.press(key)
            seen.extend(row.plain for row in game.draw(120, 36).rows())

    walk(sitting, look)
    text = "\n".join([*seen, *sitting.parting_words()])
    assert english_in(text, sitting.world) == set() and len(set(seen)) > 100


@pytest.mark.parametrize(("scene", "seat"), TABLES)
def test_the_window_has_no_english(marked, monkeypatch, scene, seat):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    pygame = pytest.importorskip("pygame")
    from poker_ai.views.window.app import WindowGame
    from poker_ai.views.window.painter import Painter

    seen, words = set(), Painter.words
    monkeypatch.setattr(
        Painter, "words", lambda paint, text, *more: seen.add(text) or words(paint, text, *more)
    )
    pygame.display.init()
    sitting = sitting_at(scene, seat, marked)
    game, screen = WindowGame(sitting), pygame.Surface((1100, 640))

    def look():
        game.table.update(5 * game.table.busy)
        for key in {"turn": "hlnpp", "between": "vv"}.get(sitting.stage, " ") if seat else " ":
            game.table.handle(pygame.Event(pygame.KEYDOWN, key=ord(key), unicode=key.strip(), mod=0))
            game.frame(screen, 0)

    try:
        walk(sitting, look, hands=3)
    finally:
        pygame.quit()
    assert english_in("\n".join(seen), sitting.world) == set() and len(seen) > 100


@pytest.mark.parametrize(
    "words", [["play", "saloon"], ["play", "tournament", "--watch"], ["run", "tournament"]]
)
@pytest.mark.slow
def test_plain_lines_have_no_english(poker_ai_command, marked, tmp_path, words):
    more = ["--save", tmp_path / "1"] * (words[0] == "play")
    typed = "?\nh\nr 1\nzz\nv\n" + "c\n" * 60
    done = poker_ai_command(*words, *more, "--hands", 4, "--seed", 3, "--language", marked, stdin=typed)
    told = done.stdout.partition(str(tmp_path))[0]
    told = told.partition("───")[2] if words[0] == "run" else told  # above are the personalities' own names
    assert english_in(told, load_scene(words[1])) <= {"zz"} and len(told) > 1500
