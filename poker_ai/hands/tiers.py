"""Rough guides for a simple strategy: starting-hand tiers, and a win chance for each category."""

from poker_ai.cards import CODES, HIGH_VALUES, Cards, distinct_cards
from poker_ai.errors import CardError, PokerError, quote, suggest
from poker_ai.hands.evaluation import HandRank, rank_of
from poker_ai.hands.strength import hand_strength

# The tiers follow Sklansky's groups. Premium is group 1 and AKo, strong is groups 2 and 3, moderate is 4 to
# 6, and weak is 7 and 8 with the offsuit aces that Sklansky omits.
_TIERS = {
    "premium": "AA KK QQ JJ AKs AKo",
    "strong": "TT 99 AQs AJs ATs KQs KJs QJs JTs AQo",
    "moderate": "88 77 66 55 A9s A8s A7s A6s A5s A4s A3s A2s KTs K9s QTs Q9s J9s J8s T9s T8s 98s 97s 87s 86s "
    "76s 75s 65s 54s AJo ATo KQo KJo KTo QJo QTo JTo",
    "weak": "44 33 22 K8s K7s K6s K5s K4s K3s K2s Q8s J7s T7s 96s 85s 74s 64s 53s 43s 42s 32s A9o A8o A7o "
    "A6o A5o A4o A3o A2o K9o Q9o J9o J8o T9o T8o 98o 87o 76o 65o 54o",
}
_TIER_OF = {hand: tier for tier, hands in _TIERS.items() for hand in hands.split()}

# A rough win chance for each HandRank. These ignore kickers and the board; `calculate_equity` does not.
_ROUGH_EQUITIES = (0.10, 0.35, 0.55, 0.68, 0.78, 0.85, 0.93, 0.97, 0.99, 1.0)


def starting_hand_name(first: int, second: int) -> str:
    """`AKs`, `T9o` or `77`."""
    if HIGH_VALUES[first] < HIGH_VALUES[second]:
        first, second = second, first
    (high, high_suit), (low, low_suit) = tuple(CODES[first]), tuple(CODES[second])
    return high + low + ("" if high == low else "s" if high_suit == low_suit else "o")


def classify_starting_hand(cards: Cards) -> str:
    """Put two hole cards in a tier, based on Sklansky's groups of starting hands.

    Args:
        cards: The hole cards.

    Returns:
        `premium`, `strong`, `moderate`, `weak` or `trash`. Fewer than two cards are `trash`.

    Raises:
        CardError: If there are more than two cards, or one is unreadable, repeated or a joker.
    """
    hole = distinct_cards(cards)
    if len(hole) > 2:
        raise CardError(f"A starting hand is 2 cards, not {len(hole)}.")
    return _TIER_OF.get(starting_hand_name(*hole), "trash") if len(hole) == 2 else "trash"


def equity_for_rank(rank: HandRank | str) -> float:
    """Look up a rough chance of winning for a category of hand, ignoring kickers and the board.

    Args:
        rank: A `HandRank`, or its name as events spell it, such as `full_house`.

    Returns:
        A fixed figure, from 0.1 for a high card to 1 for a royal flush.

    Raises:
        PokerError: If `rank` is not a category of hand.
    """
    try:
        return _ROUGH_EQUITIES[HandRank[rank.upper()] if isinstance(rank, str) else HandRank(rank)]
    except (KeyError, ValueError):
        names = (known.name.lower() for known in HandRank)
        raise PokerError(f"{quote(rank)} is not a hand rank. {suggest(rank, names)}") from None


def estimate_equity(hole: Cards, community: Cards) -> float:
    """Estimate the chance of winning from the made hand's category alone. For real odds use
    `calculate_equity`.

    Args:
        hole: The hole cards.
        community: The cards on the board.

    Returns:
        `equity_for_rank` of the best hand, or 0 if there are fewer than five cards in all.

    Raises:
        CardError: If there are more than seven cards, or one is unreadable, repeated or a joker.
    """
    cards = distinct_cards(distinct_cards(hole, "hole") + distinct_cards(community, "community"))
    return _ROUGH_EQUITIES[rank_of(hand_strength(cards))] if len(cards) >= 5 else 0.0
