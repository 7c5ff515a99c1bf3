"""Drawing a hand's house rule, and the peeks that a view's seat may know of, into the view."""

from collections.abc import Iterator

from poker_ai.cards import short_card
from poker_ai.game.hud.view import HudAside, HudView
from poker_ai.language import line
from poker_ai.protocol.peeks import Glimpse, known_to
from poker_ai.table import BOARD_SIZES, STREETS
from poker_ai.tracking import TrackedHand

# Keyed by (the view's own seat peeks, the peek is at a hand and not at the deck).
_PEEKS = {
    (True, True): line("You peek at the hand of {other}: {cards}"),
    (True, False): line("You peek at the deck: {cards}"),
    (False, True): line("{name} peeks at the hand of {other}: {cards}"),
    (False, False): line("{name} peeks at the deck: {cards}"),
}


def draw_perks(view: HudView, hand: TrackedHand) -> None:
    start = hand.start
    if not (view.asides or hand.peeks or start.straddle or start.bomb_pot):
        return
    view.straddle, view.straddle_id, view.bomb_pot = (
        start.straddle or 0,
        start.straddle_id,
        start.bomb_pot or 0,
    )
    known = known_to(view.seat_id, hand.peeks, len(hand.board)) if view.seat_id else None
    view.peeked_board = [*known.board] if known else []
    for seat in view.seats:
        seat.peeked = [*known.hands.get(seat.id, ())] if known else []
    peeks = [peek for peek in hand.peeks if view.reveal_all or peek.player_id == view.seat_id]
    view.asides = [*_house_rule(view), *(_peek(view, peek) for peek in peeks)]


def hide_peeks(view: HudView) -> None:
    view.peeked_board, view.asides = [], [*_house_rule(view)]
    for seat in view.seats:
        seat.peeked = []


def _house_rule(view: HudView) -> Iterator[HudAside]:
    say = view.words
    if view.bomb_pot:
        text = say(
            "Bomb pot: everyone pays {amount}, and play starts on the flop", amount=say.number(view.bomb_pot)
        )
    elif view.straddle:
        form = (
            line("You straddle {amount}")
            if view.straddle_id == view.seat_id
            else line("{name} straddles {amount}")
        )
        text = say(form, name=_name(view, view.straddle_id), amount=say.number(view.straddle))
    else:
        return
    yield HudAside(text=text, moves=0, street="preflop")


def _peek(view: HudView, peek: Glimpse) -> HudAside:
    cards = peek.cards if peek.of_id else peek.cards[BOARD_SIZES[peek.street] :]
    text = view.words(
        _PEEKS[peek.player_id == view.seat_id, peek.of_id is not None],
        name=_name(view, peek.player_id),
        other=_name(view, peek.of_id),
        cards=" ".join(map(short_card, cards)),
    )
    return HudAside(text=text, moves=peek.moves, street=STREETS[peek.street])


def _name(view: HudView, seat_id: str | None) -> str:
    seat = view.seat(seat_id)
    return seat.name if seat else ""
