"""Poker NPCs for games. Everything that is exported here is kept in every later release.

Each name is imported when it is first used, so a game pays only for the parts that it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

_EXPORTS = {
    "arena": [
        "ArenaCutShort",
        "ArenaResult",
        "PlayerResult",
        "ReviewSummary",
        "Style",
        "player_styles",
        "review_histories",
        "run_arena",
        "save_plot",
    ],
    "arena.probe": ["ProbeResult", "run_probe"],
    "brains.baseline": ["baseline"],
    "brains.context": ["NpcContext"],
    "brains.holdings": ["HOLDINGS", "STARTING_HANDS"],
    "brains.memory": ["Habits"],
    "brains.picks": ["make_seeded_rng", "pick_action", "weighted_pick"],
    "brains.plugins": ["load_plugin"],
    "brains.policies": ["policy"],
    "brains.pro": ["Option", "Policy"],
    "brains.reasoning": ["Decision", "RangeReading", "StrategyReasoning"],
    "brains.registry": ["NpcStrategy", "find_strategy", "register_personality", "register_strategy"],
    "brains.traits": ["Traits"],
    "cards": ["Card", "Deck", "parse_card", "parse_cards", "short_card", "short_hand"],
    "ecs": ["Component", "Entity", "System", "register_component", "register_system"],
    "errors": [
        "CardError",
        "EquityError",
        "EventError",
        "HistoryError",
        "IllegalAction",
        "PokerError",
        "RangeError",
        "SaveError",
        "SceneError",
        "StrategyError",
    ],
    "hands": [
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
        "read_hand",
    ],
    "history": [
        "HandHistory",
        "format_history",
        "parse_histories",
        "read_histories",
        "replay_history",
        "write_histories",
    ],
    "odds": [
        "EquityResult",
        "Range",
        "calculate_combo_equity",
        "calculate_combo_equity_exact",
        "calculate_equity",
        "calculate_range_equity",
        "holding_equities",
        "is_preflop_hu_table_loaded",
        "load_preflop_hu_table",
        "pot_odds",
    ],
    "systems.ai": ["PokerAISystem"],
    "systems.components": ["PokerAI", "PokerBetting", "PokerHandEval"],
    "systems.director": ["PokerBettingSystem"],
    "systems.events": [
        "ActionRequired",
        "ActionTaken",
        "Board",
        "CardsShown",
        "ChipsMoved",
        "Continue",
        "CurrentTurn",
        "DealRequest",
        "ErrorRaised",
        "Event",
        "HandOver",
        "HandStarted",
        "HoleCards",
        "Join",
        "Leave",
        "MatchOver",
        "MoodChanged",
        "Reasoning",
        "Rejected",
        "Seats",
        "ShowdownRequest",
        "ShowdownResolved",
        "Tell",
        "TurnAction",
        "Waiting",
        "may_hear",
    ],
    "systems.hand_eval": ["PokerHandEvalSystem"],
    "systems.hud": ["PokerHUD", "PokerHUDSystem"],
    "systems.hud_coach": ["Advice", "coach"],
    "systems.hud_view": ["HudAction", "HudButton", "HudPot", "HudSeat", "HudView"],
    "systems.recorder": ["Recorder", "save_hands"],
    "systems.saves": ["load_game", "save_game"],
    "systems.scenes": ["load_scene"],
    "systems.world": ["World"],
    "table": ["ActionType"],
}
_HOMES = {name: module for module, names in _EXPORTS.items() for name in names}

if TYPE_CHECKING:
    from poker_ai.arena import (
        ArenaCutShort as ArenaCutShort,
        ArenaResult as ArenaResult,
        PlayerResult as PlayerResult,
        ReviewSummary as ReviewSummary,
        Style as Style,
        player_styles as player_styles,
        review_histories as review_histories,
        run_arena as run_arena,
        save_plot as save_plot,
    )
    from poker_ai.arena.probe import ProbeResult as ProbeResult, run_probe as run_probe
    from poker_ai.brains.baseline import baseline as baseline
    from poker_ai.brains.context import NpcContext as NpcContext
    from poker_ai.brains.holdings import HOLDINGS as HOLDINGS, STARTING_HANDS as STARTING_HANDS
    from poker_ai.brains.memory import Habits as Habits
    from poker_ai.brains.picks import (
        make_seeded_rng as make_seeded_rng,
        pick_action as pick_action,
        weighted_pick as weighted_pick,
    )
    from poker_ai.brains.plugins import load_plugin as load_plugin
    from poker_ai.brains.policies import policy as policy
    from poker_ai.brains.pro import Option as Option, Policy as Policy
    from poker_ai.brains.reasoning import (
        Decision as Decision,
        RangeReading as RangeReading,
        StrategyReasoning as StrategyReasoning,
    )
    from poker_ai.brains.registry import (
        NpcStrategy as NpcStrategy,
        find_strategy as find_strategy,
        register_personality as register_personality,
        register_strategy as register_strategy,
    )
    from poker_ai.brains.traits import Traits as Traits
    from poker_ai.cards import (
        Card as Card,
        Deck as Deck,
        parse_card as parse_card,
        parse_cards as parse_cards,
        short_card as short_card,
        short_hand as short_hand,
    )
    from poker_ai.ecs import (
        Component as Component,
        Entity as Entity,
        System as System,
        register_component as register_component,
        register_system as register_system,
    )
    from poker_ai.errors import (
        CardError as CardError,
        EquityError as EquityError,
        EventError as EventError,
        HistoryError as HistoryError,
        IllegalAction as IllegalAction,
        PokerError as PokerError,
        RangeError as RangeError,
        SaveError as SaveError,
        SceneError as SceneError,
        StrategyError as StrategyError,
    )
    from poker_ai.hands import (
        HandAnalysis as HandAnalysis,
        HandEvaluator as HandEvaluator,
        HandRank as HandRank,
        HandReading as HandReading,
        HandValue as HandValue,
        analyze_hand as analyze_hand,
        classify_starting_hand as classify_starting_hand,
        equity_for_rank as equity_for_rank,
        estimate_equity as estimate_equity,
        evaluate_hand as evaluate_hand,
        hand_strength as hand_strength,
        hand_strengths as hand_strengths,
        holdem as holdem,
        read_hand as read_hand,
    )
    from poker_ai.history import (
        HandHistory as HandHistory,
        format_history as format_history,
        parse_histories as parse_histories,
        read_histories as read_histories,
        replay_history as replay_history,
        write_histories as write_histories,
    )
    from poker_ai.odds import (
        EquityResult as EquityResult,
        Range as Range,
        calculate_combo_equity as calculate_combo_equity,
        calculate_combo_equity_exact as calculate_combo_equity_exact,
        calculate_equity as calculate_equity,
        calculate_range_equity as calculate_range_equity,
        holding_equities as holding_equities,
        is_preflop_hu_table_loaded as is_preflop_hu_table_loaded,
        load_preflop_hu_table as load_preflop_hu_table,
        pot_odds as pot_odds,
    )
    from poker_ai.systems.ai import PokerAISystem as PokerAISystem
    from poker_ai.systems.components import (
        PokerAI as PokerAI,
        PokerBetting as PokerBetting,
        PokerHandEval as PokerHandEval,
    )
    from poker_ai.systems.director import PokerBettingSystem as PokerBettingSystem
    from poker_ai.systems.events import (
        ActionRequired as ActionRequired,
        ActionTaken as ActionTaken,
        Board as Board,
        CardsShown as CardsShown,
        ChipsMoved as ChipsMoved,
        Continue as Continue,
        CurrentTurn as CurrentTurn,
        DealRequest as DealRequest,
        ErrorRaised as ErrorRaised,
        Event as Event,
        HandOver as HandOver,
        HandStarted as HandStarted,
        HoleCards as HoleCards,
        Join as Join,
        Leave as Leave,
        MatchOver as MatchOver,
        MoodChanged as MoodChanged,
        Reasoning as Reasoning,
        Rejected as Rejected,
        Seats as Seats,
        ShowdownRequest as ShowdownRequest,
        ShowdownResolved as ShowdownResolved,
        Tell as Tell,
        TurnAction as TurnAction,
        Waiting as Waiting,
        may_hear as may_hear,
    )
    from poker_ai.systems.hand_eval import PokerHandEvalSystem as PokerHandEvalSystem
    from poker_ai.systems.hud import PokerHUD as PokerHUD, PokerHUDSystem as PokerHUDSystem
    from poker_ai.systems.hud_coach import Advice as Advice, coach as coach
    from poker_ai.systems.hud_view import (
        HudAction as HudAction,
        HudButton as HudButton,
        HudPot as HudPot,
        HudSeat as HudSeat,
        HudView as HudView,
    )
    from poker_ai.systems.recorder import Recorder as Recorder, save_hands as save_hands
    from poker_ai.systems.saves import load_game as load_game, save_game as save_game
    from poker_ai.systems.scenes import load_scene as load_scene
    from poker_ai.systems.world import World as World
    from poker_ai.table import ActionType as ActionType
else:
    __all__ = sorted(_HOMES)

    def __getattr__(name):
        if name not in _HOMES:
            raise AttributeError(f"module 'poker_ai' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f"poker_ai.{_HOMES[name]}"), name)
        return value

    def __dir__():
        return sorted({*globals(), *_HOMES})
