"""`poker-ai check`: every mistake in a scene, at once."""

from typing import Annotated

import typer

from poker_ai.text import plain


def command(
    scene: Annotated[str, typer.Argument(help="The name of a scene that ships, or a scene file.")],
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file to load first. May be repeated.")
    ] = None,
) -> None:
    """Report all of a scene's mistakes and exit 2, or warn of likely slips and exit 0."""
    from poker_ai.brains.plugins import load_plugin
    from poker_ai.systems.checks import find_slips
    from poker_ai.systems.scenes import read_scene

    for path in plugin or ():
        load_plugin(path)
    checked = read_scene(scene)
    checked.build(seed=0)  # a game's own systems may refuse a component
    slips = find_slips(checked)
    for slip in slips:
        print(plain(f"{scene}: warning: {slip}"))
    warnings = f", and {len(slips)} warning{'s' * (len(slips) > 1)}" if slips else ""
    print(plain(f"{scene}: no mistakes{warnings}."))
