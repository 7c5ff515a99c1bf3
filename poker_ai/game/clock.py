"""Game time, advanced so that play is the same at any frame rate.

A wait, such as a think time, seldom ends exactly when a frame does. So the clock stops at the end of the
wait, and whatever was waiting happens at that exact time. The rest of the frame is carried into the next
wait.
"""

from typing import NamedTuple, Protocol

DECIMALS = 6  # time is rounded to microseconds, so that it sums the same however frames divide it
MOST_SECONDS = 1e15
MOST_CARRIED = 1.0  # seconds. Without this cap, NPCs would rush to catch up after a long stall
# Seconds (one slow frame). More carried time than this is not charged to a person's turn clock, since it
# passed before the turn was visible.
MOST_CHARGED = 0.1


class Wait(NamedTuple):
    seconds: float
    on_a_person: bool = False
    overtime: bool = False  # the time is up, but the NPC's work needs more frames


class Timer(Protocol):
    def next_wait(self) -> Wait | None:
        """Return whichever of this timer's waits ends first, or None if it has none."""

    def pass_time(self, seconds: float) -> None:
        """Count down by `seconds`, emitting no events. The system's `update` acts on whatever falls due."""


def less(seconds: float, passed: float) -> float:
    """Return `seconds` minus `passed`, rounded to microseconds and never below 0."""
    return max(round(seconds - passed, DECIMALS), 0.0)


class GameClock:
    def __init__(self) -> None:
        self.carried = 0.0  # seconds of frame time that have not yet been applied to the timers
        self.timers: list[Timer] = []

    def next_wait(self) -> Wait | None:
        return min(filter(None, [timer.next_wait() for timer in self.timers]), default=None)

    def advance(self, dt: float) -> None:
        """Advance the timers by one frame's time, but no further than the end of the earliest wait."""
        if not dt:  # the game is paused
            return
        wait = self.next_wait()
        # Time stands still, or the extra frames would make play depend on the frame rate.
        if wait and wait.overtime:
            return
        carried = min(self.carried, MOST_CARRIED)
        if wait and wait.on_a_person and carried > MOST_CHARGED:
            carried = 0.0
        available = min(carried + dt, MOST_SECONDS)
        seconds = less(min(available, wait.seconds) if wait else available, 0)
        self.carried = available - seconds
        if seconds:
            for timer in self.timers:
                timer.pass_time(seconds)
