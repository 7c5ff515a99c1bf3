"""Measuring brains: which one wins, how each plays, and how like real players they choose."""

from poker_ai.arena.results import ArenaResult, PlayerResult
from poker_ai.arena.run import run_arena

__all__ = ["ArenaResult", "PlayerResult", "run_arena"]
