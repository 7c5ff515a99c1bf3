"""The choices in recorded hands, as the brain sees them, split for fitting.

`python -m tuning.real_hands pluribus.phhs set-aside.phhs` writes out the hands that no fit may see.
"""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from poker_ai import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.pro.weights import Weights
from poker_ai.history import read_histories, write_histories
from poker_ai.lab.ghosts.evidence import RealChoice, real_choices
from poker_ai.lab.review.turns import recorded_turns

Part = Literal["fit", "check", "set aside"]

RUN = 25  # hands are split in blocks of this many, so that neighbours seldom fall in different parts
SET_ASIDE, CHECKED = (2, 7), (5,)  # which blocks, of every ten, go to those parts


def part_of(number: int) -> Part:
    run = number // RUN % 10
    return "set aside" if run in SET_ASIDE else "check" if run in CHECKED else "fit"


def choices(path: str, weights: Weights, hands: int | None = None) -> Iterator[tuple[Part, RealChoice]]:
    """Every choice in the hands that are not set aside."""
    for number, history in enumerate(islice(read_histories(path), hands)):
        if (part := part_of(number)) != "set aside":
            yield from (
                (part, choice)
                for choice in real_choices(recorded_turns(history), Personality(Traits(), weights), "hard")
            )


if __name__ == "__main__":
    hands = enumerate(read_histories(sys.argv[1]))
    write_histories(sys.argv[2], (hand for number, hand in hands if part_of(number) == "set aside"))
