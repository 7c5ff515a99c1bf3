"""The point that the coach makes about a turn, and the habit that a worse move belongs to.

These choose words, and never a move. A point claims only what the figures show.
"""

from poker_ai.brains.answers import CALL, CHECK, FOLD
from poker_ai.brains.coaching.judging import Judge
from poker_ai.brains.sentences import percent
from poker_ai.hands import read_hand
from poker_ai.table import BOARD_SIZES, Option

REAL_DRAW = 4  # outs
AHEAD, FAIR_HAND = 0.5, 0.35  # equities


def point_of(judge: Judge, made: Option | None = None) -> str:
    """A key of `POINTS`: what was wrong with `made`, or else why the advice is good."""
    advice, purpose = judge.advice, judge.reasoning.purpose
    if made and made != advice:
        if judge.is_a_raise(made):
            return _against_the_raise(judge, made)
        if made.action is FOLD and advice.action is CHECK:
            return "free"
        if made.action is CALL and judge.is_unraised and judge.is_a_raise(advice):
            return "limp"
    if advice.action is FOLD:
        return _for_a_fold(judge)
    if not (judge.is_a_raise(advice) or judge.context.cost_to_call):
        return _for_a_check(judge)
    if not judge.is_a_raise(advice):
        return _for_a_call(judge)
    if judge.is_unraised:
        return "open"
    if purpose == "value":
        return "value" if judge.policy.equity >= AHEAD else "fair_share"
    if purpose == "bluff":
        return "bluff" if judge.policy.equity < FAIR_HAND else "pressure"
    return "semi_bluff"


def habit_of(judge: Judge, made: Option) -> str:
    """A key of `HABITS`, for a move that is worse than the advice."""
    advice, context = judge.advice, judge.context
    if judge.is_a_raise(made) and _is_too_large(judge, made):
        return "overbetting"
    if not context.community_cards and advice.action is FOLD:
        return "too_many_hands"
    if made.action is FOLD:
        if judge.is_unraised:
            return "too_few_hands"
        wagers = sum([past.street == context.street and bool(past.raise_to) for past in context.history])
        return "folding_to_raises" if wagers > 1 or not context.community_cards else "folding_to_bets"
    if judge.is_a_raise(made):
        if judge.is_a_raise(advice):
            return "overbetting" if (made.raise_to or 0) > (advice.raise_to or 0) else "underbetting"
        return "overplaying" if _has_something(judge) else "bluffing_too_much"
    if judge.is_a_raise(advice):
        if judge.is_unraised:
            return "limping" if context.cost_to_call else "missing_value"
        return "missing_value" if judge.reasoning.purpose == "value" else "missing_bluffs"
    if _has_a_pair(judge):
        return "calling_with_weak_pairs"
    has_a_draw = read_hand(context.hole_cards, context.community_cards).outs >= REAL_DRAW
    return "chasing_draws" if has_a_draw else "calling_with_nothing"


def _against_the_raise(judge: Judge, made: Option) -> str:
    advice = judge.advice
    if _is_too_large(judge, made):
        return "too_large"
    if judge.is_a_raise(advice):
        if (made.raise_to or 0) > (advice.raise_to or 0):
            return "larger_than_needed"
        return "charge_more" if judge.reasoning.purpose == "value" else "too_small"
    if not judge.context.community_cards:
        if advice.action is FOLD:
            return "weak_start" if judge.is_unraised else "second_best"
        return "trap" if judge.reasoning.purpose == "trap" else "too_weak_to_raise"
    if judge.reasoning.purpose in ("trap", "value"):
        return "trap"
    return "overplayed" if _has_something(judge) else "bad_bluff"


def _is_too_large(judge: Judge, made: Option) -> bool:
    """Whether the size is most of what is wrong with an overbet."""
    if not judge.is_an_overbet(made):
        return False
    smaller = [each for each in judge.policy.options if 0 < (each.raise_to or 0) < (made.raise_to or 0)]
    halfway = (judge.value_of(judge.advice) + judge.value_of(made)) / 2
    return any(judge.value_of(each) >= halfway for each in smaller)


def _for_a_fold(judge: Judge) -> str:
    context = judge.context
    if judge.is_unraised:
        return "weak_start"
    if judge.reasoning.needed:
        return "price_with_prizes"
    if not _clears_the_price(judge):
        return "price"
    if context.payouts:
        return "prizes"
    if not context.community_cards:
        return "second_best"
    return "more_to_come" if _has_cards_to_come(judge) else "too_few_worse"


def _for_a_check(judge: Judge) -> str:
    if not judge.context.community_cards:
        return "free_flop"
    if judge.reasoning.purpose == "trap":
        return "trap"
    if judge.policy.equity >= AHEAD:
        return "showdown"
    return "probably_behind" if _has_a_pair(judge) else "too_weak_to_bet"


def _for_a_call(judge: Judge) -> str:
    if judge.reasoning.purpose == "trap":
        return "trap"
    if judge.is_unraised:
        return "cheap_flop"
    if judge.reasoning.needed:
        return "price_with_prizes"
    if _clears_the_price(judge):
        return "price"
    return "can_improve" if _has_cards_to_come(judge) else "catch_bluffs"


def _clears_the_price(judge: Judge) -> bool:
    return percent(judge.policy.equity) >= percent(judge.reasoning.pot_odds or 0)


def _has_cards_to_come(judge: Judge) -> bool:
    return len(judge.context.community_cards) < BOARD_SIZES[-1]


def _has_a_pair(judge: Judge) -> bool:
    hand = read_hand(judge.context.hole_cards, judge.context.community_cards)
    return hand.made not in ("high_card", "playing_the_board")


def _has_something(judge: Judge) -> bool:
    return not judge.context.community_cards or (_has_a_pair(judge) and judge.policy.equity >= FAIR_HAND)
