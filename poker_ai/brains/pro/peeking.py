"""The ranges as a seat sees them once it has peeked at another's cards, or at those to come."""

import numpy as np

from poker_ai import kernel
from poker_ai.brains.holdings import HAS_CARD, STARTING_HAND_OF, Floats, possible
from poker_ai.brains.pro.streets import AS_IT_STANDS, SeatRange, Street, ring, whole_weights
from poker_ai.cards import parse_cards
from poker_ai.kernel.layout import Singles
from poker_ai.protocol.context import Known

STRIDES = 1, 5, 11, 17  # steps round the fixed card order of `ring()`: each gives about 50 sample boards


class PeekedStreet(Street):
    """A street whose equities allow for the cards that are known to be coming.

    Before the flop all combos of a starting hand share one equity. The starting hand that contains `held`
    gets the equity of those exact cards.
    """

    def __init__(
        self, street: Street, coming: tuple[int, ...], dead: tuple[int, ...], held: tuple[int, ...]
    ) -> None:
        super().__init__(street.board, tuple(street.dealt))
        self.coming, known = coming, (*street.board, *coming)
        unseen, more = [card for card in ring() if card not in (*known, *dead)], 5 - len(known)
        rests = [
            [unseen[(first + stride * step) % len(unseen)] for step in range(more)]
            for stride in STRIDES[: max(more - 1, 1)]
            for first in range(len(unseen) if more else 1)
        ]
        boards = [(*known, *rest) for rest in rests if len({*rest}) == more]
        levels = np.concatenate([kernel.rank_runouts(board, AS_IT_STANDS).levels for board in boards])
        self.runouts = kernel.RankedRunouts(kernel.HOLDINGS, levels)
        self._possible, self._held = possible(known), kernel.holding_index(*held)

    def equities(self, weights: Floats, *, now: bool = False) -> Singles:
        if self.board:
            return super().equities(weights, now=now)
        whole = whole_weights((weights / self.combos)[STARTING_HAND_OF], self._possible)
        share, total, _ = kernel.active().sweep(*self.runouts, whole)
        equities = np.bincount(STARTING_HAND_OF, share) / np.maximum(np.bincount(STARTING_HAND_OF, total), 1)
        equities[STARTING_HAND_OF[self._held]] = share[self._held] / max(total[self._held], 1)
        return equities.astype(np.float32)


def with_peeks(
    ranges: tuple[SeatRange, ...], street: Street, ids: tuple[str, ...], known: Known, held: tuple[int, ...]
) -> tuple[SeatRange, ...]:
    """Each range with the cards that it is known to have, and without those that are elsewhere."""
    seen = {id: tuple(map(int, parse_cards(cards))) for id, cards in known.hands.items() if cards}
    coming = tuple(map(int, parse_cards(known.board))) if known.board else ()
    if coming:
        street = PeekedStreet(street, coming, sum(seen.values(), ()), held)
    peeked = []
    for id, each in zip(ids, ranges, strict=True):
        elsewhere = [card for other, cards in seen.items() if other != id for card in cards]
        weights = each.by_holding * possible((*street.board, *coming, *elsewhere))
        weights *= HAS_CARD[[*seen.get(id, ())]].all(axis=0)
        by_hand = np.bincount(STARTING_HAND_OF, weights).astype(np.float32)
        peeked.append(SeatRange(street, weights if street.board else by_hand))
    return tuple(peeked)
