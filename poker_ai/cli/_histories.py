"""Reading history files for `stats` and `review`, which go on past a bad hand."""

import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, TypeVar

import typer

from poker_ai.cli import EXIT_BAD_INPUT
from poker_ai.errors import HistoryError, PokerError, quote, suggest
from poker_ai.history import HandHistory, UnplayableHand, scan_histories
from poker_ai.text import plain

T = TypeVar("T")

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="PHH files: .phh or .phhs.")]

EXIT_UNPLAYABLE = 1
MOST_NAMES_OFFERED = 30


class HistoryFiles:
    """Reads hands from files. It reports and skips each bad hand, and sets `status` as `replay` would."""

    def __init__(self, files: Iterable[str]) -> None:
        self._files = files
        self._names: dict[str, None] = {}
        self.status = 0

    def each(self, use: Callable[[HandHistory], T]) -> Iterator[T]:
        for file in self._files:
            for hand in scan_histories(file):
                try:
                    if isinstance(hand, HistoryError):
                        raise hand
                    if len(self._names) < MOST_NAMES_OFFERED:
                        self._names.update(dict.fromkeys(hand.ids))
                    used = use(hand)
                except HistoryError as failure:
                    print(plain(str(failure)), file=sys.stderr)
                    unplayable = isinstance(failure, UnplayableHand)
                    self.status = max(self.status, EXIT_UNPLAYABLE if unplayable else EXIT_BAD_INPUT)
                else:
                    yield used

    def refuse_player(self, player: str | None) -> None:
        """Raise an error to say that `player` was in no hand, unless the files had errors of their own."""
        if self._names and player is not None and not self.status:
            raise PokerError(f"No hand has a player {quote(player)}. {suggest(player, self._names)}")
