"""`poker-ai arena`: which brain is better, and how each plays."""

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from functools import partial
from typing import Annotated

import typer

from poker_ai.cli import EXIT_INTERRUPTED
from poker_ai.cli._arena_reports import print_prizes, print_winnings
from poker_ai.cli._kills import kills_as_ctrl_c
from poker_ai.cli._output import print_json
from poker_ai.cli._progress import progress_bar
from poker_ai.errors import PokerError, quote
from poker_ai.lab.arena.plan import LONGEST_DEFAULT_BLOCK, distinct_labels
from poker_ai.lab.arena.plot import check_plot_path, save_plot
from poker_ai.lab.arena.results import ArenaResult, PlayerResult
from poker_ai.lab.arena.run import ArenaCutShort, run_arena, run_sit_and_gos
from poker_ai.lab.arena.sit_and_go import PrizeResult, SitAndGoResult
from poker_ai.text import plain

USUAL_HANDS = 10_000


@kills_as_ctrl_c()
def command(
    players: Annotated[
        list[str],
        typer.Argument(metavar="A B [C ...]", help="2 to 10 strategies, or files of PokerAI props."),
    ],
    hands: Annotated[
        int, typer.Option(help="Hands in all, rounded up to whole sets of deals.")
    ] = USUAL_HANDS,
    sit_and_gos: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Play N one-table tournaments instead, for prizes.")
    ] = None,
    payouts: Annotated[
        str | None, typer.Option(metavar="50,30,20", help="A sit-and-go's prizes. By default, by its size.")
    ] = None,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same result.")] = None,
    stack: Annotated[float, typer.Option(help="Everybody's starting stack, in big blinds.")] = 100,
    structure: Annotated[str, typer.Option(help="no-limit, pot-limit or fixed-limit.")] = "no-limit",
    difficulty: Annotated[
        str | None, typer.Option(help="easy, normal, hard or expert, for each player who gives none.")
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
    save: Annotated[str | None, typer.Option(metavar="FILE.phhs", help="Add the hands to it.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Play brains against one another on duplicate deals: who wins, and how each plays."""
    if sit_and_gos is None:
        if payouts is not None:
            raise PokerError("--payouts are a sit-and-go's. Add --sit-and-gos N.")
        run: Callable[..., ArenaResult | SitAndGoResult]
        run = partial(run_arena, hands=hands, block=block)
    else:
        for flag, given in ("--hands", hands != USUAL_HANDS), ("--block", block), ("--plot", plot):
            if given:
                raise PokerError(f"{flag} does not go with --sit-and-gos. Leave one out.")
        run = partial(run_sit_and_gos, games=sit_and_gos, payouts=_prizes(payouts))
    if plot is not None:
        check_plot_path(plot)
        if save is not None and os.path.realpath(save) == os.path.realpath(plot):
            raise PokerError(f"{plot}: cannot hold both the hands and the plot. Give --save another name.")
    try:
        with (
            redirect_stdout(sys.stderr),
            progress_bar("Hands" if sit_and_gos is None else "Games") as progress,
        ):  # a plug-in's prints are not our output
            result = run(
                players,
                seed=int(seed) if seed and len(seed) < 100 and seed.removeprefix("-").isdecimal() else seed,
                stack=stack,
                structure=structure,
                difficulty=difficulty,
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


def _prizes(text: str | None) -> list[float] | None:
    try:
        return None if text is None else [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        raise PokerError(f"--payouts should be numbers, as in 50,30,20, not {quote(text)}.") from None


def _present(result: ArenaResult | SitAndGoResult, json: bool, plot: str | None) -> None:
    players: Sequence[PlayerResult | PrizeResult] = result.players
    labels = [plain(label) for label in distinct_labels([player.name for player in players])]
    try:
        if json:
            print_json(result.to_wire())
        elif isinstance(result, ArenaResult):
            print_winnings(result, labels)
        else:
            print_prizes(result, labels)
        for label, player in zip(labels, players, strict=True):
            if player.errors:
                first = (player.first_traceback or player.first_error or "").splitlines()
                print(f"\nThe first error of {label}:", *map(plain, first), sep="\n", file=sys.stderr)
    finally:
        if plot is not None and isinstance(result, ArenaResult):  # even if the output has failed
            save_plot(result, plot)
