"""Translating between a turn's rows and the game's menu, with its action names and its money."""

from collections.abc import Sequence

from poker_ai.brains.answers import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, can_raise, make_legal
from poker_ai.brains.pro.line.spot import Line, Spot
from poker_ai.brains.pro.turns import Turn
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import ActionType, Option

RAISE_WORDS = (BET, RAISE, ALL_IN)
NEARLY_ALL = 0.75  # of its stack: a bet this large that nobody can raise is made as an all-in


class Menu:
    def __init__(self, actions: Sequence[ActionType], context: NpcContext, line: Line, spot: Spot) -> None:
        self.actions, self.context, self.line, self._spot = actions, context, line, spot
        self._shift = _shift(spot, line, context)

    def legal(self, action: ActionType, raise_to: object = None) -> Option:
        return Option(*make_legal(action, raise_to, self.actions, self.context))

    def rows_of(self, turn: Turn) -> dict[Option, list[int]]:
        """Each legal move, with the rows of the turn that it stands for."""
        menu, spot, rows, stay = self.actions, self._spot, dict[Option, list[int]](), self.legal(CALL)
        has_a_raise = any(word in menu for word in RAISE_WORDS)
        if spot.cost and FOLD in menu and CHECK not in menu:
            rows[Option(FOLD)] = [FOLDS]
        if stay.action in (CHECK, CALL) or (stay.action is ALL_IN and not can_raise(menu)):
            rows[stay] = [STAYS]
        elif not any(turn.sizes) and has_a_raise:  # raising is the only way that the menu offers to stay in
            rows[self.legal(RAISE)] = [STAYS]
        elif not spot.cost and FOLD in menu:  # the menu has a fold but no check
            rows[Option(FOLD)] = [STAYS]
        for row, size in enumerate(turn.sizes if has_a_raise else (), RAISES):
            if size and (can_raise(menu) or STAYS not in rows.get(stay, ())):
                rows.setdefault(self.raise_to(size), []).append(row)
        return rows or {stay: [STAYS]}

    def raise_to(self, size: int, *, insist: bool = False) -> Option:
        """The option for a raise to `size`, which is in the line's units.

        If the context says too little to name a real total, the option has a size only with `insist`.
        """
        spot, unit = self._spot, self.line.unit
        word = RAISE if RAISE in self.actions or BET in self.actions else ALL_IN
        if self._shift is None and not insist:
            return self.legal(word)
        everything = spot.stacks[spot.actor] + spot.bets[spot.actor]
        total = (self._shift or 0) + (
            everything if size >= max(spot.effective_stack, NEARLY_ALL * everything) else size
        )
        return self.legal(word, total if unit == 1 else total / unit)

    def in_the_line(self, raise_to: float | None) -> int:
        """Convert a real raise total to a legal one in the line's units, or 0 if there is no raise."""
        bounds = self._spot.bounds()
        if not raise_to or not bounds:
            return 0
        return min(max(round(raise_to * self.line.unit) - (self._shift or 0), bounds[0]), bounds[1])


def _shift(spot: Spot, line: Line, context: NpcContext) -> int | None:
    """The offset from a raise's total in a guessed line to its real total. None if that is unknown."""
    if not line.guessed:
        return 0
    opens = context.big_blind and context.stack and not spot.raises
    if context.min_raise_to is None and context.max_raise_to is None and not opens:
        return None  # neither the NPC's current bet nor the legal sizes are known
    in_front = next((seat.bet for seat in context.seats if seat.id == context.player_id), None)
    if in_front is None and context.stack and (context.max_raise_to or 0) > context.stack:
        in_front = (context.max_raise_to or 0) - context.stack
    return 0 if in_front is None else round(in_front * line.unit) - spot.bets[spot.actor]
