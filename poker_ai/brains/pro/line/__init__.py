"""The first stage: from a context to the line of play that led to it.

A game's own director may tell all of it, or only the bets on the table, or only the pot and the cost.
"""

from collections.abc import Sequence

from poker_ai.brains.pro.line.guessed import guessed_line
from poker_ai.brains.pro.line.sketched import sketched_line
from poker_ai.brains.pro.line.spot import Line
from poker_ai.brains.pro.line.told import seating_of, told_line
from poker_ai.protocol.context import NpcContext


def line_of(available: Sequence[str], context: NpcContext) -> Line:
    seating = seating_of(context)
    line = seating and (told_line(seating, context) or sketched_line(seating, context))
    return line or guessed_line(available, context)
