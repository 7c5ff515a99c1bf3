"""A hand as an onlooker follows it, from whichever events its director sends."""

from dataclasses import dataclass, field
from typing import NamedTuple

from poker_ai.protocol import events as ev
from poker_ai.table import MAX_CHIPS, ActionType

MAX_MOVES = 400  # bounds it under a director that never ends a hand
LIMIT_POTS = 1 / 3  # a pot in fixed limit is about this share of one in no-limit that is as rare


class SeenMove(NamedTuple):
    player_id: str
    cards: int  # on the board
    kind: str  # fold, stay or wager
    paid: float
    pot: float  # before it
    all_in: bool


@dataclass(slots=True)
class WatchedHand:
    """`hole` is secret, and is read only for its own player's private moments."""

    big_blind: float = 0
    scale: float = 1.0  # of what counts as a good pot
    paid_places: int = 0
    blind_id: str | None = None  # in the big blind
    names: dict[str, str] = field(default_factory=dict)
    began_with: dict[str, float] = field(default_factory=dict)  # for each who is dealt in
    stacks: dict[str, float] = field(default_factory=dict)
    pot: float = 0
    board: list[str] = field(default_factory=list)
    moves: list[SeenMove] = field(default_factory=list)
    hole: dict[str, list[str]] = field(default_factory=dict)
    shown: dict[str, list[str]] = field(default_factory=dict)
    told: list[str] = field(default_factory=list)  # the monsters and knockouts that have had their moment
    over: bool = False
    missed: bool = False  # its start was not heard

    @property
    def players(self) -> list[str]:
        return list(dict.fromkeys([*self.began_with, *(move.player_id for move in self.moves)]))

    @property
    def live(self) -> list[str]:
        folded = {move.player_id for move in self.moves if move.kind == "fold"}
        return [id for id in self.players if id not in folded]

    @property
    def last_wager(self) -> SeenMove | None:
        return next((move for move in reversed(self.moves) if move.kind == "wager"), None)

    def paid_by(self, player_id: str) -> float:
        """Of his own choice, so without his blind."""
        return sum([move.paid for move in self.moves if move.player_id == player_id])

    def went_all_in(self, player_id: str) -> bool:
        return any(move.all_in and move.player_id == player_id for move in self.moves)

    def called(self, player_id: str, wager: SeenMove) -> bool:
        return any(
            move.player_id == player_id and move.paid for move in self.moves[self.moves.index(wager) + 1 :]
        )

    def rival_of(self, player_id: str) -> str | None:
        """The other player who put most in, and of those who tie, the last to act."""
        others = [move.player_id for move in reversed(self.moves) if move.player_id != player_id]
        return max(others, key=self.paid_by, default=None)

    def in_blinds(self, chips: float) -> float:
        """With no blind told, the least that anybody has paid stands for it."""
        blind = self.big_blind or min([move.paid for move in self.moves if move.paid], default=0)
        return round(min(chips / blind, MAX_CHIPS), 1) if blind else 0.0

    def reaches(self, chips: float, big_blinds: float) -> bool:
        return self.in_blinds(chips) >= big_blinds * self.scale

    def next_hand(self) -> "WatchedHand":
        stacks = {id: stack for id, stack in self.stacks.items() if stack}
        return WatchedHand(self.big_blind, self.scale, self.paid_places, None, self.names, {}, stacks)


def follow(hand: WatchedHand, event: ev.Event) -> WatchedHand:
    """The hand after an event. That is a new one, if the event shows that the last is gone."""
    if isinstance(event, ev.HandStarted):
        return _started(hand, event)
    if isinstance(event, ev.ChipsMoved):
        hand.stacks, hand.pot = dict(event.stacks), event.pot or hand.pot * (not hand.over)
    elif isinstance(event, ev.CardsShown):
        hand.shown[event.player_id] = list(event.cards)
    elif isinstance(event, (ev.HoleCards, ev.ActionRequired, ev.ActionTaken, ev.Board)):
        if hand.over or len(hand.moves) >= MAX_MOVES or _has_fewer_cards(event, hand):
            hand = hand.next_hand()
        _play(hand, event)
    return hand


def _started(last: WatchedHand, event: ev.HandStarted) -> WatchedHand:
    stacks = {
        seat.id: seat.stack for seat in event.seats if seat.stack and seat.id not in (event.left_out or ())
    }
    posted = {event.small_blind_id: event.small_blind, event.big_blind_id: event.big_blind}
    behind = {id: max(stack - posted.get(id, 0), 0) for id, stack in stacks.items()}
    return WatchedHand(
        big_blind=event.big_blind or last.big_blind,
        scale=LIMIT_POTS if event.structure == "fixed-limit" else 1.0,
        paid_places=sum(map(bool, event.payouts or ())),
        blind_id=event.big_blind_id,
        names={seat.id: seat.name for seat in event.seats if seat.name},
        began_with=stacks,
        stacks=behind,
        pot=min(sum(stacks.values()) - sum(behind.values()), MAX_CHIPS),
    )


def _has_fewer_cards(event: ev.Event, hand: WatchedHand) -> bool:
    if isinstance(event, ev.ActionRequired):
        return event.context is not None and len(event.context.community_cards) < len(hand.board)
    return isinstance(event, ev.Board) and len(event.cards) < len(hand.board)


def _play(hand: WatchedHand, event: ev.HoleCards | ev.ActionRequired | ev.ActionTaken | ev.Board) -> None:
    if isinstance(event, ev.HoleCards):
        hand.hole[event.player_id] = list(event.cards)
    elif isinstance(event, ev.Board):
        hand.board = list(event.cards)
    elif isinstance(event, ev.ActionTaken):
        _move(hand, event)
    elif (context := event.context) is not None:
        hand.hole[event.player_id], hand.board = list(context.hole_cards), list(context.community_cards)
        hand.big_blind, hand.pot = context.big_blind or hand.big_blind, max(hand.pot, context.pot)
        hand.paid_places = sum(map(bool, context.payouts or ())) or hand.paid_places
        for seat in context.seats:
            hand.stacks[seat.id] = seat.stack
            hand.began_with.setdefault(seat.id, min(seat.stack + seat.paid, MAX_CHIPS))
        if context.stack is not None:
            hand.stacks[event.player_id] = context.stack


def _move(hand: WatchedHand, event: ev.ActionTaken) -> None:
    id, paid, stack = event.player_id, event.paid, hand.stacks.get(event.player_id)
    kind = {ActionType.FOLD: "fold", ActionType.CHECK: "stay", ActionType.CALL: "stay"}.get(
        event.action, "wager"
    )
    if event.action is ActionType.ALL_IN and paid:  # a director may say so of a call
        this_street = [move for move in hand.moves if move.cards == len(hand.board)]
        bets = {each: sum([m.paid for m in this_street if m.player_id == each]) for each in hand.players}
        kind = "stay" if bets.get(id, 0) + paid <= max(bets.values(), default=0) else kind
    if stack is not None:
        hand.began_with.setdefault(id, stack)
        hand.stacks[id] = max(stack - paid, 0)
    unsaid = "all_in" not in event.model_fields_set and 0 < paid == stack
    all_in = event.all_in or event.action is ActionType.ALL_IN or unsaid
    hand.moves.append(SeenMove(id, len(hand.board), kind, paid, hand.pot, all_in))
    hand.pot = min(hand.pot + paid, MAX_CHIPS)
