"""Reading a range's text, as players and the usual tools write it."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np

from poker_ai.cards import distinct_cards, parse_cards
from poker_ai.errors import CardError, RangeError, quote
from poker_ai.kernel import HOLDINGS, holding_index
from poker_ai.kernel.layout import Doubles

# The order in which a range like `15%` takes its hands: by equity against three random hands, from 20 million
# sampled deals for each.
BEST_FIRST = """
    AA KK QQ JJ TT AKs 99 AQs AKo AJs KQs 88 ATs AQo KJs QJs KTs AJo KQo A9s QTs 77 ATo JTs KJo A8s K9s
    QJo A7s KTo Q9s A5s 66 A6s QTo J9s A9o A4s T9s K8s JTo A3s K7s A8o Q8s K9o A2s J8s K6s 55 T8s A7o
    98s Q9o K5s A5o J9o Q7s T9o A6o K4s A4o K8o J7s Q6s T7s K3s 97s 87s A3o 44 Q5s K7o K2s Q8o Q4s J8o
    A2o T8o K6o J6s 76s T6s 98o 86s Q3s 96s J5s K5o Q2s J4s 33 Q7o 65s K4o 75s J7o J3s T5s T7o 85s Q6o
    87o 97o 95s K3o T4s J2s 54s Q5o 64s T3s K2o 22 74s Q4o T2s 84s 76o J6o 94s 86o T6o 53s 96o 93s Q3o
    J5o 63s 43s 92s Q2o 73s J4o 65o 83s 75o 52s 82s 85o T5o J3o 95o 42s 54o 62s T4o J2o 72s 64o 32s T3o
    74o 84o T2o 94o 53o 93o 63o 43o 92o 73o 83o 52o 82o 42o 62o 72o 32o
"""
LEAST_LIKELY_PERCENT = 5  # a plain weight below this, as in AA:2, is a relative weight and no percentage

_LETTERS = "23456789tjqka"
_FORMS = "AsKs, AKs, AKo, AK, Axs, QQ+, A5s-A2s, 15% or random, each with an optional weight (AKs:0.5)"
_ANY = ("random", "any", "anytwo")
_NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)"
_CARD = "(?:10|[2-9tjqka])[shcd]"
_CLASSES = re.compile(r"([2-9tjqka])([2-9tjqkax])([so]?)(?:([+-])|-([2-9tjqka])?([2-9tjqka])([so]?))?")
_SHARE = re.compile(rf"(?:top)?(?:({_NUMBER})%?-)?({_NUMBER})%")
_TERM = re.compile(r"([^:@]*)([:@]?)(.*)")
_PLAIN_MARKS = str.maketrans(dict.fromkeys("‐‑‒–—−", "-") | dict.fromkeys(";'\"‘’“”", ","))
_LOOSE_SPACE = re.compile(
    r" (?=[-:@%]|\+ ?(?:,|$))|(?<=[-:@]) |(?<=\btop) |(?<=\bany) (?=two)", re.IGNORECASE
)
_CARDS_APART = re.compile(rf"(?<![^ ])({_CARD}) ({_CARD})(?![^ :@])", re.IGNORECASE)
_TAGGED = re.compile(r"\[([0-9.]{1,30})%?\](?:([^][]*)\[/(?:\1%?)?\])?")  # [50]AKs,AQs[/50]
_BRACKETED = re.compile(r"[(\[{]([^][(){}]*)[)\]}]([:@][^ ,]{1,30}(?![^ ,]))?")  # (AKs,AQs)@50


@lru_cache(maxsize=64)
def read_weights(text: str) -> Doubles:
    """Parse a range's text into a read-only array with a weight for each holding."""
    text = _LOOSE_SPACE.sub("", " ".join(text.translate(_PLAIN_MARKS).split()))
    terms = list(_terms(_BRACKETED.sub(_spread_weight, _TAGGED.sub(_as_bracketed, text))))
    if not terms:
        raise RangeError(f"The range is empty. Write {_FORMS}.")
    weights = np.zeros(len(HOLDINGS))
    heavy = out_of_one = ""  # the first term that may be a percentage, and the first on a scale of 0 to 1
    places: dict[str, Any] = {}  # caches each term's holdings, since a very long text must repeat its terms
    for term in terms:
        name, mark, number = _TERM.split(term)[1:4]
        if name not in places:
            places[name] = np.array(_holdings(name), np.intp)
        weights[places[name]] = weight = _weight(term, mark, number) if mark else 1.0
        is_bare = mark == ":" and not number.endswith("%")
        if is_bare and weight >= LEAST_LIKELY_PERCENT:
            heavy = heavy or term
        elif weight and not is_bare:
            out_of_one = out_of_one or term
    if heavy and out_of_one:
        raise RangeError(
            f"{quote(heavy)} beside {quote(out_of_one)} could be a percentage, or a multiple. "
            "For a percentage, write it as in :50% or :0.5. "
            "For relative weights, give every term a plain number, as in AA:2,KK:1."
        )
    weights.flags.writeable = False
    return weights


def _as_bracketed(tagged: re.Match[str]) -> str:
    percent, terms = tagged.groups()
    if terms is None:
        raise RangeError(f"{quote(tagged[0])} is not closed. Write it as in [50]AKs,AQs[/50].")
    return f"({terms}):{percent}%,"


def _spread_weight(group: re.Match[str]) -> str:
    return "," + "".join([f"{term}{group[2] or ''}," for term in _terms(group[1])])


def _terms(text: str) -> Iterator[str]:
    """Commas and spaces end a term, except between the two cards of one hand."""
    text = text.strip(", ")
    for part in [text] if _is_one_hand(text) else text.split(","):
        part = part.strip()
        yield from [part] if _is_one_hand(part) else _CARDS_APART.sub(r"\1\2", part).split()


def _is_one_hand(text: str) -> bool:
    if " " not in text and "," not in text:
        return False  # the question matters only if the caller might split the text at a separator
    name, _, number = _TERM.split(text)[1:4]
    return " " not in number and "," not in number and _card_count(name) == 2


def _card_count(word: str) -> int:
    try:
        return len(parse_cards(word))
    except CardError:
        return 0


def _weight(term: str, mark: str, number: str) -> float:
    try:
        weight = float(number.removesuffix("%"))
    except ValueError:
        weight = math.nan
    if not 0 <= weight < math.inf:
        fault = "is negative" if weight < 0 else "is infinite" if weight > 0 else "is not a number"
        raise RangeError(f"{quote(term)}: the weight {fault}. Give a number from 0 up, like :0.5 or :50%.")
    if mark == "@" and 0 < weight < 1 and not number.endswith("%"):
        raise RangeError(f"{quote(term)}: @ takes a percentage. For half, write @50 or :0.5.")
    # Abs turns -0.0 into 0.0, so that equal ranges hash alike.
    return abs(weight) / (100 if mark == "@" or number.endswith("%") else 1)


def _holdings(name: str) -> list[int]:
    if share := _SHARE.fullmatch(name.lower()):
        start, end = sorted(float(percent or 0) for percent in share.groups())
        if end > 100:
            raise RangeError(f"{quote(name)}: a share of all hands is at most 100%.")
        return [index for hand in _ranked()[_count_in(start) : _count_in(end)] for index in hand]
    word = name.lower().replace("10", "t")
    if word in _ANY:
        return list(range(len(HOLDINGS)))
    found = _CLASSES.fullmatch(word)
    if not found:
        return [_one_holding(name)]
    suits = found[3] or found[7] or ""
    return [index for high, low in _classes(name, found) for index in _class_holdings(high, low, suits)]


def _classes(name: str, found: re.Match[str]) -> list[tuple[int, int]]:
    """The high and the low rank of each starting hand in a term."""
    first, second, suits, onward, end_first, end_second, end_suits = found.groups("")
    if second == "x":
        if onward or end_second or first == "2":
            raise RangeError(f"{quote(name)}: x is any lower card, so it stands alone, as in Axs or Kxo.")
        return [(_LETTERS.index(first), low) for low in range(_LETTERS.index(first))]
    low, high = sorted(map(_LETTERS.index, (first, second)))
    if high == low and (suited := suits or end_suits):
        raise RangeError(f"{quote(name)}: a pair is neither suited nor offsuit. Leave out the {suited}.")
    if onward:
        lows = range(low + 1) if onward == "-" else range(low, 13 if high == low else high)
        return [(rank if high == low else high, rank) for rank in lows]
    if not end_second:
        return [(high, low)]
    end_low, end_high = sorted(map(_LETTERS.index, (end_first or _LETTERS[high], end_second)))
    lows = range(min(low, end_low), max(low, end_low) + 1)
    alike = {suits, end_suits} != {"s", "o"}
    if alike and end_first and high - low == end_high - end_low:
        return [(rank + high - low, rank) for rank in lows]
    if alike and high == end_high and high not in lows:
        return [(high, rank) for rank in lows]
    raise RangeError(f"{quote(name)}: the two ends must be alike, as in 99-66, A5s-A2s or T9s-65s.")


@cache
def _ranked() -> list[list[int]]:
    return [_holdings(name) for name in BEST_FIRST.split()]


def _count_in(percent: float) -> int:
    """How many of the best starting hands come nearest to that share of all holdings."""
    totals = np.cumsum([len(hand) for hand in _ranked()])
    return int(np.abs(totals - percent / 100 * len(HOLDINGS)).argmin()) + 1 if percent else 0


def _class_holdings(high: int, low: int, suits: str) -> list[int]:
    return [
        holding_index(13 * first + (high + 1) % 13, 13 * second + (low + 1) % 13)
        for first in range(4)
        for second in range(4)
        if (first < second if high == low else suits != ("o" if first == second else "s"))
    ]


def _one_holding(name: str) -> int:
    if _card_count(name) != 2:
        raise RangeError(f"{quote(name)} is not a hand or a range. Write {_FORMS}.")
    try:
        return holding_index(*distinct_cards(name))
    except CardError as error:
        raise RangeError(f"{quote(name)}: {error}") from None
