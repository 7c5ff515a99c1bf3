"""Hand histories in the PHH format: reading them, replaying them on the table, and writing them."""

from poker_ai.history.actions import HistoryAction, UnplayableHand
from poker_ai.history.formatting import format_history
from poker_ai.history.reading import parse_histories, read_histories, scan_histories
from poker_ai.history.record import HandHistory
from poker_ai.history.replay import Replay, replay_history
from poker_ai.history.writing import HistoryWriter, open_histories, write_histories

__all__ = [
    "HandHistory",
    "HistoryAction",
    "HistoryWriter",
    "Replay",
    "UnplayableHand",
    "format_history",
    "open_histories",
    "parse_histories",
    "read_histories",
    "replay_history",
    "scan_histories",
    "write_histories",
]
