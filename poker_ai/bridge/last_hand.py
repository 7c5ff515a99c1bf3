"""A table's latest hands, and the last that each seat made a choice in, kept for its review."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.story.recorder import Recorder
from poker_ai.game.world import World
from poker_ai.history import HandHistory
from poker_ai.history.actions import CHOICES

MOST_KEPT = 1000  # hands


class Played(NamedTuple):
    history: HandHistory  # which calls each player by his id
    payouts: list[float] | None
    other_stacks: list[float] | None


class LastHand:
    def __init__(self, world: World) -> None:
        self._world, self._played = world, dict[str, Played]()
        self.histories: deque[HandHistory] = deque(maxlen=MOST_KEPT)
        self._recorder: Recorder | None = None
        self.follow()

    def follow(self) -> None:
        """Start, once the world has a table of ours. A game's own director keeps its own histories."""
        if self._recorder is None and self._world.query(TableState):
            self._recorder = Recorder(self._world, self._keep, lambda _: self._played.clear(), by_id=True)

    def played_by(self, seat_id: str) -> Played | None:
        if played := self._played.get(seat_id):
            where = self._world.words("Hand {hand}", hand=str(played.history.details["hand"]))
            return played._replace(history=replace(played.history, where=where))
        return None

    def _keep(self, history: HandHistory) -> None:
        ids = history.ids
        self.histories.append(history)
        for entity, props in self._world.query(PokerBetting):
            played = Played(history, props.payouts, props.other_stacks)
            known = self._played | {
                ids[each.place]: played for each in history.actions if each.verb in CHOICES
            }
            self._played = {s.id: known[s.id] for s in entity[TableState].match.seats if s.id in known}
