"""What a level loses on its own rivers to an exact best response: python -m benchmarks.rivers expert hard

Two `pro`s play heads-up at 100 big blinds, with memory off, until a river has betting to come. The response
knows both true ranges, and bets and raises in sizes that are in no tree of the brain's.
"""

import statistics
from argparse import ArgumentParser
from functools import partial

import numpy as np

from poker_ai import PokerAI, load_plugin
from poker_ai.brains.holdings import CARDS_HELD, possible
from poker_ai.cards import draw_cards
from poker_ai.lab.probe.subject import Subject
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.seeds import Stream
from poker_ai.table import BOARD_SIZES, Hand, Stakes
from tests.solver.referee import Referee

STAKES, STACK = Stakes(50, 100), 10_000
BETS, RAISES = (0.15, 0.42, 0.9, 1.6, 3.5, 1000), (0.4, 1.1, 1000)  # pots
RARE = 0.005  # of the range: a bet that is rarer is called or folded to, and not raised


def after(moves):
    hand = Hand(STAKES.limits, dict.fromkeys("ab", STACK), STAKES.forced(2, 1, 0), 1)
    for move in moves:
        hand.act(*move)
        if hand.actor is None and not hand.betting_is_over:
            hand.next_street()
    return hand


def play_to_a_river(subject, stream):
    """The board, the moves and the true ranges."""
    while True:
        cards, moves, ranges = draw_cards(stream, 9), [], [np.ones(1326), np.ones(1326)]
        holes = [np.flatnonzero(np.isin(CARDS_HELD, cards[at : at + 2]).all(axis=1))[0] for at in (5, 7)]
        while (hand := after(moves)).actor and hand.street < 3:
            table = subject.table(hand, tuple(cards[: BOARD_SIZES[hand.street]]))
            [move] = stream.choices(
                list(table), [max(column[holes[hand.place]], 0) for column in table.values()]
            )
            ranges[hand.place] = ranges[hand.place] * table[move].clip(0)
            moves.append(move)
        if hand.actor:
            return tuple(cards[:5]), moves, [weights * possible(tuple(cards[:5])) for weights in ranges]


def loss_on_a_river(props, seed, number):
    stream = Stream.of(seed, number)
    subject = Subject(props, STAKES.small_blind, STAKES.big_blind, stream)
    board, moves, ranges = play_to_a_river(subject, stream)

    def raises(line, bets, share):
        hand = after([*moves, *line])
        _, cost, least, most = hand.options
        sizes = (max(bets) + round(pots * (hand.pot + cost)) for pots in (RAISES if cost else BETS))
        return sorted({min(max(size, least), most) for size in sizes}) if least and share > RARE else []

    def table(line):
        return subject.table(after([*moves, *line]), board)

    hand = after(moves)
    return Referee(board, ranges, hand.pot, hand.actor.stack, table, raises).exploitability()


def loss(props, rivers, seed="rivers"):
    """In percent of the pot, with half of the 95% interval."""
    losses = []
    run_on_workers(partial(loss_on_a_river, props, seed), range(rivers), losses.append, usable_cores())
    return statistics.mean(losses), 1.96 * statistics.stdev(losses) / rivers**0.5


if __name__ == "__main__":
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="+")
    parser.add_argument("--rivers", type=int, default=200)
    parser.add_argument("--seed", default="rivers")
    parser.add_argument("--personality", default="pro")
    parser.add_argument("--plugin")
    asked = parser.parse_args()
    if asked.plugin:
        load_plugin(asked.plugin)
    for level in asked.levels:
        mean, margin = loss(
            PokerAI(personality=asked.personality, difficulty=level), asked.rivers, asked.seed
        )
        print(f"{level}: {mean:.2f}% ± {margin:.2f} of the pot, over {asked.rivers} rivers", flush=True)
