"""Handing blocks to an executor: this process, local processes, or a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait as wait_for_sentinels
from multiprocessing.synchronize import Event
from typing import Any

from poker_ai.arena.block import BlockResult, play_block
from poker_ai.arena.plan import Plan
from poker_ai.brains.plugins import run_plugin
from poker_ai.errors import PokerError, SceneError, StrategyError, quote

Collect = Callable[[BlockResult], None]

BLOCKS_AHEAD = 4  # for each worker: enough that none waits, and few enough that memory stays flat
SECONDS_TO_STOP = 2.0  # for workers to hand in their part-played blocks after Ctrl-C
SECONDS_TO_CONNECT = 10
UNKNOWN_WORKERS = 16
MAX_WINDOWS_WORKERS = 61

_plugin_lock = threading.Lock()
_plugins_run: tuple[tuple[str, str], ...] = ()
_stop: Event | None = None  # in a local worker process


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_plugins(plugins: tuple[tuple[str, str], ...], *, again: bool = False) -> None:
    """Run these plug-ins, unless they are the ones that this process ran last."""
    global _plugins_run
    with _plugin_lock:
        if again or plugins != _plugins_run:
            _plugins_run = ()
            for source, filename in plugins:
                run_plugin(source, filename)
            _plugins_run = plugins


def work(plan: Plan, number: int) -> BlockResult:
    """What a worker does with a block."""
    run_plugins(plan.plugins)
    try:
        return play_block(plan, number, bool if _stop is None else _stop.is_set)
    except SceneError as failure:  # the caller has accepted these props
        raise StrategyError(f"On a worker: {failure} Register it in a file, given as a plug-in.") from None


def play_here(plan: Plan, collect: Collect) -> None:
    for number in range(plan.blocks):
        block = play_block(plan, number)
        collect(block)
        if block.interrupted:
            raise KeyboardInterrupt


def play_on(
    executor: Executor,
    plan: Plan,
    collect: Collect,
    workers: int = UNKNOWN_WORKERS,
    stop: Event | None = None,
) -> None:
    """Collect the blocks in order. After Ctrl-C, collect whatever has been played, and raise it again."""
    numbers = iter(range(plan.blocks))
    pending: deque[Future[BlockResult]] = deque()
    try:
        while True:
            for number in islice(numbers, BLOCKS_AHEAD * workers - len(pending)):
                pending.append(executor.submit(work, plan, number))
            if not pending:
                return
            while not wait(
                [pending[0]], timeout=0.5
            ).done:  # an endless wait cannot be interrupted on Windows
                if pending[0].cancelled():
                    raise CancelledError
            collect(pending.popleft().result())
    except KeyboardInterrupt:
        if stop is not None:
            stop.set()
            with suppress(KeyboardInterrupt):
                wait(pending, timeout=SECONDS_TO_STOP)
        for future in pending:
            if future.done() and not future.cancelled() and not future.exception():
                collect(future.result())
        raise
    except BrokenExecutor:
        raise PokerError(
            "A worker process died, perhaps in a strategy. --jobs 1 plays in this one."
        ) from None
    finally:
        if stop is None:
            for future in pending:
                future.cancel()


def play_in_processes(plan: Plan, collect: Collect, jobs: int) -> None:
    # A forked worker starts at once, and knows the strategies that the caller has registered.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    jobs = min(jobs, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else jobs
    stop, others = context.Event(), set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (stop, sys.stdout is sys.stderr))
    try:
        play_on(pool, plan, collect, jobs, stop)
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:  # one may be stuck in a strategy
            worker.kill()
        raise
    finally:
        pool.shutdown()


def play_on_cluster(plan: Plan, collect: Collect, address: str, notify: Callable[[str], object]) -> None:
    with _client(address) as client:
        from distributed import KilledWorker

        threads = sum(client.nthreads().values())
        if not threads:
            notify(f"Waiting for a worker. Start one with: dask worker {address} --nthreads 1")
        try:
            play_on(client.get_executor(pure=False), plan, collect, max(threads, UNKNOWN_WORKERS))
        except KilledWorker:
            raise PokerError("One block has killed several workers in turn. See their logs.") from None
        except ImportError as failure:
            raise PokerError(f"{failure}. Install poker-ai-npc on the scheduler and each worker.") from None
        except (CancelledError, OSError):
            if client.status == "running":
                raise
            raise PokerError(f"The connection to the scheduler at {quote(address)} was lost.") from None


@contextmanager
def _client(address: str) -> Iterator[Any]:
    try:
        from distributed import Client
    except ImportError:
        raise PokerError('A cluster needs Dask: pip install "poker-ai-npc[cluster]"') from None
    if not address.strip():  # Dask would start a cluster of its own
        raise PokerError("The scheduler's address is empty. It reads like tcp://127.0.0.1:8786.")
    connect: Callable[..., Any] = Client
    try:
        client = connect(address, timeout=SECONDS_TO_CONNECT, set_as_default=False)
    except Exception as failure:
        raise PokerError(
            f"No Dask scheduler answers at {quote(address)} ({failure}). "
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from None
    dask_log = logging.getLogger("distributed.client")
    dask_log.addFilter(_has_no_traceback)
    try:
        with client:
            yield client
    finally:
        dask_log.removeFilter(_has_no_traceback)


def _has_no_traceback(record: logging.LogRecord) -> bool:
    """Dask logs several as it gives up on a scheduler, and they would bury the one line that matters."""
    return not record.exc_info


def _start_worker(stop: Event, print_to_stderr: bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C, and says when to stop
    if print_to_stderr:
        sys.stdout = sys.stderr
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait_for_sentinels([parent.sentinel])
        os._exit(1)
