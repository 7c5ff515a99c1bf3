"""A grid of character cells. Control codes in text are escaped, and text is cut to fit its width."""

import re
from itertools import groupby
from typing import Literal

from rich.cells import cell_len, set_cell_size
from rich.text import Text

from poker_ai.text import plain

GLYPHS = "♠♥♣♦╭╮╰╯─│░▶·…"
TO_ASCII = str.maketrans(GLYPHS, "shcd++++-|#>|~")

RED_CARD, BLACK_CARD = "bold color(160) on color(231)", "bold color(16) on color(231)"
_CARD = re.compile(r"(?:10|[2-9TJQKA])[♠♥♣♦]")


def card_style(card: str) -> str:
    return RED_CARD if card[-1] in "♥♦" else BLACK_CARD


def fit(text: str, width: int) -> str:
    text = plain(text)
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)).rstrip() + "…"


def with_cards(text: str, style: str, ascii: bool) -> Text:
    """A line of text, with each card in it coloured."""
    text = plain(text)
    line = Text(text.translate(TO_ASCII) if ascii else text, style)
    for card in _CARD.finditer(text):
        line.stylize(card_style(card[0]), *card.span())
    return line


class Canvas:
    def __init__(self, width: int, height: int, ascii: bool) -> None:
        self.width, self.height, self._ascii = width, height, ascii
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def put(
        self,
        x: int,
        y: int,
        text: str,
        style: str = "",
        *,
        width: int | None = None,
        align: Literal["left", "centre", "right"] = "left",
    ) -> int:
        """Write within `width` cells from x, colouring any cards. Returns the x after the text."""
        width = self.width - x if width is None else width
        if width <= 0:
            return x
        text = fit(text, width)
        x += {"left": 0, "centre": (width - cell_len(text)) // 2, "right": width - cell_len(text)}[align]
        cards = {at: card_style(card[0]) for card in _CARD.finditer(text) for at in range(*card.span())}
        row = self._cells[y]
        for at, character in enumerate(text.translate(TO_ASCII) if self._ascii else text):
            cells = cell_len(character)
            if not cells and 0 < x <= self.width:  # an accent joins the letter before it
                row[x - 1] = (row[x - 1][0] + character, row[x - 1][1])
            elif x + cells <= self.width:
                look = cards.get(at, style)
                row[x : x + cells] = [(character, look), ("", look)][:cells]
            x += cells
        return x

    def rows(self) -> list[Text]:
        return [
            Text.assemble(
                *(("".join(text for text, _ in run), style) for style, run in groupby(row, lambda c: c[1]))
            )
            for row in self._cells
        ]
