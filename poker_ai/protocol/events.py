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
    """A payload. A public event is for everyone, a private one for its `player_id`, a request for no seat."""

    _error = EventError
    event_name: ClassVar[str]
    audience: ClassVar[Audience]

    def __init_subclass__(cls, name: str = "", audience: Audience = "public") -> None:
        super().__init_subclass__()
        if name:
            cls.event_name, cls.audience = name, audience
            EVENTS[name] = cls


def may_hear(seat_id: str, event: object) -> bool:
    """Whether the player in a seat may know of an event. A game's own events are never passed on."""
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
    """A player and his chips."""

    id: PlayerId
    stack: Amount
    name: Annotated[Name | None, OMITTED_IF_NONE] = None


# A game's own director may name more than are dealt in, such as those who have busted, but not a crowd.
_FEW_ENOUGH = Field(max_length=10 * MAX_SEATS)
BySeat = Annotated[dict[PlayerId, Amount], _FEW_ENOUGH]
SeatList = Annotated[list[SeatSpec], _FEW_ENOUGH]
IdList = Annotated[list[PlayerId], _FEW_ENOUGH]


class DealRequest(Event, name="poker.dealRequest", audience="request"):
    """Deal a hand. Any cards given are fixed, and the rest are shuffled, as is a null in `board`.

    The seat after the big blind posts any `straddle`, and acts last. Or else everyone pays `bomb_pot`,
    and play starts on the flop.
    """

    hole_cards: Annotated[dict[PlayerId, TwoCards] | None, OMITTED_IF_NONE] = None
    board: Annotated[BoardWithGaps | None, OMITTED_IF_NONE] = None
    straddle: Annotated[Chips | None, OMITTED_IF_NONE] = None
    bomb_pot: Annotated[Chips | None, OMITTED_IF_NONE] = None

    @model_validator(mode="after")
    def _one_deck(self) -> Self:
        _refuse_repeats([*filter(None, self.board or [])], *(self.hole_cards or {}).values())
        return self


class TurnAction(Event, name="poker.turnAction", audience="request"):
    """A player's move. `raise_to` is his total for this street, and `word` is the menu's for `action`."""

    player_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    action: Action
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None
    turn_id: Annotated[Token | None, OMITTED_IF_NONE] = None
    word: Annotated[Name | None, OMITTED_IF_NONE] = None


class Join(Event, name="poker.join", audience="request"):
    """Take a seat, or buy more chips, between hands."""

    id: PlayerId
    stack: SomeChips
    name: Annotated[Name | None, OMITTED_IF_NONE] = None


class Leave(Event, name="poker.leave", audience="request"):
    """Fold at the next turn, and get up when the hand is over."""

    player_id: PlayerId


class SitOut(Event, name="poker.sitOut", audience="request"):
    """Keep the chair and the chips, and play no hand until `poker.sitIn`."""

    player_id: PlayerId


class SitIn(Event, name="poker.sitIn", audience="request"):
    """Come back from sitting out."""

    player_id: PlayerId


class Show(Event, name="poker.show", audience="request"):
    """Show a hand that need not be shown: from the player's last action until the next deal."""

    player_id: PlayerId


class ScriptedMove(Model):
    """A move in a script. It is made legal as a strategy's answer is."""

    action: Action
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None


class Script(Event, name="poker.script", audience="request"):
    """An NPC's next moves in this hand, or in the next if none is under way."""

    player_id: PlayerId
    moves: Annotated[list[ScriptedMove], Field(max_length=MAX_SCRIPTED_MOVES, fail_fast=True)]


class SetMood(Event, name="poker.setMood", audience="request"):
    """Put an NPC in a mood, which then fades as usual."""

    player_id: PlayerId
    mood: MoodName


class Peek(Event, name="poker.peek", audience="request"):
    """Let a player see `count` of another's cards. With no `of_id`, they are the next of the board."""

    player_id: PlayerId
    of_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    count: Annotated[int, Field(ge=1, le=5), NUMBER] = 1


class ReplaceCard(Event, name="poker.replaceCard", audience="request"):
    """Swap one of a player's hole cards for another, or for one that is drawn from the rest of the deck."""

    player_id: PlayerId
    card: OneCard
    with_: Annotated[OneCard | None, Field(alias="with"), OMITTED_IF_NONE] = None


class AdjustChips(Event, name="poker.adjustChips", audience="request"):
    """Give a player chips, or with an `amount` below 0 take them. In a hand, it waits for the hand's end."""

    player_id: PlayerId
    amount: SignedChips


class Continue(Event, name="poker.continue", audience="request"):
    """The answer to `poker.waiting`."""


class ShowdownRequest(Event, name="poker.showdown.request", audience="request"):
    """Ask which of these hands is best."""

    hands: Annotated[dict[PlayerId, DeckIds], Field(min_length=1, max_length=MAX_SEATS)]
    board: UpToFiveCards = []
    request_id: Annotated[Token | None, OMITTED_IF_NONE] = None

    @model_validator(mode="after")
    def _one_deck_and_whole_hands(self) -> Self:
        _refuse_repeats(self.board, *self.hands.values())
        for id, cards in self.hands.items():
            if not 5 <= (count := len(cards) + len(self.board)) <= 7:
                raise ValueError(f"{id} has {count} cards with the board, where a hand is 5 to 7")
        return self


class LevelStarted(Event, name="poker.level"):
    """The next hand is the first of a blind level. They count from 1, and the last has no end."""

    level: Count
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    big_blind_ante: Amount = 0
    hands_left: Annotated[Count | None, OMITTED_IF_NONE] = None
    seconds_left: Annotated[Seconds | None, OMITTED_IF_NONE] = None


class HandStarted(Event, name="poker.handStarted"):
    """A new hand. `seats` has everyone at the table, clockwise, with his chips before the blinds.

    `left_out` are those with chips who are not dealt in.
    """

    hand: Count
    button_id: PlayerId | None = None
    small_blind_id: PlayerId | None = None
    big_blind_id: PlayerId | None = None
    small_blind: Amount = 0
    big_blind: Amount = 0
    ante: Amount = 0
    big_blind_ante: Amount = 0
    structure: str = "no-limit"
    seats: SeatList = []
    sitting_out: Annotated[IdList | None, OMITTED_IF_NONE] = None
    left_out: Annotated[IdList | None, OMITTED_IF_NONE] = None
    payouts: Annotated[Amounts | None, OMITTED_IF_NONE] = None
    straddle: Annotated[Amount | None, OMITTED_IF_NONE] = None
    straddle_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    bomb_pot: Annotated[Amount | None, OMITTED_IF_NONE] = None


class Seats(Event, name="poker.seats"):
    """The seats have changed. `left` maps those who got up to the chips that they took."""

    seats: SeatList
    left: dict[PlayerId, Amount] = {}
    sitting_out: Annotated[IdList | None, OMITTED_IF_NONE] = None


class HoleCards(Event, name="poker.holeCards", audience="private"):
    """The two cards dealt to a player. It comes again if one is swapped."""

    player_id: PlayerId
    cards: TwoCards


class Peeked(Event, name="poker.peeked", audience="private"):
    """What a player has seen of the cards of `of_id`, or else of the next cards of the board."""

    player_id: PlayerId
    of_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    cards: UpToFiveCards


class Board(Event, name="poker.board"):
    """A street was dealt. `cards` is the whole board so far."""

    street: AnyStreet
    cards: BoardCards


class ChipsMoved(Event, name="poker.chips"):
    """Where the chips are. `pot` includes the bets."""

    stacks: BySeat
    bets: BySeat
    pot: Amount


class CurrentTurn(Event, name="poker.currentTurn"):
    """Whose turn it is, or None. A player who is on the clock has `seconds` to act."""

    player_id: PlayerId | None = None
    seconds: Annotated[Seconds | None, OMITTED_IF_NONE] = None


class TimedOut(Event, name="poker.timedOut"):
    """A player's time has run out. The check or fold that the table makes for him comes next."""

    player_id: PlayerId


class ActionRequired(Event, name="poker.actionRequired", audience="private"):
    """A player's menu. `spellings` has `actions` as a game's own director wrote them."""

    player_id: PlayerId
    actions: Annotated[list[Action], Field(min_length=1, fail_fast=True)]
    turn_id: Annotated[Token | None, OMITTED_IF_NONE] = None
    context: Annotated[NpcContext | None, OMITTED_IF_NONE] = None
    spellings: Annotated[list[Name] | None, OMITTED_IF_NONE] = None

    @model_validator(mode="wrap")
    @classmethod
    def _keep_spellings(cls, data: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        menu = handler(data)
        written = data.get("actions") if isinstance(data, Mapping) else None
        if isinstance(written, (list, tuple)) and "spellings" not in data:
            menu.spellings = [str.__str__(word)[:MAX_NAME_LENGTH] for word in written]
        return menu

    def word_for(self, action: ActionType) -> str | None:
        """The action as this menu spelt it."""
        if self.spellings is None:
            return None
        return next(
            (word for a, word in zip(self.actions, self.spellings, strict=False) if a is action), None
        )


class Reasoning(Event, name="poker.reasoning", audience="private"):
    """Why a brain is about to answer as it does."""

    player_id: PlayerId
    turn_id: Token | None = None
    reasoning: StrategyReasoning


class ActionTaken(Event, name="poker.actionTaken"):
    """A move that was made, and what it put in."""

    player_id: PlayerId
    action: Action
    paid: Amount = 0
    raise_to: Annotated[Amount | None, OMITTED_IF_NONE] = None
    all_in: bool = False


class Waiting(Event, name="poker.waiting"):
    """Under manual pacing, the step that `poker.continue` will take."""

    step: Step


class CardsShown(Event, name="poker.cardsShown"):
    """A live hand is turned face up."""

    player_id: PlayerId
    cards: TwoCards


class Mucked(Event, name="poker.mucked"):
    """At the showdown, a beaten hand is thrown away unseen."""

    player_id: PlayerId


class CardsRevealed(Event, name="poker.cardsRevealed"):
    """The answer to `poker.show`, once the hand is over."""

    player_id: PlayerId
    cards: TwoCards


class ShownHand(OpenModel):
    """A hand at the showdown. `cards` is its best five, and a higher `strength` wins."""

    rank: str
    description: str
    cards: DeckIds
    strength: Count


class ShowdownResolved(Event, name="poker.showdown.resolved"):
    """The answer to `poker.showdown.request`."""

    winner_ids: list[PlayerId]
    hands: dict[PlayerId, ShownHand]
    request_id: Annotated[Token | None, OMITTED_IF_NONE] = None


class PotWon(OpenModel):
    amount: Amount
    winner_ids: list[PlayerId]


class HandOver(Event, name="poker.handOver"):
    """A hand's result. `returned` maps a seat to its uncalled chips, and `won` to its share of the pots."""

    winner_id: PlayerId | None = None
    pots: list[PotWon] = []
    returned: BySeat = {}
    stacks: BySeat = {}
    won: BySeat = {}


class Busted(Event, name="poker.busted"):
    """A player is out of chips, and has not rebought. `by_ids` won the pot that held his last one.

    At a table with `payouts`, `prize` is what his place wins, which may be 0.
    """

    player_id: PlayerId
    place: Count
    by_ids: IdList = []
    prize: Annotated[Amount | None, OMITTED_IF_NONE] = None


class MatchOver(Event, name="poker.matchOver"):
    """One seat has all the chips. `standings` lists all who played, winner first; `places` may hold ties.

    While other tables play on, a player with chips has no place. A prize is in `prizes` only once.
    """

    standings: list[PlayerId]
    places: dict[PlayerId, Count] = {}
    prizes: Annotated[dict[PlayerId, Amount] | None, OMITTED_IF_NONE] = None


class MoodChanged(Event, name="poker.mood"):
    """An NPC's mood has changed: `calm`, `confident`, `annoyed` or `tilted`."""

    player_id: PlayerId
    mood: Name
    was: Annotated[Name | None, OMITTED_IF_NONE] = None


class PhaseBegan(Event, name="poker.phase"):
    """An NPC has entered a phase of its personality."""

    player_id: PlayerId
    id: Name


class Tell(Event, name="poker.tell"):
    """A gesture, just before an NPC acts."""

    player_id: PlayerId
    tell: Name


class Moment(Event, name="poker.moment"):
    """Something that a table would react to. `big_blinds` is what was at stake."""

    kind: Literal[PublicKind, PrivateKind]
    player_id: PlayerId
    against_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    big_blinds: Annotated[float, Field(ge=0, allow_inf_nan=False), NUMBER] = 0.0


class _AudienceByKind:
    def __get__(self, moment: Moment | None, _: object) -> Audience:
        return "public" if moment and moment.kind in get_args(PublicKind) else "private"


Moment.audience = _AudienceByKind()  # type: ignore[assignment]


class Say(Event, name="poker.say"):
    """A line of table talk. `code` is its topic, and `args` the plain values that it was made from."""

    player_id: PlayerId
    text: Annotated[str, Field(max_length=MAX_SAID, strict=True)]
    code: Name = ""
    args: dict[str, JsonValue] = {}


class Rejected(Event, name="poker.rejected", audience="private"):
    """A request was understood but is not allowed. `request` is its event's name. Nothing has changed."""

    request: str
    player_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None
    reason: str


class ErrorRaised(Event, name="poker.error", audience="private"):
    """A listener, system or strategy raised, and play goes on. `player_id` is the strategy's seat."""

    source: str
    message: str
    player_id: Annotated[PlayerId | None, OMITTED_IF_NONE] = None


def takes_turn(event: object, menu: ActionRequired) -> bool:
    """Whether an event is a move in the place of whoever was offered the menu."""
    if isinstance(event, TurnAction):
        return event.player_id in (None, menu.player_id) and event.turn_id in (None, menu.turn_id)
    return isinstance(event, (ActionTaken, Leave, SitOut)) and event.player_id == menu.player_id


def about_to_show(queued: Iterable[tuple[str, object]]) -> list[str]:
    """From a bus's pending events at `poker.handOver`: the players who have asked by then to show."""
    return list(dict.fromkeys(e.player_id for _, e in queued if isinstance(e, (Show, CardsRevealed))))
