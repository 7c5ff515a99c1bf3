"""Ranges, equity and pot odds."""

from poker_ai.odds.price import pot_odds

__all__ = ["pot_odds"]
