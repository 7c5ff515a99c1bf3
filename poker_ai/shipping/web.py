"""A static folder in which the same Python runs in a Web Worker, under Pyodide."""

import hashlib
import json
import shutil
import zipfile
from importlib.metadata import version
from pathlib import Path

from poker_ai.game.director.props import PokerBetting
from poker_ai.game.scenes.loading import Scene, read_scene
from poker_ai.shipping import licences, tools
from poker_ai.shipping.cargo import Cargo
from poker_ai.shipping.page_words import PAGE, words_for_the_page
from poker_ai.shipping.typescript import declarations
from poker_ai.shipping.web_engine import RUNNER, Report, engine

# Not every host knows that `.mjs` is JavaScript.
_RUNTIME = {"pyodide.mjs": "pyodide.js", "pyodide.asm.mjs": "pyodide.asm.js"}
_RUNTIME |= {name: name for name in ("pyodide.asm.wasm", "python_stdlib.zip", "game.zip")}
SPARES = "spares.zip"  # fetched only if something imports from it
GAMES = "saloon", "heads_up", "tournament", "boss"  # on offer at the table of a built-in scene
CLIENT = "poker-ai"  # its name for npm


def build(cargo: Cargo, folder: Path, report: Report, *, table: bool = True) -> None:
    node = tools.program("node")
    built, runtime = engine(report), folder / "runtime"
    shutil.copytree(PAGE, folder, ignore=None if table else shutil.ignore_patterns("index.html", "table"))
    for name, renamed in {**_RUNTIME, SPARES: SPARES}.items():
        shutil.copyfile(built / name, runtime / renamed)
    shutil.copyfile(built / licences.FILE, folder / licences.FILE)
    with zipfile.ZipFile(runtime / "cargo.zip", "w") as packed:  # undated, so that builds are alike
        for path in sorted([path for path in cargo.folder.rglob("*") if path.is_file()]):
            entry = zipfile.ZipInfo(f"cargo/{path.relative_to(cargo.folder).as_posix()}")
            packed.writestr(entry, path.read_bytes(), zipfile.ZIP_DEFLATED)
    if cargo.modules:  # a scene alone has been checked already
        report("Trying the plug-ins in Pyodide")
        tools.run("run the scene in Pyodide", *node, RUNNER, "try", built, runtime, cwd=runtime)
    _describe(cargo, folder, json.loads((built / "pyodide-lock.json").read_bytes())["info"], table)


def _describe(cargo: Cargo, folder: Path, pyodide: object, table: bool) -> None:
    """Write the metadata: npm's package files, and what the client and table read before Python starts."""
    files = {name: (folder / "runtime" / name).read_bytes() for name in (*_RUNTIME.values(), "cargo.zip")}
    others = {name: read_scene(name) for name in GAMES if cargo.shipped_as not in (None, name)}
    games = [(cargo.shipped_as, cargo.scene), *others.items()]
    about = {
        "name": cargo.scene.name,
        "scene": _digest((cargo.folder / "scene.json").read_bytes()),
        "games": [_game(id, scene) for id, scene in games],
        "chosenLanguage": cargo.language_is_chosen,
        "files": {name: {"size": len(data), "digest": _digest(data)} for name, data in files.items()},
        "spares": f"{SPARES}?{_digest((folder / 'runtime' / SPARES).read_bytes())}",
        "pyodide": pyodide,
    }
    package = {
        "name": CLIENT,
        "version": version("poker-ai-npc"),
        "description": "The client of a poker_ai bundle",
        "license": "MIT",
        "private": True,
        "type": "module",
        "types": "./poker.d.ts",
        "exports": {"types": "./poker.d.ts", "default": "./poker.js"},
        "files": ["poker.js", "poker.d.ts", "poker-types.d.ts"],
    }
    (folder / "runtime" / "about.json").write_text(json.dumps(about))
    (folder / "package.json").write_text(json.dumps(package, indent=2))
    shutil.copyfile(declarations(), folder / "poker-types.d.ts")
    if table:
        given = [text for _, scene in games for text in (scene.name, scene.description)]
        (folder / "table" / "words.json").write_text(json.dumps(words_for_the_page(cargo, given)))


def _game(id: str | None, scene: Scene) -> dict[str, object]:
    """Return what the page needs to list a scene, and to draw its table while Python loads."""
    tables = [
        each for entity in scene.entities for each in entity.components if isinstance(each, PokerBetting)
    ]
    seats = [{"id": seat.id, "name": seat.name or seat.id} for table in tables for seat in table.seats]
    return {"id": id, "name": scene.name, "description": scene.description, "seats": seats}


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]
