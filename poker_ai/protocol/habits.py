"""What a seat knows of another player's habits."""

from dataclasses import dataclass, field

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


@dataclass(slots=True)
class Habits:
    """What one player has been seen to do. Each rate is shrunk toward an ordinary player's."""

    hands: int = 0
    spots: dict[str, list[float]] = field(default_factory=dict)  # folds, stays and raises in each of PRIORS
    tallies: dict[str, list[float]] = field(default_factory=dict)  # times that he did not, and that he did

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
