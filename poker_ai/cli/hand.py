"""`poker-ai hand`: what a hand is, its draws and its outs."""

from math import comb
from typing import Annotated

import typer

from poker_ai.cards import DECK_SIZE, parse_cards, short_card, short_hand
from poker_ai.cli._output import console, print_json
from poker_ai.hands import classify_starting_hand, evaluate_hand, read_hand


def command(
    cards: Annotated[list[str], typer.Argument(help="Two hole cards, like AsKs.")],
    board: Annotated[str, typer.Option(help="Three to five community cards, like Qs7h2s.")] = "",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Say what a hand is, its draws and its outs, as a player would."""
    reading = read_hand(" ".join(cards), board)
    hole, shared = parse_cards(" ".join(cards)), parse_cards(board)
    best = evaluate_hand(hole + shared) if shared else None
    tier = classify_starting_hand(hole)
    if as_json:
        print_json(
            {
                "holeCards": [card.deck_id for card in hole],
                "board": [card.deck_id for card in shared],
                "tier": tier,
                "rank": reading.rank.name.lower(),
                "made": reading.made,
                "phrase": reading.phrase,
                "description": best.description if best else None,
                "draws": reading.draws,
                "outs": reading.outs,
                "outCards": [card.deck_id for card in reading.out_cards],
            }
        )
        return

    out = console()
    if best is None:
        out.print(f"{short_hand(hole)}: {reading.phrase}, a {tier} starting hand.")
        return
    made = "playing the board" if reading.made == "playing_the_board" else reading.made_phrase
    out.print(f"{short_hand(hole)} on {short_hand(shared)}: {made}.")
    out.print(f"Best five: {' '.join(map(short_card, best.cards))} ({best.description})")
    if len(shared) < 5:
        out.print(f"Draws: {' and '.join(reading.draw_phrases) or 'none'}")
    if reading.outs:
        unseen, to_come = DECK_SIZE - 2 - len(shared), 5 - len(shared)
        chance = 1 - comb(unseen - reading.outs, to_come) / comb(unseen, to_come)
        out.print(f"{reading.outs} outs: {' '.join(map(short_card, reading.out_cards))}")
        out.print(f"One comes by the river {chance:.0%} of the time.")
