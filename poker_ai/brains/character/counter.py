"""Counting what the players did in one hand, for an NPC's memory."""

from collections.abc import Sequence
from typing import NamedTuple

from poker_ai.hands import classify_starting_hand, evaluate_hand, read_hand
from poker_ai.protocol.habits import FOLDS, RAISES, STAYS, light_tally, opening_of, size_of
from poker_ai.table import ActionType
from poker_ai.tracking import TrackedHand

BIG_BET = 1.4  # pots: a larger bet after the flop is big
BIG_RAISE = 4.0  # pots, before the flop, where even an ordinary raise is larger than the pot
GOOD_DRAW = 8  # outs

_LITTLE = ("high_card", "playing_the_board", "underpair", "bottom_pair")
_CHOICES = {"fold": FOLDS, "stay": STAYS, "wager": RAISES}
_PREFLOP_SPOTS = ("unraised", "raised", "reraised")
_CHECK = ActionType.CHECK


class HandCounts(NamedTuple):
    """One player's part in a hand, under the names that `Habits` uses."""

    choices: list[tuple[str, int]]  # for each decision: the kind of spot, and FOLDS, STAYS or RAISES
    # For each chance to bet or raise: the kind of spot, and 1 + the size class (0 if he did not).
    wagers: list[tuple[str, int]]
    tallies: dict[str, bool]  # whether he did each thing at any time in the hand


def count_choices(hand: TrackedHand) -> dict[str, HandCounts]:
    """The counts of each player who made a choice."""
    counts: dict[str, HandCounts] = {}
    forced = hand.moves[0].pot if hand.moves else 0
    this_street, raises, facing_big = 0, 0, False
    for id, street, action, kind, paid, _, pot, _, _ in hand.moves:
        if street != this_street:
            this_street, raises, facing_big = street, 0, False
        choices, wagers, tallies = counts.get(id) or counts.setdefault(id, HandCounts([], [], {}))
        choice = _CHOICES[kind]
        if not street:
            spot = "big_raise" if facing_big else _PREFLOP_SPOTS[min(raises, 2)]
            tallies["entered"] = tallies.get("entered") or (choice != FOLDS and action is not _CHECK)
            tallies["raised"] = tallies.get("raised") or choice == RAISES
        elif raises > 1:
            spot = "raise"
        elif raises or (choice != RAISES and action is not _CHECK):
            spot = "big_bet" if facing_big else "bet"
        else:
            spot = "unbet"
        choices.append((spot, choice))
        wagered = 1 + size_of(street, raises, pot, paid) if choice == RAISES else 0
        wagers.append((opening_of(street, raises, pot, forced), wagered))
        if wagered:
            raises, facing_big = raises + 1, paid > (BIG_BET if street else BIG_RAISE) * pot > 0
            tally = "bet_big" if street else "raised_big"
            tallies[tally] = tallies.get(tally) or facing_big
    if len(hand.board) == 5:
        for id, cards in hand.shown.items():
            if id in counts:
                counts[id].tallies.update(settled_by(hand, id, cards))
    return counts


def settled_by(hand: TrackedHand, player_id: str, cards: list[str]) -> dict[str, bool]:
    """The tallies that a player's shown cards decide: whether he bluffed, and which bets were light."""
    tallies: dict[str, bool] = {}
    board, last = hand.board, hand.last_wager
    if last is None or set(cards) & set(board):
        return tallies
    if last.player_id == player_id and last.street and len(board) == 5:
        tallies["bluffed"] = evaluate_hand(cards + board).rank == evaluate_hand(board).rank
    elif last.player_id == player_id and last.street:
        tallies["bluffed"] = read_hand(cards, board).made == "high_card"
    for at, move in enumerate(hand.moves):
        if move.kind == "wager" and move.player_id == player_id:
            raises = hand.wagers_before(at)
            opening = opening_of(move.street, raises, move.pot, hand.moves[0].pot)
            size = size_of(move.street, raises, move.pot, move.paid)
            tallies[light_tally(opening, size)] = _is_light(cards, board[: move.cards])
    return tallies


def is_a_bluff(cards: Sequence[str], board: Sequence[str]) -> bool:
    """Whether players would call a bet or raise with these cards a bluff."""
    if not board:
        return classify_starting_hand(cards) in ("weak", "trash") and read_hand(cards).made == "high_card"
    if set(cards) & set(board):
        return False
    made = read_hand(cards, board).made
    return made in ("high_card", "playing_the_board") or (made == "underpair" and len(board) == 5)


def _is_light(cards: list[str], board: list[str]) -> bool:
    if not board:
        return classify_starting_hand(cards) not in ("premium", "strong")
    hand = read_hand(cards, board)
    return hand.made in _LITTLE and hand.outs < GOOD_DRAW
