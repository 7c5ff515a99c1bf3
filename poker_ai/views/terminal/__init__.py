"""The game in a terminal: a full-screen table where there is a screen, and lines of text elsewhere."""

import os
import sys

from rich.console import Console

from poker_ai.presenter.sitting import Sitting
from poker_ai.views.interrupts import Interrupts
from poker_ai.views.terminal.canvas import GLYPHS, with_cards
from poker_ai.views.terminal.lines import LineGame
from poker_ai.views.terminal.screen import ScreenGame
from poker_ai.views.terminal.table import HEIGHT, WIDTH

__all__ = ["play_in_terminal"]


def play_in_terminal(sitting: Sitting, interrupts: Interrupts, *, console: Console, ascii: bool) -> None:
    """Play until the sitting is over, the player quits, input ends or a signal comes."""
    ascii = ascii or not _prints_glyphs(console)
    has_screen = sys.stdin is not None and sys.stdin.isatty() and sys.stdout.isatty()
    if has_screen and can_show_table(console):
        ScreenGame(sitting, console, ascii).run(interrupts)
    else:
        LineGame(sitting, console, ascii, interrupts).run()
    for line in sitting.parting_words() if interrupts.signal is None else ():
        console.print(with_cards(line, "", ascii), soft_wrap=True)


def can_show_table(console: Console) -> bool:
    """The table is drawn by escape codes, which a legacy Windows console does not obey."""
    obeys = not (console.is_dumb_terminal or console.legacy_windows)
    return obeys and console.width >= WIDTH and console.height >= HEIGHT


def _prints_glyphs(console: Console) -> bool:
    if os.environ.get("LC_ALL") in ("C", "POSIX"):  # Python writes UTF-8 there all the same
        return False
    try:
        GLYPHS.encode(console.encoding)
    except (UnicodeError, LookupError):
        return False
    return True
