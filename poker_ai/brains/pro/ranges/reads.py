"""From a player's habits to a read: how he differs from `pro`, as far as the evidence goes."""

import math
from functools import lru_cache
from typing import NamedTuple

from poker_ai.brains.pro.curves import clamp
from poker_ai.brains.pro.line.spot import PREFLOP, Spot
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES, Habits

PRIOR_WEIGHT = 6.0  # observations
DOUBT = 1.3  # standard errors of a difference that are put down to luck
STEP = 0.1  # reads are rounded to this, so that seats share their caches and a read does not flicker
FIRM_READ = 0.7  # a log ratio at which a player is treated as wholly unlike `pro`
USUAL_BIG_SHARE, HABITUAL_BIG_SHARE = 0.25, 0.7  # of a player's raises

KINDS_OF_SPOT = ("unraised", "raised", "reraised", "unbet", "bet", "big_bet", "raise")
Leanings = tuple[float, float, float]
_LEVEL: Leanings = (0.0, 0.0, 0.0)


class Read(NamedTuple):
    """For each kind of spot, the log of how much more than `pro` he folds, stays and raises in it."""

    unraised: Leanings = _LEVEL
    raised: Leanings = _LEVEL
    reraised: Leanings = _LEVEL
    unbet: Leanings = _LEVEL
    bet: Leanings = _LEVEL
    big_bet: Leanings = _LEVEL
    raise_: Leanings = _LEVEL
    bluffs: float = 0.0  # the same, for the bluffs that he has shown
    raises_big: float = 0.0  # 0 to 1: how sure it is that a huge raise before the flop is just his size
    bets_big: float = 0.0  # and after it

    def leanings(self, street: int, raises: int) -> Leanings:
        """His leanings when he faces that many raises."""
        spots = (
            (self.unraised, self.raised, self.reraised)
            if street == PREFLOP
            else (self.unbet, self.bet, self.raise_)
        )
        return spots[min(raises, 2)]


NO_READ = Read()


class Edge(NamedTuple):
    """What the reads mean for one decision."""

    folds: float = 0.0  # the log of how much more than `pro` the stickiest opponent folds to a raise
    folds_to_big: float = 0.0
    wild: float = 0.0  # 0 to 1: the raiser raises so freely that the price alone should decide
    honest: float = 0.0  # 0 to 1: he raises so seldom, or so truly, that there is no need to keep him honest


NO_EDGE = Edge()


def read_of(fitted: Weights, habits: Habits | None, seats: int, trust: float) -> Read:
    if habits is None or not trust:
        return NO_READ
    usual = _usual(fitted, seats)
    spots = [_leanings(tuple(habits.spots.get(name, _LEVEL)), usual[name], trust) for name in KINDS_OF_SPOT]
    honest, bluffed = habits.tallies.get("bluffed", (0.0, 0.0))
    bluffs = _lean(bluffed, honest + bluffed, usual["bluffed"][1], trust)
    big = [
        _rounded(
            trust
            * clamp(
                (habits.rate(tally, 0.0, PRIOR_WEIGHT) - USUAL_BIG_SHARE)
                / (HABITUAL_BIG_SHARE - USUAL_BIG_SHARE)
            )
        )
        for tally in ("raised_big", "bet_big")
    ]
    return Read._make([*spots, bluffs, *big])


def edge_in(spot: Spot, reads: tuple[Read, ...]) -> Edge:
    opponents = [reads[seat] for seat in spot.opponents]
    if all(read == NO_READ for read in opponents):
        return NO_EDGE
    folds = [read.leanings(spot.street, spot.raises + 1)[FOLDS] for read in opponents]
    if spot.street == PREFLOP and not spot.raises:
        edge = Edge(_rounded(sum(folds) / len(folds)))
    else:
        edge = Edge(min(folds), min([read.big_bet[FOLDS] for read in opponents]))
    if not spot.raises:
        return edge
    raiser = reads[spot.aggressor]
    raising = raiser.leanings(spot.street, spot.raises - 1)[RAISES]
    big = raiser.raises_big if spot.street == PREFLOP else raiser.bets_big
    bluffs = 0.0 if spot.street == PREFLOP else raiser.bluffs
    honest = clamp(-min(raising, bluffs) / FIRM_READ)
    return edge._replace(wild=max(clamp(raising / FIRM_READ), big * (1 - honest)), honest=honest)


@lru_cache(maxsize=16)
def _usual(fitted: Weights, seats: int) -> dict[str, tuple[float, ...]]:
    """What `pro` does at a table of that size, from what it was seen to do at two, three, six and nine."""
    habits = fitted.habits
    sizes = habits["seats"].tolist()
    upper = next((place for place, size in enumerate(sizes) if size >= seats), len(sizes) - 1) or 1
    part = clamp((seats - sizes[upper - 1]) / (sizes[upper] - sizes[upper - 1]))
    return {
        name: tuple(((1 - part) * habits[name][upper - 1] + part * habits[name][upper]).tolist())
        for name in (*KINDS_OF_SPOT, "bluffed")
    }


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
    luck = DOUBT * math.sqrt(out_of * usual * (1 - usual))
    if abs(surplus) <= luck:
        return 0.0
    proven = surplus * (1 - (luck / surplus) ** 2)
    return _rounded(trust * math.log(1 + proven / (usual * (out_of + PRIOR_WEIGHT))))


def _rounded(value: float) -> float:
    return round(value / STEP) * STEP + 0.0
