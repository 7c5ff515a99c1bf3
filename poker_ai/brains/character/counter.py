"""Counting what the players do in one hand. An NPC's memory and a tracker's figures both come from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from poker_ai.hands import classify_starting_hand, evaluate_hand, read_hand
from poker_ai.protocol.habits import FOLDS, OPENINGS, RAISES, STAYS, light_tally, opening_of, size_of
from poker_ai.table import BOARD_SIZES, STREETS, ActionType

BIG_BET = 1.4  # pots
BIG_RAISE = 4.0  # before the flop the pot is small, and an ordinary raise is larger than it
GOOD_DRAW = 8  # outs

_LITTLE = ("high_card", "playing_the_board", "underpair", "bottom_pair")
_CHOICES = {ActionType.FOLD: FOLDS, ActionType.CHECK: STAYS, ActionType.CALL: STAYS}
_STREET_OF = {
    opening: street for street, name in enumerate(STREETS) for opening in OPENINGS if opening.startswith(name)
}
_FACING_A_BET = (ActionType.FOLD, ActionType.CALL)


@dataclass(slots=True)
class HandCounter:
    street: int = 0
    board: list[str] = field(default_factory=list)
    pot: float = 0.0
    raises: int = 0  # on this street
    big: bool = False  # whether the last raise on this street was a big one
    aggressor: str | None = None  # who bet last after the flop
    choices: list[tuple[str, str, int]] = field(default_factory=list)  # player, spot, and what he did
    facts: list[tuple[str, str, bool]] = field(default_factory=list)  # player, tally, and whether he did
    shown: dict[str, list[str]] = field(default_factory=dict)
    forced: float = 0.0  # the pot before the first choice
    wagers: list[tuple[str, str, int]] = field(default_factory=list)  # player, opening, and 0 or 1 + its size

    def see_street(self, street: int, cards: Sequence[str] = ()) -> None:
        self.street, self.board, self.raises, self.big = street, list(cards), 0, False

    def see_cards(self, player_id: str, cards: Sequence[str]) -> None:
        if any(id == player_id and wagered for id, _, wagered in self.wagers):
            self.shown[player_id] = list(cards)

    def see_action(self, player_id: str, action: ActionType, paid: float) -> None:
        choice, facing_bet = _CHOICES.get(action, RAISES), action in _FACING_A_BET
        if not self.street:
            spot = "big_raise" if self.big else ("unraised", "raised", "reraised")[min(self.raises, 2)]
            self.facts += ((player_id, "entered", choice == RAISES or (facing_bet and choice == STAYS)),)
            self.facts += ((player_id, "raised", choice == RAISES),)
        elif self.raises > 1:
            spot = "raise"
        else:
            spot = ("big_bet" if self.big else "bet") if self.raises or facing_bet else "unbet"
        if not self.choices:
            self.forced = self.pot
        self.choices.append((player_id, spot, choice))
        wagered = 1 + size_of(self.street, self.raises, self.pot, paid) if choice == RAISES else 0
        self.wagers.append((player_id, opening_of(self.street, self.raises, self.pot, self.forced), wagered))
        if choice == RAISES:
            self.big = paid > (BIG_BET if self.street else BIG_RAISE) * self.pot > 0
            self.facts.append((player_id, "bet_big" if self.street else "raised_big", self.big))
            self.raises += 1
            if self.street:
                self.aggressor = player_id
        self.pot += paid

    def folded_to(self, player_id: str) -> list[str]:
        """Those who gave up the pot to his last wager, if nobody called it."""
        for at in reversed(range(len(self.choices))):
            id, _, choice = self.choices[at]
            if choice != FOLDS:
                return [id for id, _, _ in self.choices[at + 1 :]] * (id == player_id and choice == RAISES)
        return []

    def tallies(self) -> dict[tuple[str, str], bool]:
        """By player and tally, whether he did it at any time in the hand."""
        once: dict[tuple[str, str], bool] = {}
        for player_id, tally, did in self.facts:
            once[player_id, tally] = did or once.get((player_id, tally), False)
        for player_id, cards in self.shown.items():
            if len(self.board) == 5:
                once |= {(player_id, tally): did for tally, did in self.lessons(player_id, cards).items()}
        return once

    def lessons(self, player_id: str, cards: list[str]) -> dict[str, bool]:
        """The tallies that a player's cards settle."""
        lessons: dict[str, bool] = {}
        if set(cards) & set(self.board):
            return lessons
        if player_id == self.aggressor and len(self.board) == 5:
            lessons["bluffed"] = evaluate_hand(cards + self.board).rank == evaluate_hand(self.board).rank
        elif player_id == self.aggressor:
            lessons["bluffed"] = read_hand(cards, self.board).made == "high_card"
        for id, opening, wagered in self.wagers:
            if wagered and id == player_id:
                board = self.board[: BOARD_SIZES[_STREET_OF[opening]]]
                lessons[light_tally(opening, wagered - 1)] = _is_light(cards, board)
        return lessons


def is_a_bluff(cards: Sequence[str], board: Sequence[str]) -> bool:
    """Whether a table would call a wager with these cards one."""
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
