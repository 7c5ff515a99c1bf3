"""Each player's habits, counted from what everybody at the table can see."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from poker_ai.brains.character.counter import HandCounter
from poker_ai.protocol.habits import SIZE_CLASSES, Habits
from poker_ai.table import BOARD_SIZES, ActionType

HALVE_AT = 400.0  # observations; halving them lets a player who changes his game be read anew
HALVE_WAGERS_AT = 80.0  # sooner, since a read on these can put a whole stack in
MAX_PLAYERS = 256  # past this, whoever has been away longest is forgotten


@dataclass(slots=True)
class Memory(Mapping[str, Habits]):
    """Habits by player id. A hand's counts are added when it ends, so they hold still while it is played."""

    players: dict[str, Habits] = field(default_factory=dict)
    hand: HandCounter = field(default_factory=HandCounter)
    last_hand: HandCounter | None = None  # until the next begins, since a player may yet show his cards

    def __getitem__(self, player_id: str) -> Habits:
        return self.players[player_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.players)

    def __len__(self) -> int:
        return len(self.players)

    def see_board(self, cards: Sequence[str]) -> None:
        if len(cards) < len(self.hand.board):  # a director that never says when a hand ends
            self.end_hand()
        self.hand.see_street(BOARD_SIZES.index(len(cards)), cards)

    def see_action(self, player_id: str, action: ActionType, paid: float) -> None:
        if len(self.hand.choices) > HALVE_AT:  # nor when a street does
            self.end_hand()
        self.hand.see_action(player_id, action, paid)

    def see_revealed(self, player_id: str, cards: Sequence[str]) -> None:
        """Learn from cards that are shown by choice. A good hand among them says nothing of those he hid."""
        if self.last_hand and player_id in self.players:
            for tally, did in self.last_hand.lessons(player_id, list(cards)).items():
                if did or tally == "bluffed":
                    _count(self.players[player_id].tallies, tally, did, 2)

    def end_hand(self) -> None:
        """Add the hand's counts to each player's habits, and be ready for the next."""
        hand, self.hand = self.hand, HandCounter()
        self.last_hand = hand if hand.choices else None
        for player_id in dict.fromkeys([player_id for player_id, _, _ in hand.choices]):
            self.players[player_id] = self.players.pop(player_id, Habits())
            self.players[player_id].hands += 1
        for player_id, spot, choice in hand.choices:
            _count(self.players[player_id].spots, spot, choice, 3)
        for player_id, opening, wagered in hand.wagers:
            _count(self.players[player_id].wagers, opening, wagered, 1 + SIZE_CLASSES, HALVE_WAGERS_AT)
        for (player_id, tally), did in hand.tallies().items():
            _count(self.players[player_id].tallies, tally, did, 2)
        while len(self.players) > MAX_PLAYERS:
            del self.players[next(iter(self.players))]


def _count(counts: dict[str, list[float]], name: str, outcome: int, outcomes: int, most: float = 0) -> None:
    seen = counts.get(name)
    if seen is None:
        seen = counts[name] = [0.0] * outcomes
    seen[outcome] += 1
    if sum(seen) >= (most or HALVE_AT):
        seen[:] = [float(count // 2) for count in seen]
