"""The cards of one hand."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from poker_ai.cards import DECK_IDS, draw_cards
from poker_ai.seeds import Stream


@dataclass(frozen=True, slots=True)
class Deal:
    """Each seat's hole cards and all five of the board, as deck ids."""

    hole_cards: dict[str, list[str]]
    board: list[str]
    discards: tuple[str, ...] = ()  # hole cards that were swapped for others

    def undealt(self) -> list[str]:
        """The rest of the deck, in a fixed order."""
        dealt = {*self.board, *self.discards, *(card for cards in self.hole_cards.values() for card in cards)}
        return [card for card in DECK_IDS[:52] if card not in dealt]

    def with_swapped(self, player_id: str, card: str, new: str) -> "Deal":
        swapped = [new if each == card else each for each in self.hole_cards[player_id]]
        return replace(
            self, hole_cards={**self.hole_cards, player_id: swapped}, discards=(*self.discards, card)
        )


def deal_cards(
    stream: Stream, seat_ids: Sequence[str], fixed: Mapping[str, Sequence[str]], board: Sequence[str | None]
) -> Deal:
    """Deal the `fixed` cards as given, and the rest at random. A None in `board` is dealt at random too.

    The board is drawn first, then two cards for every seat, busted or not, so a bust changes nobody's cards.
    """
    taken = {*filter(None, board), *(card for cards in fixed.values() for card in cards)}
    pool = [card for card in range(52) if DECK_IDS[card] not in taken] if taken else range(52)
    deck = iter([DECK_IDS[card] for card in draw_cards(stream, 5 + 2 * len(seat_ids) - len(taken), pool)])
    whole_board = [card or next(deck) for card in (*board, *[None] * (5 - len(board)))]
    return Deal({id: list(fixed.get(id) or (next(deck), next(deck))) for id in seat_ids}, whole_board)
