"""What a table is doing now: the data that PokerBettingSystem keeps beside the props."""

from dataclasses import dataclass, field

from poker_ai.game.director.props import PokerBetting
from poker_ai.models import trusted
from poker_ai.protocol.events import ActionRequired, Step, Waiting
from poker_ai.protocol.seat_view import Contexts
from poker_ai.table import BOARD_SIZES, Hand, Match, Positions, Seat, Stakes
from poker_ai.table.deal import Deal

_STREET_AFTER: tuple[Step, ...] = ("flop", "turn", "river")


@dataclass(slots=True)
class HandInPlay:
    positions: Positions
    stakes: Stakes
    deal: Deal
    shown: bool = False  # the live hands are face up
    waiting: bool = False  # for `poker.continue`
    judging: bool = False  # the showdown has been asked for, and not answered
    strengths: dict[str, int] | None = None
    hand: Hand = field(init=False)
    contexts: Contexts = field(init=False)

    def __post_init__(self) -> None:
        self.hand = self.positions.start(self.stakes)
        self.contexts = Contexts(self.hand, self.stakes.small_blind, self.stakes.big_blind)

    @property
    def board(self) -> list[str]:
        """The cards that are face up."""
        return self.deal.board[: BOARD_SIZES[self.hand.street]]

    @property
    def live_hands(self) -> dict[str, list[str]]:
        return {p.id: self.deal.hole_cards[p.id].copy() for p in self.hand.players if not p.folded}

    @property
    def hands_to_show(self) -> dict[str, list[str]]:
        return {player.id: self.deal.hole_cards[player.id].copy() for player in self.hand.showing_order()}

    @property
    def next_step(self) -> Step:
        """What follows the betting that has just ended."""
        if self.hand.has_next_street:
            return _STREET_AFTER[self.hand.street]
        return "showdown" if self.hand.live > 1 and self.strengths is None else "payout"


@dataclass(slots=True)
class TableState:
    match: Match
    play: HandInPlay | None = None
    turn_id: int = 0
    deal_in: float = 0.0  # seconds until `autoDeal` deals
    resumed: bool = False  # just loaded, so whatever it was waiting for is to be asked again
    reminder: Waiting | None = None  # that repeat of `poker.waiting`, which is no news to a strategy

    @classmethod
    def of(cls, props: PokerBetting) -> "TableState":
        chairs = [Seat(seat.id, int(seat.stack), seat.name) for seat in props.seats]
        return cls(Match(chairs, next((seat for seat in chairs if seat.id == props.button), chairs[-1])))

    def menu(self) -> ActionRequired | None:
        """The open turn's menu, with a fresh context, or None if nobody is to act."""
        play = self.play
        if play is None or play.hand.actor is None:
            return None
        id = play.hand.actor.id
        menu = {
            "player_id": id,
            "actions": [*play.hand.options.actions],
            "turn_id": self.turn_id,
            "context": play.contexts.for_actor(play.deal.hole_cards[id], play.board),
            "spellings": None,
        }
        return trusted(ActionRequired, menu)
