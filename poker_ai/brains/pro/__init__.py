"""The strong brain. Two networks from self-play give every holding a chance and a value for each move.

context -> line/ -> following -> turns or solving -> choosing -> decision -> reasons/
"""

from poker_ai.brains.pro.board_reading import straights
from poker_ai.brains.pro.decision import Policy
from poker_ai.brains.pro.following import READING
from poker_ai.brains.pro.streets import any_hand, ring
from poker_ai.brains.pro.thinking import may_solve, thinking_of
from poker_ai.brains.pro.weights import shipped_weights

__all__ = ["READING", "Policy", "load_tables", "may_solve", "thinking_of"]


def load_tables() -> None:
    """Load the weights and tables now, so that the first decision does not drop a frame."""
    shipped_weights()
    any_hand()
    ring()
    straights()
