"""What a new process does once, it does while a scene loads and not in a frame."""

import subprocess
import sys

import pytest

WATCH = """
import sys
from poker_ai import PokerAI, load_scene, register_strategy
{setting}
table = {{"seats": [{{"id": id, "stack": 200}} for id in "abc"], "resetStacks": True}}
components = {{"PokerBetting": table, "PokerHUD": {{}}, "PokerAI": props}}
world = load_scene({{"Table": {{"components": components}}}}, seed=1)
streets = set()
world.bus.on("poker.board", lambda board: streets.add(board.street))
sys.addaudithook(lambda event, details: event == "open" and print(details[0]))
for _ in range(30):
    world.bus.emit("poker.dealRequest")
assert "river" in streets
"""
PLUG_IN = """
from poker_ai import policy
register_strategy("mine", lambda available, context: policy(available, context).decide())
props = {"personality": "mine"}
"""


@pytest.mark.parametrize(
    "setting", ["props = {}", "props = {'tells': True}", "props = {'personality': 'maniac'}", PLUG_IN]
)
def test_play_opens_no_module_and_no_table(setting):
    script = WATCH.format(setting=setting)
    played = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert (played.returncode, played.stderr, played.stdout) == (0, "", "")
