"""Warnings about scene settings that are valid, but probably mistakes."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from poker_ai.brains.baseline import baseline
from poker_ai.brains.character.slips import personality_slips
from poker_ai.brains.personality import Personality
from poker_ai.brains.registry import find_strategy
from poker_ai.ecs import Component
from poker_ai.errors import SceneError, quote, suggest
from poker_ai.game.director.props import PokerBetting, written_seat_ids
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.npcs.props import PokerAI, asks_for_a_level
from poker_ai.game.scenes.loading import Scene, SceneEntity
from poker_ai.table import Structure

_SEAT_PROPS = ("seatIds", "seat_ids", "seatId", "seat_id")


def find_warnings(scene: Scene) -> list[str]:
    """Return a warning for each likely mistake. For an invalid component, only its seat ids are checked."""
    if scene.empty:
        return ["the scene has no components, so nothing will happen in it."]
    seated = next((ids for entity in scene.entities for ids in _seated(entity)), None)
    holders: dict[str | None, str] = {}  # by seat; None stands for every seat
    slips = []
    for entity in scene.entities:
        name = quote(entity.name)[1:-1]
        for component in [*entity.components, *_seat_only_components(entity)]:
            found: list[str] = []
            if isinstance(component, PokerBetting):
                found += _table_slips(component)
            elif isinstance(component, PokerAI):
                found += _unknown_seats("seatIds", component.seat_ids or [], seated)
                if isinstance(strategy := find_strategy(component.personality), Personality):
                    found += personality_slips(strategy.traits, seated)
                found += _brain_slips(name, component, seated, holders)
            elif isinstance(component, PokerHUD) and component.seat_id is not None:
                found += _unknown_seats("seatId", [component.seat_id], seated)
            slips += [f"{name} > {type(component).__name__}: {slip}" for slip in found]
    return slips


def _seated(entity: SceneEntity) -> Iterator[list[str] | None]:
    if PokerBetting in entity.refused:
        yield written_seat_ids(entity.refused[PokerBetting])
    for component in entity.components:
        if isinstance(component, PokerBetting):
            yield [seat.id for seat in component.seats]


def _seat_only_components(entity: SceneEntity) -> Iterator[Component]:
    for kind, props in entity.refused.items():
        seats = {key: value for key, value in props.items() if key in _SEAT_PROPS}
        if kind in (PokerAI, PokerHUD) and seats:
            with suppress(SceneError):
                yield kind.read(seats, entity.name)


def _unknown_seats(prop: str, ids: list[str], seated: list[str] | None) -> Iterator[str]:
    for id in dict.fromkeys(ids):
        if seated is not None and id not in seated:
            yield f"{prop} names {quote(id)}, who has no seat. {suggest(id, seated)}"


def _brain_slips(
    entity: str, brain: PokerAI, seated: list[str] | None, holders: dict[str | None, str]
) -> Iterator[str]:
    if asks_for_a_level(brain) and find_strategy(brain.personality) is baseline:
        prop = "difficulty" if brain.skill is None else "skill"
        yield f'{prop} is not used: "baseline" has no levels. Leave personality out, and "pro" plays.'
    if brain.seat_ids == []:
        yield "seatIds is empty, so it holds no seat. Leave seatIds out to hold every seat."
    elif None in holders:
        yield f"it will never be asked: {holders[None]} comes first, and holds every seat."
    elif brain.seat_ids is None:
        if seated is not None and holders.keys() >= set(seated):
            yield "it will never be asked: other brains hold every seat."
        holders[None] = entity
    else:
        for id in brain.seat_ids:
            if id in holders:
                yield f"{quote(id)} is held twice. {holders[id]} names him first, and will play for him."
            holders.setdefault(id, entity)


def _table_slips(table: PokerBetting) -> Iterator[str]:
    given = table.model_fields_set
    if "raise_cap" in given and table.structure is not Structure.FIXED_LIMIT:
        yield f"raiseCap counts only in fixed-limit, and this table is {table.structure}."
    if table.hand_delay and not table.auto_deal:
        yield "handDelay counts only with autoDeal, which is off."
    opening = table.stakes_for(1)
    for field, prop in ("small_blind", "smallBlind"), ("big_blind", "bigBlind"):
        if field in given and getattr(table, field) != getattr(opening, field):
            yield f"{prop} is not used: blindSchedule opens at {opening.small_blind}/{opening.big_blind}."
    for level, (before, after) in enumerate(pairwise(table.blind_schedule or ()), 1):
        if after.big_blind < before.big_blind:
            yield f"blindSchedule[{level}] lowers the big blind from {before.big_blind} to {after.big_blind}."
    for seat in table.seats:
        if seat.stack < opening.big_blind:
            yield f"{quote(seat.id)} has {seat.stack} chips, less than the big blind of {opening.big_blind}."
    if table.rebuy:
        yield from _unknown_seats("rebuy", table.rebuy.seat_ids or [], [seat.id for seat in table.seats])
    if table.reset_stacks and (table.rebuy or table.payouts):
        yield f"{'rebuy' if table.rebuy else 'payouts'} is not used: with resetStacks nobody ever busts."
    elif table.payouts and table.rebuy and table.rebuy.seat_ids is None and table.rebuy.times is None:
        yield "no prize will ever be paid: everyone rebuys for ever. Give rebuy a number of times."
    players = len(table.seats) + len(table.other_stacks or ())
    if table.payouts and len(table.payouts) > players:
        yield f"payouts has {len(table.payouts)} prizes for {players} players."
