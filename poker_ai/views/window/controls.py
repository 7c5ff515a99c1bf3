"""The bars above and below the table: buttons, and the slider that sizes a raise."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import FRect

from poker_ai.game.hud.view import HudButton, HudView
from poker_ai.language import line
from poker_ai.presenter import sizing, wording
from poker_ai.views.window import theme
from poker_ai.views.window.painter import Painter

ROW_WIDTH, GAP = 924, 10
CURVE = 2.5  # the slider's exponent, so that the usual small raises get most of its length
MAX_DIGITS = 16
_KEY_NAMES = {
    "return": line("key name|Enter"),
    "space": line("key name|Space"),
    "escape": line("key name|Esc"),
}


@dataclass(frozen=True)
class Choice:
    """A button that a game adds to a `TableView`, in its `menu` or its `choices`.

    Examples:
        >>> from poker_ai.views.window import Choice
        >>> Choice("Leave", lambda: print("Goodbye"), key="l").on_click()
        Goodbye
    """

    label: str
    """The text on the button."""
    on_click: Callable[[], object]
    """Called with no arguments when the button is clicked or its key is pressed."""
    key: str = ""
    """The shortcut key's name, as `pygame.key.name` gives it, such as "l" or "return". Empty for none."""


def draw_button(
    paint: Painter, box: FRect, choice: Choice, colour: theme.Colour, size: float, name: str = ""
) -> None:
    hovered = paint.spot(name or choice.label, box, choice.on_click)
    colour = theme.mix(colour, theme.WHITE, 0.14 * hovered)
    tall = box.h > 36
    if tall:
        paint.box(box.move(0, 3), theme.mix(colour, theme.BLACK, 0.45), 9)
    paint.box(box, colour, 9 if tall else 6)
    keyed = tall and choice.key
    size *= max(min((box.w - 10) / (paint.measure(choice.label, size) or 1), 1), 0.7)  # a long word shrinks
    paint.text(
        choice.label, (box.centerx, box.centery - 6 * bool(keyed)), size, theme.WHITE, "center", box.w - 8
    )
    if keyed:
        key = paint.say(_KEY_NAMES[choice.key]) if choice.key in _KEY_NAMES else choice.key.capitalize()
        paint.text(key, (box.centerx, box.bottom - 11), 10.5, theme.mix(colour, theme.WHITE, 0.62), "center")


def draw_top_bar(paint: Painter, bar: FRect, title: str, details: str, menu: list[Choice]) -> None:
    paint.box(bar, paint.colours.bar)
    right = bar.right - 8
    for choice in reversed(menu):
        width = max(paint.measure(choice.label, 12) + 20, 28)
        draw_button(paint, FRect(right - width, bar.y + 7, width, 26), choice, paint.colours.well, 12)
        right -= width + 6
    x = paint.text(title, (18, bar.centery), 16, width=150).right + 14 if title else 18
    paint.text(details, (x, bar.centery + 1), 13, paint.colours.soft, width=right - x - 6)


def draw_choices(paint: Painter, bar: FRect, message: str, choices: list[Choice]) -> None:
    """Draw a message with the choices beside it. The first choice is highlighted as the default."""
    widths = [max(paint.measure(choice.label, 16) + 44, 120) for choice in choices]
    words = paint.words(
        message, 16, paint.colours.text if choices else paint.colours.soft, ROW_WIDTH - sum(widths) - 60
    )
    spoken = words.get_width() / paint.scale + (2 * GAP if message and choices else 0)
    x = bar.centerx - (spoken + sum(widths) + GAP * max(len(widths) - 1, 0)) / 2
    paint.put(words, (x, bar.centery), "midleft")
    x += spoken
    for at, (choice, width) in enumerate(zip(choices, widths, strict=True)):
        colour = theme.mix(paint.colours.win, theme.BLACK, 0.22) if at == 0 else paint.colours.well
        draw_button(paint, FRect(x, bar.y + 12, width, 50), choice, colour, 16)
        x += width + GAP


class Sizer:
    """The slider and presets with which the player sizes a bet or raise, for one turn."""

    def __init__(self, view: HudView, wager: HudButton, least: float, most: float) -> None:
        self.view, self.wager, self.least, self.most = view, wager, least, most
        self.size = least
        self.typed = ""
        self.dragging = False
        self._track = pygame.Rect(0, 0, 1, 1)

    @property
    def label(self) -> str:
        say = self.view.words
        amount = wording.brief(say, self.size, 1e7)
        if self.size == self.most and sizing.is_all_in(self.view, self.size):
            return wording.capital(say("action|all-in {amount}", amount=amount))
        return wording.capital(sizing.wager_label(self.view, amount))

    def set(self, size: float) -> None:
        self.size, self.typed = sizing.clamp(self.view, self.wager, size), ""

    def nudge(self, steps: int) -> None:
        self.set(self.size + steps * (self.view.big_blind or 1))

    def type(self, digits: str) -> None:
        self.set(int(digits[:MAX_DIGITS] or 0))
        self.typed = digits[:MAX_DIGITS]

    def drag(self, x: int) -> None:
        along = min(max((x - self._track.x) / self._track.w, 0.0), 1.0)
        size, step = self.least + (self.most - self.least) * along**CURVE, self.view.small_blind or 1
        self.set(round(size / step) * step if 0 < along < 1 else size)

    def draw(self, paint: Painter, box: FRect) -> None:
        if "sizes" in paint.skin.buttons:
            self._draw_presets(paint, box)
        if "slider" in paint.skin.buttons:
            self._draw_slider(paint, box)

    def _draw_presets(self, paint: Painter, box: FRect) -> None:
        presets = sizing.presets(self.view, self.wager)
        width = (box.w - 6 * (len(presets) - 1)) / len(presets)
        for at, (label, size) in enumerate(presets):
            colour = paint.colours.edge if size == self.size else paint.colours.well
            preset = FRect(box.x + at * (width + 6), box.y, width, 24)
            draw_button(paint, preset, Choice(label, partial(self.set, size)), colour, 12)

    def _draw_slider(self, paint: Painter, box: FRect) -> None:
        track = FRect(box.x + 10, box.bottom - 12, box.w - 20, 6)
        self._track = paint.pixels(track)
        along = ((self.size - self.least) / (self.most - self.least)) ** (1 / CURVE)
        hovered = paint.spot("slider", track.inflate(20, 22), partial(self._grab, paint))
        paint.box(track, paint.colours.well, 3)
        paint.box(FRect(track.topleft, (round(track.w * along), track.h)), paint.colours.bet, 3)
        knob = FRect(0, 0, 20, 20).move_to(center=(track.x + track.w * along, track.centery))
        paint.box(
            knob,
            theme.WHITE
            if hovered or self.dragging
            else theme.mix(paint.colours.text, paint.colours.accent, 0.4),
            10,
        )

    def _grab(self, paint: Painter) -> None:
        self.dragging = True
        self.drag(paint.pointer[0])


def draw_turn(
    paint: Painter, bar: FRect, hint: Choice | None, plays: dict[str, Choice], sizer: Sizer | None
) -> None:
    """Draw the move buttons.

    Each keeps its place from turn to turn, so a hurried click hits the right one.
    """
    x, y = bar.centerx - ROW_WIDTH / 2, bar.y + 12
    if hint:
        draw_button(paint, FRect(x, y, 72, 50), hint, paint.colours.well, 14, "hint")
    x += 72 + 2 * GAP
    slots = [(("fold",), 110), (("check", "call"), 150), (("bet", "raise"), 180), (("all_in",), 110)]
    for actions, width in slots:
        offered = [action for action in actions if action in plays]
        for at, action in enumerate(offered):
            box = FRect(x + at * width / len(offered), y, width / len(offered), 50)
            colour = theme.mix(paint.colours.of_action(action), theme.BLACK, 0.12)
            draw_button(paint, box, plays[action], colour, 17, action)
        if not offered and actions != ("all_in",):
            paint.box(FRect(x, y, width, 52), paint.colours.well, 9, line=1)
        x += width + GAP if offered or actions != ("all_in",) else 0
    if sizer and sizer.most > sizer.least:
        sizer.draw(paint, FRect(x + GAP, y - 1, bar.centerx + ROW_WIDTH / 2 - x - GAP, 52))
