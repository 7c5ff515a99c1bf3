"""Where a table is in its blind schedule."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from poker_ai.game.clock import DECIMALS, MOST_SECONDS, less
from poker_ai.game.director.props import BlindLevel


class LevelNow(NamedTuple):
    """A blind level's number, from 1, and the hands or seconds left in it. The last level never ends."""

    number: int
    hands_left: int | None = None
    seconds_left: float | None = None


@dataclass(slots=True)
class LevelClock:
    seconds: float = 0.0  # since the first deal
    # The hand count and time at which each level ended.
    ends: list[tuple[int, float]] = field(default_factory=list)
    announced: int = 0

    def tick(self, dt: float) -> None:
        self.seconds = round(min(self.seconds + dt, MOST_SECONDS), DECIMALS)

    def level_now(self, schedule: Sequence[BlindLevel], hands_before: int) -> LevelNow:
        """Return the level for a hand dealt now. A timed level ends on time, even in the middle of a hand."""
        hands, seconds = 0, 0.0  # the running totals at which the previous level ended
        for place, level in enumerate(schedule[:-1]):
            hands, seconds = hands + (level.hands or 0), seconds + (level.seconds or 0)
            if level.hands and hands_before < hands:
                return LevelNow(place + 1, hands_left=hands - hands_before)
            if level.seconds and (left := less(seconds, self.seconds)):
                return LevelNow(place + 1, seconds_left=left)
            if place == len(self.ends):
                self.ends.append((hands_before, self.seconds))
            if level.hands:
                seconds = self.ends[place][1]
            else:
                hands = self.ends[place][0]
        return LevelNow(len(schedule))
