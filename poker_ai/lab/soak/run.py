"""The soak test: tables of every structure and size stay open for the whole run, so memory leaks show."""

import gc
import sys
import time
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from poker_ai.errors import PokerError
from poker_ai.files import MEGABYTE
from poker_ai.lab.soak.audit import Fault
from poker_ai.lab.soak.table import SoakTable
from poker_ai.lab.workers import WorkersLost, report_count, run_on_workers, told_to_stop
from poker_ai.models import Model
from poker_ai.table import MAX_SEATS, Structure

SHAPES = [(structure, seats) for seats in range(2, MAX_SEATS + 1) for structure in Structure]
ROUNDS = 100  # every table plays in each round, so both halves of a run do the same work
# The most memory that a process may gain in the second half of a run without counting as a leak.
# Leaking one object per hand exceeds this in a run of 100,000 hands.
MAX_BLOCKS_GAINED = 40_000
MAX_MEGABYTES_GAINED = 32


class MemoryUse(Model):
    """Blocks held by Python's allocator, and the process's peak resident size where the system gives it."""

    blocks: int
    peak_mb: float | None


class SoakReport(Model):
    """The counts and faults of a soak. The memory lists have an entry for each job."""

    hands: int = 0
    personality_hands: int = 0
    tables: int
    decisions: int = 0
    showdowns: int = 0
    side_pots: int = 0
    short_stacks: int = 0
    saves: int = 0
    tournaments: int = 0
    rebuys: int = 0
    mucks: int = 0
    timeouts: int = 0
    sat_out: int = 0
    peeks: int = 0
    swaps: int = 0
    adjustments: int = 0
    straddles: int = 0
    bomb_pots: int = 0
    seconds: float
    memory_halfway: list[MemoryUse]
    memory_at_end: list[MemoryUse]
    faults: list[str]


class _Booking(NamedTuple):
    structure: Structure
    seats: int
    personalities: bool
    hands: int


class _Outcome(NamedTuple):
    counts: Counter[str]
    halfway: MemoryUse
    end: MemoryUse
    faults: list[str]


def run_soak(
    hands: int,
    personality_hands: int | None = None,
    *,
    seed: int = 0,
    jobs: int = 1,
    progress: Callable[[int], object] = lambda played: None,
) -> SoakReport:
    """Play `hands` hands in all. A table stops at its first fault, and the others play on."""
    personality_hands = hands // 10 if personality_hands is None else personality_hands
    if hands < 1 or jobs < 1:
        raise PokerError(
            f"A soak takes 1 or more {'hands' if hands < 1 else 'jobs'}, not {min(hands, jobs)}."
        )
    if not 0 <= personality_hands <= hands:
        raise PokerError(f"The personalities can play 0 to {hands} of the hands, not {personality_hands}.")
    bookings = [
        _Booking(*shape, personalities, share)
        for personalities, total in ((True, personality_hands), (False, hands - personality_hands))
        for place, shape in enumerate(SHAPES)
        if (share := _share(total, place, len(SHAPES)))
    ]
    jobs, began = min(jobs, len(bookings)), time.perf_counter()
    faults: list[str] = []
    outcomes: list[_Outcome] = []
    try:
        if jobs == 1:
            outcomes.append(_play(seed, bookings, progress))
        else:
            work = partial(_work, seed, [bookings[job::jobs] for job in range(jobs)])
            run_on_workers(work, range(jobs), outcomes.append, jobs, meanwhile=progress)
    except WorkersLost:
        faults.append("a job's process died.")
    return SoakReport(
        **sum((outcome.counts for outcome in outcomes), Counter[str]()),
        tables=len(bookings),
        seconds=round(time.perf_counter() - began, 1),
        memory_halfway=[outcome.halfway for outcome in outcomes],
        memory_at_end=[outcome.end for outcome in outcomes],
        faults=faults + [fault for outcome in outcomes for fault in outcome.faults],
    )


def _share(total: int, place: int, places: int) -> int:
    """Return part number `place` of `total`, split into `places` nearly equal parts.

    Early parts are rounded up, so even a table with one hand to play has warmed up by the halfway mark.
    """
    start, end = (-(-total * n // places) for n in (place, place + 1))
    return end - start


def _play(seed: int, bookings: list[_Booking], progress: Callable[[int], object]) -> _Outcome:
    tables = [SoakTable(seed, b.structure, b.seats, personalities=b.personalities) for b in bookings]
    faults: dict[SoakTable, str] = {}
    played = 0
    for turn in range(ROUNDS):
        if turn == ROUNDS // 2:
            halfway = _memory_use()
        for table, booking in zip(tables, bookings, strict=True):
            try:
                for _ in range(0 if table in faults else _share(booking.hands, turn, ROUNDS)):
                    table.play_hand()
                    played += 1
            except Fault as fault:
                faults[table] = f"{table.name}, hand {table.counts['hands'] + 1}: {fault}."
            progress(played)
    end, counts = _memory_use(), Counter[str]()
    for table, booking in zip(tables, bookings, strict=True):
        counts += table.counts + Counter(personality_hands=table.counts["hands"] * booking.personalities)
    return _Outcome(counts, halfway, end, [*faults.values(), *_leaks(halfway, end)])


def _memory_use() -> MemoryUse:
    _empty_the_caches()
    gc.collect()
    peak = None
    if sys.platform != "win32":
        import resource

        unit = 1 if sys.platform == "darwin" else 1024
        peak = round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / MEGABYTE, 1)
    return MemoryUse(blocks=sys.getallocatedblocks(), peak_mb=peak)


def _empty_the_caches() -> None:
    """Clear the bounded caches. In a short run they are still filling, which would look like a leak."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("poker_ai.") else ():
            if hasattr(value, "cache_clear") and value.cache_info().maxsize:
                value.cache_clear()


def _leaks(halfway: MemoryUse, end: MemoryUse) -> list[str]:
    blocks, megabytes = end.blocks - halfway.blocks, (end.peak_mb or 0) - (halfway.peak_mb or 0)
    if blocks > MAX_BLOCKS_GAINED or megabytes > MAX_MEGABYTES_GAINED:
        return [f"memory grew by {blocks:,} blocks and {megabytes:.1f} MB in the second half of the run."]
    return []


def _work(seed: int, shares: list[list[_Booking]], job: int) -> _Outcome:
    def note(played: int) -> None:
        report_count(job, played)
        if told_to_stop():
            raise KeyboardInterrupt

    return _play(seed, shares[job], note)
