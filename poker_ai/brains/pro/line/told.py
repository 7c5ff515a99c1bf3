"""The line of play that a context's seats and history tell."""

from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, first_spot
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import BOARD_SIZES, STREETS, ActionType, Structure

POT_TOLERANCE = 0.25  # a dead ante or a rake may set the context's pot a little off the sum of its seats

_KINDS = {ActionType.FOLD: FOLDS, ActionType.CHECK: STAYS, ActionType.CALL: STAYS}


def told_line(context: NpcContext) -> Line | None:
    """The line that the context tells, if its seats, history, pot and cost agree with one another."""
    seats, big_blind = context.seats, context.big_blind
    places = {seat.id: place for place, seat in enumerate(seats)}
    me = places.get(context.player_id or "")
    if me is None or not big_blind or not 2 <= len(places) == len(seats):
        return None
    street = BOARD_SIZES.index(len(context.community_cards))
    chosen = [0] * len(seats)
    moves = []
    for past in context.history:
        if past.player_id not in places:
            return None
        move = Move(
            places[past.player_id], STREETS.index(past.street), _KINDS.get(past.action, RAISES), past.paid
        )
        chosen[move.seat] += move.paid
        moves.append(move)
    forced = [seat.paid - paid for seat, paid in zip(seats, chosen, strict=True)]
    if min(forced) < 0:
        return None
    blinds, big = _blinds(context, forced, chosen)
    antes = [paid - blind for paid, blind in zip(forced, blinds, strict=True)]
    stacks = [seat.stack + paid for seat, paid in zip(seats, chosen, strict=True)]
    start = first_spot(context.structure or Structure.NO_LIMIT, big_blind, stacks, blinds, antes, big + 1)
    line = Line(start, tuple(moves), tuple(places), me, street)
    return line if _adds_up(line, context) else None


def _blinds(context: NpcContext, forced: list[int], chosen: list[int]) -> tuple[list[int], int]:
    """The live part of each forced bet, and the big blind's place."""
    count, big_blind = len(forced), context.big_blind or 0
    small_blind = big_blind // 2 if context.small_blind is None else context.small_blind
    if not context.community_cards:
        blinds = [
            min(max(seat.bet - paid, 0), due)
            for seat, paid, due in zip(context.seats, chosen, forced, strict=True)
        ]
    else:
        ante = max(forced[1] - small_blind, 0) if count == 2 else sorted(forced)[(count - 2) // 2]
        blinds = [min(max(due - ante, 0), big_blind) for due in forced]
    no_small_blind = count == 2 or (blinds[1] == 0 and context.seats[1].stack + chosen[1] > 0)
    return blinds, 0 if no_small_blind else 1


def _adds_up(line: Line, context: NpcContext) -> bool:
    """A check on sums alone, which is far quicker than playing the line through."""
    seats, street = context.seats, 0
    live = [True] * len(seats)
    bets = list(line.start.bets)
    for move in line.moves:
        if not street <= move.street <= line.street or not live[move.seat] or sum(live) < 2:
            return False
        if move.street > street:
            street, bets = move.street, [0] * len(seats)
        bets[move.seat] += move.paid
        live[move.seat] = move.kind != FOLDS
    if street < line.street:
        bets = [0] * len(seats)
    me = seats[line.seat]
    ante = line.start.paid[line.seat] - line.start.bets[line.seat]  # a big-blind ante is matched by nobody
    pot = sum([min(seat.paid, me.paid + me.stack - ante) for seat in seats])
    costs = [min(price - bets[line.seat], me.stack) for price in (max(bets), max(*bets, line.start.price))]
    return (
        live == [not seat.folded for seat in seats]
        and live[line.seat]
        and sum(live) > 1
        and context.cost_to_call in costs[: 2 if line.street == PREFLOP else 1]
        and (1 - POT_TOLERANCE) * pot <= context.pot <= (1 + POT_TOLERANCE) * sum([s.paid for s in seats])
    )
