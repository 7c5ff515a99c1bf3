"""Plays a table of NPCs with no human player, as fast as possible."""

from poker_ai.errors import SceneError
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.house.stand_ins import STAND_IN_PERSONALITY, StandIns
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World

HAND_TIME = 60.0  # the least game time that a hand takes when blind levels are timed, in seconds


def until_next_thought(world: World) -> float | None:
    """Return the seconds until the next NPC finishes thinking, or None if no NPC is thinking."""
    left = [thought.seconds_left for _, minds in world.query(Minds) for thought in minds.thoughts]
    return min(left, default=None)


class Unattended:
    """Drives a table as a game would: it deals, continues each wait, passes think time and fills seats."""

    def __init__(self, world: World, where: str, stand_in: str = STAND_IN_PERSONALITY) -> None:
        tables = world.query(PokerBetting)
        if not tables:
            raise SceneError(f"{where}: there is no table to play. Give one entity a PokerBetting.")
        entity, self.props = tables[0]
        self._world, self._where, self._table = world, where, entity[TableState]
        self.match = self._table.match
        self.props.auto_deal = False
        self._stand_ins = StandIns(world, self._table, personality=stand_in)

    def brain_of(self, seat_id: str) -> PokerAI:
        return next(brain for _, brain in self._world.query(PokerAI) if brain.holds(seat_id))

    def play_hand(self) -> None:
        world, table = self._world, self._table
        world.update(self.props.hand_delay)
        began, hands = table.levels.seconds, self.match.hands
        if table.play is None:
            world.bus.emit("poker.dealRequest")
            if self.match.hands == hands:
                raise SceneError(f"{self._where}: hand {hands + 1} cannot be dealt: too few are sitting in.")
        while table.play is not None:
            if table.play.waiting:
                world.bus.emit("poker.continue")
            elif (seconds := until_next_thought(world)) is not None:
                world.update(seconds)
            elif self._stand_ins.cover():
                world.update(0)
            else:
                raise SceneError(f"{self._where}: hand {self.match.hands} cannot go on: no brain answers.")
        if self.props.has_timed_levels:
            world.update(max(began + HAND_TIME - table.levels.seconds, 0.0))
