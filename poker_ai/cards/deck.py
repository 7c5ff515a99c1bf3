"""Shuffling and dealing."""

import operator
import random
from collections.abc import Iterable, Iterator

from poker_ai.cards.card import CARDS, DECK_SIZE, Card
from poker_ai.errors import CardError, quote
from poker_ai.seeds import Seed, Stream, resolve_seed

MAX_DECKS = 1000

_DRAW_BITS = 512
# Shuffling one deck uses up 226 of those bits. A shoe of several decks needs more, and takes new bits before
# so few are left that a bias could be measured.
_RUNNING_LOW = 1 << 128


def draw_cards(stream: random.Random, count: int, pool: Iterable[int] = range(DECK_SIZE)) -> list[int]:
    """Return the first `count` cards of a uniform shuffle of `pool`. A larger count starts with the same
    cards.
    A seed must deal the same cards in every release, so never change what this returns.
    """
    cards = list(pool)
    size = len(cards)
    if not 0 <= count <= size:
        raise CardError(f"Cannot draw {quote(count)} cards from {size}.")
    bits = 0
    for place in range(count):
        if bits < _RUNNING_LOW:
            bits = stream.getrandbits(_DRAW_BITS)
        bits, other = divmod(bits, size - place)
        other += place
        cards[place], cards[other] = cards[other], cards[place]
    del cards[count:]
    return cards


class Deck:
    """One or more decks to shuffle and deal from. The cards are in order until they are shuffled.

    `len(deck)` counts the cards that are left, and iterating lists them from the top without dealing them.

    Args:
        decks: How many decks to combine, from 1 to 1,000.
        jokers: How many jokers each deck has, from 0 to 2.
        seed: A whole number or text that makes the shuffles repeatable. With None they are random.

    Raises:
        CardError: If `decks` or `jokers` is out of range.
        PokerError: If `seed` is not a valid seed.

    Examples:
        >>> from poker_ai import Deck
        >>> deck = Deck(seed=7).shuffle()
        >>> len(deck.deal(2)), len(deck)
        (2, 50)
    """

    def __init__(self, decks: int = 1, jokers: int = 0, seed: Seed | None = None) -> None:
        one_deck = CARDS[: DECK_SIZE + _count(jokers, "jokers", 0, 2)]
        self._cards = list(one_deck) * _count(decks, "decks", 1, MAX_DECKS)
        self._stream = Stream.of(resolve_seed(seed), "deck")

    def shuffle(self) -> "Deck":
        """Shuffle the cards that are left.

        Returns:
            This deck, so that calls can be chained.
        """
        self._cards = [CARDS[card] for card in draw_cards(self._stream, len(self._cards), self._cards)]
        return self

    def deal(self, n: int = 1) -> list[Card]:
        """Take cards off the top of the deck.

        Args:
            n: How many cards to take.

        Returns:
            The cards, in the order that they were dealt.

        Raises:
            CardError: If `n` is not a whole number from 0 to the number of cards left.
        """
        count = _count(n, "The number of cards to deal", 0, len(self._cards))
        dealt = self._cards[:count]
        del self._cards[:count]
        return dealt

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(tuple(self._cards))

    def __repr__(self) -> str:
        return f"<Deck of {len(self)} cards>"


def _count(value: int, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise CardError(f"{name} must be a whole number from {least} to {most}, not {quote(value)}.")
    return operator.index(value)
