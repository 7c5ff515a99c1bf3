"""`poker-ai probe`: what a personality loses to an opponent who knows its policy."""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer
from rich import box
from rich.table import Table

from poker_ai.cli import EXIT_INTERRUPTED
from poker_ai.cli._kills import kills_as_ctrl_c
from poker_ai.cli._output import console, print_json
from poker_ai.cli._progress import progress_bar
from poker_ai.lab.probe.run import PROBES, ProbeResult, Rate, run_probe
from poker_ai.text import plain


@kills_as_ctrl_c()
def command(
    personality: Annotated[
        str, typer.Argument(help="A personality or strategy, or a file of PokerAI props.")
    ],
    hands: Annotated[int, typer.Option(help="Hands for each probe.")] = 2000,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same result.")] = None,
    difficulty: Annotated[
        str | None, typer.Option(help="easy, normal, hard or expert, if the props give none.")
    ] = None,
    only: Annotated[str | None, typer.Option(metavar="paper|full", help="Run just one probe.")] = None,
    jobs: Annotated[int | None, typer.Option(help="Worker processes. By default, one for each core.")] = None,
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file that registers strategies.")
    ] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play two local best responses against a personality: how much do they win, and where?"""
    results: list[ProbeResult] = []
    for probe in [only] if only else PROBES:
        with redirect_stdout(sys.stderr), progress_bar() as progress:
            result = run_probe(
                personality,
                hands,
                probe=probe,
                seed=results[0].seed if results else seed,
                difficulty=difficulty,
                jobs=jobs,
                plugins=plugin or (),
                progress=progress,
            )
        results.append(result)
        if result.interrupted:
            break
    if json:
        print_json({"probes": [result.to_wire() for result in results]})
    else:
        _print_report(results)
    if results[-1].interrupted:
        raise typer.Exit(EXIT_INTERRUPTED)


def _print_report(results: list[ProbeResult]) -> None:
    out, first = console(), results[0]
    out.print(
        f"{plain(first.name)}, heads-up at 200 big blinds with memory off. Seed {plain(str(first.seed))}."
    )
    out.print("What each probe wins, in thousandths of a big blind a hand, with its 95% interval.\n")
    table = Table("How the hand ended", box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for result in results:
        table.add_column(f"{result.probe} probe\n{result.hands:,} hands", justify="right", no_wrap=True)
    for source in first.sources:
        table.add_row(source, *(_rate(result.sources[source]) for result in results))
    table.add_row("In all", *map(_rate, results), style="bold")
    out.print(table)
    out.print("\nFolding every hand loses 750. A probe's winnings are a lower bound on what can be won.")


def _rate(rate: Rate) -> str:
    return f"{round(rate.mbb_per_hand):+,} ± " + ("?" if rate.ci95 is None else f"{rate.ci95:,.0f}").rjust(5)
