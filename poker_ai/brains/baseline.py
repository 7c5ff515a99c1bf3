"""The default strategy. It knows only its own cards, and is short enough to copy for a plug-in."""

from collections.abc import Sequence

from poker_ai.brains.answers import is_free
from poker_ai.brains.picks import weighted_pick
from poker_ai.brains.sentences import percent, reason_for
from poker_ai.hands import HandRank, classify_starting_hand, equity_for_rank, estimate_equity
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision

# Weights for giving up, staying in and raising, at an aggression of 0.5.
BY_TIER = {
    "premium": (0.0, 2.0, 8.0),
    "strong": (0.0, 5.0, 5.0),
    "moderate": (3.5, 5.0, 1.5),
    "weak": (7.5, 2.2, 0.3),
    "trash": (9.5, 0.4, 0.1),
}
WELL_AHEAD, PRICED_IN, BEHIND = (0.0, 4.0, 6.0), (0.5, 8.0, 1.5), (9.0, 0.6, 0.4)
STRONG_EQUITY = 0.5
WHIM = 0.25  # a move with a lower probability is explained as mixing up its play


def baseline(available: Sequence[str], context: NpcContext) -> Decision:
    """The default strategy, which looks only at its own cards and the price of a call.

    It weights each action by the starting hand's tier before the flop, and by equity against pot odds after
    it. Then it draws one on `context.rng`.

    Args:
        available: The actions on the menu.
        context: What the NPC knows at this turn.

    Returns:
        The action that was drawn, with its reasoning. A raise names no size.
    """
    price = pot_odds(context.pot, context.cost_to_call)
    equity = None
    args: dict[str, object]
    if not context.community_cards:
        tier = classify_starting_hand(context.hole_cards)
        give_up, stay, attack = BY_TIER[tier]
        code, args = "baseline.tier", {"tier": tier}
    else:
        equity = estimate_equity(context.hole_cards, context.community_cards)
        if equity < price or (price == 0 and equity < equity_for_rank(HandRank.PAIR)):
            give_up, stay, attack = BEHIND
        else:
            give_up, stay, attack = WELL_AHEAD if equity >= STRONG_EQUITY else PRICED_IN
        code, args = "baseline.equity", {"equity": percent(equity)}
        if price:
            code, args["needed"] = "baseline.price", percent(price)

    give_up, attack = give_up * (1 - context.tilt / 2), attack * (1 + context.tilt)  # if a game sets a mood
    if is_free(available, context):
        weights = {"check" if "check" in available else "call": give_up + stay}
    else:
        weights = {"fold": give_up, "call" if "call" in available else "all_in": stay}
    raise_words = ("raise", "bet", "all_in") if attack > give_up + stay else ("raise", "bet")
    raise_word = next((word for word in raise_words if word in available and word not in weights), None)
    if raise_word:
        weights[raise_word] = attack * 2 * context.aggression
    else:  # a hand that would raise still wants to play on
        weights[list(weights)[-1]] += attack

    weights = {word: weight for word, weight in weights.items() if word in available}
    total = sum(weights.values())
    chances = (
        {word: weight / total for word, weight in weights.items()} if total else {str(available[0]): 1.0}
    )
    action = weighted_pick(available, chances, context.rng)
    if chances.get(action, 0) < WHIM:
        code, args = "baseline.whim", {}
    figures = {"equity": equity, "pot_odds": price, "probabilities": chances}
    return Decision(
        action, None, reason_for(context.hole_cards, code, {**args, "move": str(action)}, **figures)
    )
