"""Applying a character's quirks to one turn, for every holding."""

from collections.abc import Callable, Generator, Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from poker_ai.brains.character.quirks import Do, Quirk, When, draws_meant
from poker_ai.brains.character.standing import Standing
from poker_ai.brains.holdings import HOLDINGS, Floats
from poker_ai.brains.pro.board_reading import BoardReading
from poker_ai.brains.pro.choosing import Choices
from poker_ai.brains.pro.equity import equities_of
from poker_ai.brains.pro.line.spot import RIVER, Line, Spot
from poker_ai.brains.pro.sizes import with_size
from poker_ai.brains.pro.turns import Turn
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS
from poker_ai.table import STREETS, ActionType

Choosing = Generator[str | None, None, Choices]


@dataclass(frozen=True, eq=False)
class AppliedQuirk:
    """A quirk whose conditions hold for this decision.

    `rows[move][holding]` is the probability that the quirk chooses that move with that pair of hole cards.
    """

    quirk: Quirk
    choice: Choices  # the usual strategy, with the quirk's size among its raises
    rows: dict[int, Floats]
    raise_to: int  # the size that the quirk names, or 0


class Intent(NamedTuple):
    kind: int
    raise_to: int = 0  # 0 for the character's own sizes


def departures(
    quirks: Iterable[Quirk],
    standing: Standing,
    line: Line,
    choice: Choices,
    with_a_size: Callable[[int], Choosing],
) -> Generator[str | None, None, tuple[AppliedQuirk, ...]]:
    """Assign each holding to the first quirk that fits it, skipping quirks whose move is not possible."""
    turn, found = choice.turn, []
    spot, facts, unclaimed = turn.spot, _Facts(turn, line), np.ones(len(HOLDINGS), np.float32)
    for quirk in quirks:
        if not (facts.meet(quirk.when, standing) and quirk.chance and (move := move_of(quirk.do, spot))):
            continue
        fits = unclaimed * facts.fit(quirk.when)
        if fits.any():
            unclaimed -= fits
            sized = (yield from with_a_size(move.raise_to)) if move.raise_to else choice
            found.append(departure(quirk, fits, sized, move))
    return tuple(found)


def departure(quirk: Quirk, fits: Floats, choice: Choices, move: Intent) -> AppliedQuirk:
    """Apply a quirk to the holdings in `fits`. `choice` must include the move's size."""
    turn, chances = choice.turn, fits * np.float32(quirk.chance)
    rows, shares = [move.kind], np.ones((1, len(turn.own.weights)), np.float32)
    if move.raise_to:
        rows = [RAISES + with_size(turn.spot, turn.sizes, move.raise_to)[1]]
    elif move.kind == RAISES:
        rows, shares = choice.raises.tolist(), choice.sizes
    if quirk.spend is not None:
        losses = choice.values.max(axis=0) - (shares * choice.values[rows]).sum(axis=0)
        chances = chances * turn.street.for_all_holdings(
            losses * turn.pot <= quirk.spend * turn.spot.big_blind
        )
    return AppliedQuirk(
        quirk,
        choice,
        dict(zip(rows, chances * turn.street.for_all_holdings(shares), strict=True)),
        move.raise_to,
    )


def move_of(do: Do, spot: Spot) -> Intent | None:
    """The quirk's move at this spot. None for a check facing a bet, a needless fold or an illegal raise."""
    bounds = spot.bounds()
    if do.action in (ActionType.FOLD, ActionType.CHECK):
        is_a_fold = do.action is ActionType.FOLD
        return Intent(FOLDS if is_a_fold else STAYS) if is_a_fold == bool(spot.cost) else None
    if do.action is ActionType.CALL:
        return Intent(STAYS)
    if do.is_all_in:
        return (
            Intent(RAISES, bounds[1])
            if bounds
            else Intent(STAYS)
            if spot.effective_stack <= spot.price
            else None
        )
    if not bounds:
        return None
    if do.pots:
        wanted = spot.price + do.pots * (spot.pot + spot.cost)
    elif do.big_blinds or do.size:
        wanted = (do.big_blinds or 0) * spot.big_blind
    else:
        return Intent(RAISES)
    return Intent(RAISES, min(max(round(wanted), bounds[0]), bounds[1]))


class _Facts:
    """What is true at a turn, in the words of `When`."""

    def __init__(self, turn: Turn, line: Line) -> None:
        self._turn, spot = turn, turn.spot
        self._rivals = [line.ids[seat] for seat in spot.opponents]
        self._pot = spot.pot / spot.big_blind
        # A line that is guessed has made-up seats.
        self._positions = () if line.guessed else positions_of(line)
        self._in_position = None if line.guessed else spot.acts_last
        is_all_in = spot.cost >= spot.stacks[spot.actor] or not spot.stacks[spot.aggressor]
        wager = "all_in" if is_all_in else "bet" if spot.raises == 1 else "raise"
        self._facing = wager if spot.raises and spot.cost else "nothing"

    def meet(self, when: When, standing: Standing) -> bool:
        """Whether the conditions that do not depend on hole cards hold."""
        return (
            (when.street is None or STREETS[self._turn.spot.street] in when.street)
            and (when.facing is None or self._facing in when.facing)
            and (when.position is None or any(each in when.position for each in self._positions))
            and (when.in_position is None or self._in_position is when.in_position)
            and (when.pot_above is None or self._pot > when.pot_above)
            and (when.pot_below is None or self._pot < when.pot_below)
            and standing.meets(when, len(self._rivals), self._rivals)
        )

    def fit(self, when: When) -> Floats:
        """Each holding's weight, from 0 to 1, under the conditions that depend on hole cards."""
        street, fits = self._turn.street, when.hand_weights if when.hand else 1.0
        if when.made:
            fits = fits * street.reading.has_made(when.made)
        if when.draw is not None:
            fits = fits * (street.reading.has_draw(draws_meant(when.draw)) == bool(when.draw))
        if when.missed_draw is not None:
            fits = fits * (self._missed(draws_meant(when.missed_draw)) == bool(when.missed_draw))
        if when.equity_above is not None:
            fits = fits * (equities_of(self._turn) > when.equity_above)
        if when.equity_below is not None:
            fits = fits * (equities_of(self._turn) < when.equity_below)
        return np.asarray(fits, np.float32)

    def _missed(self, draws: tuple[str, ...]) -> np.ndarray:
        """Flags the holdings that had such a draw on the flop or turn, and have nothing on the river."""
        street = self._turn.street
        if self._turn.spot.street < RIVER:
            return np.zeros(len(HOLDINGS), bool)
        flop, turn = (BoardReading(street.board[:cards]).has_draw(draws) for cards in (3, 4))
        return (flop | turn) & street.reading.has_made(("high_card", "playing_the_board"))


def positions_of(line: Line) -> tuple[str, ...]:
    """The names of the NPC's position.

    Heads-up, the button is also the small blind. The first half of the seats between the blinds and the
    cutoff are early.
    """
    seat, count, start = line.seat, len(line.ids), line.start
    if count == 2:
        return ("button", "small_blind") if seat else ("big_blind",)
    first, second = start.bets[:2]
    has_no_small_blind = first == start.big_blind and (not second or second > first)
    blinds = ("big_blind",) if has_no_small_blind else ("small_blind", "big_blind")
    if seat < len(blinds):
        return (blinds[seat],)
    if seat >= count - 2:
        return ("button" if seat == count - 1 else "cutoff",)
    return ("early" if 2 * (seat - len(blinds)) < count - 2 - len(blinds) else "middle",)
