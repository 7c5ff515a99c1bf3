"""Playing sit-and-gos, and adding them up into each player's share of the prizes."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import combinations, count
from typing import Annotated

from pydantic import Field

from poker_ai.game.director.props import BlindLevel, PokerBetting
from poker_ai.game.director.state import HandInPlay
from poker_ai.history import format_history
from poker_ai.lab.arena.all_in import luck_in_prizes
from poker_ai.lab.arena.block import Block, BlockResult
from poker_ai.lab.arena.plan import BIG_BLIND, Plan
from poker_ai.lab.arena.quirks import QuirkCounts, QuirkResult, quirk_results
from poker_ai.lab.faults import Faults
from poker_ai.lab.interrupts import defer_interrupts
from poker_ai.lab.intervals import Batches
from poker_ai.lab.styles import Style, StyleCounts
from poker_ai.models import Model
from poker_ai.protocol import events as ev
from poker_ai.seeds import Seed
from poker_ai.table import Structure

LEVEL_HANDS, GROWTH = 10, 1.5
# One game's prizes are split into this many units, so results are integers that add up exactly in any order.
POOL = 10**9


def usual_payouts(players: int) -> list[float]:
    return [100] if players < 4 else [65, 35] if players < 7 else [50, 30, 20]


def blind_schedule(chips: int) -> list[BlindLevel]:
    """Blinds that grow until nobody can pay one, with an ante of a tenth of the big blind."""
    levels = []
    for level in count():
        tenth = round(BIG_BLIND * GROWTH**level / 10)
        levels.append(BlindLevel(hands=LEVEL_HANDS, small_blind=5 * tenth, big_blind=10 * tenth, ante=tenth))
        if 10 * tenth >= chips:
            break
    return levels


class SitAndGoBlock(Block):
    """One game in each rotation of the seats. A chair gets the same cards in every one."""

    def _betting(self, seats: list[ev.SeatSpec]) -> PokerBetting:
        plan = self._plan
        schedule = blind_schedule(plan.stack * len(seats))
        return PokerBetting(
            seats=seats, structure=plan.structure, blind_schedule=schedule, payouts=[*plan.payouts]
        )

    def _play_set(self, deal: int, should_stop: Callable[[], bool]) -> None:
        plays: list[HandInPlay] = []
        ends: list[ev.MatchOver] = []
        prizes = dict.fromkeys(self._ids, 0.0)
        texts = []
        for turn, (world, ids) in enumerate(self._tables):
            world.bus.on("poker.matchOver", ends.append)
            alive, hands = ids, count()
            while len(alive) > 1:
                if should_stop():
                    raise KeyboardInterrupt
                holes, undealt = self._deal(next(hands))
                play = self._play_hand(world, {id: holes[ids.index(id)] for id in alive}, undealt)
                for id, luck in luck_in_prizes(play, undealt).items() if self._plan.duplicate else ():
                    prizes[id] -= luck
                alive = [player.id for player in play.hand.players if player.stack]
                plays.append(play)
            for id, prize in (ends[-1].prizes or {}).items():
                prizes[id] += prize
            game = {"_game": self._number * len(self._tables) + turn + 1}
            texts += [format_history(replace(h, details={**h.details, **game})) for h in self._histories]
            self._histories.clear()
        with defer_interrupts():
            self._count(plays)
            self.result.sets.append([round(POOL * prizes[id] / sum(self._plan.payouts)) for id in self._ids])
            self.result.places += [[end.places[id] for id in self._ids] for end in ends]
            self.result.histories += texts


class PrizeResult(Model):
    """One player's result over a run of sit-and-gos."""

    name: str
    share: float
    """The player's share of all the prizes, from 0 to 1."""
    ci95: float | None
    """Half the width of the 95% interval around `share`, or None with fewer than two sets of games."""
    finishes: list[int]
    """How many times the player came first, second and so on."""
    style: Style
    errors: int
    """How many times the strategy raised an exception or gave an invalid answer."""
    first_error: str | None
    """The message of the first such error."""
    first_traceback: Annotated[str | None, Field(exclude=True, repr=False)]
    """The traceback of the first error, if it was an exception. JSON leaves it out."""
    quirks: list[QuirkResult] = []
    """For each quirk, how often it `fired`, how often it could be `seen`, and its `cost` in big blinds."""


class PrizeDifference(Model):
    """How far one player's share is ahead of another's. `ahead` and `behind` are indexes into `players`."""

    ahead: int
    behind: int
    share: float
    ci95: float | None
    clear: bool


class SitAndGoResult(Model):
    """The result of `run_sit_and_gos`."""

    players: list[PrizeResult]
    """Each player's result, in the order that the players were given."""
    differences: list[PrizeDifference]
    """For each pair: the indexes `ahead` and `behind`, the gap in `share`, and its `ci95`.

    The gap is `clear` if it is larger than `ci95`.
    """
    games: int
    """How many games were played. Every player played all of them."""
    payouts: list[int | float]
    """The prizes of one game, first place first."""
    seed: Seed
    """The seed, with which the run can be repeated."""
    stack: float
    """The starting stack, in the first level's big blinds."""
    structure: Structure
    duplicate: bool
    """Whether the same cards were played in each rotation of the seats."""
    interrupted: bool
    """Whether the run was stopped early."""


class PrizeBoard:
    """Running totals. Only whole sets are independent of one another, so the intervals are over those."""

    def __init__(self, plan: Plan) -> None:
        self._plan, self._shares = plan, Batches(len(plan.names))
        self._styles = [StyleCounts() for _ in plan.names]
        self._faults = [Faults() for _ in plan.names]
        self._quirks, self._hands = [QuirkCounts() for _ in plan.names], 0
        self._finishes = [Counter[int]() for _ in plan.names]

    @property
    def played(self) -> int:
        return self._shares.size

    def add(self, block: BlockResult) -> None:
        for shares in block.sets:
            self._shares.add(self._plan.rotations, shares)
            for player, finishes in enumerate(self._finishes):
                finishes.update(game[player] for game in block.places)
                self._styles[player].add(block.styles[player])
                self._faults[player].add(block.faults[player])
                self._quirks[player].update(block.quirks[player])
            self._hands += block.endings["hands"]

    def result(self, *, interrupted: bool) -> SitAndGoResult:
        plan, players = self._plan, range(len(self._plan.names))
        return SitAndGoResult(
            players=[self._player(place) for place in players],
            differences=[self._difference(*pair) for pair in combinations(players, 2)],
            games=self.played,
            payouts=[*plan.payouts],
            seed=plan.seed,
            stack=plan.stack / BIG_BLIND,
            structure=plan.structure,
            duplicate=plan.duplicate,
            interrupted=interrupted,
        )

    def _share(self, place: int, less: int | None = None) -> tuple[float, float | None]:
        half = self._shares.half_width(place, less)
        return float(self._shares.rate(place, less) / POOL), None if half is None else half / POOL

    def _player(self, place: int) -> PrizeResult:
        (share, half), faults = self._share(place), self._faults[place]
        return PrizeResult(
            name=self._plan.names[place],
            share=share,
            ci95=half,
            finishes=[self._finishes[place][finish + 1] for finish in range(len(self._finishes))],
            style=self._styles[place].style(),
            errors=faults.count,
            first_error=faults.first,
            first_traceback=faults.first_traceback,
            quirks=quirk_results(self._plan.props[place], self._quirks[place], self._hands),
        )

    def _difference(self, one: int, other: int) -> PrizeDifference:
        ahead, behind = (one, other) if self._shares.rate(one, other) >= 0 else (other, one)
        gap, half = self._share(ahead, behind)
        return PrizeDifference(
            ahead=ahead, behind=behind, share=gap, ci95=half, clear=half is not None and gap > half
        )
