"""One hand's chance of winning against the ranges that a seat has read, as it reports it."""

from math import fsum

import numpy as np

from poker_ai.brains.holdings import Floats, possible
from poker_ai.brains.pro.line.spot import FLOP, PREFLOP, Spot
from poker_ai.brains.pro.repeatable import dot
from poker_ai.brains.pro.turns import Turn
from poker_ai.odds.holdings import equity_of_a_hand


def rivals_of(spot: Spot) -> list[int]:
    """The seats that equity is measured against. Before the flop, players yet to act are left out."""
    if spot.street != PREFLOP:
        return spot.opponents
    entered = [seat for seat in spot.opponents if spot.acted[seat] or not spot.stacks[seat]]
    return entered or [max(spot.opponents, key=spot.bets.__getitem__)]


def is_counted_again(turn: Turn) -> bool:
    """Whether to recompute the equity over every runout, as for a flop call that ends the betting."""
    return turn.spot.street == FLOP and turn.call_is_exact and not turn.street.coming


def equities_of(turn: Turn) -> Floats:
    """The equity of each of the 1,326 holdings. Multiway, it is less exact than `equity_of`."""
    each = np.array([turn.ranges[seat].equities for seat in rivals_of(turn.spot)]).clip(1e-6)
    equities = each.prod(axis=0) if turn.street.board else 1 / (1 + (1 / each - 1).sum(axis=0))
    return turn.street.for_all_holdings(equities)


def chance_of_a_tie(turn: Turn, hole_cards: tuple[int, ...]) -> float:
    """After the flop, the chance of a tie with the opponent who is likeliest to tie. Before it, 0."""
    street = turn.street
    if not street.board:
        return 0.0
    held = street.place_of(hole_cards)
    levels = street.runouts.levels[street.runouts.levels[:, held] > 0]
    ties, free = (levels == levels[:, held, None]).mean(axis=0), possible(hole_cards)
    ranges = [turn.ranges[seat].weights * free for seat in turn.spot.opponents]
    return max([float(dot(ties, weights) / weights.sum()) for weights in ranges])


def equity_of(turn: Turn, hole_cards: tuple[int, ...]) -> float:
    street, held = turn.street, turn.street.place_of(hole_cards)
    ranges = [turn.ranges[seat] for seat in rivals_of(turn.spot)]
    if len(ranges) == 1:
        if is_counted_again(turn):
            against = (ranges[0].weights * possible(hole_cards)).astype(float)
            return equity_of_a_hand(hole_cards, street.board, against)
        return float(ranges[0].equities[held])
    if not street.board:  # by Luce's choice rule, which is within about three points
        return 1 / (1 + fsum([1 / max(float(each.equities[held]), 1e-6) - 1 for each in ranges]))
    levels = street.runouts.levels[street.runouts.levels[:, held] > 0]
    mine, weights = levels[:, held, None], np.array([each.weights for each in ranges]) * possible(hole_cards)
    # Whole numbers that total under 2**24 sum exactly in single precision, which is quicker here than `dot`.
    weights = np.rint(weights / weights.sum(axis=1, keepdims=True) * 2**23)
    kinds = np.array([levels == 0, levels < mine, levels == mine], np.float32)
    gone, beaten, tied = (kinds @ weights.T).astype(float)  # [runout, opponent]
    left = weights.sum(axis=1) - gone
    # Ties are broken by a random number for each player. Simpson's rule averages over this player's number.
    wins = [(beaten - gone + draw * tied).prod(axis=1).sum() for draw in (0, 0.5, 1)]
    return min(max(float((wins[0] + 4 * wins[1] + wins[2]) / 6 / left.prod(axis=1).sum()), 0.0), 1.0)
