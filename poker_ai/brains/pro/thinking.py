"""From a menu and a context to a policy."""

import logging
from collections.abc import Generator, Sequence
from functools import cache

from poker_ai import kernel
from poker_ai.brains.answers import ALL_IN, BET, CALL, CHECK, FOLD, RAISE, can_raise, make_legal
from poker_ai.brains.character.grudges import felt_toward
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.notes import Notes
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.decision import RAISE_WORDS, Policy, action_named
from poker_ai.brains.pro.following import Following, Thinker
from poker_ai.brains.pro.line import line_of
from poker_ai.brains.pro.line.spot import TURN, Line, Spot
from poker_ai.brains.pro.prices import prices_of
from poker_ai.brains.pro.reads import Reads
from poker_ai.brains.pro.sizes import with_size
from poker_ai.brains.pro.turns import Turn
from poker_ai.brains.pro.weights import Weights, shipped_weights
from poker_ai.brains.stepping import at_once
from poker_ai.cards import parse_cards
from poker_ai.errors import StrategyError
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Difficulty
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import BOARD_SIZES, ActionType, Option

NEARLY_ALL = 0.75  # of its stack: a bet this large that nobody can raise is made as an all-in


def thinking_of(
    traits: Traits,
    weights: Weights | None,
    available: Sequence[str],
    context: NpcContext,
    tried: float | None = None,
) -> Generator[str | None, None, Policy]:
    """It yields READING after each move that it reads, and None after each frame's work on a solve.

    `tried` is one more size of raise to put on its menu.
    """
    menu, weights, notes = (
        [action_named(word) for word in available],
        weights or shipped_weights(),
        context.notes or Notes(),
    )
    if not menu:
        raise StrategyError("The menu is empty: there is no action to pick.")
    cards, memory = (
        tuple(map(int, parse_cards(context.hole_cards + context.community_cards))),
        context.memory or {},
    )
    mood = traits, context.aggression, context.tilt, context.skill_in_play
    prices = ungrudging = prices_of(*mood)
    line = line_of(menu, context, round(1 - prices.ignores_prizes, 1))
    reads = Reads(weights, line, memory, len(context.seats) or len(memory), 1 - prices.forgets)
    following = Following(Thinker(notes, weights, line, cards[2:], prices, reads, may_solve(context)))
    yield from following.to_the_turn()
    spot = following.spot = _as_offered(notes, following.spot, menu)
    if grudge := context.grudges and felt_toward(context.grudges, _rivals(spot, line)):
        prices = prices_of(*mood, grudge)
    shift = _shift(spot, line, context)
    choice = yield from following.choosing(prices, _in_the_line(tried, spot, line, shift))
    rows = _rows_of(choice.turn, menu, line, context, shift)
    allowed = tuple(
        [
            any(row in each for each in rows.values()) or not unit
            for row, unit in enumerate(choice.turn.units.tolist())
        ]
    )
    if allowed != choice.allowed:
        choice = notes.once(Choices, choice.turn, prices, choice.replies, allowed)

    def with_another_size(raise_to: float) -> tuple[Policy, int]:
        other = at_once(
            thinking_of(traits, weights, menu, context.model_copy(update={"notes": notes}), raise_to)
        )
        return other, RAISES + with_size(
            spot, other._choice.turn.sizes, _in_the_line(raise_to, spot, line, shift)
        )[1]

    return Policy(
        rows, choice, line, menu, context, cards, following.last_read, ungrudging, with_another_size
    )


def may_solve(context: NpcContext) -> bool:
    """A quick look at a turn. The line of play has the last word on how many are left."""
    if context.difficulty != Difficulty.EXPERT:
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
    """A game's own rules may allow a raise where ours do not, or none but all-in."""
    if not can_raise(menu) or spot.effective_stack <= spot.price:
        return spot
    if RAISE not in menu and BET not in menu:
        return notes.once(Spot.offering, spot, (spot.effective_stack, spot.effective_stack))
    return spot if spot.bounds() else notes.once(Spot.offering, spot)


def _rivals(spot: Spot, line: Line) -> list[str]:
    """Whom a choice is against: the player whose wager it faces, or else all who are in."""
    faces_one = spot.raises and spot.aggressor in spot.opponents
    return [line.ids[seat] for seat in ([spot.aggressor] if faces_one else spot.opponents)]


def _rows_of(
    turn: Turn, menu: Sequence[ActionType], line: Line, context: NpcContext, shift: int | None
) -> dict[Option, list[int]]:
    """Each legal move, with the rows of the turn that it stands for. A row that the menu lacks has none."""
    spot, rows = turn.spot, dict[Option, list[int]]()
    stay = Option(*make_legal(CALL, None, menu, context))
    if spot.cost and FOLD in menu and CHECK not in menu:
        rows[Option(FOLD)] = [FOLDS]
    if stay.action in (CHECK, CALL) or (stay.action is ALL_IN and not can_raise(menu)):
        rows[stay] = [STAYS]
    elif not any(turn.sizes) and any(word in menu for word in RAISE_WORDS):  # its only way to stay in
        rows[Option(*make_legal(RAISE, None, menu, context))] = [STAYS]
    elif not spot.cost and FOLD in menu:  # a menu that lets it give up, and not check
        rows[Option(FOLD)] = [STAYS]
    word, everything = (
        RAISE if RAISE in menu or BET in menu else ALL_IN,
        spot.stacks[spot.actor] + spot.bets[spot.actor],
    )
    for row, size in enumerate(turn.sizes if any(word in menu for word in RAISE_WORDS) else (), RAISES):
        if size and (can_raise(menu) or STAYS not in rows.get(stay, ())):
            total = everything if size >= max(spot.effective_stack, NEARLY_ALL * everything) else size
            money = (
                None if shift is None else total + shift if line.unit == 1 else (total + shift) / line.unit
            )
            rows.setdefault(Option(*make_legal(word, money, menu, context)), []).append(row)
    return rows or {stay: [STAYS]}


def _shift(spot: Spot, line: Line, context: NpcContext) -> int | None:
    """What a raise's real total is above its total in a guessed line. None if no size can be named."""
    if not line.guessed:
        return 0
    opens = context.big_blind and context.stack and not spot.raises
    if context.min_raise_to is None and context.max_raise_to is None and not opens:
        return None  # it cannot know what is in front of it, or what this game's rules allow
    in_front = next((seat.bet for seat in context.seats if seat.id == context.player_id), None)
    if in_front is None and context.stack and (context.max_raise_to or 0) > context.stack:
        in_front = (context.max_raise_to or 0) - context.stack
    return 0 if in_front is None else round(in_front * line.unit) - spot.bets[spot.actor]


def _in_the_line(raise_to: float | None, spot: Spot, line: Line, shift: int | None) -> int:
    bounds = spot.bounds()
    if not raise_to or not bounds:
        return 0
    return min(max(round(raise_to * line.unit) - (shift or 0), bounds[0]), bounds[1])
