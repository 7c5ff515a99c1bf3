"""From a player's habits to a read: how he differs from `pro`, as far as the evidence goes.

A read that a player raises too freely can put a stack in. So it rests on his wagers of that size in that
kind of spot, and on others only if they cost him as much. It claims only what is true whatever his plan:
one who does this a third of the time has at best the top third of his hands.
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

PRIOR_WEIGHT = 6.0  # observations of a player who is like `pro`
LUCK = 1.5  # standard errors of a difference that are put down to luck
LUCK_OF_A_STACK = 2.6  # the same, where being wrong would cost a stack
A_HABIT = 4, 10  # times: from a run of good cards, to a habit beyond doubt
A_STACK = 50  # big blinds
LIGHT_BY_CHANCE = 0.85, 0.6  # how often any two cards are little, before the flop and after it
FEW_SHOWN = 1.5  # hands that are taken to have been strong, so that one bluff proves little
FREE_SHOVER = 4  # and hands taken to have been little, for one who makes a huge wager at every chance
CHEAP = 15  # big blinds
OWN_EVIDENCE = 4  # chances in this very spot that count as much as all the others
BORROWED_FADES = 2  # the power by which good hands shown take back a read that came from elsewhere
DOUBTFUL_EXCESS = 0.05  # of a range: fewer extra hands than this make nobody wild
STEP = 0.1  # leanings are rounded to this, so that seats share their notes and a read does not flicker
FINE_STEP = 0.02  # and frequencies to this

KINDS_OF_SPOT = ("unraised", "raised", "reraised", "big_raise", "unbet", "bet", "big_bet", "raise")
Leanings = tuple[float, float, float]  # the log of how much more than `pro` he folds, stays and raises
LEVEL: Leanings = (0.0, 0.0, 0.0)

_SMALL_POTS = tuple(opening for opening in OPENINGS if not opening.endswith("large"))
# The openings in which he faces the same thing, on any street after the flop or in any pot.
_KIN = {one: [other for other in OPENINGS if other.split()[1] == one.split()[1]] for one in OPENINGS}


class Read(NamedTuple):
    """What a player's habits say of one move of his."""

    leanings: Leanings = LEVEL
    at_least: float = 0.0  # of his hands, that he wagers this much or more with; 0 unless it is above `usual`
    usual: float = 0.0  # the same for `pro`
    light: float = 0.0  # the log of how much more often than `pro` he has shown little after such a wager
    careless: float = 0.0  # 0 to 1: how far he has shown that the hands he adds are just any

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
        """How the opponents lean when they face a raise. None if they are all as usual."""
        seats = [seat for seat in spot.opponents if spot.stacks[seat]]
        if not any(self._habits[seat] for seat in seats) or spot.faces_an_all_in:
            return None
        usual = [self.leanings(seat, spot.street, spot.raises + 1)[FOLDS] for seat in seats]
        big = [self.leanings_in(seat, "big_bet" if spot.street else "big_raise")[FOLDS] for seat in seats]
        return Replies(tuple(usual), tuple(big)) if any(usual + big) else None

    def leanings(self, seat: int, street: int, raises: int) -> Leanings:
        """His leanings when he faces that many raises."""
        spots = ("unraised", "raised", "reraised") if street == PREFLOP else ("unbet", "bet", "raise")
        return self.leanings_in(seat, spots[min(raises, 2)])

    def leanings_in(self, seat: int, spot: str) -> Leanings:
        habits = self._habits[seat]
        if habits is None or spot not in habits.spots:
            return LEVEL
        return _leanings(tuple(habits.spots[spot]), self._usual[spot], self._trust)

    def of(self, move: Move, spot: Spot) -> Read | None:
        """None if he is not known to differ from `pro` there."""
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
        borne_out = min((light + 1) / (usually_light * (strong + light) + 1), 1.0)  # by what he has shown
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
        """What his other wagers say of this one: the share that he adds, of the hands that `pro` leaves out.

        Cheap wagers speak only for cheap ones. Huge ones speak for any large one: that name costs him dear.
        """
        alike = self._pooled(habits, opening, _KIN[opening], size, size, luck) / (1 + (stake / CHEAP) ** 3)
        if size > USUAL_SIZE or opening not in _SMALL_POTS:
            return max(alike, self._pooled(habits, opening, _SMALL_POTS, HUGE_SIZE, size, luck))
        return alike

    def _pooled(
        self, habits: Habits, opening: str, kin: Sequence[str], size: int, own: int, luck: float
    ) -> float:
        """The same from wagers of `size` or more in all of `kin`, held down by those of `own` size here."""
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
    """What `pro` does at a table of that size, from what it was seen to do at two, three, six and nine."""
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
    """The low end of Wilson's interval, or `usual` if that is more. It nears what was seen, for a habit."""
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
