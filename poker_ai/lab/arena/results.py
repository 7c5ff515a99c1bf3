"""Adding blocks up into an arena's result."""

from collections import Counter
from itertools import combinations
from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from poker_ai.lab.arena.all_in import PARTS
from poker_ai.lab.arena.block import BlockResult
from poker_ai.lab.arena.plan import BIG_BLIND, Plan
from poker_ai.lab.arena.quirks import QuirkCounts, QuirkResult, quirk_results
from poker_ai.lab.faults import Faults
from poker_ai.lab.feel import Feel, feel_of
from poker_ai.lab.intervals import Batches
from poker_ai.lab.styles import Style, StyleCounts
from poker_ai.models import Model
from poker_ai.seeds import Seed
from poker_ai.table import Structure

FEWEST_BLOCKS_FOR_AN_INTERVAL = 5
MAX_CURVE_POINTS = 512

_PARTS_PER_BLIND = PARTS * BIG_BLIND


class PlayerResult(Model):
    """One player's result in an arena. In the JSON form, the fields of `style` stand beside the others."""

    name: str
    bb_per_100: Annotated[float, Field(alias="bbPer100")]
    """The player's win rate, in big blinds per 100 hands."""
    ci95: float | None
    """Half the width of the 95% interval around `bb_per_100`, or None with fewer than two sets of deals."""
    style: Style
    errors: int
    """How many times the strategy raised an exception or gave an invalid answer."""
    first_error: str | None
    """The message of the first such error."""
    first_traceback: Annotated[str | None, Field(exclude=True, repr=False)]
    """The traceback of the first error, if it was an exception. JSON leaves it out."""
    quirks: list[QuirkResult] = []
    """For each quirk, how often it `fired`, how often it could be `seen`, and its `cost` in big blinds."""

    @model_serializer(mode="wrap")
    def _as_one_row(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        row: dict[str, Any] = serialize(self)
        style = row.pop("style", {})
        return {**row, **style}


class Difference(Model):
    """How far one player is ahead of another. `ahead` and `behind` are indexes into `players`."""

    ahead: int
    behind: int
    bb_per_100: Annotated[float, Field(alias="bbPer100")]
    ci95: float | None
    clear: bool


class ArenaResult(Model):
    """The result of `run_arena`."""

    players: list[PlayerResult]
    """Each player's result, in the order that the players were given."""
    differences: list[Difference]
    """For each pair: the indexes `ahead` and `behind`, the gap in `bb_per_100`, and its `ci95`.

    The gap is `clear` if it is larger than `ci95`.
    """
    hands: int
    """How many hands were played. Every player played all of them."""
    seed: Seed
    """The seed, with which the run can be repeated."""
    stack: float
    """The stack that every hand started from, in big blinds."""
    structure: Structure
    duplicate: bool
    """Whether each deal was played in each rotation of the seats."""
    block: int
    """How many hands a table played before its players' memories were reset."""
    blocks: int
    """How many blocks were played."""
    interval_over: Literal["blocks", "sets"]
    """What the intervals take as independent samples: `blocks`, or `sets` with fewer than five blocks."""
    interrupted: bool
    """Whether the run was stopped early."""
    feel: Feel = feel_of(Counter())
    """How often hands ended in a showdown, an all-in or a big pot."""
    curve: Annotated[list[tuple[int, list[float]]], Field(exclude=True, repr=False)]
    """Points for a plot: the hands so far, and each player's winnings in big blinds. JSON leaves it out."""


class Scoreboard:
    """Running totals, which take the same memory for any number of hands."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        count = len(plan.names)
        self._by_block, self._by_set = Batches(count), Batches(count)
        self._styles = [StyleCounts() for _ in range(count)]
        self._faults = [Faults() for _ in range(count)]
        self._quirks = [QuirkCounts() for _ in range(count)]
        self._endings: Counter[str] = Counter()
        self._curve = [(0, [0] * count)]
        self._sets_per_point = 1

    @property
    def played(self) -> int:
        return self._by_block.size

    def add(self, block: BlockResult) -> None:
        if not block.sets:
            return
        rotations = self._plan.rotations
        hands, running = self.played, self._by_block.totals
        self._by_block.add(
            rotations * len(block.sets), [sum(gains) for gains in zip(*block.sets, strict=True)]
        )
        for gains in block.sets:
            if self._by_block.count < FEWEST_BLOCKS_FOR_AN_INTERVAL:
                self._by_set.add(rotations, gains)
            hands, running = hands + rotations, [a + b for a, b in zip(running, gains, strict=True)]
            if hands // rotations % self._sets_per_point == 0:
                self._curve.append((hands, running))
                if len(self._curve) > MAX_CURVE_POINTS:
                    self._curve, self._sets_per_point = self._curve[::2], 2 * self._sets_per_point
        self._endings.update(block.endings)
        for player in range(len(self._styles)):
            self._styles[player].add(block.styles[player])
            self._faults[player].add(block.faults[player])
            self._quirks[player].update(block.quirks[player])

    def result(self, *, interrupted: bool) -> ArenaResult:
        plan, places = self._plan, range(len(self._styles))
        curve = dict([*self._curve, (self.played, self._by_block.totals)])
        return ArenaResult(
            players=[self._player(place) for place in places],
            differences=[self._difference(*pair) for pair in combinations(places, 2)],
            hands=self.played,
            seed=plan.seed,
            stack=plan.stack / BIG_BLIND,
            structure=plan.structure,
            duplicate=plan.duplicate,
            block=plan.block,
            blocks=self._by_block.count,
            interval_over="blocks" if self._batches is self._by_block else "sets",
            interrupted=interrupted,
            feel=feel_of(self._endings),
            curve=[
                (hands, [parts / _PARTS_PER_BLIND for parts in totals]) for hands, totals in curve.items()
            ],
        )

    @property
    def _batches(self) -> Batches:
        """Memory ties a block's hands together, so only whole blocks are independent of one another."""
        return self._by_block if self._by_block.count >= FEWEST_BLOCKS_FOR_AN_INTERVAL else self._by_set

    def _per_100(self, place: int, less: int | None = None) -> tuple[float, float | None]:
        rate, half = self._batches.rate(place, less), self._batches.half_width(place, less)
        scale = _PARTS_PER_BLIND // 100
        return float(rate / scale), None if half is None else half / scale

    def _player(self, place: int) -> PlayerResult:
        (rate, half), faults = self._per_100(place), self._faults[place]
        return PlayerResult(
            name=self._plan.names[place],
            bb_per_100=rate,
            ci95=half,
            style=self._styles[place].style(),
            errors=faults.count,
            first_error=faults.first,
            first_traceback=faults.first_traceback,
            quirks=quirk_results(self._plan.props[place], self._quirks[place], self.played),
        )

    def _difference(self, one: int, other: int) -> Difference:
        ahead, behind = (one, other) if self._batches.rate(one, other) >= 0 else (other, one)
        gap, half = self._per_100(ahead, behind)
        return Difference(
            ahead=ahead, behind=behind, bb_per_100=gap, ci95=half, clear=half is not None and gap > half
        )
