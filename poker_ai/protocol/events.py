"""Every event on the bus, and who may hear it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, ClassVar, Literal, Self, get_args

from pydantic import Field, JsonValue, ModelWrapValidatorHandler, model_validator

from poker_ai.cards import short_card
from poker_ai.errors import EventError
from poker_ai.models import NUMBER, OMITTED_IF_NONE, Count, Model, OpenModel, Seconds
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import (
    MAX_NAME_LENGTH,
    Action,
    Amount,
    Amounts,
    AnyStreet,
    BoardCards,
    BoardWithGaps,
    Chips,
    DeckIds,
    MoodName,
    Name,
    OneCard,
    PlayerId,
    SignedChips,
    SomeChips,
    Token,
    TwoCards,
    UpToFiveCards,
)
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.table import MAX_SEATS, ActionType

Audience = Literal["public", "private", "request"]
Step = Literal["flop", "turn", "river", "showdown", "payout"]

PrivateKind = Literal["bluff_worked", "big_fold", "monster"]
PublicKind = Literal[
    "all_in",
    "double_up",
    "big_pot",
    "bad_beat",
    "cooler",
    "bluff_caught",
    "bluff_shown",
    "hero_call",
    "chop",
    "knockout",
    "bubble",
    "heads_up",
]
MAX_SCRIPTED_MOVES = 100
MAX_SAID = 1000  # characters

EVENTS: dict[str, type["Event"]] = {}


class Event(OpenModel):
    """The base class of every `poker.` event on the bus.

    Treat an event as read-only. Its attributes are snake_case, and `to_wire()` returns its camelCase JSON
    form. A malformed payload raises `EventError`.
    """

    _error = EventError
    event_name: ClassVar[str]
    """The event's name on the bus, such as `poker.handOver`."""
    audience: ClassVar[Audience]
    """Who may hear it: everyone (`public`), only its `player_id` (`private`), or no seat (`request`)."""

    def __init_subclass__(cls, name: str = "", audience: Audience = "public") -> None:
        super().__init_subclass__()
        if name:
            cls.event_name, cls.audience = name, audience
            EVENTS[name] = cls


def may_hear(seat_id: str, event: object) -> bool:
    """Say whether the player in a seat is allowed to know of an event.

    Args:
        seat_id: The player's id.
        event: A payload that was heard on the bus.

    Returns:
        True for a public event, and for a private event that belongs to this player. False for anything else,
        including requests and a game's own payloads.

    Examples:
        >>> from poker_ai import HoleCards, may_hear
        >>> dealt = HoleCards(player_id="ann", cards="As Kd")
        >>> may_hear("ann", dealt), may_hear("bob", dealt)
        (True, False)
    """
    if not isinstance(event, Event):
        return False
    return event.audience == "public" or (event.audience == "private" and vars(event)["player_id"] == seat_id)


def _refuse_repeats(*groups: list[str]) -> None:
    seen = set()
    for card in (card for group in groups for card in group):
        if card in seen:
            raise ValueError(f"{short_card(card)} is given twice")
        seen.add(card)


class SeatSpec(Model):
    """A player at the table, and his chips."""

    id: PlayerId
    """The id by which events refer to the player."""
    stack: Amount
    name: Annotated[Name | None, OMITTED_IF_NONE] = None
    """The name to display."""


# A game's own director may also list players who are not dealt in, such as those who have busted. So the
# limit on a list's length is well above the number of seats.
_FEW_ENOUGH = Field(max_length=10 * MAX_SEATS)
BySeat = Annotated[dict[PlayerId, Amount], _FEW_ENOUGH]
SeatList = Annotated[list[SeatSpec], _FEW_ENOUGH]
IdList = Annotated[list[PlayerId], _FEW_ENOUGH]


class DealRequest(Event, name="poker.dealRequest", audience="request"):
    """`poker.dealRequest` asks the table to deal a hand.

    Any cards that are given are fixed, and the rest are shuffled. A hand may have a straddle or be a bomb
    pot.
    """

    hole_cards: Annotated[dict[PlayerId, TwoCards] | None, OMITTED_IF_NONE] = None
    """Two fixed cards for each of these players, by id."""
    board: Annotated[BoardWithGaps | None, OMITTED_IF_NONE] = None
    """The first cards of the board, up to five. A None among them is dealt at random."""
    straddle: Annotated[Chips | None, OMITTED_IF_NONE] = None
    """An extra blind, posted by the seat after the big blind, which then acts last before the flop."""
    bomb_pot: Annotated[Chips | None, OMITTED_IF_NONE] = None
    """The chips that everyone pays in place of blinds and antes. Play then starts on the flop."""

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        _refuse_repeats([*filter(None, self.board or [])], *(self.hole_cards or {}).values())
        return self


class TurnAction(Event, name="poker.turnAction", audience="request"):
    """`poker.turnAction` makes a move for the player whose turn it is. `raise_to` is a raise's total."""

    player_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    """Who is moving. If it is left out, the move is for whoever is to act."""
    action: Action
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """For a raise, the player's total bet on this street. If it is left out, the raise is the minimum."""
    turn_id: Annotated[Token | None, OMITTED_IF_NONE] = None
    """The `turn_id` of the menu being answered, so that the table can reject a stale answer."""
    word: Annotated[Name | None, OMITTED_IF_NONE] = None
    """The action as a game's own menu spelt it."""


class Join(Event, name="poker.join", audience="request"):
    """`poker.join` seats a new player, or buys more chips for a seated one. It takes effect between hands."""

    id: PlayerId
    """The player's id."""
    stack: SomeChips
    """The chips that the player brings."""
    name: Annotated[Name | None, OMITTED_IF_NONE] = None
    """The name to display."""


class Leave(Event, name="poker.leave", audience="request"):
    """`poker.leave` makes a player fold at his next turn, and get up when the hand is over."""

    player_id: PlayerId


class SitOut(Event, name="poker.sitOut", audience="request"):
    """`poker.sitOut` lets a player keep his seat and chips, but play no hand until `poker.sitIn`."""

    player_id: PlayerId


class SitIn(Event, name="poker.sitIn", audience="request"):
    """`poker.sitIn` brings a player back from sitting out."""

    player_id: PlayerId


class Show(Event, name="poker.show", audience="request"):
    """`poker.show` shows a hand that the rules do not require to be shown.

    It may be sent from the player's last action until the next deal. The answer is `poker.cardsRevealed`.
    """

    player_id: PlayerId


class ScriptedMove(Model):
    """One move in a `Script`. An illegal move is adjusted to a legal one, as a strategy's answer is."""

    action: Action
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """For a raise, the player's total bet on the street."""


class Script(Event, name="poker.script", audience="request"):
    """`poker.script` sets an NPC's next moves in this hand, or in the next hand if none is under way."""

    player_id: PlayerId
    moves: Annotated[list[ScriptedMove], Field(max_length=MAX_SCRIPTED_MOVES, fail_fast=True)]
    """The moves, in the order that they will be made. There may be up to 100."""


class SetMood(Event, name="poker.setMood", audience="request"):
    """`poker.setMood` puts an NPC in a mood, which then fades as usual."""

    player_id: PlayerId
    mood: MoodName


class Peek(Event, name="poker.peek", audience="request"):
    """`poker.peek` lets a player see an opponent's cards, or the next cards of the board.

    The answer is `poker.peeked`.
    """

    player_id: PlayerId
    """The player who looks."""
    of_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    """The player whose cards are seen. If it is left out, the next cards of the board are seen."""
    count: Annotated[int, Field(ge=1, le=5), NUMBER] = 1
    """How many cards to see."""


class ReplaceCard(Event, name="poker.replaceCard", audience="request"):
    """`poker.replaceCard` swaps one of a player's hole cards for another card."""

    player_id: PlayerId
    card: OneCard
    """The hole card to give up."""
    with_: Annotated[OneCard | None, Field(alias="with"), OMITTED_IF_NONE] = None
    """The new card (`with` in JSON). If it is left out, one is drawn from the rest of the deck."""


class AdjustChips(Event, name="poker.adjustChips", audience="request"):
    """`poker.adjustChips` gives a player chips, or takes some away.

    If a hand is being played, the change waits until the hand ends.
    """

    player_id: PlayerId
    amount: SignedChips
    """The chips to give. A negative amount takes chips away."""


class Continue(Event, name="poker.continue", audience="request"):
    """`poker.continue` answers `poker.waiting`, and lets the table take its next step."""


class ShowdownRequest(Event, name="poker.showdown.request", audience="request"):
    """`poker.showdown.request` asks which hand is best. The answer is `poker.showdown.resolved`."""

    hands: Annotated[dict[PlayerId, DeckIds], Field(min_length=1, max_length=MAX_SEATS)]
    """Each player's cards, by id. Together with the board, each hand must have 5 to 7 cards."""
    board: UpToFiveCards = []
    request_id: Annotated[Token | None, OMITTED_IF_NONE] = None
    """A number or a short text, which the answer repeats."""

    @model_validator(mode="after")
    def _one_deck_and_whole_hands(self) -> Self:
        _refuse_repeats(self.board, *self.hands.values())
        for id, cards in self.hands.items():
            if not 5 <= (count := len(cards) + len(self.board)) <= 7:
                raise ValueError(f"{id} has {count} cards with the board, where a hand is 5 to 7")
        return self


class LevelStarted(Event, name="poker.level"):
    """`poker.level` says that the next hand is the first of a blind level. The last level never ends."""

    level: Count
    """The level's number, from 1."""
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    big_blind_ante: Amount = 0
    """An ante that the big blind alone pays."""
    hands_left: Annotated[Count | None, OMITTED_IF_NONE] = None
    """How many more hands the level lasts, if its length is in hands."""
    seconds_left: Annotated[Seconds | None, OMITTED_IF_NONE] = None
    """How many more seconds the level lasts, if it is timed."""


class HandStarted(Event, name="poker.handStarted"):
    """`poker.handStarted` says that a new hand has begun."""

    hand: Count
    """The hand's number, from 1."""
    button_id: PlayerId | None = None
    """The player on the button, or None if the button is dead."""
    small_blind_id: PlayerId | None = None
    """The player in the small blind, or None if the small blind is dead."""
    big_blind_id: PlayerId | None = None
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    big_blind_ante: Amount = 0
    """An ante that the big blind alone pays."""
    structure: str = "no-limit"
    """`no-limit`, `pot-limit` or `fixed-limit`."""
    seats: SeatList = []
    """Everyone at the table, clockwise, with their chips before the blinds."""
    sitting_out: Annotated[IdList | None, OMITTED_IF_NONE] = None
    """The ids of the players who are sitting out."""
    left_out: Annotated[IdList | None, OMITTED_IF_NONE] = None
    """The ids of the players who have chips but are not dealt in."""
    payouts: Annotated[Amounts | None, OMITTED_IF_NONE] = None
    """In a tournament, the prizes, first place first."""
    straddle: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """The size of the straddle, if the hand has one."""
    straddle_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    """The player who posts the straddle."""
    bomb_pot: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """In a bomb pot, the chips that each player pays."""


class Seats(Event, name="poker.seats"):
    """`poker.seats` says that somebody sat down, bought or was given chips, sat out, came back or left."""

    seats: SeatList
    """Everyone who is now at the table."""
    left: dict[PlayerId, Amount] = {}
    """The chips that each player who got up took away, by id."""
    sitting_out: Annotated[IdList | None, OMITTED_IF_NONE] = None
    """The ids of the players who are sitting out."""


class HoleCards(Event, name="poker.holeCards", audience="private"):
    """`poker.holeCards` privately tells a player his two cards. It is sent again if one is swapped."""

    player_id: PlayerId
    cards: TwoCards


class Peeked(Event, name="poker.peeked", audience="private"):
    """`poker.peeked` privately tells a player the cards that `poker.peek` let him see."""

    player_id: PlayerId
    """The player who looked."""
    of_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    """The player who holds the cards, or None if they are the next cards of the board."""
    cards: UpToFiveCards


class Board(Event, name="poker.board"):
    """`poker.board` says that the flop, the turn or the river was dealt."""

    street: AnyStreet
    cards: BoardCards
    """The whole board so far."""


class ChipsMoved(Event, name="poker.chips"):
    """`poker.chips` says where all the chips are, after some have moved."""

    stacks: BySeat
    """The chips that each seat has left, by id."""
    bets: BySeat
    """Each seat's bet on this street, by id."""
    pot: Amount
    """All the chips in the middle, including `bets`."""


class CurrentTurn(Event, name="poker.currentTurn"):
    """`poker.currentTurn` says whose turn it is."""

    player_id: PlayerId | None = None
    """The player to act, or None when a street's betting has ended."""
    seconds: Annotated[Seconds | None, OMITTED_IF_NONE] = None
    """The time that the player has to act, if he is on the clock."""


class TimedOut(Event, name="poker.timedOut"):
    """`poker.timedOut` says that a player's time has run out. The table then checks or folds for him."""

    player_id: PlayerId


class ActionRequired(Event, name="poker.actionRequired", audience="private"):
    """`poker.actionRequired` privately offers a player his menu: the moves that he may make.

    Answer it with `poker.turnAction`.
    """

    player_id: PlayerId
    actions: Annotated[list[Action], Field(min_length=1, fail_fast=True)]
    """The actions on offer."""
    turn_id: Annotated[Token | None, OMITTED_IF_NONE] = None
    """Identifies this turn. Repeat it in the answer."""
    context: Annotated[NpcContext | None, OMITTED_IF_NONE] = None
    """All that the player knows about the hand."""
    spellings: Annotated[list[Name] | None, OMITTED_IF_NONE] = None
    """The words of `actions`, exactly as a game's own director wrote them."""

    @model_validator(mode="wrap")
    @classmethod
    def _keep_spellings(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        menu = handler(data)
        written = data.get("actions") if isinstance(data, Mapping) else None
        if isinstance(written, (list, tuple)) and "spellings" not in data:
            menu.spellings = [str.__str__(word)[:MAX_NAME_LENGTH] for word in written]
        return menu

    def word_for(self, action: ActionType) -> str | None:
        """Find how this menu spelt an action.

        Args:
            action: The action to look up.

        Returns:
            The director's own word, or None if the menu has no `spellings` or does not offer the action.
        """
        if self.spellings is None:
            return None
        return next(
            (word for a, word in zip(self.actions, self.spellings, strict=False) if a is action), None
        )


class Reasoning(Event, name="poker.reasoning", audience="private"):
    """`poker.reasoning` gives a brain's reasons, just before its move. It is private to the brain's seat."""

    player_id: PlayerId
    turn_id: Token | None = None
    """The `turn_id` of the menu being answered."""
    reasoning: StrategyReasoning


class ActionTaken(Event, name="poker.actionTaken"):
    """`poker.actionTaken` announces a move that a player has made."""

    player_id: PlayerId
    action: Action
    """From our own table, this is `fold`, `check`, `call` or `raise`."""
    paid: Amount = 0
    """The chips that this move put in."""
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """For a raise, the player's total bet on this street."""
    all_in: bool = False
    """Whether the move left the player with no chips."""


class Waiting(Event, name="poker.waiting"):
    """`poker.waiting` says that a table with manual pacing has paused until `poker.continue`."""

    step: Step
    """What the table will do next."""


class CardsShown(Event, name="poker.cardsShown"):
    """`poker.cardsShown` turns a live hand face up, at the showdown or before an all-in's runout."""

    player_id: PlayerId
    cards: TwoCards


class Mucked(Event, name="poker.mucked"):
    """`poker.mucked` says that a beaten hand was thrown away unseen at the showdown."""

    player_id: PlayerId


class CardsRevealed(Event, name="poker.cardsRevealed"):
    """`poker.cardsRevealed` answers `poker.show` with the player's cards, once the hand is over."""

    player_id: PlayerId
    cards: TwoCards


class ShownHand(OpenModel):
    """A hand at the showdown. `cards` is its best five, and a higher `strength` wins."""

    rank: str
    description: str
    cards: DeckIds
    strength: Count


class ShowdownResolved(Event, name="poker.showdown.resolved"):
    """`poker.showdown.resolved` answers `poker.showdown.request`."""

    winner_ids: list[PlayerId]
    """The players with the best hand. There are several in a tie."""
    hands: dict[PlayerId, ShownHand]
    """By id, each hand's `rank`, `description`, best five `cards` and `strength`. The highest wins."""
    request_id: Annotated[Token | None, OMITTED_IF_NONE] = None
    """The `request_id` of the request."""


class PotWon(OpenModel):
    amount: Amount
    winner_ids: list[PlayerId]


class HandOver(Event, name="poker.handOver"):
    """`poker.handOver` gives a hand's result, once the pots have been paid."""

    winner_id: PlayerId | None = None
    """The winner of the main pot, or the first of them if it was split."""
    pots: list[PotWon] = []
    """The `amount` and `winner_ids` of each pot, main pot first."""
    returned: BySeat = {}
    """The uncalled chips that went back to each player, by id."""
    stacks: BySeat = {}
    """Each player's chips after the hand, by id."""
    won: BySeat = {}
    """Each winner's share of the pots, by id."""


class Busted(Event, name="poker.busted"):
    """`poker.busted` says that a player is out of chips, and has not rebought."""

    player_id: PlayerId
    place: Count
    """The player's finishing place, where 1 is the winner's."""
    by_ids: IdList = []
    """The winners of the pot that held the player's last chip."""
    prize: Annotated[Amount | None, OMITTED_IF_NONE] = None
    """At a table with `payouts`, what the place wins, which may be 0."""


class MatchOver(Event, name="poker.matchOver"):
    """`poker.matchOver` says that one seat has all of this table's chips."""

    standings: list[PlayerId]
    """The ids of all who played, winner first."""
    places: dict[PlayerId, Count] = {}
    """Each player's place, which may be shared. A player with chips has none while other tables play on."""
    prizes: Annotated[dict[PlayerId, Amount] | None, OMITTED_IF_NONE] = None
    """With `payouts`, the prizes decided since the last `poker.matchOver`, by id."""


class MoodChanged(Event, name="poker.mood"):
    """`poker.mood` says that an NPC's mood has changed."""

    player_id: PlayerId
    mood: Name
    """The new mood: `calm`, `confident`, `annoyed` or `tilted`."""
    was: Annotated[Name | None, OMITTED_IF_NONE] = None
    """The mood before the change."""


class PhaseBegan(Event, name="poker.phase"):
    """`poker.phase` says that an NPC has entered a phase of its personality."""

    player_id: PlayerId
    id: Name
    """The phase's id."""


class Tell(Event, name="poker.tell"):
    """`poker.tell` is a gesture that an NPC makes just before it acts."""

    player_id: PlayerId
    tell: Name
    """The gesture's name."""


class Moment(Event, name="poker.moment"):
    """`poker.moment` marks something that a table would react to, such as a bad beat."""

    kind: Literal[PublicKind, PrivateKind]
    """What happened. `bluff_worked`, `big_fold` and `monster` are private to `player_id`."""
    player_id: PlayerId
    against_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    """The opponent who was involved, if any."""
    big_blinds: Annotated[float, Field(ge=0, allow_inf_nan=False), NUMBER] = 0.0
    """What was at stake, in big blinds."""


class _AudienceByKind:
    def __get__(self, moment: Moment | None, _: object) -> Audience:
        return "public" if moment and moment.kind in get_args(PublicKind) else "private"


Moment.audience = _AudienceByKind()  # type: ignore[assignment]


class Say(Event, name="poker.say"):
    """`poker.say` is a line of table talk."""

    player_id: PlayerId
    text: Annotated[str, Field(max_length=MAX_SAID, strict=True)]
    code: Name = ""
    """The line's topic."""
    args: dict[str, JsonValue] = {}
    """The plain values that the line was made from."""


class Rejected(Event, name="poker.rejected", audience="private"):
    """`poker.rejected` says that a request was understood but is not allowed. Nothing has changed.

    The event is private to its `player_id`.
    """

    request: str
    """The name of the event that was rejected."""
    player_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    reason: str
    """Why it is not allowed, in words."""


class ErrorRaised(Event, name="poker.error", audience="private"):
    """`poker.error` reports that a listener, system or strategy raised an exception. Play goes on.

    The event is private to its `player_id`.
    """

    source: str
    """What raised the exception."""
    message: str
    player_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    """The strategy's seat, if a strategy failed."""


def takes_turn(event: object, menu: ActionRequired) -> bool:
    """Whether an event uses up the turn that `menu` offered, so that the menu needs no other answer."""
    if isinstance(event, TurnAction):
        return event.player_id in (None, menu.player_id) and event.turn_id in (None, menu.turn_id)
    return isinstance(event, (ActionTaken, Leave, SitOut)) and event.player_id == menu.player_id


def about_to_show(queued: Iterable[tuple[str, object]]) -> list[str]:
    """Return the players who have asked to show, given the events queued on the bus at `poker.handOver`."""
    return list(dict.fromkeys(e.player_id for _, e in queued if isinstance(e, (Show, CardsRevealed))))
