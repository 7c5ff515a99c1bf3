"""The state of one hand, as far as its events have revealed it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from poker_ai.protocol import events as ev
from poker_ai.protocol.peeks import Glimpse
from poker_ai.table import BOARD_SIZES, MAX_CHIPS, ActionType, Structure

LIMIT_POTS = 1 / 3  # a fixed-limit pot is about this fraction of an equally rare no-limit pot

Phase = Literal["idle", "playing", "over"]
MoveKind = Literal["fold", "stay", "wager"]  # to stay is to check or call, and to wager is to bet or raise


class SeenMove(NamedTuple):
    player_id: str
    street: int
    action: ActionType  # as the director named it
    kind: MoveKind
    paid: float
    total: float  # the player's total bet on this street, after the move
    pot: float  # the pot before the move
    all_in: bool
    uncallable: bool  # a raise that nobody can call: no opponent has more than the previous bet

    @property
    def cards(self) -> int:
        """The number of board cards when the move was made."""
        return BOARD_SIZES[self.street]


class SeenShow(NamedTuple):
    """A live hand that was shown or mucked. A mucked hand has no `cards`."""

    player_id: str
    street: int
    cards: list[str]


@dataclass(slots=True)
class TrackedHand:
    """All that is known of one hand.

    `hole`, `peeks` and `swaps` are secret: code that reads them may pass on only what its own seat knows.
    """

    start: ev.HandStarted  # the stakes and positions; a placeholder if the director sent no such event
    phase: Phase = "idle"
    whole: bool = False  # the hand was tracked from a `poker.handStarted` that listed the seats
    told_chips: bool = False  # the director sends `poker.chips`; if not, the moves are added up
    seats: dict[str, str | None] = field(default_factory=dict)  # names by seat id, clockwise
    sitting_out: list[str] = field(default_factory=list)
    stacks: dict[str, float] = field(default_factory=dict)  # only the known stacks
    bets: dict[str, float] = field(default_factory=dict)  # on this street
    pot: float = 0  # includes this street's bets
    players: list[str] = field(default_factory=list)  # the ids known to have been dealt in
    began_with: dict[str, float] = field(default_factory=dict)
    folded: list[str] = field(default_factory=list)
    street: int = 0
    board: list[str] = field(default_factory=list)
    moves: list[SeenMove] = field(default_factory=list)
    hole: dict[str, list[str]] = field(default_factory=dict)
    peeks: list[Glimpse] = field(default_factory=list)
    swaps: int = 0  # how many hole cards were replaced
    shows: list[SeenShow] = field(default_factory=list)
    revealed: dict[str, list[str]] = field(default_factory=dict)  # shown voluntarily after the hand
    # Each pot's amount and winners, main pot first.
    pots: list[tuple[float, list[str]]] = field(default_factory=list)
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
        """Count the bets and raises that came before `moves[at]` on its street."""
        street = self.moves[at].street
        return sum([move.kind == "wager" and move.street == street for move in self.moves[:at]])

    def is_a_bet(self, at: int) -> bool:
        """Whether `moves[at]` is a street's first bet. Before the flop, the big blind is the first."""
        move = self.moves[at]
        return move.kind == "wager" and move.street > 0 and not self.wagers_before(at)

    def paid_by(self, player_id: str) -> float:
        """Return the chips that a player put in voluntarily, which excludes blinds and antes."""
        return sum([move.paid for move in self.moves if move.player_id == player_id])

    def went_all_in(self, player_id: str) -> bool:
        return any(move.all_in and move.player_id == player_id for move in self.moves)

    def called(self, player_id: str, wager: SeenMove) -> bool:
        later = self.moves[self.moves.index(wager) + 1 :]
        return any(move.player_id == player_id and move.paid for move in later)

    def folded_to(self, player_id: str) -> list[str]:
        """Return the players who folded to this player's last bet or raise, if nobody called it."""
        for at in reversed(range(len(self.moves))):
            move = self.moves[at]
            if move.kind != "fold":
                was_his_wager = move.player_id == player_id and move.kind == "wager"
                return [fold.player_id for fold in self.moves[at + 1 :]] if was_his_wager else []
        return []

    def rival_of(self, player_id: str) -> str | None:
        """Return the opponent who voluntarily put in the most chips. A tie goes to the last to act."""
        others = [move.player_id for move in reversed(self.moves) if move.player_id != player_id]
        return max(others, key=self.paid_by, default=None)

    def in_blinds(self, chips: float) -> float:
        """Convert chips to big blinds. If the big blind is unknown, use the smallest amount anyone paid."""
        blind = self.start.big_blind or min([move.paid for move in self.moves if move.paid], default=0)
        return round(min(chips / blind, MAX_CHIPS), 1) if blind else 0.0

    def reaches(self, chips: float, big_blinds: float) -> bool:
        """Whether `chips` is at least `big_blinds`, with that threshold scaled down for fixed limit."""
        scale = LIMIT_POTS if self.start.structure == Structure.FIXED_LIMIT else 1
        return self.in_blinds(chips) >= big_blinds * scale
