"""The strong brain. A policy maps the public state of a hand to a table of chances for all 1,326 holdings.

context -> line/ -> ranges/ -> sound/ or expert/ -> bias/ -> decision.py -> reasons/
"""

from poker_ai.brains.pro.decision import Policy, thinking_of
from poker_ai.brains.pro.equity.kinds import most_of_a_straight
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.expert import may_solve
from poker_ai.brains.pro.sound.short_stacks import model_of
from poker_ai.brains.pro.weights import shipped_weights

__all__ = ["Policy", "load_tables", "may_solve", "thinking_of"]


def load_tables() -> None:
    """Do now what the first decision would otherwise have to, and would drop a frame for."""
    model_of(shipped_weights()).against(starting_hands().wins[:1])
    most_of_a_straight()
