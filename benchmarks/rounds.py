"""Timing our code against a peer's, in alternating rounds of one run.

A machine's speed drifts, so a figure is the median over the rounds of each round's own ratio:

    report([compare("hand_strength", ours, theirs, peer="pkrbot", target=1.5)])

A side is a function of the round's number. It prepares that round's input, and returns the work to time.
The work returns how many things it did, or a `Timed` if it kept its own time in another process.
"""

import gc
import os
import platform
import statistics
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from poker_ai import kernel


class Timed(NamedTuple):
    things: float
    seconds: float


Side = Callable[[int], Callable[[], float | Timed]]


class Comparison(NamedTuple):
    name: str
    peer: str
    target: float | None
    ours: list[float]  # things a second, in each round
    theirs: list[float]

    @property
    def ratios(self) -> list[float]:
        return [ours / theirs for ours, theirs in zip(self.ours, self.theirs, strict=True)]

    @property
    def holds(self) -> bool:
        return self.target is None or statistics.median(self.ratios) >= self.target


def rate(side: Side, number: int) -> float:
    """Things a second, in one round."""
    work = side(number)
    gc.collect()
    start = time.perf_counter()
    done = work()
    seconds = time.perf_counter() - start
    return done.things / done.seconds if isinstance(done, Timed) else done / seconds


def compare(
    name: str, ours: Side, theirs: Side, *, peer: str, target: float | None = None, rounds: int = 11
) -> Comparison:
    """Round 0 only warms up. The sides take turns to go first."""
    sides: list[tuple[Side, list[float]]] = [(ours, []), (theirs, [])]
    for number in range(rounds + 1):
        for side, rates in sides[:: -1 if number % 2 else 1]:
            rates.append(rate(side, number))
    return Comparison(name, peer, target, sides[0][1][1:], sides[1][1][1:])


def per_second(rates: list[float]) -> str:
    middle = statistics.median(rates)
    return f"{middle / 1e6:,.1f} M/s" if middle >= 1e6 else f"{middle:,.0f}/s"


def report(comparisons: Iterable[Comparison]) -> bool:
    """Print each comparison as it comes, as a row of a Markdown table. Returns whether every target holds."""
    machine = f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}"
    print(f"{machine}, kernel {kernel.path()}\n")
    print("| Work | Ours | Peer | Ratio: median (range) | Target |\n|---|---|---|---|---|")
    all_hold = True
    for row in comparisons:
        ratio = f"{statistics.median(row.ratios):.2f}× ({min(row.ratios):.2f} to {max(row.ratios):.2f})"
        verdict = "" if row.target is None else f"{row.target:g}×: {'holds' if row.holds else 'MISSED'}"
        peer = f"{row.peer}, {per_second(row.theirs)}"
        print(f"| {row.name} | {per_second(row.ours)} | {peer} | {ratio} | {verdict} |", flush=True)
        all_hold &= row.holds
    return all_hold
