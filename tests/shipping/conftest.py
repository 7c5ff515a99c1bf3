import json

import pytest

MARKUP = "<img src=x onerror=alert(1)>"

PLUGIN = """
from pathlib import Path

import helper
import poker_ai

MOVE = (Path(__file__).parent / "lore" / "move.txt").read_text()
poker_ai.register_strategy("stubborn", lambda available, context: helper.answer(MOVE))
"""
CATALOGUE = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n\nmsgctxt "action"\nmsgid "fold"\nmsgstr "se coucher"\n'


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """The words that bundle a game's own files: a scene, a voice, a plug-in with company, a language."""
    home = tmp_path_factory.mktemp("my game")
    seats = [
        {"id": "a", "name": MARKUP, "stack": 200},
        {"id": "b", "stack": 200},
        {"id": "you", "name": "You", "stack": 200},
    ]
    entities = {
        "Table": {"components": {"PokerBetting": {"seats": seats}}},
        "A": {"components": {"PokerAI": {"seatIds": ["a"], "personality": "stubborn", "voice": "a.toml"}}},
        "B": {"components": {"PokerAI": {"seatIds": ["b"], "personality": "calling_station"}}},
    }
    (home / "lore").mkdir()
    for name, text in {
        "scene.json": json.dumps({"name": "<b>Bar</b>", "entities": entities}),
        "a.toml": 'talkative = 1\n[talk.greeting]\nnew = ["<script>alert(2)</script>"]',
        "my-plugin.py": PLUGIN,
        "helper.py": "import fractions\n\ndef answer(move):\n    return move * int(fractions.Fraction(1))\n",
        "secret.py": "",
        "lore/move.txt": "call",
        "fr.po": CATALOGUE,
    }.items():
        (home / name).write_text(text, encoding="utf-8")
    words = [home / "scene.json", "--plugin", home / "my-plugin.py", "--data", home / "lore"]
    return [*words, "--language", "en", "--language", home / "fr.po"]
