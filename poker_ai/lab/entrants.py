"""Reading a player for the arena, a review or a probe: a strategy's name, or PokerAI props."""

import os
from collections.abc import Mapping
from typing import Any

from poker_ai.brains.registry import find_strategy
from poker_ai.errors import PokerError, SceneError, StrategyError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.reading import read_text
from poker_ai.files.strict_json import parse_json
from poker_ai.game.npcs.props import PokerAI

Entrant = FilePath | Mapping[str, Any] | PokerAI


def read_entrant(entrant: Entrant, difficulty: str | None = None) -> PokerAI:
    """The props that a name, a JSON file or a dict stands for. They hold every seat, and answer at once.

    `difficulty` is for props that give none of their own.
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
    if isinstance(entrant, str):
        try:
            find_strategy(entrant)
        except StrategyError:
            if not (os.path.isfile(entrant) or os.path.dirname(entrant) or entrant.lower().endswith(".json")):
                raise
        else:
            return {"personality": entrant}, "PokerAI"
    text = read_text(entrant, MEGABYTE, SceneError)
    try:
        props = parse_json(text)
    except PokerError as mistake:
        raise SceneError(f"{entrant}: {mistake}") from None
    cut_from_a_scene = isinstance(props, dict) and list(props) == ["PokerAI"]
    return props["PokerAI"] if cut_from_a_scene else props, str(entrant)
