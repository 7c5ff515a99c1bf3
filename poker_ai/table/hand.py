"""The betting of one hand, by Tournament Directors Association rules. It never sees a card."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from poker_ai.errors import IllegalAction, quote, suggest
from poker_ai.table.pots import Player, Pot, award, build_pots, return_uncalled
from poker_ai.table.rules import ActionType, Forced, Limits, Structure

# Looked up once: an enum's attributes are slow, and these are on the path of every action.
FOLD, CHECK, CALL, RAISE = ActionType.FOLD, ActionType.CHECK, ActionType.CALL, ActionType.RAISE
BET, ALL_IN = ActionType.BET, ActionType.ALL_IN
FIXED_LIMIT, POT_LIMIT = Structure.FIXED_LIMIT, Structure.POT_LIMIT
RIVER = 3


class Options(NamedTuple):
    """What the player to act may do. The bounds are None when he may not raise."""

    actions: tuple[ActionType, ...]
    cost_to_call: int
    min_raise_to: int | None
    max_raise_to: int | None


class Taken(NamedTuple):
    """The record of one choice. `action` is fold, check, call or raise."""

    player_id: str
    street: int
    action: ActionType
    paid: int
    raise_to: int | None
    all_in: bool


_NO_OPTIONS = Options((), 0, None, None)
_record = tuple.__new__  # what a NamedTuple's constructor calls, at half the cost


class Hand:
    """One hand, from the forced bets to the payout.

    `players` run from the button's left round to the button, and `opener` is the place of the first to
    act before the flop. While `actor` is a player, call `act`. When it is None the street's betting is
    over: call `next_street` while `has_next_street`, and then `settle`.
    """

    def __init__(
        self, limits: Limits, stacks: Mapping[str, int], forced: Sequence[Forced], opener: int
    ) -> None:
        self.limits = limits
        self.players = [Player(id, stack) for id, stack in stacks.items()]
        self.street = 0
        self.history: list[Taken] = []
        self.returned: dict[str, int] = {}
        self.actor: Player | None = None
        self.place = 0  # the actor's
        self.options = _NO_OPTIONS
        self.pot = 0  # this street's bets included
        self.live = len(self.players)
        self._collected = False  # whether this street's bets have been gathered
        self._settled = False
        for player, dues in zip(self.players, forced, strict=True):
            self._post(player, dues)
        self._bettors = sum([player.stack > 0 for player in self.players])
        # A short big blind still sets the price at a full one, and a straddle is the largest bet so far.
        self._open_street(max([dues.blind for dues in forced]), opener)

    @property
    def has_next_street(self) -> bool:
        return self.live > 1 and self.street < RIVER

    @property
    def betting_is_over(self) -> bool:
        """Whether nobody will act again in this hand."""
        return self.actor is None and (self._bettors < 2 or self.street == RIVER)

    def pot_for(self, player: Player) -> int:
        """The part of the pot that `player` can win, were he to put in all that he has."""
        reach = player.paid - player.dead + player.stack
        if reach >= self.pot:
            return self.pot
        return sum([other.dead + min(other.paid - other.dead, reach) for other in self.players])

    def act(self, action: ActionType, raise_to: int | None = None) -> Taken:
        """Make the actor's move. An `IllegalAction` leaves everything as it was."""
        player = self.actor
        if player is None:
            raise IllegalAction("Nobody is to act.")
        action, raise_to = self._allowed(player, action, raise_to)
        paid = 0
        if action is FOLD:
            player.folded = True
            self.live -= 1
            self._bettors -= 1
        elif action is not CHECK:
            paid = self.options.cost_to_call if raise_to is None else raise_to - player.bet
            player.bet += self._pay(player, paid)
            self._bettors -= player.stack == 0
            if raise_to is not None:
                self._note_raise(raise_to)
        player.acted_at = self._price
        taken = _record(Taken, (player.id, self.street, action, paid, raise_to, player.stack == 0))
        self.history.append(taken)
        self._pass_turn(self.place + 1)
        return taken

    def collect_bets(self) -> bool:
        """Once a street's betting is over, return what was not called and gather the rest. Did chips move?"""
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
        self.street += 1
        for player in self.players:
            player.acted_at = None
        self._open_street(0, 0)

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

    def _post(self, player: Player, dues: Forced) -> None:
        if dues.ante or dues.dead_ante:
            self._pay(player, dues.ante)
            player.dead += self._pay(player, dues.dead_ante)
        if dues.blind or dues.big_blind_ante:
            player.bet += self._pay(player, dues.blind)
            player.dead += self._pay(player, dues.big_blind_ante)

    def _pay(self, player: Player, chips: int) -> int:
        chips = min(chips, player.stack)
        player.stack -= chips
        player.paid += chips
        self.pot += chips
        self._collected = False
        return chips

    def _open_street(self, price: int, opener: int) -> None:
        limits = self.limits
        self._price = price
        if limits.structure is FIXED_LIMIT:
            self._least_raise = limits.min_bet if self.street < 2 else limits.big_bet
        else:
            self._least_raise = limits.min_bet if limits.straddle_is_a_raise else max(limits.min_bet, price)
        self._wagers = int(price > 0)  # toward the fixed-limit cap
        self._last_wager = price
        self._pass_turn(opener)

    def _note_raise(self, raise_to: int) -> None:
        if self.limits.structure is not FIXED_LIMIT:
            self._least_raise = max(self._least_raise, raise_to - self._price)
        elif 2 * (raise_to - self._last_wager) >= self._least_raise:
            self._wagers += 1
            self._last_wager = raise_to
        self._price = raise_to

    def _pass_turn(self, start: int) -> None:
        """Give the turn to the first player from `start` on who has a choice to make."""
        players, count = self.players, len(self.players)
        # `_bettors` leaves out a player who went all-in and then had uncalled chips returned.
        for place in range(start, start + count) if self.live > 1 and self._bettors else ():
            player = players[place % count]
            if player.folded or not player.stack:
                continue
            if self._bettors == 1:  # he has only to match what is really in front of the others
                price = max([other.bet for other in players if not other.folded])
                if player.bet >= price:
                    break
            else:
                price = self._price
                if player.acted_at is not None and player.bet >= price:
                    continue
            self.actor, self.place = player, place % count
            self.options = self._options_for(player, price)
            return
        self.actor, self.options = None, _NO_OPTIONS

    def _options_for(self, player: Player, price: int) -> Options:
        owed = price - player.bet
        if self._why_no_raise(player, owed):
            return Options((FOLD, CALL) if owed else (CHECK,), min(owed, player.stack), None, None)
        most = player.bet + player.stack
        least = price + self._least_raise
        structure = self.limits.structure
        if least >= most:
            least = most
        elif structure is FIXED_LIMIT:
            most = least
        elif structure is POT_LIMIT:
            most = min(most, max(least, price + self.pot + owed))
        return _record(Options, ((FOLD, CALL, RAISE) if owed else (CHECK, RAISE), owed, least, most))

    def _why_no_raise(self, player: Player, owed: int) -> str | None:
        if owed >= player.stack:
            return "calling takes the whole stack"
        if self._bettors < 2:
            return "everyone else is all-in"
        fixed = self.limits.structure is FIXED_LIMIT
        if fixed and self.limits.raise_cap is not None and self._wagers > self.limits.raise_cap:
            return f"the betting is capped at {self.limits.raise_cap} raises"
        # TDA rule 47: it takes a full raise in total to reopen, or half a bet in fixed limit.
        if player.acted_at is not None and (self._price - player.acted_at) * (1 + fixed) < self._least_raise:
            return "a short all-in does not reopen the betting"
        return None

    def _allowed(
        self, player: Player, action: ActionType, raise_to: int | None
    ) -> tuple[ActionType, int | None]:
        """The move in the table's own four words, or an `IllegalAction` that says why not."""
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
                raise IllegalAction(f"{player.id} cannot raise: {self._why_no_raise(player, cost)}.")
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
