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
from poker_ai.solver.tree import FOLDED, Node, Tree, TreeTooLarge, river_after, street_start
from poker_ai.table import Street

USUAL_TARGET = 0.5  # percent of the pot
MOST_STEPS = 100_000  # past this, single precision adds nothing
BUCKETS = 32
LONG_SLICE = 35  # frames of work between yields, so that Ctrl-C is handled within a tenth of a second
RIVER_STEPS = 300  # steps for a river that `Solution.at` solves on demand
RANGE_SMOOTHING = 0.002  # on such a river, this share of each range is the player's starting range
# These decide when exploitability is measured. The first check is after FIRST_LOOK steps. Each later one
# assumes that it falls at best as steps ** -FALLS_BY, and multiplies the steps by a factor within GROWTH.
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
    """Find near-equilibrium strategies for two players on the turn or the river.

    The solver stops after `steps`, or when it reaches `target`. With neither, the target is 0.5% of the pot.

    Args:
        board: Four or five community cards.
        ranges: The two players' ranges, starting with the player who acts first. Each is text, a `Range`, two
            cards, or a weight for each of the 1,326 holdings.
        pot: The pot at the start of the street.
        stack: The effective stack, or both players' stacks, of which the smaller counts.
        bets: The bet sizes to offer, in a list or in one text: 0.75 (pots), 75 or "75%" (percent of the pot),
            "2.5x" (pots), or "a" (all-in). "none" offers no sizes.
        raises: The raise sizes, in the same forms. A share of the pot is measured after calling, and "2.5x"
            is a raise to 2.5 times the bet.
        river_bets: The bet sizes on the river, if they differ from `bets`.
        river_raises: The raise sizes on the river, if they differ from `raises`.
        all_in: Whether to also offer the largest bet or raise that the rules allow.
        structure: `no-limit`, `pot-limit` or `fixed-limit`.
        big_blind: The big blind, which sets the minimum bet. Fixed limit needs it. With None it is a
            hundredth of the pot.
        raise_cap: The most raises on a street in fixed limit, or None for no cap.
        exact: Whether a turn's rivers are solved holding by holding, which takes more time and memory than
            grouping holdings of similar strength. A river is always exact.
        megabytes: The memory limit. A tree that needs more is refused.
        steps: The most iterations to run, up to 100,000.
        target: The exploitability at which to stop, in percent of the pot.
        progress: A function that is called now and then with the steps so far and the exploitability.

    Returns:
        The solution. Read it with `Solution.at`, or refine it with `Solution.run`.

    Raises:
        SolverError: If an argument is not valid, the ranges cannot be dealt together, the tree is too large,
            or the C kernel is not in use.
        CardError: If the board or a hand is not valid.
        RangeError: If a range's text cannot be read.

    Examples:
        >>> from poker_ai import solve
        >>> solution = solve("Ks 9h 5d 3c 2s", ["AA, QJs", "KQs"], pot=100, stack=100)
        >>> solution.exploitability <= 0.5
        True
        >>> solution.at("check").player
        1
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
    """Both players' strategies, as far as the solver has worked them out. `solve` returns one."""

    def __init__(self, question: SolverQuestion, exact: bool, megabytes: float) -> None:
        board, ranges, limits, pot, stack, _, sizes, river_sizes = self._question = question
        self.exact = exact or len(board) == 5
        """Whether every holding is played separately on the river, and not in a group of similar strength."""
        tree = Tree(street_start(limits, pot, stack, len(board) - 2), sizes)
        holdings, buckets = int(((ranges[0] > 0) | (ranges[1] > 0)).sum()), 0 if self.exact else BUCKETS
        self._rivers: dict[Node, Tree | None] = {}
        needed = bytes_needed(holdings, tree)
        for leaf in tree.leaves if len(board) == 4 else ():
            if needed <= megabytes * MEGABYTE and (river := river_after(leaf, river_sizes)):
                self._rivers[leaf] = river
                needed += bytes_needed(buckets or holdings, river, RIVERS)
        if needed > megabytes * MEGABYTE:
            raise TreeTooLarge(f"the limit of {megabytes:g} megabytes")
        self.megabytes = needed / MEGABYTE
        """The estimated memory that the solution takes."""
        rivers = [self._rivers.get(leaf) for leaf in tree.leaves]
        self._solver = Solver(board, ranges, tree, rivers, buckets)

    def __repr__(self) -> str:
        return f"<Solution after {self.steps:,} steps, {accuracy_in_words(self.exploitability, self.covers)}>"

    @property
    def steps(self) -> int:
        """The number of iterations run so far. Each one updates both players."""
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
        """Each player's expected value, in the pot's unit. The exploitability bounds the error."""
        first, second = self._solver.best_results()
        pot = self._question.pot / self._question.unit
        return pot * (1 + first - second) / 2, pot * (1 + second - first) / 2

    def run(
        self, steps: int | None = None, *, target: float | None = None, progress: Progress | None = None
    ) -> "Solution":
        """Continue solving. After Ctrl-C the solution is still valid, and can be read or run again.

        Args:
            steps: The most further iterations to run. A solution stops at 100,000 in all.
            target: The exploitability at which to stop, in percent of the pot. With neither this nor `steps`,
                it is 0.5.
            progress: A function that is called now and then with the steps so far and the exploitability.

        Returns:
            This solution.

        Raises:
            SolverError: If `steps` or `target` is out of range.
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
        """Look up the strategy after a line of play, as in `at("check", "bet 500", "call", "5c")`.

        Args:
            *line: The moves from the start of the street, each like "check", "bet 500", "raise to 2500", 500,
                "all-in" or an `Option`. Once the turn's betting is over, the next item is the river card.

        Returns:
            The spot of the player who is then to act. With no moves, it is the street's first decision.

        Raises:
            SolverError: If a move is not in the tree, the river card cannot come, or nobody is left to act.
        """
        solver, unit = self._solver, self._question.unit
        node = solver.tree.root
        for word in line:
            if not node.moves:
                solver = self._river(node, word)
                node = solver.tree.root
            elif (move := move_named(word, node, unit)) == FOLDED:
                raise SolverError("A fold ends the hand, so nobody is to act after it.")
            else:
                node = node.after[move]
        if node.moves:
            return SolvedSpot(solver, node, unit, self._solver if self.exact else None)
        if node in self._rivers:
            raise SolverError("That line ends the turn. Add the river's card to it.")
        raise SolverError("That line ends the betting, so nobody is to act.")

    def _river(self, leaf: Node, word: Any) -> Solver:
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
        river = turn.river(leaf, tree, card, 0.0 if self.exact else RANGE_SMOOTHING)
        if not self.exact:
            for _ in river.learning(2 * RIVER_STEPS, LONG_SLICE):
                pass
        return river
