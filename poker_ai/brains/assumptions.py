"""What a brain assumes where a game's own director has left part of a context out."""

from collections.abc import Callable, Sequence

from poker_ai.protocol.context import NpcContext
from poker_ai.table import ActionType

USUAL_BET = 0.4  # of the pot with the bet in it, which makes a bet of two thirds of the pot
USUAL_BLIND = 2 / 3  # of a pot that holds only the blinds
UNRAISED_POT = 2.75  # big blinds: the blinds, with antes or a limper

NO_COST = 'A menu has a bet to call, but its context has no "costToCall". The brain assumes an ordinary bet.'
NO_POT = 'A context has a "costToCall", but no "pot". The brain assumes that the bet is an ordinary one.'
NO_SEATS = (
    'A context has "payouts", but no "seats" with its "playerId" among them. '
    "The brain needs every stack to weigh the prizes, so it plays for chips."
)


def completed(menu: Sequence[str], context: NpcContext, warn: Callable[[str], object]) -> NpcContext:
    """The context, with an assumed pot and cost to call if it faces a bet and leaves them out."""
    if context.payouts and not any(seat.id == context.player_id for seat in context.seats):
        warn(NO_SEATS)
    told = context.model_fields_set
    if "cost_to_call" in told and "pot" in told:
        return context
    cost, share = context.cost_to_call, USUAL_BET if context.community_cards else USUAL_BLIND
    if "cost_to_call" not in told and ActionType.CHECK not in menu:
        owed = _owed_by_the_bets(context)
        if owed is None:
            warn(NO_COST)
        cost = _ordinary_bet(context, share) if owed is None else owed
        cost = cost if context.stack is None else min(cost, context.stack)
    elif not cost:
        return context
    pot = context.pot or sum([seat.paid or seat.bet for seat in context.seats])
    if not pot and "cost_to_call" in told:
        warn(NO_POT)
    return context.model_copy(update={"cost_to_call": cost, "pot": pot or _as_money(cost / share, context)})


def _owed_by_the_bets(context: NpcContext) -> float | None:
    price = max([seat.bet for seat in context.seats], default=0)
    mine = [seat.bet for seat in context.seats if seat.id == context.player_id]
    return _as_money(price - mine[0], context) if price and mine else None


def _ordinary_bet(context: NpcContext, share: float) -> float:
    blind = context.big_blind
    if blind and not context.community_cards and context.pot <= UNRAISED_POT * blind:
        return blind
    return _as_money(share * context.pot, context) or blind or 2


def _as_money(amount: float, context: NpcContext) -> float:
    decimals = context.decimals() or (2 if isinstance(context.pot, float) else 0)
    return round(amount, decimals) if decimals else round(amount)
