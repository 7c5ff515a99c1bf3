"""Working out what a record leaves out, by replaying it."""

from contextlib import suppress
from dataclasses import replace

from poker_ai.history.actions import CHOICES, HistoryAction, UnplayableHand
from poker_ai.history.amounts import UNKNOWN_STACK
from poker_ai.history.record import HandHistory
from poker_ai.history.replay import Replay, replay_history
from poker_ai.table import Forced, Hand


def with_recorded_antes(history: HandHistory, trimmed: tuple[Forced, ...]) -> HandHistory:
    """Return the hand with `trimmed` as its forced bets, if it needs them to reach its recorded result.

    Our table trims an ante but not a big-blind ante. PHH has one flag for both, which must then be false.
    """
    other = replace(history, forced=trimmed)
    with suppress(UnplayableHand):
        if replay_history(history).difference() and not replay_history(other).difference():
            return other
    return history


def with_all_ins(history: HandHistory) -> HandHistory:
    """The hand with each unrecorded stack filled in, where the play shows that its owner went all-in."""
    while UNKNOWN_STACK in history.starting_stacks:
        hand, rest = _play_until_illegal(history)
        stacks = list(history.starting_stacks)
        if rest is None or stacks[hand.place] != UNKNOWN_STACK:
            break
        stack = _all_in_for(hand, rest)
        if not 0 < stack < UNKNOWN_STACK:
            break
        stacks[hand.place] = stack
        history = replace(history, starting_stacks=tuple(stacks))
    return history


def _play_until_illegal(history: HandHistory) -> tuple[Hand, tuple[HistoryAction, ...] | None]:
    """Replay up to the first illegal action. Return the table then, and the actions that remain.

    If every action is legal, the remainder is empty after a showdown, and otherwise None.
    """
    replay, shown = Replay(history), False
    for done, action in enumerate(history.actions):
        try:
            replay.play(action)
        except UnplayableHand:
            return replay.hand, history.actions[done:]
        shown = action.verb == "sm" or (shown and action.verb not in CHOICES)
    return replay.hand, () if shown else None  # a showdown, though a player may still be to act


def _all_in_for(hand: Hand, rest: tuple[HistoryAction, ...]) -> int:
    """Return the actor's starting stack if the record shows that he was all-in, or else 0.

    The signs are a raise below the minimum, or that he never acts again although it is his turn.
    """
    actor, (_, cost, least, _) = hand.actor, hand.options
    if actor is None:
        return 0
    choices = [action for action in rest if action.verb in CHOICES and action.place == hand.place]
    if not choices:
        paid = [taken.paid for taken in hand.history if taken.player_id == actor.id]
        # A player whose last move was a check still had chips.
        return 0 if paid and not paid[-1] else actor.paid
    is_short_raise = choices == [rest[0]] and actor.bet + cost < rest[0].raise_to < (least or 0)
    return actor.paid + rest[0].raise_to - actor.bet if is_short_raise else 0
