"""What a record leaves unsaid, worked out by playing it."""

from contextlib import suppress
from dataclasses import replace

from poker_ai.history.actions import CHOICES, HistoryAction, UnplayableHand
from poker_ai.history.amounts import UNKNOWN_STACK
from poker_ai.history.record import HandHistory
from poker_ai.history.replay import Replay, replay_history
from poker_ai.table import Forced, Hand


def with_recorded_antes(history: HandHistory, trimmed: tuple[Forced, ...]) -> HandHistory:
    """The hand with `trimmed` as its forced bets, if only they reach its result.

    Our table trims an ante beside a big-blind ante. PHH has one flag for both, and it must then be false.
    """
    other = replace(history, forced=trimmed)
    with suppress(UnplayableHand):
        if replay_history(history).difference() and not replay_history(other).difference():
            return other
    return history


def with_all_ins(history: HandHistory) -> HandHistory:
    """The hand with each unrecorded stack filled in, where the play shows that its owner went all-in."""
    while UNKNOWN_STACK in history.starting_stacks:
        hand, rest = _as_far_as_it_plays(history)
        stacks = list(history.starting_stacks)
        if rest is None or stacks[hand.place] != UNKNOWN_STACK:
            break
        stack = _all_in_for(hand, rest)
        if not 0 < stack < UNKNOWN_STACK:
            break
        stacks[hand.place] = stack
        history = replace(history, starting_stacks=tuple(stacks))
    return history


def _as_far_as_it_plays(history: HandHistory) -> tuple[Hand, tuple[HistoryAction, ...] | None]:
    """The table where the record goes against it, and the actions that are left. None if it never does."""
    replay, shown = Replay(history), False
    for done, action in enumerate(history.actions):
        try:
            replay.play(action)
        except UnplayableHand:
            return replay.hand, history.actions[done:]
        shown = action.verb == "sm" or (shown and action.verb not in CHOICES)
    return replay.hand, () if shown else None  # a showdown, though a player may still be to act


def _all_in_for(hand: Hand, rest: tuple[HistoryAction, ...]) -> int:
    """The actor's whole stack, if he raises less than the least or is passed over for good. Else 0."""
    actor, (_, cost, least, _) = hand.actor, hand.options
    if actor is None:
        return 0
    choices = [action for action in rest if action.verb in CHOICES and action.place == hand.place]
    if not choices:
        paid = [taken.paid for taken in hand.history if taken.player_id == actor.id]
        return 0 if paid and not paid[-1] else actor.paid  # nobody checks with his last chip
    is_short_raise = choices == [rest[0]] and actor.bet + cost < rest[0].raise_to < (least or 0)
    return actor.paid + rest[0].raise_to - actor.bet if is_short_raise else 0
