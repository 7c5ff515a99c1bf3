"""Equity functions that take and return text. A result is equities with six decimals, split by commas."""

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
    """Estimate the equities of known hands by sampling, with text in and text out.

    Args:
        combos: 2 to 10 hands split by commas, such as `"AsAh,KsKh"`.
        board: Up to five community cards.
        dead_cards: Cards that cannot be dealt.
        trials: How many deals to sample.
        seed: A whole number or text that makes the sample repeatable. With None it is random.

    Returns:
        Each hand's equity with six decimals, split by commas.

    Raises:
        CardError: If a hand, the board or the dead cards are not valid.
        EquityError: If the hands cannot be dealt together, or the number of hands or trials is out of range.
    """
    trials = whole_number(trials, "trials", MAX_TRIALS)
    return _written(calculate_equity(_hands(combos), board, dead_cards, trials=trials, seed=seed))


def calculate_combo_equity_exact(combos: str, board: Cards = "", dead_cards: Cards = "") -> str:
    """Calculate the exact equities of known hands, with text in and text out.

    Args:
        combos: 2 to 10 hands split by commas, such as `"AsAh,KsKh"`.
        board: Up to five community cards.
        dead_cards: Cards that cannot be dealt.

    Returns:
        Each hand's equity with six decimals, split by commas.

    Raises:
        CardError: If a hand, the board or the dead cards are not valid.
        EquityError: If the hands cannot be dealt together, or there are not 2 to 10 of them.

    Examples:
        >>> from poker_ai import calculate_combo_equity_exact
        >>> calculate_combo_equity_exact("AsAh,KsKh")
        '0.826366,0.173634'
    """
    return _written(calculate_equity(_hands(combos), board, dead_cards))


def calculate_range_equity(
    ranges: str,
    board: Cards = "",
    dead_cards: Cards = "",
    trials: int = _USUAL_TRIALS,
    seed: Seed | None = None,
) -> str:
    """Estimate the equities of ranges by sampling, with text in and text out.

    Args:
        ranges: 2 to 10 ranges split by bars, such as `"AsKs:1.0,AsKh:0.5|QhQd:1.0"`.
        board: Up to five community cards.
        dead_cards: Cards that cannot be dealt.
        trials: How many deals to sample.
        seed: A whole number or text that makes the sample repeatable. With None it is random.

    Returns:
        Each range's equity with six decimals, split by commas.

    Raises:
        CardError: If the board or the dead cards are not valid.
        RangeError: If a range cannot be read.
        EquityError: If the ranges cannot be dealt together, or the number of ranges or trials is out of
            range.
    """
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
