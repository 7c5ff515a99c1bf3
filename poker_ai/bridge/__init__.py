"""The bus as JSON Lines, for a game that is not written in Python."""

from poker_ai.bridge.seat import SEED_WARNING
from poker_ai.bridge.session import Bridge
from poker_ai.bridge.streams import claim_standard_streams, serve
from poker_ai.bridge.wire import WORLD_EVENTS

__all__ = ["SEED_WARNING", "WORLD_EVENTS", "Bridge", "claim_standard_streams", "serve"]
