"""The fast paths: a hand's strength as one integer."""

from typing import Any

import numpy as np

from poker_ai import kernel
from poker_ai.cards import Card, Cards, distinct_cards
from poker_ai.errors import CardError


def hand_cards(cards: Cards) -> list[Card]:
    parsed = distinct_cards(cards)
    if not 5 <= len(parsed) <= 7:
        raise CardError(f"Expected 5 to 7 cards, received {len(parsed)}.")
    return parsed


def hand_strength(cards: Cards) -> int:
    return kernel.plain_strength(hand_cards(cards))


def hand_strengths(array: Any) -> Any:
    return np.array([hand_strength(row) for row in array], dtype=np.int32)
