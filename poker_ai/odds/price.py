"""The price of a call."""

import math

from poker_ai.errors import PokerError, quote


def pot_odds(pot: float, cost_to_call: float) -> float:
    """The share of the final pot that a call puts in, which is the equity that it needs. 0 if it is free."""
    try:
        if 0 <= pot < math.inf and -math.inf < cost_to_call < math.inf:
            return float(cost_to_call / (pot + cost_to_call)) if cost_to_call > 0 else 0.0
    except (TypeError, ArithmeticError):
        pass
    raise PokerError(
        f"The pot and the cost to call are amounts of chips, not {quote(pot)} and {quote(cost_to_call)}."
    )
