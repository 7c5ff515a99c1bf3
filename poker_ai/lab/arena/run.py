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
from poker_ai.lab.interrupts import undisturbed
from poker_ai.lab.workers import usable_cores
from poker_ai.seeds import Seed, resolve_seed
from poker_ai.table import MAX_SEATS, Structure

log = logging.getLogger("poker_ai")


class ArenaCutShort(PokerError):
    """A worker, the scheduler or the disk failed part-way. `result` holds what was played until then."""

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
    """Play 2 to 10 players against one another, and say how much each wins and how each plays.

    A player is a registered name, or a file or a dict of PokerAI props. `hands` is rounded up to whole sets:
    one deal, played once in each rotation of the seats. `stack` is in big blinds, and `block` is how many
    hands a table plays before its players forget. The blocks go to `executor`, or to the Dask `scheduler`,
    or else to `jobs` local processes (None for one a core); the result is the same. `progress` is called
    with the hands played and the hands in all. After Ctrl-C the result so far is returned, `interrupted`.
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
    """Play one-table tournaments, and say what share of the prizes each player wins.

    `games` is rounded up to whole sets: one game in each rotation of the seats. Memory lasts for a game.
    The rest is as in `run_arena`, but `progress` counts games.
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
    """Play the plan's blocks onto the board. Was that interrupted?"""
    report = progress or (lambda played, in_all: None)

    with nullcontext() if save is None else open_histories(save) as writer:

        @undisturbed()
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
