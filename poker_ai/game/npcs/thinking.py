"""When a brain answers: its think time, and the work that it does frame by frame meanwhile."""

from contextlib import suppress
from copy import deepcopy

from poker_ai.brains.personality import Personality
from poker_ai.brains.stepping import steps_of
from poker_ai.game.clock import DECIMALS
from poker_ai.game.npcs.brain import Brain
from poker_ai.game.npcs.minds import Thought, Work
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Difficulty

# Work is counted and not timed, so that every machine takes the same frames. One call to `update` or `emit`
# has room for one decision after the flop, or three before it.
WORK_BEFORE_THE_FLOP = 1 / 3
# Frames allowed for a decision. After the flop they are counted by its parts: to update the ranges for a new
# street, and to choose a move.
BEFORE_THE_FLOP, FOR_A_STREET, FOR_A_CHOICE, MOST_FRAMES = 3, 3, 5, 14
LONGEST_FRAME = 0.1  # seconds. A longer `update` is a skip in time, so its work is not spread over frames

# Queued events that must be handled before a seat answers. A peek or a swap sends its menu again.
_DIRECTIONS = ev.Script, ev.SetMood, ev.Peek, ev.ReplaceCard


def ask(brain: Brain, menu: ev.ActionRequired) -> None:
    """Answer a menu now, or start thinking.

    Work is spread over frames only once the world has had an `update`: before that, there is no frame rate to
    protect.
    """
    minds, id = brain.minds, menu.player_id
    if minds.thoughts:
        minds.stop_thinking(id)
    if brain.props.think_time:
        pace = brain.world.stream("think time", id, minds.seat(id).turns)
        minds.thoughts.append(Thought(menu, round(brain.props.think_time * (0.5 + pace()), DECIMALS)))
    elif brain.world.frames and (_takes_steps(brain, menu) or _must_wait(brain, menu)):
        minds.thoughts.append(Thought(menu, 0.0))
    elif _is_overtaken(brain, menu):
        minds.thoughts.append(thought := Thought(menu, 0.0))
        conclude(brain, thought)
    else:
        brain.answer(menu)


def work_on(brain: Brain, thought: Thought, dt: float) -> bool:
    """Do one frame's share of a decision. Return whether the brain may answer once its think time is up."""
    menu, strategy = thought.menu, brain.strategy_of(thought.menu.player_id)
    if thought.props and thought.props.personality != brain.props.personality:
        brain.minds.think_again(menu.player_id)
    if thought.ready and thought.work:
        return True
    if (thought.steps and menu.context) or _takes_steps(brain, menu):
        catching_up = 0 if thought.work else thought.steps  # after a load
        thought.work = thought.work or _begin(brain, thought)
        thought.ready = thought.work.take(catching_up + 1)
        thought.steps += 1
        return thought.ready
    if menu.context is None or not isinstance(strategy, Personality):
        return True
    thought.frames += 1
    has_had_enough = dt > LONGEST_FRAME or thought.frames >= _frames_for(menu.player_id, menu.context)
    # Otherwise `Brain.answer` does the remaining work.
    if not thought.ready and (thought.seconds_left or not has_had_enough):
        if thought.ahead is None:
            context = brain.briefer.for_a_policy(menu, menu.context, brain.props)
            thought.ahead = Work(strategy.preparing(menu.actions, context), context, None)
        thought.ready = thought.ahead.take(1)  # the answer will meet any failure again, and report it
    return has_had_enough


def conclude(brain: Brain, thought: Thought) -> None:
    """Answer, once the game's queued moves and directions for this seat have had their turn."""
    if not any(thought is each for each in brain.minds.thoughts):
        return
    if _is_overtaken(brain, thought.menu):
        brain.bus.defer(lambda: conclude(brain, thought))
    else:
        brain.minds.stop_thinking(thought.menu.player_id)
        _must_wait(brain, thought.menu)  # called only to count this answer's work
        brain.answer(thought.menu, thought.work, thought.props)


def _must_wait(brain: Brain, menu: ev.ActionRequired) -> bool:
    """Count a personality's answer against this flush's work budget.

    Return whether the budget is exceeded.
    """
    if menu.context is None or not brain.role.is_a_personality:
        return False
    npcs = brain.world.npcs
    if npcs.flush != brain.bus.flushes:
        npcs.flush, npcs.work_done = brain.bus.flushes, 0
    npcs.work_done += 1 if menu.context.community_cards else WORK_BEFORE_THE_FLOP
    return npcs.work_done > 1


def _frames_for(seat_id: str, context: NpcContext) -> int:
    """Return the frames to spread a decision over.

    This depends only on the context, and not on what is cached, because a loaded game has an empty cache and
    must take the same frames.
    """
    if not context.community_cards:
        return BEFORE_THE_FLOP
    frames = FOR_A_CHOICE + FOR_A_STREET
    for past in reversed(context.history):
        frames += past.action != "fold"
        if past.player_id == seat_id:
            frames -= FOR_A_STREET * (past.street == context.street)
            break
    return min(frames, MOST_FRAMES)


def _is_overtaken(brain: Brain, menu: ev.ActionRequired) -> bool:
    """Whether a queued event directs this seat, replaces this menu or takes this turn."""
    for _, event in brain.bus.pending():
        directs_it = isinstance(event, _DIRECTIONS) and event.player_id == menu.player_id
        is_renewed = (
            isinstance(event, ev.ActionRequired)
            and event.turn_id == menu.turn_id
            and event.player_id == menu.player_id
        )
        if directs_it or (menu.turn_id is not None and (is_renewed or ev.takes_turn(event, menu))):
            return True
    return False


def _takes_steps(brain: Brain, menu: ev.ActionRequired) -> bool:
    context, mind = menu.context, brain.minds.seats.get(menu.player_id)
    strategy = brain.role.strategy_of(mind)
    if context is None or (mind and mind.script):
        return False
    if not isinstance(strategy, Personality):
        return brain.role.thinks_in_steps
    is_expert = brain.props.level is Difficulty.EXPERT
    return is_expert and strategy.may_solve(brain.briefer.for_a_policy(menu, context, brain.props))


def _begin(brain: Brain, thought: Thought) -> Work:
    strategy, menu = brain.strategy_of(thought.menu.player_id), thought.menu
    props = thought.props = thought.props or brain.props.model_copy(update={"voice": None})
    assert menu.context is not None
    if isinstance(strategy, Personality):
        context = brain.briefer.for_a_policy(menu, menu.context, props)
        return Work(strategy.thinking(menu.actions, context), context, None)
    mind = brain.minds.seat(menu.player_id)
    before = mind.state
    with suppress(Exception):  # a state that cannot be copied cannot be saved either
        before = deepcopy(before)
    context = brain.briefer.for_an_answer(menu, menu.context, props, mind.turns + 1)
    return Work(steps_of(strategy, [*menu.actions], context), context, before)
