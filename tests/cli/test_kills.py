import json
import os
import signal
import subprocess
import sys

import pexpect
import pytest

from poker_ai.history import read_histories
from tests.tables import scene_of

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a kill there cannot be caught")

KILLER = """
import itertools, os, signal
from poker_ai import register_strategy
turns = itertools.count(1)

@register_strategy("killer")
def killer(available, context):
    if next(turns) == {turn}:
        os.killpg(0, signal.{name})
    return "fold"
"""
KILLED_AGAIN_AS_IT_SAVES = """
from poker_ai.history import HistoryWriter
HistoryWriter.flush = lambda self: signal.raise_signal(signal.SIGTERM)
"""
KILLED_AS_IT_COUNTS = """
from poker_ai.lab.intervals import Batches
add = Batches.add
Batches.add = lambda *given: (signal.raise_signal(signal.SIGTERM), add(*given))
"""
KILLED_ALONE = "os.killpg = lambda _, number: signal.raise_signal(number)"
RUN = ["run", "scene.json", "--save", "a.phhs", "--hands", "200"]
ARENA = ["arena", "killer", "always_raise", "--save", "a.phhs", "--hands", "1000000000", "--json"]


@pytest.fixture
def killed(tmp_path):
    """Run a command in a process group of its own, which a strategy signals on one of its turns."""

    def run(words, name="SIGTERM", *, turn=26, also="", ignoring=signal.SIGINT):
        scene = scene_of([50, 50], {"personality": "killer"}, resetStacks=True)
        (tmp_path / "scene.json").write_text(json.dumps(scene))
        (tmp_path / "killer.py").write_text(KILLER.format(name=name, turn=turn) + also)
        done = subprocess.run(
            [sys.executable, "-m", "poker_ai", *words, "--plugin", "killer.py"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            timeout=60,
            start_new_session=True,
            preexec_fn=lambda: start_ignoring(ignoring),
            check=False,
        )
        assert "Traceback" not in done.stderr
        assert not [name for name in os.listdir(tmp_path) if name.endswith(".part")]
        return done

    return run


def start_ignoring(number):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    signal.signal(number, signal.SIG_IGN)


def saved_hands(folder):
    return len(list(read_histories(folder / "a.phhs")))


@pytest.mark.parametrize(
    ("name", "also", "status"),
    [("SIGTERM", "", 143), ("SIGHUP", "", 129), ("SIGTERM", KILLED_AGAIN_AS_IT_SAVES, 143)],
    ids=["a kill", "a closed terminal", "two kills"],
)
def test_a_run_that_is_killed_saves_the_hands_so_far(killed, tmp_path, name, also, status):
    done = killed(RUN, name, also=also)
    assert done.returncode == status
    assert saved_hands(tmp_path) == done.stdout.count("─── Hand") > 0


def test_a_run_under_nohup_plays_on(killed, tmp_path):
    assert (killed(RUN, "SIGHUP", ignoring=signal.SIGHUP).returncode, saved_hands(tmp_path)) == (0, 200)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_an_arena_that_is_killed_reports_and_saves_even_a_part_of_a_block(killed, tmp_path, jobs):
    done = killed([*ARENA, "--jobs", jobs])
    assert done.returncode == 143
    assert saved_hands(tmp_path) == json.loads(done.stdout)["hands"] >= 24


@pytest.mark.slow
def test_a_worker_that_is_killed_alone_is_reported_as_dead(killed):
    done = killed([*ARENA, "--jobs", "2"], also=KILLED_ALONE)
    assert (done.returncode, "worker process died" in done.stderr) == (2, True)


def test_a_kill_waits_until_a_block_is_both_counted_and_saved(killed, tmp_path):
    done = killed([*ARENA, "--jobs", "1", "--block", "5"], turn=0, also=KILLED_AS_IT_COUNTS)
    assert (done.returncode, saved_hands(tmp_path), json.loads(done.stdout)["hands"]) == (143, 10, 10)


def test_a_probe_that_is_killed_reports_the_hands_so_far(killed):
    done = killed(["probe", "killer", "--jobs", "1", "--json"], turn=0, also=KILLED_AS_IT_COUNTS)
    [probe] = json.loads(done.stdout)["probes"]
    assert (done.returncode, probe["interrupted"], probe["hands"]) == (143, True, 2)


def test_an_arena_whose_terminal_closes_still_writes_its_report_and_its_plot(tmp_path):
    words = "-m poker_ai arena baseline random --hands 1000000000 --jobs 1 --json --plot a.svg"
    arena = pexpect.spawn(
        "sh",
        ["-c", f'exec "$0" {words} > report.json', sys.executable],
        cwd=tmp_path,
        env={**os.environ, "TERM": "xterm"},
        timeout=60,
        preexec_fn=lambda: start_ignoring(signal.SIGINT),
    )
    arena.expect("500/")
    arena.ptyproc.fileobj.close()
    arena.wait()
    assert json.loads((tmp_path / "report.json").read_text())["hands"] >= 500
    assert "</svg>" in (tmp_path / "a.svg").read_text("utf-8")
