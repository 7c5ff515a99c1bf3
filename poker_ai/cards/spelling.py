"""Reading cards in every spelling, and writing them short."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, SupportsIndex

from poker_ai.cards.card import (
    CARDS,
    CODES,
    DECK_IDS,
    DECK_SIZE,
    RANK_LETTERS,
    RANK_WORDS,
    SUIT_GLYPHS,
    SUIT_LETTERS,
    SUIT_WORDS,
    Card,
)
from poker_ai.errors import CardError, quote

CardLike = str | SupportsIndex
Cards = str | Iterable[CardLike]

# Far more than any shoe holds. It stops an endless iterator from hanging the reader.
MAX_CARDS = 100_000
_MAX_TEXT = 20 * MAX_CARDS  # 20 characters fit the longest spelling of a card and a separator

_NUMBER_WORDS = ("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_RANKS = {
    word.lower(): rank
    for words in (RANK_LETTERS, RANK_WORDS, _NUMBER_WORDS, ("ace", "deuce", "trey"))
    for rank, word in enumerate(words)
}
_SUITS = {
    word: suit
    for words in (SUIT_LETTERS, SUIT_WORDS, [word[:-1] for word in SUIT_WORDS], SUIT_GLYPHS, "♤♡♧♢")
    for suit, word in enumerate(words)
}
_SHORT_RANKS = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_SHORT = (*(rank + suit for suit in SUIT_GLYPHS for rank in _SHORT_RANKS), *DECK_IDS[DECK_SIZE:])

USUAL_SPELLINGS = {
    name: card for names in (DECK_IDS, CODES, _SHORT) for name, card in zip(names, CARDS, strict=True)
}
_JOKERS = {name.lower(): card for name, card in USUAL_SPELLINGS.items() if card.joker}
_PLAIN_CHARACTERS = {
    **dict.fromkeys((0xFE0E, 0xFE0F), ""),  # variation selectors for a suit's text or emoji form
    **dict.fromkeys(map(ord, ",;|/()[]{}'\"‘’“”"), " "),
}
_OF = re.compile(r"[ -]of[ -]|(?<=[a-z0-9])of(?=spade|heart|club|diamond)", re.IGNORECASE)
_JOKER = re.compile(r"(?<=[kd])[ -]?(?=joker)", re.IGNORECASE)
_SUIT_APART = re.compile(r" (?=[♠♥♣♦♤♡♧♢])")
_FILLER = re.compile(r"\b(?:and|the)\b", re.IGNORECASE)
_ONE_CARD = re.compile(
    r"[a-z0-9]{1,5}_of_(?:spades|hearts|clubs|diamonds)|(?:black|red)_joker|(?:10|[2-9tjqka])[shcd♠♥♣♦♤♡♧♢]",
    re.IGNORECASE | re.ASCII,
)


def parse_card(card: CardLike) -> Card:
    """Read one card.

    Args:
        card: Text like `queen_of_spades`, `queen of spades`, `Qs`, `10h` or `Q♠`, in upper or lower case, or
            the card's number.

    Returns:
        The card.

    Raises:
        CardError: If `card` is not a card.

    Examples:
        >>> from poker_ai import parse_card
        >>> parse_card("queen of spades")
        <Card Qs>
    """
    return _read(card, "")


def parse_cards(cards: Cards) -> list[Card]:
    """Read several cards. Repeats and jokers are allowed.

    Args:
        cards: A list of anything that `parse_card` reads, or text with spaces, commas, brackets or nothing
            between the cards.

    Returns:
        The cards, in the order given.

    Raises:
        CardError: If an item is not a card. The message says which one.

    Examples:
        >>> from poker_ai import parse_cards
        >>> parse_cards("AsKh 10d")
        [<Card As>, <Card Kh>, <Card Td>]
    """
    items: Any = cards if type(cards) is list or type(cards) is tuple else _items(cards)
    try:
        return [item if type(item) is Card else USUAL_SPELLINGS[item] for item in items]
    except (KeyError, TypeError):
        return [
            CARDS[item] if type(item) is int and 0 <= item < DECK_SIZE else _read(item, f" (card {place})")
            for place, item in enumerate(items, 1)
        ]


def distinct_cards(cards: Cards, what: str = "cards") -> list[Card]:
    """Parse cards, and refuse a joker or a repeat. `what` is the name that an error gives the cards."""
    try:
        parsed = parse_cards(cards)
    except CardError as error:
        if what == "cards":
            raise
        raise CardError(f"{what}: {error}") from None
    if parsed and (len(set(parsed)) < len(parsed) or max(parsed) >= DECK_SIZE):
        prefix = "" if what == "cards" else f"{what}: "
        for place, card in enumerate(parsed, 1):
            if card.joker:
                raise CardError(f"{prefix}Card {place} is a joker, and hold'em is played without jokers.")
            first = parsed.index(card) + 1
            if first < place:
                raise CardError(f"{prefix}{card.code} is repeated: it is card {first} and card {place}.")
    return parsed


def short_card(card: CardLike) -> str:
    """Write a card as its rank and a suit symbol: `Q♠` for `queen_of_spades`.

    Args:
        card: A `Card`, a card's number, or a name like `queen_of_spades`.

    Returns:
        The short form. Text in another form, such as `Qs`, is returned unchanged, and so is a rank or a suit
        that is not recognised.

    Raises:
        CardError: If `card` is neither text nor the number of a card.
    """
    if not isinstance(card, str):
        return _SHORT[card if type(card) is Card else parse_card(card)]
    words = card.split("_of_") if "_of_" in card else re.split("_of_", card, flags=re.IGNORECASE)
    if len(words) != 2 or not all(words):
        return card
    rank, suit = _RANKS.get(words[0].lower()), _SUITS.get(words[1].lower())
    return (words[0] if rank is None else _SHORT_RANKS[rank]) + (
        words[1] if suit is None else SUIT_GLYPHS[suit]
    )


def short_hand(cards: Cards) -> str:
    """Write several cards as `short_card` does, with nothing between them.

    Args:
        cards: The cards, as a list or as text.

    Returns:
        Text like `A♠K♥`, for `["ace_of_spades", "king_of_hearts"]`.

    Raises:
        CardError: If `cards` is neither a list nor text, or an item is neither text nor the number of a card.
    """
    return "".join([short_card(card) for card in _items(cards)])


def _items(cards: object) -> list[Any]:
    if isinstance(cards, str):
        if len(cards) > _MAX_TEXT:
            raise CardError(f"Expected at most {MAX_CARDS:,} cards, not {len(cards):,} characters.")
        words = cards.replace(",", " ").split()
        if USUAL_SPELLINGS.keys() >= set(words):
            return words
        return [piece for word in _words(cards) for piece in _pieces(word)]
    try:
        if isinstance(cards, (bytes, bytearray, Mapping)) or not isinstance(cards, Iterable):
            raise TypeError
        each = iter(cards)
    except TypeError:
        raise CardError(f'Expected cards, as a list or as text like "As Kh", not {quote(cards)}.') from None
    items = list(islice(each, MAX_CARDS + 1))
    if len(items) > MAX_CARDS:
        raise CardError(f"Expected at most {MAX_CARDS:,} cards.")
    return items


def _words(text: str) -> list[str]:
    """Split text at its separators, keeping a card like `queen of spades` together as one word."""
    text = _SUIT_APART.sub("", " ".join(text.translate(_PLAIN_CHARACTERS).split()))
    return _FILLER.sub(" ", _OF.sub("_of_", _JOKER.sub("_", text))).split()


def _pieces(word: str) -> list[str]:
    """Split a word like `AsKh` into cards. An unreadable part stays whole, so that an error can quote it."""
    pieces: list[str] = []
    start, short_forms = 0, "_" not in word
    while start < len(word):
        found = _ONE_CARD.match(word, start)
        if found:
            end = found.end()
        elif len(word) - start == 1 and pieces:
            return [*pieces[:-1], pieces[-1] + word[start:]]  # `4DD` is one bad card
        else:
            end = start + 2 if short_forms and _ONE_CARD.match(word, start + 2) else len(word)
        pieces.append(word[start:end])
        start = end
    return pieces


def _read(card: object, place: str) -> Card:
    if type(card) is Card:
        return card
    if isinstance(card, str):
        found = USUAL_SPELLINGS.get(card)
        return _read_text(card, place) if found is None else found
    try:
        return CARDS[Card(card)]  # type: ignore[arg-type]
    except (CardError, TypeError):
        raise CardError(
            f'{quote(card)}{place} is not a card. Give text like "Qs", or a whole number from 0 to 53.'
        ) from None


def _read_text(text: str, place: str) -> Card:
    word = " ".join(_words(text)).lower()
    if word in _JOKERS:
        return _JOKERS[word]
    rank, long_form, suit = word.partition("_of_")
    if not long_form:
        rank, suit = word[:-1], word[-1:]
    if rank in _RANKS and suit in _SUITS:
        return CARDS[13 * _SUITS[suit] + _RANKS[rank]]
    if word in _RANKS or not (long_form or len(word) == 2 or (len(word) == 3 and rank.isdigit())):
        fault = 'its form should be a rank and then a suit, like "Qs", "10h" or "queen_of_spades"'
    elif rank not in _RANKS:
        ranks = "2 to 10, jack, queen, king and ace" if long_form else "2 to 10 (or T), J, Q, K and A"
        fault = f"{quote(rank if long_form else rank.upper())} is no rank. The ranks are {ranks}"
    else:
        fault = f"{quote(suit)} is no suit. The suits are {', '.join(SUIT_WORDS if long_form else 'shdc')}"
    raise CardError(f"{quote(text)}{place} is not a card: {fault}.")
