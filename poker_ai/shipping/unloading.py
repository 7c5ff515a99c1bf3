"""Starting the game that a bundle carries. This alone, of `shipping`, travels with it."""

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
    """For the cargo's scene, unless another is named. Its languages are known by their codes."""
    contents = json.loads((cargo / CONTENTS).read_bytes())
    for name in contents["plugins"]:
        load_plugin(cargo / "plugins" / name)
    own = BundledLanguages(sorted(cargo.glob("*.po")), shipped_languages())
    spoken = own.asked_for(language or contents["language"])
    return Bridge(load_scene(scene or cargo / SCENE, seed, language=spoken), seat, own)
