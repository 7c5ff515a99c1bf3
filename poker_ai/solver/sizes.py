"""Reading bet and raise sizes, as this solver's users and those of other solvers write them."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Number
from typing import Any, NamedTuple

from poker_ai.errors import SolverError, quote
from poker_ai.solver.tree import BetSizes

GivenSizes = float | str | Sequence[float | str]

MOST_SIZES = 20
LARGEST = 10_000  # pots, or times the bet
# A number with no unit means pots if it is at most MOST_POTS, and percent if it is at least LEAST_PERCENT.
# Hardly anybody bets 5% of the pot, or 20 pots.
MOST_POTS, LEAST_PERCENT = 5, 20

_ALL_IN_WORDS = ("a", "allin", "all-in", "all_in")
_FORMS = 'takes sizes like 33,75 (percent), 0.5,1 (pots), 150%, 2.5x, a (all-in) or "none"'


class Size(NamedTuple):
    """A size: `amount` times the pot, or if `of_the_bet` is set, a raise to `amount` times the bet faced."""

    amount: float
    of_the_bet: bool = False


ALL_IN = Size(math.inf)


def read_bets(given: object) -> tuple[Size, ...]:
    """Read bet sizes. There is no bet to multiply yet, so `2.5x` means 2.5 times the pot."""
    return tuple([Size(size.amount) for size in _read(given)])


def read_raises(given: object) -> tuple[Size, ...]:
    sizes = _read(given)
    for amount, of_the_bet in sizes:
        if of_the_bet and amount <= 1:
            raise SolverError(
                f"has {amount:g}x, but a raise is to more than 1x the bet. "
                f"For that part of the pot, write {100 * amount:g}%."
            )
    return sizes


def bet_sizes(bets: Sequence[Size], raises: Sequence[Size]) -> BetSizes:
    return BetSizes(
        tuple([size.amount for size in bets]),
        tuple([size.amount for size in raises if not size.of_the_bet]),
        multiples=tuple([size.amount for size in raises if size.of_the_bet]),
    )


def _read(given: object) -> tuple[Size, ...]:
    """Read a list of sizes. Each error message is written to follow the name of the argument or flag."""
    terms = [_term(word) for word in _words(given)]
    plain_unit = _unit_of([amount for amount, mark in terms if not mark])
    sizes = []
    for amount, mark in terms:
        size = Size(amount / 100 if (mark or plain_unit) == "%" else amount, mark == "x")
        if size.amount > LARGEST and mark != "a":
            raise SolverError(
                f"has {amount:g}{mark}, past the limit of {LARGEST:,} pots. For all-in, write a."
            )
        sizes.append(size)
    return tuple(sizes)


def _words(given: object) -> list[object]:
    words: list[object]
    if isinstance(given, str):
        text = re.sub(r" (?=[%x])|(?<=\ball) (?=in\b)", "", " ".join(given.lower().split()))
        words = [] if text == "none" else [*text.replace(",", " ").replace(";", " ").split()]
    elif isinstance(given, Iterable) and not isinstance(given, (bytes, Mapping)):
        words = [word for word, _ in zip(given, range(MOST_SIZES + 1), strict=False)]
    else:
        words = [given]
    if len(words) > MOST_SIZES:
        raise SolverError(f"takes at most {MOST_SIZES} sizes.")
    return words


def _term(word: Any) -> tuple[float, str]:
    """A size's number, and its mark: %, x, a for all-in, or none."""
    number, mark = word, ""
    if isinstance(word, str):
        text = word.strip().lower()
        if text in _ALL_IN_WORDS:
            return math.inf, "a"
        number, mark = (text[:-1], text[-1]) if text.endswith(("%", "x")) else (text, "")
    try:
        is_a_number = isinstance(number, (str, Number)) and not isinstance(number, bool)
        amount = float(number) if is_a_number else math.nan
    except (TypeError, ValueError, OverflowError):
        amount = math.nan
    if not 0 < amount < math.inf:
        raise SolverError(f"{_FORMS}, each above 0, not {quote(word)}.")
    return amount, mark


def _unit_of(numbers: list[float]) -> str:
    """Return the unit of a list's plain numbers: "%", or "" for pots. Ambiguous numbers follow the others."""
    if not numbers:
        return ""
    least, most = min(numbers), max(numbers)
    in_pots, in_percent = least <= MOST_POTS, most >= LEAST_PERCENT
    if in_pots and in_percent:
        raise SolverError(
            f"has {least:g}, which looks like pots, and {most:g}, which looks like percent. "
            "Write each with a % sign, where 100% is the pot."
        )
    if not (in_pots or in_percent):
        raise SolverError(
            f"has {least:g}, which could be percent or pots. "
            f"Write {least:g}%, or {100 * least:g}% for {least:g} pots."
        )
    return "%" if in_percent else ""
