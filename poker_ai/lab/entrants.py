"""Reading a player for the arena, a review or a probe: a name, a personality's file, or PokerAI props."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from poker_ai.brains.character.files import names_a_file, read_data
from poker_ai.brains.character.traits import Traits
from poker_ai.brains.registry import find_strategy, read_personality
from poker_ai.errors import SceneError, StrategyError, quote
from poker_ai.files import FilePath
from poker_ai.game.npcs.props import PokerAI

Entrant = FilePath | Mapping[str, Any] | PokerAI


def read_entrant(entrant: Entrant, difficulty: str | None = None) -> PokerAI:
    """Return PokerAI props for a name, a file or a dict, with no `seat_ids` and no think time.

    `difficulty` applies only if the props set none of their own.
    """
    props = entrant if isinstance(entrant, PokerAI) else PokerAI.read(*_props_and_source(entrant))
    changes: dict[str, Any] = {"seat_ids": None, "think_time": 0.0}
    if difficulty is not None:
        level = PokerAI.read({"difficulty": difficulty}, "the players").difficulty
        if "difficulty" not in props.model_fields_set:
            props = props.model_copy()
            props.difficulty = level
    return props.model_copy(update=changes)


def entrant_name(entrant: Entrant, props: PokerAI) -> str:
    """The name as it was typed, or else the personality's."""
    if isinstance(entrant, (str, os.PathLike)):
        return os.fspath(entrant)
    return props.personality if isinstance(props.personality, str) else props.personality.base


def _props_and_source(entrant: object) -> tuple[object, str]:
    if isinstance(entrant, Mapping):
        return entrant, "PokerAI"
    if not isinstance(entrant, (str, os.PathLike)):
        raise StrategyError(
            f"A player is a registered name, or a file or a dict of PokerAI props, not {quote(entrant)}."
        )
    if isinstance(entrant, str) and not names_a_file(entrant):
        try:
            find_strategy(entrant)
        except StrategyError:
            if not (os.path.isfile(entrant) or os.path.dirname(entrant)):
                raise
        else:
            return {"personality": entrant}, "PokerAI"
    data = read_data(entrant, SceneError)
    if is_a_personality(data, entrant):
        return {"personality": read_personality(Path(entrant))}, str(entrant)
    cut_from_a_scene = isinstance(data, dict) and list(data) == ["PokerAI"]
    return data["PokerAI"] if cut_from_a_scene else data, str(entrant)


def is_a_personality(data: object, path: FilePath) -> bool:
    """Whether a file holds a personality's traits rather than PokerAI props.

    `aggression` is both a trait and a prop, so a JSON file with no other trait is read as props.
    """
    if not isinstance(data, dict) or "personality" in data:
        return False
    traits = Traits.model_fields.keys() - PokerAI.model_fields.keys()
    return os.fspath(path).lower().endswith(".toml") or any(key.lower() in traits for key in data)
