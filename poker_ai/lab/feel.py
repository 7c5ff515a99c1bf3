"""How a table feels: how often its hands end in a showdown, an all-in or a big pot."""

from collections import Counter

from poker_ai.models import Model
from poker_ai.table import Hand

BIG_POT = 60  # big blinds, from each of two players who show down


class Feel(Model):
    """How lively a table is. Each figure is a count per 100 hands, or None if it is not known."""

    big_pots: float | None
    """Showdowns at which at least two players had each put in 60 big blinds or more."""
    all_ins: float | None
    """Hands in which a player's move put him all-in."""
    showdowns: float | None
    """Hands that reached a showdown."""


# Six-handed and about 100 big blinds deep. docs/guides/arena.md has the sources.
REAL_TABLES = {
    "Professionals": Feel(big_pots=1.8, all_ins=3.4, showdowns=16.8),
    "Amateurs, 5 cents": Feel(big_pots=2.0, all_ins=None, showdowns=13),
    "Amateurs, 2 cents": Feel(big_pots=2.4, all_ins=None, showdowns=21),
}


def count_ending(hand: Hand, big_blind: int, counts: Counter[str]) -> None:
    """Add a finished hand to the counts that `feel_of` reads."""
    stakes = sorted([player.paid for player in hand.players if not player.folded])
    counts["hands"] += 1
    counts["showdowns"] += len(stakes) > 1
    counts["big_pots"] += len(stakes) > 1 and stakes[-2] >= BIG_POT * big_blind > 0
    counts["all_ins"] += any(taken.all_in for taken in hand.history)


def feel_of(counts: Counter[str]) -> Feel:
    hands = counts["hands"]
    return Feel(
        **{name: round(100 * counts[name] / hands, 2) if hands else None for name in Feel.model_fields}
    )
