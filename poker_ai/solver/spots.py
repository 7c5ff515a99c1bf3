"""One spot of a solution, in the table's words and the caller's money."""

import re
from collections.abc import Sequence

import numpy as np

from poker_ai.cards import CARDS, Cards, distinct_cards, short_hand
from poker_ai.errors import CardError, SolverError, quote
from poker_ai.kernel import holding_index
from poker_ai.solver.postflop import Numbers, Solver, meeting
from poker_ai.solver.tree import FOLDED, Fork
from poker_ai.table import ActionType, Option

_WORDS = re.compile(r"\s*([a-z_ -]*?)(?:\s+to)?[\s:]*(\d+\.?\d*)?\s*")


class SolvedSpot:
    """What the player to act does with each of `HOLDINGS`, and what each choice is worth to it.

    `table` and `values` are [holding, option]. A value is the chips that the holding expects from here on, if
    it then plays its best; a fold's is 0. It is NaN, and the chances are 0, for a holding not in his range.

    `exploitability` and `covers` are the solution's, unless this is a river that was solved after its turn.
    Then they are that river's own, in percent of its pot, against the ranges that come there.
    """

    def __init__(self, solver: Solver, fork: Fork, unit: int, whole: Solver | None = None) -> None:
        """`whole` is the solver of the whole hand, where this street was solved as a part of it."""
        measured = whole or solver
        self.exploitability, self.covers = measured.exploitability(), measured.covers
        self.player = fork.player
        self.board = [CARDS[card] for card in solver.board]
        self.pot, self.cost_to_call = _money(fork.pot, unit), _money(fork.cost, unit)
        self.options = options_at(fork, unit)
        self.all_in = _money(fork.reach, unit)  # the raise that leaves one of them nothing
        held = solver.dealt[fork.player][:, None]
        self.table: Numbers = solver.chances(fork).T * held
        self.values: Numbers = np.where(held, solver.values(fork).T / unit, np.nan)
        ranges = solver.ranges_at(fork.line)
        both = ranges * np.maximum([meeting(ranges[1]), meeting(ranges[0])], 0)
        self.ranges: Numbers = both / np.maximum(both.sum(axis=1, keepdims=True), 1e-300)
        """[player, holding]: the chance that he has it here. All 0 where the solution never comes."""

    def __repr__(self) -> str:
        shares = ", ".join(f"{name_of(option)} {share:.0%}" for option, share in self.frequencies.items())
        return f"<SolvedSpot of player {self.player}: {shares}>"

    @property
    def frequencies(self) -> dict[Option, float]:
        """How often his whole range takes each option."""
        return self._by_option(self.ranges[self.player] @ self.table)

    def chances_of(self, hand: Cards) -> dict[Option, float]:
        return self._by_option(self.table[self._holding(hand)])

    def values_of(self, hand: Cards) -> dict[Option, float]:
        return self._by_option(self.values[self._holding(hand)])

    def _by_option(self, figures: Numbers) -> dict[Option, float]:
        return dict(zip(self.options, figures.tolist(), strict=True))

    def _holding(self, hand: Cards) -> int:
        cards = distinct_cards(hand)
        if len(cards) != 2:
            raise CardError(f"Expected 2 cards, received {len(cards)}.")
        if not self.table[holding := holding_index(*cards)].any():
            raise SolverError(f"{short_hand(cards)} is not in the range of the player to act.")
        return holding


def options_at(fork: Fork, unit: int) -> tuple[Option, ...]:
    stay = ActionType.CALL if fork.cost else ActionType.CHECK
    named = {FOLDED: Option(ActionType.FOLD), fork.price: Option(stay)}
    return tuple([named.get(move) or Option(ActionType.RAISE, _money(move, unit)) for move in fork.moves])


def name_of(option: Option) -> str:
    return option.action.value if option.raise_to is None else f"raise {option.raise_to}"


def move_named(word: object, fork: Fork, unit: int) -> int:
    """The move that a word stands for: "check", "bet 500", "raise to 2500", 500, "all-in" or an `Option`."""
    options = options_at(fork, unit)
    text = " ".join([str(part) for part in word if part is not None]) if isinstance(word, tuple) else word
    found = _WORDS.fullmatch(str(text)[:100].lower()) if isinstance(text, (str, int, float)) else None
    fitting = _fitting(found[1], found[2], fork, options, unit) if found else []
    if len(fitting) != 1:
        raise SolverError(
            f"{quote(word)} is not a move here. Choose from: {', '.join(map(name_of, options))}."
        )
    return fitting[0]


def _fitting(verb: str, amount: str | None, fork: Fork, options: Sequence[Option], unit: int) -> list[int]:
    try:
        action = ActionType(verb or "raise")
    except ValueError:
        return []
    if action is ActionType.ALL_IN:
        return [move for move in fork.moves if move == fork.reach]
    action = ActionType.RAISE if action is ActionType.BET else action
    return [
        move
        for move, option in zip(fork.moves, options, strict=True)
        if option.action is action and (amount is None or round(float(amount) * unit) == move)
    ]


def _money(chips: int, unit: int) -> float:
    return chips / unit if chips % unit else chips // unit
