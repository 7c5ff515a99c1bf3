"""What cards make: strength, analysis, and starting-hand tiers."""

from poker_ai.hands.analysis import HandAnalysis, HandEvaluator, analyze_hand
from poker_ai.hands.evaluation import HandRank, HandValue, evaluate_hand, holdem, rank_of
from poker_ai.hands.reading import HandReading, read_hand
from poker_ai.hands.strength import hand_strength, hand_strengths
from poker_ai.hands.tiers import classify_starting_hand, equity_for_rank, estimate_equity, starting_hand_name

__all__ = [
    "HandAnalysis",
    "HandEvaluator",
    "HandRank",
    "HandReading",
    "HandValue",
    "analyze_hand",
    "classify_starting_hand",
    "equity_for_rank",
    "estimate_equity",
    "evaluate_hand",
    "hand_strength",
    "hand_strengths",
    "holdem",
    "rank_of",
    "read_hand",
    "starting_hand_name",
]
