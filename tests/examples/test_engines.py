"""The examples that put the brain, or the whole table, in another engine."""

import json
import logging
import os
import re
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

from poker_ai.bridge import SEED_WARNING

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NODE = shutil.which("node")
needs_node = pytest.mark.skipif(NODE is None, reason="Node is not installed")


# More than a pipe holds, both in the log and in the save.
NOISY_PLUGIN = """
import poker_ai

@poker_ai.register_strategy("noisy")
def noisy(available, context):
    print("noise " * 4000)
    context.state["hoard"] = "♠" * 50_000
    return context.rng.choice(["call", "raise"])
"""


def node_client(*words, command=None):
    return run_client([NODE, EXAMPLES / "node_client.js"], *words, command=command)


def run_client(client, *words, command=None):
    command = command or shutil.which("poker-ai", path=sysconfig.get_path("scripts")) or "poker-ai"
    return subprocess.run(
        [*client, *words],
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "POKER_AI": command},
        timeout=120,
        check=False,
    )


@needs_node
def test_node_client_plays_a_match_to_its_end():
    ran = node_client()
    assert (ran.returncode, ran.stderr) == (0, "")
    *hands, standings = ran.stdout.splitlines()
    assert [line.split(":")[0] for line in hands] == [f"Hand {n + 1}" for n in range(len(hands))]
    assert sorted(standings.removeprefix("Standings: ").split(", ")) == [
        *(f"npc{n}" for n in range(7)),
        "you",
    ]


@needs_node
def test_node_client_waits_out_think_time_and_manual_pacing(tmp_path):
    seats = [{"id": "npc", "stack": 20}, {"id": "you", "stack": 20}]
    parts = {"PokerBetting": {"seats": seats, "pacing": "manual"}, "PokerAI": {"thinkTime": 1}}
    (tmp_path / "slow.json").write_text(json.dumps({"Table": {"components": parts}}))
    ran = node_client(tmp_path / "slow.json", "3")
    assert (ran.returncode, ran.stderr.strip()) == (0, SEED_WARNING)
    assert ran.stdout.splitlines()[-1] in ("Standings: you, npc", "Standings: npc, you")


@needs_node
def test_node_client_says_why_the_bridge_did_not_start(tmp_path):
    no_scene, no_command = node_client("salon"), node_client(command=str(tmp_path / "absent"))
    assert (no_scene.returncode, no_command.returncode) == (1, 1)
    assert 'Did you mean "saloon"?' in no_scene.stderr
    assert "Cannot start" in no_command.stderr


@pytest.fixture(scope="module", params=["godot", "dotnet"])
def engine(request, tmp_path_factory):
    """The command that runs an engine's example, from a copy, since both write beside their sources."""
    program = shutil.which(request.param)
    if program is None:
        pytest.skip(f"{request.param} is not installed")
    version = subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout
    release = tuple(int(number) for number in re.findall(r"\d+", version)[:2])
    if release < {"godot": (4, 6), "dotnet": (8, 0)}[request.param]:
        pytest.skip(f"{request.param} is older than the one that the example was written for")
    folder = shutil.copytree(EXAMPLES, tmp_path_factory.mktemp("engine") / "examples")
    if request.param == "godot":
        return [program, "--headless", "--no-header", "--path", folder / "godot", "-s", "play_hands.gd", "--"]
    build = [program, "build", folder / "csharp", "--output", folder / "built", "--disable-build-servers"]
    subprocess.run(build, check=True, timeout=300)
    return [program, folder / "built" / "PlayHands.dll"]


def test_engine_plays_on_from_a_large_save_while_the_log_floods(engine, tmp_path):
    seats = [{"id": id, "stack": 200} for id in ("Zoë", "npc", "you")]
    brain = {"seatIds": ["Zoë", "npc"], "personality": "noisy", "thinkTime": 0.3}
    parts = {"PokerBetting": {"seats": seats, "pacing": "manual", "resetStacks": True}, "PokerAI": brain}
    (tmp_path / "a bar.json").write_text(json.dumps({"Table": {"components": parts}}))
    (tmp_path / "noisy.py").write_text(NOISY_PLUGIN, encoding="utf-8")
    ran = run_client(engine, tmp_path / "a bar.json", "--seed", "1", "--plugin", tmp_path / "noisy.py")
    assert (ran.returncode, set(ran.stderr.split())) == (0, {"noise"})
    hands = ran.stdout.splitlines()
    assert len(hands) == 5
    assert hands[1:3] == hands[3:]
    assert "Zoë wins" in ran.stdout


def test_engine_says_why_the_bridge_did_not_start(engine, tmp_path):
    no_scene, no_command = run_client(engine, "salon"), run_client(engine, command=str(tmp_path / "absent"))
    assert (no_scene.returncode, no_command.returncode) == (1, 1)
    assert 'Did you mean "saloon"?' in no_scene.stderr
    assert "absent" in no_command.stderr


def test_godots_table_is_played_by_its_buttons(engine):
    if "play_hands.gd" not in engine:
        pytest.skip("only Godot has a table")
    shutil.copy(Path(__file__).with_name("click_the_table.gd"), engine[engine.index("--path") + 1])
    ran = run_client([*engine[:-2], "click_the_table.gd", "--"], "saloon")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert re.search(r"hint\n  I have .*(call \d+|check)\n.*next hand.*next hand", ran.stdout, re.S)


def test_pokerkit_takes_every_move_that_the_brains_make(capsys, caplog):
    pytest.importorskip("pokerkit")
    example = runpy.run_path(str(EXAMPLES / "pokerkit_director.py"))
    with caplog.at_level(logging.WARNING):
        example["main"](30)
    winnings = {id: int(chips) for id, chips in map(str.split, capsys.readouterr().out.splitlines())}
    assert sorted(winnings) == sorted(example["PLAYERS"])
    assert sum(winnings.values()) == 0
    assert any(winnings.values())
    assert not caplog.records
