"""The first stage: from a context to the line of play that led to it.

A game's own director may tell all of it, or only the bets on the table, or only the pot and the cost.
"""

from collections.abc import Sequence

from poker_ai.brains.pro.line.guessed import guessed_line
from poker_ai.brains.pro.line.sketched import sketched_line
from poker_ai.brains.pro.line.spot import Line, Prizes
from poker_ai.brains.pro.line.told import seating_of, told_line
from poker_ai.protocol.context import NpcContext


def line_of(available: Sequence[str], context: NpcContext, heed: float = 1.0) -> Line:
    """`heed`, from 0 to 1, is how far the prizes count. They count only where every stack is told."""
    if context.payouts:  # a chair whose player has busted would count as one more to outlast
        playing = [seat for seat in context.seats if seat.stack or seat.paid or seat.bet or not seat.folded]
        context = context.model_copy(update={"seats": playing})
    seating = seating_of(context)
    line = seating and (told_line(seating, context) or sketched_line(seating, context))
    if line and context.payouts:
        others = tuple([stack * line.unit for stack in context.other_stacks or ()])
        return line._replace(prizes=Prizes(tuple(context.payouts), others, heed))
    return line or guessed_line(available, context)
