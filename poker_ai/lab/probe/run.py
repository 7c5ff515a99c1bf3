"""Measuring how much a strategy loses to an opponent who knows its policy."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from poker_ai.brains.plugins import read_plugin
from poker_ai.errors import PokerError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.game.npcs.props import PokerAI
from poker_ai.lab.arena.dispatch import run_plugins
from poker_ai.lab.entrants import Entrant, entrant_name, read_entrant
from poker_ai.lab.interrupts import defer_interrupts
from poker_ai.lab.intervals import Batches
from poker_ai.lab.probe.hand import ALL_IN, LEAST, SOURCES, STAKES, ProbedHand, Rules
from poker_ai.lab.probe.subject import Subject
from poker_ai.lab.workers import run_on_workers, usable_cores
from poker_ai.models import NUMBER, Model
from poker_ai.seeds import Seed, Stream, resolve_seed

PROBES = {
    "paper": Rules(first_street=2, sizes=(1.0, ALL_IN), swing=(1.9, 3.4, 2.1, 1.6)),
    "full": Rules(
        first_street=0, sizes=(LEAST, 0.33, 0.66, 1.0, 2.0, 4.0, 10.0, ALL_IN), swing=(1.2, 1.3, 1.25, 1.2)
    ),
}


class _Settings(Model):
    hands: Annotated[int, Field(ge=4, le=10**9), NUMBER]
    jobs: Annotated[int, Field(ge=1, le=1024), NUMBER] | None


class Rate(Model):
    """A win rate in thousandths of a big blind per hand, and half the width of its 95% interval."""

    mbb_per_hand: float
    ci95: float | None


class ProbeResult(Rate):
    """What a probe won from a strategy. The more it won, the more exploitable the strategy is.

    `mbb_per_hand` is the probe's win rate in thousandths of a big blind per hand, and `ci95` is half the
    width of its 95% interval.
    """

    probe: str
    """Which probe played: `paper` or `full`."""
    name: str
    """The player that was probed."""
    seed: Seed
    """The seed, with which the run can be repeated."""
    hands: int
    """How many hands were played."""
    sources: dict[str, Rate]
    """The win rate split by how the hands ended. The parts add up to `mbb_per_hand`."""
    interrupted: bool
    """Whether Ctrl-C stopped the run early."""


def run_probe(
    player: Entrant,
    hands: int = 2000,
    *,
    probe: str = "full",
    seed: Seed | None = None,
    difficulty: str | None = None,
    jobs: int | None = 1,
    plugins: Sequence[FilePath] = (),
    progress: Callable[[int, int], object] | None = None,
) -> ProbeResult:
    """Measure how much a strategy loses to an opponent who knows its policy.

    The game is heads-up no-limit, 200 big blinds deep, with memory off. After Ctrl-C the result so far is
    returned.

    Args:
        player: A registered name, a personality's file, or PokerAI props as a file, a dict or a `PokerAI`.
        hands: How many hands to play: at least 4, and rounded up to an even number.
        probe: `full` tries eight bet sizes on every street. `paper` checks and calls until the turn, and then
            tries a pot-sized bet and an all-in.
        seed: The seed of the cards and the decisions. None picks one at random.
        difficulty: The level to play at, if the player sets none.
        jobs: How many local processes to use. None uses one for each core.
        plugins: Python files to run first, which may register strategies.
        progress: Called with the hands played so far and the total.

    Returns:
        The probe's win rate, and where it came from.

    Raises:
        PokerError: A setting is invalid, or a worker process died.
        SceneError: The player's file or props cannot be used.
        StrategyError: The player or a plug-in cannot be found, or the strategy raised an exception.
    """
    settings = _Settings.read({"hands": hands, "jobs": jobs}, "probe")
    if probe not in list(PROBES):
        raise PokerError(f"There is no probe {quote(probe)}. {suggest(probe, PROBES)}")
    sources = tuple((read_plugin(path), str(path)) for path in plugins)
    run_plugins(sources)
    props = read_entrant(player, difficulty)
    seed = int.from_bytes(os.urandom(4)) if seed is None else resolve_seed(seed)
    pairs, batches, interrupted = -(-settings.hands // 2), Batches(len(SOURCES) + 1), False
    play = partial(play_pair, props.to_wire(), PROBES[probe], seed, sources)

    @defer_interrupts()
    def collect(won: list[int]) -> None:
        batches.add(2, [*won, sum(won)])
        if progress:
            progress(batches.size, 2 * pairs)

    jobs = settings.jobs or usable_cores()
    try:
        if jobs > 1:
            run_on_workers(play, range(pairs), collect, min(jobs, pairs))
        else:
            for number in range(pairs):
                collect(play(number))
    except KeyboardInterrupt:
        interrupted = True
    *parts, whole = (
        Rate(mbb_per_hand=float(batches.rate(column)), ci95=batches.half_width(column))
        for column in range(len(SOURCES) + 1)
    )
    return ProbeResult(
        **dict(whole),
        probe=probe,
        name=entrant_name(player, props),
        seed=seed,
        hands=batches.size,
        sources=dict(zip(SOURCES, parts, strict=True)),
        interrupted=interrupted,
    )


def play_pair(
    props: dict[str, Any], rules: Rules, seed: Seed, plugins: tuple[tuple[str, str], ...], number: int
) -> list[int]:
    """Play a hand from each seat. Return the probe's winnings by SOURCES, in thousandths of a big blind."""
    run_plugins(plugins)
    draws = Stream.of(seed, "strategy", number)
    subject = Subject(PokerAI.read(props, "probe"), STAKES.small_blind, STAKES.big_blind, draws)
    hands = [
        ProbedHand(subject, rules, Stream.of(seed, "probe", number, seat), bool(seat)).play()
        for seat in (0, 1)
    ]
    return [round(1000 * sum(won.get(source, 0) for won in hands) / STAKES.big_blind) for source in SOURCES]
