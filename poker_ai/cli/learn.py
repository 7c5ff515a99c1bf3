"""`poker-ai learn`: a personality that plays as a recorded player did."""

from typing import Annotated

import typer

from poker_ai.cli._histories import Files, HistoryFiles
from poker_ai.errors import PokerError
from poker_ai.files.kinds import GHOST
from poker_ai.files.writing import check_writable, write_whole
from poker_ai.history import replay_history
from poker_ai.text import plain

SURE_ENOUGH = 0.5


def command(
    files: Files,
    player: Annotated[str, typer.Option(metavar="NAME", help="Whose hands to learn from.")],
    to: Annotated[
        str | None, typer.Option(metavar="FILE.toml", help="Write it there, and do not print it.")
    ] = None,
    difficulty: Annotated[str, typer.Option(help="The level at which it will be seated.")] = "normal",
) -> None:
    """Learn a ghost: a personality that plays as one player in some hand histories did."""
    from poker_ai.lab.ghosts.learning import learn_personality
    from poker_ai.lab.ghosts.writing import as_toml

    if to is not None:
        if not to.lower().endswith(".toml"):
            raise PokerError(f"{to}: a ghost is written as TOML, so its name should end in .toml.")
        check_writable(to, PokerError, GHOST)
    histories = HistoryFiles(files)
    hands = [replay.history for replay in histories.each(replay_history)]
    if not hands:
        raise typer.Exit(histories.status)
    ghost = learn_personality(hands, player, difficulty=difficulty)
    if to is None:
        print(as_toml(ghost), end="")
    else:
        with write_whole(to, PokerError, GHOST) as file:
            file.write(as_toml(ghost).encode())
        learnt = ghost["learnt"]
        advice = " More hands would make it more like him." * (learnt["sure"] < SURE_ENOUGH)
        hands_of = f"{learnt['hands']:,} hands of {learnt['player']}"
        print(plain(f"{to}: learnt from {hands_of}. It is {learnt['sure']:.0%} sure.{advice}"))
    raise typer.Exit(histories.status)
