"""The tables of figures that `arena` and `stats` share."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from poker_ai.lab.feel import REAL_TABLES, Feel
from poker_ai.lab.styles import Style
from poker_ai.text import plain

ROWS = {
    "hands": ("Hands", ",d"),
    "vpip": ("VPIP %", ".1f"),
    "pfr": ("PFR %", ".1f"),
    "three_bet": ("Three-bet %", ".1f"),
    "open_utg": ("Open %: UTG", ".1f"),
    "open_hijack": ("  hijack", ".1f"),
    "open_cutoff": ("  cutoff", ".1f"),
    "open_button": ("  button", ".1f"),
    "open_small_blind": ("  small blind", ".1f"),
    "continuation_bet": ("Flop c-bet %", ".1f"),
    "fold_to_continuation_bet": ("Fold to c-bet %", ".1f"),
    "showdowns_per_flop": ("Showdowns per flop %", ".1f"),
    "aggression_factor": ("Bets, raises per call", ".2f"),
    "open_size": ("Median open, blinds", ".2f"),
    "three_bet_size": ("Median three-bet, times", ".2f"),
    "flop_bet_size": ("Median bet, pots: flop", ".2f"),
    "turn_bet_size": ("  turn", ".2f"),
    "river_bet_size": ("  river", ".2f"),
}
_LABEL_WIDTH = max(len(label) for label, _ in ROWS.values()) + 2
_NARROWEST, _WIDEST, _GAP = 6, 26, 3


def print_styles(out: Console, styles: Sequence[tuple[str, Style]]) -> None:
    """A column for each player, in as many tables as the terminal's width needs."""
    groups: list[list[tuple[str, Style]]] = []
    room = 0
    for name, style in styles:
        width = min(max(len(plain(name)), len(f"{style.hands:,}"), _NARROWEST), _WIDEST) + _GAP
        if width > room:
            groups.append([])
            room = out.width - _LABEL_WIDTH
        groups[-1].append((name, style))
        room -= width
    for group in groups:
        table = Table("Style", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
        for name, _ in group:
            table.add_column(plain(name), justify="right", overflow="fold", max_width=_WIDEST)
        for figure, (label, form) in ROWS.items():
            values = [getattr(style, figure) for _, style in group]
            table.add_row(label, *("-" if value is None else format(value, form) for value in values))
        out.print()
        out.print(table)


def print_feel(out: Console, feel: Feel) -> None:
    """How the hands ended, beside how they do at real tables."""
    table = Table("In 100 hands", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for heading in ("Big pots", "All-ins", "Showdowns"):
        table.add_column(heading, justify="right")
    for name, figures in {"This table": feel, **REAL_TABLES}.items():
        cells = ("-" if count is None else f"{count:.1f}" for _, count in figures)
        table.add_row(name, *cells, style=None if figures is feel else "dim")
    out.print()
    out.print(table)
    out.print("The real tables are six-handed no-limit, about 100 big blinds deep.", style="dim")
