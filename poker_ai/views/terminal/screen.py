"""The full-screen game: its keys, its pace, and what stands under the table."""

import logging
import textwrap
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler
from queue import SimpleQueue

from rich.console import Console
from rich.control import Control
from rich.text import Text

from poker_ai.errors import IllegalAction
from poker_ai.presenter import narration, sizing, wording
from poker_ai.presenter.lessons import Hint
from poker_ai.presenter.sheets import Sheet
from poker_ai.presenter.sitting import FRAMES_IN_A_SKIP, Sitting
from poker_ai.text import plain
from poker_ai.views import moves
from poker_ai.views.interrupts import Interrupts
from poker_ai.views.terminal.canvas import Canvas
from poker_ai.views.terminal.keyboard import keyboard
from poker_ai.views.terminal.table import BOTTOM, HEIGHT, WIDTH, draw_table
from poker_ai.views.terminal.thoughts import hint_lines, thoughts_of

TICK = 0.05  # seconds
SUSPENDED = 1.0  # seconds. After a tick this long, as with Ctrl-Z, the whole screen is drawn again
WIDEST, MAX_TYPED, MAX_FAILURES = 110, 24, 3

_LINE_STYLES = {
    "move": "",
    "stakes": "dim",
    "street": "bold",
    "result": "bold green",
    "news": "magenta",
    "talk": "italic yellow",
}


class ScreenGame:
    def __init__(self, sitting: Sitting, console: Console, ascii: bool) -> None:
        self.sitting, self.console, self.ascii = sitting, console, ascii
        self._typed: str | None = None  # a raise being typed, with the key that began it
        self._asked_to_leave = False
        self._hint = Hint(sitting.hud)
        self._sheet: Callable[[], Sheet] | None = None  # the review or the report, while it is open
        self._page, self._pages = 0, 1
        self._why = 0  # times that the player has asked for the next NPC's reasoning
        self._moment: object = None
        # Talk from the end of the last hand, kept until the next flop so that the player can read it.
        self._last_words: list[narration.StoryLine] = []
        self._size = (0, 0)
        self._shown: list[Text] = []

    def run(self, interrupts: Interrupts) -> None:
        sitting = self.sitting
        with _log_held_back(), keyboard() as read_keys, self.console.screen():
            then = time.monotonic()
            while not sitting.stopped and interrupts.signal is None:
                now = time.monotonic()
                self.update(min(now - then, 5 * TICK))
                if now - then > SUSPENDED:
                    self._size = (0, 0)
                self._show()
                then = now
                for key in read_keys(TICK / min(max(sitting.speed, 1.0), 10.0)):
                    if self.press(key):
                        break  # the rest was typed before the player saw what his move led to

    def update(self, seconds: float) -> None:
        sitting, view = self.sitting, self.sitting.view
        self._hint.work(FRAMES_IN_A_SKIP)
        if self._sheet and sitting.lessons:
            sitting.lessons.work(FRAMES_IN_A_SKIP)
        elif not self._asked_to_leave:
            sitting.update(seconds)
        if view.phase == "over" or view.board:
            self._last_words = [narration.spoken(view, said) for said in view.talk if said.after_hand]
        moment = (view.hand, len(view.actions), len(view.board), view.waiting, view.phase)
        if moment != self._moment:
            self._typed = None  # the player's time may have run out while he typed
            self._moment, self._why = moment, 0

    def press(self, key: str) -> bool:
        """Handle a key, and return whether it made a move."""
        sitting, stage, key = self.sitting, self.sitting.stage, key.lower()
        sitting.notice = ""
        if key == "end":
            sitting.stopped = True
        elif self._sheet:
            self._page += 1
            if key not in ("v", "e", " ", "enter") or self._page >= self._pages:
                self._sheet = None
        elif self._asked_to_leave:
            self._asked_to_leave = False
            if key == "y":
                sitting.leave()
        elif self._typed is not None:
            return self._type(key, self._typed)
        elif key == "q" or (stage == "finished" and key == "enter"):
            sitting.stopped = True
        elif key in ("+", "=", "-"):
            sitting.change_speed(key != "-")
        elif key in ("v", "e") and sitting.lessons:
            self._sheet, self._page = sitting.lessons.last_hand if key == "v" else sitting.lessons.report, 0
        elif key == "w":
            self._why += 1
        elif key == "p":
            sitting.paused = not sitting.paused
        elif key == "l" and sitting.seat_id and stage != "finished":
            self._asked_to_leave = True
        elif key == "o":
            sitting.sit_out_or_in()
        elif key == "s" and sitting.seat_id:
            sitting.show()
        elif (key == "t" and sitting.seat_id) or (key == "r" and stage == "busted"):
            sitting.top_up()
        elif stage == "turn":
            return self._on_turn(key)
        elif key in ("enter", " "):
            sitting.step()
        elif stage == "playing" and sitting.seat_id:
            sitting.notice = sitting.say("It is not your turn yet.")
        return False

    def _on_turn(self, key: str) -> bool:
        view = self.sitting.view
        wager = view.button("raise")
        if key in ("h", "?"):
            self._hint.toggle()
            self._hint.work(FRAMES_IN_A_SKIP)
        elif wager and key in ("r", "b") and view.structure == "fixed-limit":
            return self._play(key)
        elif key == "a" or (wager and (key in ("r", "b") or key.isdigit())):
            self._typed = f"r{key}" if key.isdigit() else key
        elif len(key) == 1 and key != " ":
            return self._play(key)
        return False

    def _type(self, key: str, typed: str) -> bool:
        view = self.sitting.view
        if key == "enter" or (typed, key) == ("a", "y"):
            if self._play(typed):
                return True
            self._typed = None if typed[0] == "a" else typed[0]
        elif key == "escape" or (typed, key) == ("a", "n"):
            self._typed = None
        elif key == "backspace":
            self._typed = typed[:-1] or None
        elif key in ("up", "down") and (wager := view.button("raise")):
            step = view.big_blind if key == "up" else -view.big_blind
            self._typed = (
                f"r{sizing.clamp(view, wager, int(typed[1:]) + step if typed[1:].isdecimal() else 0)}"
            )
        elif len(key) == 1:
            self._typed = (typed + key)[:MAX_TYPED]
        return False

    def _play(self, text: str) -> bool:
        try:
            self.sitting.move(moves.read_move(text, self.sitting.view))
        except IllegalAction as mistake:
            self.sitting.notice = str(mistake)
            return False
        self._typed = None
        return True

    def draw(self, width: int, height: int) -> Canvas:
        canvas = Canvas(min(width, WIDEST), height, self.ascii)
        sitting, view, say = self.sitting, self.sitting.view, self.sitting.say
        if width < WIDTH or height < HEIGHT:
            canvas.put(
                0, 0, say("Make this at least {width} by {height}. q quits.", width=WIDTH, height=HEIGHT)
            )
            return canvas
        title = [say.given(sitting.world.name)[:24], wording.hand_number(view), wording.stakes(view)]
        title.append(wording.next_level(view))
        me = view.seat(sitting.seat_id)
        aside = [
            say("Net {amount}", amount=wording.signed(say, me.net)) if me and not sitting.tournament else ""
        ]
        aside.append(
            say("Paused") if sitting.paused else say("Speed {speed}x", speed=say.number(sitting.speed, "g"))
        )
        right = " · ".join(filter(None, aside))
        canvas.put(0, 0, " · ".join(filter(None, title)), "bold", width=canvas.width - len(right) - 2)
        canvas.put(0, 0, right, "dim", align="right")
        if self._sheet:
            self._draw_sheet(canvas, self._sheet().paragraphs(), self._page, height - 1)
            return canvas
        draw_table(canvas, view)
        self._draw_text(canvas, BOTTOM, height - 2)
        lead, keys = self._prompt()
        at_a_turn = sitting.stage == "turn" and self._typed is None and not self._asked_to_leave
        _draw_keys(canvas, height - 2, lead, keys, "bold", needs_lead=not at_a_turn)
        if sitting.notice:
            canvas.put(0, height - 1, sitting.notice, "bold yellow")
        elif self._typed and self._typed[0] != "a":
            sizes = say(moves.SIZE_EXAMPLES)
            canvas.put(
                0, height - 1, say("Type chips or a share, as in {sizes}. Arrows adjust.", sizes=sizes), "dim"
            )
        else:
            _draw_keys(canvas, height - 1, "", self._other_keys(), "dim")
        return canvas

    def _draw_sheet(self, canvas: Canvas, paragraphs: list[list[str]], page: int, bottom: int) -> None:
        lines = [
            (row, ("bold", "", "cyan")[min(at, 2)])
            for paragraph in paragraphs
            for at, text in enumerate(paragraph)
            for row in textwrap.wrap(
                text, canvas.width, initial_indent="  " * bool(at), subsequent_indent="  "
            )
        ]
        room = bottom - 3
        self._pages = -(-len(lines) // room)
        for y, (text, style) in enumerate(lines[page * room :][:room], 2):
            canvas.put(0, y, text, style)
        say = self.sitting.say
        more = [(say("key name|Space"), say("key|more"))] * (page + 1 < self._pages)
        _draw_keys(canvas, bottom, "", [*more, (say("key name|Esc"), say("key|back to the table"))], "bold")

    def _draw_text(self, canvas: Canvas, top: int, bottom: int) -> None:
        """Reasoning, where there is some to show, and as much of the hand's story as fits above it."""
        sitting, view = self.sitting, self.sitting.view
        canvas.put(0, top, "─" * canvas.width, "dim")
        if (me := view.seat(sitting.seat_id)) and me.in_hand and me.holding:
            held = sitting.say(
                "You have {cards}: {holding}", cards=wording.format_cards(me.cards), holding=me.holding
            )
            canvas.put(0, top, f" {held} ", align="centre")
        story, thoughts = sitting.story(), hint_lines(view, self._hint) or self._thoughts()
        story = [*self._last_words * (view.phase == "playing" and not view.board), *story]
        room = bottom - top - 1
        lines = [(part, "cyan") for text in thoughts[1:] for part in textwrap.wrap(plain(text), canvas.width)]
        lines = [*((text, "bold cyan") for text in thoughts[:1]), *lines][: room - (view.phase == "over")]
        told = [
            (part, _LINE_STYLES[each.kind])
            for each in story
            for part in (textwrap.wrap(each.text, canvas.width) if each.kind == "talk" else [each.text])
        ]
        if view.phase == "over" and len(lines) >= room - 1:
            told = [("; ".join(narration.results(view)), _LINE_STYLES["result"])]
        lines = [*told[max(len(told) - room + len(lines), 0) :], *lines]
        for y, (text, style) in enumerate(lines, top + 1):
            canvas.put(0, y, text, style)

    def _thinkers(self) -> list[str]:
        """Return the seats whose reasoning is visible, the latest to act first."""
        view = self.sitting.view
        acted = dict.fromkeys(action.player_id for action in reversed(view.actions))
        return [id for id in acted if (seat := view.seat(id)) and seat.reasoning]

    def _thoughts(self) -> list[str]:
        view, pages = self.sitting.view, [*self._thinkers(), None]
        if view.phase == "over":  # the showdown comes first
            pages.insert(0, pages.pop())
        seat = view.seat(pages[self._why % len(pages)])
        return thoughts_of(view, seat) if seat else []

    def _prompt(self) -> tuple[str, list[tuple[str, str]]]:
        sitting, view, stage, say = self.sitting, self.sitting.view, self.sitting.stage, self.sitting.say
        why, enter = [("w", say("key|why they did it"))] * bool(self._thinkers()), say("key name|Enter")
        if self._asked_to_leave:
            return sitting.leaving_question, [("y", say("key|yes")), ("n", say("key|no"))]
        if self._typed is not None:
            return self._size_prompt(self._typed), [
                (enter, say("key|confirm")),
                (say("key name|Esc"), say("key|back")),
            ]
        if stage == "turn":
            return say("Your turn:"), moves.keyed(view)
        if stage == "finished":
            return sitting.farewell, [(enter, say("key|exit")), *why]
        if stage == "busted":
            rebuy = say("key|rebuy for {amount}", amount=say.number(sitting.buy_in))
            return say("You are out of chips."), [("r", rebuy), ("l", say("key|leave")), *why]
        if sitting.sitting_out:
            return say("You are sitting out."), [("o", say("key|sit in")), *why]
        if stage == "between":
            return "", [
                (enter, say("key|next hand")),
                *[("v", say("key|review")), ("e", say("key|report"))] * bool(sitting.lessons),
                *[("s", say("key|show your cards"))] * sitting.may_show,
                *why,
            ]
        thinker = view.seat(view.to_act)
        lead = say("{name} is thinking…", name=wording.called(say, thinker.name)[:30]) if thinker else ""
        return lead, [(say("key name|Space"), say("key|skip ahead")), *why]

    def _size_prompt(self, typed: str) -> str:
        view, say = self.sitting.view, self.sitting.say
        wager = view.button("raise")
        least, most = (wager.min_raise_to or 0, wager.max_raise_to or 0) if wager else (0, 0)
        if typed[0] != "a" and wager:
            label = sizing.wager_label(view, f"({say.number(least, ',')}-{say.number(most, ',')})")
            return f"{wording.capital(label)}: {typed[1:]}_ "
        if not most or sizing.is_all_in(view, most):
            return say("Go all-in?")
        return say("Make it {amount}?", amount=say.number(most, ","))

    def _other_keys(self) -> list[tuple[str, str]]:
        sitting, say = self.sitting, self.sitting.say
        pause, speed = ("p", say("key|pause")), ("+/-", say("key|speed"))
        if sitting.stage == "finished":
            return []
        if sitting.seat_id is None:
            return [pause, speed, ("q", say("key|quit"))]
        return [
            ("h", say("key|hint")) if sitting.stage == "turn" else pause,
            *[("t", say("key|top up"))] * sitting.sells_chips,
            *[("o", say("key|sit out"))] * (not sitting.sitting_out),
            ("l", say("key|leave")),
            speed,
            ("q", say("key|save and quit")),
        ]

    def _show(self) -> None:
        """Write the rows that have changed, so that nothing flickers."""
        console = self.console
        width, height = console.size
        rows = self.draw(width, height).rows()
        with console:
            if (width, height) != self._size:
                console.clear()
                self._size, self._shown = (width, height), [Text()] * height
            for y, (row, old) in enumerate(zip(rows, self._shown, strict=True)):
                if row != old:
                    console.control(Control.move_to(0, y))
                    console.print(row, end="", soft_wrap=True)
        self._shown = rows


def _draw_keys(
    canvas: Canvas, y: int, lead: str, keys: list[tuple[str, str]], style: str, needs_lead: bool = True
) -> None:
    tight = len(lead) + sum(len(key) + len(label) + 5 for key, label in keys) > canvas.width
    x = canvas.put(0, y, f"{lead}  ", style) if lead and (needs_lead or not tight) else 0
    for key, label in keys:
        x = canvas.put(x, y, f"[{key}]", "bold yellow" if style == "bold" else "")
        x = canvas.put(x, y, f" {label}", style) + (1 if tight and not lead else 2)


@contextmanager
def _log_held_back() -> Iterator[None]:
    """Keep a failing strategy's tracebacks off the table, and log the first few once the screen is left."""
    log, held = logging.getLogger("poker_ai"), SimpleQueue[logging.LogRecord]()
    handler = QueueHandler(held)
    handler.addFilter(lambda _: held.qsize() < MAX_FAILURES)
    log.addHandler(handler)
    try:
        yield
    finally:
        log.removeHandler(handler)
        while not held.empty():
            log.handle(held.get())
