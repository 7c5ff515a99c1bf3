"""Putting a brain in the seats of recorded hands, and comparing its choices with the real ones."""

from collections.abc import Iterable
from dataclasses import dataclass

from poker_ai.brains.answers import legal_chances
from poker_ai.errors import StrategyError
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.world import World
from poker_ai.history import HandHistory, replay_history
from poker_ai.lab.entrants import Entrant, read_entrant
from poker_ai.lab.faults import Faults
from poker_ai.lab.intervals import Batches
from poker_ai.lab.review.spectator import retell
from poker_ai.lab.review.turns import RecordedTurn
from poker_ai.models import Model
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.seeds import Seed, derive_seed, resolve_seed
from poker_ai.table import ActionType, Taken

MAX_SEATS_IN_MIND = 500  # beyond this, the brain of the player who has been away longest is dropped
TIE = 1e-9
FEWEST_FOR_AN_INTERVAL = 10  # hands; with fewer, the interval can come out as 0 or as more than 100%


class Agreement(Model):
    """How often the brain's likeliest choice was the real one, in percent. `ci95` is half the interval."""

    choices: int
    agreed: int
    percent: float | None
    ci95: float | None


class ReviewSummary(Model):
    """How often a brain agreed with the players in some recorded hands."""

    hands: int
    """How many hands were reviewed."""
    preflop: Agreement
    """Before the flop: the number of `choices`, how many `agreed`, that as a `percent`, and its `ci95`."""
    postflop: Agreement
    """The same figures for the flop, the turn and the river."""
    unknown_cards: int
    """The choices that were passed over, because the record does not say what the player could see."""
    errors: int
    """How many times the strategy raised an exception or gave an invalid answer."""
    first_error: str | None
    """The message of the first such error."""


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """One real choice, beside the brain's. A check and a call count as the same."""

    context: NpcContext
    real: Taken
    action: ActionType  # the move that the brain sampled
    raise_to: float | None
    likeliest: ActionType
    reasoning: StrategyReasoning

    @property
    def agrees(self) -> bool:
        return self.likeliest is self.real.action


def review_histories(
    histories: Iterable[HandHistory],
    personality: Entrant = "pro",
    *,
    player: str | None = None,
    difficulty: str | None = None,
    seed: Seed = 0,
) -> ReviewSummary:
    """Measure how often a brain would have made the same choices as recorded players.

    A choice agrees if the brain's likeliest kind of move (fold, check or call, or raise) is the real one.

    Args:
        histories: The hands, as `read_histories` gives them.
        personality: The brain: a registered name, a personality's file, or PokerAI props as a file, a dict or
            a `PokerAI`.
        player: The one player to compare with, in any letter case. None compares with every player.
        difficulty: The level to play at, if `personality` sets none.
        seed: The seed of the brain's random choices.

    Returns:
        The rates of agreement before and after the flop.

    Raises:
        HistoryError: A hand has an action that the rules forbid.
        SceneError: The brain's file or props cannot be used.
        StrategyError: The brain cannot be found, gives no answer, or calls `sys.exit`.
    """
    review = Review(personality, player=player, difficulty=difficulty, seed=seed)
    for history in histories:
        review.add(history)
    return review.summary()


class Review:
    """Gives each recorded player a separate brain, which hears only the events that the player could hear."""

    def __init__(
        self,
        personality: Entrant = "pro",
        *,
        player: str | None = None,
        difficulty: str | None = None,
        seed: Seed = 0,
    ) -> None:
        self.faults = Faults()
        self._props, self._seed = read_entrant(personality, difficulty), resolve_seed(seed)
        self._player = player
        self._seats: dict[str, _Seat] = {}
        self._hands = self._unknown = 0
        self._preflop, self._postflop = Batches(1), Batches(1)

    def add(self, history: HandHistory) -> list[ReviewedChoice]:
        """Review one more hand. One that cannot be played raises `HistoryError`, and changes nothing."""
        ids = [id for id in history.ids if self._player is None or id.casefold() == self._player.casefold()]
        if not ids:
            return []
        real_choices = sum([taken.player_id in ids for taken in replay_history(history).hand.history])
        self._hands += 1
        if history.players is None:  # p1 is a position, and somebody else in each hand
            self._seats.clear()
        seats = {id: self._seat(id) for id in ids}
        choices = []
        try:
            for moment in retell(history):
                if not isinstance(moment, RecordedTurn):
                    for seat in seats.values():
                        seat.hear(moment)
                elif moment.taken.player_id in seats:
                    choices.append(seats[moment.taken.player_id].choose(moment))
        except SystemExit:
            raise StrategyError("The strategy called sys.exit, so the review cannot go on.") from None
        self._unknown += real_choices - len(choices)
        for batches, after_flop in ((self._preflop, False), (self._postflop, True)):
            # One hand's choices share their cards, so the hand is the unit of the interval.
            if made := [choice.agrees for choice in choices if bool(choice.real.street) is after_flop]:
                batches.add(len(made), [sum(made)])
        return choices

    def summary(self) -> ReviewSummary:
        return ReviewSummary(
            hands=self._hands,
            preflop=_agreement(self._preflop),
            postflop=_agreement(self._postflop),
            unknown_cards=self._unknown,
            errors=self.faults.count,
            first_error=self.faults.first,
        )

    def _seat(self, id: str) -> "_Seat":
        seat = self._seats.pop(id, None)
        if seat is None:
            seat = _Seat(id, self._props, derive_seed(self._seed, id, self._hands), self.faults)
        self._seats[id] = seat
        if len(self._seats) > MAX_SEATS_IN_MIND:
            del self._seats[next(iter(self._seats))]
        return seat


class _Seat:
    """A world with one brain and no table: the history is its director."""

    def __init__(self, id: str, props: PokerAI, seed: int, faults: Faults) -> None:
        world = World(seed)
        world.spawn("Brain", props.model_copy(update={"seat_ids": [id]}))
        self._id, self._bus = id, world.bus
        self._answers: list[ev.TurnAction] = []
        self._bus.on("poker.turnAction", self._answers.append)
        self._bus.on_failure = faults.note

    def hear(self, event: ev.Event) -> None:
        if ev.may_hear(self._id, event):
            self._bus.post(event.event_name, event)

    def choose(self, turn: RecordedTurn) -> ReviewedChoice:
        menu, context, real = turn
        self.hear(
            ev.ActionRequired.model_construct(
                player_id=self._id, actions=list(menu), turn_id=None, context=context
            )
        )
        if not self._answers or context.reasoning is None:
            raise StrategyError(f"The brain gave no answer for {self._id}.")
        answer = self._answers.pop()
        return ReviewedChoice(
            context, real, answer.action, answer.raise_to, _likeliest(turn, answer.action), context.reasoning
        )


def _likeliest(turn: RecordedTurn, drawn: ActionType) -> ActionType:
    """Return the likeliest of fold, check or call, and raise.

    `drawn` wins a tie, and is also the answer when the strategy reports no probabilities.
    """
    menu, context, _ = turn
    chances = {drawn: 0.0}
    for (action, _), chance in legal_chances(context.reasoning, None, menu, context).items():
        chances[action] = chances.get(action, 0.0) + chance
    most = max(chances.values())
    return next(action for action, chance in chances.items() if chance >= most - TIE)


def _agreement(batches: Batches) -> Agreement:
    half = batches.half_width(0) if batches.count >= FEWEST_FOR_AN_INTERVAL else None
    return Agreement(
        choices=batches.size,
        agreed=batches.totals[0],
        percent=float(100 * batches.rate(0)) if batches.size else None,
        ci95=None if half is None else 100 * half,
    )
