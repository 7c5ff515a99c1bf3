"""`poker-ai scenes`: list the built-in scenes."""

from rich.text import Text

from poker_ai.cli._output import console, print_lines
from poker_ai.game.scenes.loading import read_scene, shipped_scenes


def command() -> None:
    """List the built-in scenes. run, play, serve and check take one by its name."""
    names = list(shipped_scenes())
    width = max(map(len, names), default=0)
    lines = [Text.assemble((name.ljust(width), "bold"), "  ", read_scene(name).description) for name in names]
    print_lines(console(), lines)
