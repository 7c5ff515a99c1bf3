"""What a hand was worth to each player, with the luck of an all-in's runout taken out."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from poker_ai.cards import parse_cards
from poker_ai.game.director.state import HandInPlay
from poker_ai.odds.draws import mean_shares, runout_draws, strengths_with
from poker_ai.table import BOARD_SIZES
from poker_ai.table.pots import build_pots

PARTS = 1_000_000  # of a chip. Results are whole numbers of these, so they add up exactly in any order


def winnings(play: HandInPlay, undealt: Sequence[int] | None) -> dict[str, int]:
    """Each player's gain from a finished hand, in `PARTS` of a chip. They sum to zero.

    `undealt` is the shuffled rest of the deck, after the hole cards. With it, an all-in before the river is
    paid by its equity in each pot: exactly after the flop, and before it by a sample that has no bias.
    """
    hand, stacks = play.hand, play.positions.stacks
    face_up = BOARD_SIZES[hand.history[-1].street if hand.history else 0]
    if undealt is None or hand.live < 2 or face_up == BOARD_SIZES[-1]:
        return {player.id: (player.stack - stacks[player.id]) * PARTS for player in hand.players}

    board = parse_cards(play.deal.board[:face_up])
    deck = np.array([card for card in undealt if card not in board], np.uint8)
    runouts = deck[runout_draws(len(deck), BOARD_SIZES[-1] - face_up)]
    strengths = {
        id: strengths_with([*parse_cards(hole), *board], runouts) for id, hole in play.live_hands.items()
    }
    gains = {player.id: -player.paid * PARTS for player in hand.players}
    for pot in build_pots(
        [replace(player, stack=stacks[player.id] - player.paid) for player in hand.players]
    ):
        shares = mean_shares([strengths[id] for id in pot.player_ids])
        paid = [round(share * pot.amount * PARTS) for share in shares]
        paid[0] += pot.amount * PARTS - sum(paid)
        for id, parts in zip(pot.player_ids, paid, strict=True):
            gains[id] += parts
    return gains
