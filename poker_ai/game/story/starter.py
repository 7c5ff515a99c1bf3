"""Starting the story once something wants it, so that no other game pays for moments and talk."""

from poker_ai.ecs import Entity, System
from poker_ai.ecs.bus import EVERYTHING
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World, in_every_world
from poker_ai.protocol.events import Moment

_CHANCES_TO_NOTICE = ("poker.dealRequest", "poker.handOver")


@in_every_world
class StoryStarter(System):
    """Starts `StorySystem` once something listens for moments, or an NPC has a voice."""

    world: World
    order = -25  # before the director deals, so that a new voice can greet at that deal
    _waiting = True

    def start(self) -> None:
        self.world.bus.on_new_listener = self._on_new_listener

    def component_added(self, entity: Entity, component: object) -> None:
        if isinstance(component, PokerAI) and self._waiting:
            for name in _CHANCES_TO_NOTICE:
                self.bus.on(name, self._look_for_a_voice, order=self.order)
            if component.voice:
                self.begin()

    def update(self, dt: float) -> None:
        if self._waiting:
            self._look_for_a_voice()

    def begin(self) -> None:
        from poker_ai.game.story.system import StorySystem

        self._waiting, self.world.bus.on_new_listener = False, None
        for name in _CHANCES_TO_NOTICE:
            self.bus.off(name, self._look_for_a_voice)
        self.world.add_system(StorySystem())

    def _on_new_listener(self, name: str) -> None:
        if name in (Moment.event_name, EVERYTHING):
            self.begin()

    def _look_for_a_voice(self, _: object = None) -> None:
        if any(brain.voice for _, brain in self.world.query(PokerAI)):
            self.begin()
