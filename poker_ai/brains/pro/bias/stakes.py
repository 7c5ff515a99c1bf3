"""How far a habit may bend a choice: the more that the choice can cost, the less."""

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.bias.habits import Bias
from poker_ai.brains.pro.curves import log_odds_of, shifted, sigmoid, within_band
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.table import Structure

HALVING_STAKE = 17  # big blinds
POT_AT_STAKE = 0.25  # of the pot: a wrong fold gives it up
WHOLE_STACK = 30  # big blinds that a short stack counts for as well, when all of it goes in
SHORT_STACK = 12  # big blinds


def give(spot: Spot, bias: Bias, chips: float) -> float:
    """0 to 1: the share of a habit that survives, in a choice about putting these chips in.

    It falls with the cube of the stake, so what a habit can cost in one choice has a ceiling.
    """
    left = max(spot.reach - spot.bets[spot.actor], 1)
    chips = min(chips, left)
    stake = (chips + POT_AT_STAKE * spot.pot) / spot.big_blind + WHOLE_STACK * (chips / left) ** 2
    return _surviving(spot, bias, stake)


def give_to_fold(spot: Spot, bias: Bias) -> float:
    """The same for a habit of folding, which gives up what it has put in, and costs a short stack most.

    The size of the bet has no part in it, or a tight player would go on more often against a larger one.
    """
    mine = spot.paid[spot.actor]
    depth = max(spot.reach + mine - spot.bets[spot.actor], 1) / spot.big_blind
    return _surviving(spot, bias, mine / spot.big_blind + WHOLE_STACK * min(SHORT_STACK / depth, 1) ** 2)


def bend_of_a_call(spot: Spot, bias: Bias, habit: float) -> float:
    return habit * (give(spot, bias, spot.cost) if habit > 0 else give_to_fold(spot, bias))


def _surviving(spot: Spot, bias: Bias, stake: float) -> float:
    if spot.betting.limits.structure is Structure.FIXED_LIMIT:
        stake *= 2  # its pots are far smaller, and count as much
    return 1 / (1 + (stake / (HALVING_STAKE + bias.recklessness)) ** 3)


def widened(log_odds: Floats, order: Floats, share: Floats, by: float) -> Floats:
    """Log odds with the share of a range that says yes moved. The nearest hands change first."""
    if not by:
        return log_odds
    wanted = shifted(float(sigmoid(log_odds) @ share), by)
    return within_band(log_odds, order, share, wanted, wanted)


def anyway_too(log_odds: Floats, chance: Floats | float) -> Floats:
    """Log odds of yes, with a chance that a no is overruled."""
    return log_odds_of(1 - sigmoid(-log_odds) * (1 - chance))
