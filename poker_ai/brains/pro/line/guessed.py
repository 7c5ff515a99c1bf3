"""Guesses the betting so far, when a game supplies little more than the pot and the amount to call."""

from collections.abc import Sequence

from poker_ai.brains.answers import can_raise, is_free
from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, first_spot, later_spot
from poker_ai.brains.pro.line.told import limits_of
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import BOARD_SIZES, MAX_SEATS, Forced, Structure

# What is assumed where a game's own director says nothing.
USUAL_STACK = 100  # big blinds
USUAL_OPEN = 2.5  # big blinds
SMALLEST_STACK_TO_POT = 3
SMALLEST_STACK = 30  # big blinds, where the blind has to be guessed: nothing says that stacks are short
UNRAISED_POT = 2.75  # big blinds: the blinds, with antes or a limper
FINE_UNIT = 1000  # a made-up line counts in thousandths, so that small pots keep their ratios
OPPONENT = "opponent"


def guessed_line(available: Sequence[str], context: NpcContext) -> Line:
    street, unit = BOARD_SIZES.index(len(context.community_cards)), FINE_UNIT * 10 ** context.decimals()
    cost = round(context.cost_to_call * unit)
    if not cost and not context.pot and "fold" in available and not is_free(available, context):
        cost = unit  # the menu shows that there is a bet, but the context does not give its size
    pot = max(round(context.pot * unit), cost + cost // 2 if context.pot <= context.cost_to_call else 0)
    pot = pot or 2 * unit
    told = round((context.big_blind or 0) * unit)
    big_blind = told or likely_big_blind(street, pot, cost)
    if context.stack is None:
        stack = max(USUAL_STACK * big_blind, SMALLEST_STACK_TO_POT * pot)
    else:
        stack = max(round(context.stack * unit), cost, 1)
    if cost and not can_raise(available) and context.structure is not Structure.FIXED_LIMIT:
        stack = cost  # one of the two is all-in
    if street == PREFLOP and not told and cost != big_blind:
        big_blind = max(min(big_blind, (stack + (pot - cost) // 2) // SMALLEST_STACK), 1)
    ids = (*_opponents(context), context.player_id or "")
    if street == PREFLOP:
        return _before_the_flop(context, unit, big_blind, pot, cost, stack, ids)
    count = len(ids)
    shares = (max((pot - cost) // count, 1),) * count
    start = later_spot(limits_of(context, big_blind, unit), (stack,) * count, shares, street)
    moves = [Move(seat, street, STAYS, 0) for seat in range(count - 1)]
    if cost:
        moves[-1] = Move(count - 2, street, RAISES, cost)
    return Line(start, tuple(moves), ids, count - 1, street, unit, True)


def likely_big_blind(street: int, pot: int, cost: int) -> int:
    if street > PREFLOP:
        return max((pot - cost) // (6 * street), 1)
    if not cost:
        return max(pot // 2, 1)
    if abs(pot / cost - 1.5) < 0.05:  # just the blinds
        return cost
    return max(round(min(cost / (USUAL_OPEN - 1), (pot - cost) / 2)), 1)  # a raise, faced from the big blind


def says_who_folded(context: NpcContext) -> bool:
    return any("folded" in seat.model_fields_set for seat in context.seats)


def _opponents(context: NpcContext) -> list[str]:
    others = [seat for seat in context.seats if not seat.folded and seat.id != context.player_id]
    if context.player_id is None:
        others = others[:-1]  # the NPC itself is one of these seats
    if not says_who_folded(context):  # assume one opponent, since most players have folded by now
        others = sorted(others, key=lambda seat: (seat.bet, seat.paid))[-1:]
    return list(dict.fromkeys([seat.id for seat in others]))[: MAX_SEATS - 1] or [OPPONENT]


def _before_the_flop(
    context: NpcContext, unit: int, big_blind: int, pot: int, cost: int, stack: int, ids: tuple[str, ...]
) -> Line:
    other, me = ids[-2:]
    if 0 < cost <= big_blind and pot <= UNRAISED_POT * big_blind:  # on the button, with the blinds to come
        blinds = [min(big_blind - cost + big_blind // 2, big_blind), big_blind, big_blind - cost]
        stacks, forced = tuple([stack + blind for blind in blinds]), tuple([Forced(0, 0, b) for b in blinds])
        start = first_spot(limits_of(context, big_blind, unit), stacks, forced, 2)
        return Line(start, (), (OPPONENT, other, me), 2, PREFLOP, unit, True)
    matched = (pot - cost) // 2
    # The NPC raised, and the opponent re-raised.
    if cost and 2 * matched > UNRAISED_POT * big_blind + min(cost, big_blind):
        forced = (Forced(0, 0, big_blind), Forced(0, 0, big_blind // 2))
        start = first_spot(limits_of(context, big_blind, unit), (stack + matched,) * 2, forced, 1)
        mine, his = matched - big_blind // 2, matched + cost - big_blind
        raises = (Move(1, PREFLOP, RAISES, mine), Move(0, PREFLOP, RAISES, his))
        return Line(start, raises, (other, me), 1, PREFLOP, unit, True)
    # Otherwise the NPC is in the big blind, and the button has limped or raised.
    blind = min(big_blind, matched or 1)
    dead = max(pot - cost - 2 * blind, 0)
    stacks, forced = (
        (stack + dead, stack + blind, stack + blind),
        (Forced(0, dead), Forced(0, 0, blind), Forced()),
    )
    start = first_spot(limits_of(context, blind, unit), stacks, forced, 2)
    moves = (Move(2, PREFLOP, RAISES if cost else STAYS, blind + cost), Move(0, PREFLOP, FOLDS, 0))
    return Line(start, moves, ("", me, other), 1, PREFLOP, unit, True)
