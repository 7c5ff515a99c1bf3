"""Choosing from a menu: by preference, or by a weighted draw."""

import math
import random
from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Any, TypeVar

from poker_ai.errors import StrategyError, quote
from poker_ai.seeds import Seed, Stream, resolve_seed

A = TypeVar("A", bound=Hashable)
Odds = Mapping[Any, float] | Iterable[Mapping[str, Any]]


def make_seeded_rng(seed: Seed) -> Stream:
    """Make a repeatable random generator for `weighted_pick`.

    Args:
        seed: A whole number or text. The same seed always gives the same numbers.

    Returns:
        A `random.Random` that can also be called, to get a number from 0 to 1.

    Raises:
        PokerError: The seed is not a whole number or text, or is too large.
    """
    return Stream.of(resolve_seed(seed), "picks")


def pick_action(available: Iterable[A], preferred: Iterable[str] | str) -> A:
    """Pick the first preferred action that is on the menu.

    Args:
        available: The actions on the menu.
        preferred: An action, or several in order of preference.

    Returns:
        The menu's own item for that action, or the first on the menu if none is offered.

    Raises:
        StrategyError: The menu is empty, or either argument is not a list of actions.

    Examples:
        >>> from poker_ai import pick_action
        >>> pick_action(["fold", "call", "raise"], ["check", "call"])
        'call'
    """
    menu = read_menu(available)
    if not isinstance(preferred, Iterable):
        raise StrategyError(f"The preferred actions are a list, not {quote(preferred)}.")
    for action in [preferred] if isinstance(preferred, str) else preferred:
        for offered in menu:
            if offered == action:
                return offered
    return menu[0]


def weighted_pick(
    available: Iterable[A], weights: Odds, rng: Callable[[], float] | random.Random | None = None
) -> A:
    """Draw an action at random, among those that are on the menu and weighted above zero.

    Args:
        available: The actions on the menu.
        weights: As `{"raise": 3, "call": 1}` or `[{"action": "raise", "weight": 3}]`. They need not sum to 1.
            The actions share the interval from 0 to 1 in this order.
        rng: A function that returns 0 to 1, or a `random.Random`. A draw calls it once. The default is
            Python's global generator; pass `context.rng` to keep a seeded game repeatable.

    Returns:
        The action that was drawn, or the first on the menu if no offered action has any weight.

    Raises:
        StrategyError: The menu is empty or not a list, a weight is not a finite number, or `rng` cannot be
            called.

    Examples:
        >>> from poker_ai import weighted_pick
        >>> weighted_pick(["fold", "call", "raise"], {"raise": 3, "call": 1}, lambda: 0.8)
        'call'
    """
    menu = read_menu(available)
    buckets = [(action, weight) for action, weight in _pairs(weights) if weight > 0 and action in menu]
    if not buckets:
        return menu[0]
    draw = random.random if rng is None else getattr(rng, "random", rng)
    if not callable(draw):
        raise StrategyError(f"rng is a function that returns 0 to 1, or a random.Random, not {quote(rng)}.")
    point = draw() * math.fsum(weight for _, weight in buckets)
    reached = 0.0
    for action, weight in buckets:
        reached += weight
        if point < reached:
            return menu[menu.index(action)]
    return menu[menu.index(buckets[-1][0])]


def read_menu(available: Iterable[A]) -> list[A]:
    if isinstance(available, str) or not isinstance(available, Iterable):
        raise StrategyError(f"A menu is a list of actions, not {quote(available)}.")
    menu = list(available)
    if not menu:
        raise StrategyError("The menu is empty: there is no action to pick.")
    return menu


def _pairs(weights: Odds) -> list[tuple[Any, float]]:
    try:
        pairs = (
            list(weights.items())
            if isinstance(weights, Mapping)
            else [(entry["action"], entry["weight"]) for entry in weights]
        )
        if math.isfinite(math.fsum(abs(weight) for _, weight in pairs)):
            return pairs
    except (KeyError, TypeError, OverflowError):
        pass
    raise StrategyError(
        'Weights are finite numbers, as in {"raise": 3, "call": 1} or [{"action": "raise", "weight": 3}], '
        f"not {quote(weights)}."
    )
