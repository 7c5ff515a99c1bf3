"""What `bundle` refuses, and what it leaves. PyInstaller is replaced here, and is real in test_frozen.py."""

import json
import os
import shutil
import signal
from pathlib import Path

import pytest

from poker_ai import load_scene, save_game
from poker_ai.bridge import Bridge
from poker_ai.errors import BundleError
from poker_ai.shipping import desktop, tools
from poker_ai.shipping.unloading import open_bridge
from tests.bridge.other_end import OtherEnd
from tests.shipping.conftest import CATALOGUE


def tree(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture
def bundle(command, monkeypatch):
    """The command, with a build that only copies the cargo."""
    monkeypatch.setattr(desktop, "build", lambda cargo, folder, *_: shutil.copytree(cargo.folder, folder))
    before = signal.getsignal(signal.SIGTERM)
    yield lambda *words: command("bundle", *words)
    signal.signal(signal.SIGTERM, before)


def test_the_cargo_has_all_that_the_game_needs_and_nothing_else_from_beside_it(bundle, game, tmp_path):
    assert bundle(*game, "--to", tmp_path / "new" / "poker")[0] == 0
    files = tree(tmp_path / "new" / "poker")
    assert {name for name in files if name.startswith("plugins/")} == {
        f"plugins/{name}" for name in ("my-plugin.py", "helper.py", "lore", "lore/move.txt")
    }
    assert not any(str(game[0].parent).encode() in text for text in files.values() if text)
    end = OtherEnd()
    end.bridge = open_bridge(tmp_path / "new" / "poker", None, "1", "you", "fr")
    assert isinstance(end.bridge, Bridge) and "alert(2)" in str(end.send("poker.dealRequest"))
    assert "se coucher" in str(end.send("world.get", {"component": "PokerHUD"}))


def test_an_earlier_bundle_is_replaced_whole(bundle, game, tmp_path):
    bundle(*game, "--to", tmp_path / "again")
    (tmp_path / "again" / ".DS_Store").touch()
    assert (
        bundle("saloon", "--to", tmp_path / "again")[0]
        == bundle("saloon", "--to", tmp_path / "fresh")[0]
        == 0
    )
    assert tree(tmp_path / "again") == tree(tmp_path / "fresh")


@pytest.mark.parametrize("earlier", [False, True])
@pytest.mark.parametrize("name", ["notes.txt", "plugins/mine.py", ".git/HEAD"])
def test_a_folder_that_holds_anything_else_is_refused(bundle, game, tmp_path, name, earlier):
    folder = tmp_path / "out"
    earlier and bundle(*game, "--to", folder)
    (folder / name).parent.mkdir(parents=True, exist_ok=True)
    (folder / name).write_text("mine")
    before = tree(folder)
    code, _, message = bundle("saloon", "--to", folder)
    assert (code, tree(folder)) == (2, before) and name.partition("/")[0] in message


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["salon"], '"saloon"?'),
        (["saloon", "--plugin", "absent.py"], "absent.py"),
        (["saloon", "--data", "absent"], "absent"),
        (["saloon", "--language", "klingon"], "klingon"),
    ],
)
def test_a_mistake_leaves_no_folder(bundle, tmp_path, words, message):
    code, _, said = bundle(*words, "--to", tmp_path / "a" / "b")
    assert code == 2 and message in said and not (tmp_path / "a").exists()


def test_a_file_is_not_a_folder(bundle, tmp_path):
    (tmp_path / "file").write_text("mine")
    assert (
        bundle("saloon", "--to", tmp_path / "file")[0]
        == bundle("saloon", "--to", tmp_path / "file" / "in")[0]
        == 2
    )
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.parametrize("failing", range(1, 7))
def test_a_failure_in_the_middle_of_the_move_leaves_the_earlier_bundle(
    bundle, game, tmp_path, monkeypatch, failing
):
    bundle(*game, "--to", tmp_path / "out")
    before, rename, count = tree(tmp_path / "out"), Path.rename, iter(range(1, 99))

    def flaky(path, place):
        if next(count) == failing:
            raise OSError(28, "No space left on device")
        return rename(path, place)

    monkeypatch.setattr(Path, "rename", flaky)
    code, _, message = bundle("saloon", "--to", tmp_path / "out")
    assert (code, tree(tmp_path / "out")) == (2, before) and "No space" in message


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot catch it")
def test_being_stopped_leaves_nothing(bundle, tmp_path, monkeypatch):
    made = []
    monkeypatch.setattr(
        desktop, "build", lambda cargo, *_: [made.append(cargo.folder), signal.raise_signal(signal.SIGTERM)]
    )
    assert bundle("saloon", "--to", tmp_path / "out")[0] == 128 + signal.SIGTERM
    assert not made[0].exists() and not (tmp_path / "out").exists()


def test_a_missing_tool_is_named_with_how_to_get_it(command, tmp_path, monkeypatch):
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr(tools, "find_spec", lambda _: None)
    monkeypatch.setenv("PATH", "")
    for flags, message in ([], "poker-ai-npc[bundle]"), (["--web"], "nodejs.org"):
        code, _, said = command("bundle", "saloon", "--to", tmp_path / "out", *flags)
        assert code == 2 and message in said and not (tmp_path / "out").exists()
    with pytest.raises(BundleError, match=r"ziglang.*\[web\]"):
        tools.module("ziglang")


def test_data_that_holds_bundles_is_taken_without_them(bundle, tmp_path):
    project, made = tmp_path / "proj", []
    project.mkdir()
    (project / "lore.txt").write_text("mine")
    for name in "dist", "dist", "dist-web", "dist":
        assert bundle("saloon", "--data", "proj", "--to", f"proj/{name}")[0] == 0
        made.append(tree(project / name))
    assert made == [made[0]] * 4 and [name for name in made[0] if "proj/" in name] == [
        "plugins/proj/lore.txt"
    ]
    code, _, said = bundle("saloon", "--data", "proj/dist", "--to", "proj/dist")
    assert (code, tree(project / "dist")) == (2, made[0]) and "cannot also be its data" in said


@pytest.mark.parametrize(
    "words",
    [["--to", "{}"], ["--to", "new/{}"], ["--to", "out", "--data", "{}"], ["--to", "out", "--plugin", "{}"]],
)
def test_a_name_that_is_too_long_is_refused_in_one_line(bundle, tmp_path, words):
    code, _, said = bundle("saloon", *[word.format("x" * 300) for word in words])
    assert (code, said.count("\n"), tree(tmp_path)) == (2, 1, {})


def test_a_file_of_an_earlier_bundle_that_was_edited_is_not_replaced(bundle, tmp_path):
    bundle("saloon", "--to", "out")
    (tmp_path / "out" / "scene.json").write_text("mine")
    code, _, said = bundle("saloon", "--to", "out")
    assert (code, (tmp_path / "out" / "scene.json").read_text()) == (2, "mine") and '"scene.json"' in said
    (tmp_path / "out" / "scene.json").unlink()
    assert bundle("saloon", "--to", "out")[0] == 0


def test_a_bundle_whose_list_has_no_digests_is_replaced(bundle, tmp_path):
    bundle("saloon", "--to", "out")
    before = tree(tmp_path / "out")
    (tmp_path / "out" / "poker-ai-bundle.json").write_text(
        json.dumps({"files": ["cargo.json", "scene.json"]})
    )
    assert (bundle("saloon", "--to", "out")[0], tree(tmp_path / "out")) == (0, before)


def fold_in(bridge):
    return bridge.world.words("action|fold")


@pytest.mark.parametrize(
    ("header", "asked"),
    [
        *[(code, code) for code in ("pt_BR", "es_MX", "sr@latin", "sr_RS@latin", "en_GB", "es")],
        *[("pt_BR", code) for code in ("pt-br", "pt_BR.UTF-8", "pt")],
        ("pt_BR.UTF-8", "pt_BR"),
        ("es", "es-MX"),
        ("fr", "fr_CA"),
    ],
)
def test_a_bundles_own_catalogue_answers_to_its_code(bundle, tmp_path, header, asked):
    (tmp_path / "own.po").write_text(CATALOGUE.replace("Language: fr", f"Language: {header}"))
    assert bundle("saloon", "--language", asked, "--language", "own.po", "--to", "out")[0] == 0
    end = OtherEnd()
    end.bridge = open_bridge(tmp_path / "out", None, "1", None, "en")
    assert fold_in(end.bridge) == "fold"
    end.send("world.setLanguage", {"language": asked})
    bridges = [end.bridge, *[open_bridge(tmp_path / "out", None, "1", None, code) for code in (asked, None)]]
    assert [fold_in(each) for each in bridges] == ["se coucher"] * 3


def test_a_catalogue_for_one_region_leaves_the_shipped_language_to_the_others(bundle, tmp_path):
    (tmp_path / "own.po").write_text(CATALOGUE.replace("Language: fr", "Language: es_MX"))
    bundle("saloon", "--language", "own.po", "--to", "out")
    assert {fold_in(open_bridge(tmp_path / "out", None, "1", None, code)) for code in ("es", "es_AR")} == {
        "retirarse"
    }


def test_two_catalogues_with_one_code_are_refused(bundle, tmp_path):
    for name in "a.po", "b.po":
        (tmp_path / name).write_text(CATALOGUE)
    code, _, said = bundle("saloon", "--language", "a.po", "--language", "b.po", "--to", "out")
    assert code == 2 and "a.po" in said and "b.po" in said


def test_a_bundles_save_has_no_path_and_keeps_its_language_when_the_game_moves(bundle, game, tmp_path):
    bundle(*game, "--to", "here")
    save = save_game(open_bridge(tmp_path / "here", None, "1", None, "fr").world)
    with_a_path = save_game(load_scene("saloon", 1, language=tmp_path / "here" / "fr.po"))
    assert (save["language"], with_a_path["language"]) == ("fr.po", str(tmp_path / "here" / "fr.po"))
    moved = (tmp_path / "here").rename(tmp_path / "there")
    for each in save, with_a_path:
        end = OtherEnd()
        end.bridge = open_bridge(moved, None, "1", None, "en")
        end.send("world.load", {"save": each})
        assert (fold_in(end.bridge), save_game(end.bridge.world)["language"]) == ("se coucher", "fr.po")
