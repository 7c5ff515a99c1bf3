"""A seat's policy for one turn, in the menu's own words. A personality acts on it, and a plug-in may."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from numbers import Real
from typing import NamedTuple

import numpy as np

from poker_ai.brains.answers import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, read_action
from poker_ai.brains.character.quirks import Quirk
from poker_ai.brains.holdings import HOLDINGS, Floats, possible
from poker_ai.brains.picks import weighted_pick
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.equity import equity_of, is_counted_again
from poker_ai.brains.pro.line.spot import RIVER
from poker_ai.brains.pro.menu import RAISE_WORDS, Menu
from poker_ai.brains.pro.prices import Prices
from poker_ai.brains.pro.quirking import AppliedQuirk, departure, move_of
from poker_ai.brains.pro.reads import Read
from poker_ai.brains.pro.reasons.explaining import Explanation, Figures
from poker_ai.brains.pro.reasons.readings import range_readings
from poker_ai.brains.pro.sizes import with_size
from poker_ai.brains.pro.streets import SeatRange
from poker_ai.brains.pro.turns import MOVES
from poker_ai.brains.sentences import sentence
from poker_ai.errors import StrategyError, quote
from poker_ai.kernel import holding_index
from poker_ai.odds import pot_odds
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.protocol.reasoning import Decision, Purpose, reason
from poker_ai.table import ActionType, Option

NOT_ITS_CHOICE = 0.002  # `explain` says that a move with a lower probability is not the NPC's own choice


class _QuirkMove(NamedTuple):
    quirk: Quirk
    option: Option
    chances: Floats  # for each of the 1,326 holdings


@dataclass(frozen=True, eq=False, repr=False)
class Policy:
    """What a personality would do at one turn, with its own cards and with every other holding.

    `policy` and `think` make one. A plug-in can read it, change it with `without` and `prefer`, and then call
    `decide`. A policy is immutable: those methods return a new one.
    """

    _rows: dict[Option, list[int]]  # the rows of `_choice` that each option stands for
    _choice: Choices  # the strategy where no quirk applies
    _departures: tuple[AppliedQuirk, ...]
    _menu: Menu
    _cards: tuple[int, ...]  # the hole cards, then the board
    _read: Read | None  # the read on the bet or raise that the NPC faces
    _grudge_free: Prices  # the NPC's prices without its grudge
    # Recomputes the choices with one more raise size, in the line's units.
    _with_a_size: Callable[[int], Choices]
    _struck: frozenset[ActionType] = frozenset()

    @cached_property
    def options(self) -> tuple[Option, ...]:
        """The moves that the NPC might make, with one option for each size of raise."""
        added = dict.fromkeys([move.option for move in self._quirk_moves if move.option not in self._rows])
        if not added:
            return tuple(self._rows)
        return tuple(sorted([*self._rows, *added], key=lambda option: option.raise_to or 0))

    @cached_property
    def table(self) -> Floats:
        """[holding, option]: the probability of each of `options`, for each of `HOLDINGS`.

        A row sums to 1. The table does not depend on the NPC's own cards.
        """
        chances, options = self._choice.chances, self.options
        columns = np.array([chances[self._rows.get(option, [])].sum(axis=0) for option in options])
        columns = self._choice.turn.street.for_all_holdings(columns)
        if self._quirk_moves:
            columns = columns * np.maximum(
                1 - np.sum([move.chances for move in self._quirk_moves], axis=0), 0
            )
        for move in self._quirk_moves:
            columns[options.index(move.option)] += move.chances
        return columns.T

    @property
    def row(self) -> dict[Option, float]:
        """The probability of each option with the NPC's own cards."""
        row = dict.fromkeys(self.options, 0.0)
        for (option, _), chance in self._ways.items():
            row[option] += chance
        return row

    @property
    def probabilities(self) -> dict[str, float]:
        """The probability of each action with the NPC's own cards, summed over sizes."""
        chances: dict[str, float] = {}
        for (action, _), chance in self.row.items():
            chances[action.value] = min(chances.get(action.value, 0.0) + chance, 1.0)
        return chances

    @property
    def values(self) -> dict[Option, float]:
        """The expected value of each option with the NPC's own cards, in chips. A fold is worth 0."""
        return {option: self._value_of(option) for option in self.options}

    @property
    def value_table(self) -> Floats:
        """[holding, option]: the expected value in chips of each of `options`, for each of `HOLDINGS`."""
        choices, turn = map(self._rows_for, self.options), self._choice.turn
        values = np.array([choice.values[list(rows)].max(axis=0) for choice, rows in choices])
        values[[option.action is FOLD for option in self.options]] = 0
        return turn.street.for_all_holdings(values).T * (turn.pot / self._menu.line.unit)

    @property
    def values_estimated(self) -> bool:
        """Whether the values are estimates.

        It is False only if every value was solved or computed from equities, and the betting was not guessed.
        """
        turn = self._choice.turn
        counted = turn.call_is_exact and len(turn.spot.opponents) == 1 and not any(turn.sizes)
        is_exact = (turn.is_solved and not self._choice.replies) or (counted and not turn.spot.has_prizes)
        return not is_exact or self._menu.line.guessed

    def value_of(self, action: str, raise_to: float | None = None) -> float:
        """Find the expected value of any move with the NPC's own cards.

        Args:
            action: The action. One that is not legal becomes the nearest legal move.
            raise_to: The total of a bet or raise. It need not be one of the sizes in `options`.

        Returns:
            The chips that the NPC expects to gain from here on. A fold is worth 0.

        Raises:
            StrategyError: There is no such action.
        """
        wanted = action_named(action)
        return 0.0 if wanted is FOLD else self._value_of(self._menu.legal(wanted, raise_to))

    def chance_of(self, action: str, raise_to: float | None = None) -> float:
        """Find how often the NPC would make a move with its own cards, ignoring quirks.

        Args:
            action: The action. One that is not legal becomes the nearest legal move.
            raise_to: The total of a bet or raise, which is treated as one of the NPC's own sizes.

        Returns:
            The probability, from 0 to 1.

        Raises:
            StrategyError: There is no such action.
        """
        choice, rows = self._rows_for(self._menu.legal(action_named(action), raise_to))
        return float(choice.chances[list(rows), self._held].sum())

    @cached_property
    def equity(self) -> float:
        """The equity of the NPC's hand against the ranges that it puts its opponents on, from 0 to 1."""
        return equity_of(self._choice.turn, self._cards[:2])

    @property
    def own_range(self) -> Floats:
        """The NPC's range as one who knew its policy would see it: a probability for each of `HOLDINGS`."""
        return _chances(self._choice.turn.own, self._cards[2:])

    @property
    def ranges(self) -> dict[str, Floats]:
        """The range of each opponent who is still in, by id: a probability for each of `HOLDINGS`."""
        turn, ids = self._choice.turn, self._menu.line.ids
        return {ids[seat]: _chances(turn.ranges[seat], self._cards) for seat in turn.spot.opponents}

    def purpose(self, action: str) -> Purpose:
        """Say why the NPC would take an action with its own cards.

        Args:
            action: The action.

        Returns:
            "value", "bluff", "semi-bluff", "trap" or "price".

        Raises:
            StrategyError: There is no such action.
        """
        return self._explanation(Option(action_named(action))).purpose

    def without(self, *actions: str) -> "Policy":
        """Remove some actions. The NPC chooses again among the rest, so a bluff may become a fold.

        Args:
            *actions: The actions to remove. "bet" or "raise" removes every raise, including all-in.

        Returns:
            A new policy.

        Raises:
            StrategyError: An action is unknown, or none would be left.
        """
        struck = {action_named(action) for action in actions}
        if struck & {BET, RAISE}:
            struck.update(RAISE_WORDS)
        kept = {option: rows for option, rows in self._rows.items() if option.action not in struck}
        if not kept:
            raise StrategyError("That would strike out every action on the menu.")
        choice = self._choice
        allowed = tuple([any(row in rows for rows in kept.values()) for row in range(len(choice.allowed))])
        narrowed = Choices(choice.turn, choice.prices, choice.replies, allowed)
        return replace(self, _rows=kept, _choice=narrowed, _struck=self._struck | struck)

    def prefer(
        self,
        action: str,
        raise_to: float | None = None,
        *,
        why: str | None = None,
        spend: float | None = None,
    ) -> "Policy":
        """Make one move with every holding, unless it costs too much.

        Args:
            action: The action to make.
            raise_to: The total of a bet or raise. By default the NPC uses its own sizes.
            why: The sentence to give as the reason.
            spend: The most expected value to give up for the move, in big blinds. None sets no limit.

        Returns:
            A new policy, or this one if the move is not possible, such as a check against a bet.

        Raises:
            StrategyError: The action is unknown, or another argument is not valid.
        """
        quirk = Quirk.read({"id": "preferred", "do": action_named(action), "spend": spend}, "prefer")
        if not isinstance(why, str | None):
            raise StrategyError(f"prefer: why should be a sentence, not {quote(why)}.")
        if raise_to is not None and not (isinstance(raise_to, Real) and math.isfinite(raise_to)):
            raise StrategyError(f"prefer: raise_to should be a number, not {quote(raise_to)}.")
        move = move_of(quirk.do, self._choice.turn.spot)
        if move is None or (move.kind == RAISES and not len(self._choice.raises)):
            return self
        if move == (RAISES, 0) and raise_to is not None:
            move = move._replace(raise_to=self._menu.in_the_line(self._menu.legal(RAISE, raise_to).raise_to))
        choice = self._with_a_size(move.raise_to) if move.raise_to else self._choice
        first = departure(
            quirk.model_copy(update={"say": why}), np.ones(len(HOLDINGS), np.float32), choice, move
        )
        left = np.maximum(1 - np.sum([*first.rows.values()], axis=0), 0)
        rest = [
            replace(each, rows={row: left * part for row, part in each.rows.items()})
            for each in self._departures
        ]
        return replace(self, _departures=(first, *rest))

    def decide(self) -> Decision:
        """Draw a move by the probabilities in `row`, using `context.rng`.

        Returns:
            The move with its reasoning, which a strategy can return as it is.
        """
        option, place = weighted_pick(self._ways, self._ways, self._menu.context.rng)
        return self._decision(option, None if place is None else self._quirk_moves[place].quirk)

    def explain(self, option: Option) -> Decision:
        """Give the reasoning for any legal move.

        If the NPC would not make the move, the reasoning says so, and says what the move costs.

        Args:
            option: The move, such as `Option("raise", 300)`. A raise with no size takes the likeliest one.

        Returns:
            The move with its reasoning.

        Raises:
            StrategyError: The move is not legal, or is not an `Option`.
        """
        if not isinstance(option, tuple) or len(option) != len(Option._fields):
            raise StrategyError(f'explain takes an Option, like Option("raise", 300), not {quote(option)}.')
        wanted = action_named(option[0])
        legal = self._menu.legal(wanted, option[1])
        if not _is_as_asked(legal, wanted, option[1]):
            raise StrategyError(_why_not(wanted, option[1], self._menu))
        if (
            option[1] is None
            and wanted in (BET, RAISE)
            and any(each.action is legal.action for each in self.options)
        ):
            legal = max(
                [each for each in self.options if each.action is legal.action], key=self.row.__getitem__
            )
        ways = {way: chance for way, chance in self._ways.items() if way[0] == legal}
        if sum(ways.values()) < NOT_ITS_CHOICE:
            return self._decision(legal, None, is_its_own=self._value_of(legal) >= max(self.values.values()))
        _, place = max(ways, key=ways.__getitem__)
        return self._decision(legal, None if place is None else self._quirk_moves[place].quirk)

    def _decision(self, option: Option, quirk: Quirk | None, *, is_its_own: bool = True) -> Decision:
        context, turn, line = self._menu.context, self._choice.turn, self._menu.line
        values = {each: self._value_of(each) for each in (*self._rows, option)}
        cost = (max(values.values()) - values[option]) * line.unit / turn.spot.big_blind
        explanation = self._explanation(option)
        # An action's value is that of the size that was made, or else of its best.
        ranked = sorted(values, key=lambda each: (each == option, values[each]))
        code, args = (
            explanation.for_a_quirk(quirk)
            if quirk
            else explanation.why()
            if is_its_own
            else explanation.disowned(cost)
        )
        reasoning = reason(
            context.hole_cards,
            sentence(code, args),
            code=code,
            args=args,
            equity=self.equity,
            pot_odds=pot_odds(context.pot, context.cost_to_call),
            needed=explanation.needed,
            probabilities=self.probabilities,
            values={each.action.value: values[each] for each in ranked},
            values_estimated=self.values_estimated or None,
            cost=cost,
            holding=explanation.holding,
            purpose=explanation.purpose,
            ranges=range_readings(turn, line.ids, self._cards[:2]),
        )
        return Decision(option.action, option.raise_to, reasoning, quirk.tell if quirk else None)

    @cached_property
    def _quirk_moves(self) -> list[_QuirkMove]:
        moves = []
        for each in self._departures:
            for option, rows in self._menu.rows_of(each.choice.turn).items():
                for chances in [each.rows[row] for row in rows if row in each.rows]:
                    if each.raise_to and each.quirk.do.is_all_in:
                        option = self._menu.legal(ALL_IN)
                    elif each.raise_to:
                        option = self._menu.raise_to(each.raise_to, insist=True)
                    moves += [_QuirkMove(each.quirk, option, chances)] * (option.action not in self._struck)
        return moves

    @cached_property
    def _ways(self) -> dict[tuple[Option, int | None], float]:
        """Probabilities for the NPC's own cards, by (option, index in `_quirk_moves` or None)."""
        holding, chances = holding_index(*self._cards[:2]), self._choice.chances[:, self._held].tolist()
        quirks: dict[tuple[Option, int | None], float] = {
            (move.option, place): float(move.chances[holding]) for place, move in enumerate(self._quirk_moves)
        }
        left = max(1 - sum(quirks.values()), 0)
        scale = (left if left > 1e-6 else 0) / sum(chances)
        usual: dict[tuple[Option, int | None], float] = {
            (option, None): scale * sum([chances[row] for row in rows]) for option, rows in self._rows.items()
        }
        return {**usual, **quirks}

    def _value_of(self, option: Option) -> float:
        choice, rows = self._rows_for(option)
        values = self._values if choice is self._choice else self._in_money(choice)
        return max([values[row] for row in rows])

    def _rows_for(self, option: Option) -> tuple[Choices, Sequence[int]]:
        """The choices that include this legal move, and the rows of them that it may stand for."""
        choice, turn = self._choice, self._choice.turn
        if option in self._rows:
            return choice, self._rows[option]
        if option.action not in RAISE_WORDS or not any(turn.sizes):
            return choice, [FOLDS if option.action is FOLD else STAYS]
        if option.raise_to is None:
            return choice, [MOVES - 1] if option.action is ALL_IN else range(RAISES, MOVES)
        size = self._menu.in_the_line(option.raise_to)
        choice = self._with_a_size(size)
        return choice, [RAISES + with_size(turn.spot, choice.turn.sizes, size)[1]]

    @cached_property
    def _held(self) -> int:
        return self._choice.turn.street.place_of(self._cards[:2])

    @cached_property
    def _values(self) -> list[float]:
        return self._in_money(self._choice)

    def _in_money(self, choice: Choices) -> list[float]:
        """The value of each row to its own cards, in the context's money."""
        turn, values = choice.turn, choice.values[:, self._held].tolist()
        values[FOLDS] = 0.0
        if is_counted_again(turn) and not turn.spot.has_prizes:
            values[STAYS] += self.equity - float(turn.equities[self._held])
        if turn.spot.street == RIVER and not turn.is_solved and turn.checked_down[self._held] < 0:
            # The hand loses by calling, and the players still to act cannot improve that.
            values[STAYS] = min(values[STAYS], float(turn.checked_down[self._held]))
        return [value * turn.pot / self._menu.line.unit for value in values]

    def _explanation(self, option: Option) -> Explanation:
        raises = option.action in RAISE_WORDS and any(self._choice.turn.sizes)
        figures = Figures(self._choice, self._grudge_free, self._read, self._held, self.equity)
        return Explanation(figures, self._menu.context, *option, raises)


def action_named(word: object) -> ActionType:
    action = read_action(word)
    if action is None:
        raise StrategyError(f"no action {quote(word)}. Choose from: {', '.join(ActionType)}.")
    return action


def _is_as_asked(legal: Option, wanted: ActionType, raise_to: object) -> bool:
    if wanted in (BET, RAISE):
        return legal.action in RAISE_WORDS and raise_to in (None, legal.raise_to)
    return wanted in (ALL_IN, legal.action) or (wanted is CALL and legal.action in (CHECK, ALL_IN))


def _why_not(wanted: ActionType, raise_to: object, menu: Menu) -> str:
    least, most = menu.context.min_raise_to, menu.context.max_raise_to
    if wanted in (BET, RAISE) and least and most:
        return f"It cannot raise to {quote(raise_to)}: the least is {least} and the most is {most}."
    return f"It cannot {wanted} like that here. The menu is: {', '.join(menu.actions)}."


def _chances(held: SeatRange, seen: tuple[int, ...]) -> Floats:
    chances = held.by_holding * possible(seen)
    chances /= chances.sum()
    return chances
