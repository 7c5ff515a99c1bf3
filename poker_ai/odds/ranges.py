"""Ranges: weighted sets of holdings."""

from collections.abc import Iterator

import numpy as np

from poker_ai.cards import CARDS, Card, Cards, distinct_cards
from poker_ai.errors import CardError, RangeError, quote
from poker_ai.kernel import HOLDINGS, holding_index
from poker_ai.kernel.layout import Doubles
from poker_ai.odds.notation import read_weights

MAX_TEXT = 200_000  # every combo by name, each with a long weight, fits several times over


class Range:
    """The two-card hands that a player may hold, each with a weight for how likely it is.

    `len` counts the combos (specific pairs of cards), iterating yields them, and `in` tests for one.

    Args:
        text: Terms like `"QQ+, AKs, A5s-A2s:0.5"`, `"15%"` or `"random"`, or another `Range`. A number after
            a colon is the term's weight, which is otherwise 1.

    Raises:
        RangeError: If the text cannot be read as a range.

    Examples:
        >>> from poker_ai import Range
        >>> hands = Range("QQ+, AKs:0.5")
        >>> len(hands), hands.weight("AsKs")
        (22, 0.5)
    """

    __slots__ = ("_text", "_weights")

    def __init__(self, text: "str | Range") -> None:
        if not isinstance(text, (str, Range)):
            raise RangeError(f'A range is text like "QQ+,AKs", not {quote(text)}.')
        self._text = str(text)
        if len(self._text) > MAX_TEXT:
            raise RangeError(f"A range has at most {MAX_TEXT:,} characters.")
        self._weights = read_weights(self._text)

    @property
    def weights(self) -> Doubles:
        """A read-only weight for each holding, in the order of `itertools.combinations(range(52), 2)`."""
        return self._weights

    def weight(self, hand: Cards) -> float:
        """Look up the weight of one hand.

        Args:
            hand: Two cards.

        Returns:
            The hand's weight, or 0 if it is not in the range.

        Raises:
            CardError: If `hand` is not two different cards.
        """
        cards = distinct_cards(hand)
        if len(cards) != 2:
            raise CardError(f"Expected 2 cards, received {len(cards)}.")
        return float(self._weights[holding_index(*cards)])

    def __contains__(self, hand: Cards) -> bool:
        return self.weight(hand) > 0

    def __iter__(self) -> Iterator[tuple[Card, Card]]:
        return ((CARDS[first], CARDS[second]) for first, second in HOLDINGS[self._weights > 0].tolist())

    def __len__(self) -> int:
        return int(np.count_nonzero(self._weights))

    def __eq__(self, other: object) -> bool:
        return np.array_equal(self._weights, other._weights) if isinstance(other, Range) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._weights.tobytes())

    def __reduce__(self) -> tuple[type["Range"], tuple[str]]:
        return Range, (self._text,)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Range({self._text!r})"
