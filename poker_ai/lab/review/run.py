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
from poker_ai.models import Model, trusted
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.reasoning import StrategyReasoning
from poker_ai.seeds import Seed, derive_seed, resolve_seed
from poker_ai.table import ActionType, Taken

MAX_SEATS_IN_MIND = 500  # past this, whoever has been away longest starts afresh
TIE = 1e-9
FEWEST_FOR_AN_INTERVAL = 10  # hands; with fewer it comes out as nothing, or as more than 100%


class Agreement(Model):
    """How often the brain's likeliest choice was the real one, in percent. `ci95` is half the interval."""

    choices: int
    agreed: int
    percent: float | None
    ci95: float | None


class ReviewSummary(Model):
    hands: int
    preflop: Agreement
    postflop: Agreement
    unknown_cards: int
    """The choices that were passed over, because the record does not say what the player could see."""
    errors: int
    first_error: str | None


@dataclass(frozen=True, slots=True)
class ReviewedChoice:
    """One real choice, beside the brain's. A check and a call count as the same."""

    context: NpcContext
    real: Taken
    action: ActionType  # what the brain drew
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
    """How often a brain chooses as the players in some histories did, or as one of them did."""
    review = Review(personality, player=player, difficulty=difficulty, seed=seed)
    for history in histories:
        review.add(history)
    return review.summary()


class Review:
    """Each player has a brain of his own, which hears only the hands that he sat in, as he heard them."""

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
            trusted(ev.ActionRequired, player_id=self._id, actions=list(menu), turn_id=None, context=context)
        )
        if not self._answers or context.reasoning is None:
            raise StrategyError(f"The brain gave no answer for {self._id}.")
        answer = self._answers.pop()
        return ReviewedChoice(
            context, real, answer.action, answer.raise_to, _likeliest(turn, answer.action), context.reasoning
        )


def _likeliest(turn: RecordedTurn, drawn: ActionType) -> ActionType:
    """The likeliest of fold, check or call, and raise. With no chances given, or a tie, the draw decides."""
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
