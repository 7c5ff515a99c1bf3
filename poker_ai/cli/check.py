"""`poker-ai check`: every mistake in a scene or a personality, at once."""

from difflib import get_close_matches
from pathlib import Path
from typing import Annotated

import typer

from poker_ai.errors import SceneError
from poker_ai.text import plain


def command(
    scene: Annotated[str, typer.Argument(help="A scene's name or its file, or a personality's file.")],
    plugin: Annotated[
        list[str] | None, typer.Option(metavar="FILE", help="A Python file to load first. May be repeated.")
    ] = None,
) -> None:
    """Report the mistakes in a scene or a personality, and warn of likely slips. Exits 2 for a mistake."""
    from poker_ai.brains.plugins import load_plugin

    for path in plugin or ():
        load_plugin(path)
    slips = _of_a_personality(scene) if _is_a_personality(scene) else _of_a_scene(scene)
    for slip in slips:
        print(plain(slip))
    warnings = f", and {len(slips)} warning{'s' * (len(slips) > 1)}" if slips else ""
    print(plain(f"{scene}: no mistakes{warnings}."))


def _is_a_personality(path: str) -> bool:
    """Tell a personality file from a scene, by whether a top-level key resembles a trait.

    Objects with no id are ignored, because they may be a scene's entities that are named like traits.
    """
    from poker_ai.brains.character.files import read_data
    from poker_ai.brains.character.traits import Traits

    if not path.lower().endswith(".json"):
        return path.lower().endswith(".toml")
    data = read_data(path, SceneError)
    keys = (
        [key for key, value in data.items() if not isinstance(value, dict) or "id" in value]
        if isinstance(data, dict)
        else []
    )
    return any(get_close_matches(key[:100].lower(), Traits.model_fields, 1, 0.8) for key in keys)


def _of_a_personality(path: str) -> list[str]:
    from poker_ai.brains.character.slips import personality_slips
    from poker_ai.brains.registry import read_personality

    traits = read_personality(Path(path))
    assert not isinstance(traits, str)
    return [f"{path}: warning: {slip}" for slip in personality_slips(traits)]


def _of_a_scene(scene: str) -> list[str]:
    from poker_ai.game.scenes.checks import find_warnings
    from poker_ai.game.scenes.loading import survey_scene

    checked, mistakes = survey_scene(scene)
    slips = [f"{scene}: warning: {slip}" for slip in find_warnings(checked)]
    if mistakes:
        raise SceneError("\n".join(mistakes if checked.empty else mistakes + slips))
    checked.build(seed=0)  # a game's own systems may refuse a component
    return slips
