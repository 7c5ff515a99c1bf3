"""Starting the game inside a bundle. Unlike the build code in `shipping`, this module is bundled too."""

import json
from pathlib import Path

from poker_ai.brains.plugins import load_plugin
from poker_ai.bridge import Bridge
from poker_ai.game.scenes.loading import load_scene
from poker_ai.language import shipped_languages
from poker_ai.language.places import BundledLanguages

CONTENTS, SCENE = "cargo.json", "scene.json"


def open_bridge(
    cargo: Path, scene: str | None, seed: str | None, seat: str | None, language: str | None
) -> Bridge:
    """Load the plug-ins, and return a bridge to the bundled scene or to `scene`.

    `language` may be the code of a bundled catalogue.
    """
    contents = json.loads((cargo / CONTENTS).read_bytes())
    for name in contents["plugins"]:
        load_plugin(cargo / "plugins" / name)
    own = BundledLanguages(sorted(cargo.glob("*.po")), shipped_languages())
    spoken = own.asked_for(language or contents["language"])
    return Bridge(load_scene(scene or cargo / SCENE, seed, language=spoken), seat, own)
