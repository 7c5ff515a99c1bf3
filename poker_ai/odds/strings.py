"""Equity for callers that speak in strings. Results are equities with six decimals, split by commas."""

from poker_ai.cards import Card, Cards, distinct_cards
from poker_ai.errors import EquityError, quote
from poker_ai.odds.equity import MAX_TRIALS, EquityResult, calculate_equity
from poker_ai.odds.threads import whole_number
from poker_ai.seeds import Seed

_USUAL_TRIALS = 100_000


def calculate_combo_equity(
    combos: str,
    board: Cards = "",
    dead_cards: Cards = "",
    trials: int = _USUAL_TRIALS,
    seed: Seed | None = None,
) -> str:
    """The sampled equities of hands split by commas: `"AsAh,KsKh"`."""
    trials = whole_number(trials, "trials", MAX_TRIALS)
    return _written(calculate_equity(_hands(combos), board, dead_cards, trials=trials, seed=seed))


def calculate_combo_equity_exact(combos: str, board: Cards = "", dead_cards: Cards = "") -> str:
    """The exact equities of hands split by commas: `"AsAh,KsKh"` gives `"0.826366,0.173634"`."""
    return _written(calculate_equity(_hands(combos), board, dead_cards))


def calculate_range_equity(
    ranges: str,
    board: Cards = "",
    dead_cards: Cards = "",
    trials: int = _USUAL_TRIALS,
    seed: Seed | None = None,
) -> str:
    """The sampled equities of ranges split by bars: `"AsKs:1.0,AsKh:0.5|QhQd:1.0"`."""
    trials = whole_number(trials, "trials", MAX_TRIALS)
    players = _split(ranges, "|", "QQ+,AKs|22+")
    return _written(calculate_equity(players, board, dead_cards, trials=trials, seed=seed))


def _split(text: str, separator: str, example: str) -> list[str]:
    if not isinstance(text, str) or separator not in text:
        raise EquityError(
            f'Expected 2 to 10 players split by "{separator}", like "{example}", not {quote(text)}.'
        )
    return text.split(separator)


def _hands(combos: str) -> list[list[Card]]:
    return [distinct_cards(hand, f"Player {n}") for n, hand in enumerate(_split(combos, ",", "AsAh,KsKh"), 1)]


def _written(result: EquityResult) -> str:
    return ",".join(f"{equity:.6f}" for equity in result.equities)
