"""The game as lines of text, for a pipe, a screen reader or a terminal that is too small for the table."""

import io
import sys
import time
from collections import Counter

from rich.console import Console

from poker_ai.errors import IllegalAction, quote
from poker_ai.language import line
from poker_ai.presenter import wording
from poker_ai.presenter.lessons import Hint
from poker_ai.presenter.narration import StoryLine
from poker_ai.presenter.sitting import Sitting
from poker_ai.views import moves
from poker_ai.views.interrupts import Interrupts
from poker_ai.views.terminal.canvas import with_cards
from poker_ai.views.terminal.thoughts import hint_lines, thoughts_of

PAUSE = 0.6  # seconds between moves, where somebody is reading along
WATCHED_HANDS = 10  # the limit for a watched cash game with piped output, which would never end
MAX_MISTAKES = 20  # piped lines in a row that make no move, before the game stops
MAX_LINE = 1000

_COMMANDS = line(
    "h hint, v review the last hand, e report, t top up, s show, o sit out, l leave, q save and quit"
)


class LineGame:
    def __init__(self, sitting: Sitting, console: Console, ascii: bool, interrupts: Interrupts) -> None:
        self.sitting, self.console, self.ascii, self.interrupts = sitting, console, ascii, interrupts
        self._hand = -1
        self._told = Counter[StoryLine]()
        self._mistakes = 0
        self._turn_told: object = None
        self._typed_by_hand = sys.stdin is not None and sys.stdin.isatty()
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def run(self) -> None:
        sitting, read_along = self.sitting, sys.stdout.isatty()
        if not (sitting.seat_id or read_along or sitting.tournament or sitting.hands_left):
            sitting.hands_left = WATCHED_HANDS
        if sitting.seat_id:
            self._say(
                sitting.say(
                    "Type a move and Enter: f, c, r 20, r pot or a. Also: {commands}.",
                    commands=sitting.say(_COMMANDS),
                )
            )
        sitting.world.update(0)
        while not sitting.stopped and self.interrupts.signal is None:
            self._tell()
            if sitting.stage == "finished":
                return
            if self._waits_for_player:
                self._ask()
                continue
            if read_along:
                with self.interrupts.idle():
                    time.sleep(PAUSE / sitting.tempo)
            sitting.step()

    @property
    def _waits_for_player(self) -> bool:
        stage = self.sitting.stage
        return stage in ("turn", "busted") or (stage == "between" and self.sitting.sitting_out)

    def _say(self, text: str, style: str = "", end: str = "\n") -> None:
        self.console.print(with_cards(text, style, self.ascii), soft_wrap=True, end=end)

    def _tell(self) -> None:
        sitting, view, say = self.sitting, self.sitting.view, self.sitting.say
        if view.hand != self._hand and view.phase != "idle":
            self._hand, self._told = view.hand, Counter()
            self._say("")
            self._say(f"{wording.hand_number(view)} · {wording.stakes(view)}", "bold")
            if view.payouts and view.hand == 1:
                self._say(wording.prizes(view, len(view.payouts)))
            for seat in view.seats:
                if seat.stack or seat.in_hand:
                    cards = f" {wording.format_cards(seat.cards)}" if seat.cards else ""
                    notes = [say("status|button")] * (seat.id == view.button_id)
                    notes += [say("status|sitting out")] * seat.sitting_out
                    who = wording.called(say, seat.name) + "".join([f" ({note})" for note in notes])
                    self._say(f"  {who}: {say.number(seat.began_with or 0)}{cards}")
        fresh, seen = [], Counter[StoryLine]()
        # Count the lines already printed, because a late show of cards inserts a line mid-story.
        for told in sitting.story():
            seen[told] += 1
            if seen[told] > self._told[told]:
                self._say(
                    told.text, {"move": "", "stakes": "dim", "talk": "italic yellow"}.get(told.kind, "bold")
                )
                fresh += [told] * (told.kind != "talk")
        self._told |= seen
        if fresh and view.phase == "over" and sitting.seat_id:
            thinkers = view.seats
        elif fresh and view.phase == "playing" and fresh[-1].kind == "move" and not sitting.seat_id:
            thinkers = [seat for seat in view.seats if seat.id == view.actions[-1].player_id]
        else:
            thinkers = []
        for text in (text for seat in thinkers for text in thoughts_of(view, seat)):
            self._say(f"    {text}", "cyan")
        if sitting.notice:
            self._say(sitting.notice, "yellow")
            sitting.notice = ""

    def _ask(self) -> None:
        sitting, view, say = self.sitting, self.sitting.view, self.sitting.say
        me = view.seat(sitting.seat_id)
        if sitting.stage == "busted" or me is None:
            options = say(
                "You are out of chips: r rebuy for {amount}, l leave", amount=say.number(sitting.buy_in)
            )
        elif sitting.stage == "between":
            options = say("You are sitting out: o sit in, Enter next hand")
        else:
            clock = wording.time_to_act(view)
            form = line("Your turn ({time}): {moves}") if clock else line("Your turn: {moves}")
            options = say(form, time=clock, moves=moves.choices(view))
            if view.buttons[0].turn_id != self._turn_told:
                self._turn_told = view.buttons[0].turn_id
                cards = wording.format_cards(me.cards) + (f" ({me.holding})" if me.holding else "")
                stack, pot = say.number(me.stack or 0), say.number(view.pot)
                self._say(
                    say.counting(
                        "You have {cards} and {amount} chip. The pot is {pot}.",
                        "You have {cards} and {amount} chips. The pot is {pot}.",
                        me.stack or 0,
                        cards=cards,
                        amount=stack,
                        pot=pot,
                    )
                )
        self._say(f"{options} > ", "bold", end="")
        typed, stage, asked_at = "", sitting.stage, time.monotonic()
        with self.interrupts.idle():
            if sys.stdin is not None and self.interrupts.signal is None:
                typed = sys.stdin.readline(MAX_LINE)
        if not (self._typed_by_hand and typed):
            self._say(typed.strip())
        if (
            self._typed_by_hand and typed and stage == "turn"
        ):  # piped input uses no game time, so that it always plays the same game
            moves_made = len(view.actions)
            sitting.update(time.monotonic() - asked_at)
            if len(view.actions) > moves_made:
                return
        try:
            self._obey(typed.lstrip("\ufeff") or "quit")
        except IllegalAction as mistake:
            self._say(str(mistake), "yellow")
        self._mistakes = self._mistakes + 1 if self._waits_for_player else 0
        if self._mistakes >= MAX_MISTAKES and not self._typed_by_hand:
            self._say(
                say.counting(
                    "{lines} line in a row made no move, so the game stops here.",
                    "{lines} lines in a row made no move, so the game stops here.",
                    MAX_MISTAKES,
                    lines=MAX_MISTAKES,
                ),
                "yellow",
            )
            sitting.stopped = True

    def _obey(self, typed: str) -> None:
        sitting, say, busted = self.sitting, self.sitting.say, self.sitting.stage == "busted"
        word = moves.as_commands(say, typed)
        if word in ("q", "quit", "exit", "save"):
            sitting.stopped = True
        elif word in ("l", "leave") or (busted and word in ("n", "no")):
            sitting.leave()
        elif word in ("t", "top up") or (busted and word in ("r", "rebuy", "y", "yes")):
            sitting.top_up()
        elif word in ("v", "review", "e", "report") and sitting.lessons:
            sitting.lessons.work(None)
            sheet = sitting.lessons.last_hand() if word in ("v", "review") else sitting.lessons.report()
            for text in sheet.lines():
                self._say(f"    {text}", "cyan")
        elif busted:
            raise IllegalAction(say("{typed} is not a choice here.", typed=quote(word, 20)))
        elif word in ("o", "sit out", "sit in"):
            sitting.sit_out_or_in()
        elif word in ("s", "show"):
            sitting.show()
        elif sitting.stage == "between":
            sitting.step()
            self._mistakes *= sitting.stage == "between"
        elif word in ("h", "hint"):
            hint = Hint(sitting.hud)
            hint.ask()
            while hint.is_pending:
                hint.work()
            for text in hint_lines(sitting.view, hint):
                self._say(f"    {text}", "cyan")
        elif word in ("?", "help"):
            self._say(
                say(
                    "Sizes: r {sizes}. Also: {commands}.",
                    sizes=say(moves.SIZE_EXAMPLES),
                    commands=say(_COMMANDS),
                )
            )
        else:
            sitting.move(moves.read_move(typed, sitting.view))
            self._mistakes = 0
