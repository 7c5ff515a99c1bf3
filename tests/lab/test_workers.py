import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

from poker_ai.brains import registry
from poker_ai.errors import PokerError
from poker_ai.history import read_histories
from poker_ai.lab.arena import dispatch as workers
from poker_ai.lab.arena.run import run_arena
from poker_ai.lab.probe.run import run_probe

PLUGIN = """
import os
from poker_ai import register_strategy

@register_strategy("learner")
def learner(available, context):
    context.state["turns"] = context.state.get("turns", 0) + 1
    if context.state["turns"] == 3:
        raise RuntimeError("a slip")
    return "raise" if context.state["turns"] % 2 and context.rng() < 0.5 else "call"

register_strategy("crasher", lambda available, context: os._exit(1))
register_strategy("quitter", lambda available, context: exit())
"""
PLAYERS = ["learner", "baseline", "random"]
LOOPBACK = dict(
    host="127.0.0.1",
    dashboard_address=None,
    scheduler_kwargs={"dashboard_address": "127.0.0.1:0", "dashboard": False},
)


@pytest.fixture
def plugin(tmp_path, monkeypatch):
    monkeypatch.setattr(registry, "_registered", {})
    (tmp_path / "plugin.py").write_text(PLUGIN)
    return tmp_path / "plugin.py"


def test_processes_and_threads_give_the_same_result_and_hands_as_one_process(plugin, tmp_path):
    def play(name, **settings):
        result = run_arena(PLAYERS, 240, seed=5, plugins=[plugin], save=tmp_path / name, **settings)
        return result.to_wire(), result.curve, (tmp_path / name).read_bytes()

    alone = play("one.phhs")
    assert alone[0]["players"][0]["errors"] > 0
    assert play("three.phhs", jobs=3) == alone
    with ThreadPoolExecutor(2) as threads:
        assert play("threads.phhs", executor=threads) == alone


@pytest.mark.parametrize(("name", "message"), [("crasher", "worker process died"), ("quitter", "sys.exit")])
def test_a_strategy_that_ends_its_process_is_an_error_and_no_hang(plugin, name, message):
    with pytest.raises(PokerError, match=message):
        run_arena([name, "baseline"], 100, plugins=[plugin], jobs=2)


DIES_AS_IT_ANSWERS = """
import os
from multiprocessing.connection import Connection
from poker_ai.lab.workers import run_on_workers

def work(_):
    Connection._send = lambda pipe, message: (os.write(pipe.fileno(), message[:10]), os._exit(1))

run_on_workers(work, range(1), print, 2)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the workers must be forked")
def test_a_worker_that_dies_half_way_through_its_answer_is_an_error_and_no_hang():
    command = [sys.executable, "-c", DIES_AS_IT_ANSWERS]
    done = subprocess.run(command, capture_output=True, text=True, timeout=30, check=False)
    assert "worker process died" in done.stderr


def test_a_strategy_that_ends_its_process_does_not_hang_the_probe(plugin):
    with pytest.raises(PokerError, match="worker process died"):
        run_probe("crasher", 20, plugins=[plugin], jobs=2)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_rows_even_when_a_worker_is_stopped_part_way(plugin):
    settings = dict(hands=900, seed=5, block=3, plugins=[plugin])
    alone = run_arena(PLAYERS, **settings)
    with LocalCluster(n_workers=2, threads_per_worker=1, **LOOPBACK) as cluster:
        stopped_at = []

        def stop_a_worker(played, in_all):
            plugin.unlink(missing_ok=True)  # the workers get its text, and need no shared disk
            if played >= 90 and not stopped_at:
                stopped_at.append(played)
                os.kill(cluster.workers[0].pid, getattr(signal, "SIGKILL", signal.SIGTERM))

        spread = run_arena(PLAYERS, scheduler=cluster.scheduler_address, progress=stop_a_worker, **settings)
        assert stopped_at == [90]
        assert spread.to_wire() == alone.to_wire()
        registry.register_strategy("local", lambda available, context: "call")
        with pytest.raises(PokerError, match=r"On a worker.*plug-in"):
            run_arena(["local", "baseline"], 10, scheduler=cluster.scheduler_address)


@pytest.mark.slow
def test_a_cluster_that_restarts_gives_one_line_and_the_hands_so_far(tmp_path):
    with LocalCluster(n_workers=1, threads_per_worker=1, **LOOPBACK) as cluster, Client(cluster) as client:
        words = [sys.executable, "-m", "poker_ai", "arena", "baseline", "random", "--hands", "1000000000"]
        words += ["--block", "20", "--json", "--save", "a.phhs", "--scheduler", cluster.scheduler_address]
        arena = subprocess.Popen(words, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        try:
            # More blocks than the arena keeps under way, so it has collected some.
            while arena.poll() is None and cluster.scheduler.n_tasks < 100:
                time.sleep(0.05)
            client.restart()
            out, err = arena.communicate(timeout=60)
        finally:
            arena.kill()
    assert (arena.returncode, len(err.splitlines()), b"restarts" in err) == (2, 1, True), err
    assert json.loads(out)["hands"] == len(list(read_histories(tmp_path / "a.phhs"))) > 0


@pytest.mark.slow
@pytest.mark.parametrize(
    "mishap", [Client.restart, lambda c: c.loop.add_callback(c.scheduler_comm.comm.abort)]
)
def test_a_result_that_a_restart_or_a_new_connection_loses_is_not_waited_for(mishap, monkeypatch):
    lost = Future()
    give_up = threading.Timer(30, lost.set_exception, [TimeoutError()])

    class Losing(Executor):
        def __init__(self, client):
            self.client = client

        def submit(self, *_):
            mishap(self.client)
            return lost

    monkeypatch.setattr(Client, "get_executor", lambda client, **_: Losing(client))
    with LocalCluster(n_workers=0, **LOOPBACK) as cluster:
        give_up.start()
        with pytest.raises(PokerError, match=r"restarts|was lost"):
            run_arena(["baseline", "random"], 2, scheduler=cluster.scheduler_address)
        give_up.cancel()


def test_a_scheduler_that_is_not_there_is_a_clear_error(monkeypatch):
    monkeypatch.setattr(workers, "SECONDS_TO_CONNECT", 0.3)
    with socket.socket() as ours:  # bound, so that it is nobody else's, but not listening
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(PokerError, match="No Dask scheduler answers"):
            run_arena(["baseline", "random"], 10, scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")
