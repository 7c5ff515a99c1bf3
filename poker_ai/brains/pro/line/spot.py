"""The public state of a hand: the table's own betting, and the prizes that it is played for."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from poker_ai.kernel.layout import Doubles
from poker_ai.odds import pot_odds
from poker_ai.odds.bubble_factors import NO_PRIZES, bubble_factors
from poker_ai.protocol.habits import FOLDS
from poker_ai.table import Betting, Forced, Limits

PREFLOP, FLOP, TURN, RIVER = range(4)
NOBODY = -1


class Move(NamedTuple):
    seat: int
    street: int
    kind: int  # FOLDS, STAYS or RAISES
    paid: int


class Prizes(NamedTuple):
    payouts: tuple[float, ...]
    other_stacks: tuple[float, ...]
    heed: float  # 0 to 1: how far the prizes count


@dataclass(eq=False)
class Spot:
    """A public state of the hand.

    Seats run from the button's left round to the button. A spot is never changed, so lines of play can branch
    from it.
    """

    betting: Betting
    origin: Hashable  # a cache key for the start of the hand: the arguments that made its first spot
    raises: int = 0  # on this street, a first bet included
    callers: int = 0  # since the last raise; before any, the limpers
    aggressor: int = NOBODY  # who raised last, on any street
    offered: tuple[int, int] | None = None  # the bounds of a raise, where a game's own rules differ from ours
    bubble_factors: Doubles = field(default_factory=lambda: NO_PRIZES)

    def __post_init__(self) -> None:
        betting = self.betting
        players = betting.players
        self.street, self.price, self.big_blind = betting.street, betting.price, betting.limits.min_bet
        self.actor = NOBODY if betting.actor is None else betting.place
        self.cost = betting.options.cost_to_call
        self.stacks = [player.stack for player in players]
        self.bets = [player.bet for player in players]
        self.paid = [player.paid for player in players]
        self.live = [not player.folded for player in players]
        self.acted = [player.acted_at is not None for player in players]
        self.opponents = [seat for seat, live in enumerate(self.live) if live and seat != self.actor]

    @property
    def has_prizes(self) -> bool:
        return self.bubble_factors is not NO_PRIZES

    @cached_property
    def pot(self) -> int:
        """The part of the pot that the actor can win."""
        return max(self.betting.pot_for(self.betting.players[self.actor]), 1)

    @cached_property
    def pot_odds(self) -> float:
        """The equity that a call needs."""
        return pot_odds(self.pot, self.cost)

    @cached_property
    def effective_stack(self) -> int:
        """The most that the actor can bet on this street and have matched."""
        totals = [stack + bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
        return min(totals[self.actor], max([totals[seat] for seat in self.opponents]))

    @cached_property
    def faces_an_all_in(self) -> bool:
        """Whether an opponent is all-in, so that there will be a showdown whoever else folds."""
        return 0 in [self.stacks[seat] for seat in self.opponents]

    @cached_property
    def to_act(self) -> list[bool]:
        """For each seat, whether its turn would come if nobody raised."""
        return [self.betting.has_a_choice(player) for player in self.betting.players]

    @cached_property
    def behind(self) -> int:
        """How many would still have to act if the actor only checked or called."""
        return sum([self.to_act[seat] for seat in self.opponents])

    @property
    def has_more_betting(self) -> bool:
        """Whether the actor could have another choice on a later street, after a check or a call."""
        return self.street < RIVER and self.effective_stack > self.price

    @property
    def acts_last(self) -> bool:
        """Whether the actor has position after the flop."""
        return not any(seat > self.actor and self.stacks[seat] for seat in self.opponents)

    def bounds(self) -> tuple[int, int] | None:
        """The minimum and maximum raise, capped at the effective stack. None if the actor cannot raise."""
        least, most = self.offered or self.betting.options[2:]
        if least is None or most is None or self.effective_stack <= self.price:
            return None
        return min(least, self.effective_stack), min(most, self.effective_stack)

    def offering(self, bounds: tuple[int, int] | None = None) -> "Spot":
        """This spot with a raise allowed, for a game whose own rules allow one where ours do not."""
        return replace(self, offered=bounds or self.betting.raise_bounds(self.betting.players[self.actor]))

    def after(self, kind: int, paid: int = 0) -> "Spot":
        """The spot once the actor has moved. Its `actor` is NOBODY if that ends the street."""
        betting = self.betting.branch()
        if kind == FOLDS:
            betting.fold()
        else:
            betting.put_in(paid)
        if betting.price == self.price:
            raises, callers, aggressor = self.raises, self.callers + (paid > 0), self.aggressor
        else:
            raises, callers, aggressor = self.raises + 1, 0, self.actor
        return Spot(betting, self.origin, raises, callers, aggressor, None, self.bubble_factors)

    def next_street(self) -> "Spot":
        betting = self.betting.branch()
        betting.next_street()
        return replace(self, betting=betting, raises=0, callers=0, offered=None)

    def played_for(self, prizes: Prizes) -> "Spot":
        """This first spot of a hand, with the bubble factors of a tournament's prizes."""
        stacks = [stack + paid for stack, paid in zip(self.stacks, self.paid, strict=True)]
        factors = bubble_factors(prizes.payouts, stacks, prizes.other_stacks, prizes.heed)
        return replace(self, bubble_factors=factors)


class Line(NamedTuple):
    """The betting of a hand so far. If `start` is after the flop, each range starts as a typical one."""

    start: Spot
    moves: tuple[Move, ...]
    ids: tuple[str, ...]
    seat: int
    street: int
    unit: int = 1  # the context's amounts are multiplied by this, to make them whole
    guessed: bool = False  # the bets are made up to fit the pot and the cost
    prizes: Prizes | None = None


def step_to(spot: Spot, seat: int, street: int) -> Spot:
    """The spot with that seat to act on that street, whatever order a game's own rules play in."""
    while spot.street < street:
        spot = spot.next_street()
    if spot.actor == seat:
        return spot
    betting = spot.betting.branch()
    betting.give_turn(seat)
    return replace(spot, betting=betting)


def first_spot(
    limits: Limits, stacks: tuple[int, ...], forced: tuple[Forced, ...], opener: int | None
) -> Spot:
    """The start of a hand, from the stacks before the forced bets."""
    betting = Betting(limits, {str(seat): stack for seat, stack in enumerate(stacks)}, forced, opener)
    return Spot(betting, (limits, stacks, forced, opener))


def later_spot(limits: Limits, stacks: tuple[int, ...], paid: tuple[int, ...], street: int) -> Spot:
    """The start of a later street, from the stacks then and what each has paid."""
    before = tuple([stack + chips for stack, chips in zip(stacks, paid, strict=True)])
    start = first_spot(limits, before, tuple(map(Forced, paid)), 0)
    return replace(step_to(start, 0, street), origin=(start.origin, street))
