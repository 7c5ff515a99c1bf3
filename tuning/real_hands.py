"""The choices in recorded hands, as the brain sees them, split for fitting.

`python -m tuning.real_hands pluribus.phhs set-aside.phhs` writes out the hands that no fit may see.
"""

import math
import sys
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from poker_ai import Traits
from poker_ai.brains.notes import Notes
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.turns import Turn
from poker_ai.brains.pro.weights import Weights
from poker_ai.cards import parse_cards
from poker_ai.history import read_histories, write_histories
from poker_ai.lab.review.turns import recorded_turns
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS

Part = Literal["fit", "check", "set aside"]

RUN = 25  # hands are split in runs, so that neighbours do not fall on both sides
SET_ASIDE, CHECKED = (2, 7), (5,)  # of each ten runs


class RealChoice(NamedTuple):
    part: Part
    turn: Turn  # with the brain's own sizes, so that they give away nothing of the move
    held: int
    row: int  # for a raise, the nearest size


def part_of(number: int) -> Part:
    run = number // RUN % 10
    return "set aside" if run in SET_ASIDE else "check" if run in CHECKED else "fit"


def choices(path: str, weights: Weights, hands: int | None = None) -> Iterator[RealChoice]:
    """Every choice in the hands that are not set aside."""
    pro = Personality(Traits(), weights)
    for number, history in enumerate(islice(read_histories(path), hands)):
        told = {"difficulty": "hard", "notes": Notes()}
        for menu, context, taken in recorded_turns(history) if part_of(number) != "set aside" else ():
            turn = pro.policy(menu, context.model_copy(update=told))._choice.turn
            row = FOLDS if taken.action == "fold" else STAYS
            if taken.raise_to and any(turn.sizes):
                price = turn.spot.price
                gaps = [
                    abs(math.log((to - price) / (taken.raise_to - price))) if to else math.inf
                    for to in turn.sizes
                ]
                row = RAISES + gaps.index(min(gaps))
            if turn.units[row]:
                held = turn.street.place_of(tuple(parse_cards(context.hole_cards)))
                yield RealChoice(part_of(number), turn, held, row)


if __name__ == "__main__":
    hands = enumerate(read_histories(sys.argv[1]))
    write_histories(sys.argv[2], (hand for number, hand in hands if part_of(number) == "set aside"))
