"""Simple opponents to measure a brain against."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from poker_ai.brains.answers import BET, CALL, FOLD, RAISE, make_legal
from poker_ai.brains.picks import weighted_pick
from poker_ai.brains.sentences import percent, reason_for
from poker_ai.cards import DECK_SIZE, parse_cards
from poker_ai.odds import pot_odds
from poker_ai.odds.draws import mean_shares, sampled_draws, strengths_with
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision
from poker_ai.table import ActionType

# At an aggression of 0.5, `equity_bot` raises once its equity is this share of the way from an equal split of
# the pot to 100%. That is 65% heads-up, and 42% against five.
RAISING_EDGE = 0.3


def always_call(available: Sequence[ActionType], context: NpcContext) -> Decision:
    return _surely(CALL, "always_call", available, context)


def always_raise(available: Sequence[ActionType], context: NpcContext) -> Decision:
    return _surely(RAISE, "always_raise", available, context)


def at_random(available: Sequence[ActionType], context: NpcContext) -> Decision:
    """Each action on the menu is as likely as any other, and so is each legal size."""
    chances = {str(action): 1 / len(available) for action in available}
    action = weighted_pick(available, chances, context.rng)
    least, most, size = context.min_raise_to, context.max_raise_to, None
    if action in (BET, RAISE) and least is not None and most is not None and context.rng is not None:
        step = 10 ** -context.decimals()
        size = least + step * int(context.rng() * ((most - least) / step + 1))
    return Decision(
        action, size, reason_for(context.hole_cards, "random", {"move": str(action)}, probabilities=chances)
    )


def equity_bot(available: Sequence[ActionType], context: NpcContext) -> Decision:
    """Plays its equity against random hands, whatever the others have done."""
    opponents = max(sum([not seat.folded for seat in context.seats]) - 1, 1)
    hole, board = (
        tuple(sorted(parse_cards(cards))) for cards in (context.hole_cards, context.community_cards)
    )
    equity = equity_against_random(hole, board, opponents)
    price = pot_odds(context.pot, context.cost_to_call)
    fair = 1 / (opponents + 1)
    if equity < price:
        intent = FOLD
    else:
        intent = RAISE if equity >= fair + (1 - fair) * RAISING_EDGE * (1.5 - context.aggression) else CALL
    code = "equity_bot.price" if price else "equity_bot.equity"
    return _surely(intent, code, available, context, equity, price)


@lru_cache(maxsize=8192)
def equity_against_random(hole: tuple[int, ...], board: tuple[int, ...], opponents: int) -> float:
    deck = np.array([card for card in range(DECK_SIZE) if card not in hole + board], np.uint8)
    to_come = 5 - len(board)
    drawn = deck[sampled_draws(len(deck), to_come + 2 * opponents)]
    runouts = drawn[:, :to_come]
    others = [
        strengths_with(board, runouts, drawn[:, at : at + 2]) for at in range(to_come, drawn.shape[1], 2)
    ]
    return mean_shares([strengths_with(hole + board, runouts), *others])[0]


def _surely(
    intent: ActionType,
    code: str,
    available: Sequence[ActionType],
    context: NpcContext,
    equity: float | None = None,
    price: float | None = None,
) -> Decision:
    action, size = make_legal(intent, None, available, context)
    figures = {"equity": equity, "needed": price or None}
    args = {name: percent(share) for name, share in figures.items() if share is not None}
    why = reason_for(
        context.hole_cards,
        code,
        {**args, "move": str(action)},
        equity=equity,
        pot_odds=price,
        probabilities={str(action): 1.0},
    )
    return Decision(action, size, why)


PARTNERS: dict[str, Callable[[Sequence[ActionType], NpcContext], Decision]] = {
    "always_call": always_call,
    "always_raise": always_raise,
    "random": at_random,
    "equity_bot": equity_bot,
}
