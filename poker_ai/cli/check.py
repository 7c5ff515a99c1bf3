"""`poker-ai check`: every mistake in a scene, at once."""

from typing import Annotated

import typer

from poker_ai.errors import SceneError
from poker_ai.text import plain


def command(
    scene: Annotated[str, typer.Argument(help="The name of a scene that ships, or a scene file.")],
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file to load first. May be repeated.")
    ] = None,
) -> None:
    """Report all of a scene's mistakes, and warn of likely slips. Exits 2 if there is a mistake."""
    from poker_ai.brains.plugins import load_plugin
    from poker_ai.game.scenes.checks import find_slips
    from poker_ai.game.scenes.loading import survey_scene

    for path in plugin or ():
        load_plugin(path)
    checked, mistakes = survey_scene(scene)
    slips = [f"{scene}: warning: {slip}" for slip in find_slips(checked)]
    if mistakes:
        raise SceneError("\n".join(mistakes if checked.empty else mistakes + slips))
    checked.build(seed=0)  # a game's own systems may refuse a component
    for slip in slips:
        print(plain(slip))
    warnings = f", and {len(slips)} warning{'s' * (len(slips) > 1)}" if slips else ""
    print(plain(f"{scene}: no mistakes{warnings}."))
