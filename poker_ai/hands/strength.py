"""The fast paths: a hand's strength as one integer."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from poker_ai.cards import USUAL_SPELLINGS, Card, Cards, distinct_cards
from poker_ai.errors import CardError, quote
from poker_ai.kernel import active, strength_function
from poker_ai.kernel.layout import Strengths

if TYPE_CHECKING:
    from numpy.typing import ArrayLike

_HANDS_PER_CALL = 1 << 20  # some milliseconds of work, between which Ctrl-C is heard


def _read_hand(cards: Cards) -> list[Card]:
    parsed = distinct_cards(cards)
    if not 5 <= len(parsed) <= 7:
        raise CardError(f"Expected 5 to 7 cards, received {len(parsed)}.")
    return parsed


hand_strength: Callable[[Cards], int] = strength_function(Card, USUAL_SPELLINGS, _read_hand)
hand_strength.__module__ = __name__  # so that a worker process that unpickles it imports this module


def hand_strengths(array: "ArrayLike") -> Strengths:
    """The strength of each row of an array of cards, of shape (n, 5 to 7). `uint8` is the fastest."""
    try:
        hands = np.asarray(array)
    except ValueError:
        raise CardError("Expected an array of shape (n, 5 to 7), but its rows differ in length.") from None
    if hands.ndim != 2 or not 5 <= hands.shape[1] <= 7:
        received = f"shape {hands.shape}" if hands.ndim else quote(array)
        raise CardError(f"Expected an array of shape (n, 5 to 7), received {received}.")
    if hands.dtype.kind in "UO" or not len(hands):
        rows = (
            hands if isinstance(array, np.ndarray) else np.asarray(array, object)
        )  # numbers among text stay numbers
        return np.array([_row_strength(rows, row) for row in range(len(rows))], np.int32)
    if hands.dtype.kind not in "iu":
        raise CardError(f"Expected an array of whole card numbers, received one of {hands.dtype}.")

    strengths = np.empty(len(hands), np.int32)
    for start in range(0, len(hands), _HANDS_PER_CALL):
        some = hands[start : start + _HANDS_PER_CALL]
        some = some.view(np.uint8) if some.itemsize == 1 else some.astype(np.int64, copy=False)
        done = active().strengths(
            np.require(some, requirements=["C", "A"]), strengths[start : start + len(some)]
        )
        if done < len(some):
            _row_strength(hands, start + done)  # which says what is wrong with it
            raise CardError(f"Row {start + done} was changed while it was being read.")
    return strengths


def _row_strength(hands: Any, row: int) -> int:
    try:
        return hand_strength(hands[row].tolist())
    except CardError as error:
        raise CardError(f"Row {row}: {error}") from None
