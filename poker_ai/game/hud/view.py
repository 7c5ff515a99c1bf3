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
    """`1,250`, with decimals only where a game's own rules count in fractions."""
    return ENGLISH.number(amount)


class HudSeat(Model):
    """One player. `cards`, `holding` and `reasoning` are empty for as long as they are secret."""

    id: PlayerId
    name: str  # safe to print: it holds no terminal codes
    stack: Amount | None = None  # None until an event has told it
    bet: Amount = 0
    in_hand: bool = True  # dealt in, and not folded
    folded: bool = False
    all_in: bool = False
    cards: UpToFiveCards = []
    shown: bool = False
    holding: str | None = None
    best_cards: UpToFiveCards = []  # at a showdown
    last_action: str | None = None  # on this street, as in "raise to 6"
    mood: str = "calm"
    tell: str | None = None
    reasoning: StrategyReasoning | None = None  # for its latest decision in this hand
    won: Amount = 0  # its share of this hand's pots
    began_with: Amount | None = None
    net: int | float = 0  # won less lost, over every hand that the HUD has seen
    mucked: bool = False
    sitting_out: bool = False
    left_out: bool = False  # he has chips, and was not dealt in
    place: Count | None = None  # once he has busted, or the match is over
    prize: Amount = 0
    mood_label: str = "calm"  # `mood` and `tell` are keys, and these are for a player to read
    tell_label: str | None = None
    returned: Amount = 0  # the part of its bet that nobody called, once the hand is over
    peeked: UpToTwoCards = []  # those of his cards that the view's seat has peeked at


class HudButton(Model):
    """A legal move. `cost` is a call's price, and the bounds are a raise's."""

    action: Action
    label: str
    player_id: PlayerId
    turn_id: Token | None = None
    cost: Amount = 0
    min_raise_to: Amount | None = None
    max_raise_to: Amount | None = None
    word: Annotated[Name | None, OMITTED_IF_NONE] = None  # as a game's own menu spelt it

    def press(self, raise_to: float | None = None) -> TurnAction:
        """The event to emit. It names its turn, so emitting it twice acts once."""
        return TurnAction(
            player_id=self.player_id,
            action=self.action,
            raise_to=raise_to,
            turn_id=self.turn_id,
            word=self.word,
        )


class HudAction(Model):
    """A move made in this hand. `action` is `bet` where it opened a street's betting."""

    player_id: PlayerId
    name: str
    street: AnyStreet
    action: Action
    amount: Amount = 0  # what a call paid, or the total of a bet or raise
    all_in: bool = False
    label: str
    tell: str | None = None
    timed_out: bool = False


class HudLine(Model):
    """A line of table talk, with the moves and the cards that came before it in this hand."""

    player_id: PlayerId
    name: str
    text: str  # safe to print
    moves: Count
    street: AnyStreet
    after_hand: bool


class HudAside(Model):
    """A house rule or a peek in words, with the moves and the cards that came before it in this hand."""

    text: str
    moves: Count
    street: AnyStreet


class HudPot(Model):
    amount: Amount
    winner_ids: list[PlayerId]


class HudView(Model):
    """A table as one seat may know it, or with no `seat_id` as a spectator may. `reveal_all` shows all."""

    seat_id: PlayerId | None = None
    phase: Literal["idle", "playing", "over"] = "idle"
    hand: Count = 0
    street: AnyStreet = "preflop"
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    big_blind_ante: Amount = 0
    structure: str = "no-limit"
    button_id: PlayerId | None = None
    small_blind_id: PlayerId | None = None
    big_blind_id: PlayerId | None = None
    seats: list[HudSeat] = []  # clockwise
    board: BoardCards = []
    pot: Amount = 0  # the bets included
    told_chips: bool = False  # whether the director sends `poker.chips`; if not, the moves are added up
    to_act: PlayerId | None = None
    buttons: list[HudButton] = []
    context: NpcContext | None = None  # the one that came with the buttons
    waiting: Step | None = None
    actions: list[HudAction] = []
    pots: list[HudPot] = []  # once the hand is over; the main pot first
    standings: list[PlayerId] = []  # once the match is over; the winner first
    notice: str | None = None  # why the last request was rejected
    payouts: Amounts = []
    level: Count | None = None  # of the blind schedule, from 1
    level_hands_left: Count | None = None  # the one in play included
    level_seconds_left: Seconds | None = None
    turn_seconds_left: Seconds | None = None  # for `to_act`, if he is on the clock. At 0 he has timed out
    talk: list[HudLine] = []  # in this hand
    reveal_all: bool = False
    straddle: Amount = 0
    straddle_id: PlayerId | None = None
    bomb_pot: Amount = 0
    peeked_board: UpToFiveCards = []  # the next cards, if its seat has peeked at them
    asides: list[HudAside] = []

    _words: Words = PrivateAttr(ENGLISH)

    @property
    def words(self) -> Words:
        """The world's language."""
        return self.__pydantic_private__["_words"]  # type: ignore[index,no-any-return]  # ten times as fast

    @property
    def opens_the_betting(self) -> bool:
        """Whether a raise among the buttons is what players call a bet."""
        context = self.context
        opens = context is not None and bool(context.community_cards) and not context.cost_to_call
        return opens or any(button.action == "bet" for button in self.buttons)

    def answers_for(self, seat_id: str | None) -> bool:
        """Whether it shows that seat's buttons. With no seat of its own, `reveal_all` shows everybody's."""
        return self.reveal_all if self.seat_id is None else seat_id == self.seat_id

    def seat(self, seat_id: str | None) -> HudSeat | None:
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        return None

    def button(self, *actions: str) -> HudButton | None:
        """The first of these actions that is on offer. `bet` finds a raise that opens the betting."""
        for action in actions:
            for button in self.buttons:
                is_a_bet = action == "bet" and button.action == "raise" and self.opens_the_betting
                if is_a_bet or action in (button.action, button.label):
                    return button
        return None
