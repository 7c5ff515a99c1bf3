"""How players go out, and what their places pay."""

from collections import Counter
from collections.abc import Mapping, Sequence

from poker_ai.table.hand import Hand
from poker_ai.table.pots import Pot


def knockouts(hand: Hand, claims: Sequence[Pot], paid: Sequence[Pot]) -> dict[str, tuple[str, ...]]:
    """For each who lost his last chip, the winners of the pot that it was in.

    `claims` are the hand's pots before it was settled, and `paid` the same pots after.
    """
    last_pot = {id: pot for claim, pot in zip(claims, paid, strict=True) for id in claim.player_ids}
    return {player.id: last_pot[player.id].player_ids for player in hand.players if not player.stack}


def prizes_by_place(places: Mapping[str, int], payouts: Sequence[float]) -> dict[str, int | float]:
    """What each prize-winner gets. Those who tie share the prizes of the places that they fill."""
    tied = Counter(places.values())
    shares = {id: sum(payouts[place - 1 :][: tied[place]]) / tied[place] for id, place in places.items()}
    return {id: int(share) if share.is_integer() else share for id, share in shares.items() if share}
