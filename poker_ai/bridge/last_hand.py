"""A table's latest hands, kept for the coach and for ghosts."""

from collections import deque
from dataclasses import replace
from typing import NamedTuple

from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import TableState
from poker_ai.game.story.recorder import Recorder
from poker_ai.game.world import World
from poker_ai.history import HandHistory
from poker_ai.history.actions import CHOICES
from poker_ai.lab.review.report import Tally, result_in
from poker_ai.lab.review.tutor import Tutor

MOST_KEPT = 1000  # hands


class Played(NamedTuple):
    history: HandHistory  # players are named by id
    payouts: list[float] | None
    other_stacks: list[float] | None


class LastHand:
    def __init__(self, world: World) -> None:
        self._world, self._played = world, dict[str, Played]()
        self._latest: deque[Played] = deque(maxlen=MOST_KEPT)
        self._count = 0  # of all the hands that were ever kept
        # Each seat's tutor and tally, with the value of `_count` when the tally was last updated.
        self._tallies: dict[str, tuple[Tutor, Tally, int]] = {}
        self._recorder: Recorder | None = None
        self.follow()

    @property
    def histories(self) -> list[HandHistory]:
        return [played.history for played in self._latest]

    def follow(self) -> None:
        """Start recording once the world has a built-in table.

        A game's own director keeps its own histories.
        """
        if self._recorder is None and self._world.query(TableState):
            self._recorder = Recorder(self._world, self._keep, lambda _: self._played.clear(), by_id=True)

    def played_by(self, seat_id: str) -> Played | None:
        played = self._played.get(seat_id)
        return played and self._named(played)

    def tally_of(self, seat_id: str) -> Tally:
        """Return the seat's review totals.

        Each hand is reviewed once and cached, using only the cards that the player saw.
        """
        tutor, tally, counted = self._tallies.get(seat_id) or (Tutor(), Tally(), 0)
        for played in [*self._latest][max(len(self._latest) - self._count + counted, 0) :]:
            if seat_id in played.history.ids:
                history, payouts, other_stacks = self._named(played)
                tutor.payouts, tutor.other_stacks = payouts, other_stacks
                tally.add_choices(tutor.review(history, seat_id))
                tally.add_hand(*result_in(history, seat_id, sees_all=False))
        if tally.hands:
            self._tallies[seat_id] = tutor, tally, self._count
        return tally

    def _named(self, played: Played) -> Played:
        where = self._world.words("Hand {hand}", hand=str(played.history.details["hand"]))
        return played._replace(history=replace(played.history, where=where))

    def _keep(self, history: HandHistory) -> None:
        ids = history.ids
        for entity, props in self._world.query(PokerBetting):
            played = Played(history, props.payouts, props.other_stacks)
            self._latest.append(played)
            self._count += 1
            known = self._played | {
                ids[each.place]: played for each in history.actions if each.verb in CHOICES
            }
            self._played = {s.id: known[s.id] for s in entity[TableState].match.seats if s.id in known}
