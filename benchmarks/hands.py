"""Hand strength against other evaluators. Needs the `bench` extra: python -m benchmarks.hands"""

import ctypes
import sys
from functools import lru_cache

import numpy as np
import pkrbot
import poker_equity
from pokerfast.equity import find_library

from benchmarks.rounds import compare, report
from poker_ai.cards import CARDS, CODES
from poker_ai.hands import hand_strength, hand_strengths

MILLION = 1_000_000
FEW, REPEATS = 2_000, 25  # few enough hands to stay in the cache, so that the calls are what is timed

OMPEVAL = ctypes.CDLL(find_library())
OMPEVAL.pf_init()
OMPEVAL.pf_evaluate.argtypes = [ctypes.c_void_p, ctypes.c_uint, ctypes.c_uint, ctypes.c_void_p]
OMPEVAL_CARDS = np.array([4 * (card.high_value - 2) + card.suit for card in CARDS[:52]], np.uint8)
PKRBOT_CARDS = [pkrbot.Card(code) for code in CODES[:52]]


@lru_cache(maxsize=1)
def deal(number, count):
    decks = np.tile(np.arange(52, dtype=np.uint8), (count // 5, 1))
    return np.random.default_rng(number).permuted(decks, axis=1)[:, :35].reshape(count, 7).copy()


def one_at_a_time(evaluate, spell):
    def side(number):
        hands = [spell(hand) for hand in deal(number, FEW).tolist()] * REPEATS

        def work():
            for hand in hands:
                evaluate(hand)
            return len(hands)

        return work

    return side


def as_text(hand):
    return "".join(CODES[card] for card in hand)


def score_batch(number):
    batches, score = (
        [[as_text(hand)] for hand in deal(number, FEW).tolist()] * REPEATS,
        poker_equity.score_batch,
    )

    def work():
        for batch in batches:
            score("high", batch)
        return len(batches)

    return work


def our_array(dtype):
    def side(number):
        hands = deal(number, MILLION).astype(dtype)
        return lambda: len(hand_strengths(hands))

    return side


def ompeval_array(number):
    hands = OMPEVAL_CARDS[deal(number, MILLION)]

    def work():
        out = np.empty(len(hands), np.uint16)
        assert OMPEVAL.pf_evaluate(hands.ctypes.data, len(hands), 7, out.ctypes.data) == 0
        return len(out)

    return work


def comparisons():
    yield compare(
        "`hand_strength`, seven parsed cards",
        one_at_a_time(hand_strength, lambda hand: [CARDS[card] for card in hand]),
        one_at_a_time(pkrbot.evaluate, lambda hand: [PKRBOT_CARDS[card] for card in hand]),
        peer="pkrbot",
        target=1.5,
    )
    text = one_at_a_time(hand_strength, as_text)
    yield compare("`hand_strength`, text", text, score_batch, peer="poker-equity", target=5)
    million = "`hand_strengths`, a million hands"
    yield compare(f"{million} (uint8)", our_array(np.uint8), ompeval_array, peer="OMPEval", target=1.5)
    yield compare(f"{million} (int64)", our_array(np.int64), ompeval_array, peer="OMPEval, on bytes")


if __name__ == "__main__":
    sys.exit(not report(comparisons()))
