"""The card itself: a number in the order of the usual sprite sheet."""

import operator
from typing import SupportsIndex

from poker_ai.errors import CardError, quote

DECK_SIZE = 52

RANK_LETTERS = "A23456789TJQK"
RANK_WORDS = ("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")
SUIT_LETTERS = "shcd"
SUIT_WORDS = ("spades", "hearts", "clubs", "diamonds")
SUIT_GLYPHS = "♠♥♣♦"

DECK_IDS = (*(f"{rank}_of_{suit}" for suit in SUIT_WORDS for rank in RANK_WORDS), "black_joker", "red_joker")
CODES = (*(rank + suit for suit in SUIT_LETTERS for rank in RANK_LETTERS), "Xb", "Xr")
HIGH_VALUES = (14, *range(2, 14)) * 4 + (0, 0)


class Card(int):
    """A playing card, which is also an `int`. To make one from text, use `parse_card`.

    Args:
        number: 0 to 51 run from ace to king in spades, hearts, clubs and diamonds. 52 and 53 are the black
            and the red joker.

    Raises:
        CardError: If `number` is not a whole number from 0 to 53.
    """

    __slots__ = ()

    def __new__(cls, number: SupportsIndex) -> "Card":
        if isinstance(number, bool) or not hasattr(number, "__index__"):
            raise CardError(f"A Card is made from a number, not {quote(number)}. parse_card reads text.")
        index = operator.index(number)
        if not 0 <= index < len(CODES):
            raise CardError(f"{quote(index)} is not a card: they run from 0 to 51, and jokers are 52 and 53.")
        return super().__new__(cls, index)

    @property
    def joker(self) -> bool:
        """Whether the card is one of the two jokers."""
        return self >= DECK_SIZE

    @property
    def rank(self) -> int:
        """0 for an ace up to 12 for a king; -1 for a joker."""
        return -1 if self >= DECK_SIZE else self % 13

    @property
    def value(self) -> int:
        """1 for an ace up to 13 for a king; 0 for a joker."""
        return self.rank + 1

    @property
    def high_value(self) -> int:
        """2 for a two up to 14 for an ace; 0 for a joker."""
        return HIGH_VALUES[self]

    @property
    def suit(self) -> int:
        """0 to 3 for spades, hearts, clubs and diamonds; -1 for a joker."""
        return -1 if self >= DECK_SIZE else self // 13

    @property
    def color(self) -> str:
        """`red` or `black`. There is one joker of each."""
        return "red" if (self if self.joker else self.suit) % 2 else "black"

    @property
    def deck_id(self) -> str:
        """The name that events use: `queen_of_spades`, `10_of_hearts`."""
        return DECK_IDS[self]

    @property
    def code(self) -> str:
        """Two letters: `Qs`, `Th`."""
        return CODES[self]

    def __bool__(self) -> bool:
        return True  # otherwise `if card:` would skip the ace of spades, which is 0

    def __str__(self) -> str:
        return CODES[self]

    def __repr__(self) -> str:
        return f"<Card {CODES[self]}>"


CARDS = tuple(Card(number) for number in range(len(CODES)))
