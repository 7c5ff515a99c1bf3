"""Starting the game that a bundle carries. This alone, of `shipping`, travels with it."""

import json
from pathlib import Path

from poker_ai.brains.plugins import load_plugin
from poker_ai.bridge import Bridge
from poker_ai.game.scenes.loading import load_scene

CONTENTS, SCENE = "cargo.json", "scene.json"


def open_bridge(
    cargo: Path, scene: str | None, seed: str | None, seat: str | None, language: str | None
) -> Bridge:
    """For the cargo's scene, unless another is named. Its languages are known by their codes."""
    contents = json.loads((cargo / CONTENTS).read_bytes())
    for name in contents["plugins"]:
        load_plugin(cargo / "plugins" / name)
    own = {path.stem: str(path) for path in cargo.glob("*.po")}
    language = language or contents["language"]
    return Bridge(load_scene(scene or cargo / SCENE, seed, language=own.get(language, language)), seat, own)
