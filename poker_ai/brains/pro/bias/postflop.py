"""Bending the policy after the flop."""

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.bias.edge import Edge, calling_down
from poker_ai.brains.pro.bias.habits import Bias
from poker_ai.brains.pro.bias.stakes import anyway_too, bend_of_a_call, give, give_to_fold, widened
from poker_ai.brains.pro.curves import clamp, log_odds_of, ramp, sigmoid
from poker_ai.brains.pro.equity.boards import RankedBoard
from poker_ai.brains.pro.line.spot import FLOP, RIVER, Spot
from poker_ai.brains.pro.sound.choices import Odds, with_fewer_raises
from poker_ai.brains.pro.sound.network import softmax

# Of equity: where each kind of hand begins, and where it is wholly that.
WEAK, STRONG, VERY_STRONG = (0.58, 0.45), (0.55, 0.7), (0.75, 0.88)
THIN = 0.88, 0.82
SHY_BY_STREET = 0.0, 0.5, 1.0  # of `shy`
NO_HOPE = 0.8, 0.55  # of the price, in equity
CURIOSITY = 0.8, 1.0, 2.0  # of `suspects`, by street: a last call buys a look at the cards
FRIGHTENING = 2.5  # pots
LOOSE_RANGE = 0.3  # the share of any two cards in its range, for each unit of `enters`
STRONG_STAKE = 0.3  # of a bet's chips that a very strong hand risks
BLUFF_STAKE = 0.4  # and that a bluff does, since it often works
NOTHING_STAKE = 2.0  # times the cost of a call that has no pair and no draw
BLUFFS = 1.3  # log odds for each unit of `bluffs` above zero
SIZE_STEP = 2.5  # log odds of each larger size, for each unit of `sizes`
# Log odds of raising with a strong hand, for each unit of `traps`: it needs somebody still to bet.
SPRINGS_TRAP, SETS_TRAP, NO_ONE_TO_TRAP = 3.5, -3.0, -1.0
# For each unit of a read.
RESPECTS, BLUFFS_A_FOLDER, THIN_VALUE, LARGER_VALUE, LETS_HIM_BET = 2.0, 4.0, 2.5, 2.0, 2.0
BY_SMALLER_BETS = 0.7  # how far his calling ordinary bets says that he will call large ones
NEVER_FOLDS = 0.5  # a lean against folding, at which no bluff is left


def bent_after_the_flop(odds: Odds, spot: Spot, board: RankedBoard, bias: Bias, edge: Edge) -> Odds:
    going_on = _going_on(odds, spot, board, bias, edge) if spot.cost else odds.going_on
    if not odds.sizes:
        return odds._replace(going_on=going_on)
    weak = np.maximum(ramp(odds.equity, *WEAK), board.unmade * ramp(odds.equity, 1, VERY_STRONG[0]))
    strong, very_strong = ramp(odds.equity, *STRONG) * (1 - weak), ramp(odds.equity, *VERY_STRONG)
    ordinary, assured = _gives(odds, spot, bias, 1), _gives(odds, spot, bias, STRONG_STAKE)
    room = ordinary[:, None] + (assured - ordinary)[:, None] * very_strong  # [size, holding]
    sizing = _sizing(odds.sizing, room, weak, strong, bias, edge)
    by_size = softmax(sizing)
    room_to_raise = (by_size * room).sum(axis=0)
    holding_back: Floats | float = give(spot, bias, spot.cost)
    keener = _keener(spot, weak, strong, bias, edge)
    if spot.street == RIVER:  # nobody is too meek to make the last bet with a big hand
        holding_back = holding_back * np.maximum(board.modest, ramp(odds.equity, *THIN))
    raising: Floats = odds.raising + keener * np.where(keener > 0, room_to_raise, holding_back)
    if edge.folds < 0:  # he pays off, and with the better hand less is at stake
        raising -= strong * np.sqrt(room_to_raise) * (THIN_VALUE * edge.folds)
    if bias.shy > 0 and not spot.cost:
        shy = clamp(bias.shy) * SHY_BY_STREET[spot.street - 1] * give(spot, bias, 0)
        raising = log_odds_of(sigmoid(raising) * (1 - strong * board.modest * shy))

    # To leave a bluff out costs next to nothing, whatever its size.
    left_out = clamp(max(-bias.bluffs, -edge.folds / NEVER_FOLDS))
    if not left_out and bias.timid <= 0:
        return odds._replace(going_on=going_on, raising=raising, sizing=sizing)
    costly = clamp(bias.timid) * (1 - _gives(odds, spot, bias, BLUFF_STAKE))[:, None] * (1 - board.drawing)
    kept = by_size * (1 - weak * (1 - (1 - left_out) * (1 - costly)))  # [size, holding]
    goes_on, raises = with_fewer_raises(
        sigmoid(going_on), sigmoid(raising), 1 - kept.sum(axis=0), odds.equity < spot.pot_odds
    )
    return odds._replace(
        going_on=log_odds_of(goes_on), raising=log_odds_of(raises), sizing=np.log(kept + 1e-9)
    )


def _gives(odds: Odds, spot: Spot, bias: Bias, at_risk: float) -> Floats:
    """For each size, what survives of a habit if this share of its chips is at risk."""
    mine = spot.bets[spot.actor]
    return np.array([give(spot, bias, at_risk * (size - mine)) for size in odds.sizes], np.float32)


def _going_on(odds: Odds, spot: Spot, board: RankedBoard, bias: Bias, edge: Edge) -> Floats:
    gives, junk = give(spot, bias, spot.cost), clamp(LOOSE_RANGE * bias.enters)
    share = (1 - junk) * odds.share + board.possible * (junk / board.possible.sum())
    calls = bias.calls + bias.suspects * CURIOSITY[spot.street - 1] / (len(spot.live) - 1)
    if calls > 0:  # a bet of several pots frightens anybody, however few chips it is
        calls /= 1 + (spot.cost / max(spot.pot - spot.cost, 1) / FRIGHTENING) ** 3
    wider = bend_of_a_call(spot, bias, calls) - RESPECTS * edge.honest * give_to_fold(spot, bias) ** 0.5
    going_on = widened(odds.going_on, odds.order, share, wider)
    if bias.peels > 0 or bias.chases > 0:
        anyway = np.maximum(
            clamp(bias.chases) * board.drawing, clamp(bias.peels) * gives * (spot.street == FLOP)
        )
        going_on = anyway_too(going_on, anyway * (gives / len(spot.opponents)))
    # With nothing, or a draw far too thin, a habit carries only a small call.
    sound, bent, nothing = sigmoid(odds.going_on), sigmoid(going_on), board.unmade - board.drawing
    no_hope = ramp(odds.equity * (1 / spot.pot_odds), *NO_HOPE)
    refused = (nothing + board.drawing * no_hope) * (1 - give(spot, bias, NOTHING_STAKE * spot.cost) / gives)
    if spot.street < RIVER:
        refused = np.maximum(refused, nothing * no_hope)
    going_on = log_odds_of(bent - np.maximum(bent - sound, 0) * refused)
    return calling_down(going_on, odds, spot, edge.wild)


def _keener(spot: Spot, weak: Floats, strong: Floats, bias: Bias, edge: Edge) -> Floats:
    """The log odds that its habits add to betting or raising, before the stake has its say."""
    last = spot.actor > spot.opponents[-1]
    if spot.cost and spot.acted[spot.actor]:
        trap = SPRINGS_TRAP
    else:
        trap = NO_ONE_TO_TRAP if last or spot.street == RIVER else SETS_TRAP
    bluffing = BLUFFS * max(bias.bluffs, 0) + BLUFFS_A_FOLDER * max(edge.folds, 0) - LETS_HIM_BET * edge.wild
    keener: Floats = weak * bluffing + strong * (trap * bias.traps)
    keener += bias.bets + bias.presses * (1 if last else -1)
    return keener


def _sizing(sizing: Floats, room: Floats, weak: Floats, strong: Floats, bias: Bias, edge: Edge) -> Floats:
    pays_off = -min(edge.folds_to_big, BY_SMALLER_BETS * edge.folds, 0)
    larger = SIZE_STEP * bias.sizes + bias.shows_strength * (strong - weak) + LARGER_VALUE * pays_off * strong
    steps = np.arange(len(sizing), dtype=np.float32)[:, None] - len(sizing) // 2
    # Each step up from the smallest size is taken only as far as the larger stake allows.
    bent: Floats = sizing + np.where(larger > 0, room.cumsum(axis=0), steps * room[0]) * larger
    return bent
