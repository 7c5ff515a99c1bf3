"""The choices in a recorded hand, each with what its player knew."""

from collections.abc import Iterator
from typing import NamedTuple

from poker_ai.cards import DECK_IDS
from poker_ai.history import HandHistory, HistoryAction, Replay
from poker_ai.history.actions import CHOICES
from poker_ai.history.peeks import peeks_in
from poker_ai.protocol.context import HouseRule, NpcContext
from poker_ai.protocol.peeks import Glimpse
from poker_ai.protocol.seat_view import Contexts
from poker_ai.table import ActionType, Taken


class RecordedTurn(NamedTuple):
    """A player's menu and context, and what he really did."""

    menu: tuple[ActionType, ...]
    context: NpcContext
    taken: Taken


def recorded_turns(history: HandHistory) -> Iterator[RecordedTurn]:
    """Each choice in order, leaving out those of players whose cards the record never tells."""
    return (turn for _, _, turn in play_through(Replay(history)) if turn)


def play_through(replay: Replay) -> Iterator[tuple[HistoryAction, Taken | None, RecordedTurn | None]]:
    """Play each action, and then yield it with the table's record of it and its `RecordedTurn`.

    Both are None unless the action is a player's move. The turn is also None if his cards are not known.
    """
    history, hand = replay.history, replay.hand
    holes = history.hole_cards  # cards that are first written at the showdown were known to their owner
    contexts, ids = Contexts(hand, *history.blinds, house_rule=_straddle_of(history)), history.ids
    peeks = [
        Glimpse(
            ids[place],
            None if of_place is None else ids[of_place],
            [DECK_IDS[card] for card in cards],
            0,
            made,
        )
        for place, of_place, cards, made in peeks_in(history)
    ]
    for action in history.actions:
        if action.verb not in CHOICES or hand.actor is None:
            replay.play(action)
            yield action, None, None
            continue
        menu, context = hand.options.actions, None
        hole = [DECK_IDS[card] for card in holes[hand.place]]
        board = [DECK_IDS[card] for card in replay.board if card is not None]
        if len(hole) == 2 and len(board) == len(replay.board):
            context = contexts.for_actor(
                hole, board, [peek for peek in peeks if peek.moves <= len(hand.history)]
            )
        replay.play(action)
        taken = hand.history[-1]
        yield action, taken, None if context is None else RecordedTurn(menu, context, taken)
    replay.finish()


def _straddle_of(history: HandHistory) -> HouseRule | None:
    last = (history.opener - 1) % len(history.forced)
    straddle = history.forced[last].blind
    return (
        HouseRule(straddle=straddle, straddle_id=history.ids[last]) if straddle > history.blinds[1] else None
    )
