"""Worker processes on this machine, which neither hang their parent nor outlive it."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from itertools import islice
from multiprocessing.connection import wait as wait_for_sentinels
from multiprocessing.synchronize import Event
from typing import Any, TypeVar

from poker_ai.errors import PokerError

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")

TASKS_AHEAD = 4  # for each worker: enough that none waits, and few enough that memory stays flat
MAX_WINDOWS_WORKERS = 61
WORKER_DIED = "A worker process died, perhaps in a strategy. --jobs 1 plays in this one."

_stop: Event | None = None  # in a worker


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def told_to_stop() -> bool:
    """In a worker, whether the parent wants whatever has been played so far."""
    return _stop is not None and _stop.is_set()


def wait_for(future: Future[Any]) -> None:
    while not wait([future], timeout=0.5).done:  # an endless wait cannot be interrupted on Windows
        if future.cancelled():
            raise CancelledError


@contextmanager
def local_processes(jobs: int) -> Iterator[tuple[ProcessPoolExecutor, Event]]:
    """A pool, and the flag that its workers read with `told_to_stop`."""
    # A forked worker starts at once, and knows the strategies that the caller has registered.
    context: Any = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    jobs = min(jobs, MAX_WINDOWS_WORKERS) if sys.platform == "win32" else jobs
    stop, others = context.Event(), set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (stop, sys.stdout is sys.stderr))
    try:
        yield pool, stop
    except BaseException:
        for worker in set(multiprocessing.active_children()) - others:  # one may be stuck in a strategy
            worker.kill()
        raise
    finally:
        pool.shutdown()


def map_in_processes(
    work: Callable[[Task], Outcome], tasks: Iterable[Task], jobs: int
) -> Generator[Outcome, None, None]:
    """Each task's result, in order. Closing the generator ends the workers."""
    tasks = iter(tasks)
    pending: deque[Future[Outcome]] = deque()
    try:
        with local_processes(jobs) as (pool, _):
            while True:
                pending += [pool.submit(work, t) for t in islice(tasks, TASKS_AHEAD * jobs - len(pending))]
                if not pending:
                    return
                wait_for(pending[0])
                yield pending.popleft().result()
    except BrokenExecutor:
        raise PokerError(WORKER_DIED) from None


def _start_worker(stop: Event, print_to_stderr: bool) -> None:
    global _stop
    _stop = stop
    if print_to_stderr:
        sys.stdout = sys.stderr
    obey_parent()


def obey_parent() -> None:
    """In a worker: leave Ctrl-C to the parent, which says when to stop, and end if the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        wait_for_sentinels([parent.sentinel])
        os._exit(1)
