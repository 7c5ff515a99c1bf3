"""A save in a game's own language, after the game has moved."""

import shutil
import subprocess
import sys

import pytest

from poker_ai import load_game, load_scene, save_game
from poker_ai.language import find_language
from poker_ai.language.places import relocated
from tests.shipping.conftest import CATALOGUE


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A game's folder, which is the working directory, with its catalogue in `lang`."""
    (tmp_path / "game" / "lang").mkdir(parents=True)
    (tmp_path / "game" / "lang" / "fr.po").write_text(CATALOGUE)
    monkeypatch.chdir(tmp_path / "game")
    return tmp_path / "game"


def fold_in(world):
    return world.words("action|fold")


def test_a_save_is_loaded_from_another_working_directory(home, monkeypatch):
    save = save_game(load_scene("heads_up", 1, language="lang/fr.po"))
    monkeypatch.chdir(home.parent)
    assert fold_in(load_game(save)) == "se coucher"


def test_play_finds_the_catalogue_beside_a_save_that_moved_with_it(home, poker_ai_command, monkeypatch):
    save_game(load_scene("heads_up", 1, language="lang/fr.po"), "save.json")
    monkeypatch.chdir(home.parent)
    home.rename(home.with_name("moved"))
    played = poker_ai_command("play", "--load", "moved/save.json", stdin="")
    assert "se coucher" in played.stdout and played.stderr == ""


def test_a_program_finds_the_catalogue_that_moved_with_it(home, monkeypatch):
    save_game(load_scene("heads_up", 1, language=home / "lang" / "fr.po"), home.parent / "save.json")
    (home / "game.py").write_text(
        "import poker_ai\nprint(poker_ai.load_game('save.json').words('action|fold'))"
    )
    monkeypatch.chdir(home.parent)
    home.rename(home.with_name("moved"))
    assert subprocess.check_output([sys.executable, "moved/game.py"], text=True) == "se coucher\n"


@pytest.mark.parametrize("saved", ["lang/fr.po", "/gone/lang/fr.po", r"C:\Games\Saloon\lang\fr.po"])
def test_the_file_that_matches_most_of_the_saved_path_wins(home, monkeypatch, saved):
    monkeypatch.chdir(home.parent)
    (home.parent / "fr.po").write_text(CATALOGUE)
    assert relocated(saved, home / "save.json") == str(home / "lang" / "fr.po")


def test_a_save_whose_catalogue_is_missing_gets_its_language_back_with_the_file(home, caplog):
    save = save_game(load_scene("heads_up", 1, language="lang/fr.po"))
    shutil.move(home / "lang", home.parent / "aside")
    world = load_game(save)
    assert fold_in(world) == "fold" and "goes on in English" in caplog.text
    again = save_game(world)
    shutil.move(home.parent / "aside", home / "lang")
    assert fold_in(load_game(again)) == "se coucher"
    world.language = "en"
    assert save_game(world)["language"] == "en"


def test_a_file_whose_name_starts_like_a_code_is_a_file(home):
    (home / "es.txt").write_text(CATALOGUE)
    assert [find_language(name)("action|fold") for name in ("es.txt", "es_MX.UTF-8")] == [
        "se coucher",
        "retirarse",
    ]
