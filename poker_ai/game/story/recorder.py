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

MAX_NAMES = 1000  # past this, whoever has been away longest is forgotten


@contextmanager
def save_hands(world: BaseWorld, path: FilePath) -> Iterator[HistoryWriter]:
    """Write each hand that is played inside the block to a `.phhs` file, with everybody's cards."""
    if any(table.structure is Structure.POT_LIMIT for _, table in world.query(PokerBetting)):
        raise HistoryError(f"{path}: {NO_POT_LIMIT}")
    with open_histories(path) as writer:
        recorder = Recorder(world, writer.add, writer.leave_out)
        try:
            yield writer
        finally:
            recorder.stop()


class Recorder:
    """Calls `on_hand(history)` as each of a world's hands ends, starting with the one under way.

    For a hand that cannot be written truly, such as a bomb pot, it calls `on_missed(reason)` instead.
    A history calls a player by his name, or by his id if that name could be taken for another player's.
    With `by_id` it always uses ids.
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
        self._owners: dict[str, str] = {}  # the id that each name or id has stood for, by its lower case
        self._bus.on("poker.handOver", self._on_hand_over)

    def stop(self) -> None:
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
        """Everyone at the table counts, dealt in or not, and so does everyone who has been."""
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
