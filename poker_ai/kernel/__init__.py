"""The C core and its NumPy twin."""

from poker_ai.kernel.strength import CATEGORY_FLOORS, plain_strength

__all__ = ["CATEGORY_FLOORS", "path", "plain_strength"]


def path() -> str:
    return "numpy"
