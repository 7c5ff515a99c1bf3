"""Programs frozen by the real PyInstaller, and run with an empty environment."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from poker_ai import kernel, load_scene, save_game
from poker_ai.shipping.folders import size_of
from tests.examples.test_engines import needs_node, node_client
from tests.shipping.conftest import CATALOGUE

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("frozen")]
pytest.importorskip("PyInstaller")

GAME = """
import sys
from pathlib import Path
from poker_ai import PokerAI, load_game, load_scene
from poker_ai.cli import main

if sys.argv[1:]:
    main()
if (save := Path("save.json")).exists():
    sys.exit(print(load_game(save).words("action|fold")))
world = load_scene("saloon", seed=1, language="es")
world.spawn("You", PokerAI(seat_ids=["you"], personality="pro", difficulty="expert"))
world.bus.on("poker.reasoning", lambda event: print(ascii(event.reasoning.summary)))
world.bus.on("poker.say", lambda event: print(ascii(event.text)))
for _ in range(5):
    world.bus.emit("poker.dealRequest")
"""


def output(*words, cwd, typed="", env=None):
    done = subprocess.run(
        words, cwd=cwd, env=env, input=typed, capture_output=True, encoding="utf-8", timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_game_is_frozen_with_no_flag_and_plays_the_same(tmp_path):
    (tmp_path / "game.py").write_text(GAME)
    (tmp_path / "lang").mkdir()
    (tmp_path / "lang" / "fr.po").write_text(CATALOGUE)
    output(sys.executable, "-m", "PyInstaller", "game.py", f"--add-data=lang{os.pathsep}lang", cwd=tmp_path)
    frozen = tmp_path / "dist" / "game" / "game"
    assert output(frozen, cwd="/", env={}) == output(sys.executable, "game.py", cwd=tmp_path) != ""
    assert f"kernel: {kernel.path()}" in output(frozen, "--version", cwd="/", env={})
    assert "saloon" in output(frozen, "scenes", cwd="/", env={})
    assert "rock" in output(frozen, "arena", "rock", "pro", "--hands", "40", "--jobs", "2", cwd="/", env={})
    assert not {"pygame", "matplotlib", "dask"} & {path.name for path in frozen.parent.glob("*/*")}
    assert 'msgid "I fold."' in output(frozen, "template", cwd="/", env={})

    (tmp_path / "player").mkdir()  # his save names a catalogue in a folder that is gone
    save_game(
        load_scene("saloon", 1, language=tmp_path / "lang" / "fr.po"), tmp_path / "player" / "save.json"
    )
    shutil.rmtree(tmp_path / "lang")
    assert output(frozen, cwd=tmp_path / "player", env={}) == "se coucher\n"


@pytest.fixture(scope="module")
def bundled(game, tmp_path_factory):
    folder = tmp_path_factory.mktemp("build") / "poker"
    output(sys.executable, "-m", "poker_ai", "bundle", *game, "--to", folder, cwd=folder.parent)
    return folder.rename(folder.with_name("moved elsewhere"))


def test_the_bundled_serve_answers_as_python_does(bundled, game):
    lines = [{"event": "poker.dealRequest"}, *[{"event": "poker.turnAction", "data": {"action": "call"}}] * 2]
    lines += [{"event": "world.call", "data": {"function": "coach"}}]
    typed, flags = "".join(json.dumps(line) + "\n" for line in lines), ["--seed", "1", "--seat", "you"]
    ours = output(sys.executable, "-m", "poker_ai", "serve", *game[:3], *flags, cwd="/", typed=typed)
    assert output(bundled / "serve", *flags, cwd="/", typed=typed, env={}) == ours and "world.result" in ours
    assert f"kernel: {kernel.path()}" in output(bundled / "serve", "--version", cwd="/", env={})


def test_it_is_small_and_carries_its_licences(bundled):
    licences = (bundled / "LICENCES.txt").read_text(encoding="utf-8")
    assert size_of(bundled) < 80e6
    assert all(f"\n{name} " in licences for name in ("Python", "numpy", "pydantic", "poker-ai-npc", "pyee"))


@needs_node
def test_the_example_client_starts_it(bundled):
    ran = node_client("heads_up", command=str(bundled / "serve"))
    assert (ran.returncode, ran.stderr) == (0, "") and "Standings" in ran.stdout
