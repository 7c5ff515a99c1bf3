"""Drawing a tracked hand into a HUD's view. This is the one place where a hole card can enter a view."""

from poker_ai.brains.answers import BET, CALL, RAISE
from poker_ai.game.hud import labels
from poker_ai.game.hud.perks import draw_perks
from poker_ai.game.hud.view import HudAction, HudPot, HudSeat, HudView
from poker_ai.table import MAX_CHIPS, STREETS
from poker_ai.text import plain
from poker_ai.tracking import TrackedHand

MAX_ACTIONS = 200  # bounds the view under a director that never ends a hand

_OF_THE_START = ("hand", "small_blind", "big_blind", "ante", "big_blind_ante", "structure")
_POSITIONS = ("button_id", "small_blind_id", "big_blind_id")


def clear_away(view: HudView, hand: TrackedHand) -> None:
    """Reset the parts of a view that belong to the previous hand."""
    view.actions, view.standings, view.talk, view.buttons = [], [], [], []
    view.waiting = view.notice = view.context = view.to_act = view.turn_seconds_left = None
    for seat in view.seats:
        vars(seat).update(cards=[], best_cards=[], holding=None, last_action=None, reasoning=None, won=0)
        vars(seat).update(tell=None, tell_label=None, returned=0, began_with=hand.stacks.get(seat.id))


def draw(view: HudView, hand: TrackedHand) -> None:
    """Bring the stakes, the seats, the cards and the chips up to date."""
    start, fields, new_board = hand.start, vars(view), view.board != hand.board
    fields.update({name: getattr(start, name) for name in (*_OF_THE_START, *_POSITIONS)})
    fields.update(
        phase=hand.phase, street=STREETS[hand.street], board=[*hand.board], told_chips=hand.told_chips
    )
    fields["payouts"] = [*(start.payouts or ())]
    fields["pots"] = [HudPot(amount=amount, winner_ids=[*winners]) for amount, winners in hand.pots]
    if [seat.id for seat in view.seats] != [*hand.seats]:
        view.seats = [view.seat(id) or _new_seat(view, id) for id in hand.seats]
    face_up, mucked = hand.shown | hand.revealed, hand.mucked
    for seat in view.seats:
        id = seat.id
        began_with = hand.began_with.get(id, seat.began_with)
        vars(seat).update(
            name=plain(hand.seats[id] or id),
            in_hand=_was_dealt_in(hand, id) and id not in hand.folded and id not in mucked,
            folded=id in hand.folded,
            mucked=id in mucked,
            sitting_out=id in hand.sitting_out,
            left_out=id in (start.left_out or ()),
            began_with=began_with,
            won=min(hand.won.get(id, 0), MAX_CHIPS),
        )
        is_open = view.reveal_all or id == view.seat_id
        cards = face_up.get(id) or (hand.hole.get(id, []) if is_open else [])
        if cards != seat.cards or (id in face_up) != seat.shown or (new_board and seat.in_hand):
            seat.cards, seat.shown = [*cards], id in face_up
            seat.holding = labels.holding_label(view, seat)
        if new_board and seat.in_hand:
            seat.last_action = None
    draw_perks(view, hand)
    draw_chips(view, hand)


def draw_chips(view: HudView, hand: TrackedHand) -> None:
    vars(view)["pot"], playing = hand.pot, hand.phase == "playing"
    for seat in view.seats:
        stack = hand.stacks.get(seat.id)
        has_nothing_left = hand.went_all_in(seat.id) if stack is None or not hand.told_chips else not stack
        all_in = playing and seat.in_hand and (has_nothing_left or stack == 0)
        vars(seat).update(stack=stack, bet=hand.bets.get(seat.id, 0), all_in=all_in)


def add_move(view: HudView, hand: TrackedHand, at: int) -> None:
    """Put `hand.moves[at]` in the log."""
    move = hand.moves[at]
    seat = view.seat(move.player_id)
    if seat is None:
        return
    taken = HudAction.model_construct(
        player_id=seat.id,
        name=seat.name,
        street=STREETS[move.street],
        action=BET if move.action is RAISE and hand.is_a_bet(at) else move.action,
        amount=move.paid if move.action is CALL else move.total if move.paid or move.kind == "wager" else 0,
        all_in=move.all_in,
        label="",
        tell=seat.tell,
        timed_out=view.turn_seconds_left == 0,
    )
    vars(taken)["label"] = labels.move_label(view.words, taken)
    view.actions = [*view.actions[1 - MAX_ACTIONS :], taken]
    seat.last_action = taken.label if move.street == hand.street or move.kind == "fold" else None


def _was_dealt_in(hand: TrackedHand, seat_id: str) -> bool:
    if hand.whole or seat_id in hand.players:
        return seat_id in hand.players
    has_chips = hand.stacks.get(seat_id) != 0 or bool(hand.bets.get(seat_id))
    return hand.phase != "idle" and has_chips and seat_id not in (hand.start.left_out or ())


def _new_seat(view: HudView, seat_id: str) -> HudSeat:
    seat = HudSeat(id=seat_id, name=plain(seat_id))
    seat.mood_label = labels.mood_label(view.words, seat.mood)
    return seat
