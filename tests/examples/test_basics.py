import ast
import json
import os
import subprocess
import sys
from pathlib import Path

from tests.tables import scene_of

EXAMPLES = Path(__file__).parents[2] / "examples"


def output_of(name):
    env = {**os.environ, "PYTHONUTF8": "1"}
    command = [sys.executable, EXAMPLES / name]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=env, timeout=120, check=True)
    assert "Traceback" not in done.stderr
    return done.stdout


def test_frame_loop_plays_its_hands_over_game_time():
    output = output_of("frame_loop.py")
    assert output.count("you are dealt") == output.count("the hand goes to") == 3
    assert float(output.strip().splitlines()[-1].split("s")[0]) > 4  # two hand delays


def test_plug_in_personality_gives_its_reasons():
    output = output_of("plugin_personality.py")
    assert "I like to press." in output and "beat me last time." in output


def test_plug_in_personality_loads_into_the_command(poker_ai_command, tmp_path):
    (tmp_path / "scene.json").write_text(json.dumps(scene_of([99, 99], {"personality": "bully"})))
    done = poker_ai_command(
        "run", "scene.json", "--hands", 4, "--seed", 1, "--plugin", EXAMPLES / "plugin_personality.py"
    )
    assert (done.returncode, "I like to press." in done.stdout, "Error" in done.stdout) == (0, True, False)


def test_own_director_finishes_every_round_with_its_chips():
    output = output_of("own_director.py")
    assert output.count("Flop") == 6 and " bet " in output
    assert sum(ast.literal_eval(output.split("Chips: ")[1]).values()) == 200
