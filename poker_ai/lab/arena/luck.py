"""Taking the luck out of a hand without bias, by AIVAT (Burch and others, arXiv 1612.06915).

A personality reports its policy for every holding. So the hand is scored over all the holdings with which it
would have played this way, and not only the one that it had. Two terms whose mean is zero are then
subtracted: the luck in each move that it sampled, by its own values, and the luck in each board card. Any
other strategy keeps its real cards, and only the luck of the board is taken out for it.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from poker_ai.brains.holdings import CARDS_HELD, STARTING_HAND_OF, Floats, possible
from poker_ai.brains.pro import Policy
from poker_ai.brains.pro.equity import rivals_of
from poker_ai.brains.pro.turns import Turn
from poker_ai.cards import parse_cards
from poker_ai.game.director.state import HandInPlay
from poker_ai.kernel import holding_index
from poker_ai.lab.arena.all_in import PARTS, pots_before_payout
from poker_ai.odds.draws import mean_shares, strengths_with
from poker_ai.table import BOARD_SIZES, ActionType, Hand, Option, Taken

SAMPLES = 1500  # deals of the unseen cards, for an equity whose error is far below a hand's luck


class Chances(NamedTuple):
    """A personality's policy at one turn, for every holding."""

    options: tuple[Option, ...]
    chances: Floats  # [holding, option]
    values: Floats  # [holding, option]: expected values in chips
    turn: Turn | None = None  # holds the ranges that `values` were computed against

    @classmethod
    def of(cls, policy: Policy) -> "Chances":
        return cls(policy.options, policy.table, policy.value_table, policy._choice.turn)


def adjusted_winnings(play: HandInPlay, plans: Sequence[Chances | None], seed: int) -> dict[str, int]:
    """Return each player's winnings with the luck taken out, in units of 1/`PARTS` of a chip.

    `plans` has an entry for each move: its player's probability of each action, or None if that is unknown.
    """
    return _Scoring(play, plans, seed).gains()


class _Scoring:
    """Replays a hand to score it. `_ranges` has each player's chance of each holding, given his moves."""

    def __init__(self, play: HandInPlay, plans: Sequence[Chances | None], seed: int) -> None:
        self._play, self._random = play, np.random.Generator(np.random.PCG64(seed))
        self._hand: Hand = play.positions.start(play.stakes)
        self._moves = list(zip(play.hand.history, plans, strict=True))
        self._board = tuple(parse_cards(play.deal.board))
        self._holes = {id: tuple(parse_cards(play.deal.hole_cards[id])) for id in play.positions.stacks}
        unknown = {taken.player_id for taken, plan in self._moves if plan is None}
        self._ranges = {id: np.ones(len(CARDS_HELD)) for id in self._holes}
        for id in unknown:
            self._ranges[id] = np.eye(1, len(CARDS_HELD), holding_index(*self._holes[id]))[0]
        self._gains = dict.fromkeys(self._holes, 0.0)

    def gains(self) -> dict[str, int]:
        hand = self._hand
        for taken, plan in self._moves:
            while hand.street < taken.street:
                self._deal_a_street()
            if plan:
                self._remove_sampling_luck(taken, plan)
            hand.act(taken.action, taken.raise_to)
        strengths = self._strengths() if hand.live > 1 else None
        for pot in pots_before_payout(self._play):
            shares = mean_shares([strengths[id] for id in pot.player_ids]) if strengths else [1.0]
            for id, share in zip(pot.player_ids, shares, strict=True):
                self._gains[id] += share * pot.amount
        gains = {
            each.id: round((self._gains[each.id] - each.paid) * PARTS) for each in self._play.hand.players
        }
        gains[hand.players[0].id] -= sum(gains.values())
        return gains

    def _remove_sampling_luck(self, taken: Taken, plan: Chances) -> None:
        """Subtract the luck in the actor's sampled move, and credit opponents in proportion to their bets."""
        hand, id = self._hand, taken.player_id
        made = plan.options.index(Option(taken.action, taken.raise_to))
        others = [card for other, cards in self._holes.items() if other != id for card in cards]
        weights = self._ranges[id] * possible((*self._board[: BOARD_SIZES[hand.street]], *others))
        chances, totals = weights @ plan.chances, weights @ (plan.chances * self._values(plan))
        luck = float(totals[made] / chances[made] - totals.sum() / chances.sum())
        stakes = {each.id: each.paid + 1 for each in hand.players if not each.folded and each.id != id}
        self._gains[id] -= luck
        for other, stake in stakes.items():
            self._gains[other] += luck * stake / sum(stakes.values())
        self._ranges[id] = self._ranges[id] * plan.chances[:, made]

    def _values(self, plan: Chances) -> Floats:
        """Return the actor's values, corrected for its equity against the true ranges, not its estimates."""
        hand, turn = self._hand, plan.turn
        if turn is None:
            return plan.values
        street, rivals = turn.street, rivals_of(turn.spot)
        true = [self._ranges[hand.players[seat].id] * possible(street.board) for seat in rivals]
        true = true if street.board else [np.bincount(STARTING_HAND_OF, each).astype(float) for each in true]
        surprise = np.prod([street.equities(each) for each in true], axis=0)
        surprise -= np.prod([turn.ranges[seat].equities for seat in rivals], axis=0)
        pots = [turn.pot + ((to or hand.price) - hand.price) for _, to in plan.options]
        goes_on = [action is not ActionType.FOLD for action, _ in plan.options]
        values: Floats = plan.values + np.outer(street.for_all_holdings(surprise), np.multiply(pots, goes_on))
        return values

    def _deal_a_street(self) -> None:
        before = self._shares()
        self._hand.next_street()
        for id, share in self._shares().items():
            self._gains[id] -= (share - before[id]) * self._hand.pot

    def _shares(self) -> dict[str, float]:
        strengths = self._strengths()
        return dict(zip(strengths, mean_shares(list(strengths.values())), strict=True))

    def _strengths(self) -> dict[str, NDArray[np.int32]]:
        """Return each live player's hand strengths, over an unbiased sample of holdings and runouts."""
        hand, random = self._hand, self._random
        board, live = self._board[: BOARD_SIZES[hand.street]], [p.id for p in hand.players if not p.folded]
        seen = (*board, *(card for id, cards in self._holes.items() if id not in live for card in cards))
        deck, to_come = np.setdiff1d(np.arange(52), seen), BOARD_SIZES[-1] - len(board)
        weights = [np.cumsum(self._ranges[id] * possible(seen)) for id in live]
        while True:  # deals in which a card comes twice are thrown away
            holes = [
                CARDS_HELD[np.searchsorted(each, each[-1] * random.random(SAMPLES), "right")]
                for each in weights
            ]
            cards = np.hstack([*holes, deck[random.integers(len(deck), size=(SAMPLES, to_come))]]).astype(
                np.uint8
            )
            cards = cards[np.diff(np.sort(cards), axis=1).all(axis=1)]
            if len(cards):
                runouts = cards[:, 2 * len(live) :]
                return {
                    id: strengths_with(board, cards[:, 2 * at : 2 * at + 2], runouts)
                    for at, id in enumerate(live)
                }
