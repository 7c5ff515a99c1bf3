"""The system that keeps a world's one hand tracker listening."""

from poker_ai.ecs import BaseWorld, System
from poker_ai.protocol import events as ev
from poker_ai.tracking import HandTracker

_MENU = ev.ActionRequired.event_name


class TrackerSystem(System):
    order = -40  # before every system that reads the tracker

    def start(self) -> None:
        self.tracker = HandTracker()
        for name, rule in self.tracker.rules.items():
            self.bus.on(name, rule, order=self.order)

    def read_menus(self, wanted: bool) -> None:
        """Turn the tracking of menus on or off.

        The built-in director's menus add nothing to its other events.
        """
        if wanted:
            self.bus.on(_MENU, self.tracker.rules[_MENU], order=self.order)
        else:
            self.bus.off(_MENU, self.tracker.rules[_MENU])


def tracker_of(world: BaseWorld) -> HandTracker:
    """Return the world's tracker. It starts on first use, so a world that needs none pays nothing."""
    return world.add_system(TrackerSystem()).tracker
