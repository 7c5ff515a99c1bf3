"""`policy` and `think`, through which a plug-in uses the strong brain."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from poker_ai.brains.assumptions import completed
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.personality import Personality
from poker_ai.brains.picks import read_menu
from poker_ai.brains.pro import Policy, load_tables
from poker_ai.brains.registry import PersonalitySource, find_strategy, log
from poker_ai.brains.stepping import Steps
from poker_ai.errors import StrategyError, quote
from poker_ai.protocol.context import NpcContext

_PRO = Personality(Traits.model_construct())

load_tables()  # as the plug-in loads, rather than in the frame of its first decision


def policy(
    available: Sequence[str],
    context: NpcContext | Mapping[str, Any],
    personality: PersonalitySource | None = None,
) -> Policy:
    """Work out what a personality would do at this turn, with every holding.

    Args:
        available: The actions on the menu.
        context: What the NPC knows at this turn, as an `NpcContext` or a mapping of its fields.
        personality: A name, a personality's file, or traits. The default is the `base` of the strategy that
            is asking, or else `pro`.

    Returns:
        The policy, with its probabilities, values and ranges. Call its `decide` to get a move.

    Raises:
        StrategyError: The menu is empty or has an unknown action, or the personality is unknown or has no
            traits.
        EventError: The mapping is not a valid context.
    """
    menu, told = _turn(available, context)
    return _personality(personality, told).policy(menu, told)


def think(
    available: Sequence[str],
    context: NpcContext | Mapping[str, Any],
    personality: PersonalitySource | None = None,
) -> Steps[Policy]:
    """Do the work of `policy` in steps, so that a solve is spread over frames.

    In a strategy that is a generator, write `chosen = yield from think(available, context)`.

    Args:
        available: The actions on the menu.
        context: What the NPC knows at this turn, as an `NpcContext` or a mapping of its fields.
        personality: A name, a personality's file, or traits, with the same default as in `policy`.

    Returns:
        A generator that yields after each frame's work on a solve, and returns the `Policy`.

    Raises:
        StrategyError: The menu is empty or has an unknown action, or the personality is unknown or has no
            traits.
        EventError: The mapping is not a valid context.
    """
    menu, told = _turn(available, context)
    return _personality(personality, told).thinking(menu, told)


def _personality(personality: PersonalitySource | None, context: NpcContext) -> Personality:
    strategy = (context.plays_as or _PRO) if personality is None else find_strategy(personality)
    if not isinstance(strategy, Personality):
        raise StrategyError(f"{quote(personality)} is a strategy with no traits, and so has no policy.")
    return strategy


def _turn(available: Sequence[str], context: NpcContext | Mapping[str, Any]) -> tuple[list[str], NpcContext]:
    menu = read_menu(available)
    told = context if isinstance(context, NpcContext) else NpcContext.read(context, "context")
    return menu, completed(menu, told, _warn_once if told.rng is None else _brain_has_warned)


def _brain_has_warned(message: str) -> None:
    """Do nothing: a context with an `rng` came through a PokerAI, which warns once in each world."""


@cache
def _warn_once(message: str) -> None:
    log.warning("%s", message)
