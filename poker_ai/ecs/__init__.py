"""A small entity-component system and its event bus. Nothing here knows of poker."""

from poker_ai.ecs.bus import Bus
from poker_ai.ecs.components import Component, component_name, component_types, register_component
from poker_ai.ecs.world import BaseWorld, Entity, System, register_system

__all__ = [
    "BaseWorld",
    "Bus",
    "Component",
    "Entity",
    "System",
    "component_name",
    "component_types",
    "register_component",
    "register_system",
]
