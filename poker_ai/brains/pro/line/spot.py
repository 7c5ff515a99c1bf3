"""The public state of the betting. Unlike a table's `Hand` it never changes, so lines can branch from it."""

from functools import cached_property
from typing import NamedTuple, TypeVar

from poker_ai.odds import pot_odds
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import Structure

T = TypeVar("T")

PREFLOP, FLOP, TURN, RIVER = range(4)
NOBODY = -1
LIMIT_WAGERS = 5  # a bet and four raises


class Move(NamedTuple):
    seat: int
    street: int
    kind: int  # FOLDS, STAYS or RAISES
    paid: int


class _Fields(NamedTuple):
    structure: Structure
    big_blind: int
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    paid: tuple[int, ...]
    live: tuple[bool, ...]
    acted: tuple[bool, ...]  # on this street
    actor: int
    price: int  # the bet to match
    least_raise: int
    street: int = PREFLOP
    raises: int = 0  # on this street, a first bet included
    callers: int = 0  # since the last raise; before any, the limpers
    aggressor: int = NOBODY  # who raised last, on any street
    earlier_aggressor: int = NOBODY  # the same, as this street began
    risked: int = 0  # what the last raise put in,
    to_win: int = 0  # and the pot before it
    preflop_raises: int = 0
    checked_through: bool = False  # whether the street before was


class Spot(_Fields):
    """Seats run from the button's left round to the button."""

    @cached_property
    def opponents(self) -> list[int]:
        return [seat for seat, live in enumerate(self.live) if live and seat != self.actor]

    @cached_property
    def cost(self) -> int:
        price = self.price
        if not any(self.stacks[seat] for seat in self.opponents):
            price = max(self.bets)  # a short big blind no longer sets the price
        return max(min(price - self.bets[self.actor], self.stacks[self.actor]), 0)

    @cached_property
    def pot(self) -> int:
        """What the actor can win."""
        reach = self.paid[self.actor] + self.stacks[self.actor]
        return max(sum([min(paid, reach) for paid in self.paid]), 1)

    @cached_property
    def pot_odds(self) -> float:
        """The equity that a call needs."""
        return pot_odds(self.pot, self.cost)

    @cached_property
    def reach(self) -> int:
        """The most that the actor can bet on this street and have matched."""
        totals = [stack + bet for stack, bet in zip(self.stacks, self.bets, strict=True)]
        return min(totals[self.actor], max([totals[seat] for seat in self.opponents]))

    @cached_property
    def behind(self) -> int:
        """How many would still have to act if the actor only checked or called."""
        return sum([self._is_to_act(seat) for seat in self.opponents])

    @cached_property
    def defence(self) -> float:
        """The share of hands that must go on against the last raise, if a bluff is not to profit."""
        beyond_my_stack = self.price - self.bets[self.actor] - self.cost
        to_win = min(self.to_win, self.pot)
        return to_win / (to_win + max(self.risked - beyond_my_stack, 1)) if self.raises else 1.0

    def bounds(self) -> tuple[int, int] | None:
        """The least raise, and the most that is worth making. None if the actor cannot raise."""
        actor, price = self.actor, self.price
        everything = self.bets[actor] + self.stacks[actor]
        if everything <= price or not any(self.stacks[seat] for seat in self.opponents):
            return None
        least = min(price + self.least_raise, everything)
        if self.structure is Structure.FIXED_LIMIT:
            return None if self.raises + (self.street == PREFLOP) >= LIMIT_WAGERS else (least, least)
        most = self.reach
        if self.structure is Structure.POT_LIMIT:
            most = min(most, price + sum(self.paid) + self.cost)
        return least, max(least, most)

    def after(self, kind: int, paid: int = 0) -> "Spot":
        """The spot once the actor has moved. Its `actor` is NOBODY if that ends the street."""
        actor = self.actor
        bet = self.bets[actor] + paid
        spot = self._replace(
            stacks=_with(self.stacks, actor, max(self.stacks[actor] - paid, 0)),
            bets=_with(self.bets, actor, bet),
            paid=_with(self.paid, actor, self.paid[actor] + paid),
            live=_with(self.live, actor, kind != FOLDS),
            acted=_with(self.acted, actor, True),
            callers=self.callers + (kind == STAYS and paid > 0),
        )
        if kind == RAISES and bet > self.price:
            fixed = self.structure is Structure.FIXED_LIMIT
            spot = spot._replace(
                price=bet,
                least_raise=self.least_raise if fixed else max(self.least_raise, bet - self.price),
                raises=self.raises + 1,
                callers=0,
                aggressor=actor,
                risked=paid,
                to_win=max(sum(self.paid), 1),
            )
        return spot._turn_from(actor + 1)

    def next_street(self) -> "Spot":
        count = len(self.stacks)
        doubled = self.structure is Structure.FIXED_LIMIT and self.street >= FLOP
        return self._replace(
            street=self.street + 1,
            bets=(0,) * count,
            acted=(False,) * count,
            price=0,
            least_raise=self.big_blind * (1 + doubled),
            raises=0,
            callers=0,
            earlier_aggressor=self.aggressor,
            risked=0,
            to_win=0,
            preflop_raises=self.raises if self.street == PREFLOP else self.preflop_raises,
            checked_through=self.street > PREFLOP and not self.raises,
        )._turn_from(0)

    def _is_to_act(self, seat: int) -> bool:
        return (
            self.live[seat]
            and self.stacks[seat] > 0
            and (not self.acted[seat] or self.bets[seat] < self.price)
        )

    def _turn_from(self, start: int) -> "Spot":
        count = len(self.stacks)
        bettors = sum([live and stack > 0 for live, stack in zip(self.live, self.stacks, strict=True)])
        for place in range(start, start + count) if sum(self.live) > 1 else ():
            seat = place % count
            if self._is_to_act(seat) and (bettors > 1 or self.bets[seat] < max(self.bets)):
                return self._replace(actor=seat)
        return self._replace(actor=NOBODY)


class Line(NamedTuple):
    """A hand so far. If it is `guessed`, `start` is on this street, and every range begins as ordinary."""

    start: Spot
    moves: tuple[Move, ...]
    ids: tuple[str, ...]
    seat: int
    street: int
    guessed: bool = False
    unit: int = 1  # of this line's amounts in one chip


def step_to(spot: Spot, seat: int, street: int) -> Spot:
    """The spot with that seat to act on that street, whatever order a game's own rules play in."""
    while spot.street < street:
        spot = spot.next_street()
    return spot if spot.actor == seat else spot._replace(actor=seat)


def first_spot(
    structure: Structure, big_blind: int, stacks: list[int], blinds: list[int], antes: list[int], opener: int
) -> Spot:
    """The start of a hand. `stacks` are what is left after the forced bets."""
    count = len(stacks)
    paid = tuple([blind + ante for blind, ante in zip(blinds, antes, strict=True)])
    price = max(big_blind, *blinds)
    spot = Spot(
        structure,
        big_blind,
        tuple(stacks),
        tuple(blinds),
        paid,
        (True,) * count,
        (False,) * count,
        0,
        price,
        price,
    )
    return spot._turn_from(opener)


def _with(values: tuple[T, ...], place: int, value: T) -> tuple[T, ...]:
    return (*values[:place], value, *values[place + 1 :])
