"""A move that the story has chosen for an NPC, with reasoning that says so."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from poker_ai.brains.answers import make_legal
from poker_ai.brains.personality import Personality
from poker_ai.brains.sentences import about_cards, reason_for
from poker_ai.hands.reading import read_hand
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.events import ScriptedMove
from poker_ai.protocol.fields import Difficulty
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType


def scripted(
    move: ScriptedMove, strategy: object, menu: Sequence[ActionType], context: NpcContext
) -> tuple[ActionType, float | None, StrategyReasoning]:
    """Return the scripted move, made legal, with reasoning.

    The reasoning's equity and pot odds are real, but played no part in the choice.
    """
    action, raise_to = make_legal(move.action, move.raise_to, menu, context)
    args: dict[str, Any] = {**about_cards(context), **_named(action, raise_to, context)}
    equity = None
    if isinstance(strategy, Personality):
        with suppress(Exception):  # the move is still made if the equity cannot be computed
            equity = strategy.policy(menu, context.model_copy(update={"difficulty": Difficulty.HARD})).equity
    reasoning = reason_for(
        context.hole_cards,
        "scripted",
        args,
        equity=equity,
        pot_odds=pot_odds(context.pot, context.cost_to_call),
        probabilities={action.value: 1.0},
        holding=read_hand(context.hole_cards, context.community_cards).phrase,
    )
    return action, raise_to, reasoning


def _named(action: ActionType, raise_to: float | None, context: NpcContext) -> dict[str, Any]:
    in_front = next((seat.bet for seat in context.seats if seat.id == context.player_id), 0)
    if raise_to is None:
        return {"move": action.value}
    if context.stack and raise_to >= context.stack + in_front:
        return {"move": "all_in"}
    opens = context.community_cards and not context.cost_to_call
    return {"move": "bet"} if opens else {"move": "raise_to", "amount": raise_to}
