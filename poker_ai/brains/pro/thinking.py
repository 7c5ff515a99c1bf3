"""From a menu and a context to a policy."""

import logging
from collections.abc import Generator, Sequence
from functools import cache

from poker_ai import kernel
from poker_ai.brains.answers import BET, RAISE, can_raise
from poker_ai.brains.character.grudges import felt_toward
from poker_ai.brains.character.standing import Standing
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.notes import Notes
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.decision import Policy, action_named
from poker_ai.brains.pro.following import Following, Thinker, ahead
from poker_ai.brains.pro.line import line_of
from poker_ai.brains.pro.line.spot import TURN, Line, Spot
from poker_ai.brains.pro.menu import Menu
from poker_ai.brains.pro.prices import prices_of
from poker_ai.brains.pro.reads import Reads
from poker_ai.brains.pro.weights import Weights, shipped_weights
from poker_ai.brains.stepping import at_once
from poker_ai.cards import parse_cards
from poker_ai.errors import StrategyError
from poker_ai.protocol.context import Known, NpcContext
from poker_ai.protocol.fields import Difficulty
from poker_ai.table import BOARD_SIZES, ActionType


def thinking_of(
    traits: Traits,
    weights: Weights | None,
    available: Sequence[str],
    context: NpcContext,
    tried: float | None = None,
) -> Generator[str | None, None, Policy]:
    """Compute the policy in steps. `tried` is an extra raise size to consider.

    It yields READING after each slice of the networks' work, and None after each frame's work on a solve.
    """
    actions, weights, notes = (
        [action_named(word) for word in available],
        weights or shipped_weights(),
        context.notes or Notes(),
    )
    if not actions:
        raise StrategyError("The menu is empty: there is no action to pick.")
    cards, memory = (
        tuple(map(int, parse_cards(context.hole_cards + context.community_cards))),
        context.memory or {},
    )
    mood = traits, context.aggression, context.tilt, context.skill_in_play
    prices = grudge_free = prices_of(*mood)
    line = line_of(actions, context, round(1 - prices.ignores_prizes, 1))
    reads = Reads(weights, line, memory, len(context.seats) or len(memory), 1 - prices.forgets)
    quirks = traits.quirks, context.npc_standing or Standing()
    following = Following(
        Thinker(notes, weights, line, cards[2:], prices, reads, may_solve(context), *quirks)
    )
    yield from following.to_the_turn()
    spot = following.spot = _as_offered(notes, following.spot, actions)
    if grudge := context.grudges and felt_toward(context.grudges, _rivals(spot, line)):
        prices = prices_of(*mood, grudge)
    if context.known and context.known.cards:
        following.peek(_by_the_lines_ids(context.known, context, line, spot), cards[:2])
    menu = Menu(actions, context, line, spot)
    choice = yield from following.choosing(prices, menu.in_the_line(tried))
    if spot.street and not choice.turn.is_solved:
        yield from ahead(choice.turn, "features", "policy", "values")
    rows = menu.rows_of(choice.turn)
    offered = [row for each in rows.values() for row in each]
    allowed = tuple([row in offered or not unit for row, unit in enumerate(choice.turn.units.tolist())])
    if allowed != choice.allowed:
        choice = following.once(Choices, choice.turn, prices, choice.replies, allowed)
    yield from ahead(choice, "chances")
    if choice.turn.street.board:
        yield from ahead(choice.turn.street.reading, "kinds")
    departures = yield from following.departing(choice)

    def with_a_size(raise_to: int) -> Choices:
        return at_once(following.choosing(prices, raise_to))

    return Policy(rows, choice, departures, menu, cards, following.last_read, grudge_free, with_a_size)


def may_solve(context: NpcContext) -> bool:
    """A quick test of whether this turn might be solved. `can_solve` decides, once the line is known."""
    if context.difficulty != Difficulty.EXPERT or (context.known and context.known.cards):
        return False
    if not kernel.can_solve():
        say_that_it_cannot_solve()
        return False
    return (
        len(context.community_cards) >= BOARD_SIZES[TURN] and sum([not s.folded for s in context.seats]) <= 2
    )


@cache
def say_that_it_cannot_solve() -> None:
    logging.getLogger("poker_ai").warning('The solver needs the C kernel, so "expert" plays as "hard".')


def _as_offered(notes: Notes, spot: Spot, menu: Sequence[ActionType]) -> Spot:
    """The spot, adjusted to the menu: a game may allow a raise where our rules do not, or only all-in."""
    if not can_raise(menu) or spot.effective_stack <= spot.price:
        return spot
    if RAISE not in menu and BET not in menu:
        return notes.once(Spot.offering, spot, (spot.effective_stack, spot.effective_stack))
    return spot if spot.bounds() else notes.once(Spot.offering, spot)


def _by_the_lines_ids(known: Known, context: NpcContext, line: Line, spot: Spot) -> Known:
    """The peeked cards, keyed by the line's ids.

    If a guessed line made up its opponent, he is taken to be the player whose cards were seen.
    """
    folded = [seat.id for seat in context.seats if seat.folded]
    unplaced = [id for id in known.hands if id not in line.ids and id not in folded]
    if not (line.guessed and unplaced) or (his := line.ids[spot.opponents[-1]]) in known.hands:
        return known
    is_made_up = all(seat.id != his for seat in context.seats)
    hands = {his if is_made_up and id == unplaced[0] else id: cards for id, cards in known.hands.items()}
    return known.model_copy(update={"hands": hands})


def _rivals(spot: Spot, line: Line) -> list[str]:
    """The ids that a grudge can apply to: the player whose bet the NPC faces, or else all opponents."""
    faces_one = spot.raises and spot.aggressor in spot.opponents
    return [line.ids[seat] for seat in ([spot.aggressor] if faces_one else spot.opponents)]
