"""Gestures that give a hand away, or that are meant to seem to."""

from collections.abc import Callable, Sequence

from poker_ai.cards import parse_cards
from poker_ai.hands import classify_starting_hand
from poker_ai.kernel import holding_index, rank_runouts

# What each gesture says when it is honest.
STRONG_TELLS = ("glances_at_chips", "leans_forward", "hands_tremble")
WEAK_TELLS = ("holds_breath", "rechecks_cards", "stares_you_down")

TELL_CHANCE = 0.35  # at each turn that it stays in the hand
MOST_RELIABLE = 0.9  # even the most honest player misleads sometimes
PLAIN_HONESTY = 0.8  # for a strategy that has no traits
STRONG_TIERS = ("premium", "strong")
STRONG_SHARE = 0.8  # a hand is strong if it beats this share of all holdings


def give_tell(
    hole_cards: Sequence[str], board: Sequence[str], honesty: float, rng: Callable[[], float]
) -> str | None:
    """A gesture, or None. At an honesty of 0.5 it says nothing, and below that it tends to lie."""
    if rng() >= TELL_CHANCE:
        return None
    truthful = rng() < 0.5 + (2 * honesty - 1) * (MOST_RELIABLE - 0.5)
    tells = STRONG_TELLS if is_strong(hole_cards, board) == truthful else WEAK_TELLS
    return tells[int(rng() * len(tells))]


def is_strong(hole_cards: Sequence[str], board: Sequence[str]) -> bool:
    if not board:
        return classify_starting_hand(hole_cards) in STRONG_TIERS
    cards = tuple(map(int, parse_cards(board)))
    levels = rank_runouts(cards, [[]]).levels[0]
    mine, others = levels[holding_index(*parse_cards(hole_cards))], levels[levels > 0]
    return bool((others < mine).mean() + (others == mine).mean() / 2 >= STRONG_SHARE)
