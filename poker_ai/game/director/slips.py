"""Requests with a field of their own where ours is missing, such as `amount` in the place of `raiseTo`."""

from poker_ai.errors import IllegalAction
from poker_ai.protocol import events as ev
from poker_ai.table import ActionType

_MEANT_AS_A_SIZE = ("amount", "size", "to")
_MEANT_AS_CARDS = ("cards", "hands")


def refuse_slips(request: ev.TurnAction | ev.DealRequest) -> None:
    """Raise `IllegalAction` rather than make the least raise, or a random deal, which was not meant."""
    words: tuple[str, ...]
    if isinstance(request, ev.DealRequest):
        field, words, is_missing = "holeCards", _MEANT_AS_CARDS, request.hole_cards is None
    else:
        is_missing = request.raise_to is None and request.action in (ActionType.BET, ActionType.RAISE)
        field, words = "raiseTo", _MEANT_AS_A_SIZE
    for word in words if is_missing else ():
        if (request.model_extra or {}).get(word) is not None:
            raise IllegalAction(f'"{word}" is not read. Did you mean "{field}"?')
