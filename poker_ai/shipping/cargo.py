"""What a bundle carries beside the package: a scene with its voices, plug-ins and languages."""

import json
import os
import re
import shutil
from collections.abc import Callable, Sequence
from modulefinder import ModuleFinder
from pathlib import Path
from typing import Any, NamedTuple

from poker_ai.brains.plugins import load_plugin, read_plugin
from poker_ai.ecs import component_name
from poker_ai.errors import BundleError, quote, suggest
from poker_ai.game.scenes.loading import SHIPPED, Scene, read_scene, shipped_scenes
from poker_ai.language import Words, find_language, shipped_languages
from poker_ai.language.places import closest_code, code_parts
from poker_ai.shipping.folders import is_a_bundle
from poker_ai.shipping.hooks import PACKAGE
from poker_ai.shipping.unloading import CONTENTS, SCENE


class Cargo(NamedTuple):
    folder: Path
    scene: Scene
    languages: dict[str, Words]  # by language code, with the default first
    language_is_chosen: bool  # if False, the web page uses the browser's language
    modules: list[Path]  # the plug-ins and the files that they import, in the folder
    shipped_as: str | None = None  # the scene's name, if it is one that ships


def package_data() -> dict[Path, Path]:
    """The files other than code that a game reads, by their place in an installed package."""
    own = [path for kind in ("json", "npz", "pyi", "po", "toml") for path in PACKAGE.rglob(f"*.{kind}")]
    scenes = {Path("poker_ai/scenes", path.name): path for path in SHIPPED.glob("*.json")}
    return {
        path.relative_to(PACKAGE.parent): path
        for path in own
        if "shipping" not in path.parts[len(PACKAGE.parts) :]
    } | scenes


def pack(
    folder: Path,
    scene: str,
    plugins: Sequence[Path],
    extras: Sequence[Path],
    languages: Sequence[str],
    to: Path,
) -> Cargo:
    """Check each part as a game would load it, and copy it into the new `folder`.

    `to` is the bundle's destination, which is left out of any data that is copied.
    """
    for plugin in plugins:
        load_plugin(plugin)
    checked = read_scene(scene)
    checked.build(seed=0)  # a game's own systems may refuse a component
    folder.mkdir()
    (folder / SCENE).write_text(json.dumps(_as_json(checked)))
    beside = folder / "plugins"
    modules = [_copy(path, beside / place) for plugin in plugins for place, path in _files_of(plugin).items()]
    for extra in extras:
        _copy_data(extra, beside, {_real(to), _real(folder.parent)})
    spoken = _languages(languages)
    for code, words in spoken.items():
        if words.name not in shipped_languages():
            _copy(Path(words.name), folder / f"{code}.po")
    (folder / CONTENTS).write_text(
        json.dumps({"plugins": [each.name for each in plugins], "language": next(iter(spoken))})
    )
    is_chosen = bool(languages) and not any(map(_is_a_file, languages))  # a catalogue only adds a language
    shipped_as = next((name for name in shipped_scenes() if name == scene.lower()), None)
    return Cargo(folder, checked, spoken, is_chosen, modules, shipped_as)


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
    """Return the plug-in and the local modules that it imports, by their paths within its folder."""
    home = plugin.resolve().parent
    finder = ModuleFinder([str(home)], excludes=["poker_ai"])
    finder.scan_code(compile(read_plugin(plugin), plugin, "exec"), finder.add_module("__main__"))
    found = [Path(file) for module in finder.modules.values() if (file := vars(module)["__file__"])]
    return {Path(plugin.name): plugin, **{path.relative_to(home): path for path in found}}


def _copy_data(source: Path, beside: Path, outputs: set[Path]) -> None:
    """Copy a game's data, leaving out any bundle, the destination and the work folder if it contains them."""
    if _real(source) in outputs:
        raise BundleError(f"{source}: is where the bundle goes, so it cannot also be its data.")

    def left_out(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if (path := _real(Path(folder, name))) in outputs or is_a_bundle(path)]

    _copy(source, beside / _real(source).name, left_out)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))  # `Path.resolve` raises on a link that leads to itself


def _copy(source: Path, place: Path, left_out: Callable[[str, list[str]], list[str]] | None = None) -> Path:
    try:
        if place.exists() and place.read_bytes() != source.read_bytes():
            raise BundleError(
                f"{source}: another file named {quote(place.name)} is in the bundle. Rename one."
            )
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copytree(source, place, ignore=left_out) if source.is_dir() else shutil.copyfile(source, place)
    except OSError as failure:
        raise BundleError(f"{source}: cannot be copied: {failure.strerror or failure}.") from None
    return place


def _languages(asked: Sequence[str]) -> dict[str, Words]:
    """Return the languages by code, the default first.

    A game's catalogue replaces a shipped one of that code.
    """
    files = {name: find_language(name) for name in asked if _is_a_file(name)}
    spoken: dict[str, Words] = {}
    for words in files.values():
        code = _code(words)
        other = next((spoken[each] for each in spoken if code_parts(each) == code_parts(code)), words)
        if other.name != words.name:
            raise BundleError(
                f"{words.name}: has the same Language as {other.name}. Change one, or merge them."
            )
        spoken[code] = words
    for code in shipped_languages():
        if [code] not in map(code_parts, spoken):
            spoken[code] = find_language(code)
    codes = [_code(files[name]) if name in files else closest_code(name, spoken) for name in asked or ["en"]]
    if None in codes:
        raise BundleError(
            f"There is no language {quote(asked[codes.index(None)])}. "
            f"{suggest(None, spoken)} A game's own is a .po file."
        )
    return {code: spoken[code] for code in sorted(spoken, key=lambda code: (code != codes[0], code))}


def _is_a_file(language: str) -> bool:
    ships = closest_code(language, shipped_languages())
    return not code_parts(language) or (os.path.isfile(language) and not ships)


def _code(words: Words) -> str:
    """Turn the `Language` header into a file name and web language tag: `pt_BR.UTF-8` is `pt-BR`."""
    if not code_parts(words.code):
        raise BundleError(f'{words.name}: a bundle knows it by its header, as in "Language: fr". Add one.')
    return re.sub(r"\.[^@]*", "", words.code).replace("_", "-")
