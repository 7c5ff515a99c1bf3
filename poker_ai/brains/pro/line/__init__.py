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
    """The hand's betting so far: exact if the context has it, or else reconstructed.

    `heed`, from 0 to 1, is how far prizes count. They count only if the context gives every stack.
    """
    if context.payouts:  # drop busted players, who would count as more opponents to outlast
        playing = [seat for seat in context.seats if seat.stack or seat.paid or seat.bet or not seat.folded]
        context = context.model_copy(update={"seats": playing})
    seating = seating_of(context)
    line = seating and (told_line(seating, context) or sketched_line(seating, context))
    if line and context.payouts:
        others = tuple([stack * line.unit for stack in context.other_stacks or ()])
        return line._replace(prizes=Prizes(tuple(context.payouts), others, heed))
    return line or guessed_line(available, context)
