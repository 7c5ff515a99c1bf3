"""Counting a strategy's failures, instead of logging a traceback for each."""

import traceback
from dataclasses import dataclass

from poker_ai.game.bus import Failure


@dataclass(slots=True)
class Faults:
    """Counts one player's exceptions and invalid answers, and keeps the details of the first."""

    count: int = 0
    first: str | None = None
    first_traceback: str | None = None

    def note(self, failure: Failure) -> None:
        if not self.count:
            self.first = failure.message
            if failure.exception is not None:
                self.first_traceback = "".join(traceback.format_exception(failure.exception))
        self.count += 1

    def add(self, other: "Faults") -> None:
        if not self.count:
            self.first, self.first_traceback = other.first, other.first_traceback
        self.count += other.count
