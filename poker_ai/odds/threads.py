"""Sharing work among threads, in pieces small enough that Ctrl-C stops it promptly."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from poker_ai.errors import EquityError, quote

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_THREADS = 1024


def whole_number(value: object, name: str, most: int) -> int:
    """Check that `value` is a whole number from 1 to `most`, and return it. A float like `1e6` is
    accepted.
    """
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if not isinstance(value, bool) and hasattr(value, "__index__") and 1 <= value.__index__() <= most:
        return int(value.__index__())
    raise EquityError(f"{name} must be a whole number from 1 to {most:,}, not {quote(value)}.")


def in_order(work: Callable[[Job], Result], jobs: Iterable[Job], threads: int) -> Iterator[Result]:
    """Each job's result, in the order of the jobs, so that sums do not depend on the threads."""
    if threads == 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

    threads = min(threads, os.cpu_count() or threads)  # more would only make Ctrl-C wait for them all
    pool = ThreadPoolExecutor(threads, thread_name_prefix="poker-ai-equity")
    pending: deque[Future[Result]] = deque()
    try:
        for job in jobs:
            pending.append(pool.submit(work, job))
            if len(pending) > 3 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
