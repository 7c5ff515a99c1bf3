"""Saving and restoring the tracked hand."""

from poker_ai.ecs import Bus
from poker_ai.errors import SaveError
from poker_ai.game.director.announcer import Announcer
from poker_ai.game.director.state import TableState
from poker_ai.game.following import TrackerSystem
from poker_ai.game.saves.format import SavedTracking
from poker_ai.game.saves.values import pack_event, unpack
from poker_ai.game.world import World
from poker_ai.protocol.events import HandStarted
from poker_ai.protocol.peeks import Glimpse
from poker_ai.table import BOARD_SIZES
from poker_ai.tracking import HandTracker, SeenMove, SeenShow, TrackedHand

# These dicts are saved as lists of pairs, because their order matters.
_BY_SEAT = ("seats", "stacks", "bets", "began_with", "hole", "revealed", "won")


def save_tracking(world: World) -> SavedTracking | None:
    following = world.system(TrackerSystem)
    if following is None:
        return None
    hand = following.tracker.hand
    fields = {name: getattr(hand, name) for name in SavedTracking.model_fields}
    fields |= {name: list(fields[name].items()) for name in _BY_SEAT}
    fields["start"] = pack_event(hand.start, "the hand's start")
    fields["shows"] = [(id, street, cards or None) for id, street, cards in hand.shows]
    return SavedTracking(**fields)


def restore_tracking(saved: SavedTracking) -> TrackedHand:
    fields = dict(saved)
    fields |= {name: dict(fields[name]) for name in _BY_SEAT}
    fields["start"] = HandStarted.read(unpack(saved.start), "the hand's start")
    fields["moves"] = [SeenMove(*move) for move in saved.moves]
    fields["peeks"] = [Glimpse(*peek) for peek in saved.peeks]
    fields["shows"] = [SeenShow(id, street, cards or []) for id, street, cards in saved.shows]
    hand = TrackedHand(street=BOARD_SIZES.index(len(saved.board)), **fields)
    named = {*hand.hole, *(each[0] for each in (*hand.moves, *hand.shows))}
    if not named <= {*hand.players} or any(move.street > hand.street for move in hand.moves):
        raise SaveError("the hand that was followed has a player or a street that is not in it.")
    return hand


def retold(table: TableState) -> TrackedHand:
    """Rebuild the tracked hand by replaying the table's hand. Saves before version 5 hold only part of it."""
    play, bus, tracker = table.play, Bus(), HandTracker()
    assert play is not None
    for name, rule in tracker.rules.items():
        bus.on(name, rule)
    announce, hand = Announcer(bus, table.match), play.positions.start(play.stakes)
    dealt = {id: play.deal.hole_cards[id] for id in play.positions.stacks}
    announce.hand_started(hand, play.positions, play.stakes, dealt, play.payouts)
    for street in range(play.hand.street + 1):
        if street:
            hand.next_street()
            announce.board(play.deal.board[: BOARD_SIZES[street]])
        for taken in play.hand.history:
            if taken.street == street:
                announce.action(hand, hand.act(taken.action, taken.raise_to))
        if hand.actor is None and hand.collect_bets():
            announce.chips(hand)
        if play.shown and hand.betting_is_over and not tracker.hand.shows:
            announce.cards_shown(play.hands_to_show)
    return tracker.hand
