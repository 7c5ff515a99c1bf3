"""Every five-card combination of a hand, with its flags, key cards and kickers."""

from functools import cache
from itertools import combinations
from typing import Any

from poker_ai.cards import CODES, DECK_SIZE, HIGH_VALUES, Card, Cards, distinct_cards
from poker_ai.errors import CardError, PokerError, quote
from poker_ai.hands.shapes import FLAGS, LOW_ACE, SUIT_FLAGS, Shape, shape_of

MAX_CARDS = 20

_KEY_ORDER = tuple(-4 * HIGH_VALUES[card] + "shdc".index(CODES[card][1]) for card in range(DECK_SIZE))
_VALUES = {code[0]: value for code, value in zip(CODES[:13], HIGH_VALUES, strict=False)}

# Adding up the counters of five cards counts their suits and values at once. The low 12 bits have three bits
# for each suit, and the bits above them have three for each value.
_SUIT_BITS = 12
_SUITS = (1 << _SUIT_BITS) - 1
_COUNTERS = tuple(
    1 << 3 * (card // 13) | 1 << _SUIT_BITS + 3 * HIGH_VALUES[card] for card in range(DECK_SIZE)
)
_LONGEST_SUIT = {
    s | h << 3 | c << 6 | (5 - s - h - c) << 9: max(s, h, c, 5 - s - h - c)
    for s in range(6)
    for h in range(6 - s)
    for c in range(6 - s - h)
}


class _Shapes(dict[int, Shape]):
    """A cache of shapes. A key has three bits for each value's count, and the longest suit's length
    lowest.
    """

    def __init__(self, strict: bool) -> None:
        self._strict = strict

    def __missing__(self, key: int) -> Shape:
        values = tuple([value for value in range(14, 1, -1) for _ in range(key >> 3 * value & 7)])
        shape = self[key] = shape_of(values, key & 7, self._strict)
        return shape


_SHAPES = _Shapes(strict=False), _Shapes(strict=True)


class _Flag:
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, entry: "HandAnalysis | None", owner: type | None = None) -> bool:
        return entry is not None and self._name in entry._shape


class HandAnalysis:
    """What one combination of five cards makes or draws to, as `analyze_hand` returns it.

    Each of the 27 `is_…` attributes is a flag that is True or False. Top, middle and bottom say where a pair
    or trips ranks among these five cards, and a wheel is a straight from the ace to the five. `key_cards` and
    `kicker_cards` give the cards behind each flag.
    """

    __slots__ = ("_key", "_shape")

    is_royal_flush = _Flag()
    is_straight_flush = _Flag()
    is_four_of_a_kind = _Flag()
    is_full_house = _Flag()
    is_flush = _Flag()
    is_straight = _Flag()
    is_three_of_a_kind = _Flag()
    is_two_pair = _Flag()
    is_pair = _Flag()
    is_high_card = _Flag()
    is_top_pair = _Flag()
    is_middle_pair = _Flag()
    is_bottom_pair = _Flag()
    is_top_three_of_a_kind = _Flag()
    is_middle_three_of_a_kind = _Flag()
    is_bottom_three_of_a_kind = _Flag()
    is_top_and_middle_pair = _Flag()
    is_top_and_bottom_pair = _Flag()
    is_middle_and_bottom_pair = _Flag()
    is_flush_draw = _Flag()
    is_backdoor_flush_draw = _Flag()
    is_open_ended_straight_draw = _Flag()
    is_inside_straight_draw = _Flag()
    is_straight_draw = _Flag()
    is_straight_wheel = _Flag()
    is_open_ended_straight_draw_wheel = _Flag()
    is_inside_straight_draw_wheel = _Flag()

    def __init__(self, key: str, shape: Shape) -> None:
        self._key = key
        self._shape = shape

    @property
    def key_cards(self) -> dict[str, list[str]]:
        """For each flag, the codes of the cards that make it true."""
        return {flag: self._split(flag)[0] if flag in self._shape else [] for flag in FLAGS}

    @property
    def kicker_cards(self) -> dict[str, list[str]]:
        """For each true flag, the codes of the other cards."""
        return {flag: self._split(flag)[1] if flag in self._shape else [] for flag in FLAGS}

    def to_wire(self) -> dict[str, Any]:
        """Convert the analysis for sending as JSON.

        Returns:
            A dict of the flags, `keyCards` and `kickerCards`, with every name in camelCase.
        """
        return {
            **{_camel_case(flag): flag in self._shape for flag in FLAGS},
            "keyCards": {_camel_case(flag): codes for flag, codes in self.key_cards.items()},
            "kickerCards": {_camel_case(flag): codes for flag, codes in self.kicker_cards.items()},
        }

    def _split(self, flag: str) -> tuple[list[str], list[str]]:
        rest = self._key.split(", ")
        if flag in SUIT_FLAGS:
            # A suit with three or more cards always sorts into the middle.
            suit = sorted(code[1] for code in rest)[2]
            return [code for code in rest if code[1] == suit], [code for code in rest if code[1] != suit]
        key = []
        for value in self._shape[flag]:
            wanted = _VALUES["A"] if value == LOW_ACE else value
            key.append(rest.pop([_VALUES[code[0]] for code in rest].index(wanted)))
        return key, rest

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, HandAnalysis):
            return NotImplemented
        return self._key == other._key and self._shape == other._shape

    def __hash__(self) -> int:
        return hash(self._key)

    def __repr__(self) -> str:
        return f"<HandAnalysis {self._key}: {', '.join(flag for flag in FLAGS if flag in self._shape)}>"


@cache
def _camel_case(flag: str) -> str:
    return "is" + flag[2:].title().replace("_", "")


def analyze_hand(cards: Cards, strict: bool = True) -> dict[str, HandAnalysis]:
    """Analyse every combination of five cards in a hand.

    Args:
        cards: 5 to 20 different cards.
        strict: If True, only the strongest made hand of each combination is flagged, and a flush has no
            straight draws. If False, a straight flush is also a flush and a straight.

    Returns:
        A `HandAnalysis` for each combination, under a key like `"As, Ah, Kd, Kc, Qs"`.

    Raises:
        CardError: If there are too few or too many cards, or one is unreadable, repeated or a joker.
        PokerError: If `strict` is not True or False.

    Examples:
        >>> from poker_ai import analyze_hand
        >>> analyze_hand("As Ah Kd Kc Qs")["As, Ah, Kd, Kc, Qs"].is_two_pair
        True
    """
    hand = distinct_cards(cards)
    if len(hand) < 5:
        raise CardError(f"Expected at least 5 cards, received {len(hand)}")
    if len(hand) > MAX_CARDS:
        raise CardError(f"Expected at most {MAX_CARDS} cards, received {len(hand)}")
    if strict not in (True, False):
        raise PokerError(f"strict is True or False, not {quote(strict)}.")
    hand.sort(key=_KEY_ORDER.__getitem__)
    shapes = _SHAPES[bool(strict)]
    keys = map(", ".join, combinations([CODES[card] for card in hand], 5))
    counts = map(sum, combinations([_COUNTERS[card] for card in hand], 5))
    return {
        key: HandAnalysis(key, shapes[count >> _SUIT_BITS | _LONGEST_SUIT[count & _SUITS]])
        for key, count in zip(keys, counts, strict=True)
    }


class HandEvaluator:
    """Runs `analyze_hand`, and keeps the result in `evaluation`.

    Args:
        cards: 5 to 20 different cards.
        strict: Whether to flag only the strongest made hand, as in `analyze_hand`.

    Raises:
        CardError: If there are too few or too many cards, or one is unreadable, repeated or a joker.
        PokerError: If `strict` is not True or False.
    """

    def __init__(self, cards: Cards, strict: bool = True) -> None:
        self.cards: list[Card] = distinct_cards(cards)
        self.strict = strict
        self.evaluation = analyze_hand(self.cards, strict)
        """The `HandAnalysis` of each combination of five cards, as `analyze_hand` returns them."""

    def __repr__(self) -> str:
        return f"HandEvaluator({' '.join(card.code for card in self.cards)!r}, strict={self.strict})"
