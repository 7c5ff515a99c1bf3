"""Spreading a long thought over several frames, with no thread.

A thought is made of pure functions whose results are cached. One that is out of time is simply abandoned,
and begun again in the next frame, when the caches take it straight to where it had got. So pausing can change
no result, and a save need hold nothing of it.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from time import perf_counter
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class _OutOfTime(BaseException):
    """No `Exception`, so that nothing on the way up takes it for a failure."""


@dataclass(slots=True)
class _Allowance:
    until: float
    progressed: bool = False


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


def pause_here() -> None:
    """Give up for this frame, if its time is spent and a step has been taken."""
    allowance = _allowance.get()
    if allowance and allowance.progressed and perf_counter() > allowance.until:
        raise _OutOfTime


def a_step(work: Callable[P, T]) -> Callable[P, T]:
    """Mark a function before which a thought may pause. It must be under a cache."""

    @wraps(work)
    def step(*args: P.args, **kwargs: P.kwargs) -> T:
        pause_here()
        result = work(*args, **kwargs)
        if allowance := _allowance.get():
            allowance.progressed = True
        return result

    return step


def work_on(thought: Callable[[], object], seconds: float) -> bool:
    """Take at least one step, and more until the time is up. Is the thought finished?"""
    token = _allowance.set(_Allowance(perf_counter() + seconds))
    try:
        thought()
    except _OutOfTime:
        return False
    finally:
        _allowance.reset(token)
    return True
