"""The one rule by which every character chooses: by value plus price, a little carelessly.

The policy is the anchor (Jacob and others, arXiv 2112.07544). It was trained at a known temperature, so its
log chances say what each move loses, more finely than the values can. For a move that it leaves out, the
values say how much more that loses. He picks a kind of move by those losses and his prices, and then a size.
"""

from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import RIVER
from poker_ai.brains.pro.prices import NO_PRICES, Prices
from poker_ai.brains.pro.pricing import doubt, limited, prices_at, stake
from poker_ai.brains.pro.replies import Replies, gains_from_replies
from poker_ai.brains.pro.turns import MOVES, NEVER, SELDOM, Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS

TEMPERATURE = 0.018  # pots, as at the end of training
UNSEEN_LOSS = TEMPERATURE * log(1 / SELDOM)  # the most that a log chance can tell of
VALUE_ERROR = 0.15  # of a move's unit: a larger loss counts against it even if the policy makes it
SUREST = 100  # how many times a loss counts, where a value has next to no error
RARE = 0.02  # a chance that is left over below this is more likely a flaw in the fit than a part of the plan
IN_MIND = 0.03  # the chance from which a careless player has a move well in mind
# Shares of his carelessness. People know their starting hands, and a bet makes them stop and think.
CARELESS_BEFORE_THE_FLOP, CARELESS_AGAINST_A_BET = 0.1, 0.25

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
    def gains(self) -> Floats:
        """[size, holding]: what each raise gains because the opponents fold more or less than usual."""
        assert self.replies
        return gains_from_replies(self.turn, self.replies)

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
        kinds = self._kinds()
        chances = np.zeros_like(turn.policy)
        chances[:RAISES], chances[self.raises] = kinds[:RAISES], self.sizes * kinds[RAISES]
        return chances

    @cached_property
    def raises(self) -> NDArray[np.intp]:
        """The rows of the raises that it may make."""
        return np.flatnonzero(self._offered[RAISES:]) + RAISES

    @cached_property
    def _offered(self) -> NDArray[np.bool_]:
        legal = self.turn.units > 0
        offered: NDArray[np.bool_] = legal & self.allowed
        return offered if offered.any() else legal

    def chance_of(self, kind: int, holding: int) -> float:
        return chance_of(self.chances, kind, holding)

    def _kinds(self) -> Floats:
        """[kind of move, holding]: the chances. A raise counts as the mix of its sizes."""
        turn, rows, sizes = self.turn, self.raises, self.sizes
        offered = np.append(self._offered[:RAISES], len(rows) > 0)
        policy = np.vstack([turn.policy[:RAISES], turn.policy[rows].sum(axis=0)])
        values = np.vstack([turn.values[:RAISES], (sizes * turn.values[rows]).sum(axis=0)])
        prices, units = prices_at(turn, self.prices), np.ones_like(values)
        units[RAISES] = turn.units[rows] @ sizes
        if self.replies:
            prices[RAISES] += (sizes * self.gains[rows - RAISES]).sum(axis=0)
        values[~offered] = prices[~offered] = NEVER
        prices -= _further_losses(policy, values, units)
        if turn.spot.cost and turn.call_is_exact and offered[:RAISES].all():
            prices[:RAISES] -= self._sure_losses()
        care = stake(turn) * doubt(turn)  # where the choice needs none, all that a fold gives up counts
        prices[FOLDS] -= (1 - care) * np.maximum(values[STAYS:].max(axis=0), 0)
        log_odds = np.log(policy + SELDOM) + prices / TEMPERATURE
        return (
            self._carelessly(log_odds, care)
            if self.prices.carelessness
            else _softmax(log_odds, SELDOM + self._rare)
        )

    def _carelessly(self, log_odds: Floats, care: Floats) -> Floats:
        """The chances at a higher temperature. A rare move's chance grows only in proportion to it.

        Between a check and a bet he may pick a move that the policy leaves out, if it loses little.
        """
        spot = self.turn.spot
        share = CARELESS_BEFORE_THE_FLOP if not spot.street else CARELESS_AGAINST_A_BET if spot.cost else 1
        heat = limited(share * self.prices.carelessness, self.turn, self.prices) * care
        chances = _softmax(log_odds, (SELDOM + RARE) * (1 - 0.95 * care if share == 1 else 1))
        chances *= (chances + IN_MIND) ** (-heat / (TEMPERATURE + heat))
        chances /= chances.sum(axis=0)
        return chances

    @property
    def _rare(self) -> float:
        """A river's rare bluffs are a part of its balance, and a solver's rare moves are its plan."""
        return 0.0 if self.turn.is_solved or self.turn.spot.street == RIVER else RARE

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

    @cached_property
    def sizes(self) -> Floats:
        """[size, holding]: the chances if he raises. A hand that seldom does uses his range's sizes."""
        turn, rows = self.turn, self.raises
        policy, values, units = turn.policy[rows], turn.values[rows], turn.units[rows, None]
        if len(rows) < 2:
            return np.ones(policy.shape, np.float32)
        usual = (policy @ turn.own.weights)[:, None] + 1e-3 / units**4
        policy = policy + usual * (SELDOM / usual.sum())
        # A taste for large bets is no reason to go all-in rather than make the largest of them.
        prices = limited(self.prices.overbets, turn, self.prices) * np.minimum(units, units[-2])
        prices = prices + self.gains[rows - RAISES] if self.replies else prices
        prices = prices - _further_losses(policy / policy.sum(axis=0), values, units)
        return _softmax(np.log(policy) + prices / TEMPERATURE, self._rare)


def chance_of(chances: Floats, kind: int, holding: int) -> float:
    """The chance of a kind of move, whatever its size."""
    return float(chances[RAISES:, holding].sum() if kind == RAISES else chances[kind, holding])


def _further_losses(policy: Floats, values: Floats, units: Floats) -> Floats:
    """What each move loses by the values, beyond what its log chance has told of."""
    losses = values.max(axis=0) - values
    left_out = SELDOM / (policy + SELDOM)
    further: Floats = np.maximum(left_out * np.maximum(losses - UNSEEN_LOSS, 0), losses - VALUE_ERROR * units)
    return further


def _softmax(log_odds: Floats, rare: Floats | float) -> Floats:
    """Down each column, with `rare` taken from each chance."""
    odds = np.exp(np.maximum(log_odds - log_odds.max(axis=0), -30))
    chances: Floats = np.maximum(odds - odds.sum(axis=0) * (rare + 1e-9), 0)
    chances /= chances.sum(axis=0)
    return chances
