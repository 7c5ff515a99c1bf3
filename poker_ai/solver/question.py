"""Checking the arguments of `solve`, and converting its money to whole numbers."""

import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Any, NamedTuple

import numpy as np
from pydantic import BeforeValidator, Field, PlainValidator

from poker_ai.cards import Cards
from poker_ai.errors import EquityError, RangeError, SolverError, quote, suggest
from poker_ai.kernel import HOLDINGS
from poker_ai.models import NUMBER, Count, Model
from poker_ai.odds import Range
from poker_ai.odds.question import read_known, read_seat
from poker_ai.solver.postflop import Numbers, can_meet, dealable
from poker_ai.solver.sizes import ALL_IN, Size, bet_sizes, read_bets, read_raises
from poker_ai.solver.tree import BetSizes
from poker_ai.table import MAX_CHIPS, Limits, Stakes, Structure

# Money is scaled until the pot is at least this many units, so that bet sizes survive rounding.
FINEST_BET = 100
MOST_DECIMALS = 8
# The deepest stack, in pots; past this, single precision would lose the pot beside the stack.
DEEPEST = 10_000
# With no big blind given, it is the pot divided by this, so that the minimum bet rules out no ordinary size.
BLINDS_IN_A_POT = 100


def _listed(value: object) -> object:
    return [value] if isinstance(value, (int, float)) else value


def _structure(value: Any) -> Structure:
    try:
        return Structure(value)
    except ValueError:
        raise ValueError(f"no structure {quote(value)}. {suggest(value, Structure)}") from None


Money = Annotated[float, Field(gt=0, le=MAX_CHIPS), NUMBER]
Bets = Annotated[tuple[Size, ...], PlainValidator(read_bets)]
Raises = Annotated[tuple[Size, ...], PlainValidator(read_raises)]


class Terms(Model):
    """The arguments of `solve` that are numbers and words."""

    _error = SolverError

    pot: Money
    stack: Annotated[tuple[Money, ...], Field(min_length=1, max_length=2), BeforeValidator(_listed)]
    bets: Bets
    raises: Raises
    river_bets: Bets | None
    river_raises: Raises | None
    all_in: bool
    structure: Annotated[Structure, BeforeValidator(_structure)]
    big_blind: Money | None
    raise_cap: Count | None
    exact: bool
    megabytes: Annotated[float, Field(gt=0, allow_inf_nan=False), NUMBER]


class SolverQuestion(NamedTuple):
    board: tuple[int, ...]
    ranges: list[Numbers]
    limits: Limits
    pot: int
    stack: int
    unit: int  # the amounts above are the caller's amounts multiplied by this
    sizes: BetSizes
    river_sizes: BetSizes


def read_question(board: Cards, ranges: Sequence[Any], terms: Terms) -> SolverQuestion:
    cards = tuple(read_known(board, "")[0])
    if len(cards) < 4:
        raise SolverError(f"The solver takes a turn or a river: a board of 4 or 5 cards, not {len(cards)}.")
    if isinstance(ranges, str) or not isinstance(ranges, (Sequence, np.ndarray)) or len(ranges) != 2:
        raise SolverError(
            f'The ranges are two, the first to act first, as in ["QQ+,AKs", "random"], not {quote(ranges)}.'
        )
    weights = [_range(given, player, cards) for player, given in enumerate(ranges)]
    if not can_meet(*weights):
        raise SolverError("These ranges cannot be dealt together: every pair of their hands shares a card.")

    stack, fixed = min(terms.stack), terms.structure is Structure.FIXED_LIMIT
    if stack > DEEPEST * terms.pot:
        raise SolverError(f"The stack may be at most {DEEPEST:,} times the pot.")
    if fixed and terms.big_blind is None:
        raise SolverError(
            "Fixed limit needs the big blind: every bet on the turn or the river is twice that."
        )
    unit = _unit(terms.pot, stack, terms.big_blind or 0)
    pot = round(terms.pot * unit)
    blind = round(terms.big_blind * unit) if terms.big_blind else pot // BLINDS_IN_A_POT
    limits = Stakes(0, blind, structure=terms.structure, raise_cap=terms.raise_cap).limits
    most = (ALL_IN,) if terms.all_in else ()
    bets = terms.bets if terms.river_bets is None else terms.river_bets
    raises = terms.raises if terms.river_raises is None else terms.river_raises
    on_river = bet_sizes(bets + most, raises + most)
    sizes = bet_sizes(terms.bets + most, terms.raises + most) if len(cards) == 4 else on_river
    return SolverQuestion(cards, weights, limits, pot, round(stack * unit), unit, sizes, on_river)


def _range(given: Any, player: int, board: tuple[int, ...]) -> Numbers:
    name = f"Player {player + 1}"
    if isinstance(given, (np.ndarray, list, tuple)) and np.shape(np.array(given, object)) not in ((), (2,)):
        return _weights(given, name, board)
    with suppress(RangeError):  # `read_seat` says what is wrong with it
        if isinstance(given, (str, Range)) and (weights := dealable(Range(given).weights, board)).any():
            return weights
    try:
        seat = read_seat(given, player, name, bytes(board), b"")
    except EquityError as mistake:
        raise SolverError(str(mistake)) from None
    weights = np.zeros(len(HOLDINGS))
    weights[seat.holdings] = seat.weights
    return dealable(weights, board)


def _weights(given: Any, name: str, board: tuple[int, ...]) -> Numbers:
    try:
        weights = np.array(given, float)
    except (TypeError, ValueError, OverflowError):
        weights = np.empty(0)
    if weights.shape != (len(HOLDINGS),) or not (np.isfinite(weights) & (weights >= 0)).all():
        raise SolverError(
            f"{name}: a range is text, a hand, or a weight from 0 up for each of 1,326 holdings."
        )
    if not (weights := dealable(weights, board)).any():
        raise SolverError(f"{name} has no hand with a weight above zero that can be dealt on this board.")
    return weights


def _unit(pot: float, *others: float) -> int:
    for decimals in range(MOST_DECIMALS + 1):
        unit: int = 10**decimals
        whole = all(
            math.isclose(amount * unit, round(amount * unit), rel_tol=1e-12) for amount in (pot, *others)
        )
        if pot * unit >= FINEST_BET and (whole or (decimals == MOST_DECIMALS and others[0] * unit >= 1)):
            return unit
    raise SolverError("The pot or the stack is too small. Count them in a smaller coin.")
