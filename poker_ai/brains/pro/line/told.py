"""The exact line of play, rebuilt from a context's seats and history."""

from typing import NamedTuple

from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, first_spot
from poker_ai.protocol.context import HouseRule, NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import BOARD_SIZES, STREETS, ActionType, Forced, Limits, Stakes, Structure

POT_TOLERANCE = 0.25  # a dead ante or a rake may set the context's pot a little off the sum of its seats
STRADDLE = 2  # big blinds: a larger bet that the history does not explain is a raise that it left out

_KINDS = {ActionType.FOLD: FOLDS, ActionType.CHECK: STAYS, ActionType.CALL: STAYS}
_FREE = (ActionType.FOLD, ActionType.CHECK, ActionType.CALL)  # some games say "call" for a check


class Seating(NamedTuple):
    """A context's seats, with its money in whole units. A blind that is not told is 0."""

    ids: tuple[str, ...]
    me: int
    street: int
    unit: int
    stacks: list[int]
    bets: list[int]
    paid: list[int]
    live: list[bool]
    pot: int
    cost: int
    big_blind: int


def seating_of(context: NpcContext) -> Seating | None:
    """The context's seats, or None unless they include the NPC and a live opponent."""
    seats, unit = context.seats, 10 ** context.decimals()
    ids, live = tuple([seat.id for seat in seats]), [not seat.folded for seat in seats]
    if context.player_id not in ids or len(set(ids)) < len(ids) or sum(live) < 2:
        return None
    me = ids.index(context.player_id)
    seating = Seating(
        ids,
        me,
        BOARD_SIZES.index(len(context.community_cards)),
        unit,
        [round(seat.stack * unit) for seat in seats],
        [round(seat.bet * unit) for seat in seats],
        [round(seat.paid * unit) for seat in seats],
        live,
        round(context.pot * unit),
        round(context.cost_to_call * unit),
        round((context.big_blind or 0) * unit),
    )
    return seating if live[me] else None


def small_blind_of(context: NpcContext, big_blind: int, unit: int) -> int:
    return big_blind // 2 if context.small_blind is None else round(context.small_blind * unit)


def limits_of(context: NpcContext, big_blind: int, unit: int) -> Limits:
    """The betting limits. If the context gives no raise cap, only the menu limits raises."""
    structure, small_blind = context.structure or Structure.NO_LIMIT, small_blind_of(context, big_blind, unit)
    return Stakes(small_blind, big_blind, 0, 0, structure, context.raise_cap).limits


def told_line(seating: Seating, context: NpcContext) -> Line | None:
    """The line that the history tells, if it agrees with the seats, the pot and the cost."""
    ids, unit = seating.ids, seating.unit
    if "history" not in context.model_fields_set:
        return None
    chosen, moves = [0] * len(ids), []
    for past in context.history:
        if past.player_id not in ids or not (past.paid or past.action in _FREE):
            return None
        seat, paid = ids.index(past.player_id), round(past.paid * unit)
        chosen[seat] += paid
        moves.append(Move(seat, STREETS.index(past.street), _KINDS.get(past.action, RAISES), paid))
    posted = [paid - chips for paid, chips in zip(seating.paid, chosen, strict=True)]
    stacks = tuple([stack + paid for stack, paid in zip(seating.stacks, seating.paid, strict=True)])
    rule = context.house_rule or HouseRule.model_construct()
    if rule.bomb_pot and seating.big_blind and min(posted) >= 0:
        start = first_spot(
            limits_of(context, seating.big_blind, unit), stacks, tuple(map(Forced, posted)), None
        )
        line = Line(start, tuple(moves), ids, seating.me, seating.street, unit)
        return line if _adds_up(line, seating) else None
    big_blind = seating.big_blind or bool(moves) * (max(posted) - (min(posted) if len(ids) > 2 else 0))
    starts_before_the_flop = moves[0].street == PREFLOP if moves else seating.street == PREFLOP
    if min(posted) < 0 or not big_blind or not starts_before_the_flop:
        return None
    straddler, straddle = (
        ids.index(rule.straddle_id) if rule.straddle_id in ids else None,
        round(rule.straddle * unit),
    )
    blinds = _blinds(seating, posted, chosen, small_blind_of(context, big_blind, unit), big_blind)
    if straddler is not None and seating.street > PREFLOP:
        ante = max(posted[straddler] - straddle, 0)
        blinds = [
            min(max(due - ante, 0), straddle if at == straddler else big_blind)
            for at, due in enumerate(posted)
        ]
    has_no_small_blind = straddler == 1 or (not blinds[1] and stacks[1] > posted[1])
    big = 0 if len(ids) == 2 or has_no_small_blind else 1
    antes = [chips - blind for chips, blind in zip(posted, blinds, strict=True)]
    # Whatever is above the ante that all could pay is a big blind's ante, which nobody has to match.
    ante = min([chips for chips, stack in zip(antes, stacks, strict=True) if stack > chips], default=0)
    if stacks[big] == posted[big]:
        # The big blind is all-in for less, but a call still costs a full blind.
        blinds[big] = max(blinds[big], big_blind)
    if not big_blind <= max(blinds) <= max(STRADDLE * big_blind, straddle):
        return None
    forced = [Forced(ante, max(chips - ante, 0), blind) for chips, blind in zip(antes, blinds, strict=True)]
    start = first_spot(
        limits_of(context, big_blind, unit),
        stacks,
        tuple(forced),
        1 + (big if straddler is None else straddler),
    )
    line = Line(start, tuple(moves), ids, seating.me, seating.street, unit)
    return line if _adds_up(line, seating) else None


def _blinds(seating: Seating, posted: list[int], chosen: list[int], small: int, big: int) -> list[int]:
    """The part of each seat's forced bet that is a blind, and not an ante."""
    if seating.street == PREFLOP:
        return [
            min(max(bet - paid, 0), due) for bet, paid, due in zip(seating.bets, chosen, posted, strict=True)
        ]
    count = len(posted)
    ante = max(posted[1] - small, 0) if count == 2 else sorted(posted)[(count - 2) // 2]
    return [min(max(due - ante, 0), big) for due in posted]


def _adds_up(line: Line, seating: Seating) -> bool:
    """Whether the line fits the seats, cost and pot. Checking sums is far quicker than a replay."""
    count, me, street = len(line.ids), line.seat, 0
    live, bets = [True] * count, list(line.start.bets)
    for move in line.moves:
        if not street <= move.street <= line.street or not live[move.seat] or sum(live) < 2:
            return False
        if move.street > street:
            street, bets = move.street, [0] * count
        bets[move.seat] += move.paid
        live[move.seat] = move.kind != FOLDS
    if street < line.street:
        bets = [0] * count
    prices = [max(bets), max(*bets, line.start.price)][: 2 if line.street == PREFLOP else 1]
    most_matched = seating.paid[me] + seating.stacks[me] - (line.start.paid[me] - line.start.bets[me])
    pot = sum([min(paid, most_matched) for paid in seating.paid])
    return (
        live == seating.live
        and seating.cost in [min(price - bets[me], seating.stacks[me]) for price in prices]
        and (1 - POT_TOLERANCE) * pot <= seating.pot <= (1 + POT_TOLERANCE) * sum(seating.paid)
    )
