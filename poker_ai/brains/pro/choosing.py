"""How every character chooses: by expected value plus its prices (biases), with some noise.

The choice is regularised toward the network's policy, the anchor (Jacob and others, arXiv 2112.07544). That
policy was trained at a known temperature, so its log probabilities give each move's loss more precisely than
the value network does. The values add the further loss of a move that the policy almost never makes. The
character picks fold, call or raise by those losses and its prices, and then picks a size.
"""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import Floats
from poker_ai.brains.pro.line.spot import RIVER
from poker_ai.brains.pro.prices import NO_PRICES, Prices
from poker_ai.brains.pro.pricing import call_weight, limited, non_premium, prices_at, ramp
from poker_ai.brains.pro.repeatable import dot, exp, log, power
from poker_ai.brains.pro.replies import Replies, gains_from_replies
from poker_ai.brains.pro.turns import MOVES, NEVER, SELDOM, Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS

TEMPERATURE = 0.018  # pots, as at the end of training
UNSEEN_LOSS = TEMPERATURE * math.log(1 / SELDOM)  # pots: the most that a log probability can express
VALUE_ERROR = 0.15  # times a move's unit: a larger loss counts against a move even if the policy makes it
SUREST = 100  # the factor on a loss whose value has almost no error
# Subtracted from each probability, since one this small is more likely fitting error than strategy.
RARE = 0.02
IN_MIND = 0.03  # carelessness evens out probabilities above this, and only scales those below it
# The share of a character's carelessness that applies in these spots. People know their starting hands, and a
# bet makes them stop and think.
CARELESS_BEFORE_THE_FLOP, CARELESS_AGAINST_A_BET = 0.1, 0.25
DISLIKED = 0.03, 0.07  # by how much less its price is than another move's. Carelessness adds no such move
LARGEST_BET = 2.5  # pots after a call. No habit leads to a larger one, since the values of those are poor
# How often real amateurs bet each size after the flop. A careless player picks by this, whatever he holds.
USUAL_SIZES = np.array([0.31, 0.48, 0.18, 0.03, 0], np.float32)

EVERY_MOVE = (True,) * MOVES


class Choices:
    """A character's strategy at one turn, for every holding. `allowed` has a flag for each move."""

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
        """[move, holding]: expected values in pots, adjusted for reads but not for prices."""
        if not self.replies:
            return self.turn.values
        return np.concatenate([self.turn.values[:RAISES], self.turn.values[RAISES:] + self.gains])

    @cached_property
    def chances(self) -> Floats:
        """[move, holding]: the probability of each move."""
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
        """[kind of move, holding]: the probabilities of fold, call and raise, with all sizes as one."""
        turn, rows, sizes = self.turn, self.raises, self.sizes
        offered = np.append(self._offered[:RAISES], len(rows) > 0)
        policy = np.vstack([turn.policy[:RAISES], turn.policy[rows].sum(axis=0)])
        values = np.vstack([turn.values[:RAISES], (sizes * turn.values[rows]).sum(axis=0)])
        prices, units = prices_at(turn, self.prices), np.ones_like(values)
        units[RAISES] = dot(turn.units[rows], sizes)
        if self.replies:
            prices[RAISES] += (sizes * self.gains[rows - RAISES]).sum(axis=0)
        values[~offered] = prices[~offered] = NEVER
        liked = 1 - ramp(prices.max(axis=0) - prices, *DISLIKED)
        prices -= _further_losses(policy, values, units)
        if turn.spot.cost and turn.call_is_exact and offered[:RAISES].all():
            prices[:RAISES] -= self._sure_losses()
        # `care` is 0 where the choice is obvious. A fold is then charged twice the value that it gives up,
        # so that a player who dislikes raising calls rather than folds.
        care = call_weight(turn) * non_premium(turn)
        prices[FOLDS] -= 2 * (1 - care) * np.maximum(values[STAYS:].max(axis=0), 0)
        log_odds = log(policy + SELDOM) + prices / TEMPERATURE
        return (
            self._carelessly(log_odds, care, liked)
            if self.prices.carelessness
            else _softmax(log_odds, SELDOM + self._rare)
        )

    def _carelessly(self, log_odds: Floats, care: Floats, liked: Floats) -> Floats:
        """The probabilities at a higher temperature. A rare move's probability is only scaled up.

        Between a check and a bet, the character may also pick a move that the policy omits, if it loses
        little and the character's prices are not against it.
        """
        spot = self.turn.spot
        share = CARELESS_BEFORE_THE_FLOP if not spot.street else CARELESS_AGAINST_A_BET if spot.cost else 1
        heat = limited(share * self.prices.carelessness, self.turn, self.prices) * care
        chances = _softmax(log_odds, (SELDOM + RARE) * (1 - 0.95 * care * liked if share == 1 else 1))
        chances *= power(chances + IN_MIND, -heat / (TEMPERATURE + heat))
        chances /= chances.sum(axis=0)
        return chances

    @property
    def _rare(self) -> float:
        """The probability to trim from each move.

        It is 0 on the river, whose rare bluffs balance the range, and after a solve, whose rare moves are
        deliberate.
        """
        return 0.0 if self.turn.is_solved or self.turn.spot.street == RIVER else RARE

    def _sure_losses(self) -> Floats:
        """[fold or call, holding]: what each certainly loses to the other, when a call ends the betting.

        The call's value then comes from equities, so its only error is in the opponent's range. That error is
        small before the flop, and for a hand whose equity is alike against strong and weak hands.
        """
        against_any, _, against_the_best = self.turn.street.strengths
        spread = np.abs(against_any - against_the_best) if self.turn.spot.street else np.float32(1 / 32)
        doubt, call = np.clip(4 * spread, 1 / SUREST, 1), self.turn.values[STAYS]
        losses: Floats = np.maximum(np.array([call, -call]) / doubt - VALUE_ERROR * (doubt > 1 / SUREST), 0)
        losses *= 1 - doubt
        return losses

    @cached_property
    def sizes(self) -> Floats:
        """[size, holding]: the probability of each size, given a raise.

        A holding that seldom raises uses the mix of sizes of the whole range.
        """
        turn, rows = self.turn, self.raises
        policy, values, units = turn.policy[rows], turn.values[rows], turn.units[rows, None]
        if len(rows) < 2:
            return np.ones(policy.shape, np.float32)
        is_huge = (units**2 > 1 + 2 * LARGEST_BET) & (turn.spot.street > 0)
        usual = dot(policy, turn.own.weights)[:, None] * ~is_huge + 1e-3 / power(units, 4)
        policy = policy + usual * (SELDOM / usual.sum())
        # A taste for large bets is no reason to go all-in rather than make the largest of them.
        prices = limited(self.prices.overbets, turn, self.prices) * np.minimum(units, units[-2])
        prices = np.where(is_huge, prices.min(), prices)
        prices = prices + self.gains[rows - RAISES] if self.replies else prices
        losses = _further_losses(policy / policy.sum(axis=0), values, units)
        chosen = _softmax(log(policy) + (prices - losses) / TEMPERATURE, self._rare)
        if not (self.prices.carelessness and turn.spot.street):
            return chosen
        too_costly = np.maximum(values.max(axis=0) - values - 2 * VALUE_ERROR * units, 0)
        usual = USUAL_SIZES[rows - RAISES, None] + chosen * (rows[:, None] == MOVES - 1)
        by_habit = _softmax(log(usual + 1e-9) + (prices - too_costly) / (2 * TEMPERATURE), RARE)
        heat = limited(self.prices.carelessness, turn, self.prices)
        mixed: Floats = chosen + (by_habit - chosen) * (heat / (heat + TEMPERATURE))
        return mixed


def chance_of(chances: Floats, kind: int, holding: int) -> float:
    """The chance of a kind of move, whatever its size."""
    return float(chances[RAISES:, holding].sum() if kind == RAISES else chances[kind, holding])


def _further_losses(policy: Floats, values: Floats, units: Floats) -> Floats:
    """Each move's loss by the values, beyond the loss that its log probability already expresses."""
    losses = values.max(axis=0) - values
    left_out = SELDOM / (policy + SELDOM)
    further: Floats = np.maximum(left_out * np.maximum(losses - UNSEEN_LOSS, 0), losses - VALUE_ERROR * units)
    return further


def _softmax(log_odds: Floats, rare: Floats | float) -> Floats:
    """The softmax of each column, with `rare` subtracted from each probability before renormalising."""
    odds = exp(np.maximum(log_odds - log_odds.max(axis=0), -30))
    chances: Floats = np.maximum(odds - odds.sum(axis=0) * (rare + 1e-9), 0)
    chances /= chances.sum(axis=0)
    return chances
