"""The sound policy of `expert`: it solves when two players are left on the turn or the river."""

import logging
from functools import cache

from poker_ai import kernel
from poker_ai.brains.pro.expert.resolving import Resolving
from poker_ai.brains.pro.line.spot import TURN
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Difficulty
from poker_ai.table import BOARD_SIZES

__all__ = ["Resolving", "may_solve"]


def may_solve(context: NpcContext) -> bool:
    """A quick look at a turn. The line of play has the last word on how many are left."""
    if context.difficulty != Difficulty.EXPERT:
        return False
    if not kernel.can_solve():
        _say_that_it_cannot()
        return False
    return (
        len(context.community_cards) >= BOARD_SIZES[TURN] and sum([not s.folded for s in context.seats]) <= 2
    )


@cache
def _say_that_it_cannot() -> None:
    logging.getLogger("poker_ai").warning('The solver needs the C kernel, so "expert" plays as "hard".')
