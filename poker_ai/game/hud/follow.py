"""How each event changes a HUD's view. Whatever is passed here, the view's seat may know.

A game's own director may send only some of the events, so each rule fills in what it finds missing.
"""

from collections.abc import Callable
from typing import Any

from poker_ai.brains.answers import ALL_IN, BET, CALL, FOLD, RAISE
from poker_ai.game.hud import labels
from poker_ai.game.hud.copies import button_for, keepable, without_strategy
from poker_ai.game.hud.view import HudAction, HudLine, HudPot, HudSeat, HudView
from poker_ai.models import MAX_COUNT, trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.table import BOARD_SIZES, MAX_CHIPS, STREETS
from poker_ai.table.finishes import prizes_by_place
from poker_ai.text import plain

MAX_ACTIONS = 200  # bounds the view under a director that never ends a hand
MAX_LINES = 20
LAST_INSTANT = 1e-9  # seconds

_WAGERS = (BET, RAISE, ALL_IN)


def _total(*amounts: float) -> float:
    """A game's own director may send amounts that add up to more than a view can hold, or be saved with."""
    return min(sum(amounts), MAX_CHIPS)


def begin_hand(view: HudView) -> None:
    """Clear the last hand away, if that has not been done."""
    if view.phase == "playing":
        return
    view.phase, view.hand, view.street = "playing", min(view.hand + 1, MAX_COUNT), "preflop"
    view.board, view.actions, view.pots, view.standings, view.talk = [], [], [], [], []
    view.waiting = view.notice = None
    pass_turn(view, None)
    for seat in view.seats:
        vars(seat).update(
            in_hand=(seat.stack != 0 or seat.bet > 0) and not seat.left_out,
            mucked=False,
            folded=False,
            all_in=False,
            cards=[],
            shown=False,
            holding=None,
            best_cards=[],
            last_action=None,
            tell=None,
            tell_label=None,
            reasoning=None,
            won=0,
            began_with=None if seat.stack is None else _total(seat.stack, seat.bet),
        )


def pass_turn(view: HudView, player_id: str | None) -> None:
    if player_id != view.to_act:
        vars(view).update(turn_seconds_left=None, to_act=player_id)
        if (seat := view.seat(player_id)) and seat.tell is not None:
            seat.tell = seat.tell_label = None  # it belonged to his last move
    if view.buttons and view.buttons[0].player_id != player_id:
        view.buttons, view.context, view.notice = [], None, None


def narrow(view: HudView, seat_id: str | None) -> None:
    """Make a view another seat's, and drop what that seat may not know."""
    view.seat_id = seat_id
    if seat_id is None:
        return
    view.notice = None
    if view.to_act != seat_id:
        view.buttons, view.context = [], None
    for seat in view.seats:
        if seat.id != seat_id:
            if not seat.shown:
                seat.cards, seat.holding = [], None
            if not (seat.shown and view.phase == "over"):
                seat.reasoning = None


def _seat(view: HudView, seat_id: str) -> HudSeat:
    seat = view.seat(seat_id)
    if seat is None:
        seat = HudSeat(id=seat_id, name=plain(seat_id), in_hand=view.phase == "playing")
        seat.mood_label = labels.mood_label(view.words, seat.mood)
        view.seats.append(seat)
    return seat


def _reseat(view: HudView, event: ev.HandStarted | ev.Seats) -> None:
    view.seats = [_seat(view, spec.id) for spec in event.seats]
    for seat, spec in zip(view.seats, event.seats, strict=True):
        vars(seat).update(stack=spec.stack, sitting_out=seat.id in (event.sitting_out or ()))
        if spec.stack:
            vars(seat).update(place=None, prize=0)
        if spec.name:
            seat.name = plain(spec.name)


def _deal(view: HudView, seat: HudSeat, cards: list[str]) -> None:
    seat.in_hand = not seat.folded
    if seat.cards != cards:
        seat.cards = list(cards)
        _read(view, seat)


def _read(view: HudView, seat: HudSeat) -> None:
    seat.holding = labels.holding_label(view, seat)


def _set_board(view: HudView, cards: list[str]) -> None:
    view.board, view.street, view.waiting = list(cards), STREETS[BOARD_SIZES.index(len(cards))], None
    for seat in view.seats:
        if seat.in_hand:
            seat.last_action = None
            _read(view, seat)
        if not view.told_chips:
            seat.bet = 0


def pass_time(view: HudView, dt: float) -> None:
    if view.level_seconds_left:
        view.level_seconds_left = max(view.level_seconds_left - dt, 0.0)
    if view.turn_seconds_left:  # only `poker.timedOut` makes it 0
        view.turn_seconds_left = max(view.turn_seconds_left - dt, LAST_INSTANT)


def _on_level(view: HudView, event: ev.LevelStarted) -> None:
    view.level, view.level_hands_left, view.level_seconds_left = (
        event.level,
        event.hands_left,
        event.seconds_left,
    )


def _on_hand_started(view: HudView, event: ev.HandStarted) -> None:
    if event.seats:
        _reseat(view, event)
    for seat in view.seats:
        vars(seat).update(bet=0, left_out=seat.id in (event.left_out or ()))
    view.phase, view.pot, view.payouts = "idle", 0, [*(event.payouts or ())]
    begin_hand(view)
    for name in ("hand", "small_blind", "big_blind", "ante", "big_blind_ante", "structure"):
        setattr(view, name, getattr(event, name))
    view.button_id, view.small_blind_id = event.button_id, event.small_blind_id
    view.big_blind_id = event.big_blind_id


def _on_seats(view: HudView, event: ev.Seats) -> None:
    _reseat(view, event)
    if sum(seat.stack > 0 for seat in event.seats) > 1:
        view.standings = []


def _on_hole_cards(view: HudView, event: ev.HoleCards) -> None:
    begin_hand(view)
    _deal(view, _seat(view, event.player_id), event.cards)


def _on_board(view: HudView, event: ev.Board) -> None:
    begin_hand(view)
    pass_turn(view, None)
    _set_board(view, event.cards)


def _on_chips(view: HudView, event: ev.ChipsMoved) -> None:
    view.pot, view.told_chips = event.pot, True
    known = {seat.id: seat for seat in view.seats}
    for id, stack in event.stacks.items():
        seat, bet = known.get(id), event.bets.get(id, 0)
        if seat is None:
            seat = _seat(view, id)
            seat.in_hand = seat.in_hand and stack + bet > 0
        all_in = seat.in_hand and not stack and view.phase == "playing"
        vars(seat).update(stack=stack, bet=bet, all_in=all_in)


def _on_current_turn(view: HudView, event: ev.CurrentTurn) -> None:
    pass_turn(view, event.player_id)
    vars(view)["turn_seconds_left"] = event.seconds


def _on_timed_out(view: HudView, event: ev.TimedOut) -> None:
    pass_turn(view, event.player_id)
    view.turn_seconds_left = 0.0


def _on_action_required(view: HudView, menu: ev.ActionRequired) -> None:
    context = menu.context
    if context is not None and len(context.community_cards) < len(view.board):
        view.phase = "idle"  # a new hand, from a director that does not announce them
    begin_hand(view)
    pass_turn(view, menu.player_id)
    view.waiting = None
    view.buttons = [button_for(action, menu) for action in menu.actions]
    view.context = None if context is None else without_strategy(context)
    for button in view.buttons:
        button.label = labels.button_label(view, button)
    if context is not None:
        _catch_up(view, menu.player_id, context)


def _catch_up(view: HudView, player_id: str, context: NpcContext) -> None:
    """Take from a context what no other event has told, as for a HUD that was added in mid-hand."""
    if context.community_cards != view.board:
        _set_board(view, context.community_cards)
    if not view.big_blind:
        view.small_blind, view.big_blind = context.small_blind or 0, context.big_blind or 0
    if not view.told_chips:
        view.pot = context.pot
        for other in context.seats:
            seat = _seat(view, other.id)
            seat.stack, seat.bet = other.stack, other.bet
            seat.folded, seat.in_hand = other.folded, not other.folded
        if context.stack is not None:
            _seat(view, player_id).stack = context.stack
    _deal(view, _seat(view, player_id), context.hole_cards)


def _on_reasoning(view: HudView, event: ev.Reasoning) -> None:
    _seat(view, event.player_id).reasoning = keepable(event.reasoning)


def _on_action_taken(view: HudView, event: ev.ActionTaken) -> None:
    begin_hand(view)
    seat, action, street = _seat(view, event.player_id), event.action, view.street
    if action is RAISE and view.board:
        opened = any(past.street == street and past.action in _WAGERS for past in view.actions)
        action = RAISE if opened else BET
    amount = event.paid if action is CALL else event.raise_to or (event.paid and _total(seat.bet, event.paid))
    all_in = event.all_in or action is ALL_IN
    taken = trusted(
        HudAction,
        player_id=seat.id,
        name=seat.name,
        street=street,
        action=action,
        amount=amount,
        all_in=all_in,
        label="",
        tell=seat.tell,
        timed_out=view.turn_seconds_left == 0,
    )
    view.actions = [*view.actions[1 - MAX_ACTIONS :], taken]
    vars(taken)["label"] = label = labels.move_label(view.words, taken)
    vars(seat).update(last_action=label, all_in=all_in)
    if action is FOLD:
        seat.folded, seat.in_hand = True, False
    if not view.told_chips:
        view.pot, seat.bet = _total(view.pot, event.paid), _total(seat.bet, event.paid)
        seat.stack = None if seat.stack is None else max(seat.stack - event.paid, 0)
    if view.to_act == seat.id:
        pass_turn(view, None)


def _on_waiting(view: HudView, event: ev.Waiting) -> None:
    view.waiting = event.step


def _on_cards_shown(view: HudView, event: ev.CardsShown) -> None:
    seat = _seat(view, event.player_id)
    seat.shown = True
    _deal(view, seat, event.cards)


def _on_mucked(view: HudView, event: ev.Mucked) -> None:
    vars(_seat(view, event.player_id)).update(mucked=True, in_hand=False)


def _on_cards_revealed(view: HudView, event: ev.CardsRevealed) -> None:
    if seat := view.seat(event.player_id):
        seat.shown, seat.cards = True, list(event.cards)
        _read(view, seat)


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
    view.pots = [HudPot(amount=pot.amount, winner_ids=list(pot.winner_ids)) for pot in event.pots]
    if not view.pots and event.winner_id is not None:
        view.pots = [HudPot(amount=view.pot, winner_ids=[event.winner_id])]
    view.phase, view.pot, view.waiting = "over", 0, None
    if view.level_hands_left:
        view.level_hands_left -= 1
    for seat in view.seats:
        share = _total(*[pot.amount / len(pot.winner_ids) for pot in view.pots if seat.id in pot.winner_ids])
        seat.won = event.won.get(seat.id, int(share) if share == int(share) else share)
        seat.bet, seat.all_in = 0, False
        if seat.id in event.stacks:
            seat.stack = event.stacks[seat.id]
            seat.net += 0 if seat.began_with is None else seat.stack - seat.began_with


def _on_busted(view: HudView, event: ev.Busted) -> None:
    if seat := view.seat(event.player_id):
        seat.place = event.place
        places = {each.id: each.place for each in view.seats if each.place}
        for each in view.seats:
            each.prize = prizes_by_place(places, view.payouts).get(each.id, 0)


def _on_match_over(view: HudView, event: ev.MatchOver) -> None:
    view.standings = list(event.standings)
    for seat in view.seats:
        if (seat.place or 0) <= event.places.get(seat.id, 0):  # or his place counts other tables too
            seat.place, seat.prize = event.places.get(seat.id), (event.prizes or {}).get(seat.id, 0)


def _on_mood(view: HudView, event: ev.MoodChanged) -> None:
    if seat := view.seat(event.player_id):
        seat.mood = plain(event.mood)
        seat.mood_label = labels.mood_label(view.words, seat.mood)


def _on_tell(view: HudView, event: ev.Tell) -> None:
    seat = _seat(view, event.player_id)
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
    """The reason is for a programmer, and is in English."""
    say = view.words
    view.notice = plain(event.reason) if say.name == "en" else say("That is not allowed now.")


RULES: dict[type[ev.Event], Callable[[HudView, Any], None]] = {
    ev.LevelStarted: _on_level,
    ev.HandStarted: _on_hand_started,
    ev.Seats: _on_seats,
    ev.HoleCards: _on_hole_cards,
    ev.Board: _on_board,
    ev.ChipsMoved: _on_chips,
    ev.CurrentTurn: _on_current_turn,
    ev.TimedOut: _on_timed_out,
    ev.ActionRequired: _on_action_required,
    ev.Reasoning: _on_reasoning,
    ev.ActionTaken: _on_action_taken,
    ev.Waiting: _on_waiting,
    ev.CardsShown: _on_cards_shown,
    ev.Mucked: _on_mucked,
    ev.CardsRevealed: _on_cards_revealed,
    ev.ShowdownResolved: _on_showdown,
    ev.HandOver: _on_hand_over,
    ev.Busted: _on_busted,
    ev.MatchOver: _on_match_over,
    ev.MoodChanged: _on_mood,
    ev.Tell: _on_tell,
    ev.Say: _on_say,
    ev.Rejected: _on_rejected,
}
