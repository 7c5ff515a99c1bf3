"""Scenes: finding them, checking them, and making worlds of them."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypeVar

from poker_ai.brains.character.files import names_a_file
from poker_ai.brains.character.voice import shipped_name
from poker_ai.ecs import Component, component_types
from poker_ai.errors import PokerError, SceneError, quote, suggest
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.files.strict_json import check_nesting, parse_json
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.world import World
from poker_ai.models import MAX_PROBLEMS, Model
from poker_ai.seeds import Seed

MAX_SCENE_BYTES = MEGABYTE
# The similarity needed to correct a key. It is stricter than for a hint, since a wrong guess would report
# mistakes that are not there.
_TYPO_SIMILARITY = 0.85

M = TypeVar("M", bound=Model)
SceneSource = FilePath | Mapping[str, Any]

_PACKAGE = Path(__file__).resolve().parents[2]
SHIPPED = next(
    (path for path in (_PACKAGE / "scenes", _PACKAGE.parent / "scenes") if path.is_dir()), _PACKAGE
)


class EntityForm(Model):
    _error = SceneError
    _noun = "key"

    components: dict[str, Any] = {}
    tags: list[str] = []


class SceneForm(Model):
    _error = SceneError
    _noun = "key"

    name: str = ""
    description: str = ""
    entities: dict[str, Any]


@dataclass(slots=True)
class SceneEntity:
    name: str
    tags: list[str]
    components: list[Component]
    # Invalid components, with their raw props.
    refused: dict[type[Component], dict[str, Any]] = field(default_factory=dict)

    def has(self, kind: type[Component]) -> bool:
        return kind in self.refused or any(type(component) is kind for component in self.components)


@dataclass(slots=True)
class Scene:
    """A scene that has been checked. Its components may be changed before it is built."""

    name: str
    description: str
    entities: list[SceneEntity]

    @property
    def empty(self) -> bool:
        return not any(entity.components or entity.refused for entity in self.entities)

    def build(self, seed: Seed | None = None, language: FilePath | None = None) -> World:
        world = World(seed, name=self.name)
        world.language = language
        for entity in self.entities:
            world.spawn(entity.name, *(c.model_copy(deep=True) for c in entity.components), tags=entity.tags)
        return world


def load_scene(scene: SceneSource, seed: Seed | None = None, *, language: FilePath | None = None) -> World:
    """Make a world from a scene.

    Args:
        scene: The name of a built-in scene, such as `"heads_up"`, the path of a JSON file, or a dict.
        seed: An integer or text. The same seed and the same moves give the same game. None picks a random
            seed.
        language: A code such as `es`, or the path of a `.po` file. None means English.

    Returns:
        A new world with the scene's entities. No hand has been dealt yet.

    Raises:
        SceneError: If the scene cannot be found or read, or is invalid. The message has a line for each
            mistake.
        LanguageError: If `language` cannot be loaded.

    Examples:
        >>> from poker_ai import PokerBetting, load_scene
        >>> world = load_scene("heads_up", seed=7)
        >>> [len(table.seats) for _, table in world.query(PokerBetting)]
        [2]
    """
    return read_scene(scene).build(seed, language)


def shipped_scenes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.glob("*.json"))}


def read_scene(source: SceneSource) -> Scene:
    """Check a scene. The error has a line for each of its mistakes."""
    scene, problems = survey_scene(source)
    if problems:
        raise SceneError("\n".join(problems))
    return scene


def survey_scene(source: SceneSource) -> tuple[Scene, list[str]]:
    """As much of a scene as can be read, and its mistakes. Raises only if it is no scene at all."""
    where, data = _fetch(source)
    if not isinstance(data, Mapping):
        raise SceneError(f"{where}: a scene is an object of entities, not {quote(data)}.")
    if isinstance(data.get("format"), str) and isinstance(data.get("entities"), list):
        raise SceneError(f"{where}: is a saved game, not a scene. Open it with load_game, or play --load.")
    data = {key: value for key, value in data.items() if key != "$schema"}
    problems: list[str] = []
    scene, written = Scene("", "", []), data
    if _is_wrapped(data):
        if form := _read(SceneForm, data, where, problems):
            scene.name, scene.description = form.name, form.description
        written = _inside(_respelt(SceneForm, data), "entities")
    if not isinstance(source, Mapping):
        _find_files_beside(_locate(source), written.values())
    for name, entity in written.items():
        if len(problems) > MAX_PROBLEMS:
            problems.append(f"{where}: there may be more mistakes after these.")
            break
        scene.entities.append(read_entity(name, entity, where, problems))
    tables = [quote(entity.name) for entity in scene.entities if entity.has(PokerBetting)]
    problems += [
        f"{where}: {tables[0]} and {other} both have a PokerBetting. A world holds one table."
        for other in tables[1:MAX_PROBLEMS]
    ]
    return scene, problems


def read_entity(name: object, data: object, source: str, problems: list[str]) -> SceneEntity:
    """Read one entity, keeping its valid components. Mistakes are appended to `problems`."""
    entity = SceneEntity(str(name), [], [])
    where = f"{source}: {quote(entity.name)[1:-1]}"
    if not isinstance(name, str) or not name:
        problems.append(f"{source}: an entity's name should be text, not {quote(name)}.")
    known = component_types()
    loose = {kind: data[kind] for kind in known if kind in data} if isinstance(data, Mapping) else {}
    if loose and isinstance(data, Mapping):
        problems += [f'{where}: {kind} belongs inside "components".' for kind in loose]
        data = {key: value for key, value in data.items() if key not in loose}
    if form := _read(EntityForm, data, where, problems):
        entity.tags = form.tags
    written = loose | _inside(_respelt(EntityForm, data), "components")
    for kind, given in islice(written.items(), len(known) + MAX_PROBLEMS):
        meant = kind if kind in known else _meant(kind, known.keys() - written.keys())
        if kind not in known:
            hint = suggest(meant or kind, known)
            if not hint.endswith("?"):
                hint += " A game's own needs register_component first."
            problems.append(f"{where}: no component {quote(kind)}. {hint}")
        if meant is not None:
            props = {} if given is None else given
            component = _read(known[meant], props, f"{where} > {meant}", problems)
            if component is None:
                entity.refused[known[meant]] = _respelt(known[meant], props)
            else:
                entity.components.append(component)
    return entity


def _find_files_beside(scene: Path, entities: Iterable[object]) -> None:
    """Resolve the paths of voice and personality files relative to the scene file's folder, in place."""
    for entity in entities:
        props = _inside(entity, "components").get("PokerAI") if isinstance(entity, Mapping) else None
        for prop in ("voice", "personality") if isinstance(props, dict) else ():
            if props and isinstance(name := props.get(prop), str) and not shipped_name(name):
                path = scene.parent / name.replace("\\", "/")
                if names_a_file(name) or (prop == "voice" and os.path.isfile(path)):
                    props[prop] = str(path)


def _read(model: type[M], data: object, where: str, problems: list[str]) -> M | None:
    """Validate `data`, or return None and add its mistakes to `problems`, even those under a misspelt key."""
    try:
        return model.read(data, where)
    except PokerError as mistake:
        lines = str(mistake).split("\n")
    if isinstance(data, Mapping) and (respelt := _respelt(model, data)).keys() != data.keys():
        try:
            model.read(respelt, where)
        except PokerError as mistake:
            lines += str(mistake).split("\n")
    problems.append("\n".join(dict.fromkeys(lines)))
    return None


def _respelt(model: type[Model], data: object) -> dict[str, Any]:
    """`data`, with each key that is plainly a misspelling put right."""
    if not isinstance(data, Mapping):
        return {}
    fields = {name: info.alias or name for name, info in model.model_fields.items()}
    absent = {alias for name, alias in fields.items() if name not in data and alias not in data}
    strays = (key for key in data if key not in fields and key not in fields.values())
    respelt = dict(data)
    for key in islice(strays, MAX_PROBLEMS):
        if meant := _meant(key, absent - respelt.keys()):
            respelt[meant] = respelt.pop(key)
    return respelt


def _meant(word: object, names: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    known = {name.lower(): name for name in names}
    near = get_close_matches(word[:100].lower(), known, 1, _TYPO_SIMILARITY) if isinstance(word, str) else []
    return known[near[0]] if near else None


def _inside(data: Mapping[str, Any], key: str) -> dict[str, Any]:
    return dict(data[key]) if isinstance(data.get(key), Mapping) else {}


def _is_wrapped(data: Mapping[str, Any]) -> bool:
    """Whether this is `{"name", "entities"}` rather than a bare map, whose entities may have those names."""
    inside = data.get("entities")
    if isinstance(inside, Mapping) and inside and set(inside) <= {"components", "tags"}:
        return isinstance(data.get("name"), str)
    return "entities" in data or isinstance(data.get("name"), str)


def _fetch(source: SceneSource) -> tuple[str, Any]:
    if not isinstance(source, (str, os.PathLike, Mapping)):
        raise SceneError(f"A scene is a name, a path or a dict, not {quote(source)}.")
    text = None
    if isinstance(source, Mapping):
        where = "scene"
    else:
        path = _locate(source)
        where = path.name if path.parent == SHIPPED else str(source)
        text = read_text(path, MAX_SCENE_BYTES, SceneError)
    try:
        if text is not None:
            return where, parse_json(text)
        check_nesting(source)
    except PokerError as mistake:
        raise SceneError(f"{where}: {mistake}") from None
    return where, source


def _locate(source: FilePath) -> Path:
    shipped, name = shipped_scenes(), os.fspath(source)
    if isinstance(source, str) and (key := name.lower().replace("-", "_")) in shipped:
        return shipped[key]
    if os.path.exists(name) or os.path.dirname(name):
        return Path(name)
    raise SceneError(
        f"There is no scene or file {quote(name)}. {suggest(name.removesuffix('.json'), shipped)}"
    )
