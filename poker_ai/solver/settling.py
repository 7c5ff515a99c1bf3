"""The payout of `table/pots.py`, for many endings of a hand at once, and with no ties."""

import numpy as np

from poker_ai.odds.prize_equity import Doubles


def winnings(staked: Doubles, dead: float, ranks: Doubles) -> Doubles:
    """[case, seat]: the chips that each takes from the pot, what nobody matched included.

    Ranks differ within a case, the highest is best, and a folded hand's is below every live one's.
    """
    order = ranks.argsort(axis=1)[:, ::-1]
    cases = np.arange(len(staked))[:, None]
    # From the best hand down, each takes all up to his own stake that no better hand has taken.
    covered = np.maximum.accumulate(staked[cases, order], axis=1)
    taken = np.minimum(staked[:, None, :], covered[:, :, None]).sum(axis=2) + dead
    taken[:, 1:] -= taken[:, :-1].copy()
    won: Doubles = np.empty_like(taken)
    won[cases, order] = taken
    return won
