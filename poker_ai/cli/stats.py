"""`poker-ai stats`: how each player in some hand histories plays."""

from typing import Annotated

import typer

from poker_ai.cli._histories import Files, HistoryFiles
from poker_ai.cli._output import console, print_json
from poker_ai.cli._styles import print_feel, print_styles
from poker_ai.errors import PokerError, quote, suggest
from poker_ai.history import replay_history
from poker_ai.lab.feel import feel_of
from poker_ai.lab.styles import StyleBook

MOST_SHOWN = 30


def command(
    files: Files,
    player: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this player.")] = None,
    without: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Leave this player out.")] = None,
    json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Show the style figures of each player in hand histories, and of all of them together."""
    book, histories = StyleBook(), HistoryFiles(files)
    for replay in histories.each(replay_history):
        book.add(replay)
    if not book.hands:
        raise typer.Exit(histories.status)
    styles = book.styles()
    kept, dropped = _find(player, list(styles)) or set(styles), _find(without, list(styles))
    chosen = [(name, style) for name, style in styles.items() if name in kept - dropped]
    pooled = book.pooled(name for name, _ in chosen)
    feel = feel_of(book.endings)
    if json:
        rows = [{"name": name, **style.to_wire()} for name, style in chosen]
        print_json({"hands": book.hands, "players": rows, "all": pooled.to_wire(), "feel": feel.to_wire()})
    else:
        out = console()
        out.print(f"Hands: {book.hands:,}. Players: {len(chosen):,}.")
        print_feel(out, feel)
        print_styles(out, [*([("All", pooled)] if len(chosen) != 1 else []), *chosen[:MOST_SHOWN]])
        if len(chosen) > MOST_SHOWN:
            out.print(f"\nThese {MOST_SHOWN} played most. --player picks others, and --json gives them all.")
    raise typer.Exit(histories.status)


def _find(asked: list[str] | None, names: list[str]) -> set[str]:
    found = set()
    for name in asked or ():
        matches = {known for known in names if known.casefold() == name.casefold()}
        if not matches:
            raise PokerError(f"No hand has a player {quote(name)}. {suggest(name, names[:MOST_SHOWN])}")
        found |= {name} if name in matches else matches
    return found
