"""What one personality wins from another heads-up, with little luck: `python -m tuning.duel hard normal`.

Neither holds cards. Every line of play counts by how often the ranges take it, a fold is paid by its
chance, and a showdown is scored range against range. Memory is off, so the arena has the last word.
"""

import math
import statistics
from argparse import ArgumentParser
from functools import partial

import numpy as np

from poker_ai import PokerAI, load_plugin
from poker_ai.brains.holdings import COMBOS, STARTING_HAND_OF, Floats, possible
from poker_ai.brains.pro.equity.boards import board_of
from poker_ai.brains.pro.equity.starting_hands import starting_hands
from poker_ai.cards import draw_cards
from poker_ai.lab.probe.subject import Subject
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.seeds import Stream
from poker_ai.solver.postflop import meeting
from poker_ai.table import BOARD_SIZES, Hand, Option, Stakes

STAKES = Stakes(50, 100)
DEALS_A_TASK = 5
ALWAYS_FOLLOWED = 1.5  # big blinds in the pot, times the chance of the line; a lesser line is followed by lot
ANY_HANDS = [np.ones(1326, np.float32)] * 2


class Deal:
    """One board, with the first player in the big blind."""

    def __init__(self, players: tuple[PokerAI, PokerAI], number: int, depth: int) -> None:
        self._stream = Stream.of("duel", number)
        self._number, self._depth, self._cards = number, depth, tuple(draw_cards(self._stream, 5))
        self._subjects = [
            Subject(props, STAKES.small_blind, STAKES.big_blind, self._stream) for props in players
        ]

    def worth(
        self, moves: tuple[Option, ...] = (), ranges: list[Floats] = ANY_HANDS, weight: float = 1.0
    ) -> float:
        """In big blinds to the first player, times `weight`. `ranges` are the chances of the line."""
        hand = self._after(moves)
        board = self._cards[: BOARD_SIZES[hand.street]]
        ranges = [weights * possible(board) for weights in ranges]
        each = weight / (math.comb(52 - len(board), 2) * math.comb(50 - len(board), 2) * STAKES.big_blind)
        met = [meeting(weights) for weights in ranges]
        seat, total = hand.place if hand.actor else 0, 0.0
        # What each of his holdings wins of each chip in the pot, if nobody bets again.
        edge = met[1 - seat] * (_equity(ranges[1 - seat], board) - 0.5) * (-each if seat else each)
        if hand.actor is None:
            return hand.pot * float(ranges[0] @ edge)
        # Both seatings draw alike, so that they part only where the two players differ.
        luck = Stream.of("duel", self._number, *(move.action for move in moves))()
        for move, column in self._subjects[seat].table(hand, board).items():
            after = [weights * column.clip(0) if at == seat else weights for at, weights in enumerate(ranges)]
            reach = each * max(float(after[seat] @ met[1 - seat]), 0.0)
            if move.action == "fold":
                total += reach * hand.actor.paid * (1 if seat else -1)
                continue
            followed = min(reach * (hand.pot + 2 * (move.raise_to or 0)) / ALWAYS_FOLLOWED, 1)
            checked_down = (hand.pot + hand.options.cost_to_call) * float(after[seat] @ edge)
            total += checked_down  # so that the lot decides only what the later betting adds
            luck += followed
            if luck >= 1:
                luck -= 1
                total += self.worth((*moves, move), after, weight / followed) - checked_down / followed
        return total

    def _after(self, moves: tuple[Option, ...]) -> Hand:
        stacks = dict.fromkeys("ab", self._depth * STAKES.big_blind)
        hand = Hand(STAKES.limits, stacks, STAKES.forced(2, 1, 0), 1)
        for move in moves:
            hand.act(*move)
            if hand.actor is None and not hand.betting_is_over:
                hand.next_street()
        return hand


def duel(one: PokerAI, other: PokerAI, deals: int, depth: int = 100) -> tuple[float, float]:
    """The first's big blinds per 100 hands, and half of the 95% interval."""
    results: list[float] = []
    work = partial(_both_seatings, one, other, depth)
    run_on_workers(work, range(0, deals, DEALS_A_TASK), results.extend, usable_cores())
    return 100 * statistics.mean(results), 196 * statistics.stdev(results) / len(results) ** 0.5


def _both_seatings(one: PokerAI, other: PokerAI, depth: int, first: int) -> list[float]:
    return [
        (Deal((one, other), deal, depth).worth() - Deal((other, one), deal, depth).worth()) / 2
        for deal in range(first, first + DEALS_A_TASK)
    ]


def _equity(against: Floats, board: tuple[int, ...]) -> Floats:
    if board:
        return board_of(board).equity(against)
    return starting_hands().equity(np.bincount(STARTING_HAND_OF, against) / COMBOS)[STARTING_HAND_OF]


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs=2, help="each a level of `pro`, or PERSONALITY:LEVEL")
    parser.add_argument("--plugin")
    parser.add_argument("--deals", type=int, default=200)
    asked = parser.parse_args()
    if asked.plugin:
        load_plugin(asked.plugin)
    named = [level.rpartition(":") for level in asked.levels]
    rate, margin = duel(
        *(PokerAI(personality=name or "pro", difficulty=level) for name, _, level in named), asked.deals
    )
    print(f"{rate:+.1f} ± {margin:.1f} big blinds per 100")
