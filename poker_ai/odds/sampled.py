"""Equity by sampling."""

import numpy as np

from poker_ai import kernel
from poker_ai.kernel.layout import BLOCK_TRIALS, Doubles, Integers, Sampling
from poker_ai.odds.crowded import chance_of_fitting, sample_crowded
from poker_ai.odds.question import Contender, EquityQuestion
from poker_ai.odds.threads import in_order

# A job deals about this many hands, which takes about 5 ms on AVX2 and 50 ms in portable C. The slower NumPy
# twin gets smaller jobs.
_HANDS_PER_JOB = 1 << 21
_TWIN_SLOWDOWN = 32
# When independent draws from the ranges avoid a clash less often than this, redrawing costs more than the
# weighted sampling of `crowded.py`.
_LEAST_CHANCE_OF_FITTING = 1 / 400
_FITS_WELL = 0.1
# Seconds to draw one hand in the kernel, and one in `crowded.py`, as measured on one core.
_SECONDS_TO_DRAW, _SECONDS_TO_DRAW_CROWDED = 1e-8, 1e-5


def sampled_equity(question: EquityQuestion, trials: int, seed: int, threads: int) -> tuple[Doubles, float]:
    """Return [seat, (wins, ties, equity)], and the largest standard error of an equity."""
    hands = [seat for seat in question.seats if len(seat.holdings) == 1]
    ranges = [seat for seat in question.seats[len(hands) :] if not seat.random]
    sampling = Sampling(
        question.board,
        question.dead,
        hands=b"".join([seat.cards.tobytes() for seat in hands]),
        sizes=np.array([len(seat.holdings) for seat in ranges], np.int64),
        combos=np.concatenate([kernel.HOLDINGS[:0], *(seat.cards for seat in ranges)]),
        weights=np.concatenate([np.empty(0), *(seat.weights for seat in ranges)]),
        players=len(question.seats),
        seed=seed,
    )
    fitting = _least_chance_of_fitting(ranges)
    if fitting < _FITS_WELL:
        fitting = chance_of_fitting(ranges)
    finishes = _finishes(sampling, trials, threads, fitting) if fitting > _LEAST_CHANCE_OF_FITTING else None
    if finishes is None:
        return sample_crowded(sampling, ranges, trials, threads)

    often, share = finishes / trials, 1 / np.arange(1, sampling.players + 1)
    equities = (often * share).sum(axis=1)
    variance = max(float(((often * share**2).sum(axis=1) - equities**2).max()), 0.0)
    results = np.array([often[:, 0], finishes[:, 1:].sum(axis=1) / trials, equities])
    return results.T, (variance / max(trials - 1, 1)) ** 0.5


def sampled_seconds(question: EquityQuestion, trials: int) -> float:
    """Estimate how many seconds `sampled_equity` would take on one core, from the question's size alone."""
    ranges = [seat for seat in question.seats if len(seat.holdings) > 1 and not seat.random]
    fitting = chance_of_fitting(ranges)
    if fitting > _LEAST_CHANCE_OF_FITTING:
        return trials * (len(question.seats) + len(ranges) / fitting) * _SECONDS_TO_DRAW
    return trials * len(ranges) * _SECONDS_TO_DRAW_CROWDED


def _least_chance_of_fitting(ranges: list[Contender]) -> float:
    """Return a quick lower bound on `chance_of_fitting`: 1 minus the expected number of shared cards."""
    if len(ranges) < 2:
        return 1.0
    held = np.array([np.bincount(s.cards.ravel(), s.weights.repeat(2), 52) / s.weights.sum() for s in ranges])
    return 1 - float((held.sum(axis=0) ** 2 - (held**2).sum(axis=0)).sum()) / 2


def _finishes(sampling: Sampling, trials: int, threads: int, fitting: float) -> "Integers | None":
    path = kernel.active()
    hands_per_job = _HANDS_PER_JOB * fitting / (_TWIN_SLOWDOWN if path.name == "numpy" else 1)
    blocks = -(-trials // BLOCK_TRIALS)
    rounds = -(-trials * sampling.players // int(hands_per_job * threads))
    jobs = min(blocks, rounds * threads)  # as many for each thread, so that all finish together

    def play(job: int) -> "Integers | None":
        first, end = blocks * job // jobs, blocks * (job + 1) // jobs
        return path.sample(sampling, first, min(trials, end * BLOCK_TRIALS) - first * BLOCK_TRIALS)

    total = np.zeros((sampling.players, sampling.players), np.int64)
    for finishes in in_order(play, range(jobs), min(threads, jobs)):
        if finishes is None:
            return None
        total += finishes
    return total
