"""One hand at a table: its moves, checked and recorded, and its payout. It never sees a card."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

from poker_ai.errors import IllegalAction, quote, suggest
from poker_ai.table.betting import CALL, CHECK, FOLD, RAISE, Betting
from poker_ai.table.pots import Player, Pot, award, build_pots, return_uncalled
from poker_ai.table.rules import ActionType, Forced, Limits

BET, ALL_IN = ActionType.BET, ActionType.ALL_IN
RIVER = 3


class Taken(NamedTuple):
    """The record of one choice. `action` is fold, check, call or raise."""

    player_id: str
    street: int
    action: ActionType
    paid: int
    raise_to: int | None
    all_in: bool


_record = tuple.__new__  # what a NamedTuple's constructor calls, at half the cost


class Hand(Betting):
    """One hand, from the forced bets to the payout.

    While `actor` is a player, call `act`. When it is None the street's betting is over: call `next_street`
    while `has_next_street`, and then `settle`.
    """

    def __init__(
        self, limits: Limits, stacks: Mapping[str, int], forced: Sequence[Forced], opener: int | None
    ) -> None:
        super().__init__(limits, stacks, forced, opener)
        self.history: list[Taken] = []
        self.returned: dict[str, int] = {}
        self._collected = False  # whether this street's bets have been gathered
        self._settled = False

    @property
    def has_next_street(self) -> bool:
        return self.live > 1 and self.street < RIVER

    @property
    def betting_is_over(self) -> bool:
        """Whether nobody will act again in this hand."""
        return self.actor is None and (self._bettors < 2 or self.street == RIVER)

    def showing_order(self) -> list[Player]:
        """TDA rule 17: whoever bet the river last shows first, or else the first to the button's left."""
        live = [player for player in self.players if not player.folded]
        raisers = [t.player_id for t in self.history if t.street == RIVER and t.action is RAISE]
        first = next((place for place, player in enumerate(live) if [player.id] == raisers[-1:]), 0)
        return live[first:] + live[:first]

    def losers_who_muck(self, strengths: Mapping[str, int]) -> list[str]:
        """Return the players who are beaten by a hand shown before theirs. This assumes a single pot."""
        order = self.showing_order()
        best_so_far = accumulate([strengths[player.id] for player in order], max)
        return [p.id for p, best in zip(order, best_so_far, strict=True) if strengths[p.id] < best]

    def act(self, action: ActionType, raise_to: float | None = None) -> Taken:
        """Make the actor's move. An `IllegalAction` leaves everything as it was."""
        player = self.actor
        if player is None:
            raise IllegalAction("Nobody is to act.")
        action, total = self._allowed(player, action, raise_to)
        paid = 0
        if action is FOLD:
            self.fold()
        else:
            paid = self.options.cost_to_call if total is None else total - player.bet
            self.put_in(paid)
            self._collected = self._collected and not paid
        taken = _record(Taken, (player.id, self.street, action, paid, total, player.stack == 0))
        self.history.append(taken)
        return taken

    def collect_bets(self) -> bool:
        """After a street's betting, return any uncalled chips and gather the bets into the pot.

        The result is False if that had been done already.
        """
        if self.actor is not None:
            raise IllegalAction(f"{self.actor.id} is still to act.")
        if self._collected:
            return False
        self._collected = True
        for id, chips in return_uncalled(self.players).items():
            self.returned[id] = self.returned.get(id, 0) + chips
            self.pot -= chips
        for player in self.players:
            player.bet = 0
        return True

    def next_street(self) -> None:
        if not self.has_next_street:
            raise IllegalAction("There is no street left to deal.")
        self.collect_bets()
        super().next_street()

    def pots(self) -> list[Pot]:
        """The main pot and the side pots, each with the players who can win it."""
        return build_pots(self.players)

    def settle(self, strengths: Mapping[str, int]) -> list[Pot]:
        """Pay each pot to its strongest hands, and return the pots with their winners."""
        if self.has_next_street or self._settled:
            raise IllegalAction("The pot has been paid." if self._settled else "There is no pot to pay yet.")
        self.collect_bets()
        shares = [award(pot, strengths) for pot in self.pots()]  # a walk with no small blind wins a pot of 0
        self._settled = True
        for share in shares:
            for player in self.players:
                player.stack += share.get(player.id, 0)
        self.pot = 0
        return [Pot(sum(share.values()), tuple(share)) for share in shares]

    def _allowed(
        self, player: Player, action: ActionType, raise_to: float | None
    ) -> tuple[ActionType, int | None]:
        """Return the move as a fold, check, call or raise, with a raise's total. Raise if it is illegal."""
        _, cost, least, most = self.options
        if action is CHECK:
            if cost:
                raise IllegalAction(f"{player.id} cannot check: it costs {cost} to call.")
        elif action is CALL:
            if not cost:
                raise IllegalAction(f"{player.id} cannot call: there is no bet. Check instead.")
        elif action is ALL_IN:
            return (RAISE, most) if most is not None else (CALL if cost else CHECK, None)
        elif action is RAISE or action is BET:
            if raise_to is not None and type(raise_to) is not int:
                raise IllegalAction(
                    f"{player.id} cannot raise to {quote(raise_to)}: chips are whole numbers."
                )
            if least is None or most is None:
                raise IllegalAction(f"{player.id} cannot raise: {self.why_no_raise(player, cost)}.")
            if raise_to is not None and not least <= raise_to <= most:
                raise IllegalAction(
                    f"{player.id} cannot raise to {raise_to}: the least is {least} and the most is {most}."
                )
            return RAISE, least if raise_to is None else raise_to
        elif action is not FOLD:
            return self._allowed(player, _as_action(action), raise_to)
        return action, None


def _as_action(word: str) -> ActionType:
    try:
        return ActionType(word)
    except ValueError:
        raise IllegalAction(f"{quote(word)} is no action. {suggest(word, ActionType)}") from None
