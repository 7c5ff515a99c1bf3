"""A HUD's own copies of menus and reasoning, which no strategy can change afterwards."""

from poker_ai.brains.answers import BET, CALL, RAISE
from poker_ai.game.hud.view import HudButton
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType

_FOR_THE_STRATEGY = [name for name, field in NpcContext.model_fields.items() if field.exclude]


def button_for(action: ActionType, menu: ev.ActionRequired) -> HudButton:
    """Make the button for one action of a menu. The caller fills in its label."""
    button = HudButton(action=action, label="", player_id=menu.player_id, turn_id=menu.turn_id)
    context, button.word = menu.context, menu.word_for(action)
    if context is not None and action is CALL:
        button.cost = context.cost_to_call
    elif context is not None and action in (BET, RAISE):
        button.min_raise_to, button.max_raise_to = context.min_raise_to, context.max_raise_to
    return button


def without_strategy(context: NpcContext) -> NpcContext:
    """Copy a context as the director sent it, without the fields that a brain has since written on it."""
    fields = {name: value.copy() if type(value) is list else value for name, value in vars(context).items()}
    fields.update({name: NpcContext.model_fields[name].default for name in _FOR_THE_STRATEGY})
    copy = trusted(NpcContext, **{**fields, "state": {}, "reasoning": None})
    # Keep the record of which fields the director set.
    object.__setattr__(copy, "__pydantic_fields_set__", {*context.model_fields_set})
    return copy


def keepable(reasoning: StrategyReasoning) -> StrategyReasoning:
    """Copy reasoning so that its strategy cannot change it, in a form that survives a save unchanged."""
    if reasoning.model_extra:
        return StrategyReasoning.read(reasoning.to_wire(), "reasoning")
    return reasoning.model_copy()
