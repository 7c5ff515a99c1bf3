"""What a HUD keeps of a menu and of reasoning: copies of its own, that no strategy can change."""

from poker_ai.brains.answers import BET, CALL, RAISE
from poker_ai.game.hud.view import HudButton
from poker_ai.models import trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import ActionType

_FOR_THE_STRATEGY = [name for name, field in NpcContext.model_fields.items() if field.exclude]


def button_for(action: ActionType, menu: ev.ActionRequired) -> HudButton:
    """With no label yet."""
    button = HudButton(action=action, label="", player_id=menu.player_id, turn_id=menu.turn_id)
    context, button.word = menu.context, menu.word_for(action)
    if context is not None and action is CALL:
        button.cost = context.cost_to_call
    elif context is not None and action in (BET, RAISE):
        button.min_raise_to, button.max_raise_to = context.min_raise_to, context.max_raise_to
    return button


def without_strategy(context: NpcContext) -> NpcContext:
    """The context as it was sent, though a brain that heard the menu first has written on it."""
    fields = {name: value.copy() if type(value) is list else value for name, value in vars(context).items()}
    fields.update({name: NpcContext.model_fields[name].default for name in _FOR_THE_STRATEGY})
    copy = trusted(NpcContext, **{**fields, "state": {}, "reasoning": None})
    object.__setattr__(copy, "__pydantic_fields_set__", {*context.model_fields_set})  # what it was not told
    return copy


def keepable(reasoning: StrategyReasoning) -> StrategyReasoning:
    """A copy that its strategy cannot change, and that comes back from a save as it went in."""
    if reasoning.model_extra:
        return StrategyReasoning.read(reasoning.to_wire(), "reasoning")
    return reasoning.model_copy()
