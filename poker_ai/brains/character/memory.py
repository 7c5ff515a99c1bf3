"""Each player's habits, counted from what everybody at the table can see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from poker_ai.hands import evaluate_hand
from poker_ai.protocol.habits import RAISES, STAYS, Habits

HALVE_AT = 400.0  # observations; halving them lets a player who changes his game be read anew
BIG_BET = 1.4
BIG_RAISE = 4.0  # before the flop the pot is small, and an ordinary raise is larger than it
MAX_PLAYERS = 256  # past this, whoever has been away longest is forgotten


@dataclass(slots=True)
class Memory(Mapping[str, Habits]):
    """Habits by player id. A hand's counts are added when it ends, so they hold still while it is played."""

    players: dict[str, Habits] = field(default_factory=dict)
    # The hand in play:
    board: list[str] = field(default_factory=list)
    pot: float = 0.0
    raises: int = 0  # on this street
    big: bool = False  # whether the last of them was
    aggressor: str | None = None  # who bet last after the flop
    choices: list[tuple[str, str, int]] = field(default_factory=list)  # player, spot, and what he did
    facts: list[tuple[str, str, bool]] = field(default_factory=list)  # player, tally, and whether he did
    shown: dict[str, list[str]] = field(default_factory=dict)

    def __getitem__(self, player_id: str) -> Habits:
        return self.players[player_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.players)

    def __len__(self) -> int:
        return len(self.players)

    def see_board(self, cards: Sequence[str]) -> None:
        if len(cards) < len(self.board):  # a director that never says when a hand ends
            self.end_hand()
        self.board, self.raises, self.big = list(cards), 0, False

    def see_cards(self, player_id: str, cards: Sequence[str]) -> None:
        if player_id == self.aggressor:
            self.shown = {player_id: list(cards)}

    def see_action(self, player_id: str, choice: int, paid: float, facing_bet: bool) -> None:
        """Count a fold, a check or call, or a raise. `facing_bet` is what the action itself shows."""
        if len(self.choices) > HALVE_AT:
            self.end_hand()
        if not self.board:
            spot = "big_raise" if self.big else ("unraised", "raised", "reraised")[min(self.raises, 2)]
            self.facts += ((player_id, "entered", choice == RAISES or (facing_bet and choice == STAYS)),)
            self.facts += ((player_id, "raised", choice == RAISES),)
        elif self.raises > 1:
            spot = "raise"
        else:
            spot = ("big_bet" if self.big else "bet") if self.raises or facing_bet else "unbet"
        self.choices.append((player_id, spot, choice))
        if choice == RAISES:
            self.big = paid > (BIG_BET if self.board else BIG_RAISE) * self.pot > 0
            self.facts.append((player_id, "bet_big" if self.board else "raised_big", self.big))
            self.raises += 1
            if self.board:
                self.aggressor = player_id
        self.pot += paid

    def end_hand(self) -> None:
        """Add the hand's counts to each player's habits, and be ready for the next."""
        for player_id in dict.fromkeys([player_id for player_id, _, _ in self.choices]):
            self.players[player_id] = self.players.pop(player_id, Habits())
            self.players[player_id].hands += 1
        for player_id, spot, choice in self.choices:
            _count(self.players[player_id].spots, spot, choice, 3)
        for player_id, cards in self.shown.items():
            if len(self.board) == 5 and not set(cards) & set(self.board):
                self.facts.append((player_id, "bluffed", _adds_nothing(cards, self.board)))
        once: dict[tuple[str, str], bool] = {}
        for player_id, tally, did in self.facts:
            once[player_id, tally] = did or once.get((player_id, tally), False)
        for (player_id, tally), did in once.items():
            _count(self.players[player_id].tallies, tally, did, 2)
        while len(self.players) > MAX_PLAYERS:
            del self.players[next(iter(self.players))]
        self.board, self.choices, self.facts, self.shown = [], [], [], {}
        self.pot, self.raises, self.big, self.aggressor = 0.0, 0, False, None


def _count(counts: dict[str, list[float]], name: str, outcome: int, outcomes: int) -> None:
    seen = counts.get(name)
    if seen is None:
        seen = counts[name] = [0.0] * outcomes
    seen[outcome] += 1
    if sum(seen) >= HALVE_AT:
        seen[:] = [float(count // 2) for count in seen]


def _adds_nothing(cards: list[str], board: list[str]) -> bool:
    return evaluate_hand(cards + board).rank == evaluate_hand(board).rank
