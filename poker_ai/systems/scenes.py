"""Scenes: finding them, checking them, and making worlds of them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from poker_ai.ecs import Component, component_types
from poker_ai.errors import PokerError, SceneError, quote, suggest
from poker_ai.files import MEGABYTE, FilePath, check_nesting, parse_json, read_text
from poker_ai.models import MAX_PROBLEMS, Model
from poker_ai.seeds import Seed
from poker_ai.systems.world import World

MAX_SCENE_BYTES = MEGABYTE

SceneSource = FilePath | Mapping[str, Any]

_PACKAGE = Path(__file__).resolve().parent.parent
_SHIPPED = next(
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


@dataclass(slots=True)
class Scene:
    """A scene that has been checked. Its components may be changed before it is built."""

    name: str
    description: str
    entities: list[SceneEntity]

    def build(self, seed: Seed | None = None) -> World:
        world = World(seed, name=self.name)
        for entity in self.entities:
            world.spawn(entity.name, *(c.model_copy(deep=True) for c in entity.components), tags=entity.tags)
        return world


def load_scene(scene: SceneSource, seed: Seed | None = None) -> World:
    """A world from the name of a scene that ships, a path, or a dict."""
    return read_scene(scene).build(seed)


def shipped_scenes() -> dict[str, Path]:
    return {path.stem: path for path in sorted(_SHIPPED.glob("*.json"))}


def read_scene(source: SceneSource) -> Scene:
    """Check a scene. The error has a line for each of its mistakes."""
    where, data = _fetch(source)
    if not isinstance(data, Mapping):
        raise SceneError(f"{where}: a scene is an object of entities, not {quote(data)}.")
    if isinstance(data.get("format"), str) and isinstance(data.get("entities"), list):
        raise SceneError(f"{where}: is a saved game, not a scene. Open it with load_game, or play --load.")
    data = {key: value for key, value in data.items() if key != "$schema"}
    problems: list[str] = []
    form = SceneForm.model_construct(entities=data)
    if _is_wrapped(data):
        try:
            form = SceneForm.read(data, where)
        except SceneError as mistake:
            problems.append(str(mistake))
            inside = data.get("entities")
            form = SceneForm.model_construct(entities=dict(inside) if isinstance(inside, Mapping) else {})
    entities = []
    for name, entity in form.entities.items():
        if len(problems) > MAX_PROBLEMS:
            problems.append(f"{where}: there may be more mistakes after these.")
            break
        entities.append(read_entity(name, entity, where, problems))
    tables = [quote(name) for name, entity in form.entities.items() if "PokerBetting" in _written(entity)]
    if len(tables) > 1:
        problems.append(
            f"{where}: {' and '.join(tables[:2])} both have a PokerBetting. A world holds one table."
        )
    if problems:
        raise SceneError("\n".join(problems))
    return Scene(form.name, form.description, entities)


def read_entity(name: object, data: object, source: str, problems: list[str]) -> SceneEntity:
    """One entity, with the components that are right. What is wrong goes into `problems`."""
    entity = SceneEntity(str(name), [], [])
    where = f"{source}: {quote(entity.name)[1:-1]}"
    if not isinstance(name, str) or not name:
        problems.append(f"{source}: an entity's name should be text, not {quote(name)}.")
    try:
        entity.tags = EntityForm.read(data, where).tags
    except SceneError as mistake:
        problems.append(str(mistake))
    known = component_types()
    for kind, props in islice(_written(data).items(), len(known) + MAX_PROBLEMS):
        if kind not in known:
            hint = suggest(kind, known)
            if not hint.endswith("?"):
                hint += " A game's own needs register_component first."
            problems.append(f"{where}: no component {quote(kind)}. {hint}")
            continue
        try:
            entity.components.append(known[kind].read({} if props is None else props, f"{where} > {kind}"))
        except PokerError as mistake:
            problems.append(str(mistake))
    return entity


def _written(entity: object) -> Mapping[str, Any]:
    components = entity.get("components") if isinstance(entity, Mapping) else None
    return components if isinstance(components, Mapping) else {}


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
        where = path.name if path.parent == _SHIPPED else str(source)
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
