"""Following a hand from its first move, and keeping each seat's range on the way.

Everything here is a pure function of the public line of play and the reads, so the caches change no
decision, and all the seats and worlds in a process share them.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from poker_ai.brains.holdings import STARTING_HAND_OF, Floats
from poker_ai.brains.pro.curves import ramp
from poker_ai.brains.pro.equity.boards import RankedBoard, board_of
from poker_ai.brains.pro.line.spot import PREFLOP, Line, Move, Spot, step_to
from poker_ai.brains.pro.ranges import likelihoods
from poker_ai.brains.pro.ranges.reads import NO_READ, Read, Reads
from poker_ai.brains.pro.sound import features
from poker_ai.brains.pro.sound.certainties import settled
from poker_ai.brains.pro.sound.choices import Choices, Odds
from poker_ai.brains.pro.sound.postflop import postflop_odds, rough_choices
from poker_ai.brains.pro.sound.preflop import preflop_odds
from poker_ai.brains.pro.sound.short_stacks import COMMITS, solved_part
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.solver.pausing import a_step
from poker_ai.solver.preflop import forget_solutions
from poker_ai.table import BOARD_SIZES

NEVER_ZERO = 0.002  # of a move's likelihood, even in one's own range
UNHEARD_OF = 0.01  # a move that is rarer than this was not made by this policy, and says little
ODD_SIZE = 1.35  # a bet this many times beyond the usual sizes is read as a size of its own
LEADS_OUT = 0.35  # a leaning to bet, past which a check is worth reading
ANY_HAND = np.full(169, 1 / 169, np.float32)
# Where the context does not say who did what: the share of hands that see a flop, and the weight of the rest.
ORDINARY_RANGE, ODD_HANDS = 0.45, 0.15


@dataclass(frozen=True, slots=True, eq=False)
class Node:
    """A spot with every seat's range: as the sound policy would have it, and as the others read it."""

    fitted: Weights
    spot: Spot
    board: RankedBoard | None
    own: tuple[Floats, ...]
    read: tuple[Floats, ...]
    last_stay: Choices | None = None  # the table that the last check or call at this price was read by
    raiser: Read = NO_READ  # on this street's last raise,
    wild: float = 0.0  # and the share of its range that `pro` would not have
    chance: float = 1.0  # of the move that led here, as it was read
    solved: Odds | None = None  # in place of the fitted policy
    values: Floats | None = None  # with that, [a check or call and then each size, holding]


def follow(fitted: Weights, line: Line, cards: tuple[int, ...], reads: Reads | None = None) -> list[Node]:
    """The node before each move of a line and at its end, as its seat sees them."""
    return list(_nodes(fitted, line, cards, reads))


def odds_at(node: Node) -> Odds:
    """The sound policy of the seat that is to act."""
    return node.solved or (_preflop_odds(node) if node.board is None else _postflop_odds(node, node.board))


def choices_at(node: Node) -> Choices:
    return (_preflop_choices if node.board is None else _postflop_choices)(node)


def narrowed(weights: Floats, likelihood: Floats, doubt: float, unheard_of: float = 0.0) -> Floats:
    """A range, which sums to 1, after a move that each holding makes with that likelihood."""
    mean = max(float(likelihood.dot(weights)), 0.0)
    anyway = mean * max(doubt, NEVER_ZERO) / (1 - doubt) + max(unheard_of - mean, 1e-6)
    after: Floats = likelihood + anyway
    after *= weights
    after *= 1 / (mean + anyway)
    return after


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


def moved(
    node: Node, move: Move, likelihood: Floats | None, wild: float = 0.0, unheard_of: float = 0.0
) -> Node:
    """The node after a move. With no likelihood, the move says nothing of the cards."""
    spot, seat, n = node.spot.after(move.kind, move.paid), move.seat, node.fitted.named
    if likelihood is None:
        return Node(
            node.fitted, spot, node.board, node.own, node.read, node.last_stay, node.raiser, node.wild
        )
    doubt = n.doubt_after_flop if node.board else n.doubt_before_flop
    if node.board is None and move.kind == RAISES:
        doubt *= 1 - (1 - n.doubt_if_solved) * solved_part(n, node.spot, spot.price)
    if move.kind == RAISES:
        pots = (min(spot.price, node.spot.reach) - node.spot.price) / (node.spot.pot + node.spot.cost)
        doubt *= (1 - wild) / (1 + (pots / n.doubt_halves_at) ** 2)
    own = (*node.own[:seat], narrowed(node.own[seat], likelihood, 0.0, unheard_of), *node.own[seat + 1 :])
    read = (*node.read[:seat], narrowed(node.read[seat], likelihood, doubt), *node.read[seat + 1 :])
    raise_read = (NO_READ, wild) if move.kind == RAISES else (node.raiser, node.wild)
    return Node(
        node.fitted, spot, node.board, own, read, None, *raise_read, float(likelihood.dot(node.read[seat]))
    )


def offering(node: Node, bounds: tuple[int, int] | None = None) -> Node:
    """The node with a raise on offer, as a game's own rules may have it where ours have none."""
    spot = node.spot
    bounds = bounds or spot.betting.raise_bounds(spot.betting.players[spot.actor])
    return replace(node, spot=replace(spot, offered=bounds))


def _nodes(fitted: Weights, line: Line, cards: tuple[int, ...], reads: Reads | None) -> Iterator[Node]:
    node = _start(fitted, line.start, cards if line.start.street else ())
    for move in line.moves:
        yield (node := _turn(node, move.seat, move.street, cards))
        advance = _advance_preflop if move.street == PREFLOP else _advance_postflop
        if move.kind == FOLDS or move.seat == line.seat:
            node = advance(node, move, None)
        else:
            node = advance(node, move, reads.of(move, node.spot) if reads else NO_READ)
    yield _turn(node, line.seat, line.street, cards)


@lru_cache(maxsize=128)
def _start(fitted: Weights, spot: Spot, cards: tuple[int, ...]) -> Node:
    if not cards:
        anything = (ANY_HAND,) * len(spot.live)
        return Node(fitted, spot, None, anything, anything)
    playable = ramp(fitted.opening_order, 0.9 - ORDINARY_RANGE, 1.1 - ORDINARY_RANGE)
    ordinary = (ODD_HANDS + (1 - ODD_HANDS) * playable,) * len(spot.live)
    return dealt(Node(fitted, spot, None, ordinary, ordinary), spot, board_of(cards))


def _turn(node: Node, seat: int, street: int, cards: tuple[int, ...]) -> Node:
    if node.spot.actor == seat and node.spot.street == street:
        return node
    return _new_turn(node, seat, street, cards[: BOARD_SIZES[street]])


@lru_cache(maxsize=96)
@a_step
def _new_turn(node: Node, seat: int, street: int, cards: tuple[int, ...]) -> Node:
    spot = step_to(node.spot, seat, street)
    if street == node.spot.street:
        return replace(node, spot=spot, last_stay=None)
    return dealt(node, spot, board_of(cards))


@a_step
def _advance(node: Node, move: Move, read: Read | None) -> Node:
    """A move with no read is the seat's own."""
    if move.kind == FOLDS:
        return moved(node, move, None)
    spot, n = node.spot, node.fitted.named
    raise_to = spot.bets[move.seat] + move.paid
    if min(raise_to, spot.reach) <= spot.price:
        return _stayed(node, move._replace(kind=STAYS), read)
    if not spot.bounds():
        spot = (node := offering(node)).spot
    choices = choices_at(node) if read is None else _his_choices(node, raise_to)
    if node.board is None:
        likelihood = likelihoods.of_an_early_raise(n, choices, spot, min(raise_to, spot.reach))
    else:
        likelihood = likelihoods.of_a_bet(choices, spot, raise_to)
        if read is not None and not spot.raises and raise_to <= spot.pot:
            likelihood = likelihoods.of_an_odd_lead(n, likelihood, choices)
    move = move._replace(kind=RAISES)
    if read is None or read == NO_READ:
        return moved(node, move, likelihood, unheard_of=UNHEARD_OF if read is None else 0.0)
    return replace(moved(node, move, *likelihoods.as_he_raises(likelihood, choices, spot, read)), raiser=read)


def _stayed(node: Node, move: Move, read: Read | None) -> Node:
    spot = node.spot
    if read is not None and _checks_to_the_raiser(spot, read):
        return moved(node, move, None)
    choices = choices_at(node) if read is None else _his_choices(node, None)
    limps = node.board is None and not spot.raises
    likelihood = likelihoods.of_a_limp(node.fitted.named, choices) if limps else choices.column(STAYS)
    if read is None:
        return moved(node, move, likelihood, unheard_of=UNHEARD_OF)
    if read != NO_READ:
        likelihood = likelihoods.as_he_stays(likelihood, choices, spot, read)
    return replace(moved(node, move, likelihood), last_stay=choices)


def _checks_to_the_raiser(spot: Spot, read: Read) -> bool:
    """Nearly every hand does, so it says nothing, unless this player is known to lead out."""
    raiser = spot.earlier_aggressor
    waits = raiser > spot.actor and spot.live[raiser] and spot.stacks[raiser] > 0 and not spot.checked_through
    return waits and not spot.price and read.leanings[RAISES] < LEADS_OUT


def _his_choices(node: Node, raise_to: int | None) -> Choices:
    spot = node.spot
    # In a crowded pot one player's check or call says much what the last one's did. Reading it by the same
    # table keeps the cost of a decision from growing with the number of players.
    crowded = spot.callers > 1 if node.board is None else spot.actor != spot.earlier_aggressor
    if raise_to is None and crowded and node.last_stay is not None and len(spot.opponents) > 1:
        return node.last_stay
    if node.board is None:
        # `pro` keeps its best hands for a small raise. Anybody else's first all-in may well hold them.
        shoves = raise_to is not None and raise_to >= COMMITS * spot.reach and not spot.raises
        return _all_in_or_fold(node) if shoves else choices_at(node)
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


def _sound_choices(node: Node) -> Choices:
    return settled(odds_at(node), node.spot, node.board)


# Nodes before the flop are small and come again hand after hand. Those after it are large and do not.
_advance_preflop, _advance_postflop = lru_cache(maxsize=1024)(_advance), lru_cache(maxsize=128)(_advance)
_preflop_choices, _postflop_choices = (lru_cache(maxsize=size)(_sound_choices) for size in (1024, 32))


@lru_cache(maxsize=1024)
@a_step
def _preflop_odds(node: Node) -> Odds:
    return preflop_odds(node.fitted, node.spot, node.own[node.spot.actor], node.read)


@lru_cache(maxsize=256)
@a_step
def _all_in_or_fold(node: Node) -> Choices:
    odds = preflop_odds(node.fitted, node.spot, node.own[node.spot.actor], node.read, all_in_or_fold=True)
    return settled(odds, node.spot, None)


@lru_cache(maxsize=32)
@a_step
def _postflop_odds(node: Node, board: RankedBoard) -> Odds:
    spot = node.spot
    view = features.outlook(spot, board, node.own[spot.actor], node.read)
    return postflop_odds(node.fitted, spot, board, view, features.sizes(spot))


def forget_everything() -> None:
    """Empty the caches, as a test needs to."""
    steps = _start, _new_turn, _advance_preflop, _advance_postflop, _all_in_or_fold
    for cached in (*steps, _preflop_choices, _postflop_choices, _preflop_odds, _postflop_odds, board_of):
        cached.cache_clear()
    forget_solutions()
