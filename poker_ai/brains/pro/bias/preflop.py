"""Bending the policy before the flop, where a habit is a wider or a narrower range."""

import math

import numpy as np

from poker_ai.brains.holdings import COMBOS, STARTING_HANDS, Floats
from poker_ai.brains.pro.bias.edge import Edge, calling_down
from poker_ai.brains.pro.bias.habits import Bias
from poker_ai.brains.pro.bias.stakes import bend_of_a_call, give, widened
from poker_ai.brains.pro.curves import (
    clamp,
    log_odds_of,
    logit,
    percentiles,
    ramp,
    shifted,
    sigmoid,
    within_band,
)
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.sound.network import softmax
from poker_ai.brains.pro.sound.preflop import is_a_matter_of_price

FROM_ANY_SEAT = 0.3  # the share of hands that a player enters with, if he thinks nothing of position
EARLY_SEAT = -0.4  # of `presses`, against 0.6 for a late one
MOSTLY_RAISES = 0.85  # a range that raises more of its hands than this is bent as if it raised this many
LIGHT, STRONG = (0.52, 0.45), (0.5, 0.62)  # of equity against the raiser: where each begins, and is whole
WELL_AHEAD = 0.58, 0.64
TRAPPED = 0.65  # of the strong hands, for each unit of `traps`
RAISE_COUNTS = 0.5  # of a raise's chips as its stake, since it often wins at once
RAISES_KEEP_UP = 0.6  # the power by which its re-raises grow with the hands that it goes on with
COLD = 0.5  # of `defends`, against two raises at once
SIZE_DOUBLES = 1.1  # units of `sizes`
# In log odds, for each unit of a read.
STEALS, LIGHT_RERAISES, RESPECTS = 1.5, 1.0, 0.8
NEVER_FOLDS = -0.7  # a lean to fold, past which a raise is for value alone, and may as well be larger
WORTH_A_RAISE = 0.45  # of all hands, against such a player
WAITED_FOR = np.isin(STARTING_HANDS, ("AA", "KK", "QQ", "AKs", "AKo"))  # no habit folds these to one raise


def bent_before_the_flop(odds: Odds, spot: Spot, bias: Bias, edge: Edge) -> Odds:
    size, gives = odds.sizes[0] if odds.sizes else spot.price, _gives(odds, spot, bias)
    sound = sigmoid(odds.going_on) if spot.cost else np.ones_like(odds.share)
    goes_on = sigmoid(_going_on(odds, spot, bias, edge, gives)) if spot.cost else sound
    raised = np.zeros_like(goes_on)
    if odds.sizes:
        pays_off = clamp(NEVER_FOLDS - edge.folds)
        wanted = _share_raised(odds, spot, bias, edge, gives, sound, goes_on)
        if wanted > WORTH_A_RAISE and size < spot.reach:  # there is no stealing from him, so limp the rest
            wanted -= (wanted - WORTH_A_RAISE) * pays_off
        tight = float((goes_on - sound) @ odds.share) < 0
        order = odds.strength if is_a_matter_of_price(spot) else _order(odds, spot, tight)
        raising = within_band(log_odds_of(sound * sigmoid(odds.raising)), order, odds.share, wanted, wanted)
        raised = np.minimum(sigmoid(raising), goes_on)
        raised *= 1 - clamp(TRAPPED * bias.traps * gives) * ramp(odds.strength, *STRONG)
        if is_a_matter_of_price(spot):
            raised, goes_on = _without_bluffs(
                odds,
                spot,
                raised,
                goes_on,
                clamp(max(-bias.bluffs, edge.wild)) * (1 - odds.solved * (1 - gives)),
            )
            punishes = edge.wild * (1 - odds.solved) * math.exp(min(bias.reraises, 0))
            raised = np.maximum(raised, goes_on * ramp(odds.strength, *WELL_AHEAD) * punishes)
        resized = _resized(size, spot, (bias.sizes + pays_off / 2) * gives * (1 - odds.solved / 2))
        odds = odds._replace(sizes=(resized, *odds.sizes[1:]))
    if bias.stays_in > 0 and spot.raises and spot.acted[spot.actor] and not _is_cold(spot):
        goes_on = goes_on + (1 - goes_on) * (clamp(bias.stays_in) * give(spot, bias, spot.cost))
    return odds._replace(
        going_on=log_odds_of(goes_on), raising=log_odds_of(raised / np.maximum(goes_on, 1e-6))
    )


def _gives(odds: Odds, spot: Spot, bias: Bias) -> float:
    """What survives of a habit, for the sizes that the range raises to."""
    gives = [
        give(spot, bias, RAISE_COUNTS * (size - spot.bets[spot.actor]) if size < spot.reach else size)
        for size in odds.sizes or (spot.price,)
    ]
    if len(gives) == 1:
        return gives[0]
    return float(np.array(gives) @ softmax(odds.sizing) @ odds.share)


def _going_on(odds: Odds, spot: Spot, bias: Bias, edge: Edge, gives: float) -> Floats:
    if is_a_matter_of_price(spot):
        defends = min(bias.defends, bias.defends * COLD) if _is_cold(spot) else bias.defends
        wider = bend_of_a_call(spot, bias, defends - RESPECTS * edge.honest)
    else:
        late = spot.actor >= len(spot.live) - 2 and (spot.actor or len(spot.live) > 2)
        to_any_seat = logit(FROM_ANY_SEAT) - logit(float(sigmoid(odds.going_on) @ odds.share))
        wider = bias.enters + bias.presses * (EARLY_SEAT + late) + bias.forgets_position * to_any_seat
        wider = (wider + STEALS * max(edge.folds, 0)) * gives
    wild = edge.wild * (1 - odds.solved)  # the solver has answered the range that was read
    going_on = widened(odds.going_on, _order(odds, spot, wider < 0), odds.share, wider)
    if wider < 0 and spot.raises < 2:
        going_on = np.where(WAITED_FOR, odds.going_on, going_on)
    return calling_down(going_on, odds, spot, wild)


def _order(odds: Odds, spot: Spot, tight: bool) -> Floats:
    """A loose player adds the hands that play best. A tight one keeps the biggest, such as ace-king."""
    if not tight:
        return odds.order
    biggest = odds.strength if is_a_matter_of_price(spot) else starting_hands().shove_order
    return odds.solved * odds.order + (1 - odds.solved) * percentiles(biggest, COMBOS)


def _is_cold(spot: Spot) -> bool:
    """Whether it faces a raise and a re-raise with no more than a blind in."""
    return spot.raises > 1 and spot.bets[spot.actor] <= spot.big_blind


def _share_raised(
    odds: Odds, spot: Spot, bias: Bias, edge: Edge, gives: float, sound: Floats, bent: Floats
) -> float:
    """The share of its range that raises, from the chances of going on before and after the bias."""
    entering = max(float(sound @ odds.share), 1e-6)
    grown = float(bent @ odds.share) / entering
    if is_a_matter_of_price(spot):
        last = 1 if spot.actor > spot.aggressor else -1
        keener = bias.reraises + last * bias.presses + LIGHT_RERAISES * edge.folds + max(bias.bluffs, 0)
        grown = min(grown, grown ** (gives * RAISES_KEEP_UP))
    else:
        keener = bias.raises_first if spot.cost else bias.reraises + bias.enters
    part = clamp(float((sound * sigmoid(odds.raising)) @ odds.share) / entering, 1e-6)
    usual = min(part, MOSTLY_RAISES)
    return min(part * shifted(usual, keener * gives) / usual, 1.0) * entering * grown


def _without_bluffs(
    odds: Odds, spot: Spot, raised: Floats, goes_on: Floats, part: float
) -> tuple[Floats, Floats]:
    """Light raises become calls, or folds where the price is wrong."""
    left_out = raised * ramp(odds.strength, *LIGHT) * part
    return raised - left_out, goes_on - left_out * (odds.equity < spot.pot_odds)


def _resized(size: int, spot: Spot, by: float) -> int:
    least, most = spot.bounds() or (size, size)
    return size if size >= most else min(max(math.floor(size * 2 ** (by / SIZE_DOUBLES) + 0.5), least), most)
