"""The lines of a history's `actions`."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple

from poker_ai.cards import CODES, distinct_cards
from poker_ai.errors import HistoryError, PokerError, quote
from poker_ai.history.amounts import WrittenAmount, format_amount, read_amount

Verb = Literal["dh", "db", "f", "cc", "cbr", "sm", "muck", ""]
KnownCards = tuple[int | None, ...]

CHOICES = ("f", "cc", "cbr")

_PLAYER = re.compile(r"p([0-9]{1,3})")
_NUMBER = re.compile(r"([0-9]{1,3}(,[0-9]{3})+|[0-9]+)(\.[0-9]*)?(e[+-]?[0-9]{1,2})?|\.[0-9]+")
_UNKNOWN = re.compile(r"\?[?shcd]|[2-9tjqka]\?")
_FORMS = "d dh p1 AsKs, d db 2c7dTs, p1 f, p1 cc, p1 cbr 300 or p1 sm AsKs"


class UnplayableHand(HistoryError):
    """A hand with an action that makes no sense, or that the rules do not allow."""


class HistoryAction(NamedTuple):
    """One line. `place` counts from 0 for p1, and an unknown card is None. An empty line has no verb."""

    verb: Verb
    place: int = 0
    cards: KnownCards = ()
    raise_to: int = 0
    note: str = ""


@lru_cache(maxsize=8192)
def parse_action(line: str) -> tuple[HistoryAction, WrittenAmount]:
    """Return the action, and a raise's amount as written. Converting that to chips needs the whole hand."""
    text, _, note = line.partition("#")
    note = note.strip()
    match text.lower().split():
        case []:
            return HistoryAction("", note=note), 0
        case ["d", "dh", player, *cards] if cards:
            return HistoryAction("dh", _place(player), _cards(cards), note=note), 0
        case ["d", "db", *cards] if cards:
            return HistoryAction("db", 0, _cards(cards), note=note), 0
        case [player, "f"]:
            return HistoryAction("f", _place(player), note=note), 0
        case [player, "cc"]:
            return HistoryAction("cc", _place(player), note=note), 0
        case [player, "cbr", amount]:
            if not _NUMBER.fullmatch(amount):
                raise HistoryError(f"{quote(amount)} is no amount. Write it as in 300 or 2.50.")
            size = read_amount(Decimal(amount.replace(",", "")), "the amount")
            return HistoryAction("cbr", _place(player), note=note), size
        case [player, "sm"]:
            return HistoryAction("muck", _place(player), note=note), 0
        case [player, "sm", *cards]:
            return HistoryAction("sm", _place(player), () if cards == ["-"] else _cards(cards), note=note), 0
    raise HistoryError(f"this is no hold'em action. They read {_FORMS}.")


def format_action(action: HistoryAction, decimals: int) -> str:
    player = f"p{action.place + 1}"
    cards = "".join(["??" if card is None else CODES[card] for card in action.cards])
    match action.verb:
        case "dh":
            text = f"d dh {player} {cards}"
        case "db":
            text = f"d db {cards}"
        case "cbr":
            text = f"{player} cbr {format_amount(action.raise_to, decimals)}"
        case "sm":
            text = f"{player} sm {cards or '-'}"
        case "muck":
            text = f"{player} sm"
        case verb:
            text = verb and f"{player} {verb}"
    return f"{text} # {action.note}".lstrip() if action.note else text


def unplayable(where: str, number: int, line: str, cause: PokerError | str) -> UnplayableHand:
    return UnplayableHand(f"{where}: action {number}, {quote(line)}: {cause}")


def _place(word: str) -> int:
    found = _PLAYER.fullmatch(word)
    if not found or not int(found[1]):
        raise HistoryError(f"{quote(word)} is no player. They are p1, p2 and so on.")
    return int(found[1]) - 1


def _cards(words: list[str]) -> KnownCards:
    cards: list[int | None] = []
    for known in _UNKNOWN.split(" ".join(words)):
        cards += [*distinct_cards(known), None] if known.strip() else [None]
    if len(cards) == 1:
        raise HistoryError("it names no card. One that is not known is written ??.")
    return tuple(cards[:-1])
