"""What each event adds to a HUD's view, beside the hand itself: turns, buttons, clocks, moods and talk.

The caller passes only events that the view's seat may know, and menus, which are filtered here.
"""

from collections.abc import Callable
from typing import Any

from poker_ai.game.clock import less
from poker_ai.game.hud import labels
from poker_ai.game.hud.copies import button_for, keepable, without_strategy
from poker_ai.game.hud.perks import hide_peeks
from poker_ai.game.hud.view import HudLine, HudView
from poker_ai.protocol import events as ev
from poker_ai.table.finishes import prizes_by_place
from poker_ai.text import plain

MAX_LINES = 20
LAST_INSTANT = 1e-9  # seconds


def pass_turn(view: HudView, player_id: str | None) -> None:
    if player_id != view.to_act:
        vars(view).update(turn_seconds_left=None, to_act=player_id)
        if (seat := view.seat(player_id)) and seat.tell is not None:
            seat.tell = seat.tell_label = None  # the tell belonged to the seat's previous move
    if view.buttons and view.buttons[0].player_id != player_id:
        view.buttons, view.context, view.notice = [], None, None


def narrow(view: HudView, seat_id: str | None, reveal_all: bool) -> None:
    """Switch a view to another seat or `reveal_all` setting, and drop what the new viewer may not know."""
    view.seat_id, view.reveal_all, view.notice = seat_id, reveal_all, None
    hide_peeks(view)
    if not view.answers_for(view.to_act):
        view.buttons, view.context = [], None
    for seat in view.seats:
        if seat.id != seat_id and not reveal_all:
            if not seat.shown:
                seat.cards, seat.holding = [], None
            if not (seat.shown and view.phase == "over"):
                seat.reasoning = None


def pass_time(view: HudView, seconds: float) -> None:
    if view.level_seconds_left:
        view.level_seconds_left = less(view.level_seconds_left, seconds)
    if view.turn_seconds_left:  # only `poker.timedOut` makes it 0
        view.turn_seconds_left = max(less(view.turn_seconds_left, seconds), LAST_INSTANT)


def _on_level(view: HudView, event: ev.LevelStarted) -> None:
    view.level, view.level_hands_left, view.level_seconds_left = (
        event.level,
        event.hands_left,
        event.seconds_left,
    )


def _on_seats(view: HudView, event: ev.Seats | ev.HandStarted) -> None:
    playing = [spec.id for spec in event.seats if spec.stack]
    for seat in view.seats:
        if seat.id in playing and (len(playing) > 1 or seat.place != 1):
            seat.place, seat.prize = None, 0
    if len(playing) > 1:
        view.standings = []


def _on_board(view: HudView, event: ev.Board) -> None:
    pass_turn(view, None)
    view.waiting = None


def _on_current_turn(view: HudView, event: ev.CurrentTurn) -> None:
    pass_turn(view, event.player_id)
    vars(view)["turn_seconds_left"] = event.seconds


def _on_timed_out(view: HudView, event: ev.TimedOut) -> None:
    pass_turn(view, event.player_id)
    view.turn_seconds_left = 0.0


def _on_action_required(view: HudView, menu: ev.ActionRequired) -> None:
    """Every view learns whose turn it is, but only a view that answers for that seat gets the buttons."""
    pass_turn(view, menu.player_id)
    view.waiting = None
    if view.answers_for(menu.player_id):
        view.buttons = [button_for(action, menu) for action in menu.actions]
        view.context = None if menu.context is None else without_strategy(menu.context)
        for button in view.buttons:
            button.label = labels.button_label(view, button)


def _on_reasoning(view: HudView, event: ev.Reasoning) -> None:
    if seat := view.seat(event.player_id):
        seat.reasoning = keepable(event.reasoning)


def _on_action_taken(view: HudView, event: ev.ActionTaken) -> None:
    if view.to_act == event.player_id:
        pass_turn(view, None)


def _on_waiting(view: HudView, event: ev.Waiting) -> None:
    view.waiting = event.step


def _on_showdown(view: HudView, event: ev.ShowdownResolved) -> None:
    # Anybody may ask PokerHandEval about any cards, so only hands that lie face up here are taken.
    for id, hand in event.hands.items():
        seat = view.seat(id)
        if seat and seat.shown and len(hand.cards) == 5 and set(hand.cards) <= {*seat.cards, *view.board}:
            seat.holding, seat.best_cards = hand.description, list(hand.cards)
            if view.waiting == "showdown":
                view.waiting = None


def _on_hand_over(view: HudView, event: ev.HandOver) -> None:
    pass_turn(view, None)
    view.waiting = None
    if view.level_hands_left:
        view.level_hands_left -= 1
    for seat in view.seats:
        seat.returned = event.returned.get(seat.id, 0)
        if seat.id in event.stacks and seat.began_with is not None:
            seat.net += event.stacks[seat.id] - seat.began_with


def _on_busted(view: HudView, event: ev.Busted) -> None:
    if seat := view.seat(event.player_id):
        seat.place, seat.prize = event.place, event.prize or 0
        if event.prize is None:  # a game's own director may tell only the place
            tied = {each.id: event.place for each in view.seats if each.place == event.place}
            for each in view.seats:
                each.prize = prizes_by_place(tied, view.payouts).get(each.id, each.prize)


def _on_match_over(view: HudView, event: ev.MatchOver) -> None:
    view.standings = list(event.standings)
    for seat in view.seats:
        seat.place = event.places.get(seat.id, seat.place)
        seat.prize = (event.prizes or {}).get(seat.id, seat.prize)


def _on_mood(view: HudView, event: ev.MoodChanged) -> None:
    if seat := view.seat(event.player_id):
        seat.mood = plain(event.mood)
        seat.mood_label = labels.mood_label(view.words, seat.mood)


def _on_tell(view: HudView, event: ev.Tell) -> None:
    if seat := view.seat(event.player_id):
        seat.tell = plain(event.tell)
        seat.tell_label = labels.tell_label(view.words, seat.tell)


def _on_say(view: HudView, event: ev.Say) -> None:
    seat = view.seat(event.player_id)
    said = HudLine(
        player_id=event.player_id,
        name=seat.name if seat else plain(event.player_id),
        text=plain(event.text),
        moves=len(view.actions),
        street=view.street,
        after_hand=view.phase != "playing",
    )
    view.talk = [*view.talk[1 - MAX_LINES :], said]


def _on_rejected(view: HudView, event: ev.Rejected) -> None:
    """Show why a request was rejected. The reason is in English, so other languages get a generic line."""
    say = view.words
    view.notice = plain(event.reason) if say.name == "en" else say("That is not allowed now.")


RULES: dict[type[ev.Event], Callable[[HudView, Any], None]] = {
    ev.LevelStarted: _on_level,
    ev.HandStarted: _on_seats,
    ev.Seats: _on_seats,
    ev.Board: _on_board,
    ev.CurrentTurn: _on_current_turn,
    ev.TimedOut: _on_timed_out,
    ev.ActionRequired: _on_action_required,
    ev.Reasoning: _on_reasoning,
    ev.ActionTaken: _on_action_taken,
    ev.Waiting: _on_waiting,
    ev.ShowdownResolved: _on_showdown,
    ev.HandOver: _on_hand_over,
    ev.Busted: _on_busted,
    ev.MatchOver: _on_match_over,
    ev.MoodChanged: _on_mood,
    ev.Tell: _on_tell,
    ev.Say: _on_say,
    ev.Rejected: _on_rejected,
}
