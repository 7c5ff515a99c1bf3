"""The price of a call."""

import math

from poker_ai.errors import PokerError, quote


def pot_odds(pot: float, cost_to_call: float) -> float:
    """Calculate the equity that a call needs to break even, which is its share of the final pot.

    Args:
        pot: The chips in the pot before the call, including the bet that is faced.
        cost_to_call: The chips that the call costs.

    Returns:
        `cost_to_call / (pot + cost_to_call)`, or 0 if the call is free.

    Raises:
        PokerError: If an amount is not a finite number, or the pot is negative.

    Examples:
        >>> from poker_ai import pot_odds
        >>> pot_odds(150, 50)
        0.25
    """
    try:
        if 0 <= pot < math.inf and -math.inf < cost_to_call < math.inf:
            return float(cost_to_call / (pot + cost_to_call)) if cost_to_call > 0 else 0.0
    except (TypeError, ArithmeticError):
        pass
    raise PokerError(
        f"The pot and the cost to call are amounts of chips, not {quote(pot)} and {quote(cost_to_call)}."
    )
