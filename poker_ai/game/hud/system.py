"""The system behind PokerHUD."""

from copy import deepcopy

from poker_ai.ecs import Entity, register_system
from poker_ai.game.clock import less
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.following import tracker_of
from poker_ai.game.hud.copies import keepable
from poker_ai.game.hud.follow import LAST_INSTANT, RULES, pass_time
from poker_ai.game.hud.labels import relabel
from poker_ai.game.hud.perks import draw_perks
from poker_ai.game.hud.props import PokerHUD, PokerHUDSealed
from poker_ai.game.hud.table import add_move, clear_away, draw, draw_chips
from poker_ai.game.hud.view import HudView
from poker_ai.game.world import Worded
from poker_ai.protocol import events as ev
from poker_ai.tracking import TrackedHand

_RULES_BY_NAME = {model.event_name: rule for model, rule in RULES.items()}


@register_system(PokerHUD)
class PokerHUDSystem(Worded):
    """The system that keeps each HUD's view up to date, under the built-in director or a game's own.

    It starts by itself when a world gains a `PokerHUD`.
    """

    order = -5  # before a game's own listeners, which may read the view

    def start(self) -> None:
        """Listen for the events that change a view."""
        self._tracker = tracker_of(self.world)
        self._tracker.on_begin.append(self._on_begin)
        self._drawn_for: dict[Entity, tuple[str | None, bool]] = {}
        self.world.clock.timers.append(self)
        for name in _RULES_BY_NAME | self._tracker.rules:
            self.bus.on(name, self._on_event, order=self.order)

    def next_wait(self) -> None:
        """Return None, since a HUD never makes the clock wait. It only displays others' countdowns."""

    def pass_time(self, seconds: float) -> None:
        """Count down the turn clock and the blind level's clock in every view.

        Args:
            seconds: The game time that has passed.
        """
        for _, hud in self.world.query(PokerHUD):
            pass_time(hud.view, seconds)

    def update(self, dt: float) -> None:
        """Redraw any HUD whose `seat_id` or `reveal_all` has changed.

        Args:
            dt: The seconds since the last frame. Unused.
        """
        for entity, hud in self.world.query(PokerHUD):
            if self._drawn_for[entity] != (hud.seat_id, hud.reveal_all):  # the new viewer may see more
                self._drawn_for[entity] = hud.seat_id, hud.reveal_all
                draw(hud.view, self._tracker.hand)
                self._show_the_open_turn(hud.view)
                _unseal(entity, hud.view)

    def language_changed(self) -> None:
        """Translate every view's labels into the world's new language."""
        for _, hud in self.world.query(PokerHUD):
            relabel(hud.view, self.world.words)
            draw_perks(hud.view, self._tracker.hand)

    def component_added(self, entity: Entity, component: object) -> None:
        """Bring a new `PokerHUD` up to date with the table.

        Args:
            entity: The entity that has the component.
            component: The new component. Other types are ignored.
        """
        if isinstance(component, PokerHUD):
            self._drawn_for[entity] = component.seat_id, component.reveal_all
            if component.view.words is not self.world.words:
                relabel(component.view, self.world.words)
            if not component.view.seats:
                self._catch_up(component.view)

    def component_removed(self, entity: Entity, component: object) -> None:
        """Discard what was kept for a removed `PokerHUD`.

        Args:
            entity: The entity that had the component.
            component: The removed component. Other types are ignored.
        """
        if isinstance(component, PokerHUD):
            del self._drawn_for[entity]
            entity.remove(PokerHUDSealed)

    def _on_begin(self, hand: TrackedHand) -> None:
        for entity, hud in self.world.query(PokerHUD):
            clear_away(hud.view, hand)
            draw(hud.view, hand)
            if sealed := entity.get(PokerHUDSealed):
                sealed.reasoning.clear()

    def _on_event(self, event: ev.Event) -> None:
        name, hand = event.event_name, self._tracker.hand
        rule = _RULES_BY_NAME.get(name)
        for entity, hud in self.world.query(PokerHUD):
            view = hud.view
            if isinstance(event, ev.ChipsMoved) and hand.whole:
                draw_chips(view, hand)
            elif name in self._tracker.rules:
                draw(view, hand)
            if isinstance(event, ev.ActionTaken) and hand.moves:
                add_move(view, hand, len(hand.moves) - 1)
            if rule and (isinstance(event, ev.ActionRequired) or _may_show(view, event)):
                rule(view, event)
            elif isinstance(event, ev.Reasoning) and not _has_peeked(hand, event.player_id):
                sealed = entity.get(PokerHUDSealed) or entity.add(PokerHUDSealed())
                sealed.reasoning[event.player_id] = keepable(event.reasoning)
            if isinstance(event, (ev.HoleCards, ev.Peeked)) and (kept := entity.get(PokerHUDSealed)):
                # The reasoning is out of date, and may name a swapped card.
                kept.reasoning.pop(event.player_id, None)
            if isinstance(event, (ev.HandOver, ev.CardsRevealed)):
                _unseal(entity, view, keep=ev.about_to_show(self.bus.pending()))

    def _catch_up(self, view: HudView) -> None:
        """Fill a new HUD's view with the hand so far, from the tracker and the table."""
        hand = self._tracker.hand
        draw(view, hand)
        for at in range(len(hand.moves)):
            add_move(view, hand, at)
        relabel(view, self.world.words)  # a folded hand is named by the board that it was folded on
        for entity, props in self.world.query(PokerBetting):
            if table := entity.get(TableState):
                _show_the_tournament(view, props, table)
        self._show_the_open_turn(view)

    def _show_the_open_turn(self, view: HudView) -> None:
        if self.bus.pending():  # the table's state is ahead of the events delivered so far
            return
        for entity, props in self.world.query(PokerBetting):
            table = entity[TableState]
            if table.play and table.play.waiting:
                view.waiting = table.play.next_step
            if menu := table.menu():
                RULES[ev.ActionRequired](view, menu)
                if props.turn_time and not self.world.npcs.holds(menu.player_id):
                    view.turn_seconds_left = less(props.turn_time, table.waited) or LAST_INSTANT


def _has_peeked(hand: TrackedHand, player_id: str) -> bool:
    """Whether a player has peeked.

    If so, others never see that player's reasoning, which would leak cards.
    """
    return any(peek.player_id == player_id for peek in hand.peeks)


def _may_show(view: HudView, event: ev.Event) -> bool:
    return view.reveal_all or (
        ev.may_hear(view.seat_id, event) if view.seat_id else event.audience == "public"
    )


def _show_the_tournament(view: HudView, props: PokerBetting, table: TableState) -> None:
    match, finishes = table.match, table.finishes
    if props.blind_schedule and match.hands:
        level = deepcopy(table.levels).level_now(props.blind_schedule, match.hands - bool(table.play))
        if level.number == table.levels.announced:
            view.level, view.level_hands_left, view.level_seconds_left = level
    places = finishes.places
    if table.play is None and match.contenders == 1 and (match.hands or not props.payouts):
        places = finishes.standings(match, props.players_elsewhere)
        view.standings = [*dict.fromkeys([*(seat.id for seat in match.seats if seat.stack), *places])]
    for seat in view.seats:
        seat.place, seat.prize = places.get(seat.id), finishes.prizes.get(seat.id, 0)


def _unseal(entity: Entity, view: HudView, keep: list[str] | None = None) -> None:
    """Move into the view any sealed reasoning that it may now show.

    If `keep` is given and the hand is over, discard the rest, except for the seats in `keep`.
    """
    if sealed := entity.get(PokerHUDSealed):
        for seat in view.seats:
            may_be_read = view.reveal_all or seat.id == view.seat_id or (seat.shown and view.phase == "over")
            if may_be_read and seat.id in sealed.reasoning:
                seat.reasoning = sealed.reasoning.pop(seat.id)
        for id in sealed.reasoning.keys() - keep if keep is not None and view.phase == "over" else ():
            del sealed.reasoning[id]
