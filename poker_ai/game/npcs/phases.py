"""Counting a character's hands and chips, and beginning its phases."""

from collections.abc import Iterator, Mapping

from poker_ai.brains.character.standing import Standing
from poker_ai.game.npcs.brain import Brain
from poker_ai.protocol import events as ev


def sit_down(brain: Brain, seat_id: str, stack: float | None) -> None:
    """Record the stack with which an NPC begins its first hand."""
    progress = brain.role.progress_of(brain.minds.seat(seat_id))
    progress.sat_down_with = progress.sat_down_with or stack or None


def count_hand(brain: Brain, seat_id: str) -> None:
    brain.role.progress_of(brain.minds.seat(seat_id)).hands += 1


def begin_phases(brain: Brain, seat_id: str, stacks: Mapping[str, float]) -> Iterator[ev.Event]:
    """Begin each phase whose conditions hold at these stacks, and yield the events that announce them."""
    mind, stack = brain.minds.seat(seat_id), stacks.get(seat_id)
    progress = brain.role.progress_of(mind)
    if stack == 0:
        return
    standing = Standing.of(mind.mood.name, progress.hands, stack, progress.sat_down_with)
    others = [id for id, chips in stacks.items() if chips and id != seat_id]
    for phase in brain.role.phases:
        if phase.id not in progress.phases and standing.meets(phase.when, len(others), others):
            progress.phases.append(phase.id)
            yield ev.PhaseBegan(player_id=seat_id, id=phase.id)
            if phase.say:
                yield ev.Say(
                    player_id=seat_id, text=brain.world.words.given(phase.say), code=f"phase.{phase.id}"
                )
