"""One street's betting between two players, as a tree, and as the tables that the kernel walks.

The table's own `Betting` says what is legal. A move is a number: the player's total bet on the street after
making it, capped at the effective stack. A sequence is the kernel's index for one move at one node.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from poker_ai.errors import SolverError
from poker_ai.table import Betting, Forced, Limits

FOLDED = -1  # the number that stands for a fold among moves
TURN, RIVER = 2, 3
# A raise becomes all-in if, once called, it would leave less than this share of the pot behind, as in other
# solvers.
POT_COMMITTED = 0.15
# The most moves in one tree, so that a tree that is too large is refused in well under a second.
MOST_MOVES = 20_000


@dataclass(slots=True, eq=False)
class Node:
    """A node of the betting tree. A node at which the street is over has no moves."""

    betting: Betting
    line: tuple[int, ...]  # the moves that led here
    bets: tuple[int, int]
    effective_stack: int  # the effective stack: the most that can be bet on this street and matched
    pot: int  # the bets included
    player: int  # 0 is the first to act on a new street
    came_by: tuple[int, int]  # the sequence number of each player's last move
    raises: int = 0
    first: int = 0  # the sequence number of this node's first move
    moves: list[int] = field(default_factory=list)  # a fold if there is a bet, a check or call, and raises
    after: "dict[int, Node]" = field(default_factory=dict)  # the child node for each move but a fold
    # `price` is the bet to match, and `cost` is what a call costs the player to act.
    price: int = field(init=False)
    cost: int = field(init=False)

    def __post_init__(self) -> None:
        self.price = max(self.bets)
        self.cost = self.price - self.bets[self.player]

    def raise_to(self, pots: float) -> int:
        """The legal raise that is nearest to this many times the pot after a call, or else all-in."""
        return self.nearest_raise(
            self.price + round(min(pots * (self.pot + self.cost), self.effective_stack))
        )

    def nearest_raise(self, wanted: int) -> int:
        """The legal raise that is nearest to this total, or all-in if that would leave very little behind."""
        _, _, least, most = self.betting.options
        assert least is not None and most is not None
        to = min(max(wanted, least), most, self.effective_stack)
        pot_committed = self.effective_stack - to < POT_COMMITTED * (
            self.pot + self.cost + 2 * (to - self.price)
        )
        return self.effective_stack if pot_committed and most >= self.effective_stack else to


Sizing = Callable[[Node], Iterable[int]]


@dataclass(frozen=True)
class BetSizes:
    """The sizes that a tree offers, in pots. Infinity is as much as the rules allow."""

    bets: tuple[float, ...]
    raises: tuple[float, ...]
    most_raises: int = MOST_MOVES  # on a street, the bet included
    multiples: tuple[float, ...] = ()  # more raises, each to so many times the bet that is faced

    def __call__(self, node: Node) -> list[int]:
        if node.betting.options.min_raise_to is None or node.raises >= self.most_raises:
            return []
        if not node.cost:
            return [node.raise_to(pots) for pots in self.bets]
        by_multiple = [node.nearest_raise(round(times * node.price)) for times in self.multiples]
        return [*map(node.raise_to, self.raises), *by_multiple]


class Tree:
    """The rest of a street, from a `betting` in which two players are left and one is to act."""

    def __init__(self, betting: Betting, sizing: Sizing) -> None:
        self._places = [place for place, player in enumerate(betting.players) if not player.folded]
        self.root = self._root_of(betting)
        self.nodes: tuple[list[Node], list[Node]] = [], []  # each player's, a parent before its children
        self.leaves: list[Node] = []  # where a check or a call has ended the street
        self._players = [0, 1]
        ends: list[tuple[int, ...]] = []
        prices: list[tuple[int, ...]] = []
        waiting = [(self.root, 0)]
        while waiting:
            node, previous_cost = waiting.pop()
            self._grow(node, sizing)
            if len(self._players) > MOST_MOVES:
                raise TreeTooLarge
            me, cost = node.player, node.cost
            for move, child in node.after.items():
                if child.betting is not node.betting and child.betting.actor is not None:
                    waiting.append((child, move - node.bets[me]))
                    continue
                # For each player's last move, the kernel needs four things: the opponent's sequence before
                # the move, the opponent's sequence that folds to it, the move's cost, and the pot that it
                # wins if the opponent folds.
                mine = node.came_by[1 - me], 0, cost, 0
                his = node.came_by[me], node.first, previous_cost, node.pot * (cost > 0)
                both = (*zip(*((his, mine) if me else (mine, his)), strict=True),)
                self.leaves.append(child)
                ends.append((*child.came_by, *both[0], *both[1], 0))
                prices.append((child.pot, *both[2], *both[3]))
        # `players` says which player makes each sequence.
        self.players, self.sequences = np.array(self._players), len(self._players)
        rows = [(f.came_by[f.player], f.first, len(f.moves), -1) for nodes in self.nodes for f in nodes]
        self.fork_table, self.leaf_table = np.array(rows, np.int32), np.array(ends, np.int32)
        self.price_table = (np.array(prices, float) / self.root.pot).astype(np.float32)

    def at(self, line: Iterable[int]) -> Node:
        node = self.root
        for move in line:
            node = node.after[move]
        return node

    def _root_of(self, betting: Betting) -> Node:
        pair = [betting.players[place] for place in self._places]
        effective_stack = min([player.bet + player.stack for player in pair])
        short = min(pair, key=lambda player: player.bet + player.stack)
        bets = min(pair[0].bet, effective_stack), min(pair[1].bet, effective_stack)
        player = self._places.index(betting.place)
        return Node(betting, (), bets, effective_stack, max(betting.pot_for(short), 1), player, (0, 1))

    def _grow(self, node: Node, sizing: Sizing) -> None:
        me, price, effective_stack = node.player, node.price, node.effective_stack
        raises = (
            sorted({min(to, effective_stack) for to in sizing(node) if to > price})
            if price < effective_stack
            else []
        )
        node.first, node.moves = len(self._players), [*[FOLDED] * (node.cost > 0), price, *raises]
        self._players += [me] * len(node.moves)
        self.nodes[me].append(node)
        for sequence, move in enumerate(node.moves, node.first):
            if move != FOLDED:
                betting, chips = node.betting, move - node.bets[me]
                if move > price or not chips:  # a call ends the street, so it needs no new `Betting`
                    betting = betting.branch()
                    betting.put_in(chips)
                node.after[move] = Node(
                    betting,
                    (*node.line, move),
                    (node.bets[0], move) if me else (move, node.bets[1]),
                    effective_stack,
                    node.pot + chips,
                    1 - me,
                    (node.came_by[0], sequence) if me else (sequence, node.came_by[1]),
                    node.raises + (move > price),
                )


class TreeTooLarge(SolverError):
    def __init__(self, limit: str = f"{MOST_MOVES:,} moves") -> None:
        super().__init__(f"This tree is larger than {limit}. Give it fewer sizes, or larger ones.")


def street_start(limits: Limits, pot: int, stack: int, street: int) -> Betting:
    """Two players with that stack each, before anybody has bet on the street."""
    halves = pot // 2, pot - pot // 2
    stacks = {str(place): half + stack for place, half in enumerate(halves)}
    betting = Betting(limits, stacks, [Forced(dead_ante=half) for half in halves], 0)
    for _ in range(street):
        betting.next_street()
    return betting


def river_after(leaf: Node, sizes: BetSizes) -> Tree | None:
    """The river's betting after a leaf of the turn, unless a player is all-in."""
    stack = leaf.effective_stack - leaf.price
    return _river_tree(leaf.betting.limits, leaf.pot, stack, sizes) if stack else None


@lru_cache(maxsize=32)  # different lines reach the same pot, such as check-bet-call and bet-call
def _river_tree(limits: Limits, pot: int, stack: int, sizes: BetSizes) -> Tree:
    return Tree(street_start(limits, pot, stack, RIVER), sizes)
