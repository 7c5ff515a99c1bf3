"""An equilibrium for one turn before the flop, by fictitious play.

Each side in turn answers the other's average so far. An answer is a softened best reply, so the result moves
smoothly with the stacks, and the last bit of a sum never changes it.
"""

from collections.abc import Sequence
from copy import copy
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from poker_ai.solver.pausing import a_step, pause_here
from poker_ai.solver.preflop_payoffs import PreflopModel, Singles, payoffs
from poker_ai.solver.preflop_tree import Standing, endings, unchosen

ROUNDS, ROUGH_ROUNDS, ROUNDS_IN_A_STEP = 12, 4, 4
FIRST_SOFTNESS, LAST_SOFTNESS = 0.4, 0.025  # big blinds: a move that is worse by this is e times rarer
FORGETTING = 2.0  # round r has this many times its share, 1/r, of the average
TREMBLE = 0.002  # of the actor's range that makes any move, so that each has an answer
LOOKS_AHEAD = 3  # seats: with prizes, a fold is worth what the last few may then do to each other
_WATCHED_ROUNDS = (2, 4, 8)  # after which the same is worked out for the rivals' folds


class Equilibrium(NamedTuple):
    chances: Singles  # [a fold and then each move, hand]
    values: Singles  # the same: big blinds gained since the hand began
    worth: Singles  # [seat]: the same for everyone, before the actor has seen his cards


def equilibrium(
    model: PreflopModel, standing: Standing, moves: tuple[int, ...], ranges: Sequence[Singles]
) -> Equilibrium:
    """`moves` are the totals that the actor may bet, and `ranges` weigh one combo of each hand, by seat."""
    return _solved(model, standing, moves, np.array(ranges, np.float32).tobytes(), ROUNDS)


@lru_cache(maxsize=512)
@a_step
def _solved(
    model: PreflopModel, standing: Standing, moves: tuple[int, ...], ranges: bytes, rounds: int
) -> Equilibrium:
    return _played(model, standing, moves, ranges, rounds, rounds).result()


@lru_cache(maxsize=16)
@a_step
def _played(
    model: PreflopModel, standing: Standing, moves: tuple[int, ...], ranges: bytes, rounds: int, so_far: int
) -> "_Play":
    if so_far:
        earlier = _played(model, standing, moves, ranges, rounds, so_far - ROUNDS_IN_A_STEP)
        pause_here()
        return earlier.after(range(so_far - ROUNDS_IN_A_STEP, so_far), rounds)
    after_a_fold = None
    if standing.prizes and standing.waiting and sum(standing.live) > 2:
        later = standing.after_a_fold()
        while len(later.waiting) > LOOKS_AHEAD:
            later = later.after_a_fold()
        after_a_fold = _solved(model, later, later.all_in_or_fold(), ranges, ROUGH_ROUNDS).worth
    weights = np.frombuffer(ranges, np.float32).reshape(-1, 169)
    return _Play(model, standing, moves, weights, after_a_fold)


def forget_solutions() -> None:
    _solved.cache_clear()
    _played.cache_clear()


class _Play:
    """A row is an ending that a rival may choose. A duel is all the rows of one rival against one move."""

    def __init__(
        self,
        model: PreflopModel,
        standing: Standing,
        moves: tuple[int, ...],
        ranges: Singles,
        after_a_fold: Singles | None,
    ) -> None:
        actor = standing.actor
        self._model, self._watchful = model, standing.prizes is not None
        self._share = model.combos / 1326
        ranges = ranges / (ranges @ self._share)[:, None]
        met, beaten = model.against(ranges)
        equity = beaten / met

        everything = endings(standing, moves, model.sizes)
        rows = [end for end in everything if end.chosen]
        rest = [end for end in everything if not end.chosen]
        opponents = standing.opponents()
        folded = unchosen(standing, len(moves), 0, [s for s in opponents if s not in standing.waiting[:-1]])
        mine, his, everyone = payoffs(model, standing, (*rows, *rest, folded), equity)
        chosen, left = slice(len(rows)), slice(len(rows), -1)

        self._range = ranges[actor]
        past_rival = equity[[end.rival for end in rest]]
        self._unopposed = mine.lost[left] + mine.swing[left] * past_rival
        wins = (past_rival @ (self._range * self._share))[:, None]
        self._worth_unopposed = wins * everyone[left, 0] + (1 - wins) * everyone[left, 1]
        self._worth_folded = everyone[-1, 2] if after_a_fold is None else after_a_fold
        self._may_fold = standing.bets[actor] < standing.price
        self._values = np.vstack([np.full((1, 169), self._worth_folded[actor]), self._unopposed])
        strength = model.against(np.ones((1, 169), np.float32))[1] ** 4
        self._chances = np.vstack([1 - strength, *[strength / len(moves)] * len(moves)])
        self._rows = rows
        if not rows:
            self._answer_as_actor(1.0, 1 / LAST_SOFTNESS)
            return

        self._move, self._rival = (np.array([end[field] for end in rows]) for field in (0, 1))
        same_move = self._move[:, None] == self._move
        same_duel = same_move & (self._rival[:, None] == self._rival)
        first, size = same_duel.argmax(axis=1), same_duel.sum(axis=1)
        self._duel = np.unique(first, return_inverse=True)
        self._siblings = [first + (np.arange(len(rows)) + by) % size for by in range(size.max())]
        self._same_duel = same_duel.astype(np.float32)
        self._of_move = (np.arange(len(moves))[:, None] == self._move).astype(np.float32)
        # A short stack that calls is no shield from a large one behind him, so the larger counts first.
        threat = np.minimum([standing.total(end.rival) for end in rows], standing.total(actor)) * len(rows)
        threat = threat - self._duel[1]
        self._ahead = (same_move & (threat > threat[:, None])) / size.astype(np.float32)
        self._reopened = np.flatnonzero([end.reopens for end in rows])
        self._folding = np.array([[-1e4 * end.free] for end in rows], np.float32)

        self._his_range, scale = ranges[self._rival], 1 / met[self._rival]
        unopposed = self._unopposed[self._move]
        self._lost = (mine.lost[chosen] - unopposed) * scale
        self._swing = mine.swing[chosen] * scale
        self._given_up = ((mine.given_up[chosen] - unopposed) * scale)[self._reopened]
        self._his_lost, self._his_swing = his.lost[chosen] - his.given_up[chosen], his.swing[chosen]
        self._his_given_up, self._everyone = his.given_up[chosen], everyone[chosen]
        self._his_fold = self._worth_unopposed[self._move, self._rival][:, None] + self._folding
        self._replies = np.zeros((len(rows), 169), np.float32)
        self._calls = np.repeat(np.minimum(4 * strength, 1), len(self._reopened), axis=0)
        self._facing = self._move.copy()  # each row's place among the actor's ranges
        self._facing[self._reopened] = len(moves) + np.arange(len(self._reopened))

    def after(self, numbers: range, rounds: int) -> "_Play":
        """A copy that has played these rounds. This one is in a cache, and must not change."""
        if not self._rows:
            return self
        play = copy(self)
        play._chances, play._values = self._chances.copy(), self._values.copy()
        play._replies, play._calls = self._replies.copy(), self._calls.copy()
        for number in numbers:
            step = FORGETTING / (number + FORGETTING)
            sharpness = (FIRST_SOFTNESS / LAST_SOFTNESS) ** min(2 * number / rounds, 1) / FIRST_SOFTNESS
            play._answer_as_rivals(step, sharpness)
            play._value_moves(step, sharpness)
            play._answer_as_actor(step, sharpness)
            if self._watchful and number + 1 in _WATCHED_ROUNDS:
                play._his_fold = play._watch()[1]
        return play

    def result(self) -> Equilibrium:
        moves = self._watch()[0] if self._rows and self._watchful else self._worth_unopposed
        worth = (self._chances @ (self._range * self._share)) @ np.vstack([self._worth_folded, moves])
        return Equilibrium(self._chances, self._values, worth)

    def _actors_ranges(self) -> Singles:
        """For each move, and then for each call of a raise."""
        made = (self._chances[1:] + TREMBLE) * self._range
        return np.concatenate([made, made[self._move[self._reopened]] * self._calls])

    def _answer_as_rivals(self, step: float, sharpness: float) -> None:
        met, beaten = self._model.against(self._actors_ranges())
        gain = self._his_lost * met.take(self._facing, axis=0)
        gain += self._his_swing * beaten.take(self._facing, axis=0)
        gain /= met.take(self._move, axis=0)
        gain += self._his_given_up - self._his_fold
        gain *= sharpness
        best = np.maximum(gain, 0)
        for sibling in self._siblings if len(self._siblings) > 1 else ():
            np.maximum(best, gain.take(sibling, axis=0), out=best)
        weights = _exp(gain - best)
        weights *= step / (self._same_duel @ weights + _exp(-best))
        self._replies *= 1 - step
        self._replies += weights

    def _value_moves(self, step: float, sharpness: float) -> None:
        self._his = self._replies * self._his_range
        self._met, self._beaten = met, beaten = self._model.against(self._his)
        values = self._lost * met
        values += self._swing * beaten
        if len(at := self._reopened):
            given_up = self._given_up * met[at]
            better = values[at] - given_up
            self._calls *= 1 - step
            self._calls += step / 2 + step / 2 * np.tanh(better * (sharpness / 2) / (met[at] + 1e-9))
            values[at] = given_up + self._calls * better
        passed = np.log(np.maximum(1 - self._same_duel @ (self._his @ self._share), 1e-9))
        reached = np.exp(self._ahead @ passed)
        np.add(self._unopposed, (self._of_move * reached) @ values, out=self._values[1:])

    def _answer_as_actor(self, step: float, sharpness: float) -> None:
        values = self._values[int(not self._may_fold) :]
        weights = _exp((values - values.max(axis=0)) * sharpness)
        self._chances *= 1 - step
        self._chances[int(not self._may_fold) :] += weights * (step / weights.sum(axis=0))

    def _watch(self) -> tuple[Singles, Singles]:
        """[move, seat]: everyone's worth. And for each row, what the rival's fold is worth to him."""
        mine = self._actors_ranges() * self._share
        masses, facing = mine.sum(axis=1), mine[self._facing]
        stays = masses[self._facing] / masses[self._move]
        wins = stays * (facing * self._beaten).sum(axis=1) / ((facing * self._met).sum(axis=1) + 1e-30)
        outcomes = np.einsum("or,ros->rs", np.array([wins, stays - wins, 1 - stays]), self._everyone)
        taken = self._his @ self._share
        firsts, duel = self._duel
        worth_of_duel = np.add.reduceat(taken[:, None] * outcomes, firsts)
        passed = (1 - np.add.reduceat(taken, firsts)).tolist()
        worth: Singles = self._worth_unopposed.copy()
        folds = np.empty(len(firsts), np.float32)
        for at in reversed(range(len(firsts))):
            move, rival = self._rows[firsts[at]][:2]
            folds[at] = worth[move, rival]
            worth[move] = worth_of_duel[at] + passed[at] * worth[move]
        return worth, folds[duel][:, None] + self._folding


def _exp(powers: Singles) -> Singles:
    """Never so small that a product is denormal, which is slow."""
    result: Singles = np.exp(np.maximum(powers, -20))
    return result
