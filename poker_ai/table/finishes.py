"""How players go out, and what their places pay."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from poker_ai.errors import IllegalAction
from poker_ai.table.hand import Hand
from poker_ai.table.match import Match
from poker_ai.table.pots import Pot


def knockouts(hand: Hand, claims: Sequence[Pot], paid: Sequence[Pot]) -> dict[str, tuple[str, ...]]:
    """Map each player who lost his last chip to the winners of the pot that held it.

    `claims` are the hand's pots before it was settled, and `paid` the same pots after.
    """
    last_pot = {id: pot for claim, pot in zip(claims, paid, strict=True) for id in claim.player_ids}
    return {player.id: last_pot[player.id].player_ids for player in hand.players if not player.stack}


def prizes_by_place(places: Mapping[str, int], payouts: Sequence[float]) -> dict[str, int | float]:
    """What each prize-winner gets. Those who tie share the prizes of the places that they fill."""
    tied = Counter(places.values())
    shares = {id: sum(payouts[place - 1 :][: tied[place]]) / tied[place] for id, place in places.items()}
    return {id: int(share) if share.is_integer() else share for id, share in shares.items() if share}


@dataclass(slots=True)
class Finishes:
    """The places and prizes that a table has given out. Neither a player nor a place is paid twice.

    `elsewhere`, in each method, is how many players are still in at other tables.
    """

    places: dict[str, int] = field(default_factory=dict)  # as each was announced
    prizes: dict[str, int | float] = field(default_factory=dict)
    paid_places: list[int] = field(default_factory=list)
    unlisted: list[str] = field(default_factory=list)  # prize-winners whom no result has named yet

    def standings(self, match: Match, elsewhere: int) -> dict[str, int]:
        """Return the known places, best first. A player with chips has none while other tables play."""
        playing = {seat.id for seat in match.seats if seat.stack}
        places = {id: self.places[id] for id in self.unlisted}
        for id, rank in match.places().items():
            if id in self.places and (elsewhere or id in self.prizes):
                places[id] = self.places[id]
            elif not (elsewhere and id in playing):
                # A late entry can push a player down. His announced place is the best that he can have, since
                # it also counts those who have gone out at other tables.
                places[id] = max(rank + elsewhere, self.places.get(id, 0))
        return dict(sorted(places.items(), key=lambda finish: finish[1]))

    def decide(self, places: Mapping[str, int], payouts: Sequence[float]) -> None:
        """Give these players their places, and the prizes that go with them."""
        new = {id: place for id, place in places.items() if id not in self.prizes}
        unpaid = [0 if place in self.paid_places else prize for place, prize in enumerate(payouts, 1)]
        won = prizes_by_place(new, unpaid)
        for place, tied in Counter(new[id] for id in won).items():
            self.paid_places += [each for each in range(place, place + tied) if each not in self.paid_places]
        self.places |= new
        self.prizes |= won
        self.unlisted += won

    def list_prizes(self) -> dict[str, int | float]:
        """The prizes that have been decided since this was last asked, best place first."""
        ids, self.unlisted = sorted(self.unlisted, key=self.places.__getitem__), []
        return {id: self.prizes[id] for id in ids}

    def forget_all_but(self, out: Iterable[str]) -> None:
        """Keep only the places of the players in `out` and of the prize-winners.

        The others have come back in, or the table no longer remembers them.
        """
        kept = {*out, *self.prizes}
        self.places = {id: place for id, place in self.places.items() if id in kept}

    def check_entry(self, id: str, match: Match) -> None:
        """Raise `IllegalAction` if one more player would push somebody out of a place that has been paid."""
        if not self.paid_places:
            return
        best, ranks = min(self.paid_places), match.places()
        if best == 1:
            raise IllegalAction(f"{id} cannot buy chips: the prizes have been paid.")
        if id in self.prizes:
            raise IllegalAction(f"{id} cannot buy chips: he has finished, and has won a prize.")
        first_out = min([ranks[winner] for winner in self.prizes if winner in ranks], default=0)
        ahead = {other for other, rank in ranks.items() if rank < first_out}
        ahead |= {seat.id for seat in (*match.seats, *match.joining) if seat.stack}
        if id not in ahead and len(ahead) + 1 >= best:
            raise IllegalAction(f"{id} cannot buy chips: the prize for place {best} has been won already.")
