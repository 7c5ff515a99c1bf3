"""`poker-ai play --window`: a window with a `TableView`, and the menus and prompts of a `Sitting`."""

import os
from collections.abc import Callable
from functools import partial

import pygame

from poker_ai.errors import PokerError
from poker_ai.presenter.lessons import STEPS_IN_A_FRAME
from poker_ai.presenter.sheets import Sheet
from poker_ai.presenter.sitting import Sitting
from poker_ai.text import plain
from poker_ai.views.interrupts import Interrupts
from poker_ai.views.window import art
from poker_ai.views.window.controls import Choice
from poker_ai.views.window.painter import Painter
from poker_ai.views.window.table_view import TableView

SIZE, LEAST_SIZE = (1280, 760), (640, 480)
FRAME_RATE = 60
LONGEST_FRAME = 0.1  # seconds. A window that was dragged or hidden does not jump ahead
NOTICE = 3.0  # seconds
_KEYS = {"deal": "return", "sit_out_or_in": "return", "top_up": "r", "show": "s", "leave": ""}


class WindowGame:
    def __init__(self, sitting: Sitting) -> None:
        self.sitting = sitting
        self.table = TableView(sitting.world, sitting.hud)
        self._asked_to_leave = False
        self._open_sheet: Callable[[], Sheet] | None = None  # the review or the report
        self._notice, self._notice_for = "", 0.0

    def frame(self, screen: pygame.Surface, seconds: float) -> None:
        sitting, table = self.sitting, self.table
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self._quit()
            elif not sitting.stopped:
                table.handle(event)
        table.speed = 0.0 if self._asked_to_leave or self._open_sheet else sitting.tempo
        table.update(seconds)
        if table.speed and not table.busy and not sitting.stopped:
            sitting.update(seconds)
        self._notice_for -= seconds
        if sitting.notice:
            self._notice, self._notice_for, sitting.notice = sitting.notice, NOTICE, ""
        table.menu = self._menu()
        table.news = [*sitting.news, *[self._notice] * (self._notice_for > 0 and sitting.stage == "turn")]
        table.message, table.choices = self._prompt()
        table.sheet = self._sheet()
        table.draw(screen)

    def _sheet(self) -> list[list[str]]:
        lessons = self.sitting.lessons
        has_ended = self.sitting.stage == "finished" and not self.table.busy
        if not (lessons and (self._open_sheet or has_ended)):
            return []
        lessons.work(STEPS_IN_A_FRAME)
        if self._open_sheet:
            return self._open_sheet().paragraphs()
        return lessons.report().paragraphs() if lessons.tally.verdicts else []

    def _menu(self) -> list[Choice]:
        sitting, say, review = self.sitting, self.sitting.say, []
        if sitting.lessons:
            review = [
                Choice(say("button|Review"), partial(self._toggle, sitting.lessons.last_hand), "v"),
                Choice(say("button|Report"), partial(self._toggle, sitting.lessons.report), "e"),
            ]
        if sitting.stage == "finished":
            return [*review, Choice(say("button|Close"), self._quit, "q")]
        menu = [
            Choice("–", partial(sitting.change_speed, False), "-"),
            Choice(
                say("Speed {speed}x", speed=say.number(sitting.speed, "g")),
                partial(setattr, sitting, "speed", 1.0),
            ),
            Choice("+", partial(sitting.change_speed, True), "+"),
            Choice(say("button|Resume") if sitting.paused else say("button|Pause"), self._pause, "p"),
        ]
        if sitting.seat_id is None:
            return [*menu, Choice(say("button|Quit"), self._quit, "q")]
        if sitting.sells_chips:
            menu.append(Choice(say("button|Top up"), sitting.top_up, "t"))
        return [
            *menu,
            *review,
            Choice(
                say("button|Sit in") if sitting.sitting_out else say("button|Sit out"),
                sitting.sit_out_or_in,
                "o",
            ),
            Choice(say("button|Leave"), partial(self._ask, True), "l"),
            Choice(say("button|Save and quit"), self._quit, "q"),
        ]

    def _prompt(self) -> tuple[str, list[Choice]]:
        sitting, stage, say = self.sitting, self.sitting.stage, self.sitting.say
        notice = self._notice if self._notice_for > 0 else ""
        if self._open_sheet:
            return "", [Choice(say("button|Back to the table"), partial(self._toggle, None), "return")]
        if stage == "finished" and not self.table.busy:
            return sitting.farewell, [Choice(say("button|Close"), self._quit, "return")]
        if self._asked_to_leave:
            return sitting.leaving_question, [
                Choice(say("button|Stay"), partial(self._ask, False), "n"),
                Choice(say("button|Yes, leave"), self._leave, "y"),
            ]
        if sitting.paused:
            return say("Paused"), [Choice(say("button|Go on"), self._pause, "space")]
        message, offers = sitting.prompt()
        if (
            self.table.busy and stage != "playing" and not sitting.sitting_out
        ):  # while cards and chips still move, the prompt would give the result away
            return notice, []
        choices = [Choice(label, getattr(sitting, request), _KEYS[request]) for request, label in offers]
        return message if stage == "busted" or sitting.sitting_out else notice or message, choices

    def _ask(self, asked: bool) -> None:
        self._asked_to_leave = asked

    def _toggle(self, sheet: Callable[[], Sheet] | None) -> None:
        self._open_sheet = None if sheet == self._open_sheet else sheet

    def _leave(self) -> None:
        self._asked_to_leave = False
        self.sitting.leave()

    def _pause(self) -> None:
        self.sitting.paused = not self.sitting.paused

    def _quit(self) -> None:
        self.sitting.stopped = True


def open_window() -> None:
    """Start the display, or say why there is none."""
    try:
        pygame.display.init()
        if pygame.display.get_driver() in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
            raise pygame.error("there is no display")
    except pygame.error as failure:
        raise PokerError(f"No window can be opened: {failure}. Leave out --window to play here.") from None


def play_in_window(sitting: Sitting, interrupts: Interrupts) -> None:
    """Play until the window is closed, the player quits or a signal comes. `open_window` comes first."""
    try:
        desktop = pygame.display.get_desktop_sizes()[0]
        size = [
            max(min(want, int(most * 0.9)), least)
            for want, most, least in zip(SIZE, desktop, LEAST_SIZE, strict=True)
        ]
        pygame.display.set_caption(plain(sitting.say.given(sitting.world.name)) or sitting.say("Poker"))
        pygame.display.set_icon(art.chips(Painter(3.0), 20, 1, 1))
        screen = pygame.display.set_mode(size, pygame.RESIZABLE)
        game, clock = WindowGame(sitting), pygame.Clock()
        while not sitting.stopped and interrupts.signal is None:
            game.frame(
                pygame.display.get_surface() or screen, min(clock.tick(FRAME_RATE) / 1000, LONGEST_FRAME)
            )
            pygame.display.flip()
    finally:
        pygame.quit()
    for words in sitting.parting_words() if interrupts.signal is None else ():
        print(words)
