"""`poker-ai equity`: how often each hand or range wins."""

from typing import Annotated

import typer
from rich.table import Table

from poker_ai.cards import parse_cards, short_hand
from poker_ai.cli._output import console, print_json
from poker_ai.odds import calculate_equity
from poker_ai.text import plain


def command(
    players: Annotated[
        list[str], typer.Argument(help='2 to 10 of: AsKs, a range like "QQ+,AKs", or random.')
    ],
    board: Annotated[str, typer.Option(help="The community cards so far, like Qs7h2s.")] = "",
    dead: Annotated[str, typer.Option(help="Cards that nobody can be dealt.")] = "",
    trials: Annotated[
        int | None, typer.Option(help="Sample so many deals, rather than count them all.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Makes a sample repeatable.")] = None,
    threads: Annotated[int, typer.Option(help="How many threads share the work.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Show how often each hand or range wins."""
    result = calculate_equity(players, board, dead, trials=trials, seed=seed, threads=threads)
    shown, gone = parse_cards(board), parse_cards(dead)
    if as_json:
        known = {"board": [card.deck_id for card in shown], "dead": [card.deck_id for card in gone]}
        print_json({"players": players, **known, **result.to_wire(), "trials": trials})
        return

    table = Table(box=None, pad_edge=False)
    table.add_column("Player", overflow="fold")
    for heading in "Equity", "Wins", "Ties":
        table.add_column(heading, justify="right", no_wrap=True)
    for player, *fractions in zip(players, result.equities, result.wins, result.ties, strict=True):
        table.add_row(plain(player), *(f"{fraction:.2%}" for fraction in fractions))
    out = console()
    for name, cards in ("Board", shown), ("Dead", gone):
        if cards:
            out.print(f"{name}: {short_hand(cards)}")
    out.print(table)
    out.print(
        f"Sampled from {trials:,} deals; standard error {result.standard_error:.3%}." if trials else "Exact."
    )
