"""Drawing an arena's result: winnings over time, and each player's style."""

import warnings
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from poker_ai.errors import PokerError
from poker_ai.files import FilePath
from poker_ai.files.kinds import PLOT
from poker_ai.files.writing import check_writable, write_whole
from poker_ai.lab.arena.plan import distinct_labels
from poker_ai.lab.arena.results import ArenaResult
from poker_ai.text import plain

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")
BARS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "three_bet": "Three-bet",
    "continuation_bet": "Flop c-bet",
    "fold_to_continuation_bet": "Fold to c-bet",
    "showdowns_per_flop": "Showdowns\nper flop",
}
# Okabe and Ito's colours, which stay apart for colour-blind readers, and three more.
COLOURS = (
    *("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00"),
    *("#56b4e9", "#000000", "#8c564b", "#7f7f7f", "#6a3d9a"),
)
MAX_LABEL = 28


def check_plot_path(path: FilePath) -> None:
    """Refuse now what would otherwise fail only after all the hands were played."""
    if find_spec("matplotlib") is None:
        raise PokerError('A plot needs matplotlib: pip install "poker-ai-npc[plot]"')
    if _format(path) not in FORMATS:
        raise PokerError(f"{path}: a plot's name should end in .png, .svg or .pdf.")
    check_writable(path, PokerError, PLOT)


def save_plot(result: ArenaResult, path: FilePath) -> None:
    """Draw an arena's result into a file: each player's winnings over time, and each player's style.

    This needs matplotlib, which the `plot` extra installs.

    Args:
        result: What `run_arena` returned.
        path: The file to write. Its name must end in `.png`, `.svg` or `.pdf`.

    Raises:
        PokerError: Matplotlib is not installed, the name has another ending, or the file cannot be written.
    """
    check_plot_path(path)
    with write_whole(path, kind=PLOT) as file, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a script that the system has no font for
        draw(result).savefig(file, format=_format(path), dpi=110)


def draw(result: ArenaResult) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure(figsize=(12, 5.2), layout="constrained")
    winnings, styles = figure.subplots(1, 2)
    _draw_winnings(winnings, result)
    _draw_styles(styles, result)
    for axes in (winnings, styles):
        axes.spines[["top", "right"]].set_visible(False)
        axes.set_axisbelow(True)
    entries = []
    for label, player in zip(
        distinct_labels([each.name for each in result.players]), result.players, strict=True
    ):
        name = plain(label if len(label) <= MAX_LABEL else f"…{label[1 - MAX_LABEL :]}").replace("$", r"\$")
        margin = "" if player.ci95 is None else f" ± {player.ci95:,.0f}"
        entries.append(f" {name}: {player.bb_per_100:+,.0f}{margin} bb/100")
    lines = winnings.get_lines()[: len(entries)]
    fonts = {"family": _families_for("".join(entries))}
    columns = min(len(entries), 3)
    figure.legend(lines, entries, loc="outside lower center", ncols=columns, frameon=False, prop=fonts)
    return figure


def _families_for(text: str) -> list[str]:
    """Matplotlib's own font, and then those of the system's that have the letters that it lacks."""
    from matplotlib import font_manager, rcParams

    families, known = list(rcParams["font.family"]), font_manager.fontManager
    own = font_manager.get_font(known.findfont(font_manager.FontProperties()))
    lacking = {ord(letter) for letter in text} - own.get_charmap().keys()
    # The files are listed afresh, since matplotlib's cache misses a font that was installed after it.
    # The Last Resort font is skipped, since it claims every letter and draws each as a box.
    files = [file for file in font_manager.findSystemFonts() if "LastResort" not in file] if lacking else []
    for file in sorted(
        files, key=lambda file: ("sans" not in file.lower(), "regular" not in file.lower(), file)
    ):
        with suppress(OSError, RuntimeError):  # a damaged font, or one of pictures that cannot be scaled
            font = font_manager.get_font(file)
            if lacking & font.get_charmap().keys():
                if all(entry.fname != file for entry in known.ttflist):
                    known.addfont(file)
                families.append(font.family_name)
                lacking -= font.get_charmap().keys()
        if not lacking:
            break
    return families


def _draw_winnings(axes: "Axes", result: ArenaResult) -> None:
    hands = np.array([played for played, _ in result.curve], float)
    totals = np.array([blinds for _, blinds in result.curve]).T
    for player, won, colour in zip(result.players, totals, COLOURS, strict=False):
        axes.plot(hands, won, color=colour, linewidth=1.6)
        band = (player.ci95 or 0) / 100 * np.sqrt(hands * result.hands)  # luck grows as the root of the hands
        axes.fill_between(hands, won - band, won + band, color=colour, alpha=0.15, linewidth=0)
    axes.axhline(0, color="0.4", linewidth=0.8)
    axes.set(title="Winnings, with 95% bands", xlabel="Hands", ylabel="Big blinds", xlim=(0, result.hands))
    axes.xaxis.set_major_formatter("{x:,g}" if result.hands < 1000 else "{x:,.0f}")
    axes.yaxis.set_major_formatter("{x:,g}" if np.abs(totals).max() < 1000 else "{x:,.0f}")
    axes.grid(color="0.92")


def _draw_styles(axes: "Axes", result: ArenaResult) -> None:
    height = 0.8 / len(result.players)
    for place, (player, colour) in enumerate(zip(result.players, COLOURS, strict=False)):
        values = [getattr(player.style, figure) for figure in BARS]
        rows = np.arange(len(BARS)) - 0.4 + (place + 0.5) * height
        bars = axes.barh(rows, [value or 0 for value in values], height, color=colour)
        texts = ["-" if value is None else f"{value:.0f}" for value in values]
        axes.bar_label(bars, texts, padding=2, fontsize=min(9, 55 * height))
    axes.set_yticks(range(len(BARS)), list(BARS.values()))
    axes.set(title="Style", xlabel="Percent", xlim=(0, 105), ylim=(len(BARS) - 0.5, -0.5))
    axes.grid(axis="x", color="0.92")


def _format(path: FilePath) -> str:
    return Path(path).suffix.lower().removeprefix(".")
