"""The table's public events as a queue of beats: short animations that play one after another."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from poker_ai.ecs import Bus
from poker_ai.game.hud.props import PokerHUD
from poker_ai.protocol import events as ev

Kind = Literal["deal", "chips", "fold", "board", "show", "rest"]
Pile = Literal["stack", "bet", "pot"]

# In seconds.
DEAL, BET, PAYOUT, FOLD, BOARD_CARD, SHOW, REST, SHOWDOWN = 1.0, 0.3, 0.7, 0.25, 0.3, 0.3, 0.25, 1.3
KEEP_UP = 4  # a queue of more beats than this plays faster, to catch up with the game
MAX_BEATS = 64


class ChipPiles(NamedTuple):
    stacks: dict[str, float]
    bets: dict[str, float]
    middle: float  # the pot, less the bets


class Flight(NamedTuple):
    seat_id: str
    source: Pile
    target: Pile
    amount: float


@dataclass
class Beat:
    kind: Kind
    seconds: float
    chips: ChipPiles  # the chips that do not move during this beat
    board: int  # cards that are face up when it begins
    turned: int = 0  # board cards that this beat turns up
    seat_id: str | None = None
    flights: list[Flight] = field(default_factory=list)
    progress: float = 0.0


class Motion:
    def __init__(self, bus: Bus, hud: PokerHUD) -> None:
        self._bus, self._hud = bus, hud
        self.beats: deque[Beat] = deque(maxlen=MAX_BEATS)
        self._chips, self._board = self._chips_in_view(), len(hud.view.board)
        self._listeners: dict[str, Callable[[Any], None]] = {
            "poker.handStarted": self._on_hand_started,
            "poker.chips": self._on_chips,
            "poker.actionTaken": self._on_action_taken,
            "poker.board": self._on_board,
            "poker.cardsShown": self._on_cards_shown,
            "poker.cardsRevealed": self._on_cards_shown,
            "poker.mucked": self._on_mucked,
            "poker.waiting": self._on_waiting,
        }
        for name, listener in self._listeners.items():
            bus.on(name, listener)

    def close(self) -> None:
        for name, listener in self._listeners.items():
            self._bus.off(name, listener)

    @property
    def now(self) -> Beat:
        """The beat in play, or one in which everything lies still."""
        if not self.beats:
            return Beat("rest", 0, self._chips_in_view(), len(self._hud.view.board))
        if not self._hud.view.told_chips:
            self.beats[0].chips = self._chips_in_view()
        return self.beats[0]

    def is_to_come(self, kind: Kind, seat_id: str) -> bool:
        return any(beat.kind == kind and beat.seat_id == seat_id for beat in self.beats)

    def update(self, dt: float) -> None:
        dt *= max(len(self.beats) / KEEP_UP, 1.0)
        while self.beats and dt > 0:
            beat = self.beats[0]
            beat.progress, dt = beat.progress + dt / beat.seconds, dt - (1 - beat.progress) * beat.seconds
            if beat.progress >= 1:
                self.beats.popleft()

    def _chips_in_view(self) -> ChipPiles:
        view = self._hud.view
        bets = {seat.id: seat.bet for seat in view.seats}
        stacks = {seat.id: seat.stack for seat in view.seats if seat.stack is not None}
        return ChipPiles(stacks, bets, max(view.pot - sum(bets.values()), 0))

    def _add(self, kind: Kind, seconds: float, **more: Any) -> None:
        self.beats.append(Beat(kind, seconds, more.pop("chips", self._chips), self._board, **more))

    def _on_hand_started(self, event: ev.HandStarted) -> None:
        self.beats.clear()
        stacks: dict[str, float] = {seat.id: seat.stack for seat in event.seats}
        self._chips, self._board = ChipPiles(stacks or self._chips.stacks, {}, 0), 0
        self._add("deal", DEAL)

    def _on_chips(self, event: ev.ChipsMoved) -> None:
        before = self._chips
        after = self._chips = ChipPiles(
            event.stacks, event.bets, max(event.pot - sum(event.bets.values()), 0)
        )
        flights, stacks, bets = [], {}, {}
        for id, stack in after.stacks.items():
            had, had_bet, bet = before.stacks.get(id, stack), before.bets.get(id, 0), after.bets.get(id, 0)
            stacks[id], bets[id] = min(had, stack), min(had_bet, bet)
            gained, staked = stack - had, bet - had_bet
            returned = max(min(gained, -staked), 0)
            moves = [
                Flight(id, "stack", "bet", staked),
                Flight(id, "stack", "pot", -gained - max(staked, 0)),  # an ante
                Flight(id, "bet", "stack", returned),
                Flight(id, "bet", "pot", -staked - returned),
                Flight(id, "pot", "stack", gained - returned if after.middle < before.middle else 0),
            ]
            flights += [flight for flight in moves if flight.amount > 0]
        if flights:
            if any(flight.source == "bet" for flight in flights):
                self._add("rest", REST, chips=before)  # so that the last bet is seen before it is gathered
            still = ChipPiles(stacks, bets, min(before.middle, after.middle))
            self._add("chips", PAYOUT if after.middle < before.middle else BET, chips=still, flights=flights)

    def _on_action_taken(self, event: ev.ActionTaken) -> None:
        if event.action == "fold":
            self._add("fold", FOLD, seat_id=event.player_id)

    def _on_board(self, event: ev.Board) -> None:
        self._board = min(self._board, len(event.cards))
        if turned := len(event.cards) - self._board:
            self._add("board", BOARD_CARD * (turned + 1), turned=turned)
        self._board = len(event.cards)

    def _on_cards_shown(self, event: ev.CardsShown | ev.CardsRevealed) -> None:
        self._add("show", SHOW, seat_id=event.player_id)

    def _on_mucked(self, event: ev.Mucked) -> None:
        self._add("fold", FOLD, seat_id=event.player_id)

    def _on_waiting(self, event: ev.Waiting) -> None:
        self._add("rest", SHOWDOWN if any(seat.shown for seat in self._hud.view.seats) else REST)
