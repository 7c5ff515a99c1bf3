"""Keeping the hands that a table plays, as histories."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from poker_ai.ecs import BaseWorld
from poker_ai.errors import HistoryError
from poker_ai.files import FilePath
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.following import tracker_of
from poker_ai.game.story.transcript import history_of, why_not_written
from poker_ai.history import HandHistory, HistoryWriter, open_histories
from poker_ai.history.formatting import NO_POT_LIMIT
from poker_ai.protocol import events as ev
from poker_ai.table import Structure

MAX_NAMES = 1000  # names remembered; past this, the one unused for longest is forgotten


@contextmanager
def save_hands(world: BaseWorld, path: FilePath) -> Iterator[HistoryWriter]:
    """Record the hands played inside a `with` block to a PHH file, with every player's cards.

    The file is written when the block ends, even by an exception. Hands that PHH cannot express, such as bomb
    pots, are left out.

    Args:
        world: The world whose hands to record.
        path: A `.phhs` file. If it exists, the new hands are added to it.

    Yields:
        The writer, whose `written` counts the hands recorded.

    Raises:
        HistoryError: If the table is pot-limit, or the file is damaged, cannot be written, or is of a kind
            that holds only one hand.
    """
    if any(table.structure is Structure.POT_LIMIT for _, table in world.query(PokerBetting)):
        raise HistoryError(f"{path}: {NO_POT_LIMIT}")
    with open_histories(path) as writer:
        recorder = Recorder(world, writer.add, writer.leave_out)
        try:
            yield writer
        finally:
            recorder.stop()


class Recorder:
    """Turns each hand that a world finishes into a `HandHistory`, starting with the hand in play.

    Args:
        world: The world whose hands to record.
        on_hand: Called with each hand's history, as the hand ends.
        on_missed: Called instead, with the reason, for a hand that cannot be recorded faithfully, such as a
            bomb pot.
        by_id: Whether to always name players by seat id. By default a history uses a player's name, unless it
            could be mistaken for another player's.
    """

    def __init__(
        self,
        world: BaseWorld,
        on_hand: Callable[[HandHistory], object],
        on_missed: Callable[[str], object] = lambda reason: None,
        *,
        by_id: bool = False,
    ) -> None:
        self._bus, self._on_hand, self._on_missed = world.bus, on_hand, on_missed
        self._tracker, self._by_id = tracker_of(world), by_id
        self._owners: dict[str, str] = {}  # the seat id that each case-folded name has been used for
        self._bus.on("poker.handOver", self._on_hand_over)

    def stop(self) -> None:
        """Stop recording. The hand in play, if any, is not recorded."""
        self._bus.off("poker.handOver", self._on_hand_over)

    def _on_hand_over(self, result: ev.HandOver) -> None:
        hand = self._tracker.hand
        if reason := why_not_written(hand):
            self._on_missed(reason)
        else:
            self._on_hand(
                history_of(hand, result, self._names(hand.seats), ev.about_to_show(self._bus.pending()))
            )

    def _names(self, seats: Mapping[str, str | None]) -> dict[str, str]:
        """Choose each seat's name for a history, using its id if the name clashes.

        Clashes count with everyone at the table, dealt in or not, and with earlier players.
        """
        names = {}
        for id, name in seats.items():
            others = {word.casefold() for each in seats.items() if each[0] != id for word in each if word}
            key = (name or id).casefold()
            is_his_alone = key not in others and self._owners.get(key, id) == id
            names[id] = name if name and is_his_alone and not self._by_id else id
        for id, name in names.items():
            self._owners[name.casefold()] = self._owners.pop(name.casefold(), id)
        for name in [*self._owners][:-MAX_NAMES]:
            del self._owners[name]
        return names
