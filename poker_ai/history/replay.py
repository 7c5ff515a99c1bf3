"""Playing a recorded hand on our table."""

from fractions import Fraction

from poker_ai.cards import CODES
from poker_ai.errors import IllegalAction
from poker_ai.hands import hand_strength
from poker_ai.history.actions import HistoryAction, format_action, unplayable
from poker_ai.history.amounts import format_amount
from poker_ai.history.record import HandHistory
from poker_ai.table import BOARD_SIZES, MAX_SEATS, STREETS, ActionType, Hand, Player, Pot

# Strengths for a showdown. A hand that is not known loses to any that is, and beats any that was mucked.
UNKNOWN = -1
FIRST_MUCKED = UNKNOWN - MAX_SEATS

_Shortfall = tuple[
    Player, int | Fraction, int | Fraction
]  # a player, his recorded stack, how far short it is


def replay_history(history: HandHistory) -> "Replay":
    """Play a recorded hand on our table, as far as the record goes.

    Args:
        history: The hand to play.

    Returns:
        The replay after its last action, with the pots paid if the hand reached its end.

    Raises:
        HistoryError: The record has an action that the rules forbid.
    """
    replay = Replay(history)
    for action in history.actions:
        replay.play(action)
    replay.finish()
    return replay


class Replay:
    """A recorded hand being played on our table, one action at a time.

    `replay_history` plays a whole hand. To step through one, call `play` with each action, and then `finish`.

    Args:
        history: The hand to play. Its forced bets are posted at once.

    Attributes:
        history: The recorded hand.
        hand: The state of the betting, with its `players`, `pot` and `actor`.
        board: The board so far, as integers. A card that is not known is None.
        pots: The pots with their winners, once they are paid. It stays None if the record stops in mid-hand.
        won: The chips that each winner took from the pots, by id.
    """

    def __init__(self, history: HandHistory) -> None:
        self.history = history
        stacks = dict(zip(history.ids, history.starting_stacks, strict=True))
        self.hand = Hand(history.limits, stacks, history.forced, history.opener)
        self.board: list[int | None] = []
        self.pots: list[Pot] | None = None
        self.won: dict[str, int] = {}
        self._holes: list[list[int]] = [[] for _ in stacks]
        self._dealt = [0] * len(stacks)
        self._mucked: list[int] = []  # in order, since the last to muck a side pot had already won it
        self._seen: set[int] = set()
        self._played = 0

    @property
    def finished(self) -> bool:
        """Whether the pots have been paid."""
        return self.pots is not None

    @property
    def stacks(self) -> list[int]:
        """The chips that each player has now, in the history's order of players."""
        return [player.stack for player in self.hand.players]

    def play(self, action: HistoryAction) -> None:
        """Make the history's next action. Call `finish` after the last.

        Args:
            action: The next item of `history.actions`.

        Raises:
            HistoryError: The rules forbid the action.
        """
        self._played += 1
        try:
            self._apply(action)
        except IllegalAction as refusal:
            line = format_action(action, self.history.decimals)
            raise unplayable(self.history.where, self._played, line, refusal) from None

    def finish(self) -> None:
        """Pay the pots if the hand has reached its end, and otherwise do nothing."""
        hand = self.hand
        contested = hand.live - len(self._mucked) > 1
        if not hand.betting_is_over or (contested and len(self.board) < BOARD_SIZES[-1]):
            return
        while hand.has_next_street:
            hand.next_street()
        hand.collect_bets()
        before = self.stacks
        self.pots = hand.settle(
            {
                player.id: self._strength(place)
                for place, player in enumerate(hand.players)
                if not player.folded
            }
        )
        self.won = {p.id: p.stack - had for p, had in zip(hand.players, before, strict=True) if p.stack > had}

    def difference(self) -> str | None:
        """Compare the record's finishing stacks with the replay's, allowing for rake.

        Returns:
            A description of the mismatch, or None if the stacks agree or none are recorded.
        """
        history = self.history
        if history.finishing_stacks is None:
            return None
        rows: list[_Shortfall] = [
            (player, recorded, player.stack - recorded)
            for player, recorded in zip(self.hand.players, history.finishing_stacks, strict=True)
            if recorded is not None
        ]
        rake = (history.rake or self._rake_in_winnings(rows)) if self.finished else 0
        # An odd pot may be recorded in half chips, and a winner pays rake out of what he won.
        fits = all(
            -1 <= 2 * short <= 1 + 2 * min(rake, self.won.get(player.id, 0)) for player, _, short in rows
        )
        missing = sum([short for _, _, short in rows if short], Fraction())
        if fits and (-1 <= 2 * (missing - rake) <= 1 or len(rows) < len(self.hand.players)):
            return None

        def money(chips: int | Fraction) -> str:
            return format_amount(chips, history.decimals)

        stacks = "; ".join(
            f"{player.id} has {money(player.stack)}, not the recorded {money(recorded)}"
            for player, recorded, short in rows
            if short
        )
        if not self.finished:
            return f"the actions stop in mid-hand, where {stacks}."
        if rake:
            return (
                f"{stacks or 'nobody pays the rake'}. Winners alone should be short, by {money(rake)} in all."
            )
        unrecorded_rake = all(short == 0 or (short > 0 and p.id in self.won) for p, _, short in rows)
        return f"{stacks}." + (f" If that is rake, add _rake = {money(missing)}." if unrecorded_rake else "")

    def _rake_in_winnings(self, rows: list[_Shortfall]) -> int | Fraction:
        """Return the rake: the winners' shortfalls, where the record's `winnings` confirm them.

        Some sites count an uncalled bet as part of `winnings`.
        """
        collected = dict(zip(self.history.ids, self.history.winnings or (), strict=False))
        return sum(
            short
            for player, _, short in rows
            if short > 0
            and collected.get(player.id)
            and collected[player.id] + short - self.won.get(player.id, 0)
            in (0, self.hand.returned.get(player.id))
        )

    def _apply(self, action: HistoryAction) -> None:
        if action.place >= len(self._dealt):
            raise IllegalAction(f"there are only {len(self._dealt)} players.")
        match action.verb:
            case "f" | "cc" | "cbr":
                self._choose(action)
            case "dh":
                self._dealt[action.place] += len(action.cards)
                if self._dealt[action.place] > 2:
                    raise IllegalAction("a hold'em player is dealt two cards.")
                self._holes[action.place] += [self._take(card) for card in action.cards if card is not None]
            case "db":
                for card in action.cards:
                    self._deal_board(card)
            case "sm":
                self._show(action)
            case "muck":
                self._muck(action.place)

    def _choose(self, action: HistoryAction) -> None:
        hand = self.hand
        player = hand.players[action.place]
        if hand.actor is None:
            # Some dealers ask the last player with chips to check, though nobody is left to bet against.
            alone = not any(other.stack for other in hand.players if other is not player and not other.folded)
            if action.verb == "cc" and alone and player.stack and not player.folded and hand.live > 1:
                return
            more = hand.has_next_street and not hand.betting_is_over
            raise IllegalAction(
                f"the {STREETS[hand.street + 1]} is next." if more else "the betting is over."
            )
        if len(self.board) < BOARD_SIZES[hand.street]:
            raise IllegalAction(f"the flop has three cards, not {len(self.board)}.")
        if hand.actor is not player:
            raise IllegalAction(f"it is p{hand.place + 1}'s turn.")
        if action.verb == "f":
            hand.act(ActionType.FOLD)
        elif action.verb == "cc":
            hand.act(ActionType.CALL if hand.options.cost_to_call else ActionType.CHECK)
        else:
            _, _, least, most = hand.options
            # Checked here, as the table's error would count in chips, not the file's money.
            if least and most and not least <= action.raise_to <= most:
                asked, low, high = (
                    format_amount(n, self.history.decimals) for n in (action.raise_to, least, most)
                )
                raise IllegalAction(
                    f"{player.id} cannot raise to {asked}: the least is {low} and the most is {high}."
                )
            hand.act(ActionType.RAISE, action.raise_to)

    def _deal_board(self, card: int | None) -> None:
        hand = self.hand
        if len(self.board) == BOARD_SIZES[-1]:
            raise IllegalAction("the board has its five cards.")
        if len(self.board) == BOARD_SIZES[hand.street]:
            if hand.actor is not None:
                raise IllegalAction(f"p{hand.place + 1} is still to act.")
            if hand.live < 2:
                raise IllegalAction("the hand is over: all but one have folded.")
            hand.next_street()
        self.board.append(None if card is None else self._take(card))

    def _show(self, action: HistoryAction) -> None:
        hole = self._holes[action.place]
        new = [card for card in action.cards if card is not None and card not in hole]
        if len(action.cards) > 2:
            raise IllegalAction("a hold'em player has two cards.")
        if len(hole) + len(new) > 2:
            raise IllegalAction(f"p{action.place + 1} holds {''.join(CODES[card] for card in hole)}.")
        hole += map(self._take, new)

    def _muck(self, place: int) -> None:
        hand = self.hand
        if hand.players[place].folded or place in self._mucked:
            return
        if not hand.betting_is_over:
            raise IllegalAction("cards are mucked at the showdown. Until then a player folds, with f.")
        self._mucked.append(place)

    def _take(self, card: int) -> int:
        if card in self._seen:
            raise IllegalAction(f"{CODES[card]} has been dealt already.")
        self._seen.add(card)
        return card

    def _strength(self, place: int) -> int:
        if place in self._mucked:
            return FIRST_MUCKED + self._mucked.index(place)
        cards = self._holes[place] + [card for card in self.board if card is not None]
        return hand_strength(cards) if len(cards) == 7 else UNKNOWN
