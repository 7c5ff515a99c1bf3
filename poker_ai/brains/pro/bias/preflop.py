"""Bending the policy before the flop, where a habit is a wider or a narrower range."""

import math

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.bias.edge import Edge, calling_down
from poker_ai.brains.pro.bias.habits import Bias
from poker_ai.brains.pro.bias.stakes import anyway_too, bend_of_a_call, give, widened
from poker_ai.brains.pro.curves import clamp, log_odds_of, logit, ramp, shifted, sigmoid, within_band
from poker_ai.brains.pro.line.spot import Spot
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.sound.preflop import is_a_matter_of_price

FROM_ANY_SEAT = 0.3  # the share of hands that a player enters with, if he thinks nothing of position
EARLY_SEAT = -0.4  # of `presses`, against 0.6 for a late one
MOSTLY_RAISES = 0.85  # a range that raises more of its hands than this is bent as if it raised this many
LIGHT, STRONG = (0.52, 0.45), (0.5, 0.62)  # of equity against the raiser: where each begins, and is whole
WELL_AHEAD = 0.58, 0.64
TRAPPED = 0.65  # of the strong hands, for each unit of `traps`
RAISE_COUNTS = 0.5  # of a raise's chips as its stake, since it often wins at once
RAISES_KEEP_UP = 0.6  # the power by which its re-raises grow with the hands that it goes on with
SIZE_DOUBLES = 1.1  # units of `sizes`
# In log odds, for each unit of a read.
STEALS, LIGHT_RERAISES, RESPECTS = 1.5, 1.0, 0.8
NEVER_FOLDS = -0.7  # a lean to fold, past which a raise is for value alone, and may as well be larger
WORTH_A_RAISE = 0.45  # of all hands, against such a player


def bent_before_the_flop(odds: Odds, spot: Spot, bias: Bias, edge: Edge) -> Odds:
    share, faces_a_raise = odds.share, is_a_matter_of_price(spot)
    going_on = sigmoid(odds.going_on) if spot.cost else np.ones_like(share)
    raised: Floats = going_on * sigmoid(odds.raising)
    entering, size = float(going_on @ share), odds.sizes[0] if odds.sizes else spot.price
    raise_gives = give(
        spot, bias, RAISE_COUNTS * (size - spot.bets[spot.actor]) if size < spot.reach else size
    )
    if faces_a_raise:
        last = 1 if spot.actor > spot.aggressor else -1
        wider = bend_of_a_call(spot, bias, bias.defends - RESPECTS * edge.honest)
        keener = bias.reraises + last * bias.presses + LIGHT_RERAISES * edge.folds + max(bias.bluffs, 0)
    else:
        late = spot.actor >= len(spot.live) - 2 and (spot.actor or len(spot.live) > 2)
        wider = bias.enters + bias.presses * (EARLY_SEAT + late) + STEALS * max(edge.folds, 0)
        wider = (wider + bias.forgets_position * (logit(FROM_ANY_SEAT) - logit(entering))) * raise_gives
        keener = bias.raises_first if spot.cost else bias.reraises + bias.enters
    bent = widened(odds.going_on, odds.order, share, wider) if spot.cost else odds.going_on
    bent = calling_down(bent, odds, spot, edge.wild)
    if not odds.sizes:
        return odds._replace(going_on=bent)

    goes_on = sigmoid(bent) if spot.cost else going_on
    raising = float(raised @ share)
    part = min(raising / max(entering, 1e-6), 1.0)
    part *= shifted(min(part, MOSTLY_RAISES), keener * raise_gives) / max(min(part, MOSTLY_RAISES), 1e-6)
    grown = float(goes_on @ share) / max(entering, 1e-6)
    wanted = (
        min(part, 1.0)
        * entering
        * (grown ** (raise_gives * RAISES_KEEP_UP) if faces_a_raise and grown > 1 else grown)
    )
    pays_off = clamp(NEVER_FOLDS - edge.folds)
    if wanted > WORTH_A_RAISE and size < spot.reach:  # there is no stealing from him, so limp the rest
        wanted -= (wanted - WORTH_A_RAISE) * pays_off
    order = odds.strength if faces_a_raise else odds.order
    raised = np.minimum(sigmoid(within_band(log_odds_of(raised), order, share, wanted, wanted)), goes_on)
    if bias.traps > 0:
        raised *= 1 - clamp(TRAPPED * bias.traps * raise_gives) * ramp(odds.strength, *STRONG)
    if faces_a_raise:
        raised, goes_on = _without_bluffs(odds, spot, raised, goes_on, clamp(max(-bias.bluffs, edge.wild)))
        raised = np.maximum(
            raised, goes_on * ramp(odds.strength, *WELL_AHEAD) * (edge.wild * math.exp(min(bias.reraises, 0)))
        )
    if bias.stays_in > 0 and spot.raises and spot.acted[spot.actor]:
        goes_on = sigmoid(
            anyway_too(log_odds_of(goes_on), clamp(bias.stays_in) * give(spot, bias, spot.cost))
        )
    sizes = (_resized(size, spot, (bias.sizes + pays_off / 2) * raise_gives),)
    raising_odds = log_odds_of(raised / np.maximum(goes_on, 1e-6))
    return odds._replace(going_on=log_odds_of(goes_on), raising=raising_odds, sizes=sizes)


def _without_bluffs(
    odds: Odds, spot: Spot, raised: Floats, goes_on: Floats, part: float
) -> tuple[Floats, Floats]:
    """Light raises become calls, or folds where the price is wrong."""
    left_out = raised * ramp(odds.strength, *LIGHT) * part
    return raised - left_out, goes_on - left_out * (odds.equity < spot.pot_odds)


def _resized(size: int, spot: Spot, by: float) -> int:
    least, most = spot.bounds() or (size, size)
    return size if size >= most else min(max(math.floor(size * 2 ** (by / SIZE_DOUBLES) + 0.5), least), most)
