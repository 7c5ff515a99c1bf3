"""What a seat knows of another player's habits."""

from bisect import bisect_left
from dataclasses import dataclass, field

from poker_ai.table import STREETS

FOLDS, STAYS, RAISES = range(3)

# How often an ordinary player folds, checks or calls, and raises in each kind of spot. These are the
# figures of the professionals in the Pluribus hands, rounded; "big" is more than BIG_BET pots.
PRIORS: dict[str, tuple[float, float, float]] = {
    "unraised": (0.70, 0.05, 0.25),  # before the flop, with no raise yet
    "raised": (0.74, 0.18, 0.08),  # before the flop, facing one raise
    "reraised": (0.70, 0.23, 0.07),
    "big_raise": (0.80, 0.17, 0.03),
    "unbet": (0.0, 0.68, 0.32),  # after the flop, with no bet yet
    "bet": (0.50, 0.40, 0.10),
    "big_bet": (0.62, 0.34, 0.04),
    "raise": (0.48, 0.46, 0.06),
}
PRIOR_VPIP, PRIOR_PFR, PRIOR_BLUFFS = 0.26, 0.18, 0.3
PRIOR_WEIGHT = 10.0  # the prior counts as this many observations

# A wager's size is what it puts in, in pots. These are the tops of each class but the last.
BET_SIZES, RAISE_SIZES = (0.25, 1.4, 4, 12, 40), (0.8, 3.2, 8, 20, 50)
SIZE_CLASSES, USUAL_SIZE, HUGE_SIZE = 6, 1, 3
LARGE_POT = 13  # times the forced bets: about 20 big blinds
OPENINGS = (
    *(f"preflop {faced}" for faced in ("unraised", "raised", "reraised")),
    *(
        f"{street} {faced}{pot}"
        for street in STREETS[1:]
        for faced in ("unbet", "bet")
        for pot in ("", " large")
    ),
)


def opening_of(street: int, raises: int, pot: float, forced: float) -> str:
    """Which of OPENINGS a chance to bet or raise is. A habit in one says little of another."""
    if not street:
        return OPENINGS[min(raises, 2)]
    return OPENINGS[4 * street - 1 + 2 * (raises > 0) + (pot >= LARGE_POT * forced > 0)]


def size_of(street: int, raises: int, pot: float, paid: float) -> int:
    """A wager's class, from 0 for a tiny one."""
    if not pot or not paid:
        return USUAL_SIZE
    return bisect_left(BET_SIZES if street and not raises else RAISE_SIZES, paid / pot)


def light_tally(opening: str, size: int) -> str:
    """The tally of whether wagers like this one, when they were shown, were made with little."""
    if size >= HUGE_SIZE:  # each that is shown with little has cost him dearly, on any street
        return f"light huge {size}"
    if opening.startswith("preflop"):
        return f"light preflop {size}"
    return f"light {'large pot' if size <= USUAL_SIZE and opening.endswith('large') else 'postflop'} {size}"


@dataclass(slots=True)
class Habits:
    """What one player has been seen to do. Each rate is shrunk toward an ordinary player's."""

    hands: int = 0
    spots: dict[str, list[float]] = field(default_factory=dict)  # folds, stays and raises in each of PRIORS
    tallies: dict[str, list[float]] = field(default_factory=dict)  # times that he did not, and that he did
    # In each of OPENINGS, the times that he made no wager, and then one of each class.
    wagers: dict[str, list[float]] = field(default_factory=dict)

    @property
    def vpip(self) -> float:
        """How often he chooses to put chips in before the flop."""
        return self.rate("entered", PRIOR_VPIP)

    @property
    def pfr(self) -> float:
        """How often he raises before the flop."""
        return self.rate("raised", PRIOR_PFR)

    @property
    def bets(self) -> float:
        """How often he bets after the flop when he could check."""
        return self.mix("unbet")[RAISES]

    @property
    def folds_to_bet(self) -> float:
        """How often he folds to a bet after the flop."""
        return self.mix("bet")[FOLDS]

    @property
    def shown_bluffs(self) -> float:
        """How often a hand that he bet last, and then showed, was no better than the board."""
        return self.rate("bluffed", PRIOR_BLUFFS)

    def rate(self, tally: str, prior: float, weight: float = PRIOR_WEIGHT) -> float:
        no, yes = self.tallies.get(tally, (0.0, 0.0))
        return (yes + weight * prior) / (no + yes + weight)

    def mix(self, spot: str) -> tuple[float, float, float]:
        """His chances of folding, staying and raising in one kind of spot."""
        seen, prior = self.spots.get(spot, (0.0, 0.0, 0.0)), PRIORS[spot]
        folds, stays, raises = (
            (n + PRIOR_WEIGHT * p) / (sum(seen) + PRIOR_WEIGHT) for n, p in zip(seen, prior, strict=True)
        )
        return folds, stays, raises
