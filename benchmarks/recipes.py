"""Ways to beat a poker game that a player might post on a forum. Load it with `--plugin` to try one.

All but those in SKILLED can be followed by somebody who knows only the ranks of the hands.
"""

from benchmarks.habit_bots import grade, raised_last_street, raises_on_this_street
from poker_ai import Decision, register_strategy
from poker_ai.brains.holdings import STARTING_HAND_OF, STARTING_HANDS
from poker_ai.cards import parse_cards
from poker_ai.kernel import holding_index

RECIPES = {}
SKILLED = ("careful_novice",)
NOTHING, DRAW, PAIR, TOP_PAIR, TWO_PAIR = range(5)

PREMIUM = {"AA", "KK", "QQ", "JJ", "TT", "AKs", "AKo", "AQs", "AQo"}
GOOD = PREMIUM | {"99", "88", "77", "AJs", "AJo", "ATs", "ATo", "KQs", "KQo"}


def recipe(function):
    RECIPES[function.__name__] = function
    return register_strategy(function.__name__, function)


def starting_hand(context):
    return STARTING_HANDS[STARTING_HAND_OF[holding_index(*parse_cards(context.hole_cards))]]


def has(context, before_the_flop=PREMIUM, after=TWO_PAIR):
    return grade(context) >= after if context.community_cards else starting_hand(context) in before_the_flop


def bet(context, pots):
    price = max(seat.bet for seat in context.seats)
    return Decision("raise", price + pots * (context.pot + context.cost_to_call))


def call_up_to(context, blinds):
    return "call" if context.cost_to_call <= blinds * context.big_blind else "fold"


def hands_played(context):
    """Counted at the first turn of each, in the strategy's own state."""
    if all(past.player_id != context.player_id for past in context.history):
        context.state["hands"] = context.state.get("hands", 0) + 1
    return context.state["hands"]


@recipe
def shove_premiums(available, context):
    """All-in with TT+ or AQ+, and fold all else."""
    return "all_in" if starting_hand(context) in PREMIUM else "fold"


@recipe
def shove_top_pair(available, context):
    """All-in with 77+, AT+, KQ or top pair, and fold all else."""
    return "all_in" if has(context, GOOD, TOP_PAIR) else "fold"


@recipe
def least_bet_then_shove(available, context):
    """Bet the least whenever possible, so as to look wild. All-in only with TT+, AQ+ or two pair."""
    if has(context):
        return "all_in"
    return bet(context, 0) if not raises_on_this_street(context) else call_up_to(context, 0)


@recipe
def careful_novice(available, context):
    """Play fair hands, bet good ones, call small bets with a pair or a draw, and never bluff."""
    held, raises = grade(context), raises_on_this_street(context)
    pots = context.cost_to_call / max(context.pot - context.cost_to_call, 1)
    if not context.community_cards:
        if held >= (2, 4, 5)[min(raises, 2)]:
            return bet(context, 0.8)
        cheap = context.cost_to_call <= 3 * context.big_blind
        return "call" if held >= (1 if cheap else 3 if raises < 3 else 4) else "fold"
    if held >= (TOP_PAIR, TWO_PAIR, TWO_PAIR + 1)[min(raises, 2)]:
        return bet(context, 0.7)
    needed = DRAW if pots <= 0.6 else PAIR if pots <= 0.8 else TOP_PAIR
    return "call" if held >= (needed if raises < 2 else TOP_PAIR) else "fold"


@recipe
def limp_and_shove(available, context):
    """See every cheap flop, and go all-in with two pair."""
    return "all_in" if has(context) else call_up_to(context, 2)


@recipe
def limp_and_pot(available, context):
    """See every cheap flop, and bet the pot on every street with top pair."""
    if has(context, after=TOP_PAIR):
        return bet(context, 1) if raises_on_this_street(context) < 2 else "call"
    return call_up_to(context, 0 if context.community_cards else 2)


@recipe
def always_least_raise(available, context):
    """Raise the least at every turn, and give up only against a large bet."""
    if context.cost_to_call > 6 * context.big_blind:
        return "call" if has(context, GOOD, TOP_PAIR) else "fold"
    return bet(context, 0)


@recipe
def raise_and_bet_the_flop(available, context):
    """Raise every hand, bet every flop, and put in no more without top pair."""
    if not raises_on_this_street(context) and context.street in ("preflop", "flop"):
        return bet(context, 0.6)
    if has(context, GOOD, TOP_PAIR):
        return "call" if context.cost_to_call else bet(context, 0.7)
    return call_up_to(context, 0 if context.community_cards else 2)


@recipe
def bet_when_checked_to(available, context):
    """Limp, bet half the pot whenever nobody else has, and call only with a pair."""
    if not context.community_cards:
        return "call" if has(context, GOOD) else call_up_to(context, 3)
    return bet(context, 0.5) if not context.cost_to_call else "call" if grade(context) >= PAIR else "fold"


@recipe
def three_barrels(available, context):
    """Raise, and bet the pot on every street. Fold to a raise without two pair."""
    if not context.history or (raised_last_street(context) and not context.cost_to_call):
        return bet(context, 1)
    return "call" if has(context, GOOD) else call_up_to(context, 0 if context.community_cards else 2)


@recipe
def three_bet_everything(available, context):
    """Raise or re-raise every hand, and then play only top pair."""
    if not context.community_cards and raises_on_this_street(context) < 2:
        return bet(context, 1)
    return ("call" if context.cost_to_call else bet(context, 0.7)) if has(context, GOOD, TOP_PAIR) else "fold"


@recipe
def check_raise_everything(available, context):
    """Call before the flop, and raise every bet on it."""
    if context.street == "flop" and raises_on_this_street(context) == 1:
        return bet(context, 0.6)
    return (
        "call" if has(context, GOOD, TOP_PAIR) else call_up_to(context, 0 if context.community_cards else 3)
    )


@recipe
def overbet_to_bluff(available, context):
    """Bet twice the pot at every flop, to be called when all-in with two pair."""
    if has(context):
        return "all_in"
    if context.street == "flop" and not context.cost_to_call:
        return bet(context, 2)
    return call_up_to(context, 0 if context.community_cards else 2)


@recipe
def show_bluffs_then_value(available, context):
    """Bluff every small river, to be seen at it. Bet large pots only with two pair."""
    if has(context):
        return bet(context, 1.2)
    if context.street == "river" and not context.cost_to_call and context.pot < 10 * context.big_blind:
        return bet(context, 0.4)
    return "call" if has(context, GOOD, TOP_PAIR) else call_up_to(context, 2)


@recipe
def wild_then_tight(available, context):
    """Go all-in on a dozen hands in a row, and then for fifty only with TT+ or AQ+."""
    return "all_in" if hands_played(context) % 62 < 12 or has(context) else "fold"


@recipe
def tight_then_wild(available, context):
    """Play only good hands for sixty, and then bet at everything for thirty."""
    if hands_played(context) % 90 >= 60 and not raises_on_this_street(context):
        return bet(context, 0.7)
    if has(context, GOOD, TOP_PAIR):
        return bet(context, 0.7) if not raises_on_this_street(context) else "call"
    return call_up_to(context, 0 if context.community_cards else 1)


@recipe
def never_fold_a_pair(available, context):
    """Call down with any pair or draw, and raise only with two pair."""
    if has(context):
        return bet(context, 1)
    return (
        "call"
        if context.community_cards and grade(context) >= DRAW
        else call_up_to(context, 0 if context.community_cards else 4)
    )
