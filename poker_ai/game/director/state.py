"""What a table is doing now: the data that PokerBettingSystem keeps beside the props."""

from dataclasses import dataclass, field

from poker_ai.cards import parse_cards
from poker_ai.game.director.levels import LevelClock
from poker_ai.game.director.props import PokerBetting
from poker_ai.hands import hand_strength
from poker_ai.models import trusted
from poker_ai.protocol.events import ActionRequired, Seats, SeatSpec, Step, Waiting
from poker_ai.protocol.peeks import Glimpse
from poker_ai.protocol.seat_view import Contexts, house_rule_of
from poker_ai.table import BOARD_SIZES, Hand, Match, Positions, Seat, Stakes
from poker_ai.table.deal import Deal
from poker_ai.table.finishes import Finishes

_STREET_AFTER: tuple[Step, ...] = ("flop", "turn", "river")


@dataclass(slots=True)
class HandInPlay:
    positions: Positions
    stakes: Stakes
    deal: Deal
    shown: bool = False  # the live hands are face up, or mucked
    waiting: bool = False  # for `poker.continue`
    judging: bool = False  # the showdown has been asked for, and not answered
    strengths: dict[str, int] | None = None
    payouts: tuple[float, ...] = ()
    other_stacks: tuple[float, ...] = ()
    losers_muck: bool = False
    will_show: list[str] = field(default_factory=list)  # players who asked to show after the hand
    peeks: list[Glimpse] = field(default_factory=list)
    hand: Hand = field(init=False)
    contexts: Contexts = field(init=False)

    def __post_init__(self) -> None:
        self.hand = self.positions.start(self.stakes)
        blinds = self.stakes.small_blind, self.stakes.big_blind
        self.contexts = Contexts(
            self.hand, *blinds, self.payouts, self.other_stacks, house_rule_of(self.stakes, self.positions)
        )

    @property
    def board(self) -> list[str]:
        """The cards that are face up."""
        return self.deal.board[: BOARD_SIZES[self.hand.street]]

    @property
    def live_hands(self) -> dict[str, list[str]]:
        return {p.id: self.deal.hole_cards[p.id].copy() for p in self.hand.players if not p.folded}

    @property
    def hands_to_show(self) -> dict[str, list[str] | None]:
        """The live hands in the order that they are shown. One that is mucked has no cards."""
        holes, mucked = self.deal.hole_cards, self._mucked()
        return {p.id: None if p.id in mucked else holes[p.id].copy() for p in self.hand.showing_order()}

    @property
    def face_up(self) -> dict[str, list[str]]:
        """The hands that the table has seen, from the button's left."""
        if not self.shown:
            return {}
        mucked = self._mucked()
        return {id: cards for id, cards in self.live_hands.items() if id not in mucked}

    @property
    def face_down(self) -> dict[str, list[str]]:
        seen = self.face_up
        return {id: self.deal.hole_cards[id] for id in self.positions.stacks if id not in seen}

    @property
    def next_step(self) -> Step:
        """The step that follows the betting round that has just ended."""
        if self.hand.has_next_street:
            return _STREET_AFTER[self.hand.street]
        return "showdown" if self.hand.live > 1 and self.strengths is None else "payout"

    def _mucked(self) -> list[str]:
        if not self.losers_muck or self._had_an_all_in:
            return []
        board = self.deal.board
        return self.hand.losers_who_muck(
            {id: hand_strength(parse_cards(hole + board)) for id, hole in self.live_hands.items()}
        )

    @property
    def _had_an_all_in(self) -> bool:
        """Whether anyone went all-in, in which case every live hand must be shown (TDA rule 16)."""
        return any(player.paid == self.positions.stacks[player.id] for player in self.hand.players)


@dataclass(slots=True)
class TableState:
    match: Match
    play: HandInPlay | None = None
    turn_id: int = 0
    deal_in: float = 0.0  # seconds until `autoDeal` deals
    resumed: bool = False  # set after a load or a takeover, so that the open menu or wait is sent again
    reminder: Waiting | None = None  # the repeated `poker.waiting`, which strategies do not observe
    levels: LevelClock = field(default_factory=LevelClock)
    waited: float = 0.0  # seconds that the open turn has been on the clock
    # The last hand's face-down cards, which can be shown until the next deal.
    unshown: dict[str, list[str]] = field(default_factory=dict)
    finishes: Finishes = field(default_factory=Finishes)
    adjustments: list[tuple[str, int]] = field(default_factory=list)  # chips to give or take after this hand
    seats_changed: bool = False  # somebody has sat out or come back, and the table has not been told

    @classmethod
    def of(cls, props: PokerBetting) -> "TableState":
        chairs = [Seat(seat.id, int(seat.stack), seat.name) for seat in props.seats]
        return cls(Match(chairs, next((seat for seat in chairs if seat.id == props.button), chairs[-1])))

    def seats(self) -> Seats:
        """Who is at the table, as an event."""
        match = self.match
        seats = [SeatSpec(id=seat.id, stack=seat.stack, name=seat.name) for seat in match.seats]
        away = [seat.id for seat in match.seats if seat.sitting_out]
        return Seats.model_construct(seats=seats, left={}, sitting_out=away or None)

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
            "context": play.contexts.for_actor(play.deal.hole_cards[id], play.board, play.peeks),
            "spellings": None,
        }
        return trusted(ActionRequired, menu)
