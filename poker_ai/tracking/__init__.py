"""Following a hand by its events. The HUD, the NPCs' memory, the story and the recorder all read this."""

from poker_ai.tracking.hand import SeenMove, SeenShow, TrackedHand
from poker_ai.tracking.tracker import HandTracker

__all__ = ["HandTracker", "SeenMove", "SeenShow", "TrackedHand"]
