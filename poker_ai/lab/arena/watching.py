"""What the arena notes of each turn at one table, for its luck and its quirks."""

from contextlib import suppress

from poker_ai.brains.personality import Personality
from poker_ai.game.npcs.system import PokerAISystem
from poker_ai.game.world import World
from poker_ai.lab.arena.luck import Chances
from poker_ai.lab.arena.quirks import quirks_of
from poker_ai.protocol import events as ev


class Watcher:
    """Records each hand's reasoning and, if `takes_out_luck`, the policy behind each move in `chances`."""

    def __init__(self, world: World, ids: list[str], *, for_luck: bool) -> None:
        npcs = world.add_system(PokerAISystem())
        self._brains = {id: brain for id in ids if (brain := npcs.holder(id))}
        self.quirks = {id: quirks_of(brain.props) for id, brain in self._brains.items()}
        self.chances: list[Chances | None] = []
        self.reasons: list[ev.Reasoning] = []
        # If another player can observe an NPC's tells, which depend on its cards, the NPC must be scored with
        # its real cards and not over its range.
        is_observed = any(brain.observer for brain in self._brains.values())
        self._known = {
            id
            for id, brain in self._brains.items()
            if brain.role.is_a_personality
            and not (
                is_observed and (brain.props.tells or any(quirk.tell for quirk in self.quirks[id].values()))
            )
        }
        self.takes_out_luck = for_luck and any(brain.role.character for brain in self._brains.values())
        if self.takes_out_luck:
            world.bus.on("poker.actionRequired", self._on_menu, order=npcs.order - 1)
        if any(brain.role.character for brain in self._brains.values()):
            world.bus.on("poker.reasoning", lambda event: self.reasons.append(event))

    def begin_hand(self) -> None:
        self.chances, self.reasons = [], []

    def _on_menu(self, menu: ev.ActionRequired) -> None:
        brain = self._brains[menu.player_id]
        self.chances.append(None)
        strategy = brain.strategy_of(menu.player_id)
        if menu.player_id in self._known and isinstance(strategy, Personality) and menu.context:
            context = brain.briefer.for_a_policy(menu, menu.context, brain.props)
            with suppress(Exception):  # the same failure will be reported when the brain answers
                self.chances[-1] = Chances.of(strategy.policy(menu.actions, context))
