"""Peeks in a history. PHH has no action for one, so they go in a field of our own.

`p1 p2 Ks 3` says that the first player saw the second's king of spades once three choices had been made.
With `d` in place of `p2`, the cards are the board's, from its first.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from poker_ai.cards import CODES, parse_cards
from poker_ai.history.record import HandHistory

PEEKS = "_peeks"

_PEEK = re.compile(r"p([0-9]{1,2}) (?:d|p([0-9]{1,2})) ((?:[2-9TJQKA][shcd]){1,5}) ([0-9]{1,6})")


class RecordedPeek(NamedTuple):
    place: int
    of_place: int | None
    cards: list[int]
    choices: int


def format_peek(place: int, of_place: int | None, cards: Sequence[int], choices: int) -> str:
    whose = "d" if of_place is None else f"p{of_place + 1}"
    return f"p{place + 1} {whose} {''.join([CODES[card] for card in cards])} {choices}"


def peeks_in(history: HandHistory) -> Iterator[RecordedPeek]:
    """Yield the recorded peeks that agree with the cards. Another program may use the field differently."""
    written, holes = history.details.get(PEEKS), history.hole_cards
    for text in written if isinstance(written, list) else ():
        if isinstance(text, str) and (found := _PEEK.fullmatch(text)):
            place, of_place = int(found[1]) - 1, int(found[2]) - 1 if found[2] else None
            cards = [int(card) for card in parse_cards(found[3])]
            if of_place is None:
                is_true = len({*cards}) == len(cards) and not {*cards} & {
                    card for hole in holes for card in hole
                }
            else:
                is_true = (
                    place != of_place
                    and 0 <= of_place < len(holes)
                    and cards == holes[of_place][: len(cards)]
                )
            if 0 <= place < len(holes) and is_true:
                yield RecordedPeek(place, of_place, cards, int(found[4]))
