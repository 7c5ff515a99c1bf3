"""From a context to the line of play that led to it, or to a likely one if the context does not say."""

from collections.abc import Sequence
from typing import NamedTuple

from poker_ai.brains.context import NpcContext
from poker_ai.brains.pro.spot import FOLD, PREFLOP, RAISE, STAY, Move, Spot, first_spot
from poker_ai.table import BOARD_SIZES, STREETS, ActionType, Structure

# What is assumed where a game's own director says nothing.
USUAL_STACK = 100  # big blinds
USUAL_OPEN = 2.5  # big blinds
SMALLEST_STACK_TO_POT = 3
FINE_UNIT = 1000  # a made-up line counts in thousandths of a chip, so that small pots keep their ratios
POT_TOLERANCE = 0.25  # a dead ante or a rake may set the context's pot a little off the sum of its seats

OPPONENT = "opponent"

_KINDS = {ActionType.FOLD: FOLD, ActionType.CHECK: STAY, ActionType.CALL: STAY}


class Line(NamedTuple):
    """A hand so far. If it is `guessed`, `start` is on this street, and every range begins as ordinary."""

    start: Spot
    moves: tuple[Move, ...]
    ids: tuple[str, ...]
    seat: int
    street: int
    guessed: bool = False
    unit: int = 1  # of this line's amounts in one chip


def line_of(available: Sequence[str], context: NpcContext) -> Line:
    return _told(context) or _guessed(available, context)


def step_to(spot: Spot, seat: int, street: int) -> Spot:
    """The spot with that seat to act on that street, whatever order a game's own rules play in."""
    while spot.street < street:
        spot = spot.next_street()
    return spot if spot.actor == seat else spot._replace(actor=seat)


def _told(context: NpcContext) -> Line | None:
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
            places[past.player_id], STREETS.index(past.street), _KINDS.get(past.action, RAISE), past.paid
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
        live[move.seat] = move.kind != FOLD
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
    moves = [Move(seat, street, STAY, 0) for seat in range(count - 1)]
    if cost:
        moves[-1] = Move(count - 2, street, RAISE, cost)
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
    moves = (Move(2, PREFLOP, RAISE if cost else STAY, blind + cost), Move(0, PREFLOP, FOLD, 0))
    return Line(start, moves, ("", me, other), 1, PREFLOP, True, FINE_UNIT)
