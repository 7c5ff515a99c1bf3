"""Building the main pot and the side pots, and sharing them among the winners."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(slots=True)
class Player:
    """A player's part in one hand."""

    id: str
    stack: int
    bet: int = 0  # on this street
    paid: int = 0  # in the whole hand, `bet` and `dead` included
    dead: int = 0  # dead money: the part of `paid` that nobody has to match
    folded: bool = False
    acted_at: int | None = None  # the bet to match when he last acted on this street

    @property
    def staked(self) -> int:
        """The most that this player can win from each opponent, apart from dead money."""
        return self.paid - self.dead


@dataclass(frozen=True, slots=True)
class Pot:
    amount: int
    player_ids: tuple[str, ...]  # who can win the pot or, once it is paid, who won it, from the button's left


def return_uncalled(players: Sequence[Player]) -> dict[str, int]:
    """Give back the part of the largest stake that nobody matched."""
    stakes = [player.paid - player.dead for player in players]
    *_, second, first = sorted(stakes)
    if first == second:
        return {}
    player = players[stakes.index(first)]
    player.stack += first - second
    player.paid -= first - second
    return {player.id: first - second}


def build_pots(players: Sequence[Player]) -> list[Pot]:
    """The main pot, then the side pots. Only a live player's all-in starts a side pot."""
    live = [(player.id, player.staked, player.stack) for player in players if not player.folded]
    top = max(staked for _, staked, _ in live)
    levels = sorted({staked for _, staked, stack in live if stack == 0 and staked < top})
    pots, counted = [], 0
    for level in levels:
        total = sum(player.dead + min(player.staked, level) for player in players)
        pots.append(Pot(total - counted, tuple(id for id, staked, stack in live if stack or staked >= level)))
        counted = total
    last = tuple([id for id, staked, stack in live if stack or staked == top])
    return [*pots, Pot(sum([player.paid for player in players]) - counted, last)]


def award(pot: Pot, strengths: Mapping[str, int]) -> dict[str, int]:
    """Each winner's share of one pot. Odd chips go one each, from the button's left."""
    if len(pot.player_ids) == 1:
        return {pot.player_ids[0]: pot.amount}
    best = max([strengths[id] for id in pot.player_ids])
    winners = [id for id in pot.player_ids if strengths[id] == best]
    share, odd = divmod(pot.amount, len(winners))
    return {id: share + (place < odd) for place, id in enumerate(winners)}
