"""Following a hand from its first move, and keeping each seat's range on the way.

Everything here is a pure function of the public line of play, so the caches change no decision, and all
the seats and worlds in a process share them.
"""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from poker_ai.brains.holdings import STARTING_HAND_OF, Floats
from poker_ai.brains.pro.bias import UNBIASED, Bias
from poker_ai.brains.pro.curves import clamp, ramp
from poker_ai.brains.pro.equity.boards import RankedBoard, board_of
from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, Spot, step_to
from poker_ai.brains.pro.ranges.reads import NO_EDGE, NO_READ, Edge, Read, edge_in
from poker_ai.brains.pro.sound import features
from poker_ai.brains.pro.sound.choices import Choices
from poker_ai.brains.pro.sound.postflop import postflop_choices, rough_choices
from poker_ai.brains.pro.sound.preflop import (
    preflop_choices,
    raise_likelihood,
    stay_likelihood,
)
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import BOARD_SIZES

# After an opponent acts, this much of his range is taken to be as it was, since he is not `pro`.
DOUBT_BEFORE_FLOP, DOUBT_AFTER_FLOP = 0.12, 0.25
NEVER_ZERO = 0.002  # of a move's likelihood, even in one's own range
UNHEARD_OF = 0.01  # a move that is rarer than this was not made by this policy, and says little
ODD_SIZE = 1.35  # a bet this many times beyond the usual sizes is read as a size of its own
LEADS_OUT = 0.35  # a leaning to bet, past which a check is worth reading
ANY_HAND = np.full(169, 1 / 169, np.float32)
ORDINARY_RANGE = 0.45  # the share of hands that see a flop, where the context does not say who did what


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A spot with every seat's range: as he knows it himself, and as the others read it."""

    fitted: Weights
    spot: Spot
    board: RankedBoard | None
    own: tuple[Floats, ...]
    read: tuple[Floats, ...]
    last_stay: Choices | None = None  # the table that the last check or call at this price was read by


class Myself(NamedTuple):
    bias: Bias
    edge: Edge


class Opponent(NamedTuple):
    read: Read
    belief: float


def follow(fitted: Weights, line: Line, cards: tuple[int, ...], bias: Bias, reads: tuple[Read, ...]) -> Node:
    """The node at the end of a line, as its seat sees it. An opponent is `pro`, but for the read on him."""
    node = _start(fitted, line.start, cards if line.start.street else ())
    for move in line.moves:
        node = _turn(node, move.seat, move.street, cards)
        advance = _advance_preflop if move.street == PREFLOP else _advance_postflop
        if move.kind == FOLDS:
            node = advance(node, move, None)
        elif move.seat == line.seat:
            node = advance(node, move, Myself(bias, edge_in(node.spot, reads)))
        else:
            node = advance(node, move, _opponent(move, reads[move.seat], bias.insight.reading))
    return _turn(node, line.seat, line.street, cards)


def _opponent(move: Move, read: Read, belief: float) -> Opponent:
    """A habit of huge raises makes the price decide, so a level that has learned it must believe them too.

    Otherwise it would take a player who shoves only good hands for one who shoves anything.
    """
    if move.kind == RAISES:
        belief += (1 - belief) * clamp(2 * (read.raises_big if move.street == PREFLOP else read.bets_big))
    return Opponent(read, belief)


def choices_at(node: Node, bias: Bias, edge: Edge) -> Choices:
    """The policy of the seat that is to act."""
    if node.board is None:
        return _preflop_choices(node, bias, edge)
    return _postflop_choices(node, node.board, bias, edge)


def narrowed(weights: Floats, likelihood: Floats, doubt: float) -> Floats:
    """A range, which sums to 1, after a move that each holding makes with that likelihood."""
    mean = max(float(likelihood.dot(weights)), 0.0)
    anyway = mean * max(doubt, NEVER_ZERO) / (1 - doubt) + max(UNHEARD_OF - mean, 1e-6)
    after: Floats = likelihood + anyway
    after *= weights
    after *= 1 / (mean + anyway)
    return after


def size_column(choices: Choices, spot: Spot, raise_to: int) -> Floats:
    """The likelihood of a raise: a mix of the two sizes that it lies between."""
    sizes, rows = choices.sizes, choices.chances[RAISES:]
    upper = min(bisect_left(sizes, raise_to), len(sizes) - 1)
    lower = upper if sizes[upper] <= raise_to else max(upper - 1, 0)
    small, large = sizes[lower], sizes[upper]
    part = (
        math.log((raise_to - spot.price) / (small - spot.price), (large - spot.price) / (small - spot.price))
        if small < large
        else 1.0
    )
    mix = [part if size == large else 1 - part if size == small else 0.0 for size in sizes]
    column: Floats = np.array(mix, np.float32) @ rows
    return column


def dealt(node: Node, spot: Spot, board: RankedBoard) -> Node:
    """The node once more cards are on the board."""

    def on_board(weights: Floats, live: bool) -> Floats:
        if not live:
            return weights
        dealable: Floats = (weights[STARTING_HAND_OF] if node.board is None else weights) * board.possible
        dealable *= 1 / dealable.dot(board.possible)
        return dealable

    own, read = (tuple(map(on_board, ranges, spot.live)) for ranges in (node.own, node.read))
    return Node(node.fitted, spot, board, own, read)


def moved(node: Node, move: Move, likelihood: Floats | None, belief: float = 1.0) -> Node:
    """The node after a move. With no likelihood, the move says nothing of the cards."""
    spot, seat = node.spot.after(move.kind, move.paid), move.seat
    if likelihood is None:
        return replace(node, spot=spot, last_stay=None if move.kind == RAISES else node.last_stay)
    doubt = 1 - belief * (1 - (DOUBT_AFTER_FLOP if node.board else DOUBT_BEFORE_FLOP))
    own = (*node.own[:seat], narrowed(node.own[seat], likelihood, 0.0), *node.own[seat + 1 :])
    read = (*node.read[:seat], narrowed(node.read[seat], likelihood, doubt), *node.read[seat + 1 :])
    return Node(node.fitted, spot, node.board, own, read)


def reopened(node: Node) -> Node:
    """The node with a raise on offer, as a game's own rules may have it where ours have none."""
    spot = node.spot
    return replace(
        node, spot=replace(spot, offered=spot.betting.raise_bounds(spot.betting.players[spot.actor]))
    )


@lru_cache(maxsize=128)
def _start(fitted: Weights, spot: Spot, cards: tuple[int, ...]) -> Node:
    if not cards:
        anything = (ANY_HAND,) * len(spot.live)
        return Node(fitted, spot, None, anything, anything)
    playable = ramp(fitted.opening_order, 0.9 - ORDINARY_RANGE, 1.1 - ORDINARY_RANGE)
    ordinary = (0.15 + 0.85 * playable,) * len(spot.live)
    return dealt(Node(fitted, spot, None, ordinary, ordinary), spot, board_of(cards))


def _turn(node: Node, seat: int, street: int, cards: tuple[int, ...]) -> Node:
    if node.spot.actor == seat and node.spot.street == street:
        return node
    return _new_turn(node, seat, street, cards[: BOARD_SIZES[street]])


@lru_cache(maxsize=96)
def _new_turn(node: Node, seat: int, street: int, cards: tuple[int, ...]) -> Node:
    spot = step_to(node.spot, seat, street)
    if street == node.spot.street:
        return Node(node.fitted, spot, node.board, node.own, node.read)
    return dealt(node, spot, board_of(cards))


def _advance(node: Node, move: Move, by: Myself | Opponent | None) -> Node:
    if by is None or (isinstance(by, Opponent) and not by.belief):
        return moved(node, move, None)
    raise_to = node.spot.bets[move.seat] + move.paid
    kind = RAISES if move.kind == RAISES and raise_to > node.spot.price else STAYS
    if kind == RAISES and not node.spot.bounds() and node.spot.reach > node.spot.price:
        node = reopened(node)
    spot = node.spot
    if not spot.bounds():
        kind = STAYS
    if kind == STAYS and isinstance(by, Opponent) and _checks_to_the_raiser(spot, by.read):
        return moved(node, move, None)
    if isinstance(by, Myself):
        choices, read, belief = choices_at(node, *by), NO_READ, 1.0
    else:
        choices, (read, belief) = _his_choices(node, raise_to if kind == RAISES else None), by
    if kind == STAYS:
        guessing = node.board is None and isinstance(by, Opponent) and not spot.raises
        likelihood = stay_likelihood(choices) if guessing else choices.column(STAYS)
    elif node.board is None:
        likelihood = raise_likelihood(choices, min(raise_to, spot.reach), 1 - read.raises_big)
    else:
        likelihood = size_column(choices, spot, raise_to)
    if read != NO_READ:
        likelihood = _as_he_plays(likelihood, kind, choices, spot, read)
    after = moved(node, move, likelihood, belief)
    return replace(after, last_stay=choices) if kind == STAYS and isinstance(by, Opponent) else after


def _checks_to_the_raiser(spot: Spot, read: Read) -> bool:
    """Nearly every hand does, so it says nothing, unless this player is known to lead out."""
    raiser = spot.earlier_aggressor
    waits = raiser > spot.actor and spot.live[raiser] and spot.stacks[raiser] > 0 and not spot.checked_through
    return waits and not spot.price and read.unbet[RAISES] < LEADS_OUT


def _his_choices(node: Node, raise_to: int | None) -> Choices:
    spot = node.spot
    # In a crowded pot one player's check or call says much what the last one's did. Reading it by the same
    # table keeps the cost of a decision from growing with the number of players.
    crowded = spot.callers > 1 if node.board is None else spot.actor != spot.earlier_aggressor
    if raise_to is None and crowded and node.last_stay is not None and len(spot.opponents) > 1:
        return node.last_stay
    if node.board is None:
        return _preflop_choices(node, UNBIASED, NO_EDGE)
    view = features.outlook(spot, node.board, node.own[spot.actor], node.read, rough=True)
    return rough_choices(node.fitted.network, spot, node.board, view, _sizes_with(spot, raise_to))


def _sizes_with(spot: Spot, raise_to: int | None) -> tuple[int, ...]:
    """The usual sizes, with a tiny or a huge bet in place of the nearest, to give it its own range."""
    sizes = features.sizes(spot)
    if raise_to is None:
        return sizes
    if (raise_to - spot.price) * ODD_SIZE < sizes[0] - spot.price:
        return (raise_to, *sizes[1:])
    if min(raise_to, spot.reach) - spot.price > ODD_SIZE * (sizes[-1] - spot.price):
        return (*sizes[:-1], min(raise_to, spot.reach))
    return sizes


def _as_he_plays(likelihood: Floats, kind: int, choices: Choices, spot: Spot, read: Read) -> Floats:
    """The likelihood of a move for a player who makes it more or less often than `pro` would."""
    fold, stay = (choices.chances[:RAISES] @ choices.share).tolist()
    usual = [max(chance, 0.02) for chance in (fold, stay, 1 - fold - stay)]
    leanings = read.leanings(spot.street, spot.raises)
    his = [chance * math.exp(leaning) for chance, leaning in zip(usual, leanings, strict=True)]
    expected, seen = usual[kind] / sum(usual), his[kind] / sum(his)
    if kind == RAISES and spot.street != PREFLOP:
        if read.bets_big:  # his size says little
            likelihood = (1 - read.bets_big) * likelihood + read.bets_big * choices.column(RAISES)
        likelihood = likelihood * (1 + ramp(choices.equity, 0.6, 0.4) * (math.exp(1.5 * read.bluffs) - 1))
    if seen > expected:
        column = choices.column(kind)
        scale = expected / max(float(likelihood @ choices.share), 1e-9)
        extra = (1 - column) * ((seen - expected) / (1 - expected))
        if seen < 0.8:  # he adds the better of the other hands first
            extra *= 2 * choices.place
        return likelihood * min(scale, 1e3) + extra
    if kind == RAISES or spot.cost:  # and he drops the worst first
        stronger: Floats = likelihood * (choices.place + 0.01) ** min(2 * (expected / seen - 1), 6)
        return stronger
    return likelihood


# Nodes before the flop are small and come again hand after hand. Those after it are large and do not.
_advance_preflop = lru_cache(maxsize=1024)(_advance)
_advance_postflop = lru_cache(maxsize=128)(_advance)


@lru_cache(maxsize=1024)
def _preflop_choices(node: Node, bias: Bias, edge: Edge) -> Choices:
    return preflop_choices(node.fitted, node.spot, node.own[node.spot.actor], node.read, bias, edge)


@lru_cache(maxsize=32)
def _postflop_choices(node: Node, board: RankedBoard, bias: Bias, edge: Edge) -> Choices:
    spot = node.spot
    view = features.outlook(spot, board, node.own[spot.actor], node.read, bias.insight.clarity)
    return postflop_choices(node.fitted.network, spot, board, view, features.sizes(spot), bias, edge)


def forget_everything() -> None:
    """Empty the caches, as a test needs to."""
    steps = _start, _new_turn, _advance_preflop, _advance_postflop
    for cached in (*steps, _preflop_choices, _postflop_choices, board_of):
        cached.cache_clear()
