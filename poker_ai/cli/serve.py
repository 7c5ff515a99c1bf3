"""`poker-ai serve`: the bus as JSON Lines on standard input and output."""

from typing import Annotated

import typer


def command(
    scene: Annotated[str, typer.Argument(help="The name of a scene that ships, or a scene file.")],
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same game.")] = None,
    seat: Annotated[
        str | None, typer.Option(metavar="ID", help="The other end is this player, and no more.")
    ] = None,
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file to load first. May be repeated.")
    ] = None,
) -> None:
    """Serve a scene to another engine, as JSON Lines on standard input and output."""
    from poker_ai.brains.plugins import load_plugin
    from poker_ai.bridge import Bridge, claim_standard_streams, serve
    from poker_ai.game.scenes.loading import load_scene

    source, sink = claim_standard_streams()  # before any plug-in can print
    for path in plugin or ():
        load_plugin(path)
    serve(Bridge(load_scene(scene, seed), seat), source, sink)
