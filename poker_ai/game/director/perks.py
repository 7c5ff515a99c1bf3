"""The perks that touch the cards of a hand in play: a peek, and a swap.

A request that is not allowed raises `IllegalAction`, and changes nothing.
"""

from dataclasses import replace

from poker_ai.cards import short_card, short_hand
from poker_ai.errors import IllegalAction, quote, suggest
from poker_ai.game.director.state import HandInPlay
from poker_ai.protocol import events as ev
from poker_ai.protocol.peeks import Glimpse, with_peek
from poker_ai.seeds import Stream

MAX_PEEKS = 1000  # per hand, counting only peeks that show something new


def peek(play: HandInPlay, request: ev.Peek) -> ev.Peeked:
    """Record a peek and return the cards seen. Repeating a request shows the same cards."""
    id, of_id, face_up = request.player_id, request.of_id, len(play.board)
    _check_dealt_in(play, id)
    if of_id is None:
        seen = play.deal.board[: face_up + request.count]
        if not (cards := seen[face_up:]):
            raise IllegalAction("There are no cards still to come.")
    else:
        _check_dealt_in(play, of_id)
        if of_id == id:
            raise IllegalAction(f"{id} can see his own cards. Leave ofId out to peek at the board.")
        seen = cards = play.deal.hole_cards[of_id][: request.count]
    if len(play.peeks) >= MAX_PEEKS:
        raise IllegalAction(f"A hand has at most {MAX_PEEKS:,} peeks.")
    play.peeks = with_peek(play.peeks, Glimpse(id, of_id, [*seen], play.hand.street, len(play.hand.history)))
    return ev.Peeked(player_id=id, of_id=of_id, cards=cards)


def replace_card(play: HandInPlay, request: ev.ReplaceCard, stream: Stream) -> ev.HoleCards:
    """Swap a hole card for one from the deck. The old card cannot be dealt again in this hand."""
    id = request.player_id
    _check_dealt_in(play, id)
    if play.shown or id not in play.live_hands:
        raise IllegalAction(
            f"It is too late to swap: the cards of {id} are {'shown' if play.shown else 'folded'}."
        )
    # Cards are set aside for seats that are not dealt in, so that the other hands do not depend on who plays.
    # A swap may draw those cards.
    deal = replace(play.deal, hole_cards={each: play.deal.hole_cards[each] for each in play.positions.stacks})
    if request.card not in deal.hole_cards[id]:
        raise IllegalAction(f"{id} has {short_hand(deal.hole_cards[id])}, and no {short_card(request.card)}.")
    if not (undealt := deal.undealt()):
        raise IllegalAction("The deck has no card left.")
    if request.with_ is not None and request.with_ not in undealt:
        raise IllegalAction(f"{short_card(request.with_)} is not in the deck: it is dealt, or is to come.")
    play.deal = deal.with_swapped(id, request.card, request.with_ or undealt[int(stream() * len(undealt))])
    return ev.HoleCards(player_id=id, cards=play.deal.hole_cards[id])


def _check_dealt_in(play: HandInPlay, id: str) -> None:
    if id not in play.positions.stacks:
        raise IllegalAction(f"{quote(id)} is not dealt in. {suggest(id, play.positions.stacks)}")
