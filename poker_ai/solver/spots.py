"""One decision of a solution, with moves as the table's `Option`s and amounts in the caller's unit."""

import re
from collections.abc import Sequence

import numpy as np

from poker_ai.cards import CARDS, Cards, distinct_cards, short_hand
from poker_ai.errors import CardError, SolverError, quote
from poker_ai.kernel import holding_index
from poker_ai.solver.postflop import Numbers, Solver, meeting
from poker_ai.solver.tree import FOLDED, Node
from poker_ai.table import ActionType, Option

_WORDS = re.compile(r"\s*([a-z_ -]*?)(?:\s+to)?[\s:]*(\d+\.?\d*)?\s*")


class SolvedSpot:
    """One decision of a `Solution`: how the player to act plays each holding, and what each option is worth.

    `Solution.at` returns one. Its arrays list the holdings in the order of `HOLDINGS`.

    `exploitability` and `covers` are the solution's, unless this is a river that was solved after its turn.
    Then they are that river's own, in percent of its pot, against the ranges that reach it.
    """

    def __init__(self, solver: Solver, node: Node, unit: int, whole: Solver | None = None) -> None:
        """`whole` is the solver of the whole hand, where this street was solved as a part of it."""
        measured = whole or solver
        self.exploitability, self.covers = measured.exploitability(), measured.covers
        self.player = node.player
        """The player to act: 0 for the first of the two ranges, and 1 for the second."""
        self.board = [CARDS[card] for card in solver.board]
        self.pot, self.cost_to_call = _money(node.pot, unit), _money(node.cost, unit)
        self.options = options_at(node, unit)
        """The moves on offer, in the order of the columns of `table` and `values`."""
        self.all_in = _money(node.effective_stack, unit)
        """The total bet on this street that puts the shorter stack all-in."""
        held = solver.dealt[node.player][:, None]
        self.table: Numbers = solver.chances(node).T * held
        """[holding, option]: the chance of taking the option. All 0 for a holding outside the
        player's range.
        """
        self.values: Numbers = np.where(held, solver.values(node).T / unit, np.nan)
        """[holding, option]: the expected value in chips from here on, with best play afterwards.

        A fold is worth 0. A holding outside the player's range has NaN.
        """
        ranges = solver.ranges_at(node.line)
        both = ranges * np.maximum([meeting(ranges[1]), meeting(ranges[0])], 0)
        self.ranges: Numbers = both / np.maximum(both.sum(axis=1, keepdims=True), 1e-300)
        """[player, holding]: the chance that the player has that holding here. All 0 if play never
        gets here.
        """

    def __repr__(self) -> str:
        shares = ", ".join(f"{name_of(option)} {share:.0%}" for option, share in self.frequencies.items())
        return f"<SolvedSpot of player {self.player}: {shares}>"

    @property
    def frequencies(self) -> dict[Option, float]:
        """How often the player to act takes each option, over the whole range."""
        return self._by_option(self.ranges[self.player] @ self.table)

    def chances_of(self, hand: Cards) -> dict[Option, float]:
        """Look up the strategy for one hand.

        Args:
            hand: Two cards in the range of the player to act.

        Returns:
            The chance that the hand takes each option.

        Raises:
            CardError: If `hand` is not two different cards.
            SolverError: If the hand is not in the player's range.
        """
        return self._by_option(self.table[self._holding(hand)])

    def values_of(self, hand: Cards) -> dict[Option, float]:
        """Look up what each option is worth to one hand.

        Args:
            hand: Two cards in the range of the player to act.

        Returns:
            Each option's expected value in chips from here on, with best play afterwards. A fold is worth 0.

        Raises:
            CardError: If `hand` is not two different cards.
            SolverError: If the hand is not in the player's range.
        """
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


def options_at(node: Node, unit: int) -> tuple[Option, ...]:
    stay = ActionType.CALL if node.cost else ActionType.CHECK
    named = {FOLDED: Option(ActionType.FOLD), node.price: Option(stay)}
    return tuple([named.get(move) or Option(ActionType.RAISE, _money(move, unit)) for move in node.moves])


def name_of(option: Option) -> str:
    return option.action.value if option.raise_to is None else f"raise {option.raise_to}"


def move_named(word: object, node: Node, unit: int) -> int:
    """The move that a word stands for: "check", "bet 500", "raise to 2500", 500, "all-in" or an `Option`."""
    options = options_at(node, unit)
    text = " ".join([str(part) for part in word if part is not None]) if isinstance(word, tuple) else word
    found = _WORDS.fullmatch(str(text)[:100].lower()) if isinstance(text, (str, int, float)) else None
    fitting = _fitting(found[1], found[2], node, options, unit) if found else []
    if len(fitting) != 1:
        raise SolverError(
            f"{quote(word)} is not a move here. Choose from: {', '.join(map(name_of, options))}."
        )
    return fitting[0]


def _fitting(verb: str, amount: str | None, node: Node, options: Sequence[Option], unit: int) -> list[int]:
    try:
        action = ActionType(verb or "raise")
    except ValueError:
        return []
    if action is ActionType.ALL_IN:
        return [move for move in node.moves if move == node.effective_stack]
    action = ActionType.RAISE if action is ActionType.BET else action
    return [
        move
        for move, option in zip(node.moves, options, strict=True)
        if option.action is action and (amount is None or round(float(amount) * unit) == move)
    ]


def _money(chips: int, unit: int) -> float:
    return chips / unit if chips % unit else chips // unit
