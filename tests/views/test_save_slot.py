import signal
from pathlib import Path

import pytest

from poker_ai.errors import SaveError
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.scenes.loading import load_scene
from poker_ai.views import interrupts
from poker_ai.views.save_slot import SaveSlot


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return load_scene("heads_up", seed=1)


def test_each_new_game_gets_a_name_of_its_own(world):
    names = [SaveSlot("../Heads up!", None, None).write(world)[0].name for _ in range(3)]
    assert names == ["heads-up.save.json", "heads-up-2.save.json", "heads-up-3.save.json"]


def test_a_file_is_written_over_only_by_the_game_that_was_loaded_from_it(world):
    path = Path("game.json")
    save_game(world, path)
    with pytest.raises(SaveError, match="is there already"):
        SaveSlot("x", path, None)
    assert SaveSlot("x", path.resolve(), path).write(world) == (path.resolve(), "")


def test_a_file_that_another_game_wrote_meanwhile_is_left_alone(world):
    slot = SaveSlot("x", Path("game.json"), None)
    save_game(load_scene("saloon"), "game.json")
    path, trouble = slot.write(world)
    assert (path.name, load_game("game.json").name) == ("game-2.json", "Saloon")
    assert "left alone" in trouble


def test_a_place_that_cannot_be_written_is_refused_before_play_and_replaced_after_it(world):
    with pytest.raises(SaveError, match="cannot be written"):
        SaveSlot("x", Path("saves/game.json"), None)
    Path("saves").mkdir()
    slot = SaveSlot("x", Path("saves/game.json"), None)
    Path("saves").rmdir()
    path, trouble = slot.write(world)
    assert (load_game(path).name, "cannot be written" in trouble) == ("Heads-up", True)


def test_ctrl_c_cuts_in_only_while_idle_or_when_it_has_long_gone_unmet(monkeypatch):
    reached = []
    with interrupts.Interrupts() as held:
        signal.raise_signal(signal.SIGINT)
        with held.idle():
            reached.append(held.signal)
            signal.raise_signal(signal.SIGINT)
            reached.append("past the wait")
        assert (reached, held.forced) == ([signal.SIGINT], False)
        monkeypatch.setattr(interrupts, "PATIENCE", -1)
        with pytest.raises(KeyboardInterrupt):
            signal.raise_signal(signal.SIGINT)
    assert held.forced and signal.getsignal(signal.SIGINT) is signal.default_int_handler
