"""Finding a strategy by name: a game's own, one that ships, or an installed package's."""

import logging
import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, Protocol, TypeVar, overload

from poker_ai.brains.baseline import baseline
from poker_ai.brains.character.cast import CAST
from poker_ai.brains.character.files import names_a_file, read_traits
from poker_ai.brains.character.traits import Phase, Traits, ahead_of
from poker_ai.brains.personality import Personality
from poker_ai.brains.stepping import Steps
from poker_ai.errors import StrategyError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import Decision
from poker_ai.table import ActionType

ENTRY_POINT_GROUP = "poker_ai.strategies"
SPARRING_PARTNERS = ("always_call", "always_raise", "random", "equity_bot")

log = logging.getLogger("poker_ai")


class NpcStrategy(Protocol):
    """A strategy: a function from a menu and a context to a choice.

    It may also have a method `observe(name, event, state)`, to hear events. A generator function thinks in
    steps, one in each frame, and returns its choice.
    """

    def __call__(
        self, available: Sequence[ActionType], context: NpcContext, /
    ) -> str | Decision | Steps[str | Decision]: ...


F = TypeVar("F", bound=Callable[..., Any])

_registered: dict[str, NpcStrategy] = {}
_tilts: dict[str, float | None] = {}
_bases: dict[str, Personality | None] = {}

PersonalitySource = FilePath | Traits | Mapping[str, Any]  # a name, a file, or what a file holds


@overload
def register_strategy(
    name: str, *, tilt: float | None = None, base: PersonalitySource | None = None
) -> Callable[[F], F]: ...
@overload
def register_strategy(
    name: str, strategy: F, *, tilt: float | None = None, base: PersonalitySource | None = None
) -> F: ...
def register_strategy(
    name: str,
    strategy: Callable[..., Any] | None = None,
    *,
    tilt: float | None = None,
    base: PersonalitySource | None = None,
) -> Callable[..., Any]:
    """Register a strategy, so that scenes can name it as a personality. It also works as a decorator.

    A game's name wins over one that ships, so a later release can add names without changing a game.

    Args:
        name: The name for scenes. Letter case is ignored, and a space or a hyphen counts as an underscore.
        strategy: A function of `(available, context)`, a callable object, or a class of such objects that
            needs no arguments. Leave it out to get a decorator.
        tilt: From 0 to 1. It gives the NPC moods and grudges, as that trait does for a personality.
        base: A personality whose traits, tells, moods, phases and manner of speaking the NPC takes. `policy`
            then plays as that personality.

    Returns:
        The strategy unchanged, or a decorator if none was given.

    Raises:
        StrategyError: The name is empty, the strategy cannot be called, `tilt` is out of range, or `base` is
            not a personality with traits.

    Examples:
        >>> from poker_ai import pick_action, register_strategy
        >>> @register_strategy("bully")
        ... def bully(available, context):
        ...     return pick_action(available, ["raise", "bet", "call"])
    """
    if not isinstance(name, str) or not name.strip():
        raise StrategyError(f'A strategy needs a name, as in @register_strategy("bully"), not {quote(name)}.')
    tilt = None if tilt is None else Traits.read({"tilt": tilt}, f"strategy {name}").tilt
    character = None if base is None else _as_a_base(base)
    if strategy is None:
        return lambda decorated: register_strategy(name, decorated, tilt=tilt, base=base)
    ready = _ready(name, strategy)
    known = _registered.get(_key(name), ready)
    if _origin(known) != _origin(ready):
        log.warning("The strategy %s from %s replaces the one from %s.", name, _origin(ready), _origin(known))
    _registered[_key(name)], _tilts[_key(name)], _bases[_key(name)] = ready, tilt, character
    return strategy


def register_personality(
    name: str,
    traits: PersonalitySource | None = None,
    *,
    weights: FilePath | None = None,
    **more: Any,
) -> None:
    """Register a set of traits, so that scenes can name it as a personality.

    Args:
        name: The name for scenes.
        traits: A `Traits`, a mapping of its fields, or the path of a TOML or JSON personality file.
        weights: A folder of networks that the trainer wrote, to play by in place of the base's.
        **more: Fields of `Traits`, which override those in `traits`.

    Raises:
        StrategyError: The name, a trait, the base, the file or the weights are not valid.

    Examples:
        >>> from poker_ai import register_personality
        >>> register_personality("sheriff", base="rock", stickiness=0.9)
    """
    traits = read_personality(traits) if names_a_file(traits) else traits
    given = traits.given() if isinstance(traits, Traits) else {} if traits is None else traits
    written = Traits.read({**given, **more} if isinstance(given, Mapping) else given, f"personality {name}")
    personality = _personality(written)
    if weights is not None:
        from poker_ai.brains.pro.weights import read_weights  # a game with no personality never loads `pro`

        personality = replace(personality, weights=read_weights(weights))
    register_strategy(name, personality)


def read_personality(source: object) -> str | Traits:
    """A name as it is, or else the traits in a file or a mapping."""
    if isinstance(source, str) and (_key(source) in _registered or not names_a_file(source)):
        return source
    if isinstance(source, (str, os.PathLike)):
        traits = read_traits(source)
        try:
            _personality(traits)
        except StrategyError as mistake:
            raise StrategyError(f"{source}: {mistake}") from None
        return traits
    return Traits.read(source, "personality")


def find_strategy(personality: PersonalitySource) -> NpcStrategy:
    """Find the strategy that a name, a personality's file or a set of traits stands for.

    Args:
        personality: A name, the path of a TOML or JSON file, a `Traits`, or a mapping of its fields. A name
            is looked up among those registered, then those that ship, then installed packages.

    Returns:
        The strategy, to be called with a menu and a context.

    Raises:
        StrategyError: The name is unknown, the traits are not valid, or an installed plug-in failed to load.
    """
    personality = read_personality(personality)
    if not isinstance(personality, str):
        return _personality(personality)
    key = _key(personality)
    if key in _registered:
        return _registered[key]
    if key == "baseline":
        return baseline
    if key in CAST:
        return Personality(Traits.model_construct(**CAST[key].traits), manner=key)
    if key in SPARRING_PARTNERS:
        partner: NpcStrategy = import_module("poker_ai.brains.sparring").PARTNERS[key]
        return partner
    installed = _entry_points()
    if key not in installed:
        hint = suggest(key, strategy_names())
        if not hint.endswith("?"):
            hint += " A game's own must be registered first, or loaded with --plugin."
        raise StrategyError(f"no personality {quote(personality)}. {hint}")
    try:
        loaded = installed[key].load()
    except Exception as failure:
        raise StrategyError(
            f"the plug-in {quote(personality)} ({installed[key].value}) failed to load: {failure!r}"
        ) from failure
    if isinstance(loaded, (Traits, Mapping)):
        register_personality(key, loaded)
    return _registered.get(key) or _registered.setdefault(key, _ready(key, loaded))


def restore_shipped_names() -> None:
    """Remove any strategy that a game has registered under a built-in name."""
    for key in ("baseline", *CAST, *SPARRING_PARTNERS):
        _registered.pop(key, None)
        _tilts.pop(key, None)
        _bases.pop(key, None)


def tilt_asked_for(personality: str | Traits) -> float | None:
    return _tilts.get(_key(personality)) if isinstance(personality, str) else None


def base_asked_for(personality: str | Traits) -> Personality | None:
    return _bases.get(_key(personality)) if isinstance(personality, str) else None


def strategy_names() -> list[str]:
    """Every name that a scene may give as a personality."""
    return list(dict.fromkeys(["baseline", *CAST, *SPARRING_PARTNERS, *_registered, *_entry_points()]))


def personalities() -> dict[str, Traits]:
    """The traits of each shipped and registered personality."""
    found = {name: find_strategy(name) for name in [*CAST, *_registered]}
    return {name: strategy.traits for name, strategy in found.items() if isinstance(strategy, Personality)}


def _personality(traits: Traits) -> Personality:
    base = _base_of(traits)
    changes = {
        **traits.written_traits(),
        **({"base": traits.base} if "base" in traits.model_fields_set else {}),
        "quirks": ahead_of(traits.quirks, base.traits.quirks),
        "phases": ahead_of(traits.phases, base.traits.phases),
        "learnt": traits.learnt,
    }
    bases = {phase.id: _base_of(phase) for phase in traits.phases if "base" in phase.model_fields_set}
    kept = {id: each for id, each in base.phase_bases.items() if all(id != own.id for own in traits.phases)}
    changed = base.traits.model_copy(
        update={name: value for name, value in changes.items() if value not in ((), None)}
    )
    return replace(base, traits=changed, phase_bases=kept | bases)


def _base_of(part: Traits | Phase) -> Personality:
    if names_a_file(part.base) and _key(part.base) not in _registered:
        raise StrategyError(
            f"base is the name of a personality, and cannot be a file like {quote(part.base)}."
        )
    return _as_a_base(part.base)


def _as_a_base(source: PersonalitySource) -> Personality:
    base = find_strategy(source)
    if not isinstance(base, Personality):
        raise StrategyError(
            f"{quote(source)} has no traits, so it cannot be a base. "
            f"Choose from: {', '.join(personalities())}."
        )
    return base


def _key(name: str) -> str:
    return name.strip().lower().replace("-", "_").replace(" ", "_")


def _ready(name: str, strategy: Any) -> NpcStrategy:
    try:
        ready: NpcStrategy = strategy() if isinstance(strategy, type) else strategy
    except TypeError as failure:
        raise StrategyError(
            f"The strategy {quote(name)} is a class that needs arguments ({failure}). Register an instance."
        ) from failure
    if not callable(ready):
        raise StrategyError(f"The strategy {quote(name)} should be a function of (available, context).")
    return ready


def _origin(strategy: object) -> str:
    named: Any = strategy if hasattr(strategy, "__qualname__") else type(strategy)
    return f"{named.__module__}.{named.__qualname__}"


def _entry_points() -> dict[str, Any]:
    from importlib.metadata import entry_points  # slow to import, and most games never need it

    return {_key(entry.name): entry for entry in entry_points(group=ENTRY_POINT_GROUP)}
