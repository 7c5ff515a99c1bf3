"""A likely line of play, for a context that does not tell one."""

from collections.abc import Sequence

from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, first_spot, step_to
from poker_ai.brains.pro.line.told import told_line
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import BOARD_SIZES, Structure

# What is assumed where a game's own director says nothing.
USUAL_STACK = 100  # big blinds
USUAL_OPEN = 2.5  # big blinds
SMALLEST_STACK_TO_POT = 3
FINE_UNIT = 1000  # a made-up line counts in thousandths of a chip, so that small pots keep their ratios
OPPONENT = "opponent"


def line_of(available: Sequence[str], context: NpcContext) -> Line:
    return told_line(context) or _guessed(available, context)


def _guessed(available: Sequence[str], context: NpcContext) -> Line:
    street = BOARD_SIZES.index(len(context.community_cards))
    cost = round(context.cost_to_call * FINE_UNIT)
    if not cost and "check" not in available and "fold" in available and not context.pot:
        cost = FINE_UNIT  # it has to pay something, and is not told what
    pot = max(round(context.pot * FINE_UNIT), cost + cost // 2 if context.pot <= context.cost_to_call else 0)
    pot = pot or 2 * FINE_UNIT
    others = [seat.id for seat in context.seats if not seat.folded and seat.id != context.player_id]
    others = list(dict.fromkeys(others))[:9] or [OPPONENT]
    big_blind = (context.big_blind or 0) * FINE_UNIT or _likely_big_blind(street, pot, cost)
    if context.stack is None:
        stack = max(USUAL_STACK * big_blind, SMALLEST_STACK_TO_POT * pot)
    else:
        stack = max(context.stack * FINE_UNIT, cost, 1)
    structure = context.structure or Structure.NO_LIMIT
    ids = (*others, context.player_id or "")
    if street == PREFLOP:
        return _guessed_preflop(structure, big_blind, pot, cost, stack, ids)
    count = len(ids)
    share = max((pot - cost) // count, 1)
    start = first_spot(structure, big_blind, [stack] * count, [0] * count, [share] * count, 0)._replace(
        raises=1
    )
    start = step_to(start, 0, street)._replace(checked_through=False)
    moves = [Move(seat, street, STAYS, 0) for seat in range(count - 1)]
    if cost:
        moves[-1] = Move(count - 2, street, RAISES, cost)
    return Line(start, tuple(moves), ids, count - 1, street, True, FINE_UNIT)


def _likely_big_blind(street: int, pot: int, cost: int) -> int:
    if street > PREFLOP:
        return max((pot - cost) // (6 * street), 1)
    if not cost:
        return max(pot // 2, 1)
    if abs(pot / cost - 1.5) < 0.05:  # just the blinds
        return cost
    return max(round(min(cost / (USUAL_OPEN - 1), (pot - cost) / 2)), 1)  # a raise, faced from the big blind


def _guessed_preflop(
    structure: Structure, big_blind: int, pot: int, cost: int, stack: int, ids: tuple[str, ...]
) -> Line:
    other, me = ids[-2:]
    if cost and cost <= big_blind:  # unraised: it is on the button, with the blinds to come
        blinds = [big_blind - cost + big_blind // 2, big_blind, big_blind - cost]
        start = first_spot(structure, big_blind, [stack] * 3, [min(b, big_blind) for b in blinds], [0] * 3, 2)
        return Line(start, (), (OPPONENT, other, me), 2, PREFLOP, True, FINE_UNIT)
    # Otherwise it is in the big blind, and the button has limped or raised.
    blind = min(big_blind, (pot - cost) // 2 or 1)
    dead = max(pot - cost - 2 * blind, 0)
    start = first_spot(structure, blind, [stack, stack, stack + blind], [0, blind, 0], [dead, 0, 0], 2)
    moves = (Move(2, PREFLOP, RAISES if cost else STAYS, blind + cost), Move(0, PREFLOP, FOLDS, 0))
    return Line(start, moves, ("", me, other), 1, PREFLOP, True, FINE_UNIT)
