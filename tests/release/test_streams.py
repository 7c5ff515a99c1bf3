import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from tests.release.streams import DIGESTS, GAMES, digest_of, stream_of


@pytest.mark.parametrize("game", GAMES)
def test_play_changes_only_on_purpose(game):
    assert digest_of(stream_of(game)) == json.loads(DIGESTS.read_text())[game]


EVERY_EVENT = """
from poker_ai import PokerAI, load_scene

for scene, level in ("saloon", "easy"), ("tournament", "hard"), ("heads_up", "expert"):
    world = load_scene(scene, seed=1)
    world.spawn("You", PokerAI(seat_ids=["you"], personality="pro", difficulty=level))
    world.bus.on("*", lambda name, event: print(ascii(event.to_wire())))
    for _ in range(15):
        world.bus.emit("poker.dealRequest")
"""


def test_another_processor_gives_every_figure_to_the_last_digit():
    def events(**settings):
        env = os.environ | {"PYTHONPATH": str(Path(__file__).resolve().parents[2])} | settings
        return subprocess.check_output([sys.executable, "-c", EVERY_EVENT], env=env, text=True).splitlines()

    extensions = np.show_config(mode="dicts")["SIMD Extensions"].get("found", [])
    older = {"NPY_DISABLE_CPU_FEATURES": " ".join(extensions), "OPENBLAS_CORETYPE": "Nehalem"}
    here = events(OPENBLAS_NUM_THREADS="1")
    assert events(**older, OPENBLAS_NUM_THREADS="2") == here
    assert sum("'probabilities'" in line for line in here) > 200
