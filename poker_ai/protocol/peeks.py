"""The peeks made in one hand, and the hidden cards that a seat knows because of them."""

from collections.abc import Iterable
from typing import NamedTuple

from poker_ai.protocol.context import Known


class Glimpse(NamedTuple):
    player_id: str
    of_id: str | None  # None for the board
    cards: list[str]  # for the board, these start from the flop's first card
    street: int
    moves: int  # how many moves had been made in the hand before the peek


def with_peek(peeks: Iterable[Glimpse], peek: Glimpse) -> list[Glimpse]:
    """Return `peeks` with `peek` added, unless it shows its player nothing new."""
    peeks = [*peeks]
    before = _cards_seen(peek.player_id, peeks).get(peek.of_id, [])
    return peeks if before[: len(peek.cards)] == peek.cards else [*peeks, peek]


def known_to(player_id: str, peeks: Iterable[Glimpse], board_size: int) -> Known | None:
    """Return the cards that a player has peeked at, less those now on the board, or None.

    He is not told if a card that he saw is swapped later.
    """
    seen = _cards_seen(player_id, peeks)
    coming, hands = (
        seen.get(None, [])[board_size:],
        {id: cards for id, cards in seen.items() if id is not None},
    )
    return Known.model_construct(hands=hands, board=coming) if hands or coming else None


def _cards_seen(player_id: str, peeks: Iterable[Glimpse]) -> dict[str | None, list[str]]:
    seen: dict[str | None, list[str]] = {}
    for peeker, of_id, cards, _, _ in peeks:
        if peeker == player_id:
            seen[of_id] = [*cards, *seen.get(of_id, [])[len(cards) :]]
    return seen
