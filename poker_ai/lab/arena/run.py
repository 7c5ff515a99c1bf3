"""Running an arena."""

import logging
import os
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from dataclasses import replace

from poker_ai.brains.plugins import read_plugin
from poker_ai.errors import HistoryError, PokerError, quote
from poker_ai.files import FilePath
from poker_ai.history import open_histories
from poker_ai.history.formatting import NO_POT_LIMIT
from poker_ai.lab.arena import dispatch as workers
from poker_ai.lab.arena.block import BlockResult
from poker_ai.lab.arena.plan import BIG_BLIND, Contest, Plan, Settings, default_block
from poker_ai.lab.arena.results import ArenaResult, Scoreboard
from poker_ai.lab.arena.sit_and_go import PrizeBoard, SitAndGoResult, usual_payouts
from poker_ai.lab.entrants import Entrant, entrant_name, read_entrant
from poker_ai.lab.interrupts import defer_interrupts
from poker_ai.lab.workers import usable_cores
from poker_ai.seeds import Seed, resolve_seed
from poker_ai.table import MAX_SEATS, Structure

log = logging.getLogger("poker_ai")


class ArenaCutShort(PokerError):
    """A worker, the scheduler or a strategy stopped an arena after some hands had been played.

    Args:
        message: What went wrong.
        result: The result of what was played until then. It is kept as the attribute `result`.
    """

    def __init__(self, message: str, result: ArenaResult | SitAndGoResult) -> None:
        super().__init__(message)
        self.result = result

    def __reduce__(self) -> tuple[type, tuple[str, ArenaResult | SitAndGoResult]]:
        return type(self), (str(self), self.result)


def run_arena(
    players: Sequence[Entrant],
    hands: int = 10_000,
    *,
    seed: Seed | None = None,
    stack: float = 100,
    structure: str = "no-limit",
    difficulty: str | None = None,
    block: int | None = None,
    duplicate: bool = True,
    jobs: int | None = 1,
    scheduler: str | None = None,
    executor: Executor | None = None,
    plugins: Sequence[FilePath] = (),
    save: FilePath | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> ArenaResult:
    """Play 2 to 10 players against one another, and measure how much each wins and how each plays.

    Every hand starts from the same stacks. For a given seed, the result is the same wherever the hands are
    played. After Ctrl-C the result so far is returned, marked `interrupted`.

    Args:
        players: Each is a registered name, a personality's file, or PokerAI props as a file, a dict or a
            `PokerAI`.
        hands: How many hands to play. This is rounded up to whole sets: a set is one deal, played once in
            each rotation of the seats.
        seed: The seed of the cards and the decisions. None picks one at random.
        stack: Each player's stack, in big blinds.
        structure: `no-limit`, `pot-limit` or `fixed-limit`.
        difficulty: The level of the players that set none of their own.
        block: How many hands a table plays before its players' memories are reset. By default, this is a
            twentieth of the deals, up to 250.
        duplicate: Whether to play each deal in every rotation of the seats and correct for luck, which
            narrows the intervals.
        jobs: How many local processes to use. None uses one for each core.
        scheduler: The address of a Dask scheduler to play on, instead of local processes.
        executor: A `concurrent.futures` executor to play on. It cannot be combined with `scheduler`.
        plugins: Python files that register strategies. They are run here and on every worker.
        save: A `.phhs` file to add the hands to.
        progress: Called with the hands played so far and the total.

    Returns:
        Each player's win rate and style, and the differences between the players.

    Raises:
        ArenaCutShort: The run failed after some hands were played. The error holds the result so far.
        HistoryError: The hands cannot be saved to `save`. Pot-limit hands never can.
        SceneError: A player's file or props cannot be used.
        StrategyError: A player or a plug-in cannot be found or used.
        PokerError: A setting is invalid, or the workers failed before any hand was played.
    """
    given = dict(hands=hands, stack=stack, structure=structure, block=block, jobs=jobs, duplicate=duplicate)
    settings = Settings.read(given, "arena")
    plan = _plan(players, settings, seed, difficulty, plugins, save)
    board = Scoreboard(plan)
    return board.result(interrupted=_run(plan, board, settings.jobs, scheduler, executor, save, progress))


def run_sit_and_gos(
    players: Sequence[Entrant],
    games: int = 200,
    *,
    payouts: Sequence[float] | None = None,
    seed: Seed | None = None,
    stack: float = 100,
    structure: str = "no-limit",
    difficulty: str | None = None,
    duplicate: bool = True,
    jobs: int | None = 1,
    scheduler: str | None = None,
    executor: Executor | None = None,
    plugins: Sequence[FilePath] = (),
    save: FilePath | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> SitAndGoResult:
    """Play one-table tournaments, and measure what share of the prizes each player wins.

    The blinds rise every ten hands, and the players' memories last for one game. After Ctrl-C the result so
    far is returned, marked `interrupted`.

    Args:
        players: Each is a registered name, a personality's file, or PokerAI props as a file, a dict or a
            `PokerAI`.
        games: How many games to play. This is rounded up to whole sets: a set is one game in each rotation of
            the seats.
        payouts: The prizes, first place first. By default they are 100 for up to three players, 65 and 35 for
            up to six, and otherwise 50, 30 and 20.
        seed: The seed of the cards and the decisions. None picks one at random.
        stack: Each player's starting stack, in the first level's big blinds.
        structure: `no-limit`, `pot-limit` or `fixed-limit`.
        difficulty: The level of the players that set none of their own.
        duplicate: Whether to play the same cards in every rotation of the seats and correct for the luck of
            all-ins, which narrows the intervals.
        jobs: How many local processes to use. None uses one for each core.
        scheduler: The address of a Dask scheduler to play on, instead of local processes.
        executor: A `concurrent.futures` executor to play on. It cannot be combined with `scheduler`.
        plugins: Python files that register strategies. They are run here and on every worker.
        save: A `.phhs` file to add the hands to.
        progress: Called with the games played so far and the total.

    Returns:
        Each player's share of the prizes, finishes and style, and the differences between the players.

    Raises:
        ArenaCutShort: The run failed after some hands were played. The error holds the result so far.
        HistoryError: The hands cannot be saved to `save`. Pot-limit hands never can.
        SceneError: A player's file or props cannot be used.
        StrategyError: A player or a plug-in cannot be found or used.
        PokerError: A setting is invalid, or the workers failed before any hand was played.
    """
    contest = Contest.read(dict(games=games, payouts=payouts), "arena")
    given = dict(
        hands=contest.games, stack=stack, structure=structure, block=1, jobs=jobs, duplicate=duplicate
    )
    settings = Settings.read(given, "arena")
    plan = _plan(players, settings, seed, difficulty, plugins, save)
    plan = replace(plan, payouts=tuple(contest.payouts or usual_payouts(len(players))))
    if len(plan.payouts) > len(players):
        raise PokerError(f"There are {len(plan.payouts)} prizes for {len(players)} players.")
    board = PrizeBoard(plan)
    return board.result(interrupted=_run(plan, board, settings.jobs, scheduler, executor, save, progress))


def _plan(
    players: Sequence[Entrant],
    settings: Settings,
    seed: Seed | None,
    difficulty: str | None,
    plugins: Sequence[FilePath],
    save: FilePath | None,
) -> Plan:
    if isinstance(players, str) or not isinstance(players, Sequence):
        raise PokerError(f'The players are a list, like ["pro", "baseline"], not {quote(players)}.')
    if not 2 <= len(players) <= MAX_SEATS:
        raise PokerError(f"An arena takes 2 to {MAX_SEATS} players, not {len(players)}.")
    if save is not None and settings.structure is Structure.POT_LIMIT:
        raise HistoryError(f"{save}: {NO_POT_LIMIT}")
    paths = [plugins] if isinstance(plugins, (str, os.PathLike)) else plugins
    sources = tuple((read_plugin(path), str(path)) for path in paths)
    workers.run_plugins(sources, again=True)
    props = [read_entrant(player, difficulty) for player in players]
    deals = -(-settings.hands // (len(players) if settings.duplicate else 1))
    return Plan(
        names=tuple(map(entrant_name, players, props)),
        props=tuple(each.to_wire() for each in props),
        seed=int.from_bytes(os.urandom(4)) if seed is None else resolve_seed(seed),  # short enough to retype
        deals=deals,
        block=settings.block or default_block(deals),
        stack=round(settings.stack * BIG_BLIND),
        structure=settings.structure,
        duplicate=settings.duplicate,
        plugins=sources,
        keep_hands=save is not None,
    )


def _run(
    plan: Plan,
    board: Scoreboard | PrizeBoard,
    jobs: int | None,
    scheduler: str | None,
    executor: Executor | None,
    save: FilePath | None,
    progress: Callable[[int, int], object] | None,
) -> bool:
    """Play the plan's blocks and add them to `board`. Return whether Ctrl-C cut the run short."""
    report = progress or (lambda played, in_all: None)

    with nullcontext() if save is None else open_histories(save) as writer:

        @defer_interrupts()
        def collect(played: BlockResult) -> None:
            board.add(played)
            if writer:
                for text in played.histories:
                    writer.add_text(text)
                writer.flush()
            report(board.played, plan.deals * plan.rotations)

        report(0, plan.deals * plan.rotations)
        try:
            _play(plan, collect, jobs or usable_cores(), scheduler, executor)
        except KeyboardInterrupt:
            if not board.played:
                raise
            return True
        except PokerError as failure:
            if not board.played:
                raise
            raise ArenaCutShort(str(failure), board.result(interrupted=True)) from failure
    return False


def _play(
    plan: Plan, collect: workers.Collect, jobs: int, scheduler: str | None, executor: Executor | None
) -> None:
    if executor is not None and scheduler is not None:
        raise PokerError("Give an arena an executor or a scheduler, not both.")
    if executor is not None:
        workers.play_on(plan, collect, max(jobs, workers.UNKNOWN_WORKERS), executor)
    elif scheduler is not None:
        workers.play_on_cluster(plan, collect, scheduler, log.warning)
    elif min(jobs, plan.blocks) > 1:
        workers.play_on(plan, collect, min(jobs, plan.blocks))
    else:
        workers.play_here(plan, collect)
