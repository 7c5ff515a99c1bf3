"""Requests with a field of their own where ours is missing, such as `amount` in the place of `raiseTo`."""

import re

from poker_ai.errors import IllegalAction
from poker_ai.protocol import events as ev
from poker_ai.table import ActionType

_MEANT_AS_A_SIZE = re.compile(r"(bet_?|raise_?)?(amount|size|to)|bet|raise(_?by)?", re.IGNORECASE)
_MEANT_AS_CARDS = re.compile(r"cards|hands|holes?", re.IGNORECASE)
_MEANT_AS_A_BOARD = re.compile(r"community(_?cards)?|board_?cards", re.IGNORECASE)


def refuse_slips(request: ev.TurnAction | ev.DealRequest) -> None:
    """Raise `IllegalAction` rather than make the least raise, or a random deal, which was not meant."""
    if not (extra := request.model_extra):
        return
    if isinstance(request, ev.DealRequest):
        if request.hole_cards is None:
            _refuse(extra, _MEANT_AS_CARDS, "holeCards")
        if request.board is None:
            _refuse(extra, _MEANT_AS_A_BOARD, "board")
    elif request.raise_to is None and request.action in (ActionType.BET, ActionType.RAISE):
        _refuse(extra, _MEANT_AS_A_SIZE, "raiseTo")


def _refuse(extra: dict[str, object], names: re.Pattern[str], field: str) -> None:
    for word, value in extra.items():
        if value is not None and names.fullmatch(word):
            raise IllegalAction(f'"{word}" is not read. Did you mean "{field}"?')
