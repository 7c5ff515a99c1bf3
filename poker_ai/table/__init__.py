"""Betting, pots and the match, as plain data. Nothing here knows of the bus."""

from poker_ai.table.betting import Betting, Options
from poker_ai.table.hand import Hand, Taken
from poker_ai.table.match import Match, Positions, Seat
from poker_ai.table.pots import Player, Pot
from poker_ai.table.rules import (
    BOARD_SIZES,
    MAX_CHIPS,
    MAX_SEATS,
    STREETS,
    ActionType,
    Forced,
    Limits,
    Option,
    Stakes,
    Street,
    Structure,
)

__all__ = [
    "BOARD_SIZES",
    "MAX_CHIPS",
    "MAX_SEATS",
    "STREETS",
    "ActionType",
    "Betting",
    "Forced",
    "Hand",
    "Limits",
    "Match",
    "Option",
    "Options",
    "Player",
    "Positions",
    "Pot",
    "Seat",
    "Stakes",
    "Street",
    "Structure",
    "Taken",
]
