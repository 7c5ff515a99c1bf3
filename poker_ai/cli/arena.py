"""`poker-ai arena`: which brain is better, and how each plays."""

import os
import sys
from contextlib import redirect_stdout
from itertools import pairwise
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from poker_ai.cli import EXIT_INTERRUPTED
from poker_ai.cli._kills import kills_as_ctrl_c
from poker_ai.cli._output import console, print_json
from poker_ai.cli._progress import progress_bar
from poker_ai.cli._styles import print_feel, print_styles
from poker_ai.errors import PokerError
from poker_ai.lab.arena.plan import LONGEST_DEFAULT_BLOCK, distinct_labels
from poker_ai.lab.arena.plot import check_plot_path, save_plot
from poker_ai.lab.arena.results import ArenaResult
from poker_ai.lab.arena.run import ArenaCutShort, run_arena
from poker_ai.text import plain


@kills_as_ctrl_c()
def command(
    players: Annotated[
        list[str],
        typer.Argument(metavar="A B [C ...]", help="2 to 10 strategies, or files of PokerAI props."),
    ],
    hands: Annotated[int, typer.Option(help="Hands in all, rounded up to whole sets of deals.")] = 10_000,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same result.")] = None,
    stack: Annotated[float, typer.Option(help="Everybody's stack for each hand, in big blinds.")] = 100,
    structure: Annotated[str, typer.Option(help="no-limit, pot-limit or fixed-limit.")] = "no-limit",
    difficulty: Annotated[
        str | None, typer.Option(help="easy, normal or hard, for each player who gives none.")
    ] = None,
    block: Annotated[
        int | None,
        typer.Option(
            help=f"Hands that memory lasts for. By default {LONGEST_DEFAULT_BLOCK}; fewer in a short run."
        ),
    ] = None,
    plain_deals: Annotated[
        bool, typer.Option("--plain", help="Deal each hand afresh, and pay all-ins as the cards fall.")
    ] = False,
    jobs: Annotated[int | None, typer.Option(help="Worker processes. By default, one for each core.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on a Dask cluster.")] = None,
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file that registers strategies.")
    ] = None,
    plot: Annotated[str | None, typer.Option(metavar="FILE.png", help="Draw winnings and styles.")] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE.phhs", help="Keep the hands.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play brains against one another on duplicate deals: who wins, and how each plays."""
    if plot is not None:
        check_plot_path(plot)
        if save is not None and os.path.realpath(save) == os.path.realpath(plot):
            raise PokerError(f"{plot}: cannot hold both the hands and the plot. Give --save another name.")
    try:
        with (
            redirect_stdout(sys.stderr),
            progress_bar() as progress,
        ):  # a plug-in's prints are not our output
            result = run_arena(
                players,
                hands,
                seed=int(seed) if seed and len(seed) < 100 and seed.removeprefix("-").isdecimal() else seed,
                stack=stack,
                structure=structure,
                difficulty=difficulty,
                block=block,
                duplicate=not plain_deals,
                jobs=jobs,
                scheduler=scheduler,
                plugins=plugin or (),
                save=save,
                progress=progress,
            )
    except ArenaCutShort as failure:
        _present(failure.result, json, plot)
        raise
    _present(result, json, plot)
    if result.interrupted:
        raise typer.Exit(EXIT_INTERRUPTED)


def _present(result: ArenaResult, json: bool, plot: str | None) -> None:
    labels = [plain(label) for label in distinct_labels([player.name for player in result.players])]
    try:
        if json:
            print_json(result.to_wire())
        else:
            _print_report(result, labels)
        for label, player in zip(labels, result.players, strict=True):
            if player.errors:
                first = (player.first_traceback or player.first_error or "").splitlines()
                print(f"\nThe first error of {label}:", *map(plain, first), sep="\n", file=sys.stderr)
    finally:
        if plot is not None:  # even if the output has failed, or the terminal is gone
            save_plot(result, plot)


def _print_report(result: ArenaResult, labels: list[str]) -> None:
    out = console()
    dealing = "on duplicate deals, all-ins paid by equity" if result.duplicate else "dealt plainly"
    out.print(
        f"{'Stopped after ' if result.interrupted else ''}{result.hands:,} hands {dealing}.\n"
        f"{result.structure.capitalize()}, {result.stack:g} big blinds deep, seed {plain(str(result.seed))}. "
        f"Memory lasts for a block of {result.block:,} hand{'s' * (result.block > 1)}.\n"
    )
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in ("bb/100", "95% interval", "Errors"):
        table.add_column(heading, justify="right", no_wrap=True)
    ranking = sorted(range(len(labels)), key=lambda place: -result.players[place].bb_per_100)
    for place in ranking:
        player = result.players[place]
        table.add_row(labels[place], f"{player.bb_per_100:+,.1f}", _margin(player.ci95), f"{player.errors:,}")
    out.print(table)
    out.print()
    differences = {(each.ahead, each.behind): each for each in result.differences}
    for ahead, behind in pairwise(ranking):
        difference = differences[ahead, behind]
        gap = f"{difference.bb_per_100:,.1f} {_margin(difference.ci95)} bb/100"
        if difference.clear:
            out.print(f"{labels[ahead]} is ahead of {labels[behind]} by {gap}.", soft_wrap=True)
        else:
            out.print(f"{labels[ahead]} and {labels[behind]}: too close to call ({gap}).", soft_wrap=True)
    if result.interval_over == "sets" and result.block > 1:
        out.print("With so few blocks, the intervals are too narrow for a player who remembers.")
    for label, player in zip(labels, result.players, strict=True):
        if player.errors:
            first = plain(player.first_error or "")
            out.print(f"{label} made {player.errors:,} errors. The first: {first}", soft_wrap=True)
    print_feel(out, result.feel)
    print_styles(out, [(labels[place], result.players[place].style) for place in ranking])


def _margin(half_width: float | None) -> str:
    return "± ?" if half_width is None else f"± {half_width:,.1f}"
