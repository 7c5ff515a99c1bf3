"""The one rule by which every character chooses: by value plus price, a little carelessly.

The policy is the anchor (Jacob and others, arXiv 2112.07544). It was trained at a known temperature, so its
log chances say what each move loses, more finely than the values can. For a move that it leaves out, the
values say how much more that loses. He picks a kind of move by those losses and his prices, and then a size.
"""

from functools import cached_property
from math import hypot, log

import numpy as np

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import PREFLOP, RIVER
from poker_ai.brains.pro.prices import NO_PRICES, Prices
from poker_ai.brains.pro.replies import Replies, gains_from_replies
from poker_ai.brains.pro.turns import MOVES, NEVER, SELDOM, Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS

TEMPERATURE = 0.018  # pots, as at the end of training
UNSEEN_LOSS = TEMPERATURE * log(1 / SELDOM)  # the most that a log chance can tell of
VALUE_ERROR = 0.15  # of a move's unit: a larger loss counts against it even if the policy makes it
SUREST = 100  # how many times a loss counts, where a value has next to no error
RARE = 0.02  # a chance that is left over below this is more likely a flaw in the fit than a part of the plan
MOST_PRICE = 3.0  # big blinds, for any habit
BEFORE_THE_FLOP = 0.4  # of that, and of his carelessness: people know their starting hands
WEAK, STRONG = (0.5, 0.3), (0.7, 0.85)  # equities, from where each kind of hand begins to where it is whole
STRONG_BEFORE_THE_FLOP = 0.62, 0.7
PREMIUM = 0.945, 0.89  # percentiles among starting hands, from where it is whole to where it ends
NUTS = 0.5, 0.35  # the same after the flop, in equity against the best hands
REAL_BET = 0.2  # of the pot after a call: a bet of a third
DRAWING = 0.03, 0.15  # equity that is still to come

EVERY_MOVE = (True,) * MOVES


class Choices:
    """What a character does at a turn with every holding. `allowed` strikes moves out."""

    def __init__(
        self,
        turn: Turn,
        prices: Prices,
        replies: Replies | None = None,
        allowed: tuple[bool, ...] = EVERY_MOVE,
    ) -> None:
        self.turn, self.prices, self.replies, self.allowed = turn, prices, replies, allowed
        self.is_plain = prices == NO_PRICES and not replies and allowed == EVERY_MOVE

    @cached_property
    def gains(self) -> Floats | float:
        """[size, holding]: what each raise gains because the opponents fold more or less than usual."""
        return gains_from_replies(self.turn, self.replies) if self.replies else 0.0

    @cached_property
    def values(self) -> Floats:
        """[move, holding], in pots. They allow for the reads, and not for the prices."""
        if not self.replies:
            return self.turn.values
        return np.concatenate([self.turn.values[:RAISES], self.turn.values[RAISES:] + self.gains])

    @cached_property
    def chances(self) -> Floats:
        """[move, holding]."""
        turn = self.turn
        if turn.is_solved and self.is_plain:
            return turn.policy
        offered = (turn.units > 0) & self.allowed
        offered = offered if offered.any() else turn.units > 0
        rows = np.flatnonzero(offered[RAISES:]) + RAISES
        policy, values = turn.policy[: RAISES + 1].copy(), turn.values[: RAISES + 1].copy()
        prices, units, chances = self.habits(), np.ones_like(values), np.zeros_like(turn.policy)
        if len(rows):
            gains = self.gains if isinstance(self.gains, float) else self.gains[rows - RAISES]
            sizes = self._sizes(rows, gains)
            policy[RAISES], values[RAISES] = (
                turn.policy[rows].sum(axis=0),
                (sizes * turn.values[rows]).sum(axis=0),
            )
            prices[RAISES] += (sizes * gains).sum(axis=0)
            units[RAISES] = turn.units[rows] @ sizes
        barred = ~np.append(offered[:RAISES], len(rows) > 0)
        values[barred], prices[barred] = NEVER, NEVER
        prices -= _further_losses(policy, values, units)
        if turn.spot.cost and turn.call_is_exact and offered[:RAISES].all():
            prices[:RAISES] -= self._sure_losses()
        care = self._stake * self._doubt  # where the choice needs none, all that a fold gives up counts
        prices[FOLDS] -= (1 - care) * np.maximum(values[STAYS:].max(axis=0), 0)
        carelessness = self.prices.carelessness * (1 if turn.spot.street else BEFORE_THE_FLOP)
        rare = RARE if carelessness else self._rare
        kinds = _softmax(np.log(policy + SELDOM) + prices / TEMPERATURE, SELDOM + rare)
        if carelessness:  # It evens out the moves that he has in mind, and puts no other there.
            kinds **= TEMPERATURE / (TEMPERATURE + carelessness * care)
            kinds /= kinds.sum(axis=0)
        chances[:RAISES] = kinds[:RAISES]
        if len(rows):
            chances[rows] = sizes * kinds[RAISES]
        return chances

    def chance_of(self, kind: int, holding: int) -> float:
        return chance_of(self.chances, kind, holding)

    @property
    def _rare(self) -> float:
        """A river's rare bluffs are a part of its balance, and a solver's rare moves are its plan."""
        return 0.0 if self.turn.is_solved or self.turn.spot.street == RIVER else RARE

    @property
    def _stake(self) -> float:
        """1, or less if it faces a bet that is so small that the call needs no thought."""
        cost = self.turn.spot.cost
        return min(cost / (REAL_BET * self.turn.pot), 1) ** 2 if cost else 1

    @cached_property
    def _doubt(self) -> Floats:
        """1 for most holdings, and 0 for the very best: nobody is shy of those, or careless with them."""
        against_any, _, against_the_best = self.turn.street.strengths
        return ramp(against_the_best, *NUTS) if self.turn.spot.street else ramp(against_any, *PREMIUM)

    def _sure_losses(self) -> Floats:
        """[fold or call, holding]: what each surely loses to the other, when a call ends the betting.

        The call's value is then counted, so its only error is that of his range. That is small before the
        flop, and for a hand that fares alike against his best hands and the rest.
        """
        against_any, _, against_the_best = self.turn.street.strengths
        spread = np.abs(against_any - against_the_best) if self.turn.spot.street else np.float32(1 / 32)
        doubt, call = np.clip(4 * spread, 1 / SUREST, 1), self.turn.values[STAYS]
        losses: Floats = np.maximum(np.array([call, -call]) / doubt - VALUE_ERROR * (doubt > 1 / SUREST), 0)
        losses *= 1 - doubt
        return losses

    def _sizes(self, rows: np.ndarray, gains: Floats | float) -> Floats:
        """[size, holding]: the chances if he raises. A hand that seldom does uses his range's sizes."""
        turn = self.turn
        policy, values, units = turn.policy[rows], turn.values[rows], turn.units[rows, None]
        if len(rows) == 1:
            return np.ones(policy.shape, np.float32)
        usual = (policy @ turn.own.weights)[:, None] + 1e-3 / units**4
        policy = policy + usual * (SELDOM / usual.sum())
        # A taste for large bets is no reason to go all-in rather than make the largest of them.
        prices = gains + self._limited(self.prices.overbets) * np.minimum(units, units[-2])
        prices = prices - _further_losses(policy / policy.sum(axis=0), values, units)
        return _softmax(np.log(policy) + prices / TEMPERATURE, self._rare)

    def habits(self) -> Floats:
        """[kind of move, holding]: what his prices add to each, in pots."""
        turn, spot, p = self.turn, self.turn.spot, self.prices
        prices = np.zeros((3, len(turn.own.weights)), np.float32)
        if p == NO_PRICES:
            return prices
        if spot.street == PREFLOP:
            going_on, raising = (p.defends, p.reraises) if spot.raises else (p.enters, p.opens)
        else:
            going_on, raising = p.continues, p.raises if spot.cost else p.bets
            prices[RAISES] += self._limited(p.bluffs) * ramp(turn.equities, *WEAK)
            if spot.cost and spot.street < RIVER:
                his = turn.ranges[spot.opponents[0]]
                prices[FOLDS] -= self._limited(p.chases) * ramp(his.equities - his.showdowns, *DRAWING)
        if p.traps and (spot.has_more_betting or (spot.behind and not spot.cost)):
            prices[STAYS] += self._limited(p.traps) * ramp(
                turn.equities, *(STRONG if spot.street else STRONG_BEFORE_THE_FLOP)
            )
        raising += p.presses if spot.acts_last else -p.presses
        going_on, raising = self._limited(going_on) * self._stake, self._limited(raising)
        prices[FOLDS] -= going_on * (self._doubt if going_on < 0 else 1)
        prices[RAISES] += raising
        if raising < 0:  # It never folds the very best hands, nor holds them back after the flop.
            prices[: RAISES if spot.street else STAYS] += raising * (1 - self._doubt)
        return prices

    def _limited(self, pots: float) -> float:
        """A price is a share of the pot, and never more than a few big blinds."""
        most = (MOST_PRICE + self.prices.recklessness) * (1 if self.turn.spot.street else BEFORE_THE_FLOP)
        return pots / hypot(1, pots * self.turn.pot / (most * self.turn.spot.big_blind))


def chance_of(chances: Floats, kind: int, holding: int) -> float:
    """The chance of a kind of move, whatever its size."""
    return float(chances[RAISES:, holding].sum() if kind == RAISES else chances[kind, holding])


def ramp(values: Floats, zero_at: float, one_at: float) -> Floats:
    """A straight line from 0 to 1, flat beyond its ends."""
    return np.minimum(np.maximum((values - zero_at) * (1 / (one_at - zero_at)), 0), 1)


def _further_losses(policy: Floats, values: Floats, units: Floats) -> Floats:
    """What each move loses by the values, beyond what its log chance has told of."""
    losses = values.max(axis=0) - values
    left_out = SELDOM / (policy + SELDOM)
    further: Floats = np.maximum(left_out * np.maximum(losses - UNSEEN_LOSS, 0), losses - VALUE_ERROR * units)
    return further


def _softmax(log_odds: Floats, rare: float) -> Floats:
    """Down each column, with `rare` taken from each chance."""
    odds = np.exp(np.maximum(log_odds - log_odds.max(axis=0), -30))
    chances: Floats = np.maximum(odds - odds.sum(axis=0) * (rare + 1e-9), 0)
    chances /= chances.sum(axis=0)
    return chances
