"""Turning a strategy's answer into the nearest legal move, named as the menu names it."""

import math
from collections.abc import Callable, Sequence
from types import GeneratorType
from typing import Any, NamedTuple

from poker_ai.brains.sentences import sentence
from poker_ai.brains.stepping import at_once
from poker_ai.ecs.bus import refuse_async
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision, StrategyReasoning, reason
from poker_ai.table import MAX_CHIPS, ActionType, Structure

FOLD, CHECK, CALL = ActionType.FOLD, ActionType.CHECK, ActionType.CALL
BET, RAISE, ALL_IN = ActionType.BET, ActionType.RAISE, ActionType.ALL_IN

# The sizes for a raise that names none.
OPEN_IN_BLINDS = 2.5
RERAISE_MULTIPLE = 3
BET_IN_POTS = 2 / 3
NEARLY_ALL = 0.5  # where the only raise is all-in, a default raise of this share of the stack goes all-in

_WORDS = {action.value: action for action in ActionType}
_PLAINLY = {action: sentence("plain", {"move": action}) for action in ActionType}


class Answer(NamedTuple):
    """A strategy's answer as a legal move, beside what it said."""

    action: ActionType
    raise_to: float | None
    word: object
    size: object
    why: object
    tell: Any = None


def ask(strategy: Callable[..., object], menu: Sequence[ActionType], context: NpcContext) -> Answer:
    """Call a strategy. Whatever it raises is the caller's to handle."""
    said = strategy([*menu], context)
    if isinstance(said, GeneratorType):
        said = at_once(said)
    word, size, why, tell = (
        (said.action, said.raise_to, said.reasoning, said.tell)
        if isinstance(said, Decision)
        else (said, None, None, None)
    )
    if (intent := read_action(word)) is None:
        refuse_async(word)
    action, raise_to = make_legal(intent, size, menu, context)
    return Answer(action, raise_to, word, size, context.reasoning if why is None else why, tell)


def reasoning_of(answer: Answer, hole_cards: Sequence[str]) -> StrategyReasoning:
    """A strategy's reasoning, with the hand, tier and summary filled in where it left them out."""
    given = answer.why
    if given is None or isinstance(given, str):
        return reason(hole_cards, given) if given else plainly(answer.action, hole_cards)
    reasoning = given if isinstance(given, StrategyReasoning) else StrategyReasoning.read(given, "reasoning")
    if reasoning.model_extra:
        reasoning.to_wire()  # a field that is not JSON fails here, as the strategy's fault, not in a listener
    if reasoning.hand and reasoning.tier and reasoning.summary:
        return reasoning
    plain, names = plainly(answer.action, hole_cards), ("hand", "tier", "summary")
    return reasoning.model_copy(update={n: getattr(reasoning, n) or getattr(plain, n) for n in names})


def plainly(action: ActionType, hole_cards: Sequence[str]) -> StrategyReasoning:
    """Reasoning that only names the move."""
    return reason(hole_cards, _PLAINLY[action], code="plain", args={"move": str(action)})


def legal_chances(
    why: object, size: object, menu: Sequence[ActionType], context: NpcContext
) -> dict[tuple[ActionType, float | None], float]:
    """The probabilities that the reasoning reports, by legal move. Empty if it reports none."""
    said = (why.probabilities if isinstance(why, StrategyReasoning) else None) or {}
    total = sum(chance for chance in said.values() if chance > 0)
    chances: dict[tuple[ActionType, float | None], float] = {}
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


def is_free(menu: Sequence[str], context: NpcContext) -> bool:
    """Whether staying in costs nothing. A game's own director may say "call" for a check."""
    told = not context.cost_to_call and "cost_to_call" in context.model_fields_set
    return CHECK in menu or (told and CALL in menu)


def can_raise(menu: Sequence[str]) -> bool:
    """Whether the menu has a raise. With no call or check beside it, `all_in` may be the call."""
    return RAISE in menu or BET in menu or (ALL_IN in menu and (CALL in menu or CHECK in menu))


def make_legal(
    intent: ActionType | None, size: object, menu: Sequence[ActionType], context: NpcContext
) -> tuple[ActionType, float | None]:
    """The action on `menu` that is nearest to `intent`, and its `raiseTo` if it has one."""
    if intent is CALL:
        return _call(menu, context), None
    if intent is None or intent is FOLD or intent is CHECK:
        return first_offered(menu, CHECK, CALL if is_free(menu, context) else FOLD, CALL), None
    if intent is ALL_IN and ALL_IN in menu:
        return ALL_IN, None
    raise_to = _everything(context) if intent is ALL_IN else _clamp(size, context)
    for word in (BET, RAISE) if intent is BET else (RAISE, BET):
        if word in menu:
            return word, raise_to
    if ALL_IN in menu and (not can_raise(menu) or _takes_everything(size, context)):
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


def _everything(context: NpcContext) -> float | None:
    """The largest total that the player may raise to, or None if the context does not say."""
    if context.max_raise_to is not None or context.structure not in (None, Structure.NO_LIMIT):
        return context.max_raise_to
    mine = [seat for seat in context.seats if seat.id == context.player_id]
    if mine:
        return _as_money(mine[0].stack + mine[0].bet, context)
    opens_the_betting = context.community_cards and not context.cost_to_call
    return context.stack if opens_the_betting else None


def _takes_everything(size: object, context: NpcContext) -> bool:
    most, wanted = _everything(context) or context.stack, _as_money(size, context)
    return most is not None and (
        _usual_size(context) >= NEARLY_ALL * most if wanted is None else wanted >= most
    )


def _clamp(size: object, context: NpcContext) -> float | None:
    least, most = context.min_raise_to, context.max_raise_to
    if context.structure is Structure.FIXED_LIMIT and (least is None) != (most is None):
        return least or most
    wanted = _as_money(size, context)
    if wanted is None:
        if least is None and most is None:
            return None
        wanted = _as_money(_usual_size(context), context) or 0
    if most is not None and (wanted > most or (type(most) is float and math.isclose(wanted, most))):
        return most
    return min(max(wanted, least or 10 ** -context.decimals()), MAX_CHIPS if most is None else most)


def _as_money(size: object, context: NpcContext) -> float | None:
    """The size, rounded to the game's decimal places. None if it is not a number."""
    if isinstance(size, int) and not isinstance(size, bool):
        return size
    if isinstance(size, bool) or not hasattr(size, "__float__") or math.isnan(number := float(size)):
        return None
    number = round(float(min(max(number, 0), MAX_CHIPS)), context.decimals())
    return int(number) if number.is_integer() else number


def _usual_size(context: NpcContext) -> float:
    price = max([context.cost_to_call, *(seat.bet for seat in context.seats)])
    if context.community_cards:
        return price + BET_IN_POTS * (context.pot + context.cost_to_call)
    if context.big_blind and price <= context.big_blind:
        limpers = sum(past.action is CALL for past in context.history)
        return (OPEN_IN_BLINDS + limpers) * context.big_blind
    return RERAISE_MULTIPLE * price
