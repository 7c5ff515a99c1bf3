"""Entities, systems, and the world that holds them."""

import math
from collections.abc import Callable, Iterable
from numbers import Real
from types import MappingProxyType
from typing import Any, TypeVar

from poker_ai.ecs.bus import Bus, refuse_async
from poker_ai.ecs.components import Component
from poker_ai.errors import PokerError, SceneError, quote, suggest
from poker_ai.seeds import Seed, Stream, resolve_seed

T = TypeVar("T")
S = TypeVar("S", bound="System")


class System:
    """Behaviour. Override what you need; `world` and `bus` are set before `start` is called."""

    world: "BaseWorld"
    bus: Bus
    order = 0  # systems are updated lowest first, and those that tie in the order that they were added

    def start(self) -> None:
        """Called once, on being added to a world. The place to listen to the bus."""

    def update(self, dt: float) -> None:
        """Called once a frame, with the seconds since the last one."""

    def component_added(self, entity: "Entity", component: object) -> None:
        """Called for each component that the world gains, and for those that it had at `start`."""

    def component_removed(self, entity: "Entity", component: object) -> None:
        """Called for each component that the world loses."""


_systems: dict[type, dict[str, type[System]]] = {}


def register_system(component: type[Component]) -> Callable[[type[S]], type[S]]:
    """A decorator: start this system in every world as soon as it has such a component."""
    if not (isinstance(component, type) and issubclass(component, Component)):
        raise SceneError(
            f"register_system takes the component that the system serves, not {quote(component)}."
        )

    def register(system: type[S]) -> type[S]:
        _systems.setdefault(component, {})[f"{system.__module__}.{system.__qualname__}"] = system
        return system

    return register


class Entity:
    """A name, some tags, and at most one component of each type."""

    def __init__(self, world: "BaseWorld", name: str, tags: Iterable[str]) -> None:
        self.name = name
        self.tags = list(tags)
        self._world = world
        self._components: dict[type, Any] = {}

    @property
    def components(self) -> list[object]:
        return list(self._components.values())

    def add(self, component: T) -> T:
        if isinstance(component, type):
            raise SceneError(f"{self.name}: add an instance, as in {component.__name__}(), not the class.")
        if type(component) in self._components:
            raise SceneError(f"{self.name} already has a {type(component).__name__}.")
        self._world._admit(self, component)
        self._components[type(component)] = component
        self._world._added(self, component)
        return component

    def get(self, kind: type[T]) -> T | None:
        """Its component of that type, if it has one."""
        return self._components.get(kind)

    def remove(self, kind: type) -> None:
        if kind in self._components:
            self._world._removed(self, self._components.pop(kind))

    def __getitem__(self, kind: type[T]) -> T:
        component = self.get(kind)
        if component is None:
            if not isinstance(kind, type):
                raise SceneError(f"{self.name}: ask for a component by its class, not by {quote(kind)}.")
            raise SceneError(f"{self.name} has no {kind.__name__}.")
        return component

    def __repr__(self) -> str:
        return f"Entity({self.name!r}, {', '.join(kind.__name__ for kind in self._components)})"


class BaseWorld:
    """Entities, systems and a bus. Worlds share no state, and one thread at a time may use each."""

    def __init__(self, seed: Seed | None = None, *, name: str = "", bus: Bus | None = None) -> None:
        self.name = name
        self.seed = resolve_seed(seed)
        self.bus = bus or Bus()
        self.frames = 0  # calls of `update` since it was made or loaded
        self._entities: dict[str, Entity] = {}
        self._systems: list[System] = []
        self._queries: dict[type, tuple[tuple[Entity, Any], ...]] = {}

    @property
    def entities(self) -> "MappingProxyType[str, Entity]":
        """Every entity by name, oldest first."""
        return MappingProxyType(self._entities)

    def spawn(self, name: str, *components: object, tags: Iterable[str] = ()) -> Entity:
        """Add an entity with these components."""
        if not isinstance(name, str) or not name:
            raise SceneError(f"An entity's name should be text, not {quote(name)}.")
        if name in self._entities:
            raise SceneError(f"There is already an entity named {quote(name)}.")
        entity = self._entities[name] = Entity(self, name, [tags] if isinstance(tags, str) else tags)
        try:
            for component in components:
                entity.add(component)
        except PokerError:
            self.despawn(name)
            raise
        return entity

    def spawn_before(self, other: Entity, name: str) -> Entity:
        """A new entity that counts as just older than another."""
        entity = self.spawn(name)
        names = list(self._entities)
        for later in names[names.index(other.name) : -1]:
            self._entities[later] = self._entities.pop(later)
        return entity

    def despawn(self, name: str) -> None:
        entity = self.entity(name)
        while components := entity.components:
            entity.remove(type(components[0]))
        del self._entities[name]

    def entity(self, name: str) -> Entity:
        if name not in self._entities:
            raise SceneError(f"There is no entity {quote(name)}. {suggest(name, self._entities)}")
        return self._entities[name]

    def tagged(self, tag: str) -> list[Entity]:
        return [entity for entity in self._entities.values() if tag in entity.tags]

    def query(self, kind: type[T]) -> tuple[tuple[Entity, T], ...]:
        """Each entity that has such a component, with the component, oldest entity first."""
        found = self._queries.get(kind)
        if found is None:
            found = tuple((e, e._components[kind]) for e in self._entities.values() if kind in e._components)
            self._queries[kind] = found
        return found

    def add_system(self, system: S) -> S:
        """Start a system. A world runs one of each class, so this returns the one that it has, if any."""
        if not isinstance(system, System):
            raise SceneError(f"add_system takes an instance of a System, not {quote(system)}.")
        running = self.system(type(system))
        if running is not None:
            return running
        system.world, system.bus = self, self.bus
        present = [(entity, part) for entity in self._entities.values() for part in entity.components]
        self._systems = sorted([*self._systems, system], key=lambda each: each.order)
        system.start()
        for entity, component in present:
            system.component_added(entity, component)
        return system

    def system(self, kind: type[S]) -> S | None:
        """The running system of that class, if there is one."""
        return next((system for system in self._systems if type(system) is kind), None)

    def stream(self, *labels: Seed) -> Stream:
        """A generator that depends only on the world's seed and these labels. Each call starts it afresh."""
        return Stream.of(self.seed, *labels)

    def update(self, dt: float) -> None:
        """Move game time on by `dt` seconds. Call it once a frame."""
        if type(dt) is not float and (isinstance(dt, bool) or not isinstance(dt, Real) or abs(dt) > 1e300):
            raise PokerError(f"update takes the seconds since the last frame, not {quote(dt)}.")
        if not 0 <= dt < math.inf:
            raise PokerError(f"update takes a finite number of seconds, 0 or more, not {dt}.")
        if self.bus.delivering:
            raise PokerError("update cannot be called from inside a listener. Call it from the frame loop.")
        self.frames += 1
        self.bus.flush()
        self._begin_frame(float(dt))
        for system in tuple(self._systems):
            try:
                if (result := system.update(float(dt))) is not None:  # type: ignore[func-returns-value]
                    refuse_async(result)
            except Exception as failure:
                self.bus.report(f"system {type(system).__name__}", failure)

    def _begin_frame(self, dt: float) -> None:
        """Called in each `update`, before any system is."""

    def _admit(self, entity: Entity, component: object) -> None:
        if isinstance(component, Component) and component._why_only_one:
            for other, _ in self.query(type(component)):
                where = f"{entity.name} > {type(component).__name__}"
                raise SceneError(f"{where}: {other.name} has one already. {component._why_only_one}")

    def _added(self, entity: Entity, component: object) -> None:
        self._queries.pop(type(component), None)
        for system in tuple(self._systems):
            system.component_added(entity, component)
        for kind in _systems.get(type(component), {}).values():
            if self.system(kind) is None:
                self.add_system(kind())

    def _removed(self, entity: Entity, component: object) -> None:
        self._queries.pop(type(component), None)
        for system in tuple(self._systems):
            system.component_removed(entity, component)
