"""The choices of the players in the Pluribus hands (Brown and Sandholm, 2019), split for fitting.

`python -m tuning.professionals pluribus.phhs set-aside.phhs` writes out the hands that no fit may see.
"""

import sys
from collections.abc import Iterator
from typing import Literal, NamedTuple

from poker_ai.brains.pro.line import line_of
from poker_ai.brains.pro.line.spot import Line
from poker_ai.brains.pro.ranges.following import Node, follow
from poker_ai.brains.pro.weights import Weights
from poker_ai.cards import parse_cards
from poker_ai.history import read_histories, write_histories
from poker_ai.kernel import holding_index
from poker_ai.lab.review.turns import recorded_turns
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS

Part = Literal["fit", "check", "set aside"]

RUN = 25  # hands are split in runs, so that neighbours do not fall on both sides
_PARTS: tuple[Part, ...] = (
    "fit",
    "fit",
    "set aside",
    "fit",
    "fit",
    "check",
    "fit",
    "set aside",
    "fit",
    "fit",
)


class RealChoice(NamedTuple):
    part: Part
    line: Line
    board: tuple[int, ...]
    holding: int
    kind: int
    raise_to: int | None

    def node(self, fitted: Weights) -> Node:
        return follow(fitted, self.line, self.board)[-1]


def part_of(number: int) -> Part:
    return _PARTS[number // RUN % len(_PARTS)]


def choices(path: str) -> Iterator[RealChoice]:
    """Every choice in the hands that are not set aside."""
    for number, history in enumerate(read_histories(path)):
        if part_of(number) != "set aside":
            for menu, context, taken in recorded_turns(history):
                kind = {"fold": FOLDS, "raise": RAISES}.get(taken.action, STAYS)
                board = tuple(map(int, parse_cards(context.community_cards)))
                holding = holding_index(*parse_cards(context.hole_cards))
                yield RealChoice(
                    part_of(number), line_of(menu, context), board, holding, kind, taken.raise_to
                )


if __name__ == "__main__":
    hands = read_histories(sys.argv[1])
    write_histories(
        sys.argv[2], (hand for number, hand in enumerate(hands) if part_of(number) == "set aside")
    )
