"""A strategy that thinks in steps: a generator that yields between them, and returns its answer."""

from collections.abc import Callable, Generator
from inspect import isgeneratorfunction
from typing import Any, TypeVar

T = TypeVar("T")
Steps = Generator[object, None, T]


def thinks_in_steps(strategy: object) -> bool:
    return isgeneratorfunction(strategy) or isgeneratorfunction(type(strategy).__call__)


def steps_of(strategy: Callable[..., Any], *arguments: object) -> Steps[object]:
    """Run any strategy as a generator. The strategy is not called until the first step."""
    said = strategy(*arguments)
    return (yield from said) if isinstance(said, Generator) else said


def at_once(steps: Steps[T]) -> T:
    """Run a generator to its end, and return its result."""
    while True:
        try:
            next(steps)
        except StopIteration as finished:
            answer: T = finished.value
            return answer
