"""Ranges: weighted sets of holdings, read from the usual shorthand."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import numpy as np

from poker_ai.cards import CARDS, Card, Cards, distinct_cards, parse_cards
from poker_ai.errors import CardError, RangeError, quote
from poker_ai.kernel import HOLDINGS, holding_index
from poker_ai.kernel.layout import Doubles

MAX_TEXT = 200_000  # every combo by name, each with a long weight, fits several times over

_LETTERS = "23456789tjqka"
_CLASS = r"([2-9tjqka])([2-9tjqka])([so]?)"
_FORMS = "AsKs, AKs, AKo, AK, QQ+, A2s+, A5s-A2s, 99-66 or random, each with an optional weight (AKs:0.5)"


class Range:
    """Holdings with weights, from text like `"QQ+, AKs, A5s-A2s:0.5"`. `len` counts the combos."""

    __slots__ = ("_text", "_weights")

    def __init__(self, text: "str | Range") -> None:
        if not isinstance(text, (str, Range)):
            raise RangeError(f'A range is text like "QQ+,AKs", not {quote(text)}.')
        self._text = str(text)
        if len(self._text) > MAX_TEXT:
            raise RangeError(f"A range has at most {MAX_TEXT:,} characters.")
        self._weights = _read(self._text)

    @property
    def weights(self) -> Doubles:
        """A read-only weight for each holding, in the order of `itertools.combinations(range(52), 2)`."""
        return self._weights

    def weight(self, hand: Cards) -> float:
        """The weight of two cards: 0 if they are not in the range."""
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


@lru_cache(maxsize=64)
def _read(text: str) -> Doubles:
    words = re.sub(r" ?([:-]) ?", r"\1", " ".join(text.split())).replace(",", " ").split()
    if not words:
        raise RangeError(f"The range is empty. Write {_FORMS}.")
    if len(words) == 2 and all(_card_count(word.partition(":")[0]) == 1 for word in words):
        words = ["".join(words)]  # one hand, with its cards apart
    weights = np.zeros(len(HOLDINGS))
    places: dict[str, Any] = {}  # a long text can only be the same few terms again
    for word in words:
        name, weighted, number = word.partition(":")
        if name not in places:
            places[name] = np.array(_holdings(name), np.intp)
        weights[places[name]] = _weight(word, number) if weighted else 1.0
    weights.flags.writeable = False
    return weights


def _card_count(word: str) -> int:
    try:
        return len(parse_cards(word))
    except CardError:
        return 0


def _weight(word: str, number: str) -> float:
    try:
        weight = float(number)
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        fault = "is negative" if weight < 0 else "is infinite" if weight > 0 else "is not a number"
        raise RangeError(f"{quote(word)}: the weight {fault}. Give a number from 0 up, like 0.5.")
    return abs(weight)  # as -0 is not 0 to a hash


def _holdings(name: str) -> list[int]:
    word = name.lower().replace("10", "t")
    if word == "random":
        return list(range(len(HOLDINGS)))
    found = re.fullmatch(rf"{_CLASS}(?:(\+)|-{_CLASS})?", word)
    if not found:
        return [_one_holding(name)]

    low, high = sorted(map(_LETTERS.index, found.group(1, 2)))
    suits, classes = found[3], [(high, low)]
    if high == low and suits:
        raise RangeError(f"{quote(name)}: a pair is neither suited nor offsuit. Leave out the {suits}.")
    if found[4]:
        classes = [(r, r) for r in range(low, 13)] if high == low else [(high, r) for r in range(low, high)]
    elif found[5]:
        end_low, end_high = sorted(map(_LETTERS.index, found.group(5, 6)))
        lows = range(min(low, end_low), max(low, end_low) + 1)
        if suits == found[7] and high - low == end_high - end_low:
            classes = [(rank + high - low, rank) for rank in lows]
        elif suits == found[7] and high == end_high and high not in lows:
            classes = [(high, rank) for rank in lows]
        else:
            raise RangeError(f"{quote(name)}: the two ends must be alike, as in 99-66, A5s-A2s or T9s-65s.")
    return [index for high, low in classes for index in _class_holdings(high, low, suits)]


def _class_holdings(high: int, low: int, suits: str) -> list[int]:
    return [
        holding_index(13 * first + (high + 1) % 13, 13 * second + (low + 1) % 13)
        for first in range(4)
        for second in range(4)
        if (first < second if high == low else suits != ("o" if first == second else "s"))
    ]


def _one_holding(name: str) -> int:
    if _card_count(name) != 2:
        raise RangeError(f"{quote(name)} is not a hand or a range. Write {_FORMS}.")
    try:
        return holding_index(*distinct_cards(name))
    except CardError as error:
        raise RangeError(f"{quote(name)}: {error}") from None
