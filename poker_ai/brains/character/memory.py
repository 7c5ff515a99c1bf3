"""Each player's habits, counted from what everybody at the table can see."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from poker_ai.brains.character.counter import HandCounts
from poker_ai.protocol.habits import SIZE_CLASSES, Habits

HALVE_AT = 400.0  # observations; halving the counts lets a read follow a player who changes his game
HALVE_WAGERS_AT = 80.0  # bet counts are halved sooner, since a read based on them can risk a whole stack
MAX_PLAYERS = 256  # past this, whoever has been away longest is forgotten


@dataclass(slots=True)
class Memory(Mapping[str, Habits]):
    """Habits by player id. Counts are added when a hand ends, so they never change during one."""

    players: dict[str, Habits] = field(default_factory=dict)

    def __getitem__(self, player_id: str) -> Habits:
        return self.players[player_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self.players)

    def __len__(self) -> int:
        return len(self.players)

    def see_revealed(self, player_id: str, tallies: Mapping[str, bool]) -> None:
        """Learn from cards that a player chose to show.

        A strong hand is not counted against betting light, since it says nothing of the hands that he hid.
        """
        if player_id in self.players:
            for tally, did in tallies.items():
                if did or tally == "bluffed":
                    _count(self.players[player_id].tallies, tally, did, 2)

    def add_hand(self, counts: Mapping[str, HandCounts]) -> None:
        for player_id, (choices, wagers, tallies) in counts.items():
            seen = self.players[player_id] = (
                self.players.pop(player_id) if player_id in self.players else Habits()
            )
            seen.hands += 1
            for spot, choice in choices:
                _count(seen.spots, spot, choice, 3)
            for opening, wagered in wagers:
                _count(seen.wagers, opening, wagered, 1 + SIZE_CLASSES, HALVE_WAGERS_AT)
            for tally, did in tallies.items():
                _count(seen.tallies, tally, did, 2)
        while len(self.players) > MAX_PLAYERS:
            del self.players[next(iter(self.players))]


def _count(counts: dict[str, list[float]], name: str, outcome: int, outcomes: int, most: float = 0) -> None:
    seen = counts.get(name)
    if seen is None:
        seen = counts[name] = [0.0] * outcomes
    seen[outcome] += 1
    if sum(seen) >= (most or HALVE_AT):
        seen[:] = [float(count // 2) for count in seen]
