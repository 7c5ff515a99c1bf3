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

_HANDS_PER_CALL = 1 << 20  # a few milliseconds of work, so that Ctrl-C is handled between calls


def _read_hand(cards: Cards) -> list[Card]:
    parsed = distinct_cards(cards)
    if not 5 <= len(parsed) <= 7:
        raise CardError(f"Expected 5 to 7 cards, received {len(parsed)}.")
    return parsed


hand_strength: Callable[[Cards], int] = strength_function(Card, USUAL_SPELLINGS, _read_hand)
"""Find the strength of the best five-card hand in five to seven cards.

Args:
    cards (Cards): Five to seven different cards, as a list or as text.

Returns:
    An integer: the higher wins, and equal strengths tie.

Raises:
    CardError: If there are too few or too many cards, or one is unreadable, repeated or a joker.
"""
hand_strength.__module__ = __name__  # so that a worker process that unpickles it imports this module


def hand_strengths(array: "ArrayLike") -> Strengths:
    """Find the strengths of many hands at once.

    Args:
        array: A hand in each row, of shape (n, 5 to 7). Card numbers as `uint8` are the fastest, and text
            like `"As"` also works.

    Returns:
        An `int32` array with the `hand_strength` of each row.

    Raises:
        CardError: If the array has the wrong shape or type, or a row is not a hand. The message names the
            row.
    """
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
        )  # dtype=object stops NumPy from turning numbers into text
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
            _row_strength(hands, start + done)  # raises an error that says what is wrong with the row
            raise CardError(f"Row {start + done} was changed while it was being read.")
    return strengths


def _row_strength(hands: Any, row: int) -> int:
    try:
        return hand_strength(hands[row].tolist())
    except CardError as error:
        raise CardError(f"Row {row}: {error}") from None
