"""Bots with one habit each, at sizes from tiny to all-in. No fit sees these.

Apart from its habit, each plays plain poker: it goes on with a fair hand, and bets a strong one.
"""

from functools import partial

from poker_ai import Decision, HandRank, classify_starting_hand, read_hand, register_strategy

SIZES = {"tiny": 0.08, "half": 0.5, "pot": 1.0, "triple": 3.0, "all_in": 1000.0}
FAIR = ("middle_pair", "bottom_pair", "pocket_pair", "underpair")
STRONG = ("top_pair", "overpair")


def grade(context):
    """0 for nothing, 1 for a draw, 2 for a fair hand, 3 for a strong one, and 4 for a monster."""
    if not context.community_cards:
        return ("trash", "weak", "moderate", "strong", "premium").index(
            classify_starting_hand(context.hole_cards)
        )
    hand = read_hand(context.hole_cards, context.community_cards)
    if hand.made in STRONG + FAIR:
        return 3 if hand.made in STRONG else 2
    if hand.made not in ("high_card", "playing_the_board") and hand.rank >= HandRank.TWO_PAIR:
        return 4
    return int(hand.outs >= 8)


def raises_on_this_street(context):
    return sum(past.street == context.street and past.action == "raise" for past in context.history)


def raised_last_street(context):
    earlier = [past for past in context.history if past.action == "raise" and past.street != context.street]
    return bool(earlier) and earlier[-1].player_id == context.player_id


def has_checked(context):
    return any(
        past.street == context.street and past.player_id == context.player_id for past in context.history
    )


HABITS = {
    "steals": lambda c: c.street == "preflop" and not c.history,
    "three_bets": lambda c: c.street == "preflop" and raises_on_this_street(c) == 1 and grade(c) >= 1,
    "barrels": lambda c: not c.cost_to_call and raised_last_street(c),
    "leads_out": lambda c: c.street == "flop" and not c.cost_to_call,
    "check_raises": lambda c: c.street != "preflop" and raises_on_this_street(c) == 1 and has_checked(c),
    "bluffs_rivers": lambda c: c.street == "river" and not c.cost_to_call and grade(c) in (0, 4),
    "pushes_draws": lambda c: c.street in ("flop", "turn") and grade(c) in (1, 4),
    "waits_for_monsters": lambda c: grade(c) == 4,
}


def play(habit, pots, available, context):
    held, pot, cost = grade(context), context.pot, context.cost_to_call
    price, raises = max(seat.bet for seat in context.seats), raises_on_this_street(context)
    if habit(context):
        return Decision("raise", price + pots * (pot + cost))
    opens = context.street == "preflop" and not raises and (held >= 1 or context.rng() < 0.3)
    if opens or held >= 3 + min(raises, 1):
        return Decision("raise", price + 0.7 * (pot + cost)) if raises < 3 else "call"
    bet_in_pots = cost / max(pot - cost, 1)
    needed = 0 if bet_in_pots < 0.2 else 1 if bet_in_pots < 0.8 else 2 if bet_in_pots < 1.5 else 3
    return "call" if held >= needed else "fold"


# Every habit at two sizes, and every size at three or more habits.
BOTS = [
    f"{habit}_{list(SIZES)[(place + step) % len(SIZES)]}"
    for place, habit in enumerate(HABITS)
    for step in (2, 4)
]

for _habit, _does in HABITS.items():
    for _size, _pots in SIZES.items():
        register_strategy(f"{_habit}_{_size}", partial(play, _does, _pots))
