"""What one player wins among others, range against range: `python -m benchmarks.duel hard normal`.

A player is a level of `pro`, or PERSONALITY:LEVEL. With `--release FOLDER` the others are played by the
checkout in that folder, whose kernel must be built. Memory is off.

Nobody holds cards. One line of play is drawn, and counts by how often the ranges take it. The luck of each
draw is taken out by the values of the brain, which leaves the mean as it was (Burch and others, arXiv
1612.06915). Each deal is played from every seat.
"""

import math
import pickle
import statistics
import subprocess
import sys
from argparse import ArgumentParser
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from poker_ai import PokerAI, load_plugin, policy
from poker_ai.brains.holdings import COMBOS, STARTING_HAND_OF, possible
from poker_ai.brains.pro.streets import Street
from poker_ai.cards import draw_cards
from poker_ai.lab.probe.subject import Subject
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.seeds import Stream
from poker_ai.solver.postflop import meeting
from poker_ai.table import BOARD_SIZES, Hand, Stakes, Structure

BLIND, DEALS_A_TASK = 100, 10
SERVER = """
import pickle, sys
from poker_ai import PokerAI
from poker_ai.lab.probe.subject import Subject
subject = Subject(PokerAI(**pickle.load(sys.stdin.buffer)), 50, 100, None)
while sys.stdin.buffer.peek():
    pickle.dump(subject.table(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
    sys.stdout.flush()
"""


class Match(NamedTuple):
    hero: str
    others: str
    release: str | None = None
    seats: int = 2
    depth: int = 100
    structure: str = "no-limit"
    seed: str = "duel"
    plugin: str | None = None


def props_of(player):
    name, _, level = player.rpartition(":")
    return {"personality": name or "pro", "difficulty": level}


class Released:
    """A player of another checkout, in a process of its own."""

    def __init__(self, player, folder):
        pipes = dict(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._process = subprocess.Popen([sys.executable, "-c", SERVER], cwd=folder, **pipes)
        pickle.dump(props_of(player), self._process.stdin)

    def table(self, hand, board):
        pickle.dump((hand, board), self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)


@cache
def subject(player, release=None):
    return Released(player, release) if release else Subject(PokerAI(**props_of(player)), 50, BLIND, None)


class Deal:
    """One line of play, with the hero in one seat. Values are his chips for the whole hand."""

    def __init__(self, match, number, seat):
        stakes = Stakes(BLIND // 2, BLIND, structure=Structure(match.structure))
        small, big = (1, 0) if match.seats == 2 else (0, 1)
        stacks = {f"p{place}": match.depth * BLIND for place in range(match.seats)}
        self.hand = Hand(
            stakes.limits, stacks, stakes.forced(match.seats, small, big), (big + 1) % match.seats
        )
        self.match, self.seat, self.stream = match, seat, Stream.of(match.seed, number)
        self.cards, self.board = tuple(draw_cards(self.stream, 5)), ()
        self.ranges = np.full((match.seats, 1326), 1 / 1326)

    def value(self):
        hand, weight, total, expected = self.hand, 1.0, 0.0, 0.0
        while weight and (hand.actor or not hand.betting_is_over):
            if not hand.actor:
                hand.next_street()
                weight *= self._deal(BOARD_SIZES[hand.street])
                continue
            actor = hand.place
            who = (
                subject(self.match.hero)
                if actor == self.seat
                else subject(self.match.others, self.match.release)
            )
            table = {move: column.clip(0) for move, column in who.table(hand, self.board).items()}
            shares = self._shares(actor)
            chances = {move: max(float(shares @ column), 0) for move, column in table.items()}
            values = self._values(table, shares, expected)
            total += weight * (sum([chances[move] * values[move] for move in table]) - expected)
            ends = actor == self.seat or hand.live == 2
            odds = {
                move: chance**0.8 for move, chance in chances.items() if not (ends and move.action == "fold")
            }
            if sum(odds.values()) < 1e-6:
                return total
            [move] = self.stream.choices(list(odds), list(odds.values()))
            weight, expected = weight * chances[move] * sum(odds.values()) / odds[move], values[move]
            self.ranges[actor] *= table[move] / float(self.ranges[actor] @ table[move])
            hand.act(*move)
        if hand.live > 2 and len(self.board) < 5:
            weight *= self._deal(5)
        return total + weight * (self._showdown() - expected) if weight else total

    def _rivals(self, seat):
        return [
            other for other, player in enumerate(self.hand.players) if other != seat and not player.folded
        ]

    def _joint(self, seat):
        return self.ranges[seat] * math.prod([meeting(self.ranges[other]) for other in self._rivals(seat)])

    def _shares(self, actor):
        """The chance of each of the actor's holdings, given the cards that the hero's may hold."""
        shares = (
            self._joint(actor) if actor == self.seat else self.ranges[actor] * meeting(self.ranges[self.seat])
        )
        return shares / shares.sum()

    def _deal(self, size):
        """Returns how well the new cards fit the ranges, with a mean of 1."""
        before, unseen, cards = self._joint(self.seat).sum(), 52 - len(self.board), size - len(self.board)
        self.board = self.cards[:size]
        self.ranges *= possible(self.board)
        usual = math.prod([1 - cards / (unseen - held) for held in (0, 1)])
        usual *= math.prod([1 - cards / (unseen - held) for held in (2, 3)]) ** (self.hand.live - 1)
        fit = self._joint(self.seat).sum() / before / usual
        self.ranges /= self.ranges.sum(axis=1, keepdims=True) + 1e-300
        return fit if fit > 1e-9 else 0.0

    def _values(self, table, shares, expected):
        """The hero's value after each move: exact for a fold that ends his hand, and else a guess."""
        hand, mine = self.hand, self.hand.players[self.seat].paid
        is_hero = hand.place == self.seat
        if not is_hero and hand.live > 2:
            return dict.fromkeys(table, expected)
        context = subject(self.match.hero).context(hand, self.board)
        turn = policy(hand.options.actions, context, props_of(self.match.hero)["personality"])._choice.turn
        by_row, values = turn.street.for_all_holdings(turn.values) * turn.pot, {}
        for move, column in table.items():
            row = int(move.action != "fold")
            if move.raise_to and any(turn.sizes):
                row = 2 + int(
                    np.argmin([abs(math.log(to / move.raise_to)) if to else 99 for to in turn.sizes])
                )
            value = (
                float(by_row[row] @ (shares * column)) / max(float(shares @ column), 1e-30) if row else 0.0
            )
            values[move] = value - mine if is_hero else hand.pot - value - mine
        return values

    def _showdown(self):
        street, shares, won = Street(self.board), self._joint(self.seat), 1.0
        for rival in self._rivals(self.seat):
            weights = (
                self.ranges[rival]
                if self.board
                else np.bincount(STARTING_HAND_OF, self.ranges[rival], len(COMBOS))
            )
            won = won * street.for_all_holdings(street.equities(weights))
        return self.hand.pot * float(shares @ won / shares.sum()) - self.hand.players[self.seat].paid


def play(match, first):
    if match.plugin:
        plug_in(match.plugin)
    return [
        statistics.mean([Deal(match, number, seat).value() for seat in range(match.seats)])
        for number in range(first, first + DEALS_A_TASK)
    ]


plug_in = cache(load_plugin)


def duel(match, deals, jobs=None):
    """The hero's big blinds per 100 hands, and half of the 95% interval."""
    results = []
    run_on_workers(
        partial(play, match), range(0, deals, DEALS_A_TASK), results.extend, jobs or usable_cores()
    )
    return 100 * statistics.mean(results) / BLIND, 196 * statistics.stdev(results) / BLIND / len(
        results
    ) ** 0.5


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("hero")
    parser.add_argument("others")
    for name, default in {**Match._field_defaults, "deals": 1000, "jobs": 0}.items():
        parser.add_argument(f"--{name}", type=type(default or "") if default != 0 else int, default=default)
    asked = vars(parser.parse_args())
    deals, jobs = asked.pop("deals"), asked.pop("jobs")
    rate, margin = duel(Match(**asked), deals, jobs)
    print(f"{rate:+.1f} ± {margin:.1f} big blinds per 100 hands")
