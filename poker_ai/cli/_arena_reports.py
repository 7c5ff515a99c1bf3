"""An arena's result, in words and tables."""

from collections.abc import Sequence
from itertools import pairwise

from rich import box
from rich.console import Console
from rich.table import Table

from poker_ai.cli._output import console
from poker_ai.cli._styles import print_feel, print_styles
from poker_ai.lab.arena.results import ArenaResult, PlayerResult
from poker_ai.lab.arena.sit_and_go import LEVEL_HANDS, PrizeResult, SitAndGoResult
from poker_ai.text import plain


def print_winnings(result: ArenaResult, labels: list[str]) -> None:
    out = console()
    memory = f"Memory lasts for a block of {result.block:,} hand{'s' * (result.block > 1)}."
    out.print(f"{_heading(result, f'{result.hands:,} hands')} {memory}\n")
    ranking = sorted(range(len(labels)), key=lambda place: -result.players[place].bb_per_100)
    rows = [[f"{p.bb_per_100:+,.1f}", _margin(p.ci95), f"{p.errors:,}"] for p in result.players]
    _print_ranking(out, ["bb/100", "95% interval", "Errors"], [[labels[at], *rows[at]] for at in ranking])
    gaps = {
        (d.ahead, d.behind): (f"{d.bb_per_100:,.1f} {_margin(d.ci95)} bb/100", d.clear)
        for d in result.differences
    }
    # Heads-up, one player wins what the other loses, so the difference would count the win rate twice.
    if len(labels) == 2:
        gaps = {
            pair: (
                f"{result.players[pair[0]].bb_per_100:,.1f} {_margin(result.players[0].ci95)} bb/100",
                clear,
            )
            for pair, (_, clear) in gaps.items()
        }
    _print_gaps(out, labels, ranking, gaps)
    if result.interval_over == "sets" and result.block > 1:
        out.print("With so few blocks, the intervals are too narrow for a player who remembers.")
    _print_errors(out, labels, result.players)
    _print_quirks(out, labels, result.players)
    print_feel(out, result.feel)
    print_styles(out, [(labels[place], result.players[place].style) for place in ranking])


def print_prizes(result: SitAndGoResult, labels: list[str]) -> None:
    out, paid = console(), len(result.payouts)
    out.print(
        f"{_heading(result, f'{result.games:,} sit-and-gos')} The blinds rise every {LEVEL_HANDS} hands.\n"
        f"Prizes: {', '.join(map(str, result.payouts))}. An equal share is {1 / len(labels):.1%}.\n"
    )
    ranking = sorted(range(len(labels)), key=lambda place: -result.players[place].share)
    rows = [
        [
            f"{100 * p.share:.1f}",
            _margin(p.ci95, 100),
            *(f"{n:,}" for n in (p.finishes[0], sum(p.finishes[:paid]), p.errors)),
        ]
        for p in result.players
    ]
    headings = ["% of prizes", "95% interval", "Won", "Paid", "Errors"]
    _print_ranking(out, headings, [[labels[at], *rows[at]] for at in ranking])
    gaps = {
        (d.ahead, d.behind): (f"{100 * d.share:.1f} {_margin(d.ci95, 100)} points", d.clear)
        for d in result.differences
    }
    _print_gaps(out, labels, ranking, gaps)
    _print_errors(out, labels, result.players)
    _print_quirks(out, labels, result.players)
    print_styles(out, [(labels[place], result.players[place].style) for place in ranking])


def _heading(result: ArenaResult | SitAndGoResult, played: str) -> str:
    dealing = "on duplicate deals, with luck taken out" if result.duplicate else "dealt plainly"
    return (
        f"{'Stopped after ' if result.interrupted else ''}{played} {dealing}.\n"
        f"{result.structure.capitalize()}, {result.stack:g} big blinds deep, seed {plain(str(result.seed))}."
    )


def _print_ranking(out: Console, headings: list[str], rows: list[list[str]], first: str = "Player") -> None:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column(first, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", no_wrap=True)
    for row in rows:
        table.add_row(*row)
    out.print(table)
    out.print()


def _print_gaps(
    out: Console, labels: list[str], ranking: list[int], gaps: dict[tuple[int, int], tuple[str, bool]]
) -> None:
    for ahead, behind in pairwise(ranking):
        gap, clear = gaps[ahead, behind]
        if clear:
            out.print(f"{labels[ahead]} is ahead of {labels[behind]} by {gap}.", soft_wrap=True)
        else:
            out.print(f"{labels[ahead]} and {labels[behind]}: too close to call ({gap}).", soft_wrap=True)


def _print_quirks(out: Console, labels: list[str], players: Sequence[PlayerResult | PrizeResult]) -> None:
    for label, player in zip(labels, players, strict=True):
        if rows := [
            [
                plain(each.id),
                f"{each.fired:,}",
                f"{each.seen:,}",
                f"{each.cost / each.fired:,.1f}" if each.fired else "-",
                f"{each.cost_per_100:,.1f}",
            ]
            for each in player.quirks
        ]:
            out.print()
            _print_ranking(
                out, ["Fired", "Could be seen", "Cost each, bb", "Cost, bb/100"], rows, f"Quirks of {label}"
            )


def _print_errors(out: Console, labels: list[str], players: Sequence[PlayerResult | PrizeResult]) -> None:
    for label, player in zip(labels, players, strict=True):
        if player.errors:
            first = plain(player.first_error or "")
            out.print(f"{label} made {player.errors:,} errors. The first: {first}", soft_wrap=True)


def _margin(half_width: float | None, scale: int = 1) -> str:
    return "± ?" if half_width is None else f"± {scale * half_width:,.1f}"
