"""Every export. Python reads this list too, and imports each name at its first use."""

from .brains.baseline import baseline as baseline
from .brains.character.traits import Traits as Traits
from .brains.character.voice import Voice as Voice
from .brains.holdings import HOLDINGS as HOLDINGS, STARTING_HANDS as STARTING_HANDS
from .brains.picks import (
    make_seeded_rng as make_seeded_rng,
    pick_action as pick_action,
    weighted_pick as weighted_pick,
)
from .brains.plugins import load_plugin as load_plugin
from .brains.policy import policy as policy, think as think
from .brains.pro import Policy as Policy
from .brains.registry import (
    NpcStrategy as NpcStrategy,
    find_strategy as find_strategy,
    register_personality as register_personality,
    register_strategy as register_strategy,
)
from .cards import (
    Card as Card,
    Deck as Deck,
    parse_card as parse_card,
    parse_cards as parse_cards,
    short_card as short_card,
    short_hand as short_hand,
)
from .ecs import (
    Component as Component,
    Entity as Entity,
    System as System,
    register_component as register_component,
    register_system as register_system,
)
from .errors import (
    BundleError as BundleError,
    CardError as CardError,
    EquityError as EquityError,
    EventError as EventError,
    HistoryError as HistoryError,
    IllegalAction as IllegalAction,
    LanguageError as LanguageError,
    PokerError as PokerError,
    RangeError as RangeError,
    SaveError as SaveError,
    SceneError as SceneError,
    SolverError as SolverError,
    StrategyError as StrategyError,
    VoiceError as VoiceError,
)
from .game.director.hand_eval import (
    PokerHandEval as PokerHandEval,
    PokerHandEvalSystem as PokerHandEvalSystem,
)
from .game.director.props import BlindLevel as BlindLevel, PokerBetting as PokerBetting, Rebuy as Rebuy
from .game.director.system import PokerBettingSystem as PokerBettingSystem
from .game.hud.coach import Advice as Advice, coach as coach
from .game.hud.props import PokerHUD as PokerHUD
from .game.hud.system import PokerHUDSystem as PokerHUDSystem
from .game.hud.view import (
    HudAction as HudAction,
    HudAside as HudAside,
    HudButton as HudButton,
    HudLine as HudLine,
    HudPot as HudPot,
    HudSeat as HudSeat,
    HudView as HudView,
)
from .game.npcs.props import PokerAI as PokerAI
from .game.npcs.system import PokerAISystem as PokerAISystem
from .game.saves import load_game as load_game, save_game as save_game
from .game.saves.characters import (
    export_character as export_character,
    grudges as grudges,
    habits as habits,
    import_character as import_character,
)
from .game.scenes.loading import load_scene as load_scene
from .game.story.recorder import Recorder as Recorder, save_hands as save_hands
from .game.world import World as World
from .hands import (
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
from .history import (
    HandHistory as HandHistory,
    Replay as Replay,
    format_history as format_history,
    parse_histories as parse_histories,
    read_histories as read_histories,
    replay_history as replay_history,
    write_histories as write_histories,
)
from .lab.arena.plot import save_plot as save_plot
from .lab.arena.results import ArenaResult as ArenaResult, PlayerResult as PlayerResult
from .lab.arena.run import (
    ArenaCutShort as ArenaCutShort,
    run_arena as run_arena,
    run_sit_and_gos as run_sit_and_gos,
)
from .lab.arena.sit_and_go import PrizeResult as PrizeResult, SitAndGoResult as SitAndGoResult
from .lab.feel import Feel as Feel
from .lab.ghosts.learning import learn_personality as learn_personality
from .lab.probe.run import ProbeResult as ProbeResult, run_probe as run_probe
from .lab.review.choices import ChoiceReview as ChoiceReview
from .lab.review.report import (
    Leak as Leak,
    SessionReport as SessionReport,
    find_leaks as find_leaks,
    session_report as session_report,
)
from .lab.review.run import ReviewSummary as ReviewSummary, review_histories as review_histories
from .lab.review.tutor import review_hand as review_hand
from .lab.styles import Style as Style, player_styles as player_styles
from .odds import (
    EquityResult as EquityResult,
    Range as Range,
    calculate_combo_equity as calculate_combo_equity,
    calculate_combo_equity_exact as calculate_combo_equity_exact,
    calculate_equity as calculate_equity,
    calculate_range_equity as calculate_range_equity,
    holding_equities as holding_equities,
    icm as icm,
    is_preflop_hu_table_loaded as is_preflop_hu_table_loaded,
    load_preflop_hu_table as load_preflop_hu_table,
    pot_odds as pot_odds,
)
from .protocol.context import NpcContext as NpcContext, PastAction as PastAction, SeatContext as SeatContext
from .protocol.events import (
    ActionRequired as ActionRequired,
    ActionTaken as ActionTaken,
    AdjustChips as AdjustChips,
    Board as Board,
    Busted as Busted,
    CardsRevealed as CardsRevealed,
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
    LevelStarted as LevelStarted,
    MatchOver as MatchOver,
    Moment as Moment,
    MoodChanged as MoodChanged,
    Mucked as Mucked,
    Peek as Peek,
    Peeked as Peeked,
    PhaseBegan as PhaseBegan,
    Reasoning as Reasoning,
    Rejected as Rejected,
    ReplaceCard as ReplaceCard,
    Say as Say,
    Script as Script,
    ScriptedMove as ScriptedMove,
    Seats as Seats,
    SeatSpec as SeatSpec,
    SetMood as SetMood,
    Show as Show,
    ShowdownRequest as ShowdownRequest,
    ShowdownResolved as ShowdownResolved,
    SitIn as SitIn,
    SitOut as SitOut,
    Tell as Tell,
    TimedOut as TimedOut,
    TurnAction as TurnAction,
    Waiting as Waiting,
    may_hear as may_hear,
)
from .protocol.fields import Difficulty as Difficulty
from .protocol.habits import Habits as Habits
from .protocol.reasoning import (
    Decision as Decision,
    RangeReading as RangeReading,
    StrategyReasoning as StrategyReasoning,
)
from .solver.solution import Solution as Solution, solve as solve
from .solver.spots import SolvedSpot as SolvedSpot
from .table import ActionType as ActionType, Option as Option

__version__: str
