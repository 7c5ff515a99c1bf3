"""Measuring brains: which one wins, how each plays, and how like real players they choose."""

from poker_ai.arena.plot import save_plot
from poker_ai.arena.results import ArenaResult, PlayerResult
from poker_ai.arena.review import ReviewSummary, review_histories
from poker_ai.arena.run import ArenaCutShort, run_arena
from poker_ai.arena.style import Style, player_styles

__all__ = [
    "ArenaCutShort",
    "ArenaResult",
    "PlayerResult",
    "ReviewSummary",
    "Style",
    "player_styles",
    "review_histories",
    "run_arena",
    "save_plot",
]
