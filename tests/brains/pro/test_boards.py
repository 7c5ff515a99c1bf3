import random

import numpy as np
import pytest

from poker_ai import HOLDINGS, NpcContext, hand_strengths, holding_equities, parse_cards, policy, read_hand
from poker_ai.brains.holdings import CARDS_HELD, possible
from poker_ai.brains.pro.board_reading import AFTER_FLOP, BoardReading
from poker_ai.brains.pro.streets import Street
from poker_ai.hands.words import DRAWS, MADE

AWKWARD = [
    "AsKsQsJsTs",
    "5c6d7h8s9c",
    "2c2d2h2s3c",
    "8s8h8d5c5d",
    "2s3s4s5s9s",
    "KsKhKd2c",
    "2c3d4h",
    "AsAhAdAcKs",
]
BOARDS = [tuple(map(int, parse_cards(board))) for board in AWKWARD]
BOARDS += [tuple(random.Random(seed).sample(range(52), (3, 4, 5, 5)[seed % 4])) for seed in range(24)]


def showdowns(board):
    """For each holding that can be dealt: how many others beat it, tie it and lose to it."""
    live = np.flatnonzero(possible(board))
    held = CARDS_HELD[live]
    strengths = hand_strengths(np.hstack([held, np.tile(board, (len(live), 1))]))
    masks = (1 << held).sum(axis=1)
    meet = (masks[:, None] & masks) == 0
    sign = np.sign(strengths - strengths[:, None])
    return live, *((meet & (sign == each)).sum(axis=1) for each in (1, 0, -1))


@pytest.mark.parametrize("board", BOARDS)
def test_no_level_folds_the_nuts_or_calls_the_river_with_a_hand_that_cannot_win(board):
    live, better, tied, worse = showdowns(board)
    hopeless = live[(worse == 0) & (tied < better / 2)]
    for difficulty, who, cost in [
        ("easy", "calling_station", 1),
        ("normal", "rock", 5000),
        ("hard", "pro", 70),
    ]:
        context = NpcContext(
            hole_cards=HOLDINGS[live[0]],
            community_cards=board,
            pot=100 + cost,
            cost_to_call=cost,
            difficulty=difficulty,
        )
        fold, call = policy(["fold", "call"], context, who).table.T
        assert not fold[live[better == 0]].any()
        assert len(board) < 5 or cost == 1 or not call[hopeless].any()  # at 100 to 1, a rare chop pays


@pytest.mark.parametrize("board", [board for board in BOARDS if len(board) < 5][:8])
def test_equity_is_exact_on_the_turn_and_near_it_on_the_flop(board):
    live = possible(board)
    errors = (Street(board).equities(live) - holding_equities("random", board))[live > 0]
    assert np.abs(errors).mean() < (0.02 if len(board) == 3 else 1e-6)


@pytest.mark.parametrize("board", BOARDS[8:16])
def test_kinds_of_hand_agree_with_read_hand(board):
    names = {"set": "three of a kind", "trips": "three of a kind", "high_card": "nothing"}
    names |= dict.fromkeys(("full_house", "four_of_a_kind"), "full house or better")
    names |= dict.fromkeys(("middle_pair", "bottom_pair", "pocket_pair", "underpair"), "weaker pair")
    kinds = BoardReading(board).kinds
    for holding in np.flatnonzero(possible(board))[::7]:
        hand, kind = read_hand(HOLDINGS[holding], board), [*AFTER_FLOP][kinds[holding]]
        if kind.endswith("draw"):
            assert hand.outs
        elif hand.made not in ("playing_the_board", "straight_flush"):
            assert kind == names.get(hand.made, hand.made.replace("_", " ")), hand


@pytest.mark.parametrize(
    "deck", [range(52), range(26), [c for c in range(52) if c % 13 in (0, 1, 2, 3, 4, 12)]]
)
def test_every_holding_is_read_as_read_hand_reads_it(deck):
    rng = random.Random(len(deck))
    for _ in range(60):
        board = tuple(rng.sample(deck, rng.choice((3, 4, 5))))
        reading = BoardReading(board)
        draws = {word: reading.has_draw([word]) for word in DRAWS}
        for holding in rng.sample(np.flatnonzero(possible(board)).tolist(), 100):
            hand = read_hand(HOLDINGS[holding], board)
            assert hand.made == MADE[reading.made[holding]]
            assert {*hand.draws} == {word for word in DRAWS if draws[word][holding]}
