"""The coach's hints and reviews. Its work is spread over frames, so that no frame stalls."""

from collections import deque
from itertools import islice

from pydantic import Field

from poker_ai.brains.assumptions import completed
from poker_ai.brains.coaching.judging import COACH_LEVEL
from poker_ai.brains.notes import Notes
from poker_ai.brains.stepping import Steps
from poker_ai.game.following import tracker_of
from poker_ai.game.hud.coach import Advice, advising
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.hud.system import PokerHUDSystem
from poker_ai.game.story.recorder import Recorder
from poker_ai.game.world import World
from poker_ai.history import HandHistory
from poker_ai.lab.review.choices import ChoiceReview, reviewing
from poker_ai.lab.review.follower import Follower
from poker_ai.lab.review.report import Tally, result_in
from poker_ai.language import line
from poker_ai.models import Model
from poker_ai.presenter.sheets import Sheet, report_sheet, review_sheet
from poker_ai.presenter.wording import hand_number
from poker_ai.protocol import events as ev
from poker_ai.protocol.context import NpcContext
from poker_ai.protocol.fields import Action, Amount
from poker_ai.table import Option

THINKING = line("The coach is thinking…")
STEPS_IN_A_FRAME = 3  # steps of the coach's work per frame, while the player waits for it and no NPC thinks


class Hint:
    """The coach's advice for a HUD's current turn, worked out in steps after `ask` is called."""

    def __init__(self, hud: PokerHUD) -> None:
        self._hud = hud
        self._context: NpcContext | None = None  # of the turn that was asked about
        self._words = hud.view.words  # a hint in another language must be asked for again
        self._steps: Steps[Advice | None] | None = None
        self._advice: Advice | None = None

    @property
    def is_asked(self) -> bool:
        view = self._hud.view
        return self._context is not None and self._context is view.context and self._words is view.words

    @property
    def is_pending(self) -> bool:
        return self.is_asked and self._advice is None

    @property
    def advice(self) -> Advice | None:
        return self._advice if self.is_asked else None

    def ask(self) -> None:
        if not self.is_asked:
            view = self._hud.view
            self._context, self._words = view.context, view.words
            self._steps, self._advice = advising(view), None

    def toggle(self) -> None:
        if self.is_asked:
            self._context = None
        else:
            self.ask()

    def work(self, steps: int = STEPS_IN_A_FRAME) -> None:
        try:
            for _ in range(steps if self.is_pending else 0):
                next(self._steps or iter(()))
        except StopIteration as finished:
            self._advice = finished.value


class OpenChoice(Model):
    """A choice that has yet to be reviewed."""

    hand: int
    name: str
    menu: list[Action]
    context: NpcContext
    action: Action
    raise_to: Amount | None


class CoachNotes(Model):
    """The coach's state, to keep with a saved game. It leaves out the opponents' habits."""

    tally: Tally = Field(default_factory=Tally)
    # The reviews of the last two hands in which the player made a choice, with their hand numbers.
    hands: list[tuple[int, list[ChoiceReview]]] = []
    waiting: list[OpenChoice] = []


class Lessons:
    """Reviews each of the player's choices from the same context as a hint, so no hidden card counts."""

    def __init__(self, world: World, hud: PokerHUD, seat_id: str, level: str = COACH_LEVEL) -> None:
        self._hud, self._seat_id, self._level = hud, seat_id, level
        self._follower, self._notes = Follower(), Notes()
        self._waiting: deque[Steps[None] | ev.Event] = deque()  # in the order that they happened
        self.kept = CoachNotes()
        world.bus.on("poker.actionTaken", self._on_move, order=PokerHUDSystem.order - 1)
        for name in tracker_of(world).rules.keys() - {"poker.actionRequired"}:
            world.bus.on(name, self._waiting.append)
        Recorder(world, self._on_hand, self._on_unrecorded_hand, by_id=True)

    @property
    def is_busy(self) -> bool:
        return bool(self.kept.waiting)

    @property
    def tally(self) -> Tally:
        return self.kept.tally

    def restore(self, notes: CoachNotes) -> None:
        """Go on from where the coach was when the game was saved."""
        self.kept = notes
        self._waiting.extend(map(self._reviewing, notes.waiting))

    def work(self, steps: int | None = 1) -> None:
        """Do up to `steps` steps of review, each at most a frame's work. None does all that remain."""
        while self._waiting and steps != 0:
            if isinstance(job := self._waiting[0], ev.Event):
                self._follower.hear(self._seat_id, job)
                self._waiting.popleft()
                continue
            taken = sum([1 for _ in islice(job, steps)])
            if taken != steps:
                self._waiting.popleft()
            steps = steps and max(steps - taken - 1, 0)

    def last_hand(self) -> Sheet:
        """Return the review of the last hand in which the player made a choice and has no more to make."""
        view = self._hud.view
        if self.is_busy:
            return Sheet(title=view.words(THINKING))
        me = view.seat(self._seat_id)
        still_in = view.hand if view.phase == "playing" and me and me.in_hand else None
        over = [(hand, reviews) for hand, reviews in self.kept.hands if hand != still_in]
        return review_sheet(view.words, *(over[-1] if over else (0, [])), view.big_blind)

    def report(self) -> Sheet:
        """Return the report on all the hands since the player sat down."""
        view = self._hud.view
        if self.is_busy:
            return Sheet(title=view.words(THINKING))
        return report_sheet(
            view.words, self.tally, view.big_blind, for_chips=not (view.payouts or view.level)
        )

    def _on_move(self, move: ev.ActionTaken) -> None:
        """Queue the player's move for review. This listener runs before the HUD clears the turn's context."""
        view = self._hud.view
        if move.player_id == self._seat_id and view.context and view.turn_seconds_left != 0:
            choice = OpenChoice(
                hand=view.hand,
                name=hand_number(view),
                menu=(menu := [button.action for button in view.buttons]),
                context=completed(menu, view.context, lambda _: None),
                action=move.action,
                raise_to=move.raise_to,
            )
            self.kept.waiting.append(choice)
            self._waiting.append(self._reviewing(choice))

    def _on_hand(self, history: HandHistory) -> None:
        if self._seat_id in history.ids:
            self.tally.add_hand(*result_in(history, self._seat_id, sees_all=False))

    def _on_unrecorded_hand(self, _: str) -> None:
        """Count the result of a hand with no history, such as a bomb pot.

        Its luck is unknown, and counts as 0.
        """
        view = self._hud.view
        if (me := view.seat(self._seat_id)) and me.cards and me.stack is not None and me.began_with:
            self.tally.add_hand((me.stack - me.began_with) / (view.big_blind or 1), 0)

    def _reviewing(self, choice: OpenChoice) -> Steps[None]:
        kept, made = self.kept, Option(choice.action, choice.raise_to)
        if not kept.hands or kept.hands[-1][0] != choice.hand:
            kept.hands = [*kept.hands[-1:], (choice.hand, [])]
            self._notes.clear()
        told = {"difficulty": self._level, "memory": self._follower.memory, "notes": self._notes}
        context = choice.context.model_copy(update={**told, "player_id": self._seat_id})
        try:
            review = yield from reviewing(choice.name, choice.menu, context, made)
        finally:
            del kept.waiting[0]
        review.reasoning.ranges = None  # no page shows the ranges, and they are most of a review's size
        kept.hands[-1][1].append(review)
        self.tally.add_choices([review])
