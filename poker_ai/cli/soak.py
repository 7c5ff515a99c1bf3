"""`poker-ai soak`: play for a long time, and check that nothing drifts."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from poker_ai.cli._output import print_json

if TYPE_CHECKING:
    from poker_ai.lab.soak.run import SoakReport

EXIT_FAULT = 1
_PROGRESS_LINES = 10  # how many to print when standard error is not a terminal


def command(
    hands: Annotated[int, typer.Option(help="How many hands to play in all.")] = 10_000,
    personality_hands: Annotated[
        int | None, typer.Option(help="How many of them the personalities play.", show_default="a tenth")
    ] = None,
    seed: Annotated[int, typer.Option(help="The same seed gives the same hands, whatever --jobs is.")] = 0,
    jobs: Annotated[int, typer.Option(help="How many processes to play in.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the report as JSON.")] = False,
) -> None:
    """Play every structure and seat count, and exit 1 if chips, play or memory go wrong."""
    from poker_ai.lab.soak.run import run_soak

    steps, shown = (100 if sys.stderr.isatty() else _PROGRESS_LINES), 0

    def show_progress(played: int) -> None:
        nonlocal shown
        if played * steps // hands > shown:
            shown = played * steps // hands
            end = "\r" if sys.stderr.isatty() and played < hands else "\n"
            print(f"{played:,} of {hands:,} hands", end=end, file=sys.stderr, flush=True)

    report = run_soak(hands, personality_hands, seed=seed, jobs=jobs, progress=show_progress)
    if as_json:
        print_json(report.to_wire())
    else:
        print("\n".join(_describe(report)))
    if report.faults:
        raise typer.Exit(EXIT_FAULT)


def _describe(report: "SoakReport") -> list[str]:
    lines = [
        f"{report.hands:,} hands ({report.personality_hands:,} by the personalities) "
        f"at {report.tables} tables, in {report.seconds:.0f} s.",
        f"{report.decisions:,} decisions, {report.showdowns:,} showdowns, {report.side_pots:,} side pots, "
        f"{report.short_stacks:,} stacks shorter than the big blind, {report.saves:,} saves loaded again.",
        f"{report.tournaments:,} tournaments paid out, {report.rebuys:,} rebuys, {report.mucks:,} mucks, "
        f"{report.timeouts:,} turns timed out, {report.sat_out:,} hands sat out.",
        f"{report.peeks:,} peeks, {report.swaps:,} cards swapped, {report.adjustments:,} gifts or fines, "
        f"{report.straddles:,} straddles, {report.bomb_pots:,} bomb pots.",
    ]
    for job, (halfway, end) in enumerate(zip(report.memory_halfway, report.memory_at_end, strict=True), 1):
        peak = "" if end.peak_mb is None else f"; peak {halfway.peak_mb} to {end.peak_mb} MB"
        lines.append(
            f"Memory of job {job}, halfway to end: {halfway.blocks:,} to {end.blocks:,} blocks{peak}."
        )
    verdict = [f"FAULT: {fault}" for fault in report.faults]
    return lines + (
        verdict or ["No chip made or lost, no card dealt twice, no stall, no error, and flat memory."]
    )
