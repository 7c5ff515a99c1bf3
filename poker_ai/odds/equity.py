"""How often each player wins."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from poker_ai.cards import Cards
from poker_ai.odds.exact import exact_equity
from poker_ai.odds.question import HandOrRange, read_question
from poker_ai.odds.sampled import sampled_equity
from poker_ai.odds.threads import MAX_THREADS, whole_number
from poker_ai.seeds import Seed, derive_seed, resolve_seed

MAX_TRIALS = 10**15


class EquityResult(NamedTuple):
    """The result of `calculate_equity`. Each list has a fraction for each player, in the order given."""

    equities: list[float]
    """The share of the pot that each player wins on average."""
    wins: list[float]
    """How often each player wins the whole pot."""
    ties: list[float]
    """How often each player splits the pot."""
    exact: bool
    """True if every deal was counted, and False if deals were sampled."""
    standard_error: float
    """The largest standard error among the equities, or 0 if they are exact."""

    def to_wire(self) -> dict[str, Any]:
        """Convert the result for sending as JSON.

        Returns:
            A dict of the fields, with their names in camelCase.
        """
        fields = self._asdict()
        fields["standardError"] = fields.pop("standard_error")
        return fields


def calculate_equity(
    players: Iterable[HandOrRange],
    board: Cards = "",
    dead: Cards = "",
    *,
    trials: int | None = None,
    seed: Seed | None = None,
    threads: int = 1,
) -> EquityResult:
    """Calculate each player's equity: the share of the pot that the player wins on average at a showdown.

    Args:
        players: 2 to 10 players, each two cards, a range (text or a `Range`) or `"random"`.
        board: Up to five community cards.
        dead: Cards that cannot be dealt, such as those that were folded face up.
        trials: How many deals to sample. With None every deal is counted, and the result is exact.
        seed: A whole number or text that makes the sample repeatable. With None it is random.
        threads: How many threads share the work. The result does not depend on this.

    Returns:
        Each player's equity, wins and ties.

    Raises:
        CardError: If a hand, the board or the dead cards are not valid.
        RangeError: If a range cannot be read.
        EquityError: If the hands cannot be dealt together, there are too many deals to count exactly, or the
            number of players, trials or threads is out of range.

    Examples:
        >>> from poker_ai import calculate_equity
        >>> result = calculate_equity(["AsAh", "KsKh"], board="2c 7d 9h")
        >>> round(result.equities[0], 2)
        0.92
    """
    threads = whole_number(threads, "threads", MAX_THREADS)
    count = None if trials is None else whole_number(trials, "trials", MAX_TRIALS)
    seed = resolve_seed(seed)
    question = read_question(players, board, dead)
    if count is None:
        results, error = exact_equity(question, threads), 0.0
    else:
        results, error = sampled_equity(question, count, derive_seed(seed, "equity"), threads)
    rows = sorted(zip([seat.number for seat in question.seats], results.tolist(), strict=True))
    wins, ties, equities = ([row[column] for _, row in rows] for column in range(3))
    return EquityResult(equities, wins, ties, count is None, error)
