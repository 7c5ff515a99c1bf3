"""Handing blocks to an executor: this process, local processes, or a Dask cluster."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager
from functools import partial
from typing import Any

from poker_ai.brains.plugins import run_plugin
from poker_ai.brains.registry import restore_shipped_names
from poker_ai.errors import PokerError, SceneError, StrategyError, quote
from poker_ai.lab.arena.block import BlockResult, CashBlock
from poker_ai.lab.arena.plan import Plan
from poker_ai.lab.arena.sit_and_go import SitAndGoBlock
from poker_ai.lab.workers import WorkersLost, run_on_workers, told_to_stop

Collect = Callable[[BlockResult], None]

SECONDS_TO_CONNECT = 10
UNKNOWN_WORKERS = 16

_plugin_lock = threading.Lock()
_plugins_run: tuple[tuple[str, str], ...] = ()


def run_plugins(plugins: tuple[tuple[str, str], ...], *, again: bool = False) -> None:
    """Run these plug-ins, unless they are the ones that this process ran last."""
    global _plugins_run
    with _plugin_lock:
        if again or plugins != _plugins_run:
            # This is a worker, where an earlier arena's plug-ins may have replaced built-in names.
            if _plugins_run and not again:
                restore_shipped_names()
            _plugins_run = ()
            for source, filename in plugins:
                run_plugin(source, filename)
            _plugins_run = plugins


def play_block(plan: Plan, number: int, should_stop: Callable[[], bool] = bool) -> BlockResult:
    return (SitAndGoBlock if plan.payouts else CashBlock)(plan, number).play(should_stop)


def work(plan: Plan, number: int) -> BlockResult:
    """Play one block on a worker, after running the plan's plug-ins there."""
    run_plugins(plan.plugins)
    try:
        return play_block(plan, number, told_to_stop)
    except SceneError as failure:  # the caller validated these props, so the worker must lack a strategy
        raise StrategyError(f"On a worker: {failure} Register it in a file, given as a plug-in.") from None


def play_here(plan: Plan, collect: Collect) -> None:
    for number in range(plan.blocks):
        block = play_block(plan, number)
        collect(block)
        if block.interrupted:
            raise KeyboardInterrupt


def play_on(plan: Plan, collect: Collect, jobs: int, executor: Executor | None = None) -> None:
    run_on_workers(partial(work, plan), range(plan.blocks), collect, jobs, executor)


def play_on_cluster(plan: Plan, collect: Collect, address: str, notify: Callable[[str], object]) -> None:
    with _client(address) as client:
        from distributed import KilledWorker

        threads = sum(client.nthreads().values())
        if not threads:
            notify(f"Waiting for a worker. Start one with: dask worker {address} --nthreads 1")
        canary = client.submit(int, pure=False)  # a restart or a lost connection cancels every future

        # After a restart, a result that was in transit neither arrives nor fails.
        def check_for_restart(_: int) -> None:
            if canary.cancelled():
                raise CancelledError

        try:
            jobs, pool = max(threads, UNKNOWN_WORKERS), client.get_executor(pure=False)
            run_on_workers(partial(work, plan), range(plan.blocks), collect, jobs, pool, check_for_restart)
        except KilledWorker:
            raise PokerError("One block has killed several workers in turn. See their logs.") from None
        except ImportError as failure:
            raise PokerError(f"{failure}. Install poker-ai-npc on the scheduler and each worker.") from None
        except (WorkersLost, OSError):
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
    """Filter out the tracebacks that Dask logs on losing a scheduler, which would bury our own message."""
    return not record.exc_info
