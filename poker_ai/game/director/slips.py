"""Catches requests that misname an optional field, such as `amount` for `raiseTo`."""

import re

from poker_ai.errors import IllegalAction
from poker_ai.protocol import events as ev
from poker_ai.table import ActionType

_MEANT_AS_A_SIZE = re.compile(r"(bet_?|raise_?)?(amount|size|to)|bet|raise(_?by)?", re.IGNORECASE)
_MEANT_AS_CARDS = re.compile(r"cards|hands|holes?", re.IGNORECASE)
_MEANT_AS_A_BOARD = re.compile(r"community(_?cards)?|board_?cards", re.IGNORECASE)
_MEANT_AS_A_BOMB_POT = re.compile(r"bomb", re.IGNORECASE)
_MEANT_AS_A_TARGET = re.compile(
    r"(of|at|target|opponent|other|against)(_?player|_?seat)?(_?id)?", re.IGNORECASE
)
_MEANT_AS_A_NEW_CARD = re.compile(r"(with|new|for|to)(_?card)?|replacement", re.IGNORECASE)


def refuse_slips(request: ev.TurnAction | ev.DealRequest | ev.Peek | ev.ReplaceCard) -> None:
    """Raise `IllegalAction` for a misnamed field.

    Ignoring the field would cause, say, a minimum raise or a random deal that the sender did not mean.
    """
    if not (extra := request.model_extra):
        return
    if isinstance(request, ev.DealRequest):
        if request.hole_cards is None:
            _refuse(extra, _MEANT_AS_CARDS, "holeCards")
        if request.board is None:
            _refuse(extra, _MEANT_AS_A_BOARD, "board")
        if request.bomb_pot is None:
            _refuse(extra, _MEANT_AS_A_BOMB_POT, "bombPot")
    elif isinstance(request, ev.Peek):
        if request.of_id is None:
            _refuse(extra, _MEANT_AS_A_TARGET, "ofId")
    elif isinstance(request, ev.ReplaceCard):
        if request.with_ is None:
            _refuse(extra, _MEANT_AS_A_NEW_CARD, "with")
    elif request.raise_to is None and request.action in (ActionType.BET, ActionType.RAISE):
        _refuse(extra, _MEANT_AS_A_SIZE, "raiseTo")


def _refuse(extra: dict[str, object], names: re.Pattern[str], field: str) -> None:
    for word, value in extra.items():
        if value is not None and names.fullmatch(word):
            raise IllegalAction(f'"{word}" is not read. Did you mean "{field}"?')
