"""The Tournament Directors Association's rules of betting, which the table and the brains share."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Self

from poker_ai.table.pots import Player
from poker_ai.table.rules import ActionType, Forced, Limits, Structure

# Looked up once: an enum's attributes are slow, and these are on the path of every action.
FOLD, CHECK, CALL, RAISE = ActionType.FOLD, ActionType.CHECK, ActionType.CALL, ActionType.RAISE
FIXED_LIMIT, POT_LIMIT = Structure.FIXED_LIMIT, Structure.POT_LIMIT


class Options(NamedTuple):
    """What the player to act may do. The bounds are None when he may not raise."""

    actions: tuple[ActionType, ...]
    cost_to_call: int
    min_raise_to: int | None
    max_raise_to: int | None


_NO_OPTIONS = Options((), 0, None, None)
_record = tuple.__new__  # what a NamedTuple's constructor calls, at half the cost


class Betting:
    """Tracks whose turn it is and what is legal. It does not check the moves it is given: `Hand` does.

    `players` run from the button's left round to the button. `opener` is the index of the first to act before
    the flop, or None in a bomb pot. `actor` is None once a street's betting is over.
    """

    def __init__(
        self, limits: Limits, stacks: Mapping[str, int], forced: Sequence[Forced], opener: int | None
    ) -> None:
        self.limits = limits
        self.players = [Player(id, stack) for id, stack in stacks.items()]
        self.street = 0
        self.actor: Player | None = None
        self.place = 0  # the actor's index in `players`
        self.options = _NO_OPTIONS
        self.pot = 0  # this street's bets included
        self.live = len(self.players)
        for player, dues in zip(self.players, forced, strict=True):
            self._post(player, dues)
        self._bettors = sum([player.stack > 0 for player in self.players])
        # TDA rule 54: before the flop, a dead or short blind counts as whole toward a pot-sized raise.
        self._unposted = limits.both_blinds and max(
            limits.both_blinds - sum([p.bet for p in self.players]), 0
        )
        # The bet to match is a full big blind even if that player is short, or else the straddle.
        self._open_street(max([dues.blind for dues in forced]), opener)

    def branch(self) -> Self:
        """Return a copy on which a move can be tried without changing the original."""
        other = object.__new__(type(self))
        other.__dict__ = self.__dict__.copy()
        other.players = [
            Player(p.id, p.stack, p.bet, p.paid, p.dead, p.folded, p.acted_at) for p in self.players
        ]
        other.actor = self.actor and other.players[self.place]
        return other

    def pot_for(self, player: Player) -> int:
        """The part of the pot that `player` can win, were he to put in all that he has."""
        largest_stake = player.paid - player.dead + player.stack
        if largest_stake >= self.pot:
            return self.pot
        return sum([other.dead + min(other.paid - other.dead, largest_stake) for other in self.players])

    def has_a_choice(self, player: Player) -> bool:
        """Whether the player still has to act on this street, even if nobody raises."""
        if player.folded or not player.stack:
            return False
        if self._bettors == 1:
            return player.bet < self._real_price()
        return player.acted_at is None or player.bet < self.price

    def fold(self) -> None:
        player = self.players[self.place]
        player.folded, player.acted_at = True, self.price
        self.live -= 1
        self._bettors -= player.stack > 0
        self._pass_turn(self.place + 1)

    def put_in(self, chips: int) -> None:
        """The actor checks with no chips, calls with up to the cost, and raises with more."""
        player = self.players[self.place]
        if chips and player.stack:
            player.bet += self._pay(player, chips)
            self._bettors -= player.stack == 0
            if player.bet > self.price:
                self._note_raise(player.bet)
        player.acted_at = self.price
        self._pass_turn(self.place + 1)

    def give_turn(self, place: int) -> None:
        player = self.actor = self.players[place]
        self.place = place
        self.options = self._options_for(player, self._real_price() if self._bettors == 1 else self.price)

    def next_street(self) -> None:
        self.street += 1
        self._unposted = 0
        for player in self.players:
            player.bet, player.acted_at = 0, None
        self._open_street(0, 0)

    def raise_bounds(self, player: Player) -> tuple[int, int]:
        """Return the smallest and largest totals that the player could raise to, if he may raise."""
        least, most = self.price + self._least_raise, player.bet + player.stack
        if least >= most:
            return most, most
        structure = self.limits.structure
        if structure is FIXED_LIMIT:
            return least, least
        if structure is POT_LIMIT:
            most = min(most, max(least, 2 * self.price - player.bet + self.pot + self._unposted))
        return least, most

    def why_no_raise(self, player: Player, owed: int) -> str | None:
        if owed >= player.stack:
            return "calling takes the whole stack"
        if self._bettors < 2:
            return "everyone else is all-in"
        fixed = self.limits.structure is FIXED_LIMIT
        if fixed and self.limits.raise_cap is not None and self._wagers > self.limits.raise_cap:
            return f"the betting is capped at {self.limits.raise_cap} raises"
        # TDA rule 47: it takes a full raise in total to reopen, or half a bet in fixed limit.
        if player.acted_at is not None and (self.price - player.acted_at) * (1 + fixed) < self._least_raise:
            return "a short all-in does not reopen the betting"
        return None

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
        return chips

    def _open_street(self, price: int, opener: int | None) -> None:
        limits = self.limits
        self.price = price  # the bet to match
        if limits.structure is FIXED_LIMIT:
            self._least_raise = limits.min_bet if self.street < 2 else limits.big_bet
        else:
            self._least_raise = limits.min_bet if limits.straddle_is_a_raise else max(limits.min_bet, price)
        self._wagers = int(price > 0)  # the bets and raises that count toward the fixed-limit cap
        self._last_wager = price
        if opener is not None:
            self._pass_turn(opener)

    def _note_raise(self, raise_to: int) -> None:
        if self.limits.structure is not FIXED_LIMIT:
            self._least_raise = max(self._least_raise, raise_to - self.price)
        elif 2 * (raise_to - self._last_wager) >= self._least_raise:
            self._wagers += 1
            self._last_wager = raise_to
        self.price = raise_to

    def _real_price(self) -> int:
        """Return the largest live bet. The last player with chips need not match a full big blind."""
        return max([other.bet for other in self.players if not other.folded])

    def _pass_turn(self, start: int) -> None:
        players, count = self.players, len(self.players)
        # `_bettors` leaves out a player who went all-in and then had uncalled chips returned.
        for place in range(start, start + count) if self.live > 1 and self._bettors else ():
            player = players[place % count]
            if self.has_a_choice(player):
                self.give_turn(place % count)
                return
        self.actor, self.options = None, _NO_OPTIONS

    def _options_for(self, player: Player, price: int) -> Options:
        owed = price - player.bet
        if self.why_no_raise(player, owed):
            return Options((FOLD, CALL) if owed else (CHECK,), min(owed, player.stack), None, None)
        least, most = self.raise_bounds(player)
        return _record(Options, ((FOLD, CALL, RAISE) if owed else (CHECK, RAISE), owed, least, most))
