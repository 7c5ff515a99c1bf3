"""Replaying a hand from its first move, and updating each seat's range by Bayes' rule.

Each move is interpreted by the public policy, which has no reads or habits in it, so all the seats of a world
share that work through the `Notes` cache. A seat's private view differs only in the ranges of players that it
has a read on, and in its own range, which follows the strategy that it really plays.
"""

from collections.abc import Generator
from functools import partial
from math import exp
from typing import NamedTuple

import numpy as np

from poker_ai.brains.character.quirks import Quirk
from poker_ai.brains.character.standing import Standing
from poker_ai.brains.holdings import COMBOS, STARTING_HAND_OF, Floats
from poker_ai.brains.notes import Notes
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.line.spot import Line, Move, Spot, step_to
from poker_ai.brains.pro.peeking import with_peeks
from poker_ai.brains.pro.prices import Prices
from poker_ai.brains.pro.pricing import ramp
from poker_ai.brains.pro.quirking import AppliedQuirk, Choosing, departures
from poker_ai.brains.pro.reading import as_read
from poker_ai.brains.pro.reads import Read, Reads
from poker_ai.brains.pro.sizes import MOST, NO_SIZES, Sizes, share_who_only_shove, usual_sizes, with_size
from poker_ai.brains.pro.solving import Step, can_solve, solving
from poker_ai.brains.pro.streets import SeatRange, Street, any_hand
from poker_ai.brains.pro.turns import Turn
from poker_ai.brains.pro.weights import Weights
from poker_ai.protocol.context import Known
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.solver.tree import FOLDED
from poker_ai.table import BOARD_SIZES

# When the earlier betting is unknown, a holding's weight on the flop rises from ODD_HANDS to 1 between the
# two percentiles of preflop strength in ORDINARY_HANDS.
ORDINARY_HANDS, ODD_HANDS = (0.45, 0.65), 0.15
# The share of the NPC's own range that moves by the public policy, to allow for scripted moves.
STRAYING = 0.05

READING = "reading"  # yielded by a step that is not part of a solve. A solve's steps yield None


class Thinker(NamedTuple):
    """All the inputs to one seat's decision at one turn."""

    notes: Notes
    weights: Weights
    line: Line
    board: tuple[int, ...]
    prices: Prices
    reads: Reads
    solves: bool
    quirks: tuple[Quirk, ...]
    standing: Standing


class Following:
    """A replay of the line.

    `spot` is the state reached so far. `public` has each seat's range by the public policy, and `seen` has
    the ranges as this seat sees them.
    """

    def __init__(self, thinker: Thinker) -> None:
        self._thinker, self.once, line = thinker, thinker.notes.once, thinker.line
        self.spot = thinker.notes.keep(line.start.origin, line.start)
        first = self.once(_ordinary_range) if self.spot.street else any_hand()
        self.public = self.seen = (first,) * len(line.ids)
        self.last_read: Read | None = None  # on whoever raised last on this street
        self._steps: list[Step] = []  # the moves since the last fold, which a solve needs

    def to_the_turn(self) -> Generator[str | None, None, None]:
        """Follow every move, and yield after each that took work."""
        line, kept = self._thinker.line, self._thinker.notes.kept
        if line.prizes:
            before = len(kept)
            self.spot = self.once(Spot.played_for, self.spot, line.prizes)
            if len(kept) > before:
                yield READING
        for move in line.moves:
            before = len(kept)
            yield from self._give_turn(move.seat, move.street)
            if move.kind != FOLDS:
                yield from self._follow(move)
            else:
                self._steps = []
            self.spot = self.once(Spot.after, self.spot, move.kind, move.paid)
            if len(kept) > before + 1:
                yield READING
        yield from self._give_turn(line.seat, line.street)

    def choosing(self, prices: Prices, raise_to: int = 0) -> Choosing:
        """The seat's strategy at the current spot. `raise_to` is a size to add to its usual ones."""
        thinker, spot = self._thinker, self.spot
        opens = not (spot.street or spot.raises or spot.callers)
        sizes = self.once(usual_sizes, spot, exp(prices.open_size if opens else prices.bet_size))
        if raise_to > spot.price:
            sizes = with_size(spot, sizes, raise_to)[0]
        turn = self.once(Turn, thinker.weights, spot, self.seen, sizes)
        if thinker.solves and can_solve(spot):
            key = solving, turn, *[step._replace(chances=None) for step in self._steps]
            solved = thinker.notes.kept.get(key)
            turn = solved or thinker.notes.keep(key, (yield from solving(turn, self._steps)))
        return self.once(Choices, turn, prices, thinker.reads.replies(spot))

    def departing(self, choice: Choices) -> Generator[str | None, None, tuple[AppliedQuirk, ...]]:
        """The quirks that apply at this turn. `choice` is the strategy without them."""
        thinker = self._thinker
        if not thinker.quirks:
            return ()
        key = departures, choice, thinker.quirks, thinker.standing, thinker.line.ids
        found: tuple[AppliedQuirk, ...] | None = thinker.notes.kept.get(key)
        if found is None:
            sized = partial(self.choosing, choice.prices)
            found = yield from departures(thinker.quirks, thinker.standing, thinker.line, choice, sized)
        return thinker.notes.keep(key, found)

    def peek(self, known: Known, hole_cards: tuple[int, ...]) -> None:
        """Apply peeked cards to the ranges. Later work uses a private cache, since the world's is shared."""
        line = self._thinker.line
        self.seen = with_peeks(self.seen, self.seen[line.seat].street, line.ids, known, hole_cards)
        self._thinker = self._thinker._replace(notes=Notes(), solves=False)
        self.once = self._thinker.notes.once

    def _give_turn(self, seat: int, street: int) -> Generator[str | None, None, None]:
        spot, board = self.spot, self._thinker.board[: BOARD_SIZES[street]]
        if spot.actor != seat or spot.street != street:
            self.spot = self.once(step_to, spot, seat, street)
        if self.public[seat].street.board != board:
            live = tuple([each for each, is_in in zip(self.public, spot.live, strict=True) if is_in])
            dealt = self.once(Street, board, live)
            self.public, self.seen = (
                tuple(
                    [
                        self.once(SeatRange.on, each, dealt) if is_in else each
                        for each, is_in in zip(ranges, spot.live, strict=True)
                    ]
                )
                for ranges in (self.public, self.seen)
            )
            self.last_read = None
            yield from ahead(dealt, "features")

    def _follow(self, move: Move) -> Generator[str | None, None, None]:
        thinker, once, spot, seat = self._thinker, self.once, self.spot, move.seat
        raise_to = min(spot.bets[seat] + move.paid, spot.effective_stack)
        raises = raise_to > spot.price
        if raises and not spot.bounds():
            spot = self.spot = once(Spot.offering, spot)
        sizes, row = _sizes_and_row(spot, once(usual_sizes, spot), raise_to)
        turn, seen = once(Turn, thinker.weights, spot, self.public, sizes), self.seen
        shoving = share_who_only_shove(spot, raise_to) if raises and row == RAISES + MOST else 0
        pushed = (
            once(Turn, thinker.weights, spot, self.public, (*NO_SIZES[:MOST], sizes[MOST]))
            if shoving
            else turn
        )

        def as_his(before: SeatRange, read: Read | None) -> SeatRange:
            if not 0 < shoving < 1:
                return once(as_read, before, pushed, row, read)
            return once(
                _blended,
                once(as_read, before, turn, row, read),
                once(as_read, before, pushed, row, read),
                shoving,
            )

        if spot.street:
            yield from ahead(turn, "features")
        self.public = _with(self.public, seat, as_his(self.public[seat], None))
        chances = read = None
        if seat == thinker.line.seat:
            choice = yield from self.choosing(thinker.prices, raise_to)
            turn, row = choice.turn, _sizes_and_row(spot, choice.turn.sizes, raise_to)[1]
            usual = (yield from self.choosing(thinker.prices)) if thinker.quirks else choice
            if departed := (yield from self.departing(usual)):
                chances, after = once(_as_departed, choice, usual, departed, row)
            elif choice.is_plain and not turn.is_solved:
                chances, after = turn.policy, once(as_read, seen[seat], turn, row, None)
            else:
                chances, after = choice.chances, once(_as_chosen, choice, row)
        else:
            read = thinker.reads.of(move._replace(kind=RAISES if raises else STAYS), spot)
            after = as_his(seen[seat], read)
            self.last_read = read if raises else self.last_read
        self.seen = _with(seen, seat, after)
        if thinker.solves:
            self._steps.append(Step(turn, row, raise_to, seen, after, read, chances))


def ahead(owner: object, *names: str) -> Generator[str | None, None, None]:
    """Compute the named cached properties, and yield after each."""
    for name in names:
        if name not in vars(owner):
            getattr(owner, name)
            yield READING


def _ordinary_range() -> SeatRange:
    street = any_hand().street
    return any_hand().narrowed(ODD_HANDS + (1 - ODD_HANDS) * ramp(street.strengths[0], *ORDINARY_HANDS))


def _sizes_and_row(spot: Spot, sizes: Sizes, raise_to: int) -> tuple[Sizes, int]:
    if raise_to <= spot.price:
        return sizes, STAYS
    sizes, slot = with_size(spot, sizes, raise_to)
    return sizes, RAISES + slot


def _blended(first: SeatRange, second: SeatRange, share: float) -> SeatRange:
    return SeatRange(first.street, (1 - share) * first.weights + share * second.weights)


def _as_chosen(choice: Choices, row: int) -> SeatRange:
    return _narrowed(choice.turn, choice.chances, row)


def _narrowed(turn: Turn, chances: Floats, row: int) -> SeatRange:
    return turn.own.narrowed((1 - STRAYING) * chances[row] + STRAYING * turn.likelihoods[row])


def _as_departed(
    choice: Choices, usual: Choices, departed: tuple[AppliedQuirk, ...], row: int
) -> tuple[Floats, SeatRange]:
    chances = _with_quirks(choice, usual, departed)
    return chances, _narrowed(choice.turn, chances, row)


def _with_quirks(choice: Choices, usual: Choices, departed: tuple[AppliedQuirk, ...]) -> Floats:
    """[move, holding]: probabilities with quirks applied.

    The moves are those of `choice`, which includes the size that was really used.
    """
    turn = choice.turn

    def by_street(chances: Floats) -> Floats:
        return chances if turn.street.board else np.bincount(STARTING_HAND_OF, chances) / COMBOS

    moves, chances = [FOLDED, 0, *[size or None for size in turn.sizes]], np.zeros_like(turn.policy)
    left = 1 - by_street(np.sum([part for each in departed for part in each.rows.values()], axis=0))
    parts = [(usual, row, left * part) for row, part in enumerate(usual.chances) if usual.turn.units[row]]
    parts += [(each.choice, row, by_street(part)) for each in departed for row, part in each.rows.items()]
    for source, row, part in parts:
        if (move := [FOLDED, 0, *source.turn.sizes][row]) in moves:
            chances[moves.index(move)] += np.maximum(part, 0)
    return chances


def _with(ranges: tuple[SeatRange, ...], seat: int, changed: SeatRange) -> tuple[SeatRange, ...]:
    return *ranges[:seat], changed, *ranges[seat + 1 :]
