"""What a hand was worth to each player, with the luck of an all-in's runout taken out."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from poker_ai.cards import parse_cards
from poker_ai.game.director.state import HandInPlay
from poker_ai.odds import icm
from poker_ai.odds.draws import mean_shares, runout_draws, strengths_with
from poker_ai.table import BOARD_SIZES
from poker_ai.table.pots import Pot, award, build_pots

PARTS = 1_000_000  # of a chip. Results are whole numbers of these, so they add up exactly in any order


def winnings(play: HandInPlay, undealt: Sequence[int] | None) -> dict[str, int]:
    """Each player's gain from a finished hand, in `PARTS` of a chip. They sum to zero.

    `undealt` is the shuffled rest of the deck, after the hole cards. With it, an all-in before the river is
    paid by its equity in each pot: exactly after the flop, and before it by a sample that has no bias.
    """
    hand, stacks = play.hand, play.positions.stacks
    strengths = None if undealt is None else _on_each_runout(play, undealt)
    if strengths is None:
        return {player.id: (player.stack - stacks[player.id]) * PARTS for player in hand.players}
    gains = {player.id: -player.paid * PARTS for player in hand.players}
    for pot in pots_before_payout(play):
        shares = mean_shares([strengths[id] for id in pot.player_ids])
        paid = [round(share * pot.amount * PARTS) for share in shares]
        paid[0] += pot.amount * PARTS - sum(paid)
        for id, parts in zip(pot.player_ids, paid, strict=True):
            gains[id] += parts
    return gains


def luck_in_prizes(play: HandInPlay, undealt: Sequence[int]) -> dict[str, float]:
    """How much more prize equity an all-in's runout left each player with than he could expect.

    Its mean is 0 however wrong the model of prize equity is, so taking it off a result adds no bias.
    """
    strengths, before = _on_each_runout(play, undealt), play.positions.stacks
    if strengths is None:
        return {}
    table, pots = np.array(list(strengths.values())), pots_before_payout(play)
    orders, times = np.unique((table[:, None] > table[None]).sum(axis=1).T, axis=0, return_counts=True)
    luck = _prize_equity(play, {player.id: player.stack for player in play.hand.players})
    for order, chance in zip(orders.tolist(), times / times.sum(), strict=True):
        stacks = Counter({player.id: before[player.id] - player.paid for player in play.hand.players})
        for pot in pots:
            stacks.update(award(pot, dict(zip(strengths, order, strict=True))))
        luck -= chance * _prize_equity(play, stacks)
    return dict(zip(before, luck.tolist(), strict=True))


def _prize_equity(play: HandInPlay, stacks: Mapping[str, int]) -> NDArray[np.float64]:
    return np.array(icm([stacks[id] for id in play.positions.stacks], play.payouts))


def _on_each_runout(play: HandInPlay, undealt: Sequence[int]) -> dict[str, NDArray[np.int32]] | None:
    """The live hands' strengths, if the betting ended with cards to come."""
    hand = play.hand
    face_up = BOARD_SIZES[hand.history[-1].street if hand.history else 0]
    if hand.live < 2 or face_up == BOARD_SIZES[-1]:
        return None
    board = parse_cards(play.deal.board[:face_up])
    deck = np.array([card for card in undealt if card not in board], np.uint8)
    runouts = deck[runout_draws(len(deck), BOARD_SIZES[-1] - face_up)]
    return {id: strengths_with([*parse_cards(hole), *board], runouts) for id, hole in play.live_hands.items()}


def pots_before_payout(play: HandInPlay) -> list[Pot]:
    stacks = play.positions.stacks
    return build_pots(
        [replace(player, stack=stacks[player.id] - player.paid) for player in play.hand.players]
    )
