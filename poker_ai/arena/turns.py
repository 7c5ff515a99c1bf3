"""The choices in a recorded hand, each with what its player knew."""

from collections.abc import Iterator
from typing import NamedTuple

from poker_ai.brains.context import NpcContext
from poker_ai.brains.seat_view import Contexts
from poker_ai.cards import DECK_IDS
from poker_ai.history import HandHistory, Replay
from poker_ai.history.actions import CHOICES
from poker_ai.table import ActionType, Taken


class Turn(NamedTuple):
    """A player's menu and context, and what he really did."""

    menu: tuple[ActionType, ...]
    context: NpcContext
    taken: Taken


def recorded_turns(history: HandHistory) -> Iterator[Turn]:
    """Each choice in order, leaving out those of players whose cards the record never tells."""
    replay = Replay(history)
    hand, holes = replay.hand, history.hole_cards
    contexts = Contexts(hand, *history.blinds)
    asked: tuple[tuple[ActionType, ...], NpcContext] | None = None
    for action in replay.steps():
        if asked:  # the table has now accepted the answer
            yield Turn(*asked, hand.history[-1])
        asked = None
        if action.verb in CHOICES and hand.actor is not None:
            hole, board = holes[hand.place], [card for card in replay.board if card is not None]
            if len(hole) == 2 and len(board) == len(replay.board):
                cards = [DECK_IDS[card] for card in hole], [DECK_IDS[card] for card in board]
                asked = hand.options.actions, contexts.for_actor(*cards)
    if asked:
        yield Turn(*asked, hand.history[-1])
