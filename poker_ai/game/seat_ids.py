"""Warns, at the first deal, about a brain or a HUD whose seat id looks mistyped."""

from collections.abc import Iterator, Mapping

from poker_ai.ecs import Entity, System, register_system
from poker_ai.errors import quote, suggest
from poker_ai.game.following import tracker_of
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World


@register_system(PokerAI)
@register_system(PokerHUD)
class SeatIdCheck(System):
    """Warns of an unknown seat id only if an existing seat could be meant: its player may just join later."""

    world: World

    def start(self) -> None:
        self.bus.once("poker.handStarted", self._check)

    def component_added(self, entity: Entity, component: object) -> None:
        """Check a HUD added after the first deal at once: a turn that it misses would block the next deal."""
        if isinstance(component, PokerHUD) and (id := component.seat_id) is not None:
            hand = tracker_of(self.world).hand
            if hand.whole and id not in hand.seats and (meant := _likeliest(id, hand.seats)):
                self._warn(_place_of_hud(entity), id, meant)

    def _check(self, _: object) -> None:
        seats, world = tracker_of(self.world).hand.seats, self.world
        watched = [hud.seat_id for _, hud in world.query(PokerHUD)]
        unheld = {id: name for id, name in seats.items() if not world.npcs.holds(id)}
        free = [id for id in unheld if id not in watched]
        for where, id, candidates in self._named(unheld, seats):
            if id not in seats and (meant := _likeliest(id, candidates) or free):
                self._warn(where, id, meant)

    def _warn(self, where: str, id: str, meant: list[str]) -> None:
        hint = f"Did you mean {quote(meant[0])}?" if len(meant) == 1 else suggest(None, meant)
        self.world.bus.warn_once(f"{where} names {quote(id)}, who has no seat. {hint}")

    def _named(
        self, unheld: Mapping[str, str | None], seats: Mapping[str, str | None]
    ) -> Iterator[tuple[str, str, Mapping[str, str | None]]]:
        for entity, brain in self.world.query(PokerAI):
            for id in brain.seat_ids or ():
                yield f"{quote(entity.name)[1:-1]} > PokerAI: seatIds", id, unheld
        for entity, hud in self.world.query(PokerHUD):
            if hud.seat_id is not None:
                yield _place_of_hud(entity), hud.seat_id, seats


def _place_of_hud(entity: Entity) -> str:
    return f"{quote(entity.name)[1:-1]} > PokerHUD: seatId"


def _likeliest(written: str, seats: Mapping[str, str | None]) -> list[str]:
    """The seat whose id or name is nearest, if one is near."""
    from difflib import get_close_matches  # slow to import, and most games never need it

    ids = {name.casefold(): id for id, name in seats.items() if name} | {id.casefold(): id for id in seats}
    return [ids[word] for word in get_close_matches(written.casefold(), ids, 1)]
