"""One turn as the networks see it: for every holding, the probability and the value of each move.

The rows of each array are a fold, a check or call, and the five raise slots of `sizes.py`. A value is the
holding's expected value from here on, in pots after a call. A fold's value is 0.
"""

from functools import cached_property

import numpy as np

from poker_ai import kernel
from poker_ai.brains.pro.likelihoods import likelihoods
from poker_ai.brains.pro.line.spot import NOBODY, RIVER, Spot
from poker_ai.brains.pro.repeatable import exp, log
from poker_ai.brains.pro.sizes import DEEPEST, Sizes, blind_of
from poker_ai.brains.pro.streets import SeatRange
from poker_ai.brains.pro.weights import Weights
from poker_ai.kernel.layout import MAX_PLAYERS, TURN_FEATURES, Doubles, Holdings, Network, Singles
from poker_ai.protocol.habits import FOLDS, STAYS
from poker_ai.table import Structure

MOVES = 7
EXPLOITER = 8  # the index of the exploiter's first output in the policy network (see `likelihoods.py`)
SELDOM = 0.02  # a move's value is half trusted at this probability, since rare moves get little training
NEVER = -1e4  # the value, or the log odds, of a move that is not on offer
LIMPS_FROM = 15  # big blinds: a shorter stack is not expected to limp as amateurs do

_STRUCTURES = (Structure.NO_LIMIT, Structure.POT_LIMIT, Structure.FIXED_LIMIT)


class Turn:
    """The networks' inputs and outputs at one spot. `ranges` is by seat; folded seats' are ignored."""

    is_solved = False

    def __init__(self, weights: Weights, spot: Spot, ranges: tuple[SeatRange, ...], sizes: Sizes) -> None:
        self.weights, self.spot, self.ranges, self.sizes = weights, spot, ranges, sizes
        self.own, self.street, self.pot = ranges[spot.actor], ranges[spot.actor].street, spot.pot + spot.cost
        raises = [(1 + 2 * (to - spot.price) / self.pot) ** 0.5 if to else 0 for to in sizes]
        self.units = np.array([spot.cost > 0, 1, *raises], np.float32)
        """The scale of each move's value, which grows with the bet's size. 0 if it is not offered."""

    @cached_property
    def policy(self) -> Singles:
        """[move, holding]: the probabilities for a player with no prices."""
        units = self.units[:, None]
        log_odds = self._policy_outputs[:MOVES] + np.where(units, -2 * log(np.maximum(units, 1)), NEVER)
        chances: Singles = exp(np.maximum(log_odds - log_odds.max(axis=0), -40)) * (units > 0)
        chances /= chances.sum(axis=0)
        return chances

    @cached_property
    def likelihoods(self) -> Singles:
        """[move, holding]: the probabilities for a player who may deviate from the policy."""
        exploits = self._policy_outputs[EXPLOITER : EXPLOITER + MOVES]
        spot, me = self.spot, self.spot.actor
        may_limp = (
            not (spot.street or spot.raises or spot.bets[me]) and spot.stacks[me] > LIMPS_FROM * spot.cost
        )
        return likelihoods(
            self.policy, exploits, self.units, self.percentiles, self.own.weights, may_limp=may_limp
        )

    @cached_property
    def values(self) -> Singles:
        """[move, holding]: expected values.

        At equilibrium no move beats those that are played, so a rare move's value is capped at theirs.
        """
        policy, units = self.policy, self.units[:, None]
        outputs = self._run(self.weights.value)
        # With prizes, a fold gains from the chance that the others will knock each other out.
        may_watch = self.spot.has_prizes and self.spot.cost and len(self.spot.opponents) > 1
        staying = self.checked_down - outputs[FOLDS] if may_watch else self.checked_down
        values: Singles = staying + outputs[:MOVES] * units
        values[FOLDS], distrust = 0, SELDOM / (policy + SELDOM)
        distrust[FOLDS] = 0
        if self.call_is_exact:
            values[STAYS], distrust[STAYS] = staying, 0
        cap = np.maximum((policy * values).sum(axis=0), staying if self.call_is_exact else NEVER)
        values -= distrust * np.maximum(values - np.maximum(cap, 0), 0)
        values[self.units == 0] = NEVER
        return values

    @property
    def call_is_exact(self) -> bool:
        """Whether a check or call leads straight to a showdown that equities alone settle."""
        spot = self.spot
        return not (spot.behind or spot.has_more_betting) and (
            len(spot.opponents) == 1 or spot.street == RIVER
        )

    @property
    def checked_down(self) -> Singles:
        """The value of a check or call, if those who have yet to call fold and nobody bets again."""
        value: Singles = self.features[1][TURN_FEATURES]
        return value

    @property
    def percentiles(self) -> Singles:
        """Each holding's percentile in the actor's own range."""
        place: Singles = self.features[1][TURN_FEATURES + 1]
        return place

    @cached_property
    def equities(self) -> Singles:
        """Each holding's equity against one opponent, as the mean over those who are in."""
        each = [self.ranges[seat].equities for seat in self.spot.opponents]
        return sum(each[1:], each[0]) / np.float32(len(each))

    @cached_property
    def features(self) -> tuple[Singles, Singles]:
        street = self.street
        ranges = [each if live else self.own for each, live in zip(self.ranges, self.spot.live, strict=True)]
        by_seat = np.array(
            [*zip(*[(each.weights, each.equities, each.showdowns) for each in ranges], strict=True)]
        )
        holdings = Holdings(bytes(street.board), street.cards, street.strengths, street.combos, *by_seat)
        return kernel.active().turn_features(numbers_of(self.spot, self.sizes), holdings)

    @cached_property
    def _policy_outputs(self) -> Singles:
        return self._run(self.weights.policy)

    def _run(self, network: Network) -> Singles:
        spot, rows = self.features
        return kernel.active().run_network(network, spot, self.street.features, rows[:TURN_FEATURES])


def numbers_of(spot: Spot, sizes: Sizes) -> Doubles:
    """The spot as the kernel's `SPOT`."""
    betting, blind, players = spot.betting, blind_of(spot), spot.betting.players
    price = spot.bets[spot.actor] + spot.cost if spot.cost < spot.stacks[spot.actor] else spot.price
    deepest, empty = price + DEEPEST * blind, [0] * (MAX_PLAYERS - len(players))
    counts = [len(players), spot.actor, spot.street, _STRUCTURES.index(betting.limits.structure), spot.raises]
    least_raise = (spot.bounds() or (price, price))[0] - price
    chips: list[float] = [sum([player.dead for player in players]), price, least_raise, *sizes]
    chips += [min(player.stack, max(deepest - player.bet, 0)) for player in players] + empty
    chips += [*spot.bets, *empty, *[player.paid - player.dead for player in players], *empty]
    flags = [*spot.live, *empty, *spot.acted, *empty, *spot.to_act, *empty]
    numbers = [*counts, spot.aggressor if spot.raises else NOBODY, *[each / blind for each in chips], *flags]
    return np.concatenate([np.array(numbers, float), spot.bubble_factors.ravel()])
