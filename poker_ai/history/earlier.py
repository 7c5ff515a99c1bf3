"""The hands that a file already holds, which a writer must keep.

In each function `target` is the file's real path, and `name` is what messages call it.
"""

import os
import re
from collections import Counter
from collections.abc import Hashable

from poker_ai.errors import HistoryError
from poker_ai.files.reading import read_text
from poker_ai.history.amounts import UNKNOWN_STACK
from poker_ai.history.reading import MAX_FILE_BYTES, parse_histories, tables_in
from poker_ai.history.record import HandHistory

_HEADER = re.compile(r"""^[ \t]*\[[ \t]*['"]?([0-9]{1,18})['"]?[ \t]*\]""", re.MULTILINE)
_ANY_TABLE = re.compile(r"^[ \t]*\[", re.MULTILINE)
_VARIANT = re.compile(r"^[ \t]*variant[ \t]*=", re.MULTILINE)
_IN_EVERY_HAND = {"variant", "antes", "starting_stacks", "actions"}
_TO_REPLACE = "Choose another name, or pass replace=True to write over it."


def text_to_add_to(target: str, name: str) -> tuple[str, int]:
    """Return the file's text, ready for more hands to be appended, and the number of its last hand.

    Only that hand is parsed, so that adding to a long history is quick.
    """
    text = _text_of(target)
    if not text:
        return "", 0
    text = text.rstrip("\n") + "\n\n"
    hands = len(_VARIANT.findall(text))
    if not hands:
        if _has_only_comments(text):
            return text, 0
        raise HistoryError(f"{name}: is not a hand history. Save to another name.")
    headers = [(header.start(), int(header[1])) for header in _HEADER.finditer(text)]
    _check_last_hand(text, headers[-1][0] if headers else 0, name)
    if not _ANY_TABLE.search(text):  # one hand with no header
        text = f"[1]\n{text}"
    return text, max([hands, *(number for _, number in headers)])


def play_of(history: HandHistory) -> Hashable:
    """Return a key that identifies a hand by its stacks, cards and bets, ignoring names and comments."""
    unit = 10**history.decimals
    stacks = [None if stack == UNKNOWN_STACK else stack / unit for stack in history.starting_stacks]
    actions = [(a.verb, a.place, tuple(a.cards), a.raise_to / unit) for a in history.actions if a.verb]
    return *stacks, *actions


def check_none_dropped(target: str, name: str, plays: Counter[Hashable]) -> None:
    """Raise `HistoryError` if the file cannot be read, or holds a hand that is not among `plays`."""
    text = _text_of(target)
    if _has_only_comments(text):
        return
    try:
        dropped = (Counter(map(play_of, parse_histories(text, name))) - plays).total()
    except HistoryError as failure:
        raise HistoryError(f"{failure} Writing over the file could lose hands. {_TO_REPLACE}") from None
    if dropped:
        hands = "a hand that is" if dropped == 1 else f"{dropped:,} hands that are"
        raise HistoryError(f"{name}: holds {hands} not among those to write. {_TO_REPLACE}")


def _text_of(target: str) -> str:
    text = read_text(target, MAX_FILE_BYTES, HistoryError) if os.path.exists(target) else ""
    return text if text.strip("\0 \t\n") else ""  # a power cut can leave zeros


def _has_only_comments(text: str) -> bool:
    return not re.search(r"^[ \t]*[^#\s]", text, re.MULTILINE)


def _check_last_hand(text: str, start: int, name: str) -> None:
    """Raise `HistoryError` if the last hand is cut short: a reader would never reach hands added after it."""
    # The whole text is the second try, since what looks like the last header may be inside a string.
    if not (_ends_in_a_whole_hand(text[start:]) or (start and _ends_in_a_whole_hand(text))):
        line = text.count("\n", 0, start) + 1
        raise HistoryError(
            f"{name}: its last hand is cut short or damaged, so no hand can be added after it. "
            f"Mend or remove what is there from line {line:,} on, or save to another name."
        )


def _ends_in_a_whole_hand(text: str) -> bool:
    try:
        *_, (_, fields) = tables_in(text, "")
    except HistoryError:
        return False
    return fields.keys() >= _IN_EVERY_HAND
