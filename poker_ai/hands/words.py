"""The words in which `read_hand` says what a hand has made, and what it is drawing to."""

from typing import Literal, get_args

Made = Literal[
    "playing_the_board",
    "high_card",
    "underpair",
    "bottom_pair",
    "pocket_pair",
    "middle_pair",
    "top_pair",
    "overpair",
    "two_pair",
    "trips",
    "set",
    "straight",
    "flush",
    "full_house",
    "four_of_a_kind",
    "straight_flush",
    "royal_flush",
]
Draw = Literal[
    "nut_flush_draw",
    "flush_draw",
    "open_ended",
    "double_gutshot",
    "one_ended",
    "gutshot",
    "backdoor_flush_draw",
]
MADE: tuple[Made, ...] = get_args(Made)
DRAWS: tuple[Draw, ...] = get_args(Draw)
