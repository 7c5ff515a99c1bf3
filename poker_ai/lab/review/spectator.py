"""Telling a recorded hand as the events that our own table would have sent."""

from poker_ai.cards import DECK_IDS
from poker_ai.ecs import Bus
from poker_ai.game.director.announcer import Announcer
from poker_ai.history import HandHistory, Replay
from poker_ai.lab.review.turns import RecordedTurn, play_through
from poker_ai.protocol.events import Event
from poker_ai.table import BOARD_SIZES, Match, Positions, Seat, Stakes


def retell(history: HandHistory) -> list[Event | RecordedTurn]:
    """Return the hand's events in order, with a `RecordedTurn` before each move whose cards are known."""
    replay, ids, number = Replay(history), history.ids, history.details.get("hand")
    hand, chairs = replay.hand, list(map(Seat, ids, history.starting_stacks))
    unshown = {
        id: [DECK_IDS[card] for card in cards]
        for id, cards in zip(ids, history.hole_cards, strict=True)
        if len(cards) == 2
    }
    told: list[Event | RecordedTurn] = []
    bus = Bus()
    bus.on("*", lambda _, event: told.append(event))
    announce = Announcer(bus, Match(chairs, chairs[-1], hands=number if type(number) is int else 0))
    announce.hand_started(hand, *_positions_and_stakes(history), {id: [*c] for id, c in unshown.items()})
    for action, taken, turn in play_through(replay):
        if turn:
            told.append(turn)
        if taken:
            announce.action(hand, taken)
        elif action.verb == "db" and len(replay.board) in BOARD_SIZES:
            announce.chips(hand)
            if None not in replay.board:
                announce.board([DECK_IDS[card] for card in replay.board if card is not None])
        elif action.verb == "sm" and (id := ids[action.place]) in unshown and _shows_both(action.cards):
            announce.cards_shown({id: unshown.pop(id)})
    if replay.pots is not None:
        for seat, stack in zip(chairs, replay.stacks, strict=True):
            seat.stack = stack
        announce.hand_over(hand, replay.pots, dict(replay.won))
    return told


def _positions_and_stakes(history: HandHistory) -> tuple[Positions, Stakes]:
    ids, (small, big), forced = history.ids, history.blinds, history.forced
    big_place = history.big_blind_place
    small_id = ids[1 - big_place] if small and not history.dead_small_blind else None
    stacks = dict(zip(ids, history.starting_stacks, strict=True))
    ante = min(dues.ante + dues.dead_ante for dues in forced)
    return (
        Positions(stacks, ids[-1], small_id, ids[big_place]),
        Stakes(small, big, ante, forced[big_place].big_blind_ante, history.limits.structure),
    )


def _shows_both(cards: tuple[int | None, ...]) -> bool:
    return not cards or (len(cards) == 2 and None not in cards)
