"""What the prizes ask of a choice that the solver does not make: chips lost hurt more than chips won help."""

from functools import lru_cache

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.curves import clamp, ramp, sigmoid, within_band
from poker_ai.brains.pro.line.spot import RIVER, Spot
from poker_ai.brains.pro.sound.choices import Odds
from poker_ai.brains.pro.weights.numbers import Numbers
from poker_ai.solver.pausing import a_step
from poker_ai.solver.settling import winnings

BLUFF, SAFE = (0.55, 0.4), (0.62, 0.85)  # of equity: where each kind of hand begins, and is whole
MOST_NEEDED = 0.99


def needed(spot: Spot) -> float:
    """The equity that a call needs: the pot odds, in prize money where there is any."""
    if not spot.prizes or not spot.cost:
        return spot.pot_odds
    return clamp(spot.pot_odds + _premium(spot, spot.actor, _rival(spot), spot.price), 1e-3, MOST_NEEDED)


def pressures(spot: Spot) -> tuple[float, float]:
    """The equity that the prizes add to the price of an all-in: for the actor, and for his chief rival."""
    if not spot.prizes:
        return 0.0, 0.0
    me, rival = spot.actor, _rival(spot)
    return _premium(spot, me, rival, spot.reach), _premium(spot, rival, me, spot.reach)


def with_prizes(n: Numbers, odds: Odds, spot: Spot) -> Odds:
    """A policy for chips, made to ask for more equity, and to lean on a player who has more to lose."""
    if not spot.prizes:
        return odds
    me, rival = spot.actor, _rival(spot)
    later = n.stack_still_at_risk * (spot.street < RIVER)

    def likely(bet: int) -> int:
        return round(bet + later * max(spot.reach - bet, 0))

    going_on, raising = odds.going_on, odds.raising
    bet = likely(sorted(odds.sizes)[len(odds.sizes) // 2] if odds.sizes else spot.price)
    mine, his = _premium(spot, me, rival, bet), _premium(spot, rival, me, bet)
    if spot.cost and (spot.raises or not odds.sizes):
        going_on = _asking_more(odds, _premium(spot, me, rival, likely(spot.price)))
    elif spot.cost:
        wanted = float(sigmoid(going_on) @ odds.share)
        wanted = clamp(wanted * 2 ** (n.opens_by_premium * (his - 2 * mine)), 0.02)
        going_on = within_band(going_on, odds.order, odds.share, wanted, wanted)
    if odds.sizes and (spot.street or spot.raises):
        bluff, safe = ramp(odds.equity, *BLUFF), ramp(odds.equity - mine, *SAFE)
        raising = raising + n.raises_by_premium * (bluff * his - (1 - safe) * mine)
    return odds._replace(going_on=going_on, raising=raising)


def _asking_more(odds: Odds, premium: float) -> Floats:
    """The log odds of going on, if the equity at which the range begins to is moved by this much."""
    order = odds.equity.argsort(kind="stable")
    equities, worse = odds.equity[order], odds.share[order].cumsum()
    edge = np.interp(1 - float(sigmoid(odds.going_on) @ odds.share), worse, equities)
    wanted = 1 - float(np.interp(edge + premium, equities, worse, left=0.0))
    least, most = (0.0, max(wanted, 1e-6)) if premium > 0 else (min(wanted, 1.0), 1.0)
    return within_band(odds.going_on, odds.equity, odds.share, least, most)


def _rival(spot: Spot) -> int:
    if spot.raises and spot.aggressor in spot.opponents:
        return spot.aggressor
    return max(spot.opponents, key=lambda seat: (spot.bets[seat], spot.stacks[seat]))


@lru_cache(maxsize=64)
@a_step
def _premium(spot: Spot, seat: int, rival: int, bet: int) -> float:
    """How much more equity he needs in prize money than in chips, to match his rival's bet of that total."""
    assert spot.prizes is not None
    players = spot.betting.players
    stacks, bets, paid, dead = np.array([(p.stack, p.bet, p.paid, p.dead) for p in players], float).T
    added = np.zeros((3, len(players)))  # he wins, loses and folds
    added[:, rival] = added[:2, seat] = bet
    added = np.minimum(np.maximum(added - bets, 0), stacks)
    ranks = np.tile(np.array(spot.live) + np.arange(len(players)) / len(players), (3, 1))
    ranks[:, rival], ranks[:, seat] = 3, (4, 2.5, -1)
    after = stacks - added + winnings(paid - dead + added, dead.sum(), ranks)
    needs = [
        (folds - loses) / max(wins - loses, 1e-9)
        for wins, loses, folds in (spot.prizes.gains(after)[:, seat].tolist(), after[:, seat].tolist())
    ]
    # Where winning is worth no more than losing, as when his prize is safe, the ratio has no bound.
    return float(min(max(needs[0], -1), 1) - needs[1])
