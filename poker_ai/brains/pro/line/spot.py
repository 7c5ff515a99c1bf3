"""The public state of a hand: the table's own betting, and what a player remembers of how it came about."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

from poker_ai.odds import pot_odds
from poker_ai.protocol.habits import FOLDS
from poker_ai.solver.prizes import Prizes
from poker_ai.table import Betting, Forced, Limits

PREFLOP, FLOP, TURN, RIVER = range(4)
NOBODY = -1


class Move(NamedTuple):
    seat: int
    street: int
    kind: int  # FOLDS, STAYS or RAISES
    paid: int


@dataclass(eq=False)
class Spot:
    """Seats run from the button's left round to the button. A spot is never changed, so lines can branch."""

    betting: Betting
    raises: int = 0  # on this street, a first bet included
    callers: int = 0  # since the last raise; before any, the limpers
    aggressor: int = NOBODY  # who raised last, on any street
    earlier_aggressor: int = NOBODY  # the same, as this street began
    risked: int = 0  # what the last raise put in,
    to_win: int = 0  # and the pot before it
    crowded: bool = False  # whether it was made against more than one player
    preflop_raises: int = 0
    checked_through: bool = False  # whether the street before was
    offered: tuple[int, int] | None = None  # the bounds of a raise, where a game's own rules differ from ours
    prizes: Prizes | None = None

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

    @cached_property
    def pot(self) -> int:
        """What the actor can win."""
        return max(self.betting.pot_for(self.betting.players[self.actor]), 1)

    @cached_property
    def pot_odds(self) -> float:
        """The equity that a call needs."""
        return pot_odds(self.pot, self.cost)

    @cached_property
    def reach(self) -> int:
        """The most that the actor can bet on this street and have matched."""
        totals = [stack + bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
        return min(totals[self.actor], max([totals[seat] for seat in self.opponents]))

    @property
    def room(self) -> float:
        """What is left to bet after a call, in pots."""
        return (self.reach - self.price) / (self.pot + self.cost)

    @cached_property
    def faces_an_all_in(self) -> bool:
        """Whether there will be a showdown, whoever else folds."""
        return 0 in [self.stacks[seat] for seat in self.opponents]

    @cached_property
    def behind(self) -> int:
        """How many would still have to act if the actor only checked or called."""
        return sum([self.betting.has_a_choice(self.betting.players[seat]) for seat in self.opponents])

    @cached_property
    def defence(self) -> float:
        """The share of hands that must go on against the last raise, if a bluff is not to profit."""
        beyond_my_stack = self.price - self.bets[self.actor] - self.cost
        to_win = min(self.to_win, self.pot)
        return to_win / (to_win + max(self.risked - beyond_my_stack, 1)) if self.raises else 1.0

    def bounds(self) -> tuple[int, int] | None:
        """The least raise, and the most that is worth making. None if the actor cannot raise."""
        least, most = self.offered or self.betting.options[2:]
        return None if least is None or most is None else (least, max(least, min(most, self.reach)))

    def after(self, kind: int, paid: int = 0) -> "Spot":
        """The spot once the actor has moved. Its `actor` is NOBODY if that ends the street."""
        betting = self.betting.branch()
        if kind == FOLDS:
            betting.fold()
        else:
            betting.put_in(paid)
        if betting.price == self.price:
            return replace(
                self, betting=betting, offered=None, callers=self.callers + (kind != FOLDS and paid > 0)
            )
        return replace(
            self,
            betting=betting,
            offered=None,
            raises=self.raises + 1,
            callers=0,
            aggressor=self.actor,
            risked=paid,
            crowded=len(self.opponents) > 1,
            to_win=max(self.betting.pot, 1),
        )

    def next_street(self) -> "Spot":
        betting = self.betting.branch()
        betting.next_street()
        return Spot(
            betting,
            aggressor=self.aggressor,
            earlier_aggressor=self.aggressor,
            preflop_raises=self.raises if self.street == PREFLOP else self.preflop_raises,
            checked_through=self.street > PREFLOP and not self.raises,
            prizes=self.prizes,
        )


class Line(NamedTuple):
    """A hand so far. If `start` is after the flop, every range begins there as an ordinary one."""

    start: Spot
    moves: tuple[Move, ...]
    ids: tuple[str, ...]
    seat: int
    street: int
    unit: int = 1  # of this line's amounts in one of the context's
    guessed: bool = False  # the bets are made up to fit the pot and the cost


def step_to(spot: Spot, seat: int, street: int) -> Spot:
    """The spot with that seat to act on that street, whatever order a game's own rules play in."""
    while spot.street < street:
        spot = spot.next_street()
    if spot.actor == seat:
        return spot
    betting = spot.betting.branch()
    betting.give_turn(seat)
    return replace(spot, betting=betting)


@lru_cache(maxsize=128)  # spots are known to the later caches by their identity
def first_spot(limits: Limits, stacks: tuple[int, ...], forced: tuple[Forced, ...], opener: int) -> Spot:
    """The start of a hand, from the stacks before the forced bets."""
    return Spot(Betting(limits, {str(seat): stack for seat, stack in enumerate(stacks)}, forced, opener))


@lru_cache(maxsize=32)
def later_spot(limits: Limits, stacks: tuple[int, ...], paid: tuple[int, ...], street: int) -> Spot:
    """The start of a later street in a raised pot, from the stacks then and what each has paid."""
    before = tuple([stack + chips for stack, chips in zip(stacks, paid, strict=True)])
    start = first_spot(limits, before, tuple(map(Forced, paid)), 0)
    return replace(step_to(start, 0, street), preflop_raises=1, checked_through=False)


@lru_cache(maxsize=128)
def played_for(start: Spot, prizes: Prizes | None) -> Spot:
    return replace(start, prizes=prizes)
