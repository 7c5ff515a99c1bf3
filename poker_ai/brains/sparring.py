"""Simple opponents to measure a brain against."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from poker_ai.brains.answers import ALL_IN, BET, CALL, FOLD, RAISE, make_legal
from poker_ai.brains.picks import weighted_pick
from poker_ai.cards import DECK_SIZE, parse_cards
from poker_ai.odds import pot_odds
from poker_ai.odds.draws import mean_shares, sampled_draws, strengths_with
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision, reason
from poker_ai.table import ActionType

# At an aggression of 0.5, `equity_bot` raises once it is this far from its fair share of the pot toward all
# of it: 65% heads-up, and 42% against five.
RAISING_EDGE = 0.3


def always_call(available: Sequence[ActionType], context: NpcContext) -> Decision:
    return _surely(CALL, "I never fold and never raise", available, context)


def always_raise(available: Sequence[ActionType], context: NpcContext) -> Decision:
    return _surely(RAISE, "I raise whenever I may", available, context)


def at_random(available: Sequence[ActionType], context: NpcContext) -> Decision:
    """Each action on the menu is as likely as any other, and so is each legal size."""
    chances = {str(action): 1 / len(available) for action in available}
    action = weighted_pick(available, chances, context.rng)
    least, most, size = context.min_raise_to, context.max_raise_to, None
    if action in (BET, RAISE) and least is not None and most is not None and context.rng is not None:
        step = 10 ** -context.decimals()
        size = least + step * int(context.rng() * ((most - least) / step + 1))
    return Decision(action, size, reason(context.hole_cards, "I choose at random.", probabilities=chances))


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
    against = "a random hand" if opponents == 1 else f"{opponents} random hands"
    why = f"I win {equity:.0%} against {against}" + (f" and need {price:.0%}" if price else "")
    return _surely(intent, why, available, context, equity, price)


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
    why: str,
    available: Sequence[ActionType],
    context: NpcContext,
    equity: float | None = None,
    price: float | None = None,
) -> Decision:
    action, size = make_legal(intent, None, available, context)
    summary = f"{why}, so I {'go all-in' if action == ALL_IN else action}."
    chances = {str(action): 1.0}
    return Decision(
        action,
        size,
        reason(context.hole_cards, summary, equity=equity, pot_odds=price, probabilities=chances),
    )


PARTNERS: dict[str, Callable[[Sequence[ActionType], NpcContext], Decision]] = {
    "always_call": always_call,
    "always_raise": always_raise,
    "random": at_random,
    "equity_bot": equity_bot,
}
