"""Picking one player's hands out of some histories."""

from collections.abc import Iterable, Iterator

from poker_ai.errors import HistoryError, quote, suggest
from poker_ai.history import HandHistory, parse_histories

Histories = Iterable[HandHistory] | HandHistory | str  # or their PHH text

MOST_NAMES_OFFERED = 50


def hands_of(histories: Histories, player: str) -> Iterator[tuple[HandHistory, str]]:
    """Yield each hand that the player sat in, with his name as spelt there. Letter case is ignored."""
    if not isinstance(player, str):
        raise HistoryError(f"A player is a name, not {quote(player)}.")
    others, found = dict[str, None](), False
    for history in _each(histories):
        ids = history.ids
        named = [player] if player in ids else [id for id in ids if id.casefold() == player.casefold()]
        if named:
            found = True
            yield history, named[0]
        elif len(others) < MOST_NAMES_OFFERED:
            others |= dict.fromkeys(ids)
    if not found:
        raise HistoryError(f"No hand has a player {quote(player)}. {suggest(player, others)}")


def _each(histories: object) -> Iterator[HandHistory]:
    if isinstance(histories, str) and not histories.lower().endswith((".phh", ".phhs")):
        histories = parse_histories(histories)
    for history in (
        histories if isinstance(histories, Iterable) and not isinstance(histories, str) else [histories]
    ):
        if not isinstance(history, HandHistory):
            raise HistoryError(
                f"Expected hand histories or their PHH text, not {quote(history)}. "
                "Read a file with read_histories."
            )
        yield history
