"""Following one player from hand to hand, and knowing of the others only what he has seen them do."""

from collections.abc import Iterator

from poker_ai.brains.notes import Notes
from poker_ai.game.npcs.minds import Minds
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World
from poker_ai.history import HandHistory
from poker_ai.lab.review.spectator import retell
from poker_ai.lab.review.turns import RecordedTurn
from poker_ai.protocol import events as ev


class Follower:
    def __init__(self) -> None:
        world = World(0)
        self._bus, self.memory = world.bus, world.spawn("Follower", PokerAI(seat_ids=[]))[Minds].memory

    def hear(self, player: str, event: ev.Event) -> None:
        if ev.may_hear(player, event):
            self._bus.post(event.event_name, event)

    def turns(self, history: HandHistory, player: str) -> Iterator[RecordedTurn]:
        """Yield the player's turns in the next hand. Each context has his memory of the earlier hands."""
        told = {"memory": self.memory, "notes": Notes()}
        for moment in retell(history):
            if not isinstance(moment, RecordedTurn):
                self.hear(player, moment)
            elif moment.taken.player_id == player:
                yield moment._replace(context=moment.context.model_copy(update=told))
