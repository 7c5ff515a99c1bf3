"""The work that the brains have done on one hand, so that a later turn need not do it again."""

from collections.abc import Callable, Hashable
from typing import Any, Self, TypeVar

T = TypeVar("T")

MOST_NOTES = 800  # a long hand makes about 200. It bounds them under a director that never ends one


class Notes:
    """Results by the function and arguments that made them. They save time, and never change a decision.

    A world keeps one for all its seats, and clears it after each hand. It holds nothing of any hole cards.
    """

    def __init__(self) -> None:
        self.kept: dict[Hashable, Any] = {}

    def once(self, make: Callable[..., T], *arguments: Hashable) -> T:
        """`make(*arguments)`, which is only called if it has not been before."""
        key = make, *arguments
        made: T | None = self.kept.get(key)
        return self.keep(key, make(*arguments)) if made is None else made

    def keep(self, key: Hashable, made: T) -> T:
        """Note a result, and return the one that is noted under that key."""
        if len(self.kept) >= MOST_NOTES:
            self.kept.clear()
        first: T = self.kept.setdefault(key, made)
        return first

    def clear(self) -> None:
        self.kept.clear()

    def __deepcopy__(self, _: object) -> Self:
        return self
