"""The table in pygame. `TableView` draws it inside any game's own loop."""

try:
    import pygame  # noqa: F401
except ImportError as missing:
    raise ImportError(
        'The window needs pygame-ce. Install it with: pip install "poker-ai-npc[window]"', name="pygame"
    ) from missing

from poker_ai.views.window.controls import Choice
from poker_ai.views.window.skin import Skin
from poker_ai.views.window.table_view import TableView

__all__ = ["Choice", "Skin", "TableView"]
