"""Varied opponents that the brain's biases and reads were tuned against. Load it with `--plugin`."""

from poker_ai import Decision, parse_cards, pot_odds, register_strategy
from poker_ai.brains.sparring import equity_against_random


def equity(context):
    hole, board = (
        tuple(sorted(parse_cards(cards))) for cards in (context.hole_cards, context.community_cards)
    )
    return equity_against_random(hole, board, 1)


def raise_by(pots, context):
    price = max(seat.bet for seat in context.seats)
    return Decision("raise", price + pots * (context.pot + context.cost_to_call))


def call_if_priced_in(context, margin):
    return "call" if equity(context) > margin + pot_odds(context.pot, context.cost_to_call) else "fold"


@register_strategy("keeps_betting_small")
def keeps_betting_small(available, context):
    if not context.cost_to_call or not context.history:
        return raise_by(0.3, context)
    return call_if_priced_in(context, 0.15)


@register_strategy("shoves_for_value")
def shoves_for_value(available, context):
    if equity(context) > (0.9 if context.community_cards else 0.66):
        return "all_in"
    return call_if_priced_in(context, 0.15)


@register_strategy("shoves_everything")
def shoves_everything(available, context):
    return "all_in"


@register_strategy("solid")
def solid(available, context):
    """Raises its good hands, bluffs a little, and needs more to go on after each raise."""
    raises = sum(past.action == "raise" and past.player_id != context.player_id for past in context.history)
    needed = 0.68 + 0.07 * raises if context.community_cards else 0.45 + 0.11 * raises
    if equity(context) > min(needed, 0.96) or (not context.cost_to_call and context.rng() < 0.15):
        return raise_by(0.7, context)
    return call_if_priced_in(context, min(0.06 + 0.09 * raises, 0.45))


@register_strategy("always_bets")
def always_bets(available, context):
    return "call" if context.cost_to_call else raise_by(0.75, context)
