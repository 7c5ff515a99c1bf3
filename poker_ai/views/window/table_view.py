"""A table that any pygame loop can draw, and play at."""

from functools import partial

import pygame
from pygame import Surface

from poker_ai.errors import PokerError, quote
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.hud.view import HudButton
from poker_ai.game.world import World
from poker_ai.presenter import narration, wording
from poker_ai.presenter.lessons import THINKING, Hint
from poker_ai.presenter.thoughts import ThoughtView, hint_of, latest_thought
from poker_ai.views.window import art
from poker_ai.views.window.bubbles import Bubbles
from poker_ai.views.window.controls import Choice, Sizer, draw_choices, draw_top_bar, draw_turn
from poker_ai.views.window.layout import Layout
from poker_ai.views.window.motion import Motion
from poker_ai.views.window.painter import Painter
from poker_ai.views.window.panel import Panel
from poker_ai.views.window.sheet import draw_sheet
from poker_ai.views.window.skin import Skin
from poker_ai.views.window.stage import TableStage

DOUBLE_CLICK = 0.3  # seconds after a move in which a click cannot be meant for the next turn
SMALLEST = 64  # pixels; a surface that is narrower or shorter is left blank

_KEYS = {"fold": "f", "check": "c", "call": "c", "bet": "r", "raise": "r"}


class TableView:
    """Draws a HUD's view, animates it, and turns clicks and keys into that seat's moves.

    Each frame, pass it the events, then call `update` and `draw`. Under manual pacing it sends
    `poker.continue` once its cards and chips have landed. It never updates the world, and never deals.

    Args:
        world: The world that the table is in. The view listens to its bus, and sends moves on it.
        hud: The HUD to draw. If it has a `seat_id`, the player makes that seat's moves.
        skin: The game's own fonts, colours and pictures. None gives the default look.

    Raises:
        PokerError: `world`, `hud` or `skin` has the wrong type.
    """

    def __init__(self, world: World, hud: PokerHUD, skin: Skin | None = None) -> None:
        if not isinstance(world, World) or not isinstance(hud, PokerHUD):
            raise PokerError(
                f"TableView takes a World and its PokerHUD, not {quote(world)} and {quote(hud)}."
            )
        if not isinstance(skin, Skin | None):
            raise PokerError(f"A TableView's skin is a Skin, not {quote(skin)}.")
        self.world, self.hud, self.skin = world, hud, skin or Skin()
        self.speed = 1.0
        """The speed of the animation. 0 pauses it."""
        self.menu: list[Choice] = []
        """The game's own buttons, shown in the top bar."""
        self.message = ""
        """Text for the bottom bar, shown whenever the move buttons are not."""
        self.choices: list[Choice] = []
        """Buttons to show beside `message`. While there are any, they replace the move buttons."""
        self.news: list[str] = []
        """Lines to show in the panel, before the log of the hand."""
        self.sheet: list[list[str]] = []
        """A page to lay over the table, as paragraphs that are lists of lines. The first is the heading."""
        self._motion = Motion(world.bus, hud)
        self._bubbles = Bubbles()
        world.bus.on("poker.say", self._bubbles.hear)
        self._layout, self._paint, self._room = Layout((1, 1)), Painter(1.0), Surface((1, 1))
        self._origin = (0, 0)
        self._turn: list[HudButton] = []
        self._sizer: Sizer | None = None
        self._coach = Hint(hud)
        self._pinned: str | None = None
        self._opponent: str | None = None
        self._unfolded = False
        self._since_move = DOUBLE_CLICK

    @property
    def busy(self) -> bool:
        """Whether cards or chips are moving. A game may stop updating the world until they land."""
        return bool(self._motion.beats)

    @property
    def buttons(self) -> dict[str, pygame.Rect]:
        """The clickable rectangles of the last frame, keyed by action for moves and by label for choices."""
        return {name: spot.rect.move(self._origin) for name, spot in self._paint.spots.items()}

    def close(self) -> None:
        """Stop listening to the world's bus. Call this when the view is no longer needed."""
        self._motion.close()
        self.world.bus.off("poker.say", self._bubbles.hear)

    def update(self, dt: float) -> None:
        """Advance the animations, the speech bubbles and any hint that is being worked out.

        If the table is waiting for `poker.continue`, this sends it once nothing is moving, unless `speed`
        is 0.

        Args:
            dt: The real seconds since the last frame.
        """
        self._since_move += dt
        self._work_on_the_hint()
        self._motion.update(dt * self.speed)
        self._bubbles.update(dt * bool(self.speed))  # speech bubbles ignore the speed, so they stay readable
        if self.hud.view.waiting and self.speed and not self.busy:
            self.world.bus.emit("poker.continue")

    def handle(self, event: pygame.Event) -> bool:
        """Respond to a click, a key, the mouse wheel or a drag of the slider.

        Args:
            event: Any pygame event. Those that the table has no use for are ignored.

        Returns:
            Whether the table used the event, in which case the game should not act on it too.
        """
        paint = self._paint
        self._follow_turn()
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            paint.pointer = (event.pos[0] - self._origin[0], event.pos[1] - self._origin[1])
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            for spot in reversed(paint.spots.values()):
                if spot.rect.collidepoint(paint.pointer):
                    paint.spots = {}  # this click makes the last frame's buttons out of date
                    spot.on_click()
                    return True
        elif event.type == pygame.KEYDOWN:
            return self._on_key(event)
        elif self._sizer and event.type == pygame.MOUSEWHEEL:
            self._sizer.nudge(event.y)
            return True
        elif (
            self._sizer and self._sizer.dragging and event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONUP)
        ):
            self._sizer.drag(event.pos[0] - self._origin[0])
            self._sizer.dragging = event.type == pygame.MOUSEMOTION
            return True
        return False

    def draw(self, surface: Surface) -> None:
        """Draw the table, scaled to fill a surface.

        Args:
            surface: Where to draw. For part of the screen, pass `screen.subsurface(rect)`. Nothing is
                drawn on a surface that is less than 64 pixels wide or high.
        """
        if min(surface.get_size()) < SMALLEST:
            return
        if surface.get_size() != self._layout.size or self.skin is not self._paint.skin:
            self._layout = Layout(surface.get_size(), "panel" in self.skin.buttons)
            self._paint = Painter(self._layout.scale, self.skin)
            self._bubbles.forget_places()
            self._room = art.room(self._paint, surface.get_size(), self._layout.table)
        paint, layout, view = self._paint, self._layout, self.hud.view
        paint.surface, paint.spots, self._origin = surface, {}, surface.get_abs_offset()
        paint.say = view.words
        self._follow_turn()
        surface.blit(self._room, (0, 0))
        thought = self._thought()
        stage = TableStage(paint, layout, view, self._motion)
        stage.draw(thought.player_id if thought else None, self._pin)
        if self._bubbles.shown:
            self._bubbles.draw(paint, stage.boxes, layout.stage, stage.worth_seeing)
        details = [wording.hand_number(view), wording.stakes(view), wording.next_level(view)]
        title = view.words.given(self.world.name)
        draw_top_bar(paint, layout.top_bar, title, " · ".join(filter(None, details)), self._menu())
        paint.box(layout.controls, paint.colours.bar)
        if self._may_move:
            draw_turn(paint, layout.controls, self._hint(), self._plays(), self._sizer)
        else:
            draw_choices(paint, layout.controls, self.message or view.notice or "", self.choices)
        if layout.has_panel and (self._unfolded or not layout.folded):
            self._draw_panel(thought)
        if self.sheet:
            draw_sheet(paint, layout.stage, self.sheet)

    def _draw_panel(self, thought: ThoughtView | None) -> None:
        view, paint = self.hud.view, self._paint
        if self._layout.folded:
            paint.spot("panel", self._layout.panel, self._toggle_panel)
        panel = Panel(paint, self._layout.panel, view)
        if self._coach.is_pending:
            panel.paragraph(view.words(THINKING), paint.colours.soft)
        elif thought:
            panel.thought(thought, self._opponent, partial(setattr, self, "_opponent"))
        elif (me := view.seat(view.seat_id)) and me.in_hand and me.holding and not self._cards_in_the_air:
            panel.own_hand(me)
        if view.reveal_all:
            footnote = view.words("Click a player to follow his thinking.")
        elif view.phase == "over" and any(seat.reasoning for seat in view.seats):
            footnote = view.words("Click a player who showed his cards to see why he played them so.")
        else:
            footnote = (
                ""
                if thought
                else view.words("A player's reasoning opens after the hand, if his cards were shown.")
            )
        lines = narration.story(view)
        streets = [at for at, told in enumerate(lines) if told.kind == "street"]
        unseen = streets[max(self._motion.now.board - 2, 0) :]  # the log must not spoil a card in the air
        news = [narration.StoryLine(text, "news") for text in self.news]
        panel.story([*news, *lines[: unseen[0] if unseen else None]], footnote)

    @property
    def _cards_in_the_air(self) -> bool:
        return any(beat.kind in ("deal", "board") for beat in self._motion.beats)

    @property
    def _may_move(self) -> bool:
        return bool(self._turn) and not self.busy and not self.choices

    def _follow_turn(self) -> None:
        view = self.hud.view
        turn = view.buttons if view.seat_id is not None else []
        if turn is not self._turn and (turn or self._turn):
            self._turn, self._sizer = turn, None
            wager = view.button("raise", "bet")
            if turn and wager and wager.min_raise_to is not None and wager.max_raise_to is not None:
                self._sizer = Sizer(view, wager, wager.min_raise_to, wager.max_raise_to)

    def _menu(self) -> list[Choice]:
        return [
            *self.menu,
            *[Choice(self.hud.view.words("Panel"), self._toggle_panel, "tab")] * self._layout.folded,
        ]

    def _hint(self) -> Choice | None:
        """Return the hint button, or None if the skin leaves out the button or the panel for hints."""
        offered = self.skin.buttons >= {"hint", "panel"}
        return Choice(self.hud.view.words("Hint"), self._ask_coach, "h") if offered else None

    def _plays(self) -> dict[str, Choice]:
        plays: dict[str, Choice] = {}
        for button in self._turn:
            sizer = self._sizer if self._sizer and self._sizer.wager == button else None
            label = sizer.label if sizer else wording.capital(button.label)
            plays[button.action] = Choice(
                label, partial(self._move, button, sizer), _KEYS.get(button.action, "")
            )
        return plays

    def _move(self, button: HudButton, sizer: Sizer | None) -> None:
        if self._since_move >= DOUBLE_CLICK:
            self._since_move, self._unfolded = 0.0, False
            self.world.bus.emit(button.press(sizer.size if sizer else None))

    def _on_key(self, event: pygame.Event) -> bool:
        if getattr(event, "mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_ALT | pygame.KMOD_META):
            return False
        typed = getattr(event, "unicode", "")
        key = typed.lower() if typed.strip() and typed.isprintable() else pygame.key.name(event.key)
        key = {"enter": "return", "=": "+", "b": "r"}.get(key, key)
        sizer = self._sizer if self._may_move else None
        if sizer and (key.isdecimal() or key == "backspace"):
            sizer.type(sizer.typed + key if key.isdecimal() else sizer.typed[:-1])
        elif sizer and key in ("up", "right", "down", "left"):
            sizer.nudge(1 if key in ("up", "right") else -1)
        elif sizer and key == "a":
            sizer.set(sizer.most)
        else:
            key = "r" if sizer and sizer.typed and key == "return" else key
            plays = [*filter(None, [self._hint()]), *self._plays().values()] if self._may_move else []
            choice = next((c for c in (*self.choices, *plays, *self._menu()) if key and c.key == key), None)
            if choice is None:
                return False
            choice.on_click()
        return True

    def _ask_coach(self) -> None:
        self._coach.toggle()
        self._unfolded = self._coach.is_asked

    def _work_on_the_hint(self) -> None:
        if self._coach.is_pending:
            self._coach.work()
            if (advice := self._coach.advice) and advice.raise_to and self._sizer:
                self._sizer.set(advice.raise_to)

    def _toggle_panel(self) -> None:
        self._unfolded = not self._unfolded

    def _pin(self, seat_id: str) -> None:
        self._pinned = None if seat_id == self._pinned and not self._layout.folded else seat_id
        self._unfolded = True

    def _thought(self) -> ThoughtView | None:
        view, advice = self.hud.view, self._coach.advice
        return hint_of(view, advice) if advice else latest_thought(view, self._pinned)
