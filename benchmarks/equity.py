"""Equity against OMPEval, on one thread. Needs the `bench` extra: python -m benchmarks.equity"""

import ctypes
import random
import sys
from concurrent.futures import ProcessPoolExecutor

from pokerfast.equity import find_library

from benchmarks.rounds import compare, report
from poker_ai.cards import CODES
from poker_ai.odds import calculate_equity

RANGES = ["QQ+,AKs", "22+,A2s+,KTs+,ATo+"]
SAMPLING_SECONDS = 0.1
EXACT_JOBS = 8
NOISY_ROUNDS = 41  # two cores drift apart, and the median of 11 moves by a tenth from run to run
HALF = 25_000_000  # trials for each of two cores

OMPEVAL = ctypes.CDLL(find_library())
OMPEVAL.pf_init()


def ompeval(players, board="", dead="", seconds=0.0):
    """Its equities, and how many deals it counted. It is exact unless it is given a time."""
    names = (ctypes.c_char_p * len(players))(*(player.encode() for player in players))
    equities, deals = (ctypes.c_double * len(players))(), ctypes.c_uint64()
    known = board.encode(), dead.encode()
    how = int(not seconds), ctypes.c_double(0), 1, ctypes.c_double(seconds)  # exact, error, threads, time
    assert OMPEVAL.pf_equity(names, len(players), *known, *how, equities, ctypes.byref(deals)) == 0
    return list(equities), deals.value


def cards(seed, *sizes):
    deck = iter(random.Random(seed).sample(CODES[:52], sum(sizes)))
    return ["".join(next(deck) for _ in range(size)) for size in sizes]


def our_sampling(question, trials, threads=1):
    def side(number):
        asked = question(number)
        return lambda: calculate_equity(*asked, trials=trials, seed=number, threads=threads) and trials

    return side


def sampled(name, question, trials, target):
    def theirs(number):
        asked = question(number)
        return lambda: ompeval(*asked, seconds=SAMPLING_SECONDS)[1]

    return compare(f"Sampled: {name}", our_sampling(question, trials), theirs, peer="OMPEval", target=target)


def exact(name, question, target):
    answers = {}

    def side(solve):
        def prepare(number):
            questions = {
                seed: question(seed) for seed in range(number * EXACT_JOBS, (number + 1) * EXACT_JOBS)
            }

            def work():
                for seed, asked in questions.items():
                    equity = solve(*asked)[0][0]
                    assert abs(answers.setdefault(seed, equity) - equity) < 1e-6, asked
                return EXACT_JOBS

            return work

        return prepare

    return compare(f"Exact: {name}", side(calculate_equity), side(ompeval), peer="OMPEval", target=target)


def aces_and_kings(number):
    return (["AsAh", "KsKh"],)


def one_on_a_flop(number):
    hand, board = cards(number, 2, 3)
    return [hand, "random"], board


def two_and_a_dead_card(number):
    *hands, dead = cards(number, 2, 2, 1)
    return hands, "", dead


def sample_half(number):
    return our_sampling(aces_and_kings, HALF)(number)()


def comparisons():
    yield sampled("AsAh against KsKh", aces_and_kings, 5_000_000, 2.5)
    yield sampled("a hand against one random hand, on a flop", one_on_a_flop, 5_000_000, 2.5)
    yield sampled("a hand against five", lambda n: (cards(n, 2) + ["random"] * 5,), 2_000_000, 2.5)
    yield sampled("`{}` against `{}`".format(*RANGES), lambda n: (RANGES,), 5_000_000, 1.5)
    yield exact("two hands before the flop, one dead card", two_and_a_dead_card, 1.5)
    yield exact("those two ranges on a flop", lambda n: (RANGES, *cards(n, 3)), 2)
    two, one = (our_sampling(aces_and_kings, 2 * HALF, threads) for threads in (2, 1))
    yield compare("Sampled on two threads", two, one, peer="one thread", target=1.8, rounds=NOISY_ROUNDS)
    with ProcessPoolExecutor(2) as pool:  # they share nothing, so this is all that the two cores can give

        def apart(number):
            return lambda: sum(pool.map(sample_half, [number, number + 1000]))

        yield compare("The same in two processes", apart, one, peer="one thread", rounds=NOISY_ROUNDS)


if __name__ == "__main__":
    sys.exit(not report(comparisons()))
