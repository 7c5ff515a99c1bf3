"""An event that only some of its listeners have heard, as when a game is saved inside one of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple


class ListenerKey(NamedTuple):
    """Identifies a listener across a save and load, where the function objects differ.

    Keys sort in calling order.
    """

    hears_everything: bool
    order: float
    name: str


class UnfinishedEvent(NamedTuple):
    """A partly delivered event. The last of `heard` is the listener that was running at the time."""

    name: str
    event: Any
    heard: list[ListenerKey]
    waiting: list[ListenerKey]

    def still_owed(self, listeners: Sequence[ListenerKey]) -> list[bool]:
        """For each of a loaded game's listeners, in calling order, whether it has yet to hear the event.

        If several listeners share a key, the last ones count as waiting. If a waiting listener is missing, we
        assume that it was renamed, and deliver to every unknown listener from the point of the save onward.
        """
        unmatched, owed = Counter(self.waiting), []
        for key in reversed(listeners):
            owed.append(unmatched[key] > 0)
            unmatched[key] -= 1
        owed.reverse()
        if not +unmatched:
            return owed
        known, reached = {*self.heard, *self.waiting}, self.heard[-1][:2]
        renamed = [key not in known and key[:2] >= reached for key in listeners]
        return [was_waiting or is_new for was_waiting, is_new in zip(owed, renamed, strict=True)]
