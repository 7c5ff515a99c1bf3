"""Playing a table with nobody at it, as fast as it will go."""

from poker_ai.errors import SceneError
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.house.stand_ins import StandIns
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World


class Unattended:
    """Does a game's part: it deals, answers each wait, lets think time pass, and lends the default brain."""

    def __init__(self, world: World, where: str, stand_in: str | None = None) -> None:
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
        if table.play is None:
            world.bus.emit("poker.dealRequest")
        while table.play is not None:
            thoughts = [thought for _, minds in world.query(Minds) for thought in minds.thoughts]
            if table.play.waiting:
                world.bus.emit("poker.continue")
            elif thoughts:
                world.update(max(min(thought.seconds_left for thought in thoughts), 0.0))
            elif self._stand_ins.cover():
                world.update(0)
            else:
                raise SceneError(f"{self._where}: hand {self.match.hands} cannot go on: no brain answers.")
