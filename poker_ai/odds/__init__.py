"""Ranges, equity, pot odds, and the worth of chips in prize money."""

from poker_ai.odds.equity import EquityResult, calculate_equity
from poker_ai.odds.holdings import holding_equities
from poker_ai.odds.preflop_table import build_preflop_table, is_preflop_hu_table_loaded, load_preflop_hu_table
from poker_ai.odds.price import pot_odds
from poker_ai.odds.prize_equity import icm
from poker_ai.odds.ranges import Range
from poker_ai.odds.strings import calculate_combo_equity, calculate_combo_equity_exact, calculate_range_equity

__all__ = [
    "EquityResult",
    "Range",
    "build_preflop_table",
    "calculate_combo_equity",
    "calculate_combo_equity_exact",
    "calculate_equity",
    "calculate_range_equity",
    "holding_equities",
    "icm",
    "is_preflop_hu_table_loaded",
    "load_preflop_hu_table",
    "pot_odds",
]
