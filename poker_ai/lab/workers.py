"""Running tasks on a caller's executor, or on local processes that neither hang nor outlive their parent."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager, suppress
from itertools import islice
from multiprocessing.connection import wait as wait_for_sentinels
from typing import Any, NamedTuple, TypeVar

from poker_ai.errors import PokerError
from poker_ai.lab.interrupts import KILLS, PATIENCE

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASKS_AHEAD = 4  # for each worker: enough that none waits, and few enough that memory stays flat
MAX_WINDOWS_WORKERS = 61
SECONDS_TO_STOP = 2.0  # for workers to hand in their part-played tasks after Ctrl-C
_POLL_SECONDS = 0.25  # an endless wait cannot be interrupted on Windows
_DIED = "A worker process died, perhaps in a strategy. --jobs 1 plays in this one."
_DROPPED = "The workers dropped their tasks, as they do when a cluster restarts."

# A worker shares this memory with its parent. It has no lock, since a killed worker could leave one held.
_stop: Any = None
_counts: Any = None


class WorkersLost(PokerError):
    """Workers died or dropped their tasks. What they had finished has been collected."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def told_to_stop() -> bool:
    """In a worker, whether the parent wants whatever has been played so far."""
    return _stop is not None and bool(_stop.value)


def report_count(job: int, count: int) -> None:
    """In a local worker, record one job's progress. The parent passes the sum over jobs to `meanwhile`."""
    _counts[job] = count


def run_on_workers(
    work: Callable[[Task], Outcome],
    tasks: Iterable[Task],
    collect: Callable[[Outcome], object],
    jobs: int,
    executor: Executor | None = None,
    meanwhile: Callable[[int], object] = lambda count: None,
) -> None:
    """Collect each task's outcome, in order, from `executor` or else from `jobs` local processes.

    After Ctrl-C or the loss of the workers, collect whatever is finished, and then raise.
    """
    tasks = iter(tasks)
    pending: deque[Future[Outcome]] = deque()
    with _workers(jobs, executor) as (pool, stop, counts, check):
        try:
            while True:
                for task in islice(tasks, TASKS_AHEAD * jobs - len(pending)):
                    pending.append(pool.submit(work, task))
                if not pending:
                    return
                wait([pending[0]], _POLL_SECONDS)
                if pending[0].done():
                    collect(pending.popleft().result())
                else:
                    check()
                meanwhile(sum(counts))
        except (KeyboardInterrupt, BrokenExecutor, CancelledError) as cause:
            if stop is not None:
                stop.value = True
                with suppress(KeyboardInterrupt):
                    wait(pending, SECONDS_TO_STOP)
            for future in pending:
                if future.done() and not future.cancelled() and not future.exception():
                    collect(future.result())
            if isinstance(cause, KeyboardInterrupt):
                raise
            raise WorkersLost(_DIED if isinstance(cause, BrokenExecutor) else _DROPPED) from None
        finally:
            for future in pending if executor else ():
                future.cancel()


class _Workers(NamedTuple):
    """An executor. Only local processes have a stop flag, progress counts and a check that they live."""

    pool: Executor
    stop: Any = None
    counts: Any = ()
    check: Callable[[], None] = lambda: None


@contextmanager
def _workers(jobs: int, executor: Executor | None) -> Iterator[_Workers]:
    if executor is not None:
        yield _Workers(executor)
        return
    # A forked worker starts at once, and knows the strategies that the caller has registered.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    stop, counts = context.RawValue("b"), context.RawArray("q", jobs)
    jobs = min(jobs, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else jobs
    pool: Any = ProcessPoolExecutor(jobs, context, _start_worker, (stop, counts, sys.stdout is sys.stderr))

    # If a worker dies half way through sending a result, the pool waits for the rest for ever. It has no
    # public way to notice that, or to end the wait.
    def check() -> None:
        if wait_for_sentinels([worker.sentinel for worker in pool._processes.values()], 0):
            raise BrokenExecutor

    with pool:
        try:
            yield _Workers(pool, stop, counts, check)
        except BaseException:
            for worker in pool._processes.values():  # one may be stuck in a strategy
                worker.kill()
            pool._result_queue._writer.close()
            raise


def _start_worker(stop: Any, counts: Any, print_to_stderr: bool) -> None:
    """Set a worker up to ignore Ctrl-C, which the parent handles, and to exit if the parent dies."""
    global _stop, _counts
    _stop, _counts = stop, counts
    if print_to_stderr:
        sys.stdout = sys.stderr
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # A kill signal often goes to the whole process group, so delay it to let the worker return results.
        # It must not be ignored, since a broken pool kills its workers and then waits for them.
        for number in KILLS:
            signal.signal(number, lambda *_: signal.alarm(round(PATIENCE)))
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait_for_sentinels([parent.sentinel])
        os._exit(1)
