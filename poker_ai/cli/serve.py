"""`poker-ai serve`: the bus as JSON Lines on standard input and output."""

import sys
from typing import Annotated

import typer

from poker_ai.cli._options import Language


def command(
    scene: Annotated[str, typer.Argument(help="The name of a built-in scene, or a scene file.")],
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same game.")] = None,
    seat: Annotated[
        str | None, typer.Option(metavar="ID", help="The other end is this player, and no more.")
    ] = None,
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file to load first. May be repeated.")
    ] = None,
    language: Language = None,
) -> None:
    """Serve a scene to another engine, as JSON Lines on standard input and output."""
    from poker_ai.brains.plugins import load_plugin
    from poker_ai.bridge import SEED_WARNING, Bridge, claim_standard_streams, serve
    from poker_ai.game.scenes.loading import load_scene

    source, sink = claim_standard_streams()  # before any plug-in can print
    if seat is not None and seed is not None:
        print(SEED_WARNING, file=sys.stderr)
    for path in plugin or ():
        load_plugin(path)
    serve(Bridge(load_scene(scene, seed, language=language), seat), source, sink)
