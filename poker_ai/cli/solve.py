"""`poker-ai solve`: a heads-up turn or river, and a picture of the strategy."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import numpy as np
import typer

from poker_ai.cards import CODES, short_hand
from poker_ai.cli import EXIT_INTERRUPTED
from poker_ai.cli._output import console, print_json, print_lines
from poker_ai.cli._strategy_grid import grid_lines
from poker_ai.errors import SolverError
from poker_ai.kernel import HOLDINGS
from poker_ai.solver.sizes import read_bets, read_raises
from poker_ai.solver.solution import Progress, Solution, accuracy_in_words, solve
from poker_ai.solver.spots import SolvedSpot

Bets = Annotated[
    str, typer.Option(metavar="SIZES", help="Percent (33,75) or pots (0.5,1); a is all-in. Or none.")
]
Raises = Annotated[str, typer.Option(metavar="SIZES", help="The same, or times the bet faced, like 2.5x.")]
RiverSizes = Annotated[str | None, typer.Option(metavar="SIZES", help="The same, if the river's differ.")]


def command(
    board: Annotated[str, typer.Argument(help="Four or five cards, like QsJh2h8d.")],
    first: Annotated[str, typer.Argument(help='The range that acts first, like "QQ+,AKs", 30% or random.')],
    second: Annotated[str, typer.Argument(help="The other range.")],
    pot: Annotated[float, typer.Option(help="As the street begins.")],
    stack: Annotated[float, typer.Option(help="What the shorter player has behind.")],
    bets: Bets = "0.5,1",
    raises: Raises = "1",
    river_bets: RiverSizes = None,
    river_raises: RiverSizes = None,
    all_in: Annotated[bool, typer.Option(help="Offer the most that the rules allow, too.")] = True,
    structure: Annotated[str, typer.Option(help="no-limit, pot-limit or fixed-limit.")] = "no-limit",
    big_blind: Annotated[float | None, typer.Option(help="The least bet. Fixed limit needs it.")] = None,
    raise_cap: Annotated[int, typer.Option(help="Raises on a street, in fixed limit.")] = 4,
    line: Annotated[str, typer.Option(help='Show the spot after these moves: "check, bet 500".')] = "",
    target: Annotated[float | None, typer.Option(help="Stop at this percent of the pot; else 0.5.")] = None,
    steps: Annotated[int | None, typer.Option(help="Stop after so many steps.")] = None,
    exact: Annotated[bool, typer.Option("--exact", help="Play a turn's rivers holding by holding.")] = False,
    megabytes: Annotated[float, typer.Option(help="Refuse a tree that needs more memory.")] = 500,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Solve a heads-up turn or river. Ctrl-C stops it, and shows how far it got."""
    for flag, text, read in (
        ("--bets", bets, read_bets),
        ("--raises", raises, read_raises),
        ("--river-bets", river_bets, read_bets),
        ("--river-raises", river_raises, read_raises),
    ):
        try:
            read(text or "")
        except SolverError as mistake:  # so that the message names the flag
            raise SolverError(f"{flag} {mistake}") from None
    solution = solve(
        board,
        [first, second],
        pot,
        stack,
        bets=bets,
        raises=raises,
        river_bets=river_bets,
        river_raises=river_raises,
        all_in=all_in,
        structure=structure,
        big_blind=big_blind,
        raise_cap=raise_cap,
        exact=exact,
        megabytes=megabytes,
        steps=0,
    )
    moves, status = [move.strip() for move in line.split(",") if move.strip()], 0
    solution.at(*moves)  # a line that is not in the tree is refused before the work
    try:
        with _progress() as show:
            solution.run(steps, target=target, progress=show)
    except KeyboardInterrupt:
        status = EXIT_INTERRUPTED
    spot = solution.at(*moves)
    if as_json:
        print_json(_wire(solution, spot, moves))
    else:
        out = console()
        print(*_heading(solution, spot, moves, stopped=bool(status)), "", sep="\n")
        print_lines(out, grid_lines(spot, coloured=bool(out.color_system) and not out.no_color))
    raise typer.Exit(status)


@contextmanager
def _progress() -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    with console(stderr=True).status("Solving") as status:
        yield lambda steps, loss: status.update(f"Step {steps:,}: exploitable for {loss:.2f}% of the pot")


def _heading(solution: Solution, spot: SolvedSpot, moves: list[str], stopped: bool) -> list[str]:
    apart = (
        [] if solution.exact else ["Its rivers are solved apart. With --exact the figure covers them too."]
    )
    if spot.covers != solution.covers:
        apart.append(
            f"With the ranges that reach it, this river is exploitable for {spot.exploitability:.2f}% "
            "of its own pot."
        )
    price = f", {spot.cost_to_call:,} to call" if spot.cost_to_call else ""
    return [
        f"{'Stopped' if stopped else 'Solved'} after {solution.steps:,} steps: "
        f"{accuracy_in_words(solution.exploitability, solution.covers)}.",
        *apart,
        "The first player expects {:,.2f} of the pot, and the second {:,.2f}.".format(*solution.values),
        "",
        f"{short_hand(spot.board)}{''.join(f' · {move}' for move in moves)}",
        f"The {('first', 'second')[spot.player]} player is to act. The pot is {spot.pot:,}{price}.",
    ]


def _wire(solution: Solution, spot: SolvedSpot, moves: list[str]) -> dict[str, Any]:
    def rounded(figures: Any) -> list[float | None]:
        return [None if math.isnan(figure) else round(figure, 6) for figure in figures.tolist()]

    hands = {
        "".join(CODES[card] for card in sorted(HOLDINGS[at].tolist(), key=lambda card: -((card - 1) % 13))): {
            "share": round(float(spot.ranges[spot.player, at]), 9),
            "chances": rounded(spot.table[at]),
            "values": rounded(spot.values[at]),
        }
        for at in np.flatnonzero(spot.table.any(axis=1))
    }
    return {
        "steps": solution.steps,
        "exploitability": solution.exploitability,
        "covers": solution.covers,
        "spotExploitability": spot.exploitability,
        "spotCovers": spot.covers,
        "exact": solution.exact,
        "values": solution.values,
        "line": moves,
        "board": [card.deck_id for card in spot.board],
        "player": spot.player,
        "pot": spot.pot,
        "costToCall": spot.cost_to_call,
        "options": [
            {"action": action, "raiseTo": to, "frequency": often}
            for (action, to), often in spot.frequencies.items()
        ],
        "hands": hands,
    }
