"""An equity question, checked: the known cards, and what each player may hold."""

from collections.abc import Iterable, Mapping
from itertools import islice, permutations
from typing import Any, NamedTuple

import numpy as np

from poker_ai.cards import CODES, DECK_SIZE, Cards, distinct_cards
from poker_ai.errors import CardError, EquityError, RangeError, quote
from poker_ai.kernel import HOLDINGS, holding_index
from poker_ai.kernel.layout import MAX_PLAYERS, Bytes, Doubles, Integers, card_masks
from poker_ai.odds.ranges import Range

HandOrRange = Range | Cards

MASKS = card_masks(HOLDINGS)
_LIGHTEST = 1e-30  # so that the product of ten weights is never rounded to zero
_MOST_BLOCKED = 101  # the number of holdings that share a card with a given holding, itself included


class Contender(NamedTuple):
    number: int  # from 0, in the caller's order
    label: str
    holdings: Integers  # indices into HOLDINGS
    weights: Doubles  # scaled so that the largest is 1
    random: bool  # every holding has the same weight, so any two free cards can be dealt

    @property
    def cards(self) -> Bytes:
        return HOLDINGS[self.holdings]

    @property
    def masks(self) -> Integers:
        return MASKS[self.holdings]

    def keeping(self, kept: Any) -> "Contender":
        weights = self.weights[kept]
        return self._replace(
            holdings=self.holdings[kept], weights=np.maximum(weights / weights.max(), _LIGHTEST)
        )


class EquityQuestion(NamedTuple):
    board: bytes
    dead: bytes
    seats: list[Contender]  # known hands, then ranges from the tightest, then random hands


def read_known(board: Cards | None, dead: Cards | None) -> tuple[bytes, bytes]:
    """Check the board and the dead cards, and return both as bytes of card numbers."""
    shown = bytes(distinct_cards("" if board is None else board, "board"))
    gone = bytes(distinct_cards("" if dead is None else dead, "dead"))
    if len(shown) > 5:
        raise CardError(f"A board has at most 5 cards, not {len(shown)}.")
    for card in shown:
        if card in gone:
            raise CardError(f"{CODES[card]} is repeated: it is on the board and among the dead cards.")
    return shown, gone


def require_cards(players: int, dead: bytes) -> None:
    if (spare := DECK_SIZE - 5 - 2 * players) < len(dead):
        raise EquityError(
            f"Too few cards are left: {players} players leave room for {spare} dead, not {len(dead)}."
        )


def read_seat(player: HandOrRange, number: int, name: str, board: bytes, dead: bytes) -> Contender:
    """Read one player's hand or range, leaving out holdings that use a board card or a dead card."""
    if isinstance(player, (str, Range)):
        try:
            weights = Range(player).weights
        except RangeError as error:
            raise RangeError(f"{name}: {error}") from None
        holdings = np.flatnonzero(weights)
        seat = Contender(number, f"{name} ({quote(str(player))})", holdings, weights[holdings], False)
        if not len(holdings):
            raise EquityError(f"{seat.label} has no hand with a weight above zero.")
        if len(holdings) == len(HOLDINGS) and weights.min() == weights.max():
            seat = seat._replace(random=True)
    else:
        cards = distinct_cards(player, name)
        if len(cards) != 2:
            raise CardError(f"{name}: a hand is 2 cards, not {len(cards)}.")
        label = f'{name} ("{cards[0].code}{cards[1].code}")'
        seat = Contender(number, label, np.array([holding_index(*cards)]), np.ones(1), False)

    free = seat.masks & sum(1 << card for card in board + dead) == 0
    if not free.any():
        taken = [
            f"{_codes(held)} {'is' if len(held) == 1 else 'are'} {place}"
            for known, place in ((board, "on the board"), (dead, "dead"))
            if (held := [card for card in known if card in seat.cards])
        ]
        raise EquityError(
            f"{seat.label} cannot be dealt, as a card would be repeated: {' and '.join(taken)}."
        )
    return seat.keeping(free)


def read_question(players: Iterable[HandOrRange], board: Cards | None, dead: Cards | None) -> EquityQuestion:
    if isinstance(players, (str, bytes, Range, Mapping)) or not isinstance(players, Iterable):
        raise EquityError(f'The players are a list like ["AsKs", "QQ+", "random"], not {quote(players)}.')
    listed = list(islice(players, 1000))
    if not 2 <= len(listed) <= MAX_PLAYERS:
        raise EquityError(f"Equity takes 2 to {MAX_PLAYERS} players, not {len(listed)}.")
    shown, gone = read_known(board, dead)
    require_cards(len(listed), gone)
    seats = [read_seat(player, n, f"Player {n + 1}", shown, gone) for n, player in enumerate(listed)]
    _remove_blocked(seats)
    return EquityQuestion(
        shown, gone, sorted(seats, key=lambda s: (len(s.holdings) > 1, s.random, len(s.holdings)))
    )


def _remove_blocked(seats: list[Contender]) -> None:
    """Drop each holding that blocks the whole of another player's range, and so is in no valid deal."""
    changed = True
    while changed:
        changed = False
        for one, other in permutations(range(len(seats)), 2):
            blocker, seat = seats[one], seats[other]
            if len(blocker.holdings) > _MOST_BLOCKED:
                continue
            # A holding that blocks the whole range must block the range's first hand, so only those holdings
            # need the full check.
            masks, blocking = seat.masks, blocker.masks
            kept = masks & blocking[0] == 0
            if len(blocking) > 1:
                kept[~kept] = (masks[~kept, None] & blocking == 0).any(axis=1)
            if kept.all():
                continue
            if not kept.any():
                first, second = sorted((blocker, seat), key=lambda s: s.number)
                shared = _codes(set(seat.cards.ravel().tolist()) & set(blocker.cards.ravel().tolist()))
                raise EquityError(
                    f"{first.label} and {second.label} cannot be dealt together, as a card would be "
                    f"repeated: both need {shared}."
                )
            seats[other] = seat.keeping(kept)
            changed = True


def cannot_be_dealt(seats: list[Contender]) -> EquityError:
    labels = ", ".join(seat.label for seat in sorted(seats, key=lambda s: s.number) if not seat.random)
    return EquityError(f"These ranges cannot be dealt together, as they need the same cards: {labels}.")


def _codes(cards: Iterable[int]) -> str:
    return " ".join(CODES[card] for card in sorted(cards))
