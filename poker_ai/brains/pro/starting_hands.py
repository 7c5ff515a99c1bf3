"""What is known of the 169 starting hands before anybody acts."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import COMBOS, HAS_CARD, STARTING_HAND_OF, STARTING_HANDS
from poker_ai.kernel import HOLDINGS
from poker_ai.kernel.layout import Bytes, Doubles
from poker_ai.odds.notation import BEST_FIRST

TABLES = Path(__file__).with_name("tables.npz")
WHOLE = 1000  # an equity of 1, in the table of matchups


class StartingHands(NamedTuple):
    """`wins` and `meets` hold whole numbers, so that sums over them are exact on any machine."""

    meets: Doubles  # [mine, his]: twelve times the share of his combos that can be dealt beside one of mine
    wins: Doubles  # `meets` times my equity in thousandths
    cards: Bytes  # one holding for each starting hand
    levels: Bytes  # from 1 for the worst hand, to 169 for aces


@cache
def starting_hands() -> StartingHands:
    with_card = np.array([np.bincount(STARTING_HAND_OF[held], minlength=169) for held in HAS_CARD])
    pairs = np.outer(COMBOS, COMBOS).astype(float)
    meets = (pairs - (with_card.T @ with_card - np.diag(COMBOS))) * 12 / pairs
    lead = np.zeros((169, 169))
    with np.load(TABLES) as tables:
        lead[np.triu_indices(169, 1)] = tables["matchups"] - WHOLE // 2
    best_first = BEST_FIRST.split()
    return StartingHands(
        meets.round(),
        meets.round() * (WHOLE // 2 + lead - lead.T),
        HOLDINGS[np.unique(STARTING_HAND_OF, return_index=True)[1]],
        np.array([169 - best_first.index(hand) for hand in STARTING_HANDS], np.uint8),
    )
