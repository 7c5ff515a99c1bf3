"""The examples that put the brain, or the whole table, in another engine."""

import json
import logging
import os
import runpy
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
NODE = shutil.which("node")
needs_node = pytest.mark.skipif(NODE is None, reason="Node is not installed")


def node_client(*words, command=None):
    command = command or shutil.which("poker-ai", path=sysconfig.get_path("scripts")) or "poker-ai"
    return subprocess.run(
        [NODE, EXAMPLES / "node_client.js", *words],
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
    assert (ran.returncode, ran.stderr) == (0, "")
    assert ran.stdout.splitlines()[-1] in ("Standings: you, npc", "Standings: npc, you")


@needs_node
def test_node_client_says_why_the_bridge_did_not_start(tmp_path):
    no_scene, no_command = node_client("salon"), node_client(command=str(tmp_path / "absent"))
    assert (no_scene.returncode, no_command.returncode) == (1, 1)
    assert 'Did you mean "saloon"?' in no_scene.stderr
    assert "Cannot start" in no_command.stderr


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
