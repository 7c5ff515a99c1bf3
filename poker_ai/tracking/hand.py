"""A hand, as far as its events have told it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from poker_ai.protocol import events as ev
from poker_ai.protocol.peeks import Glimpse
from poker_ai.table import BOARD_SIZES, MAX_CHIPS, ActionType, Structure

LIMIT_POTS = 1 / 3  # a pot in fixed limit is about this share of one in no-limit that is as rare

Phase = Literal["idle", "playing", "over"]
MoveKind = Literal["fold", "stay", "wager"]  # to stay is to check or call, and to wager is to bet or raise


class SeenMove(NamedTuple):
    player_id: str
    street: int
    action: ActionType  # as the director named it
    kind: MoveKind
    paid: float
    total: float  # in front of him on this street, after it
    pot: float  # before it
    all_in: bool
    uncallable: bool  # a raise, when no other player had more chips than it took to call

    @property
    def cards(self) -> int:
        """How many were on the board."""
        return BOARD_SIZES[self.street]


class SeenShow(NamedTuple):
    """A live hand that was turned up, or that was mucked and so has no cards."""

    player_id: str
    street: int
    cards: list[str]


@dataclass(slots=True)
class TrackedHand:
    """`hole`, `peeks` and `swaps` are secret. A reader may pass on only what its own seat knows."""

    start: ev.HandStarted  # the stakes and positions. It is made up for a hand that had no such event
    phase: Phase = "idle"
    whole: bool = False  # it has been followed from a start that named the seats
    told_chips: bool = False  # the director sends `poker.chips`; if not, the moves are added up
    seats: dict[str, str | None] = field(default_factory=dict)  # each one's name, by id and clockwise
    sitting_out: list[str] = field(default_factory=list)
    stacks: dict[str, float] = field(default_factory=dict)  # those that are known
    bets: dict[str, float] = field(default_factory=dict)  # on this street
    pot: float = 0  # the bets included
    players: list[str] = field(default_factory=list)  # those who are known to have been dealt in
    began_with: dict[str, float] = field(default_factory=dict)
    folded: list[str] = field(default_factory=list)
    street: int = 0
    board: list[str] = field(default_factory=list)
    moves: list[SeenMove] = field(default_factory=list)
    hole: dict[str, list[str]] = field(default_factory=dict)
    peeks: list[Glimpse] = field(default_factory=list)
    swaps: int = 0  # hole cards that were replaced
    shows: list[SeenShow] = field(default_factory=list)
    revealed: dict[str, list[str]] = field(default_factory=dict)  # by choice, after the hand
    pots: list[tuple[float, list[str]]] = field(default_factory=list)  # each with its winners; the main first
    won: dict[str, float] = field(default_factory=dict)

    @property
    def live(self) -> list[str]:
        return [id for id in self.players if id not in self.folded]

    @property
    def shown(self) -> dict[str, list[str]]:
        """The hands that were turned up to contest the pot."""
        return {show.player_id: show.cards for show in self.shows if show.cards}

    @property
    def mucked(self) -> list[str]:
        return [show.player_id for show in self.shows if not show.cards]

    @property
    def last_wager(self) -> SeenMove | None:
        return next((move for move in reversed(self.moves) if move.kind == "wager"), None)

    def wagers_before(self, at: int) -> int:
        """The bets and raises that came before `moves[at]` on its street."""
        street = self.moves[at].street
        return sum([move.kind == "wager" and move.street == street for move in self.moves[:at]])

    def is_a_bet(self, at: int) -> bool:
        """Whether `moves[at]` opened a street's betting. Before the flop the big blind has done that."""
        move = self.moves[at]
        return move.kind == "wager" and move.street > 0 and not self.wagers_before(at)

    def paid_by(self, player_id: str) -> float:
        """Of his own choice, so without his blind."""
        return sum([move.paid for move in self.moves if move.player_id == player_id])

    def went_all_in(self, player_id: str) -> bool:
        return any(move.all_in and move.player_id == player_id for move in self.moves)

    def called(self, player_id: str, wager: SeenMove) -> bool:
        later = self.moves[self.moves.index(wager) + 1 :]
        return any(move.player_id == player_id and move.paid for move in later)

    def folded_to(self, player_id: str) -> list[str]:
        """Those who gave up the pot to his last wager, if nobody called it."""
        for at in reversed(range(len(self.moves))):
            move = self.moves[at]
            if move.kind != "fold":
                was_his_wager = move.player_id == player_id and move.kind == "wager"
                return [fold.player_id for fold in self.moves[at + 1 :]] if was_his_wager else []
        return []

    def rival_of(self, player_id: str) -> str | None:
        """The other player who put most in, and of those who tie, the last to act."""
        others = [move.player_id for move in reversed(self.moves) if move.player_id != player_id]
        return max(others, key=self.paid_by, default=None)

    def in_blinds(self, chips: float) -> float:
        """If the director has not told the big blind, the least that anybody has paid stands for it."""
        blind = self.start.big_blind or min([move.paid for move in self.moves if move.paid], default=0)
        return round(min(chips / blind, MAX_CHIPS), 1) if blind else 0.0

    def reaches(self, chips: float, big_blinds: float) -> bool:
        """Whether chips count for as much in this structure as so many big blinds do in no-limit."""
        scale = LIMIT_POTS if self.start.structure == Structure.FIXED_LIMIT else 1
        return self.in_blinds(chips) >= big_blinds * scale
