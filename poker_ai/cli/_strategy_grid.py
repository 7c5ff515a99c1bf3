"""A solved spot as the 13 by 13 grid of starting hands. Each cell is shared out among the moves."""

from string import ascii_uppercase

import numpy as np
from rich.text import Text

from poker_ai.brains.holdings import RANK_NAMES, STARTING_HAND_OF, STARTING_HANDS
from poker_ai.solver.spots import SolvedSpot
from poker_ai.table import Option

CELL = 5  # characters, so that the grid fits 80 columns
# A starting hand is left blank if its weight is below this share of the likeliest combo's weight.
SELDOM_HERE = 0.002
_PASSIVE = {
    "fold": ("-", 25),
    "check": (".", 28),
    "call": ("=", 28),
}  # for each action: its mark in plain text, and its terminal colour
_WAGERS = 172, 166, 160, 124, 88, 90  # terminal colours for bets and raises, smallest first


def grid_lines(spot: SolvedSpot, coloured: bool) -> list[Text]:
    weights = spot.ranges[spot.player]
    if not weights.any():
        return [Text("The solution never plays this line.")]
    mixes = np.array([np.bincount(STARTING_HAND_OF, weights * column) for column in spot.table.T]).T
    shown = mixes.sum(axis=1) > SELDOM_HERE * weights.max()
    marks, colours = zip(*_looks(spot), strict=True)
    lines = [] if coloured else [Text("   " + "".join(f"{rank:<{CELL + 1}}" for rank in RANK_NAMES).rstrip())]
    for row in range(13):
        line = Text("" if coloured else f"{RANK_NAMES[row]}  ")
        for hand in range(13 * row, 13 * row + 13):
            name = STARTING_HANDS[hand].center(CELL)
            if not shown[hand]:
                line.append(name if coloured else " " * CELL, "color(240)")
            else:
                parts = np.searchsorted(
                    mixes[hand].cumsum() / mixes[hand].sum(), (np.arange(CELL) + 0.5) / CELL
                )
                for letter, part in zip(name, parts, strict=True):
                    line.append(
                        letter if coloured else marks[part],
                        f"color(231) on color({colours[part]})" * coloured,
                    )
            line.append(" ")
        line.rstrip()
        lines.append(line)
    lines += [Text(), *[Text("Suited hands are above the diagonal.")] * (not coloured)]
    for (option, often), mark, colour in zip(spot.frequencies.items(), marks, colours, strict=True):
        swatch = ("  ", f"on color({colour})") if coloured else mark
        lines.append(Text.assemble(swatch, f" {_name(option, spot):<20}{often:7.1%}"))
    return lines


def _looks(spot: SolvedSpot) -> list[tuple[str, int]]:
    passive = [_PASSIVE[option.action] for option in spot.options if option.raise_to is None]
    count = len(spot.options) - len(passive)
    shades = np.linspace(0, len(_WAGERS) - 2 + (count >= len(_WAGERS)), count).round().astype(int)
    return [*passive, *((ascii_uppercase[at], _WAGERS[shade]) for at, shade in enumerate(shades))]


def _name(option: Option, spot: SolvedSpot) -> str:
    if option.raise_to is None:
        return option.action.value
    word = "all-in" if option.raise_to == spot.all_in else "raise to" if spot.cost_to_call else "bet"
    return f"{word} {option.raise_to:,}"
