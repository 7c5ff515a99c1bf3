"""Cards, their spellings, and decks."""

from poker_ai.cards.card import CARDS, CODES, DECK_IDS, DECK_SIZE, HIGH_VALUES, Card
from poker_ai.cards.deck import Deck, draw_cards
from poker_ai.cards.spelling import (
    USUAL_SPELLINGS,
    CardLike,
    Cards,
    distinct_cards,
    parse_card,
    parse_cards,
    short_card,
    short_hand,
)

__all__ = [
    "CARDS",
    "CODES",
    "DECK_IDS",
    "DECK_SIZE",
    "HIGH_VALUES",
    "USUAL_SPELLINGS",
    "Card",
    "CardLike",
    "Cards",
    "Deck",
    "distinct_cards",
    "draw_cards",
    "parse_card",
    "parse_cards",
    "short_card",
    "short_hand",
]
