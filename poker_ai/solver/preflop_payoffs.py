"""What each ending of the betting before the flop pays, in big blinds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_ai.solver.pausing import a_step, pause_here
from poker_ai.solver.preflop_tree import NOBODY, Ending, Sizes, Standing
from poker_ai.solver.settling import winnings

Singles = NDArray[np.floating[Any]]

# The ranks of the actor, rival and crowd: each of the two wins, with the crowd last, between them and first.
_ORDERS = np.array(
    [[30, 20, 10], [20, 30, 10], [30, 10, 20], [10, 30, 20], [20, 10, 30], [10, 20, 30]], float
)
_AS_BET, _ALL_IN, _GIVEN_UP = range(3)
_ROWS_AT_ONCE = 4  # a larger product would wake the BLAS library's threads


@dataclass(frozen=True, eq=False)
class PreflopModel:
    """The 169 starting hands, and what a flop is worth to them. The solver's caches know it by identity.

    A flop is a showdown for somewhat more than the pot, plus a share of the pot for position, for the lead,
    and for the hand's shape. Each grows with the chips left to bet, and is half at `half_at` pots.
    """

    combos: Singles
    meetings: Singles  # [mine, his]: how many of his combos can be dealt beside one of mine
    wins: Singles  # the same, times my equity
    sizes: Sizes
    half_at: float
    more_at_stake: float
    position: float
    lead: float
    shape: Singles

    @cached_property
    def _both(self) -> Singles:
        return np.ascontiguousarray(np.vstack([self.meetings, self.wins]).T / 1225, np.float32)

    def against(self, ranges: Singles) -> tuple[Singles, Singles]:
        """For each range and each hand: the weight of the range beside that hand, and the weight it beats."""
        both = np.empty((len(ranges), 338), np.float32)
        for at in range(0, len(ranges), _ROWS_AT_ONCE):
            np.dot(ranges[at : at + _ROWS_AT_ONCE], self._both, out=both[at : at + _ROWS_AT_ONCE])
        return both[:, :169], both[:, 169:]


class Side(NamedTuple):
    """[ending, hand]: one player's payoffs."""

    lost: Singles
    swing: Singles  # what he has more if he wins
    given_up: Singles  # if the actor folds to the rival's raise


class Payoffs(NamedTuple):
    actor: Side
    rival: Side
    everyone: Singles  # [ending, the actor wins or loses or gives up, seat]


def payoffs(model: PreflopModel, standing: Standing, ends: tuple[Ending, ...], equity: Singles) -> Payoffs:
    """`equity[seat]` is each hand's against that seat's range."""
    gains, all_in_part, flop = _gains(model, standing, ends)
    pause_here()
    actor, rows, (rivals, crowd) = standing.actor, np.arange(len(ends)), _parties(standing, ends)
    played = gains[:, _AS_BET] + all_in_part[:, None, None] * (gains[:, _ALL_IN] - gains[:, _AS_BET])
    given_up = gains[:, _GIVEN_UP]

    # Bradley and Terry: the odds against a hand add up over its opponents.
    odds = crowd.astype(np.float32) @ (1 / equity - 1)
    past_crowd = 1 / (1 + odds)
    chosen = np.array([[end.chosen] for end in ends])
    past_rival = np.where(chosen, past_crowd, equity[rivals])
    if_won = 1 / (1 + past_rival * odds)
    if_lost = past_crowd * past_rival * if_won

    last, between, first = played[:, :2], played[:, 2:4] if crowd.any() else played, played[:, -2:]

    # A hand's own cards say nothing of how the other two compare, so each order of theirs is as likely.
    def side(seats: Any, wins: int, loses: int, edge: Singles) -> Side:
        behind, inside, ahead, alone = (
            paid[rows, :, seats][..., None] for paid in (last, between, first, given_up)
        )
        won = ahead[:, wins] + if_won * ((behind[:, wins] + inside[:, wins]) / 2 - ahead[:, wins])
        worst = (inside[:, loses] + ahead[:, loses]) / 2
        lost = worst + if_lost * (behind[:, loses] - worst)
        played_on = flop[:, None] * (edge[:, None] + model.shape)
        return Side(lost + played_on, won - lost, alone[:, -1] + past_crowd * (alone[:, 1] - alone[:, -1]))

    leads = [
        -1 if end.reopens else 1 if end.total > standing.price else -(end.rival == standing.raiser)
        for end in ends
    ]
    edge = (model.position * np.sign(actor - rivals) + model.lead * np.array(leads)).astype(np.float32)
    others = crowd.sum(axis=1, dtype=np.float32)[:, None, None]
    either = (last + between + others * first) / (others + 2)
    alone = given_up[:, 1:2] + others / (others + 1) * (given_up[:, -1:] - given_up[:, 1:2])
    return Payoffs(
        side(actor, 0, 1, edge), side(rivals, 1, 0, -edge), np.concatenate([either, alone], axis=1)
    )


def _parties(standing: Standing, ends: Sequence[Ending]) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """Each ending's rival, or the actor if it has none; and [ending, seat], its crowd."""
    rivals = np.array([standing.actor if end.rival == NOBODY else end.rival for end in ends])
    return rivals, np.array([[seat in end.crowd for seat in range(len(standing.live))] for end in ends])


@lru_cache(maxsize=32)
@a_step
def _gains(
    model: PreflopModel, standing: Standing, ends: tuple[Ending, ...]
) -> tuple[Singles, Singles, Singles]:
    """[ending, stakes, order, seat]; how far each flop is played for stacks; and its pot, times its depth."""
    (stacks, bets, paid, dead), (rivals, crowd) = np.array(standing[:4], float), _parties(standing, ends)
    seats, totals = np.arange(len(stacks)), stacks + bets
    is_actor = seats == standing.actor
    is_rival = (seats == rivals[:, None]) & ~is_actor
    both = is_actor | is_rival
    bet = np.array([end.total for end in ends], float)
    reach = np.minimum(totals[standing.actor], totals[rivals])
    earlier = {end.move: end.total for end in ends if not end.chosen}
    first = np.array([earlier[end.move] for end in ends], float)

    to = np.empty((len(ends), 3, len(seats)))
    to[:, _AS_BET] = bet[:, None] * both
    to[:, _ALL_IN] = np.maximum(reach, bet)[:, None] * both
    to[:, _GIVEN_UP] = bet[:, None] * is_rival + first[:, None] * is_actor
    added = np.minimum(np.maximum(to - bets, 0), stacks)

    orders = _ORDERS if crowd.any() else _ORDERS[:2]
    parties = np.stack([np.broadcast_to(is_actor, crowd.shape), is_rival, crowd], axis=1)
    ranks = np.repeat((orders @ parties + seats / len(seats))[:, None], 3, axis=1)
    ranks[:, _GIVEN_UP, :, standing.actor] = -1
    staked = np.repeat((paid - dead + added)[:, :, None], len(orders), axis=2).reshape(-1, len(seats))
    gains = winnings(staked, dead.sum(), ranks.reshape(staked.shape)) - staked - dead
    if standing.prizes:
        gains = standing.prizes.gains(gains + stacks + paid)

    pot = paid.sum() + added[:, _AS_BET].sum(axis=1)
    plays_on = is_rival.any(axis=1) & ~(crowd & (stacks == 0)).any(axis=1)
    room = np.maximum(reach - bet, 0) / pot * plays_on
    all_in_part = np.minimum(model.more_at_stake / (room + model.half_at), 1) * plays_on
    flop = pot * room / (room + model.half_at) / standing.big_blind
    gains = gains.reshape(ranks.shape) / standing.big_blind
    return gains.astype(np.float32), all_in_part.astype(np.float32), flop.astype(np.float32)
