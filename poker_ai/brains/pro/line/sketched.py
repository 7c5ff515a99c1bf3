"""The line of play that the bets on the table suggest, for a context with seats and no history."""

from poker_ai.brains.pro.line.guessed import likely_big_blind, says_who_folded
from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, first_spot, later_spot
from poker_ai.brains.pro.line.told import Seating, limits_of, small_blind_of
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import Forced


def sketched_line(seating: Seating, context: NpcContext) -> Line | None:
    """Reconstruct this street, assuming that each player has moved at most once.

    Returns None if the bets on the table do not fit the context's cost to call.
    """
    ids, me, street, unit, left, bets = seating[:6]
    count, big_blind = len(ids), seating.big_blind or _big_blind(seating)
    price = max(*bets, big_blind if street == PREFLOP else 0)
    if seating.cost not in (min(price - bets[me], left[me]), min(max(bets) - bets[me], left[me])):
        return None
    if count > 2 and not says_who_folded(context) and (street or price > big_blind):
        return None
    limits = limits_of(context, big_blind, unit)
    earlier = max(seating.pot - sum([min(bet, bets[me] + left[me]) for bet in bets]), 0)
    share = max(earlier // sum(seating.live), 1) if street else 0
    stacks = tuple([stack + bet for stack, bet in zip(left, bets, strict=True)])
    if street:
        start, opener = later_spot(limits, stacks, tuple([share * live for live in seating.live]), street), 0
    else:
        small, big = (1, 0) if count == 2 else (0, 1)
        if bets[big] < big_blind and left[big]:
            return None
        blinds = {small: min(small_blind_of(context, big_blind, unit), bets[small]), big: big_blind}
        ante, opener = earlier // count, (big + 1) % count
        forced = tuple([Forced(ante, 0, blinds.get(seat, 0)) for seat in range(count)])
        start = first_spot(limits, tuple([stack + ante for stack in stacks]), forced, opener)

    # Each seat's last move was made in turn, from the NPC's seat round to the one before it.
    order = [(me + step) % count for step in range(count)]
    to_come = order[: order.index(opener) or count]
    if all(bets[seat] <= start.bets[seat] for seat in to_come):  # it is the first time round
        order = [*order[len(to_come) :], *(seat for seat in to_come if not seating.live[seat])]
    if street:
        order.sort(key=lambda seat: seating.live[seat] or bets[seat] > 0)  # some folded on earlier streets
    moves, price = [], start.price
    for seat in order:
        paid = bets[seat] - start.bets[seat]
        if paid > 0 or (seating.live[seat] and left[seat] and not price):
            moves.append(Move(seat, street, RAISES if bets[seat] > price else STAYS, paid))
            price = max(price, bets[seat])
        if not seating.live[seat]:
            moves.append(Move(seat, street, FOLDS, 0))
    return Line(start, tuple(moves), ids, me, street, unit)


def _big_blind(seating: Seating) -> int:
    if seating.street == PREFLOP:
        small = 1 if len(seating.ids) == 2 else 0
        bets = [2 * bet if seat == small else bet for seat, bet in enumerate(seating.bets) if bet]
        if bets:
            return min(bets)
    return likely_big_blind(seating.street, seating.pot, seating.cost)
