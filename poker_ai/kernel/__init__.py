"""The C core and its NumPy twin. Cards here are plain numbers, 0 to 51."""

from poker_ai.kernel.layout import HOLDINGS, MAX_WEIGHT, Sweep, holding_index
from poker_ai.kernel.paths import active, available_paths, can_solve, path, solve, strength_function, use_path
from poker_ai.kernel.runouts import RankedRunouts, rank_runouts, sweep
from poker_ai.kernel.strength import CATEGORY_FLOORS, plain_strength

__all__ = [
    "CATEGORY_FLOORS",
    "HOLDINGS",
    "MAX_WEIGHT",
    "RankedRunouts",
    "Sweep",
    "active",
    "available_paths",
    "can_solve",
    "holding_index",
    "path",
    "plain_strength",
    "rank_runouts",
    "solve",
    "strength_function",
    "sweep",
    "use_path",
]
