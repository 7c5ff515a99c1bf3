"""Every sentence that a shipped brain gives as its reason. A summary is made from a code and plain arguments.

It has whole sentences: the hand, if the arguments have `cards` and a `board`; any peeks; the code's reason;
a word on ties, with `splits`; and the move. `move` is a key of MOVES, percentages are whole numbers, and
`amount` is money.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from poker_ai.cards import CODES, parse_cards, short_card
from poker_ai.hands.reading import holding_phrase
from poker_ai.language import ENGLISH, Words, line
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning, reason

HOLDING = line("I have {holding}.")
PEEKS = {
    "seen": line("I have peeked at another hand, and seen {seen}."),
    "coming": line("I have peeked at the deck, and seen {coming}."),
}
SPLITS = line("That counts my share of a split pot.")
QUIRK = "quirk"  # a quirk's code is this, a full stop and its id

MOVES = {
    "fold": line("I fold."),
    "check": line("I check."),
    "call": line("I call."),
    "bet": line("I bet."),
    "raise": line("I raise."),
    "all_in": line("I go all-in."),
    "raise_to": line("I raise to {amount}."),
    "bet_amount": line("I bet {amount}."),
    "bet_little": line("I bet a little."),
    "bet_quarter": line("I bet a quarter of the pot."),
    "bet_third": line("I bet a third of the pot."),
    "bet_half": line("I bet half the pot."),
    "bet_two_thirds": line("I bet two thirds of the pot."),
    "bet_three_quarters": line("I bet three quarters of the pot."),
    "bet_pot": line("I bet the pot."),
    "bet_over_pot": line("I bet more than the pot."),
    "bet_twice": line("I bet twice the pot."),
    "bet_over_twice": line("I bet well over twice the pot."),
}

REASONS = {
    "failed": line("My strategy failed."),
    "scripted": line("This move was decided in advance, and not by the odds."),
    "quirk": line("This is a habit of mine, whatever the odds say."),
    "not_its_choice": line("This move is not my own choice. Its cost in big blinds is about {cost}."),
    "not_its_choice_but_close": line("This move is not my own choice, but it costs next to nothing."),
    # The personalities, before anybody has raised
    "open.worth_it": line("I have enough to raise from this seat."),
    "open.short": line("I have enough to play for stacks this short."),
    "open.limper": line("I would rather not let a limper in cheaply."),
    "open.habit": line("I like to take the lead."),
    "open.read": line("I can attack players who have been folding a lot."),
    "limp.cheap": line("I would like to see a cheap flop."),
    "limp.habit": line("I like to see a flop."),
    "limp.trap": line("I would like to hide a good hand."),
    "limp.free": line("I can see the flop for nothing."),
    "fold.seat": line("I do not have enough to play from this seat."),
    # Betting and raising
    "raise.far_ahead": line("I beat most of what calls here."),
    "raise.ahead": line("I win about {equity}% and want a bigger pot."),
    "raise.share": line("I win about {equity}%, more than my share against {rivals} players."),
    "raise.pays_off": line("I win about {equity}% against someone who hates to fold."),
    "raise.draw": line("I may win it now, and have {outs} outs if I am called."),
    "raise.small_draw": line("I have {outs} outs and would rather be betting."),
    "raise.pressure": line("I may win it now, and have chances if I am called."),
    "raise.thin": line("I win about {equity}% and would rather be betting."),
    "raise.committed": line("I would be in too deep to fold after a call."),
    "raise.grudge": line("I have a score to settle with this player."),
    "bluff.read": line("I am behind, but they have been folding a lot."),
    "bluff.habit": line("I like to put pressure on."),
    "bluff.nothing": line("I will seldom win unless they fold."),
    "bluff.better": line("I may get a better hand to fold."),
    # Calling
    "call.price": line("I win about {equity}% and need {needed}%."),
    "call.read": line("I win about {equity}% and need {needed}% against someone who does this so often."),
    "call.trap": line("I am far ahead and want to keep them in."),
    "call.any_hand": line("I am getting {to_one} to 1."),
    "call.improve": line("I could win much more if I improve."),
    "call.defend": line("I am probably behind, but I cannot fold every time."),
    "call.habit": line("I hate to fold."),
    "call.chase": line("I cannot resist a draw."),
    "call.tilt": line("I am too cross to fold."),
    "call.grudge": line("I will not be pushed around by this player again."),
    # Folding
    "fold.price": line("I win about {equity}% and need {needed}%."),
    "fold.more_to_come": line("I win about {equity}% and need {needed}% with betting still to come."),
    "fold.margin": line("I win about {equity}% and need {needed}% to pay off a bet like this."),
    "fold.awkward": line("I would have a hard time in the betting still to come."),
    "fold.better_hands": line("I would rather wait for a better hand to go on with."),
    "fold.close": line("It is a close choice."),
    "fold.read": line("I believe a player who seldom does this without a good hand."),
    "fold.habit": line("I would rather wait for something better."),
    # Playing for prizes
    "raise.prizes": line("I can lean on a player who has more prize money to lose."),
    "call.prizes": line("I win about {equity}% and need {needed}% with prizes at stake."),
    "fold.prizes": line("I win about {equity}% and need {needed}% with prizes at stake."),
    "fold.protect": line("I would be risking too much prize money."),
    # Checking
    "check.trap": line("I am far ahead and want to hide it."),
    "check.mixed": line("I often bet here, but not this time."),
    "check.habit": line("I like to be surer before I bet."),
    "check.passive": line("I am probably ahead, but am not keen to bet."),
    "check.no_bluff": line("I would rather not risk a bluff here."),
    "check.read": line("I will not bluff someone who hates to fold."),
    "check.free_card": line("I would welcome a free card."),
    "check.to_raiser": line("I leave the betting to the player who bet last."),
    "check.pot_control": line("I win about {equity}% and am content with this pot."),
    "check.showdown": line("I would like a cheap showdown."),
    "check.behind": line("I do not have enough to bet."),
    # `baseline` and the sparring partners
    "baseline.equity": line("I win about {equity}% of the time."),
    "baseline.price": line("I win about {equity}% of the time and need {needed}%."),
    "baseline.whim": line("I like to mix up my play."),
    "always_call": line("I never fold and never raise."),
    "always_raise": line("I raise whenever I may."),
    "random": line("I choose at random."),
    "equity_bot.equity": line("I win {equity}% against any cards."),
    "equity_bot.price": line("I win {equity}% against any cards and need {needed}%."),
}

# The reason of `baseline.tier`, by its `tier`.
TIERS = {
    "premium": line("This is a premium starting hand."),
    "strong": line("This is a strong starting hand."),
    "moderate": line("This is a moderate starting hand."),
    "weak": line("This is a weak starting hand."),
    "trash": line("This is a trash starting hand."),
}
_OUR_CODES = {"plain", "baseline.tier", *REASONS}

# The sentences that a voice may reword, keyed by their names in a voice's file.
PLAIN_MANNER = {
    "hand.have": HOLDING,
    **{f"move.{move}": text for move, text in MOVES.items()},
    **{
        code: text
        for code, text in REASONS.items()
        if "." in code and not code.startswith(("base", "equity"))
    },
}

# Gives a speaker's wording for a key of PLAIN_MANNER. None keeps the plain one, and "" omits it.
Manner = Callable[[str], str | None]


def sentence(code: str, args: Mapping[str, Any], say: Words = ENGLISH, manner: Manner | None = None) -> str:
    if manner is None:
        return _plain_sentence(code, say, **args)
    parts, values = _parts(code, say, **args)
    lines = [text if (own := manner(name)) is None else own for name, text in parts]
    return " ".join([say.voiced(text, values) for text in lines if text])


@lru_cache(maxsize=512, typed=True)
def _plain_sentence(code: str, say: Words, /, **args: Any) -> str:
    parts, values = _parts(code, say, **args)
    return " ".join([say.voiced(text, values) for _, text in parts])


def _parts(code: str, say: Words, /, **values: Any) -> tuple[list[tuple[str, str]], dict[str, Any]]:
    """The summary's sentences as (name in a voice, text), and the values of their placeholders."""
    parts = []
    if "cards" in values and "say" not in values:
        parts.append(("hand.have", HOLDING))
        values["holding"] = holding_phrase(values["cards"], values["board"], say)
    for name in [name for name in PEEKS if name in values]:
        parts.append((name, PEEKS[name]))
        values[name] = say.listing([short_card(card) for card in parse_cards(values[name])])
    if "say" in values:  # a quirk's own line is all of its reason
        return [*parts, ("say", "{say}")], {**values, "say": say.given(values["say"])}
    code = QUIRK if code.startswith(f"{QUIRK}.") else code
    if why := TIERS[values["tier"]] if code == "baseline.tier" else REASONS.get(code):
        parts.append((code, why))
    if values.get("splits"):
        parts.append(("splits", SPLITS))
    for name in values.keys() & {"amount", "cost"}:
        values[name] = say.number(values[name], ",")
    return [*parts, (f"move.{values['move']}", MOVES[values["move"]])], values


def retold(reasoning: StrategyReasoning, say: Words, manner: Manner | None = None) -> StrategyReasoning:
    """Reword the reasoning in a language and an NPC's voice. A plug-in's own summary gets no voice."""
    code, args = reasoning.code or "", reasoning.args or {}
    try:
        is_known = code in _OUR_CODES or code.startswith(f"{QUIRK}.")
        ours = is_known and reasoning.summary == sentence(code, args)
    except (LookupError, TypeError, ValueError):  # a plug-in may use our code with arguments of its own
        ours = False
    summary = sentence(code, args, say, manner) if ours else say.given(reasoning.summary)
    holding = reasoning.holding and say.given(reasoning.holding)
    if ours and holding and "cards" in args:
        holding = holding_phrase(str(args["cards"]), str(args["board"]), say)
    return reasoning.model_copy(update={"summary": summary, "holding": holding})


def about_cards(context: NpcContext) -> dict[str, str]:
    """The arguments from which a holding is named, in any language."""
    seen = {"cards": context.hole_cards, "board": context.community_cards}
    return {name: " ".join([CODES[card] for card in parse_cards(cards)]) for name, cards in seen.items()}


def about_peeks(context: NpcContext) -> dict[str, str]:
    """The arguments from which the cards that the NPC has peeked at are named."""
    known = context.known
    if known is None:
        return {}
    peeks = {"seen": [card for cards in known.hands.values() for card in cards], "coming": known.board}
    return {
        name: " ".join([CODES[card] for card in parse_cards(cards)]) for name, cards in peeks.items() if cards
    }


def percent(share: float) -> int:
    return round(100 * share)


def reason_for(
    hole_cards: Sequence[str], code: str, args: dict[str, Any], **figures: Any
) -> StrategyReasoning:
    return reason(hole_cards, sentence(code, args), code=code, args=args, **figures)
