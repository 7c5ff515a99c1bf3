"""A small entity-component system and its event bus. Nothing here knows of poker."""

from poker_ai.ecs.bus import Bus
from poker_ai.ecs.components import Component, component_name, component_types, register_component
from poker_ai.ecs.world import Entity, System, World, register_system

__all__ = [
    "Bus",
    "Component",
    "Entity",
    "System",
    "World",
    "component_name",
    "component_types",
    "register_component",
    "register_system",
]
