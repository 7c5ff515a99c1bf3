"""All that the coach says. It speaks to the player, in words that a beginner knows."""

from poker_ai.brains.coaching.judging import Verdict
from poker_ai.language import Words, line
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import Option

POINTS = {
    "weak_start": line("From this seat, your cards are too weak to pay for."),
    "open": line("From this seat, your cards are strong enough to raise."),
    "limp": line("Just calling lets the others in cheaply, and a raise could win the pot at once."),
    "cheap_flop": line("From this seat, your cards are worth a cheap look at the flop."),
    "free_flop": line("You can see the flop for nothing."),
    "free": line("Checking costs nothing, so there is no need to fold."),
    "second_best": line("After a raise, your cards will too often make the second-best hand."),
    "too_weak_to_raise": line("Your cards are worth playing, but a raise is mostly called by better ones."),
    "price": line("A call has to win {needed} of the time, and your hand wins about {equity}."),
    "price_with_prizes": line(
        "With prizes at stake a call has to win {needed} of the time, and your hand wins about {equity}."
    ),
    "prizes": line("Your hand is not strong enough to risk your chances of a prize."),
    "more_to_come": line("More bets are likely to come, and your hand is too weak to pay them."),
    "too_few_worse": line("Your hand beats too few of those that would still be in after a call."),
    "can_improve": line("Your hand is probably behind, but it can win a large pot when it improves."),
    "catch_bluffs": line("It is close, but your hand beats most bluffs."),
    "value": line("Your hand wins about {equity} of the time, so make worse hands pay to stay in."),
    "fair_share": line("Against so many players, your hand wins more than its share of the pot."),
    "semi_bluff": line("The others may fold now, and if they call, your hand can still improve."),
    "bluff": line("Your hand seldom wins as it is, but better hands will often fold to you."),
    "pressure": line("Your hand is only fair, and a bet can make better hands fold."),
    "probably_behind": line("With these cards on the table and this betting, your hand is probably behind."),
    "trap": line("Your hand is so strong that it gains more by letting the others bet."),
    "showdown": line("Your hand may well be best, but few worse hands would call a bet."),
    "too_weak_to_bet": line("Your hand is too weak to bet, and checking is free."),
    "overplayed": line("Worse hands mostly fold to this, and better ones do not."),
    "bad_bluff": line("Your hand is weak, and the others will not fold often enough."),
    "too_large": line("So large a bet risks a lot to win a little, since only strong hands call it."),
    "larger_than_needed": line("A smaller bet does the same job, and risks less."),
    "charge_more": line("Your hand is strong enough to make the others pay more."),
    "too_small": line("A larger bet would make more hands fold."),
}

# Each habit's name, and what to do about it.
HABITS = {
    "too_many_hands": (
        line("You play too many hands."),
        line("Fold weak cards before the flop, most of all when many players are still to act."),
    ),
    "too_few_hands": (
        line("You fold too many good starting hands."),
        line("When nobody has raised, raise with your better cards, most of all from the last seats."),
    ),
    "limping": (
        line("You just call the big blind with hands that should raise."),
        line("If nobody has raised and your cards are worth playing, raise."),
    ),
    "folding_to_raises": (
        line("You fold too often to a raise."),
        line("Players raise with many hands. Stay in with your good ones."),
    ),
    "folding_to_bets": (
        line("You fold too often to a bet."),
        line("A call need not win every time. The smaller the bet, the more hands are worth a call."),
    ),
    "calling_with_weak_pairs": (
        line("You call too often with a pair, or better, that is probably beaten."),
        line("When the bets are large or keep coming, believe them and fold."),
    ),
    "chasing_draws": (
        line("You pay too much in the hope of a straight or a flush."),
        line(
            "The card that you need usually comes one time in five or less, so call only small bets for it."
        ),
    ),
    "calling_with_nothing": (
        line("You call with hands that have missed."),
        line("With no pair and little hope of a better hand, fold to a bet."),
    ),
    "missing_value": (
        line("You do not bet your good hands."),
        line("When you are probably ahead, bet or raise, so that worse hands pay you."),
    ),
    "missing_bluffs": (
        line("You pass up good chances to bluff."),
        line("Bet sometimes with a hand that can still improve, or when the others look weak."),
    ),
    "bluffing_too_much": (
        line("You bluff in bad spots."),
        line("Bluff less against several players, and against a player who has shown strength."),
    ),
    "overplaying": (
        line("You bet and raise with hands that are only fair."),
        line("Before you bet, ask which worse hand would call. If there is none, check or call."),
    ),
    "overbetting": (
        line("You bet too much."),
        line("Between a third of the pot and the whole pot is nearly always enough."),
    ),
    "underbetting": (
        line("You bet too little."),
        line("With a strong hand, bet at least half the pot."),
    ),
}

VERDICTS = {
    Verdict.BEST: line("verdict|Best"),
    Verdict.GOOD: line("verdict|Good"),
    Verdict.INACCURACY: line("verdict|Inaccuracy"),
    Verdict.MISTAKE: line("verdict|Mistake"),
    Verdict.BLUNDER: line("verdict|Blunder"),
}

_TO_DO = {
    "fold": line("advice|fold"),
    "check": line("advice|check"),
    "call": line("advice|call"),
    "bet": line("advice|bet {amount}"),
    "raise": line("advice|raise to {amount}"),
}
_WITH_NO_SIZE = {"bet": line("advice|bet"), "raise": line("advice|raise"), "all_in": line("advice|go all-in")}


def point_in_words(say: Words, point: str, reasoning: StrategyReasoning) -> str:
    needed = reasoning.needed or reasoning.pot_odds or 0
    return say(POINTS[point], equity=say.percent(reasoning.equity or 0), needed=say.percent(needed))


def to_do(say: Words, move: Option, opens: bool) -> str:
    """As in `raise to 12`. `opens` is whether a raise here is called a bet."""
    if not move.raise_to or move.action not in _TO_DO:  # under a game's own director a raise may have none
        return say(_WITH_NO_SIZE.get(move.action) or _TO_DO[move.action])
    return say(_TO_DO["bet" if opens else move.action], amount=say.number(move.raise_to))


def rounded(amount: float) -> float:
    """To as many figures as an estimate deserves."""
    return round(amount) if abs(amount) >= 10 else round(amount, 1) or round(amount, 2)


def figure(say: Words, amount: float) -> str:
    return say.number(rounded(amount), ",g" if abs(amount) < 10 else "")


def big_blinds(say: Words, amount: float) -> str:
    return say.counting(
        "{amount} big blind", "{amount} big blinds", rounded(amount), amount=figure(say, amount)
    )


def what_it_gains(say: Words, advice: Option, opens: bool, loss: float, prize_loss: float | None) -> str:
    amount = big_blinds(say, loss)
    if prize_loss and rounded(prize_loss):
        amount = say("{amount} in prize money", amount=figure(say, prize_loss))
    if advice.action == "fold":
        return say("Folding saves about {amount}.", amount=amount)
    return say("It is better to {move}, by about {amount}.", move=to_do(say, advice, opens), amount=amount)
