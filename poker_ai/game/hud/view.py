"""What a HUD shows, as data that is ready to draw."""

from typing import Annotated, Literal

from pydantic import PrivateAttr

from poker_ai.language import ENGLISH, Words
from poker_ai.models import OMITTED_IF_NONE, Count, Model, Seconds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.events import Step, TurnAction
from poker_ai.protocol.fields import (
    Action,
    Amount,
    Amounts,
    AnyStreet,
    BoardCards,
    Name,
    PlayerId,
    Token,
    UpToFiveCards,
    UpToTwoCards,
)
from poker_ai.protocol.reasoning import StrategyReasoning


def format_chips(amount: float) -> str:
    """Format chips as `1,250`, with decimals only for a fractional amount."""
    return ENGLISH.number(amount)


class HudSeat(Model):
    """One player, as a HUD shows them. `cards`, `holding` and `reasoning` are empty while they are secret."""

    id: PlayerId
    name: str
    """The name to display. It is safe to print: it holds no terminal control codes."""
    stack: Amount | None = None
    """The chips not yet bet, or None until an event has reported them."""
    bet: Amount = 0
    """The chips bet on this street."""
    in_hand: bool = True
    """Whether the player was dealt in, and has not folded or mucked."""
    folded: bool = False
    all_in: bool = False
    cards: UpToFiveCards = []
    """The hole cards as deck ids, if the viewer may see them."""
    shown: bool = False
    """Whether the cards are face up for the whole table."""
    holding: str | None = None
    """The hand in words, such as "top pair, king kicker"."""
    best_cards: UpToFiveCards = []
    """The best five cards, at a showdown."""
    last_action: str | None = None
    """The label of the player's latest move on this street, such as "raise to 6"."""
    mood: str = "calm"
    """The mood as a key, such as `calm` or `tilted`. Display `mood_label`."""
    tell: str | None = None
    """The tell given with the latest move, as a key. It stays until the seat's next turn."""
    reasoning: StrategyReasoning | None = None
    """The reasoning for the NPC's latest decision in this hand."""
    won: Amount = 0
    """The player's share of this hand's pots."""
    began_with: Amount | None = None
    """The stack at the start of this hand, if it is known."""
    net: int | float = 0
    """Chips won minus chips lost, over every hand that the HUD has seen."""
    mucked: bool = False
    """Whether the player gave up at the showdown without showing."""
    sitting_out: bool = False
    left_out: bool = False
    """Whether the player has chips but was not dealt in."""
    place: Count | None = None
    """The finishing place, once the player has busted or the match is over."""
    prize: Amount = 0
    """The prize won for that place."""
    mood_label: str = "calm"
    """`mood` in the world's language."""
    tell_label: str | None = None
    """`tell` in the world's language."""
    returned: Amount = 0
    """The part of the player's bet that nobody called, once the hand is over."""
    peeked: UpToTwoCards = []
    """The cards of this player that the viewer has peeked at."""


class HudButton(Model):
    """A legal move that a HUD offers as a button."""

    action: Action
    label: str
    """The text to draw, in the world's language."""
    player_id: PlayerId
    """The seat that would make the move."""
    turn_id: Token | None = None
    """The turn that the button belongs to."""
    cost: Amount = 0
    """For a call, the chips that it costs."""
    min_raise_to: Amount | None = None
    """For a bet or a raise, the smallest legal total."""
    max_raise_to: Amount | None = None
    """For a bet or a raise, the largest legal total."""
    word: Annotated[Name | None, OMITTED_IF_NONE] = None
    """The action as a game's own director spelt it in the menu."""

    def press(self, raise_to: float | None = None) -> TurnAction:
        """Make the event that plays this move. Nothing happens until you emit it.

        Args:
            raise_to: For a bet or a raise, the total to raise to. None means the minimum.

        Returns:
            The `TurnAction` to emit. It names its turn, so emitting it twice makes only one move.
        """
        return TurnAction(
            player_id=self.player_id,
            action=self.action,
            raise_to=raise_to,
            turn_id=self.turn_id,
            word=self.word,
        )


class HudAction(Model):
    """A move made in this hand, as an entry in a HUD's log."""

    player_id: PlayerId
    name: str
    """The player's name, safe to print."""
    street: AnyStreet
    action: Action
    """The move. A raise that opened a street's betting is given as `bet`."""
    amount: Amount = 0
    """The chips that a call paid, or the total of a bet or raise."""
    all_in: bool = False
    label: str
    """The move in the world's language, such as "raise to 6"."""
    tell: str | None = None
    """The key of the tell that came with the move, if any."""
    timed_out: bool = False
    """Whether the move was made because the turn clock ran out."""


class HudLine(Model):
    """A line of table talk. `moves` and `street` place it among the hand's moves in a log."""

    player_id: PlayerId
    name: str
    """The speaker's name, safe to print."""
    text: str
    """What was said, safe to print."""
    moves: Count
    """How many of this hand's moves came before the line."""
    street: AnyStreet
    after_hand: bool
    """Whether it was said while no hand was in play."""


class HudAside(Model):
    """A house rule or a peek, in words. `moves` and `street` place it among the hand's moves in a log."""

    text: str
    moves: Count
    """How many of this hand's moves came before it."""
    street: AnyStreet


class HudPot(Model):
    """A main pot or side pot of a finished hand, and the players who won or split it."""

    amount: Amount
    winner_ids: list[PlayerId]


class HudView(Model):
    """The table as one seat, or a spectator, may know it, ready to draw."""

    seat_id: PlayerId | None = None
    """The viewer's seat, or None for a spectator."""
    phase: Literal["idle", "playing", "over"] = "idle"
    """`idle` before the first deal, then `playing`, and `over` from a hand's end until the next deal."""
    hand: Count = 0
    """The hand's number, counting from 1."""
    street: AnyStreet = "preflop"
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    big_blind_ante: Amount = 0
    structure: str = "no-limit"
    button_id: PlayerId | None = None
    """The seat that has the dealer button."""
    small_blind_id: PlayerId | None = None
    big_blind_id: PlayerId | None = None
    seats: list[HudSeat] = []
    """The players, clockwise."""
    board: BoardCards = []
    """The community cards, as deck ids."""
    pot: Amount = 0
    """The chips in the pot, including this street's bets."""
    told_chips: bool = False
    """Whether the director sends `poker.chips`. If not, the amounts are added up from the moves."""
    to_act: PlayerId | None = None
    """The seat whose turn it is, if any."""
    buttons: list[HudButton] = []
    """The legal moves, while the viewer has a turn to answer."""
    context: NpcContext | None = None
    """The context that came with the buttons."""
    waiting: Step | None = None
    """Under manual pacing, the step that `poker.continue` will take."""
    actions: list[HudAction] = []
    """This hand's moves, oldest first."""
    pots: list[HudPot] = []
    """The pots and their winners once the hand is over, main pot first."""
    standings: list[PlayerId] = []
    """The seat ids once the match is over, winner first."""
    notice: str | None = None
    """Why the viewer's last request was rejected."""
    payouts: Amounts = []
    """A tournament's prizes, first place first."""
    level: Count | None = None
    """The level of the blind schedule, counting from 1."""
    level_hands_left: Count | None = None
    """The hands left in this level, including the one in play."""
    level_seconds_left: Seconds | None = None
    """The seconds left in this level, if it is timed."""
    turn_seconds_left: Seconds | None = None
    """The seconds that `to_act` has left, if on the clock. 0 means that the player has timed out."""
    talk: list[HudLine] = []
    """This hand's last 20 lines of table talk."""
    reveal_all: bool = False
    """Whether the view shows every player's cards and reasoning."""
    straddle: Amount = 0
    """The size of this hand's straddle (an extra, larger blind), or 0."""
    straddle_id: PlayerId | None = None
    """The seat that posted the straddle."""
    bomb_pot: Amount = 0
    """What each player paid for a bomb pot (a hand that starts on the flop), or 0."""
    peeked_board: UpToFiveCards = []
    """The next community cards, if the viewer has peeked at them."""
    asides: list[HudAside] = []
    """This hand's house rule and the viewer's peeks, in words."""

    _words: Words = PrivateAttr(ENGLISH)

    @property
    def words(self) -> Words:
        """The translator for the world's language."""
        return self.__pydantic_private__["_words"]  # type: ignore[index,no-any-return]  # ten times as fast

    @property
    def opens_the_betting(self) -> bool:
        """Whether a raise among the buttons is what players call a bet."""
        context = self.context
        opens = context is not None and bool(context.community_cards) and not context.cost_to_call
        return opens or any(button.action == "bet" for button in self.buttons)

    def answers_for(self, seat_id: str | None) -> bool:
        """Check whether this view shows the buttons for a seat's turns.

        Args:
            seat_id: The seat to check.

        Returns:
            True for the viewer's own seat, and for every seat if the view has `reveal_all` and no seat.
        """
        return self.reveal_all if self.seat_id is None else seat_id == self.seat_id

    def seat(self, seat_id: str | None) -> HudSeat | None:
        """Look up a seat.

        Args:
            seat_id: The seat's id.

        Returns:
            The seat, or None if no seat has that id.
        """
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        return None

    def button(self, *actions: str) -> HudButton | None:
        """Find the button for the first of some actions that is on offer.

        Args:
            *actions: Actions or button labels, most preferred first. `bet` also matches a raise that opens
                the betting.

        Returns:
            The button, or None if none of the actions is on offer.
        """
        for action in actions:
            for button in self.buttons:
                is_a_bet = action == "bet" and button.action == "raise" and self.opens_the_betting
                if is_a_bet or action in (button.action, button.label):
                    return button
        return None
