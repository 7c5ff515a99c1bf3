"""`solve`, and the solution that it returns."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any

from pydantic import Field

from poker_ai import kernel
from poker_ai.cards import CODES, Cards, parse_card
from poker_ai.errors import CardError, SolverError, quote
from poker_ai.files import MEGABYTE
from poker_ai.kernel.layout import RIVERS
from poker_ai.models import NUMBER, Model
from poker_ai.solver.postflop import Solver, bytes_needed
from poker_ai.solver.question import SolverQuestion, Terms, read_question
from poker_ai.solver.sizes import GivenSizes
from poker_ai.solver.spots import SolvedSpot, move_named
from poker_ai.solver.tree import FOLDED, Fork, Tree, TreeTooLarge, river_after, street_start
from poker_ai.table import Street

USUAL_TARGET = 0.5  # percent of the pot
MOST_STEPS = 100_000  # past this, single precision adds nothing
BUCKETS = 32
LONG_SLICE = 35  # frames' worth of work, so that Ctrl-C is heard within a tenth of a second
RIVER_STEPS = 300  # for a river that is solved when it is asked for
UNEXPECTED = 0.002  # of each range on such a river is any holding that it began with
# When to measure: first; the power by which exploitability falls, at best; and the least and most growth.
FIRST_LOOK, FALLS_BY, GROWTH = 10, 1.7, (1.08, 3.0)

Progress = Callable[[int, float], object]


class _Goal(Model):
    _error = SolverError

    steps: Annotated[int, Field(ge=0, le=MOST_STEPS), NUMBER] | None
    target: Annotated[float, Field(ge=0.001, allow_inf_nan=False), NUMBER] | None


def solve(
    board: Cards,
    ranges: Sequence[Any],
    pot: float,
    stack: float | Sequence[float],
    *,
    bets: GivenSizes = (0.5, 1.0),
    raises: GivenSizes = (1.0,),
    river_bets: GivenSizes | None = None,
    river_raises: GivenSizes | None = None,
    all_in: bool = True,
    structure: str = "no-limit",
    big_blind: float | None = None,
    raise_cap: int | None = 4,
    exact: bool = False,
    megabytes: float = 500,
    steps: int | None = None,
    target: float | None = None,
    progress: Progress | None = None,
) -> "Solution":
    """Solve a heads-up turn or river. Of the two `ranges`, the first acts first.

    Sizes are like 0.75 (pots), 75 or "75%" (percent), "2.5x" and "a" (all-in), in a list or in one text.
    It stops after `steps`, or at an exploitability of `target`; with neither, at 0.5% of the pot.
    """
    given = locals()
    terms = Terms.read({name: given[name] for name in Terms.model_fields}, "solve")
    question = read_question(board, ranges, terms)
    if not kernel.can_solve():
        raise SolverError("The solver needs the C kernel. Install a C compiler and reinstall poker-ai-npc.")
    return Solution(question, terms.exact, terms.megabytes).run(steps, target=target, progress=progress)


def accuracy_in_words(exploitability: float, covers: tuple[Street, ...]) -> str:
    streets = f"the {covers[0]} alone" if covers == ("turn",) else f"the {' and the '.join(covers)}"
    return f"exploitable for {exploitability:.2f}% of the pot on {streets}"


class Solution:
    """Both players' strategies, as far as they have been worked out."""

    def __init__(self, question: SolverQuestion, exact: bool, megabytes: float) -> None:
        board, ranges, limits, pot, stack, _, sizes, river_sizes = self._question = question
        self.exact = exact or len(board) == 5
        tree = Tree(street_start(limits, pot, stack, len(board) - 2), sizes)
        holdings, buckets = int(((ranges[0] > 0) | (ranges[1] > 0)).sum()), 0 if self.exact else BUCKETS
        self._rivers: dict[Fork, Tree | None] = {}
        needed = bytes_needed(holdings, tree)
        for leaf in tree.leaves if len(board) == 4 else ():
            if needed <= megabytes * MEGABYTE and (river := river_after(leaf, river_sizes)):
                self._rivers[leaf] = river
                needed += bytes_needed(buckets or holdings, river, RIVERS)
        if needed > megabytes * MEGABYTE:
            raise TreeTooLarge(f"the limit of {megabytes:g} megabytes")
        self.megabytes = needed / MEGABYTE
        rivers = [self._rivers.get(leaf) for leaf in tree.leaves]
        self._solver = Solver(board, ranges, tree, rivers, buckets)

    def __repr__(self) -> str:
        return f"<Solution after {self.steps:,} steps, {accuracy_in_words(self.exploitability, self.covers)}>"

    @property
    def steps(self) -> int:
        return self._solver.passes // 2

    @property
    def exploitability(self) -> float:
        """What a best response would gain on the streets in `covers`, in percent of the pot.

        It is the mean over the two seats.
        """
        return self._solver.exploitability()

    @property
    def covers(self) -> tuple[Street, ...]:
        """The streets whose play `exploitability` measures. A turn's rivers count only if it is `exact`."""
        return self._solver.covers

    @property
    def values(self) -> tuple[float, float]:
        """Each player's part of the pot. The exploitability bounds how far it can be out."""
        first, second = self._solver.best_results()
        pot = self._question.pot / self._question.unit
        return pot * (1 + first - second) / 2, pot * (1 + second - first) / 2

    def run(
        self, steps: int | None = None, *, target: float | None = None, progress: Progress | None = None
    ) -> "Solution":
        """Go on for more steps, or to a target. Ctrl-C leaves it whole, to be read or run again.

        `progress` is called now and then with the steps so far and the exploitability.
        """
        goal = _Goal.read({"steps": steps, "target": target}, "solve")
        target = USUAL_TARGET if goal.steps is None and goal.target is None else goal.target
        last = min(self.steps + (MOST_STEPS if goal.steps is None else goal.steps), MOST_STEPS)
        while self.steps < last:
            times = GROWTH[1] if target is None or not self.steps else self.exploitability / target
            if times <= 1:
                break
            growth = min(max(times ** (1 / FALLS_BY), GROWTH[0]), GROWTH[1])
            look_at = min(max(int(self.steps * growth) + 1, FIRST_LOOK), last)
            for _ in self._solver.learning(2 * look_at - self._solver.passes, LONG_SLICE):
                if progress:
                    progress(self.steps, self.exploitability)
        return self

    def at(self, *line: object) -> SolvedSpot:
        """The spot after some moves, as in `at("check", "bet 500", "call", "5c")`. A card is the river."""
        solver, unit = self._solver, self._question.unit
        fork = solver.tree.root
        for word in line:
            if not fork.moves:
                solver = self._river(fork, word)
                fork = solver.tree.root
            elif (move := move_named(word, fork, unit)) == FOLDED:
                raise SolverError("A fold ends the hand, so nobody is to act after it.")
            else:
                fork = fork.after[move]
        if fork.moves:
            return SolvedSpot(solver, fork, unit, self._solver if self.exact else None)
        if fork in self._rivers:
            raise SolverError("That line ends the turn. Add the river's card to it.")
        raise SolverError("That line ends the betting, so nobody is to act.")

    def _river(self, leaf: Fork, word: Any) -> Solver:
        turn, tree = self._solver, self._rivers.get(leaf)
        if tree is None:
            raise SolverError(f"The betting is over before {quote(word)}.")
        try:
            card = int(parse_card(word))
        except CardError:
            raise SolverError(
                f"The turn is over, so the river's card comes next, not {quote(word)}."
            ) from None
        if card in turn.board:
            raise SolverError(f"{CODES[card]} is on the board already.")
        river = turn.river(leaf, tree, card, 0.0 if self.exact else UNEXPECTED)
        if not self.exact:
            for _ in river.learning(2 * RIVER_STEPS, LONG_SLICE):
                pass
        return river
