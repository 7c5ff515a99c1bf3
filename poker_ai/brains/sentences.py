"""Every sentence that a shipped brain gives as its reason. Each is made from a code and plain arguments.

`move` is a key of MOVES. Percentages are whole numbers, `amount` is money, and `holding` is a phrase.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from poker_ai.protocol.reasoning import StrategyReasoning, reason

MOVES = {
    "fold": "fold",
    "check": "check",
    "call": "call",
    "bet": "bet",
    "raise": "raise",
    "all_in": "go all-in",
    "raise_to": "raise to {amount}",
    "bet_little": "bet a little",
    "bet_quarter": "bet a quarter of the pot",
    "bet_third": "bet a third of the pot",
    "bet_half": "bet half the pot",
    "bet_two_thirds": "bet two thirds of the pot",
    "bet_three_quarters": "bet three quarters of the pot",
    "bet_pot": "bet the pot",
    "bet_over_pot": "bet more than the pot",
    "bet_twice": "bet twice the pot",
    "bet_over_twice": "bet well over twice the pot",
}

SENTENCES = {
    "plain": "I {move}.",
    "failed": "My strategy failed, so I {move}.",
    # The personalities, before anybody has raised
    "open.worth_it": "With {holding} I have enough to raise from this seat, so I {move}.",
    "open.short": "With {holding} I have enough to play for stacks this short, so I {move}.",
    "open.limper": "With {holding} I would rather not let a limper in cheaply, so I {move}.",
    "open.habit": "With {holding} I like to take the lead, so I {move}.",
    "open.read": "With {holding} I can attack players who have been folding a lot, so I {move}.",
    "limp.cheap": "With {holding} I would like to see a cheap flop, so I {move}.",
    "limp.habit": "With {holding} I like to see a flop, so I {move}.",
    "limp.trap": "With {holding} I would like to hide a good hand, so I {move}.",
    "limp.free": "With {holding} I can see the flop for nothing, so I {move}.",
    "fold.seat": "With {holding} I do not have enough to play from this seat, so I {move}.",
    # Betting and raising
    "raise.far_ahead": "With {holding} I beat most of what calls here, so I {move}.",
    "raise.ahead": "With {holding} I win about {equity}% and want a bigger pot, so I {move}.",
    "raise.share": "With {holding} I win about {equity}%, more than my share against {rivals}, so I {move}.",
    "raise.pays_off": "With {holding} I win about {equity}% against someone who hates to fold, so I {move}.",
    "raise.draw": "With {holding} I may win it now, and have {outs} outs if I am called, so I {move}.",
    "raise.small_draw": "With {holding} I have {outs} outs and would rather be betting, so I {move}.",
    "raise.pressure": "With {holding} I may win it now, and have chances if I am called, so I {move}.",
    "raise.thin": "With {holding} I win about {equity}% and would rather be betting, so I {move}.",
    "raise.committed": "With {holding} I would be in too deep to fold after a call, so I {move}.",
    "bluff.read": "With {holding} I am behind, but they have been folding a lot, so I {move}.",
    "bluff.habit": "With {holding} I like to put pressure on, so I {move}.",
    "bluff.nothing": "With {holding} I will seldom win unless they fold, so I {move}.",
    "bluff.better": "With {holding} I may get a better hand to fold, so I {move}.",
    # Calling
    "call.price": "With {holding} I win about {equity}% and need {needed}%, so I {move}.",
    "call.read": (
        "With {holding} I win about {equity}% and need {needed}% against someone who does this so often, "
        "so I {move}."
    ),
    "call.trap": "With {holding} I am far ahead and want to keep them in, so I {move}.",
    "call.any_hand": "With {holding} I am getting {to_one} to 1, so I {move}.",
    "call.improve": "With {holding} I could win much more if I improve, so I {move}.",
    "call.defend": "With {holding} I am probably behind, but I cannot fold every time, so I {move}.",
    "call.habit": "With {holding} I hate to fold, so I {move}.",
    "call.chase": "With {holding} I cannot resist a draw, so I {move}.",
    "call.tilt": "With {holding} I am too cross to fold, so I {move}.",
    # Folding
    "fold.price": "With {holding} I win about {equity}% and need {needed}%, so I {move}.",
    "fold.more_to_come": (
        "With {holding} I win about {equity}% and need {needed}% with betting still to come, so I {move}."
    ),
    "fold.margin": (
        "With {holding} I win about {equity}% and need {needed}% to pay off a bet like this, so I {move}."
    ),
    "fold.awkward": "With {holding} I would have a hard time in the betting still to come, so I {move}.",
    "fold.better_hands": "With {holding} I would rather wait for a better hand to go on with, so I {move}.",
    "fold.close": "With {holding} it is a close choice, and this time I {move}.",
    "fold.read": "With {holding} I believe a player who seldom does this without a good hand, so I {move}.",
    "fold.habit": "With {holding} I would rather wait for something better, so I {move}.",
    # Playing for prizes
    "raise.prizes": "With {holding} I can lean on a player who has more prize money to lose, so I {move}.",
    "call.prizes": (
        "With {holding} I win about {equity}% and need {needed}% with prizes at stake, so I {move}."
    ),
    "fold.prizes": (
        "With {holding} I win about {equity}% and need {needed}% with prizes at stake, so I {move}."
    ),
    "fold.protect": "With {holding} I would be risking too much prize money, so I {move}.",
    # Checking
    "check.trap": "With {holding} I am far ahead and want to hide it, so I {move}.",
    "check.mixed": "With {holding} I often bet here, but this time I {move}.",
    "check.habit": "With {holding} I like to be surer before I bet, so I {move}.",
    "check.passive": "With {holding} I am probably ahead, but am not keen to bet, so I {move}.",
    "check.no_bluff": "With {holding} I would rather not risk a bluff here, so I {move}.",
    "check.read": "With {holding} I will not bluff someone who hates to fold, so I {move}.",
    "check.free_card": "With {holding} I would welcome a free card, so I {move}.",
    "check.to_raiser": "With {holding} I leave the betting to the player who bet last, so I {move}.",
    "check.pot_control": "With {holding} I win about {equity}% and am content with this pot, so I {move}.",
    "check.showdown": "With {holding} I would like a cheap showdown, so I {move}.",
    "check.behind": "With {holding} I do not have enough to bet, so I {move}.",
    # `baseline` and the sparring partners
    "baseline.tier": "This is a {tier} starting hand, so I {move}.",
    "baseline.equity": "I win about {equity}% of the time, so I {move}.",
    "baseline.price": "I win about {equity}% of the time and need {needed}%, so I {move}.",
    "baseline.whim": "I like to mix up my play, so I {move}.",
    "always_call": "I never fold and never raise, so I {move}.",
    "always_raise": "I raise whenever I may, so I {move}.",
    "random": "I choose at random.",
    "equity_bot.equity": "I win {equity}% against any cards, so I {move}.",
    "equity_bot.price": "I win {equity}% against any cards and need {needed}%, so I {move}.",
}


def sentence(code: str, args: Mapping[str, Any]) -> str:
    words = {**args, "move": MOVES[args["move"]].format_map(args)}
    if "," in args.get("holding", ""):  # "top pair, king kicker" needs a second comma to close it
        words["holding"] += ","
    return SENTENCES[code].format_map(words)


def percent(share: float) -> int:
    return round(100 * share)


def reason_for(
    hole_cards: Sequence[str], code: str, args: dict[str, Any], **figures: Any
) -> StrategyReasoning:
    return reason(hole_cards, sentence(code, args), code=code, args=args, **figures)
