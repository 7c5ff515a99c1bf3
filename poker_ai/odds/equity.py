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
    """Each list has a fraction for each player, in the order that they were given."""

    equities: list[float]  # the share of the pot won on average
    wins: list[float]  # how often he wins it all
    ties: list[float]  # how often he shares it
    exact: bool
    standard_error: float  # the largest among the equities; 0 if they are exact

    def to_wire(self) -> dict[str, Any]:
        """The result in camelCase."""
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
    """The equity of 2 to 10 players, each a hand, a range or `"random"`.

    With `trials` it samples so many deals. Without, it is exact, and refuses a job too large for that.
    The result does not depend on `threads`.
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
