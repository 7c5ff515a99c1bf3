"""Opponent modelling: how a player's counted habits differ from `pro`'s, as far as the evidence goes.

A read that a player raises too freely can risk a whole stack. So it rests on his bets of that size in that
kind of spot, and on other bets only if they cost him as much. It claims only what is true under any strategy:
a player who makes a bet a third of the time holds, at best, the top third of his hands.
"""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, Spot
from poker_ai.brains.pro.replies import Replies
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import (
    FOLDS,
    HUGE_SIZE,
    OPENINGS,
    RAISES,
    SIZE_CLASSES,
    USUAL_SIZE,
    Habits,
    light_tally,
    opening_of,
    size_of,
)

PRIOR_WEIGHT = 6.0  # the prior counts as this many observations of a player who is like `pro`
LUCK = 1.5  # standard errors of a difference that are put down to luck
LUCK_OF_A_STACK = 2.6  # the same, where being wrong would cost a stack
# Occurrences: between these counts, the estimate moves from a lower bound toward the observed rate.
A_HABIT = 4, 10
A_STACK = 50  # big blinds
LIGHT_BY_CHANCE = 0.85, 0.6  # how often two random cards count as light (weak), before the flop and after it
FEW_SHOWN = 1.5  # pseudo-count of strong hands shown, so that one bluff proves little
FREE_SHOVER = 4  # pseudo-count of light hands shown, for a player who makes a huge bet at every chance
CHEAP = 15  # big blinds: at this cost, evidence from similar spots counts half
OWN_EVIDENCE = 4  # the rate pooled from other spots counts as this many observations in this one
BORROWED_FADES = 2  # the exponent by which strong hands shown weaken a read taken from other spots
DOUBTFUL_EXCESS = 0.05  # a share of all hands, added to the divisor of `Read.excess` to damp a small excess
STEP = 0.1  # leanings are rounded to this, so that seats share their notes and a read does not flicker
FINE_STEP = 0.02  # and frequencies to this

KINDS_OF_SPOT = ("unraised", "raised", "reraised", "big_raise", "unbet", "bet", "big_bet", "raise")
# The log of his frequency over `pro`'s, for folding, checking or calling, and raising.
Leanings = tuple[float, float, float]
LEVEL: Leanings = (0.0, 0.0, 0.0)

_SMALL_POTS = tuple(opening for opening in OPENINGS if not opening.endswith("large"))
# An opening is a kind of spot in which a player could bet or raise. This groups the openings in which he
# faces the same action, across the streets after the flop and across sizes of pot.
_KIN = {one: [other for other in OPENINGS if other.split()[1] == one.split()[1]] for one in OPENINGS}


class Read(NamedTuple):
    """What a player's habits say of one move of his."""

    leanings: Leanings = LEVEL
    # A lower bound on how often he bets this much or more; 0 unless it is above `usual`.
    at_least: float = 0.0
    usual: float = 0.0  # how often `pro` bets this much or more
    light: float = 0.0  # the log of how much more often than `pro` he has shown a weak hand after such a bet
    # 0 if his extra hands are taken to be the next best, and 1 if showdowns say they are random.
    careless: float = 0.0

    @property
    def excess(self) -> float:
        """The share of his range for this wager that `pro` would not have."""
        return (self.at_least - self.usual) / (self.at_least + DOUBTFUL_EXCESS) if self.at_least else 0.0


NO_READ = Read()


class Reads:
    """One seat's reads on the others, for one decision. `trust` is from 0 to 1."""

    def __init__(
        self, fitted: Weights, line: Line, memory: Mapping[str, Habits], seats: int, trust: float
    ) -> None:
        self._habits = [memory.get(id) if trust else None for id in line.ids]
        self._habits[line.seat] = None
        self._usual, self._trust = _usual(fitted, seats), trust
        self._forced = line.start.betting.pot if line.start.street == PREFLOP else 1.5 * line.start.big_blind

    def replies(self, spot: Spot) -> Replies | None:
        """How much more than `pro` the opponents fold to a raise. None if none is known to differ."""
        seats = [seat for seat in spot.opponents if spot.stacks[seat]]
        if not any(self._habits[seat] for seat in seats) or spot.faces_an_all_in:
            return None
        usual = [self.leanings(seat, spot.street, spot.raises + 1)[FOLDS] for seat in seats]
        big = [self.leanings_in(seat, "big_bet" if spot.street else "big_raise")[FOLDS] for seat in seats]
        return Replies(tuple(usual), tuple(big)) if any(usual + big) else None

    def leanings(self, seat: int, street: int, raises: int) -> Leanings:
        """A seat's leanings when it faces that many bets and raises."""
        spots = ("unraised", "raised", "reraised") if street == PREFLOP else ("unbet", "bet", "raise")
        return self.leanings_in(seat, spots[min(raises, 2)])

    def leanings_in(self, seat: int, spot: str) -> Leanings:
        habits = self._habits[seat]
        if habits is None or spot not in habits.spots:
            return LEVEL
        return _leanings(tuple(habits.spots[spot]), self._usual[spot], self._trust)

    def of(self, move: Move, spot: Spot) -> Read | None:
        """The read on a move, or None if its player is not known to differ from `pro` in such a spot."""
        habits = self._habits[move.seat]
        read = NO_READ if habits is None else self._read(habits, move, spot)
        return None if read == NO_READ else read

    def _read(self, habits: Habits, move: Move, spot: Spot) -> Read:
        leanings = self.leanings(move.seat, spot.street, spot.raises)
        if move.kind != RAISES:
            return Read(leanings)
        opening = opening_of(spot.street, spot.raises, spot.betting.pot, self._forced)
        size = size_of(spot.street, spot.raises, spot.betting.pot, move.paid)
        alike = range(size, SIZE_CLASSES) if size > USUAL_SIZE else (size,)
        shown = [habits.tallies.get(light_tally(opening, each), (0.0, 0.0)) for each in alike]
        strong, light = sum([no for no, _ in shown]), sum([yes for _, yes in shown])
        usually_light = self._usual["light"][0]
        lean = _lean(light, strong + light, usually_light, self._trust)
        counts, usual = habits.wagers.get(opening, ()), self._usual[opening][size]
        luck = LUCK + (LUCK_OF_A_STACK - LUCK) * clamp(move.paid / (A_STACK * spot.big_blind))
        excess = _at_least(sum(counts[1 + size :]), sum(counts), usual, luck) - usual
        # Below 1 if he has shown fewer light hands than `pro` would.
        borne_out = min((light + 1) / (usually_light * (strong + light) + 1), 1.0)
        stake = move.paid / spot.big_blind
        elsewhere = self._elsewhere(habits, opening, size, stake, luck) * borne_out**BORROWED_FADES
        excess = max(excess, (1 - usual) * elsewhere, 0)
        excess = int(self._trust * borne_out * excess / FINE_STEP) * FINE_STEP
        if not excess:
            return Read(leanings, light=lean)
        by_chance = LIGHT_BY_CHANCE[spot.street > PREFLOP]
        suspected = FREE_SHOVER * excess * (size >= HUGE_SIZE)
        seen_light = (light + suspected) / (strong + light + FEW_SHOWN)
        careless = clamp((seen_light - usually_light / 2) / (by_chance - usually_light))
        return Read(leanings, usual + excess, usual, lean, round(careless, 1))

    def _elsewhere(self, habits: Habits, opening: str, size: int, stake: float, luck: float) -> float:
        """Estimate, from his bets in other spots, the share of `pro`'s non-betting hands that he bets.

        Cheap bets are evidence only about cheap bets. Huge bets are evidence about any large one, because a
        reputation for them is expensive to earn.
        """
        alike = self._pooled(habits, opening, _KIN[opening], size, size, luck) / (1 + (stake / CHEAP) ** 3)
        if size > USUAL_SIZE or opening not in _SMALL_POTS:
            return max(alike, self._pooled(habits, opening, _SMALL_POTS, HUGE_SIZE, size, luck))
        return alike

    def _pooled(
        self, habits: Habits, opening: str, kin: Sequence[str], size: int, own: int, luck: float
    ) -> float:
        """That share, from bets of `size` or more in the spots `kin`, capped by his rate in this spot."""
        seen = [(habits.wagers[each], self._usual[each][size]) for each in kin if each in habits.wagers]
        chances = sum([sum(counts) for counts, _ in seen])
        if not chances:
            return 0.0
        usual = sum([sum(counts) * rate for counts, rate in seen]) / chances
        rate = _at_least(sum([sum(counts[1 + size :]) for counts, _ in seen]), chances, usual, luck)
        here = habits.wagers.get(opening, ())
        here_rate = (sum(here[1 + min(size, own) :]) + OWN_EVIDENCE * rate) / (sum(here) + OWN_EVIDENCE)
        return (min(rate, here_rate) - usual) / (1 - usual)


@lru_cache(maxsize=16)
def _usual(fitted: Weights, seats: int) -> dict[str, tuple[float, ...]]:
    """`pro`'s frequencies at a table of that size, interpolated between 2, 3, 6 and 9 seats."""
    habits = fitted.habits
    sizes = habits["seats"].tolist()
    upper = next((place for place, size in enumerate(sizes) if size >= seats), len(sizes) - 1) or 1
    part = clamp((seats - sizes[upper - 1]) / (sizes[upper] - sizes[upper - 1]))
    return {
        name: tuple(((1 - part) * habits[name][upper - 1] + part * habits[name][upper]).tolist())
        for name in (*KINDS_OF_SPOT, *OPENINGS, "light")
    }


def clamp(share: float) -> float:
    return min(max(share, 0.0), 1.0)


def _at_least(times: float, out_of: float, usual: float, luck: float) -> float:
    """A cautious estimate of a rate: the low end of Wilson's interval, and at least `usual`.

    It moves toward the observed rate as `times` grows through A_HABIT.
    """
    count = out_of + PRIOR_WEIGHT
    rate, spread = (times + usual * PRIOR_WEIGHT) / count, luck * luck / count
    least = (rate + spread / 2 - math.sqrt(spread * (rate * (1 - rate) + spread / 4))) / (1 + spread)
    if least <= usual:
        return usual
    cleared = usual + (times / out_of - usual) * (1 - ((rate - least) / (rate - usual)) ** 2)
    return least + (cleared - least) * clamp((times - A_HABIT[0]) / (A_HABIT[1] - A_HABIT[0]))


@lru_cache(maxsize=1024)
def _leanings(seen: tuple[float, ...], usual: tuple[float, ...], trust: float) -> Leanings:
    folds, stays, raises = (
        _lean(times, sum(seen), rate, trust) for times, rate in zip(seen, usual, strict=True)
    )
    return folds, stays, raises


def _lean(times: float, out_of: float, usual: float, trust: float) -> float:
    if not out_of or not 0 < usual < 1:
        return 0.0
    surplus = times - usual * out_of
    luck = LUCK * math.sqrt(out_of * usual * (1 - usual))
    if abs(surplus) <= luck:
        return 0.0
    proven = surplus * (1 - (luck / surplus) ** 2)
    return round(trust * math.log(1 + proven / (usual * (out_of + PRIOR_WEIGHT))) / STEP) * STEP + 0.0
