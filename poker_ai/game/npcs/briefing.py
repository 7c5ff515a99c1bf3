"""Adds to a context what a strategy needs from its NPC: level, mood, memory and random numbers."""

from collections.abc import Callable

from poker_ai.brains.assumptions import completed
from poker_ai.brains.character.standing import Standing
from poker_ai.game.npcs.minds import Minds, SeatMind
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.npcs.role import Role
from poker_ai.game.world import World
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.events import ActionRequired
from poker_ai.seeds import Stream


class Briefer:
    def __init__(self, world: World, minds: Minds, role: Callable[[], Role]) -> None:
        self._world, self._minds, self._role = world, minds, role
        self._streams: dict[str, Stream] = {}

    def for_a_policy(self, menu: ActionRequired, context: NpcContext, props: PokerAI) -> NpcContext:
        """Return a copy of the context with all that a policy reads filled in.

        The original is not changed.
        """
        return self._brief(
            menu, context.model_copy(), props, self._minds.seats.get(menu.player_id) or SeatMind()
        )

    def for_an_answer(
        self, menu: ActionRequired, context: NpcContext, props: PokerAI, turn: int
    ) -> NpcContext:
        """The context to call the strategy with, at the seat's `turn`th decision."""
        id = menu.player_id
        mind, stream = self._minds.seat(id), self._streams.get(id)
        if stream is None:
            stream = self._streams[id] = self._world.stream("decisions", id)
        fields = context.__dict__
        fields["reasoning"], fields["rng"], fields["state"] = None, stream.fork(turn), mind.state
        if mind.began_with is None and context.stack is not None:
            mind.began_with = _began_with(context, id)
            mind.big_blind = context.big_blind or 0
        return self._brief(menu, context, props, mind)

    def forget(self, seat_id: str) -> None:
        self._streams.pop(seat_id, None)

    def _brief(self, menu: ActionRequired, context: NpcContext, props: PokerAI, mind: SeatMind) -> NpcContext:
        fields, mood = context.__dict__, mind.mood
        fields["player_id"] = fields["player_id"] or menu.player_id
        fields["notes"] = self._world.notes
        fields["aggression"] = mood.aggression(props.aggression)
        fields["difficulty"], fields["exact_skill"] = props.level, props.skill
        role = self._role()
        fields["plays_as"], fields["npc_standing"] = role.character and role.character_of(mind), None
        if role.has_progress:
            progress, stack = role.progress_of(mind), mind.began_with or _began_with(context, menu.player_id)
            progress.sat_down_with = progress.sat_down_with or stack
            fields["npc_standing"] = Standing.of(mood.name, progress.hands, stack, progress.sat_down_with)
        if props.memory:
            fields["memory"], fields["grudges"], fields["tilt"] = (
                self._minds.memory,
                {**mind.grudges},
                mood.tilt,
            )
        else:
            fields["memory"], fields["grudges"], fields["tilt"] = (
                None,
                None,
                mood.tilt if mood.staged else 0.0,
            )
        return completed(menu.actions, context, self._world.bus.warn_once)


def _began_with(context: NpcContext, seat_id: str) -> float | None:
    """Return the seat's stack at the start of the hand, or None if the context has no stack."""
    if context.stack is None:
        return None
    return context.stack + next((seat.paid for seat in context.seats if seat.id == seat_id), 0)
