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

# The size of a bet or raise is the chips that it puts in, divided by the pot. Sizes are grouped into classes,
# and these are the upper bounds of every class but the last.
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
    """Return which of OPENINGS a chance to bet or raise falls in.

    They are counted apart because a player's habit in one says little about the others.
    """
    if not street:
        return OPENINGS[min(raises, 2)]
    return OPENINGS[4 * street - 1 + 2 * (raises > 0) + (pot >= LARGE_POT * forced > 0)]


def size_of(street: int, raises: int, pot: float, paid: float) -> int:
    """Return the size class of a bet or raise, from 0 for a tiny one."""
    if not pot or not paid:
        return USUAL_SIZE
    return bisect_left(BET_SIZES if street and not raises else RAISE_SIZES, paid / pot)


def light_tally(opening: str, size: int) -> str:
    """Return the name of the tally that counts how often such a wager was shown to be a weak hand."""
    if size >= HUGE_SIZE:  # a huge bluff that is caught is costly on any street, so the streets share a tally
        return f"light huge {size}"
    if opening.startswith("preflop"):
        return f"light preflop {size}"
    return f"light {'large pot' if size <= USUAL_SIZE and opening.endswith('large') else 'postflop'} {size}"


@dataclass(slots=True)
class Habits:
    """What one player has been seen to do, as counts and as rates from 0 to 1.

    Each rate starts at an ordinary player's, and moves toward what was observed as the counts grow.

    Examples:
        >>> from poker_ai import Habits
        >>> Habits().vpip
        0.26
    """

    hands: int = 0
    """How many of the player's hands have been seen."""
    spots: dict[str, list[float]] = field(default_factory=dict)
    """For each kind of spot (see `mix`), the counts of folds, of checks or calls, and of raises."""
    tallies: dict[str, list[float]] = field(default_factory=dict)
    """For each yes-or-no habit (see `rate`), the times that the player did not do it, and that he did."""
    wagers: dict[str, list[float]] = field(default_factory=dict)
    """For each kind of chance to bet or raise, the times that he did not, then a count for each size."""

    @property
    def vpip(self) -> float:
        """How often the player chooses to put chips in before the flop."""
        return self.rate("entered", PRIOR_VPIP)

    @property
    def pfr(self) -> float:
        """How often the player raises before the flop."""
        return self.rate("raised", PRIOR_PFR)

    @property
    def bets(self) -> float:
        """How often the player bets after the flop when he could check."""
        return self.mix("unbet")[RAISES]

    @property
    def folds_to_bet(self) -> float:
        """How often the player folds to a bet after the flop."""
        return self.mix("bet")[FOLDS]

    @property
    def shown_bluffs(self) -> float:
        """How often the player, having made the last bet, showed a hand that was no better than the board."""
        return self.rate("bluffed", PRIOR_BLUFFS)

    def rate(self, tally: str, prior: float, weight: float = PRIOR_WEIGHT) -> float:
        """Estimate how often the player does the thing that a tally counts.

        Args:
            tally: A key of `tallies`, such as `entered`, `raised` or `bluffed`.
            prior: The rate to assume when nothing has been seen.
            weight: How many observations the prior counts as.

        Returns:
            The rate, from 0 to 1.
        """
        no, yes = self.tallies.get(tally, (0.0, 0.0))
        return (yes + weight * prior) / (no + yes + weight)

    def mix(self, spot: str) -> tuple[float, float, float]:
        """Estimate how the player acts in one kind of spot.

        Args:
            spot: Before the flop, `unraised`, `raised`, `reraised` or `big_raise`. After it, `unbet`, `bet`,
                `big_bet` or `raise`.

        Returns:
            The chances that he folds, that he checks or calls, and that he bets or raises.
        """
        seen, prior = self.spots.get(spot, (0.0, 0.0, 0.0)), PRIORS[spot]
        folds, stays, raises = (
            (n + PRIOR_WEIGHT * p) / (sum(seen) + PRIOR_WEIGHT) for n, p in zip(seen, prior, strict=True)
        )
        return folds, stays, raises
