"""A cache of the brains' work on one hand, so that a later turn need not repeat it."""

from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar

T = TypeVar("T")

MOST_NOTES = 800  # a long hand makes about 200. The limit is for a director that never ends a hand


class Notes:
    """A cache of results, keyed by function and arguments. It never changes a decision.

    A world keeps one for all its seats, and clears it after each hand. Nothing in it depends on hole cards.
    """

    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}

    def once(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(*arguments)`, from the cache if it is there."""
        key = make, *arguments
        made: T | None = self.kept.get(key)
        return self.keep(key, make(*arguments)) if made is None else made

    def keep(self, key: Hashable, made: T) -> T:
        """Cache a result unless the key already has one, and return the cached result."""
        if len(self.kept) >= MOST_NOTES:
            self.kept.clear()
        first: T = self.kept.setdefault(key, made)
        return first

    def clear(self) -> None:
        self.kept.clear()

    def __deepcopy__(self, _: object) -> Self:
        return self
