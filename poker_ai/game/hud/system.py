"""PokerHUD and its system, which follow a hand only by its events."""

from typing import Self

from pydantic import Field, model_validator

from poker_ai.ecs import Component, Entity, register_component, register_system
from poker_ai.game.director.state import TableState
from poker_ai.game.hud.copies import keepable
from poker_ai.game.hud.follow import RULES, begin_hand, narrow, pass_time, pass_turn
from poker_ai.game.hud.labels import relabel
from poker_ai.game.hud.view import HudView
from poker_ai.game.npcs.minds import is_overtime
from poker_ai.game.world import Worded
from poker_ai.protocol import events as ev
from poker_ai.protocol.fields import PlayerId
from poker_ai.protocol.reasoning import StrategyReasoning

_RULES_BY_NAME = {model.event_name: rule for model, rule in RULES.items()}


@register_component
class PokerHUD(Component):
    """Keeps `view` ready to draw: what `seat_id` may know, or everything if there is none."""

    seat_id: PlayerId | None = None
    view: HudView = Field(default_factory=HudView)

    @model_validator(mode="after")
    def _view_is_the_seats(self) -> Self:
        if self.view.seat_id != self.seat_id:
            narrow(self.view, self.seat_id)
        return self


@register_component
class PokerHUDSealed(Component):
    """The other seats' reasoning in this hand. It lies beside the HUD, so that the HUD holds no secret."""

    reasoning: dict[PlayerId, StrategyReasoning] = Field(default={}, repr=False)


@register_system(PokerHUD)
class PokerHUDSystem(Worded):
    """Keeps the view of each of the world's HUDs, under our director or a game's own."""

    order = -30  # before the brains and the director, so a clock is not aged by the frame that started it

    def start(self) -> None:
        for name in _RULES_BY_NAME:
            self.bus.on(name, self._on_event)

    def update(self, dt: float) -> None:
        for _, hud in self.world.query(PokerHUD):
            if not (hud.view.level_seconds_left and is_overtime(self.world)):
                pass_time(hud.view, dt)

    def language_changed(self) -> None:
        for _, hud in self.world.query(PokerHUD):
            relabel(hud.view, self.world.words)

    def component_added(self, entity: Entity, component: object) -> None:
        """No event names the seats before the first deal, and a game wants to draw the idle table."""
        if not isinstance(component, (PokerHUD, TableState)):
            return
        if isinstance(component, PokerHUD) and component.view.words is not self.world.words:
            relabel(component.view, self.world.words)
        for _, table in self.world.query(TableState):
            for _, hud in self.world.query(PokerHUD):
                if table.play is None and not hud.view.seats:
                    seats = [ev.SeatSpec(id=s.id, stack=s.stack, name=s.name) for s in table.match.seats]
                    away = [seat.id for seat in table.match.seats if seat.sitting_out]
                    RULES[ev.Seats](hud.view, ev.Seats(seats=seats, sitting_out=away))

    def component_removed(self, entity: Entity, component: object) -> None:
        if isinstance(component, PokerHUD):
            entity.remove(PokerHUDSealed)

    def _on_event(self, event: ev.Event) -> None:
        for entity, hud in self.world.query(PokerHUD):
            view = hud.view
            if hud.seat_id is None or ev.may_hear(hud.seat_id, event):
                _RULES_BY_NAME[event.event_name](view, event)
                if isinstance(event, (ev.HandStarted, ev.HandOver, ev.CardsRevealed)):
                    _unseal(entity, view, ev.about_to_show(self.bus.pending()))
            elif isinstance(event, ev.Reasoning):
                sealed = entity.get(PokerHUDSealed) or entity.add(PokerHUDSealed())
                sealed.reasoning[event.player_id] = keepable(event.reasoning)
            elif isinstance(event, ev.ActionRequired):  # what he is asked is secret, but not that he is
                begin_hand(view)
                pass_turn(view, event.player_id)


def _unseal(entity: Entity, view: HudView, about_to_show: list[str]) -> None:
    """Open the reasoning behind the cards that were shown, and forget what will not be."""
    if sealed := entity.get(PokerHUDSealed):
        for seat in view.seats:
            if seat.shown and seat.id in sealed.reasoning:
                seat.reasoning = sealed.reasoning[seat.id]
        for id in sealed.reasoning.keys() - (about_to_show if view.phase == "over" else ()):
            del sealed.reasoning[id]
