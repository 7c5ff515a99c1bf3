"""What a bundle carries beside the package: a scene with its voices, plug-ins and languages."""

import json
import shutil
from collections.abc import Sequence
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any, NamedTuple

from poker_ai.brains.plugins import load_plugin, read_plugin
from poker_ai.ecs import component_name
from poker_ai.errors import BundleError, quote
from poker_ai.game.scenes.loading import SHIPPED, Scene, read_scene
from poker_ai.language import Words, find_language, shipped_languages
from poker_ai.shipping.hooks import PACKAGE
from poker_ai.shipping.unloading import CONTENTS, SCENE


class Cargo(NamedTuple):
    folder: Path
    scene: Scene
    languages: dict[str, Words]  # by code, with the usual one first
    language_is_chosen: bool  # or else a page follows its browser
    modules: list[Path]  # the plug-ins and the files that they import, in the folder


def package_data() -> dict[Path, Path]:
    """The files other than code that a game reads, by their place in an installed package."""
    own = [path for kind in ("json", "pyi", "po", "pot", "toml") for path in PACKAGE.rglob(f"*.{kind}")]
    scenes = {Path("poker_ai/scenes", path.name): path for path in SHIPPED.glob("*.json")}
    return {
        path.relative_to(PACKAGE.parent): path
        for path in own
        if "shipping" not in path.parts[len(PACKAGE.parts) :]
    } | scenes


def pack(
    folder: Path, scene: str, plugins: Sequence[Path], extras: Sequence[Path], languages: Sequence[str]
) -> Cargo:
    """Check each part as a game would load it, and copy it into a new folder."""
    for plugin in plugins:
        load_plugin(plugin)
    checked = read_scene(scene)
    checked.build(seed=0)  # a game's own systems may refuse a component
    folder.mkdir()
    (folder / SCENE).write_text(json.dumps(_as_json(checked)))
    beside = folder / "plugins"
    modules = [_copy(path, beside / place) for plugin in plugins for place, path in _files_of(plugin).items()]
    for extra in extras:
        _copy(extra, beside / extra.resolve().name)
    spoken = {_code(words): words for words in map(find_language, [*languages, *shipped_languages()][::-1])}
    first = _code(find_language(languages[0])) if languages else "en"
    spoken = {first: spoken[first], **dict(sorted(spoken.items()))}
    for code, words in spoken.items():
        if words.name not in shipped_languages():
            _copy(Path(words.name), folder / f"{code}.po")
    (folder / CONTENTS).write_text(
        json.dumps({"plugins": [each.name for each in plugins], "language": first})
    )
    return Cargo(folder, checked, spoken, bool(languages), modules)


def _as_json(scene: Scene) -> dict[str, Any]:
    entities = {
        entity.name: {
            "tags": entity.tags,
            "components": {
                component_name(each): each.model_dump(mode="json", by_alias=True, exclude_unset=True)
                for each in entity.components
            },
        }
        for entity in scene.entities
    }
    return {"name": scene.name, "description": scene.description, "entities": entities}


def _files_of(plugin: Path) -> dict[Path, Path]:
    """It, and the modules beside it that it imports, by their place beside it."""
    home = plugin.resolve().parent
    finder = ModuleFinder([str(home)], excludes=["poker_ai"])
    finder.scan_code(compile(read_plugin(plugin), plugin, "exec"), finder.add_module("__main__"))
    found = [Path(file) for module in finder.modules.values() if (file := vars(module)["__file__"])]
    return {Path(plugin.name): plugin, **{path.relative_to(home): path for path in found}}


def _copy(source: Path, place: Path) -> Path:
    try:
        if place.exists() and place.read_bytes() != source.read_bytes():
            raise BundleError(
                f"{source}: another file named {quote(place.name)} is in the bundle. Rename one."
            )
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copytree(source, place) if source.is_dir() else shutil.copyfile(source, place)
    except OSError as failure:
        raise BundleError(f"{source}: cannot be copied: {failure.strerror or failure}.") from None
    return place


def _code(words: Words) -> str:
    code = words.code.replace("_", "-")
    if not (code.isascii() and code.replace("-", "").isalnum()):
        raise BundleError(f'{words.name}: a bundle knows it by its header, as in "Language: fr". Add one.')
    return code
