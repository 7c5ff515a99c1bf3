"""What a scene may say, but seldom means."""

from collections.abc import Iterator
from itertools import pairwise

from poker_ai.errors import quote, suggest
from poker_ai.systems.components import PokerAI, PokerBetting
from poker_ai.systems.hud import PokerHUD
from poker_ai.systems.scenes import Scene
from poker_ai.table import Structure


def find_slips(scene: Scene) -> list[str]:
    """A line for each likely slip in a scene that loads."""
    parts = [(quote(e.name)[1:-1], component) for e in scene.entities for component in e.components]
    if not parts:
        return ["the scene has no components, so nothing will happen in it."]
    table = next((component for _, component in parts if isinstance(component, PokerBetting)), None)
    seated = None if table is None else [seat.id for seat in table.seats]
    holders: dict[str | None, str] = {}  # by seat; None stands for every seat
    slips = []
    for entity, component in parts:
        found: list[str] = []
        if isinstance(component, PokerBetting):
            found += _table_slips(component)
        elif isinstance(component, PokerAI):
            found += _strangers("seatIds", component.seat_ids or [], seated)
            found += _brain_slips(entity, component, seated, holders)
        elif isinstance(component, PokerHUD) and component.seat_id is not None:
            found += _strangers("seatId", [component.seat_id], seated)
        slips += [f"{entity} > {type(component).__name__}: {slip}" for slip in found]
    return slips


def _strangers(prop: str, ids: list[str], seated: list[str] | None) -> Iterator[str]:
    for id in dict.fromkeys(ids):
        if seated is not None and id not in seated:
            yield f"{prop} names {quote(id)}, who has no seat. {suggest(id, seated)}"


def _brain_slips(
    entity: str, brain: PokerAI, seated: list[str] | None, holders: dict[str | None, str]
) -> Iterator[str]:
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
