"""Saving a world at any frame, and loading it to go on exactly as it would have."""

import json
import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from pydantic.alias_generators import to_camel

from poker_ai.ecs import Component, Entity, component_name
from poker_ai.errors import LanguageError, PokerError, SaveError, quote
from poker_ai.files import MEGABYTE, FilePath
from poker_ai.files.kinds import SAVED_GAME
from poker_ai.files.strict_json import check_nesting
from poker_ai.files.writing import write_whole
from poker_ai.game.bus import log
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.following import tracker_of
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves.envelope import MAX_SAVE_BYTES, Envelope
from poker_ai.game.saves.format import FORMAT, VERSION, Save, SavedEntity
from poker_ai.game.saves.migrations import STEPS
from poker_ai.game.saves.minds import restore_minds, save_minds
from poker_ai.game.saves.queue import restore_queue, save_queue, save_unfinished
from poker_ai.game.saves.story import restore_story, save_story
from poker_ai.game.saves.table import restore_table, save_table
from poker_ai.game.saves.tracking import restore_tracking, retold, save_tracking
from poker_ai.game.saves.values import pack, unpack
from poker_ai.game.scenes.loading import read_entity
from poker_ai.game.world import World
from poker_ai.language.places import relocated

__all__ = ["MAX_SAVE_BYTES", "Save", "load_game", "save_game"]

_ENVELOPE = Envelope(FORMAT, "save", VERSION, STEPS)


def save_game(world: World, path: FilePath | None = None) -> dict[str, Any]:
    """Save a world, at any frame or from inside a listener, so that it can go on exactly as it would have.

    Args:
        world: The world to save. It is not changed.
        path: A file to write the save to as well. The write is atomic: it is complete, or does not happen.

    Returns:
        The save, as data that `json.dumps` accepts.

    Raises:
        SaveError: If a component is not registered, a value cannot be stored as JSON, the save is over 50 MB,
            or the file cannot be written.

    Examples:
        >>> from poker_ai import load_game, load_scene, save_game
        >>> data = save_game(load_scene("heads_up", seed=7))
        >>> load_game(data).seed
        7
    """
    if not isinstance(world, World):
        raise SaveError(f"save_game takes a World and then a path, not {quote(world)}.")
    try:
        data = Save(
            format=FORMAT,
            version=VERSION,
            checksum=None,
            name=world.name,
            seed=str(world.seed),
            earlier_hands=world.earlier_hands,
            language=world.language,
            story=save_story(world),
            entities=[_save_entity(entity) for entity in world.entities.values()],
            carried=world.clock.carried,
            tracked=save_tracking(world),
            unfinished=save_unfinished(world),
            pending=save_queue(world),
        ).to_wire()
        check_nesting(data)
    except ValueError as cause:
        raise SaveError(f"The game cannot be saved: {cause}") from None
    _ENVELOPE.seal(data)
    text = json.dumps(data, separators=(",", ":"))
    if len(text) > MAX_SAVE_BYTES:
        raise SaveError(f"The game cannot be saved: it is over the limit of {MAX_SAVE_BYTES // MEGABYTE} MB.")
    if path is not None:
        with write_whole(_ENVELOPE.as_path(path), SaveError, SAVED_GAME) as file:
            file.write(text.encode())
    return data


def load_game(save: FilePath | Mapping[str, Any], *, language: FilePath | None = None) -> World:
    """Make a world from a save. A save from an older release is migrated as it is read.

    Load any plug-ins and register any components of your own first. Listeners are not saved, so add yours
    again afterwards.

    Args:
        save: The path of a save, or the data that `save_game` returned. It is not changed.
        language: A code such as `es`, or the path of a `.po` file. The default is the saved language, or
            English with a warning if that cannot be loaded.

    Returns:
        A new world, which goes on from where the saved one was.

    Raises:
        SaveError: If the save cannot be read, is damaged, is from a newer release, or names an unknown
            component or personality.
        LanguageError: If `language` is given and cannot be loaded.
    """
    where, data = _ENVELOPE.open(save)
    saved = Save.read(data, where)
    world = _restore(saved, where)
    try:
        world.language = language or relocated(saved.language, save)
    except LanguageError as mistake:
        if language:
            raise
        log.warning("The game goes on in English: %s", mistake)
        world.language = "en"
        world.words = replace(world.words, name=saved.language)  # so that the next save still asks for it
    return world


def _save_entity(entity: Entity) -> SavedEntity:
    table, minds = entity.get(TableState), entity.get(Minds)
    return SavedEntity(
        name=entity.name,
        tags=entity.tags,
        components=[
            _save_component(entity, c) for c in entity.components if c is not table and c is not minds
        ],
        table=table and save_table(table),
        minds=minds and save_minds(minds, entity.name),
    )


def _save_component(entity: Entity, component: object) -> tuple[str, dict[str, Any]]:
    name, where = component_name(component), f"{entity.name} > {type(component).__name__}"
    if name is None or not isinstance(component, Component):
        raise SaveError(f"{where} is not a registered Component. Pass its class to register_component.")
    try:
        props = component.model_dump(mode="json", by_alias=True, round_trip=True, warnings="error")
        json.dumps(props, allow_nan=False)
    except ValueError as cause:
        raise SaveError(f"{where} holds something that JSON cannot: {cause}") from None
    back = type(component).read(props, where).model_dump()
    for field, value in component.model_dump().items():
        if back.get(field) != value:
            raise SaveError(f"{where} > {field} would not load as it is now. Give the field its exact type.")
    for field in component._left_unset():
        del props[to_camel(field)]
    return name, pack(props, where)


def _restore(save: Save, where: str) -> World:
    problems: list[str] = []
    entities = []
    for saved in save.entities:
        try:
            components = {name: unpack(props) for name, props in saved.components}
        except PokerError as cause:
            raise SaveError(f"{where}: is damaged: {cause}") from None
        entities.append(
            read_entity(saved.name, {"components": components, "tags": saved.tags}, where, problems)
        )
    if problems:
        if any("no personality" in line or "no component" in line for line in problems):
            problems.append("If the game had a plug-in, load it before the save.")
        raise SaveError("\n".join(problems))
    try:
        whole_number = re.fullmatch(r"0|-?[1-9][0-9]{0,1200}", save.seed)
        world = World(int(save.seed) if whole_number else save.seed, name=save.name)
        world.earlier_hands, world.clock.carried = save.earlier_hands, save.carried
        if save.tracked:
            tracker_of(world).hand = restore_tracking(save.tracked)
        for saved, entity in zip(save.entities, entities, strict=True):
            world.spawn(
                entity.name, *_restore_state(saved, entity.components), *entity.components, tags=entity.tags
            )
        if save.story:
            restore_story(world, save.story)
        for _, table in world.query(TableState):
            if table.play and not (tracker_of(world).hand.whole or save.pending or save.unfinished):
                tracker_of(world).hand = retold(table)
        restore_queue(world, save.unfinished, save.pending)
    except PokerError as cause:
        raise SaveError(f"{where}: is damaged: {cause}") from None
    return world


def _restore_state(saved: SavedEntity, components: list[Component]) -> list[object]:
    kinds = {type(component) for component in components}
    if (PokerBetting in kinds, PokerAI in kinds) != (saved.table is not None, saved.minds is not None):
        raise SaveError(f"what was saved for {quote(saved.name)} does not fit its components.")
    state = [saved.table and restore_table(saved.table), saved.minds and restore_minds(saved.minds)]
    return [part for part in state if part is not None]
