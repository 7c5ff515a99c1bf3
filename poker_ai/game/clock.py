"""Game time, moved on so that the frame rate changes nothing.

A wait, such as a think time, seldom ends just as a frame does. So the clock stops at the end of the wait, and
what follows from it happens at that very time. The rest of the frame is carried into the next wait.
"""

from typing import NamedTuple, Protocol

DECIMALS = 6  # time is counted in whole microseconds, so that it adds up alike however it is divided
MOST_SECONDS = 1e15
MOST_CARRIED = 1.0  # seconds. After a long stall the NPCs would otherwise rush to make all of it up
MOST_CHARGED = 0.1  # seconds, a slow frame. Anything longer passed before a person could see his turn


class Wait(NamedTuple):
    seconds: float
    on_a_person: bool = False
    overtime: bool = False  # its time is up, but its work needs more frames


class Timer(Protocol):
    def next_wait(self) -> Wait | None:
        """The one that ends first, of those that it is running."""

    def pass_time(self, seconds: float) -> None:
        """Count them off, and send nothing. What falls due is done in the system's `update`."""


def less(seconds: float, passed: float) -> float:
    """What is left of a wait."""
    return max(round(seconds - passed, DECIMALS), 0.0)


class GameClock:
    def __init__(self) -> None:
        self.carried = 0.0  # seconds that have passed in frames, and not yet at the table
        self.timers: list[Timer] = []

    def next_wait(self) -> Wait | None:
        return min(filter(None, [timer.next_wait() for timer in self.timers]), default=None)

    def advance(self, dt: float) -> None:
        """Let a frame pass, as far as the end of the first wait."""
        if not dt:  # the game is paused
            return
        wait = self.next_wait()
        if wait and wait.overtime:  # how many seconds those frames take depends on the frame rate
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
