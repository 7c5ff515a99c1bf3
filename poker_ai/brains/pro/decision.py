"""A seat's policy for one turn, in the menu's own words. A personality acts on it, and a plug-in may."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from poker_ai.brains.answers import ALL_IN, BET, FOLD, RAISE, make_legal, read_action
from poker_ai.brains.holdings import Floats, possible
from poker_ai.brains.picks import weighted_pick
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.equity import equity_of
from poker_ai.brains.pro.line.spot import FLOP, Line
from poker_ai.brains.pro.prices import Prices
from poker_ai.brains.pro.reads import Read
from poker_ai.brains.pro.reasons.explaining import Explanation, Figures
from poker_ai.brains.pro.reasons.readings import range_readings
from poker_ai.brains.pro.streets import SeatRange
from poker_ai.brains.sentences import reason_for
from poker_ai.errors import StrategyError, quote
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.protocol.reasoning import Decision, Purpose
from poker_ai.table import ActionType, Option

RAISE_WORDS = (BET, RAISE, ALL_IN)


@dataclass(frozen=True, eq=False, repr=False)
class Policy:
    """What a personality would do here with every holding. `table` does not depend on its own cards."""

    _rows: dict[Option, list[int]]  # the rows of `_choice` that each option stands for
    _choice: Choices
    _line: Line
    _menu: Sequence[ActionType]
    _context: NpcContext
    _cards: tuple[int, ...]  # its own two, then the board
    _read: Read | None  # on the wager that it faces
    _ungrudging: Prices  # what its prices would be with no grudge
    _with_size: Callable[[float], tuple["Policy", int]]  # with another size on its menu, and that size's row

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """Each move that it might make."""
        return tuple(self._rows)

    @cached_property
    def table(self) -> Floats:
        """[holding, option]: the chance of each option, for each of `HOLDINGS`. A row sums to 1."""
        chances = self._choice.chances
        columns = np.array([chances[rows].sum(axis=0) for rows in self._rows.values()])
        return self._choice.turn.street.for_all_holdings(columns).T

    @property
    def row(self) -> dict[Option, float]:
        """The chance of each option with the cards that it holds."""
        chances = self._choice.chances[:, self._held].tolist()
        return {
            option: sum([chances[row] for row in rows]) / sum(chances) for option, rows in self._rows.items()
        }

    @property
    def probabilities(self) -> dict[str, float]:
        """The same by action, whatever the size."""
        chances: dict[str, float] = {}
        for (action, _), chance in self.row.items():
            chances[action.value] = min(chances.get(action.value, 0.0) + chance, 1.0)
        return chances

    @property
    def values(self) -> dict[Option, float]:
        """The chips that its own hand expects from here on, for each option. A fold is worth 0."""
        return {option: max([self._values[row] for row in rows]) for option, rows in self._rows.items()}

    @property
    def values_estimated(self) -> bool:
        """False only if every value was solved or counted, in a hand whose moves were told."""
        turn = self._choice.turn
        counted = turn.call_is_exact and len(turn.spot.opponents) == 1 and not any(turn.sizes)
        is_exact = (turn.is_solved and not self._choice.replies) or (counted and not turn.spot.has_prizes)
        return not is_exact or self._line.guessed

    def value_of(self, action: str, raise_to: float | None = None) -> float:
        """The value of any move, in any size. One that is not legal is made legal first."""
        if (wanted := action_named(action)) is FOLD:
            return 0.0
        option = Option(*make_legal(wanted, raise_to, self._menu, self._context))
        if option in self._rows:
            return self.values[option]
        turn = self._choice.turn
        if option.action not in RAISE_WORDS or not any(turn.sizes):
            return self._values[FOLDS if option.action is FOLD else STAYS]
        if option.raise_to is None:
            return self._values[-1] if option.action is ALL_IN else max(self._values[RAISES:])
        other, row = self._with_size(option.raise_to)
        return other._values[row]

    @cached_property
    def equity(self) -> float:
        """Its hand's chance of winning against the ranges that it has read."""
        return equity_of(self._choice.turn, self._cards[:2])

    @property
    def own_range(self) -> Floats:
        """The chance of each of `HOLDINGS` for itself, as somebody who knew its policy would work it out."""
        return _chances(self._choice.turn.own, self._cards[2:])

    @property
    def ranges(self) -> dict[str, Floats]:
        """For each opponent who is still in, the chance that he has each of `HOLDINGS`."""
        turn, ids = self._choice.turn, self._line.ids
        return {ids[seat]: _chances(turn.ranges[seat], self._cards) for seat in turn.spot.opponents}

    def purpose(self, action: str) -> Purpose:
        """Why it would take an action with this hand: value, bluff, semi-bluff, trap or price."""
        return self._explanation(Option(action_named(action))).purpose

    def without(self, *actions: str) -> "Policy":
        """This policy with some actions struck out. It chooses among the rest, so a bluff becomes a fold."""
        struck = {action_named(action) for action in actions}
        if struck & {BET, RAISE}:
            struck.update(RAISE_WORDS)
        kept = {option: rows for option, rows in self._rows.items() if option.action not in struck}
        if not kept:
            raise StrategyError("That would strike out every action on the menu.")
        choice = self._choice
        allowed = tuple([any(row in rows for rows in kept.values()) for row in range(len(choice.allowed))])
        return replace(self, _rows=kept, _choice=Choices(choice.turn, choice.prices, choice.replies, allowed))

    def decide(self) -> Decision:
        """Draw from its row on `context.rng`, and say why."""
        return self._decision(weighted_pick(self.options, self.row, self._context.rng))

    def explain(self, option: Option) -> Decision:
        """One of its options as a decision, with the reason that it would give for it."""
        if option not in self.options:
            raise StrategyError(f"{quote(option)} is not among this policy's options.")
        return self._decision(self.options[self.options.index(option)])

    def _decision(self, option: Option) -> Decision:
        context, values, turn = self._context, self.values, self._choice.turn
        explanation = self._explanation(option)
        # An action's value is that of the size that was made, or else of its best.
        ranked = sorted(values, key=lambda each: (each == option, values[each]))
        reasoning = reason_for(
            context.hole_cards,
            *explanation.why(),
            equity=self.equity,
            pot_odds=pot_odds(context.pot, context.cost_to_call),
            needed=explanation.needed,
            probabilities=self.probabilities,
            values={each.action.value: values[each] for each in ranked},
            values_estimated=self.values_estimated or None,
            cost=(max(values.values()) - values[option]) * self._line.unit / turn.spot.big_blind,
            holding=explanation.holding,
            purpose=explanation.purpose,
            ranges=range_readings(turn, self._line.ids, self._cards[:2]),
        )
        return Decision(option.action, option.raise_to, reasoning)

    @cached_property
    def _held(self) -> int:
        return self._choice.turn.street.place_of(self._cards[:2])

    @cached_property
    def _values(self) -> list[float]:
        """Of each row, in the context's money."""
        turn = self._choice.turn
        values, spot = self._choice.values[:, self._held].tolist(), turn.spot
        values[FOLDS] = 0.0
        if spot.street == FLOP and turn.call_is_exact and not spot.has_prizes:
            values[STAYS] += self.equity - float(
                turn.equities[self._held]
            )  # which was from a sample of runouts
        return [value * turn.pot / self._line.unit for value in values]

    def _explanation(self, option: Option) -> Explanation:
        raises = option.action in RAISE_WORDS and any(self._choice.turn.sizes)
        figures = Figures(self._choice, self._ungrudging, self._read, self._held, self.equity)
        return Explanation(figures, self._context, *option, raises)


def action_named(word: object) -> ActionType:
    action = read_action(word)
    if action is None:
        raise StrategyError(f"no action {quote(word)}. Choose from: {', '.join(ActionType)}.")
    return action


def _chances(held: SeatRange, seen: tuple[int, ...]) -> Floats:
    chances = held.by_holding * possible(seen)
    chances /= chances.sum()
    return chances
