"""Components, systems, events, scenes and saves: the only poker on the bus."""

from poker_ai.systems import ai, director, hand_eval, hud  # importing a system registers it

__all__ = ["ai", "director", "hand_eval", "hud"]
