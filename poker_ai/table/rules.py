"""The actions, betting structures, stakes and limits that define a game."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal, NamedTuple, Self

MAX_SEATS = 10
MAX_CHIPS = 10**15  # exact in a double, so every engine's JSON reader keeps it

Street = Literal["preflop", "flop", "turn", "river"]
STREETS: tuple[Street, ...] = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)


class Word(StrEnum):
    """An enum of words that is read in any letter case, ignoring hyphens, underscores and spaces."""

    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        if not isinstance(value, str):
            return None
        joints = str.maketrans("", "", "-_ ")
        letters = value.lower().translate(joints)
        return next((word for word in cls if word.translate(joints) == letters), None)


class ActionType(Word):
    """An action that a player may take.

    Each member is a string, and is read in any letter case. `BET` is another word for `RAISE`, and `ALL_IN`
    puts in as much as the rules allow.

    Examples:
        >>> from poker_ai import ActionType
        >>> ActionType("All-In") is ActionType.ALL_IN
        True
    """

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"
    ALL_IN = "all_in"


class Option(NamedTuple):
    """One move that a policy may make: an action on the menu, and its size if it has one."""

    action: ActionType
    raise_to: float | None = None
    """For a raise, the player's total bet on this street."""


class Structure(Word):
    NO_LIMIT = "no-limit"
    POT_LIMIT = "pot-limit"
    FIXED_LIMIT = "fixed-limit"


@dataclass(frozen=True, slots=True)
class Limits:
    """How much may be bet. `big_bet` and `raise_cap` are for fixed limit; a cap of None is no cap."""

    structure: Structure
    min_bet: int
    big_bet: int
    raise_cap: int | None = None
    straddle_is_a_raise: bool = False  # as online: a raise over a straddle need add only `min_bet`
    both_blinds: int = 0  # for pot limit: the sum of a full small blind and a full big blind


@dataclass(frozen=True, slots=True)
class Forced:
    """What one player must post, in the order that he posts it."""

    ante: int = 0  # a player who pays only part of it can win only that much of each other ante
    dead_ante: int = 0  # joins the main pot whole
    blind: int = 0  # counts as his bet
    big_blind_ante: int = 0  # joins the main pot whole


@dataclass(frozen=True, slots=True)
class Stakes:
    """One blind level, and any house rule of one hand."""

    small_blind: int
    big_blind: int
    ante: int = 0
    big_blind_ante: int = 0
    structure: Structure = Structure.NO_LIMIT
    raise_cap: int | None = 4
    straddle: int = 0  # posted by the seat after the big blind
    bomb_pot: int = 0  # paid by everyone, in place of the blinds and antes

    @property
    def limits(self) -> Limits:
        both = self.small_blind + self.big_blind if self.structure is Structure.POT_LIMIT else 0
        return Limits(self.structure, self.big_blind, 2 * self.big_blind, self.raise_cap, both_blinds=both)

    def forced(self, players: int, small: int | None, big: int) -> list[Forced]:
        """Each player's forced bets, given the places of the blinds. The small blind may be dead."""
        if self.bomb_pot:
            return [Forced(self.bomb_pot)] * players
        forced = [Forced(self.ante)] * players
        if small is not None:
            forced[small] = Forced(self.ante, 0, self.small_blind)
        forced[big] = Forced(self.ante, 0, self.big_blind, self.big_blind_ante)
        if self.straddle:
            forced[(big + 1) % players] = Forced(self.ante, 0, self.straddle)
        return forced
