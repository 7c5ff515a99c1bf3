"""Keeping what a strategy meant, while making it a legal move in the menu's own words."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from poker_ai.ecs.bus import refuse_async
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision, StrategyReasoning, reason
from poker_ai.table import MAX_CHIPS, ActionType

FOLD, CHECK, CALL = ActionType.FOLD, ActionType.CHECK, ActionType.CALL
BET, RAISE, ALL_IN = ActionType.BET, ActionType.RAISE, ActionType.ALL_IN

# The sizes for a raise that names none.
OPEN_IN_BLINDS = 2.5
RERAISE_MULTIPLE = 3
BET_IN_POTS = 2 / 3

_WORDS = {action.value: action for action in ActionType}
PLAINLY = {action: f"I {action.replace('all_in', 'go all-in')}." for action in ActionType}


class Answer(NamedTuple):
    """A strategy's answer as a legal move, beside what it said."""

    action: ActionType
    raise_to: int | None
    word: object
    size: object
    why: object


def ask(strategy: Callable[..., object], menu: Sequence[ActionType], context: NpcContext) -> Answer:
    """Call a strategy. Whatever it raises is the caller's to handle."""
    said = strategy([*menu], context)
    word, size, why = (
        (said.action, said.raise_to, said.reasoning) if isinstance(said, Decision) else (said, None, None)
    )
    if (intent := read_action(word)) is None:
        refuse_async(word)
    action, raise_to = make_legal(intent, size, menu, context)
    return Answer(action, raise_to, word, size, context.reasoning if why is None else why)


def reasoning_of(answer: Answer, hole_cards: Sequence[str]) -> StrategyReasoning:
    """A strategy's reasoning, with the hand, tier and summary filled in where it left them out."""
    given, plainly = answer.why, PLAINLY[answer.action]
    if given is None or isinstance(given, str):
        return reason(hole_cards, given or plainly)
    reasoning = given if isinstance(given, StrategyReasoning) else StrategyReasoning.read(given, "reasoning")
    if reasoning.model_extra:
        reasoning.to_wire()  # a field that is not JSON fails here, as the strategy's fault, not in a listener
    if reasoning.hand and reasoning.tier and reasoning.summary:
        return reasoning
    plain, names = reason(hole_cards, plainly), ("hand", "tier", "summary")
    return reasoning.model_copy(update={n: getattr(reasoning, n) or getattr(plain, n) for n in names})


def legal_chances(
    why: object, size: object, menu: Sequence[ActionType], context: NpcContext
) -> dict[tuple[ActionType, int | None], float]:
    """The chances that some reasoning reports, by legal move. Empty if it reports none."""
    said = (why.probabilities if isinstance(why, StrategyReasoning) else None) or {}
    total = sum(chance for chance in said.values() if chance > 0)
    chances: dict[tuple[ActionType, int | None], float] = {}
    for word, chance in said.items():
        if chance > 0:
            move = make_legal(read_action(word), size, menu, context)
            chances[move] = chances.get(move, 0.0) + chance / total
    return chances


def read_action(word: object) -> ActionType | None:
    """The action that a strategy named, or None if it is no such word."""
    if not isinstance(word, str):
        return None
    try:
        return _WORDS.get(word) or ActionType(word)
    except ValueError:
        return None


def first_offered(menu: Sequence[ActionType], *preferred: ActionType) -> ActionType:
    for action in preferred:
        if action in menu:
            return action
    return menu[0]


def make_legal(
    intent: ActionType | None, size: object, menu: Sequence[ActionType], context: NpcContext
) -> tuple[ActionType, int | None]:
    """The action on `menu` that is nearest to `intent`, and its `raiseTo` if it has one."""
    if intent is CALL:
        return _call(menu, context), None
    if intent is None or intent is FOLD or intent is CHECK:
        return first_offered(menu, CHECK, FOLD, CALL), None
    if intent is ALL_IN and ALL_IN in menu:
        return ALL_IN, None
    raise_to = context.max_raise_to if intent is ALL_IN else _clamp(size, context)
    for word in (BET, RAISE) if intent is BET else (RAISE, BET):
        if word in menu:
            return word, raise_to
    everything = raise_to is not None and raise_to == context.max_raise_to
    if ALL_IN in menu and (everything or (CALL not in menu and CHECK not in menu)):
        return ALL_IN, None
    return _call(menu, context), None


def _call(menu: Sequence[ActionType], context: NpcContext) -> ActionType:
    if CHECK in menu and not context.cost_to_call:
        return CHECK
    if CALL in menu:
        return CALL
    if (
        ALL_IN in menu
        and CHECK not in menu
        and (context.stack is None or context.stack <= context.cost_to_call)
    ):
        return ALL_IN  # this director's word for a call that takes the whole stack
    return first_offered(menu, CHECK, FOLD)


def _clamp(size: object, context: NpcContext) -> int | None:
    least, most = context.min_raise_to, context.max_raise_to
    wanted = _as_chips(size)
    if wanted is None:
        if least is None and most is None:
            return None
        wanted = round(_usual_size(context))
    return min(max(wanted, least or 1), MAX_CHIPS if most is None else most)


def _as_chips(size: object) -> int | None:
    if isinstance(size, int) and not isinstance(size, bool):
        return size
    if isinstance(size, bool) or not hasattr(size, "__float__") or math.isnan(number := float(size)):
        return None
    return round(min(max(number, 0), MAX_CHIPS))


def _usual_size(context: NpcContext) -> float:
    price = max([context.cost_to_call, *(seat.bet for seat in context.seats)])
    if context.community_cards:
        return price + BET_IN_POTS * (context.pot + context.cost_to_call)
    if context.big_blind and price <= context.big_blind:
        limpers = sum(past.action is CALL for past in context.history)
        return (OPEN_IN_BLINDS + limpers) * context.big_blind
    return RERAISE_MULTIPLE * price
