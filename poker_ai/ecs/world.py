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
    """Behaviour that runs in a world. Subclass it, and override the methods that you need.

    Start one with `World.add_system`, or have it started for you with `register_system`.
    """

    world: "BaseWorld"
    """The world that runs this system. It is set before `start` is called."""
    bus: Bus
    """The world's event bus. It is set before `start` is called."""
    order = 0
    """Systems are updated lowest `order` first. Ties go in the order that they were added."""

    def start(self) -> None:
        """Called once, when the system is added to a world. Add bus listeners here."""

    def update(self, dt: float) -> None:
        """Called once a frame. An exception is reported through the bus, and does not stop the game.

        Args:
            dt: The seconds since the last frame.
        """

    def component_added(self, entity: "Entity", component: object) -> None:
        """Called for each component that the world gains, and for each that it already had at `start`.

        Args:
            entity: The entity that has the component.
            component: The component, which may be of any type.
        """

    def component_removed(self, entity: "Entity", component: object) -> None:
        """Called for each component that the world loses.

        Args:
            entity: The entity that had the component.
            component: The component, which has already been removed.
        """


_systems: dict[type, dict[str, type[System]]] = {}


def register_system(component: type[Component]) -> Callable[[type[S]], type[S]]:
    """Make a class decorator that starts a `System` in any world that gains a given component.

    Args:
        component: The subclass of `Component` that the system serves.

    Returns:
        A decorator that registers a system class and returns it. The class must take no arguments.

    Raises:
        SceneError: If `component` is not a subclass of `Component`.
    """
    if not (isinstance(component, type) and issubclass(component, Component)):
        raise SceneError(
            f"register_system takes the component that the system serves, not {quote(component)}."
        )

    def register(system: type[S]) -> type[S]:
        _systems.setdefault(component, {})[f"{system.__module__}.{system.__qualname__}"] = system
        return system

    return register


class Entity:
    """A named object in a world, with tags and at most one component of each type.

    Create one with `World.spawn`. `entity[Kind]` returns its component of that class, and raises `SceneError`
    if it has none.

    Args:
        world: The world that it belongs to.
        name: Its name, which is unique in that world.
        tags: Labels by which `World.tagged` finds it.
    """

    def __init__(self, world: "BaseWorld", name: str, tags: Iterable[str]) -> None:
        self.name = name
        self.tags = list(tags)
        self._world = world
        self._components: dict[type, Any] = {}

    @property
    def components(self) -> list[object]:
        """A new list of the entity's components, in the order that they were added."""
        return list(self._components.values())

    def add(self, component: T) -> T:
        """Attach a component, and tell the world's systems.

        Args:
            component: The component: an instance, not a class.

        Returns:
            The same component.

        Raises:
            SceneError: If it is a class, if the entity already has one of its type, or if the world may hold
                only one and has it already.
        """
        if isinstance(component, type):
            raise SceneError(f"{self.name}: add an instance, as in {component.__name__}(), not the class.")
        if type(component) in self._components:
            raise SceneError(f"{self.name} already has a {type(component).__name__}.")
        self._world._admit(self, component)
        self._components[type(component)] = component
        self._world._added(self, component)
        return component

    def get(self, kind: type[T]) -> T | None:
        """Look up a component by its class.

        Args:
            kind: The component's exact class.

        Returns:
            The component, or None if the entity has none.
        """
        return self._components.get(kind)

    def remove(self, kind: type) -> None:
        """Detach a component, and tell the world's systems. Does nothing if the entity has none.

        Args:
            kind: The component's exact class.
        """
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
    """Entities, systems and a bus.

    Only one thread at a time may use a world. All worlds share the registries of component and system
    classes.
    """

    def __init__(self, seed: Seed | None = None, *, name: str = "", bus: Bus | None = None) -> None:
        self.name = name
        self.seed = resolve_seed(seed)
        self.bus = bus or Bus()
        self.frames = 0  # calls of `update` since the world was made or loaded
        self._entities: dict[str, Entity] = {}
        self._systems: list[System] = []
        self._queries: dict[type, tuple[tuple[Entity, Any], ...]] = {}

    @property
    def entities(self) -> "MappingProxyType[str, Entity]":
        """A read-only mapping of every entity by name, oldest first."""
        return MappingProxyType(self._entities)

    def spawn(self, name: str, *components: object, tags: Iterable[str] = ()) -> Entity:
        """Create an entity.

        Args:
            name: A name that no other entity in this world has.
            *components: The components to attach, in order.
            tags: Labels by which `tagged` finds the entity.

        Returns:
            The new entity.

        Raises:
            SceneError: If the name is empty or taken, or a component cannot be added. No entity is left
                behind.
        """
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
        """Create an empty entity that comes just before another in `entities` and in queries.

        Args:
            other: The entity to come before.
            name: A name that no other entity in this world has.

        Returns:
            The new entity.

        Raises:
            SceneError: If the name is empty or taken.
        """
        entity = self.spawn(name)
        names = list(self._entities)
        for later in names[names.index(other.name) : -1]:
            self._entities[later] = self._entities.pop(later)
        return entity

    def despawn(self, name: str) -> None:
        """Remove an entity and all its components.

        Args:
            name: The entity's name.

        Raises:
            SceneError: If there is no such entity.
        """
        entity = self.entity(name)
        while components := entity.components:
            entity.remove(type(components[0]))
        del self._entities[name]

    def entity(self, name: str) -> Entity:
        """Look up an entity by name.

        Args:
            name: The entity's name.

        Returns:
            The entity.

        Raises:
            SceneError: If there is no such entity.
        """
        if name not in self._entities:
            raise SceneError(f"There is no entity {quote(name)}. {suggest(name, self._entities)}")
        return self._entities[name]

    def tagged(self, tag: str) -> list[Entity]:
        """Find the entities that have a tag.

        Args:
            tag: The tag to look for.

        Returns:
            The entities, oldest first.
        """
        return [entity for entity in self._entities.values() if tag in entity.tags]

    def query(self, kind: type[T]) -> tuple[tuple[Entity, T], ...]:
        """Find the entities that have a type of component.

        Args:
            kind: The component's exact class. Subclasses do not match.

        Returns:
            A pair `(entity, component)` for each, oldest entity first.
        """
        found = self._queries.get(kind)
        if found is None:
            found = tuple((e, e._components[kind]) for e in self._entities.values() if kind in e._components)
            self._queries[kind] = found
        return found

    def add_system(self, system: S) -> S:
        """Start a system, unless the world already runs one of the same class.

        Args:
            system: An instance of a `System`.

        Returns:
            The system of that class that is now running: the earlier one, if there was one.

        Raises:
            SceneError: If `system` is not an instance of `System`.
        """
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
        """Look up a running system.

        Args:
            kind: The system's exact class.

        Returns:
            The system, or None if the world runs none of that class.
        """
        return next((system for system in self._systems if type(system) is kind), None)

    def stream(self, *labels: Seed) -> Stream:
        """Make a random number generator that depends only on the world's seed and some labels.

        Args:
            *labels: Text or integers that set this generator apart from others, such as `"loot", 3`.

        Returns:
            A new generator. The same labels always give the same sequence, from its start.
        """
        return Stream.of(self.seed, *labels)

    def update(self, dt: float) -> None:
        """Advance game time, deliver queued events and update every system. Call it once a frame.

        Args:
            dt: The seconds since the last frame. With 0, no game time passes.

        Raises:
            PokerError: If `dt` is not a finite number of 0 or more, or the call comes from inside a listener.
        """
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
        """A hook for subclasses, called in each `update` before any system is updated."""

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
