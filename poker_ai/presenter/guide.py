"""The rules and the ranks of hands, for a player who is new to the game."""

from poker_ai.cards import parse_cards, short_hand
from poker_ai.language import Words, line
from poker_ai.presenter.sheets import Entry, Sheet

RULES = {
    line("The aim"): line(
        "You get two cards of your own, and five more are dealt face up for everyone to share. "
        "The best five-card hand wins the pot, unless all the others fold first."
    ),
    line("The blinds"): line(
        "Before the deal, the two players after the dealer's button (D) must bet the small blind and the big "
        "blind. The button moves on after each hand."
    ),
    line("Four rounds of betting"): line(
        "There is one round after the deal. The others follow the flop (the first three shared cards), "
        "the turn (the fourth) and the river (the fifth)."
    ),
    line("Your moves"): line(
        "Check to stay in for nothing, if nobody has bet. Call to match a bet. "
        "Bet or raise to make the others pay more. Fold to give up the hand. "
        "If you put in all your chips you are all-in, and can win only as much from each player."
    ),
    line("Ties"): line(
        "Between hands of one kind, the higher cards win. If those are the same, the best other card, "
        "called the kicker, decides. Equal hands split the pot."
    ),
}
RANKS = {  # the best first
    line("Straight flush: five in a row, of one suit"): "9h 8h 7h 6h 5h",
    line("Four of a kind"): "Qs Qh Qd Qc 4s",
    line("Full house: three of a kind and a pair"): "Js Jh Jd 8c 8s",
    line("Flush: five of one suit"): "Kd Td 7d 4d 2d",
    line("Straight: five in a row"): "Ts 9h 8d 7c 6s",
    line("Three of a kind"): "7s 7h 7d Kc 2s",
    line("Two pair"): "As Ah 5d 5c 9s",
    line("One pair"): "Ts Th Ad 6c 3s",
    line("High card: none of the above"): "Ks Jh 8d 5c 2s",
}


def _without_line_breaks(cards: str) -> str:
    """Format cards with no-break spaces, so that a hand stays on one line."""
    return "\N{NO-BREAK SPACE}".join(short_hand([card]) for card in parse_cards(cards))


def guide_sheet(say: Words) -> Sheet:
    ranks = [f"{say(name)} · {_without_line_breaks(cards)}" for name, cards in RANKS.items()]
    rules = [Entry(kind="total", heading=say(title), lines=[say(text)]) for title, text in RULES.items()]
    hands = Entry(kind="total", heading=say("The hands, from best to worst"), lines=ranks)
    return Sheet(title=say("How to play"), entries=[hands, *rules])
