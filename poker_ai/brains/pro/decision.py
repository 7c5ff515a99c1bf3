"""A seat's policy for one turn, in the menu's own words. A personality acts on it, and a plug-in may."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.answers import ALL_IN, BET, CALL, FOLD, RAISE, can_raise, make_legal, read_action
from poker_ai.brains.character.grudges import felt_toward
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.holdings import STARTING_HAND_OF, STARTING_HANDS, Floats, possible
from poker_ai.brains.picks import weighted_pick
from poker_ai.brains.pro.bias import biased_choices
from poker_ai.brains.pro.bias.edge import Edge, edge_at
from poker_ai.brains.pro.bias.habits import Bias, bias_of
from poker_ai.brains.pro.expert import Resolving, may_solve
from poker_ai.brains.pro.line import line_of
from poker_ai.brains.pro.line.spot import Line
from poker_ai.brains.pro.ranges.following import Node, choices_at, follow, narrowed, odds_at, offering
from poker_ai.brains.pro.ranges.likelihoods import of_a_bet
from poker_ai.brains.pro.ranges.reads import Reads
from poker_ai.brains.pro.reasons.explaining import Explanation, Figures
from poker_ai.brains.pro.reasons.readings import range_readings
from poker_ai.brains.pro.sound.choices import Choices
from poker_ai.brains.pro.sound.prize_risk import needed
from poker_ai.brains.pro.values import Worth, worth_at
from poker_ai.brains.pro.weights import Weights, shipped_weights
from poker_ai.brains.sentences import reason_for
from poker_ai.brains.stepping import Steps
from poker_ai.cards import parse_cards
from poker_ai.errors import StrategyError, quote
from poker_ai.kernel import holding_index
from poker_ai.odds import pot_odds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.protocol.reasoning import Decision, Purpose
from poker_ai.table import ActionType, Option

_RAISES = (ActionType.BET, ActionType.RAISE, ActionType.ALL_IN)
_FAVOURITE = 0.55  # of equity: with no call on the menu, a hand this good raises rather than folds
_NEARLY_ALL = 0.75  # of its stack: a bet this large that nobody can raise is made as an all-in


@dataclass(frozen=True, eq=False, repr=False)
class Policy:
    """What a personality would do here with every holding. `table` does not depend on its own cards."""

    options: tuple[Option, ...]
    _mixing: Floats  # [option, row of `_choices`]: which of the brain's choices each option stands for
    _choices: Choices
    _node: Node
    _earlier: list[Node]  # before each move of the line
    _line: Line
    _bias: Bias
    _reads: Reads
    _edge: Edge
    _context: NpcContext
    _cards: tuple[int, ...]  # its own two, then the board
    _rows: dict[Option, int]  # the row of `_choices` that each option but a fold is, in its own right
    _ungrudging: Bias  # what `_bias` would be with no grudge

    @cached_property
    def table(self) -> Floats:
        """[holding, option]: the chance of each option, for each of `HOLDINGS`. A row sums to 1."""
        return self._for_holdings(self._mixing @ self._choices.chances).T

    @property
    def row(self) -> dict[Option, float]:
        """The chance of each option with the cards that it holds."""
        chances = (self._mixing @ self._choices.chances[:, self._held]).tolist()
        total = sum(chances)
        return {option: chance / total for option, chance in zip(self.options, chances, strict=True)}

    @property
    def probabilities(self) -> dict[str, float]:
        """The same by action, whatever the size."""
        return _by_action(self.row)

    @property
    def values(self) -> dict[Option, float] | None:
        """The chips that its own hand expects from here on, for each option whose worth is known."""
        if self._worth is None:
            return None
        chips, unit = [0.0, *self._worth.chips], self._line.unit
        rows = {option: FOLDS if option.action is FOLD else self._rows.get(option) for option in self.options}
        return {
            option: chips[row] / unit for option, row in rows.items() if row is not None and row < len(chips)
        }

    @property
    def values_estimated(self) -> bool:
        """Whether `values` are from a sample, or from a guess at how the hand has gone."""
        return self._worth is not None and (self._worth.is_estimate or self._line.guessed)

    @property
    def equity(self) -> float:
        """Its hand's chance of winning against the ranges that it has read."""
        return float(self._choices.equity[self._held])

    @property
    def own_range(self) -> Floats:
        """The chance of each of `HOLDINGS` for itself, as somebody who knew its policy would work it out."""
        line, weights = (
            self._line,
            self._for_holdings(
                self._earlier[0].own[self._line.seat] if self._earlier else self._node.own[self._line.seat]
            ),
        )
        for node, move in zip(self._earlier, line.moves, strict=True):
            if move.seat == line.seat:
                choices = biased_choices(node, self._bias, edge_at(node, self._reads))
                raise_to = node.spot.bets[move.seat] + move.paid
                sized = move.kind == RAISES and len(choices.sizes) > 1
                column = of_a_bet(choices, node.spot, raise_to) if sized else choices.column(move.kind)
                weights = narrowed(weights / weights.sum(), self._for_holdings(column), 0.0)
        return self._as_chances(weights, self._cards[2:])

    @property
    def ranges(self) -> dict[str, Floats]:
        """For each opponent who is still in, the chance that he has each of `HOLDINGS`."""
        ids, read = self._line.ids, self._node.read
        return {ids[seat]: self._as_chances(read[seat], self._cards) for seat in self._node.spot.opponents}

    def purpose(self, action: str) -> Purpose:
        """Why it would take an action with this hand: value, bluff, semi-bluff, trap or price."""
        return self._explanation(Option(_action(action))).purpose

    def without(self, *actions: str) -> "Policy":
        """This policy with some actions struck out. It stays in instead, or folds what was a bluff."""
        struck = {_action(action) for action in actions}
        if struck & {ActionType.BET, ActionType.RAISE}:
            struck.update(_RAISES)
        kept = [place for place, option in enumerate(self.options) if option.action not in struck]
        if not kept:
            raise StrategyError("That would strike out every action on the menu.")
        options, mixing = tuple(self.options[place] for place in kept), self._mixing[kept]
        orphans = np.flatnonzero(mixing.sum(axis=0) == 0).tolist()
        heir = next((place for place, option in enumerate(options) if option.action in ("check", "call")), 0)
        mixing[heir, orphans] = 1
        worth_a_call = _wins_enough(self._node, self._choices, needed(self._node.spot))
        choices = self._choices.instead_of([row for row in orphans if row > 1], worth_a_call)
        return replace(self, options=options, _mixing=mixing, _choices=choices)

    def decide(self) -> Decision:
        """Draw from its row on `context.rng`, and say why."""
        row = self.row
        return self._decision(weighted_pick(self.options, row, self._context.rng), row)

    def explain(self, option: Option) -> Decision:
        """One of its options as a decision, with the reason that it would give for it."""
        if option not in self.options:
            raise StrategyError(f"{quote(option)} is not among this policy's options.")
        return self._decision(self.options[self.options.index(option)], self.row)

    def _decision(self, option: Option, row: dict[Option, float]) -> Decision:
        context, values = self._context, self.values
        explanation = self._explanation(option)
        reasoning = reason_for(
            context.hole_cards,
            *explanation.why(),
            equity=self.equity,
            pot_odds=pot_odds(context.pot, context.cost_to_call),
            needed=explanation.needed,
            probabilities=_by_action(row),
            values=values and _best_by_action(values, option),
            values_estimated=self.values_estimated or None,
            holding=explanation.holding,
            purpose=explanation.purpose,
            ranges=range_readings(self._node, self._line.ids, self._cards[:2]),
        )
        return Decision(option.action, option.raise_to, reasoning)

    @cached_property
    def _worth(self) -> Worth | None:
        return worth_at(self._node, self._cards, self._held)

    @cached_property
    def _held(self) -> int:
        holding = holding_index(*self._cards[:2])
        return holding if self._node.board else int(STARTING_HAND_OF[holding])

    def _explanation(self, option: Option) -> Explanation:
        node, (action, raise_to) = self._node, option
        raises = action in _RAISES and node.spot.bounds() is not None
        spite = self._is_for_a_grudge(RAISES if raises else STAYS)
        figures = Figures(
            odds_at(node), choices_at(node), self._choices, self._edge, node.raiser, self._held, spite
        )
        return Explanation(node.spot, figures, self._context, action, raise_to, raises)

    def _is_for_a_grudge(self, kind: int) -> bool:
        if self._ungrudging == self._bias:
            return False
        without = biased_choices(self._node, self._ungrudging, self._edge)
        return bool(without.column(kind)[self._held] < self._choices.column(kind)[self._held] / 2)

    def _for_holdings(self, values: Floats) -> Floats:
        return values[..., STARTING_HAND_OF] if values.shape[-1] == len(STARTING_HANDS) else values

    def _as_chances(self, weights: Floats, seen: tuple[int, ...]) -> Floats:
        chances = self._for_holdings(weights) * possible(seen)
        chances /= chances.sum()
        return chances


def thinking_of(
    traits: Traits,
    fitted: Weights | None,
    available: Sequence[str],
    context: NpcContext,
    tried: float | None = None,
) -> Steps[Policy]:
    """Only `expert` yields, after each frame's work. `tried` is one more size of raise for it to solve."""
    fitted = fitted or shipped_weights()
    menu = [_action(word) for word in available]
    if not menu:
        raise StrategyError("The menu is empty: there is no action to pick.")
    cards = tuple(map(int, parse_cards(context.hole_cards + context.community_cards)))
    bias = bias_of(traits, context.aggression, context.tilt, context.skill_in_play)
    line = line_of(menu, context, round(1 - bias.ignores_prizes, 1))
    memory = context.memory or {}
    reads = Reads(fitted, line, memory, len(context.seats) or len(memory), 1 - bias.forgets)
    *earlier, node = follow(fitted, line, cards[2:], reads)
    if may_solve(context):
        resolving = Resolving(line, [*earlier, node], reads)
        node = yield from resolving.now(_as_offered(node, menu), round((tried or 0) * line.unit))
        earlier = resolving.nodes[:-1]
    else:
        node = _as_offered(node, menu)
    edge = edge_at(node, reads)
    ungrudging = bias
    if grudge := context.grudges and felt_toward(context.grudges, _rivals(node, line)):
        bias = bias_of(traits, context.aggression, context.tilt, context.skill_in_play, grudge)
    choices = biased_choices(node, bias, edge)

    # With no `check` on the menu, a game's own director says "call" for a check.
    free = ActionType.CHECK in menu or not node.spot.cost
    sizes = [_size_in_money(size, node, line, context) for size in choices.sizes]
    raising = RAISE if RAISE in menu or BET in menu or not can_raise(menu) else ALL_IN
    meant = [(CALL if free else FOLD, None), (CALL, None), *((raising, size) for size in sizes)]
    legal = [Option(*make_legal(action, size, menu, context)) for action, size in meant]
    if barred := [row for row in range(2, len(legal)) if legal[row] in legal[:2]]:
        choices = choices.instead_of(barred, _wins_enough(node, choices, needed(node.spot)))
    if legal[1].action is FOLD and any(word in menu for word in _RAISES):
        if not sizes:  # the menu offers a raise that the brain did not know it had
            legal.append(Option(*make_legal(RAISE, None, menu, context)))
            choices = choices._replace(chances=np.pad(choices.chances, ((0, 1), (0, 0))))
        choices = choices.raise_or_fold(_wins_enough(node, choices, _FAVOURITE))
    options = tuple(dict.fromkeys(legal))
    mixing = np.array([[option == each for each in legal] for option in options], np.float32)
    rows = {option: row for row, option in reversed([*enumerate(legal)][STAYS:])}
    return Policy(
        options, mixing, choices, node, earlier, line, bias, reads, edge, context, cards, rows, ungrudging
    )


def _rivals(node: Node, line: Line) -> list[str]:
    """Whom a choice is against: the player whose wager it faces, or else all who are in."""
    spot = node.spot
    raisers = [move.seat for move in line.moves if move.kind == RAISES and move.seat != spot.actor]
    return [line.ids[seat] for seat in (raisers[-1:] if spot.raises and raisers else spot.opponents)]


def _wins_enough(node: Node, choices: Choices, equity: float) -> NDArray[np.bool_]:
    """The holdings with that much equity. The nuts always are, even if they only chop a crowded pot."""
    enough, board = choices.equity >= equity, node.board
    if board is None:
        enough[choices.equity.argmax()] = True
        return enough
    return (enough & ~board.hopeless if len(board.cards) == 5 else enough) | board.nuts


def _as_offered(node: Node, menu: Sequence[ActionType]) -> Node:
    """A game's own rules may allow a raise where ours do not, or none but all-in."""
    spot = node.spot
    if not can_raise(menu) or spot.reach <= spot.price:
        return node
    if RAISE not in menu and BET not in menu:
        return offering(node, (spot.reach, spot.reach))
    return node if spot.bounds() else offering(node)


def _size_in_money(size: int, node: Node, line: Line, context: NpcContext) -> float | None:
    spot = node.spot
    everything = spot.stacks[spot.actor] + spot.bets[spot.actor]
    if size >= max(spot.reach, _NEARLY_ALL * everything):
        size = max(size, everything)
    if line.guessed:
        opens = context.big_blind and context.stack and not spot.raises
        if context.min_raise_to is None and context.max_raise_to is None and not opens:
            return None  # it cannot know what is in front of it, or what this game's rules allow
        in_front = next((seat.bet for seat in context.seats if seat.id == context.player_id), None)
        if in_front is None and context.stack and (context.max_raise_to or 0) > context.stack:
            in_front = (context.max_raise_to or 0) - context.stack
        if in_front is not None:
            size += round(in_front * line.unit) - spot.bets[spot.actor]
    return size if line.unit == 1 else size / line.unit


def _action(word: object) -> ActionType:
    action = read_action(word)
    if action is None:
        raise StrategyError(f"no action {quote(word)}. Choose from: {', '.join(ActionType)}.")
    return action


def _by_action(row: dict[Option, float]) -> dict[str, float]:
    chances: dict[str, float] = {}
    for (action, _), chance in row.items():
        chances[action.value] = min(chances.get(action.value, 0.0) + chance, 1.0)
    return chances


def _best_by_action(values: dict[Option, float], made: Option) -> dict[str, float]:
    """An action's value is that of its best size, or else of the size that was made."""
    ranked = sorted(values, key=lambda option: (option == made, values[option]))
    return {option.action.value: values[option] for option in ranked}
