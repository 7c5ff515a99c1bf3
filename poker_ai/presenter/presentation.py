"""A whole table as data, so that a view in another language only has to draw it and take input."""

from typing import Literal

from poker_ai.game.house.stand_ins import spawn_as
from poker_ai.game.hud.labels import action_label
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.game.world import World
from poker_ai.models import Model
from poker_ai.presenter import narration, sizing, wording
from poker_ai.presenter.guide import guide_sheet
from poker_ai.presenter.impressions import impressions_sheet
from poker_ai.presenter.lessons import THINKING, Hint, Lessons
from poker_ai.presenter.sheets import Entry, Sheet
from poker_ai.presenter.sitting import FRAMES_IN_A_SKIP, Request, Sitting, Stage
from poker_ai.presenter.standings import Standings, standings_of
from poker_ai.presenter.thoughts import ThoughtView, hint_of, latest_thought
from poker_ai.protocol.fields import Amount

Page = Literal["review", "report", "impressions", "guide"]

OPEN_CARDS_PACE = 0.4  # the speed factor with all cards open, to leave time to read each NPC's reasoning
FIRST_SIZE, LARGE_SIZE = 0.5, 3  # in pots: the slider's start, and the size to confirm


class Text(Model):
    """`kind` is for choosing a colour."""

    text: str
    kind: str


class Status(Text):
    short: str
    """The status without its amount, for a view that shows the bet beside it."""


class Button(Model):
    request: Request
    label: str


class Preset(Model):
    label: str
    raise_to: Amount


class Sizes(Model):
    """The sizes on offer when the player may bet or raise.

    `label` and `all_in_label` contain `{amount}`, for the view to fill with the chosen size.
    """

    start: Amount
    presets: list[Preset]
    label: str
    all_in_label: str
    all_in_at: Amount
    large_from: Amount
    """A typed size this large may be a typing mistake, so ask the player to confirm it."""


class Presentation(Model):
    """`stage`, `message` and `buttons` are empty unless the player has sat down with `sit`."""

    view: HudView
    stage: Stage | None
    stakes: str
    statuses: dict[str, Status]
    standings: Standings | None
    may_leave: bool
    log: list[Text]
    results: list[str]
    message: str
    buttons: list[Button]
    sizes: Sizes | None
    advice: str
    advised_size: Amount | None
    thought: ThoughtView | None
    sheet: Sheet | None


class Presenter:
    """With no `sitting` it only describes the table, and the game keeps its own pace and house rules."""

    def __init__(self, world: World, hud: PokerHUD, sitting: Sitting | None = None) -> None:
        self._world, self.hud, self.sitting, self.hint = world, hud, sitting, Hint(hud)
        self.lessons = (
            sitting.lessons if sitting else Lessons(world, hud, hud.seat_id) if hud.seat_id else None
        )
        self._events = 0
        self._shown: object = None
        world.bus.on("*", self._count_an_event)

    def update(self, seconds: float, speed: float, page: Page | None, reveal_all: bool) -> None:
        """Advance the coach and the game. The game is paused while a `page` is open."""
        self.hint.work(FRAMES_IN_A_SKIP)
        if self.lessons and (page or not self.sitting):
            self.lessons.work(FRAMES_IN_A_SKIP if page else 1)
        if self.sitting and not page:
            self.sitting.speed = speed * (OPEN_CARDS_PACE if reveal_all else 1)
            self.sitting.update(seconds)

    def has_changed(self, *options: object) -> bool:
        """Whether the presentation may have changed since the last call.

        `options` are the arguments of `presentation`.
        """
        view, page_is_ready = self.hud.view, options[0] and self.lessons and not self.lessons.is_busy
        clocks = wording.time_to_act(view), wording.next_level(view)
        hint, notice = (self.hint.is_asked, self.hint.is_pending), self.sitting and self.sitting.notice
        before, self._shown = (
            self._shown,
            (self._events, view.words, clocks, hint, notice, page_is_ready, options),
        )
        return before != self._shown

    def presentation(self, page: Page | None, picked_id: str | None, reveal_all: bool) -> Presentation:
        view, sitting, advice = self.hud.view, self.sitting, self.hint.advice
        if reveal_all:
            view = view.model_copy(update={"seats": self._onlooker().view.seats})
        message, offers = sitting.prompt() if sitting else ("", [])
        thought = hint_of(view, advice) if advice else latest_thought(view, picked_id)
        hint = view.words(THINKING) if self.hint.is_pending else ""
        if advice and thought:
            hint = view.words("Hint: {move}", move=thought.move)
        goes_on = not sitting or sitting.stage != "finished"
        details = wording.hand_number(view), wording.stakes(view), wording.next_level(view) * goes_on
        return Presentation(
            view=view,
            stage=sitting and sitting.stage,
            stakes=" · ".join(filter(None, details)),
            statuses={seat.id: _status(view, seat) for seat in view.seats},
            standings=standings_of(view, sitting.props.players_elsewhere if sitting else 0, goes_on=goes_on),
            may_leave=bool(sitting and sitting.sells_chips and goes_on),
            log=[Text(**each._asdict()) for each in (sitting.story() if sitting else narration.story(view))],
            results=narration.results(view) if view.phase == "over" else [],
            message=(sitting and sitting.notice) or message,
            buttons=[Button(**offer._asdict()) for offer in offers],
            sizes=_sizes(view),
            advice=hint,
            advised_size=advice and advice.raise_to,
            thought=thought,
            sheet=self._sheet(page),
        )

    def _sheet(self, page: Page | None) -> Sheet | None:
        view, sitting = self.hud.view, self.sitting
        if page == "guide":
            return guide_sheet(view.words)
        if page == "impressions":
            return impressions_sheet(self._world, view)
        if page is None or self.lessons is None:
            return None
        if page == "review":
            return self.lessons.last_hand()
        report = self.lessons.report()
        if sitting and sitting.stage == "finished":
            report.entries.insert(0, Entry(kind="ending", heading=sitting.farewell, lines=[]))
        return report

    def _onlooker(self) -> PokerHUD:
        found = next((hud for _, hud in self._world.query(PokerHUD) if hud.reveal_all), None)
        return found or spawn_as(self._world, "Onlooker", PokerHUD(reveal_all=True))[PokerHUD]

    def _count_an_event(self, *_: object) -> None:
        self._events += 1


def _status(view: HudView, seat: HudSeat) -> Status:
    if seat.id == view.to_act and (clock := wording.time_to_act(view)):
        return Status(text=clock, short=clock, kind="all_in")
    move, text = wording.last_move(view, seat), wording.capital(wording.status(view, seat))
    is_a_blind = not move and seat.bet and not seat.folded
    short = (
        wording.capital(action_label(view.words, move))
        if move and not seat.won
        else ""
        if is_a_blind
        else text
    )
    return Status(text=text, short=short, kind="win" if seat.won else move or "fold")


def _sizes(view: HudView) -> Sizes | None:
    wager, me = view.button("raise", "bet"), view.seat(view.to_act)
    if wager is None or me is None:
        return None
    return Sizes(
        start=sizing.pot_sized(view, wager, FIRST_SIZE),
        presets=[Preset(label=label, raise_to=size) for label, size in sizing.presets(view, wager)],
        label=wording.capital(sizing.wager_label(view, "{amount}")),
        all_in_label=wording.capital(view.words("action|all-in {amount}", amount="{amount}")),
        large_from=sizing.pot_sized(view, wager, LARGE_SIZE),
        all_in_at=(me.stack or 0) + me.bet,
    )
