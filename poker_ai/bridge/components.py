"""Reading and changing a world's components by their names."""

from collections.abc import Mapping
from typing import Any, TypeVar

from poker_ai.ecs import Component, Entity, component_name, component_types
from poker_ai.errors import IllegalAction, SceneError, quote, suggest
from poker_ai.game.world import World

C = TypeVar("C", bound=Component)


def kind_named(name: str) -> type[Component]:
    known = component_types()
    if name not in known:
        raise SceneError(f"There is no component {quote(name)}. {suggest(name, known)}")
    return known[name]


def list_components(world: World) -> dict[str, list[str]]:
    return {
        name: [*filter(None, map(component_name, each.components))] for name, each in world.entities.items()
    }


def find_component(world: World, name: str | None, kind: type[C], own: Component | None) -> tuple[Entity, C]:
    """Return the named entity and its `kind` component, or with no name the only entity that has one.

    A `--seat` client passes its HUD as `own`, and may read nothing else.
    """
    found = world.query(kind)
    if own is not None:
        his = [pair for pair in found if pair[1] is own]
        if not his or (name != his[0][0].name and name in world.entities):
            raise IllegalAction("A player may read only his own PokerHUD.")
        return his[0]
    if name is not None:
        return world.entity(name), world.entity(name)[kind]
    if len(found) != 1:
        hint = suggest(None, [entity.name for entity, _ in found]) if found else "Add one with world.set."
        raise SceneError(f"{len(found)} entities have a {kind.__name__}. {hint}")
    return found[0]


def set_component(world: World, name: str, kind: type[Component], props: Mapping[str, Any]) -> None:
    """Set these props, or change nothing if any is invalid. A missing component or entity is added."""
    entity, where = world.entities.get(name), f"{quote(name)[1:-1]} > {kind.__name__}"
    if entity is None:
        world.spawn(name, kind.read(props, where))
    elif (component := entity.get(kind)) is None:
        entity.add(kind.read(props, where))
    else:
        changed = {
            field for field, info in kind.model_fields.items() if field in props or info.alias in props
        }
        unset = component._left_unset()  # these defaults may depend on other props
        kept = {field: value for field, value in component if field not in changed | unset}
        # Validate the props together, because one blind may depend on the other.
        checked = kind.read({**kept, **props}, where)
        vars(component).update({field: vars(checked)[field] for field in changed | unset})
        component.model_fields_set.update(changed)
