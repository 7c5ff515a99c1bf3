"""What five to seven cards make: the category, the best five, and its name."""

import re
from bisect import bisect_right
from enum import IntEnum
from functools import lru_cache, total_ordering
from itertools import combinations
from operator import indexOf

from poker_ai.cards import HIGH_VALUES, Card, Cards, parse_cards
from poker_ai.errors import CardError
from poker_ai.hands.rank_names import RANK_NAMES, RANK_PLURALS
from poker_ai.hands.strength import hand_strength
from poker_ai.kernel import CATEGORY_FLOORS
from poker_ai.language import ENGLISH, Words, line


class HandRank(IntEnum):
    """The categories of hand, weakest first."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8
    ROYAL_FLUSH = 9


_RANKS = tuple(HandRank)
_DESCRIPTIONS = (
    line("showdown|{high} high"),
    line("showdown|Pair of {first}"),
    line("showdown|Two pair, {first} and {second}"),
    line("showdown|Three of a kind, {first}"),
    line("showdown|Straight, {high} high"),
    line("showdown|Flush, {high} high"),
    line("showdown|{first} full of {second}"),
    line("showdown|Four of a kind, {first}"),
    line("showdown|Straight flush, {high} high"),
    line("showdown|Royal flush"),
)
_HOLDEM_CARD = re.compile(r"(?:10|[2-9jqka])[shcd]", re.IGNORECASE | re.ASCII)


def rank_of(strength: int) -> HandRank:
    """The category of a hand with this strength."""
    return _RANKS[bisect_right(CATEGORY_FLOORS, strength) - 1]


@total_ordering
class HandValue:
    """The best hand in five to seven cards. Values compare by strength, so two that split a pot are equal.

    Args:
        cards: Five to seven different cards.

    Raises:
        CardError: If there are too few or too many cards, or one is unreadable, repeated or a joker.
    """

    __slots__ = ("_best", "_given", "_strength")

    def __init__(self, cards: Cards) -> None:
        self._given = parse_cards(cards)
        self._strength = hand_strength(self._given)
        self._best: tuple[Card, ...] = ()

    @property
    def strength(self) -> int:
        """The hand's strength as one integer: the higher wins, and equal strengths tie."""
        return self._strength

    @property
    def rank(self) -> HandRank:
        """The hand's category, such as `HandRank.FLUSH`."""
        return rank_of(self._strength)

    @property
    def cards(self) -> tuple[Card, ...]:
        """The best five cards, most important first: pairs and trips before kickers, and a low ace last."""
        if not self._best:
            fives = [*combinations(self._given, 5)]
            five = fives[indexOf(map(hand_strength, fives), self._strength)]
            values = [HIGH_VALUES[card] for card in five]
            best = sorted(five, key=lambda card: (-values.count(HIGH_VALUES[card]), -HIGH_VALUES[card], card))
            if 14 in values and 2 in values and self.rank in (HandRank.STRAIGHT, HandRank.STRAIGHT_FLUSH):
                best.append(best.pop(0))
            self._best = tuple(best)
        return self._best

    @property
    def description(self) -> str:
        """The hand as a dealer calls it: "Fours full of Aces"."""
        return describe(self, ENGLISH)

    def __eq__(self, other: object) -> bool:
        return self._strength == other._strength if isinstance(other, HandValue) else NotImplemented

    def __lt__(self, other: "HandValue") -> bool:
        return self._strength < other._strength if isinstance(other, HandValue) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._strength)

    def __str__(self) -> str:
        return self.description

    def __repr__(self) -> str:
        return f"<HandValue {self.description}: {' '.join(card.code for card in self.cards)}>"


@lru_cache(maxsize=8192)  # hands of one strength are equal and have one name, and there are 7,462 strengths
def describe(hand: HandValue, say: Words) -> str:
    first, second, *_ = dict.fromkeys([HIGH_VALUES[card] for card in hand.cards])
    names = {"high": RANK_NAMES[first], "first": RANK_PLURALS[first], "second": RANK_PLURALS[second]}
    spelt = {key: say(name) for key, name in names.items()}
    if say.code == "en":  # in English the ranks are capitalised: "Fours full of Aces"
        spelt = {key: name.title() for key, name in spelt.items()}
    text = say(_DESCRIPTIONS[hand.rank], **spelt)
    return text[:1].upper() + text[1:]


def evaluate_hand(cards: Cards) -> HandValue:
    """Find the best five-card hand in five to seven cards.

    Args:
        cards: Five to seven different cards, as a list or as text.

    Returns:
        The hand's strength, category, best five cards and description. Results compare with `<` and `==`.

    Raises:
        CardError: If there are too few or too many cards, or one is unreadable, repeated or a joker.

    Examples:
        >>> from poker_ai import evaluate_hand
        >>> evaluate_hand("4s 4h 4d As Ah Kc 2d").description
        'Fours full of Aces'
    """
    return HandValue(cards)


def holdem(text: object = None, *ignored: object) -> int | None:
    """Find the strength of exactly seven cards in one strict spelling, without ever raising an error.

    Args:
        text: Seven different cards with single spaces between them, written like `4C 10D AS` in upper or
            lower case. A ten is `10`, not `T`.
        *ignored: Further arguments are accepted, and have no effect.

    Returns:
        The same number as `hand_strength`, or None for any other input.
    """
    if not isinstance(text, str):
        return None
    words = text.split(" ", 7)
    if len(words) != 7 or not all(map(_HOLDEM_CARD.fullmatch, words)):
        return None
    try:
        return hand_strength(text)
    except CardError:
        return None
