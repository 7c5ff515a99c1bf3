"""Drawing in the layout's units, whatever the size of the window."""

import math
import re
from collections.abc import Callable, Hashable
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from poker_ai.language import ENGLISH
from poker_ai.text import plain
from poker_ai.views.window import fonts, shapes, theme
from poker_ai.views.window.skin import Skin
from poker_ai.views.window.theme import Colour

Point = tuple[float, float]

MAX_SPRITES = 1500
HEADING = 16  # text this size or larger (a title, the pot, a button) uses the heading font
MAX_TEXT = 400  # characters; no line has room for more
LINE_HEIGHT, CAP_HEIGHT, SUIT_WIDTH = 1.3, 0.73, 0.92  # in ems
_SUIT = re.compile("([♠♥♣♦])")


class Clickable(NamedTuple):
    """A part of the last frame that can be clicked, in pixels."""

    rect: pygame.Rect
    on_click: Callable[[], object]


class Painter:
    """Draws at one scale, and caches each shape and text as a sprite, so that a frame only blits."""

    def __init__(self, scale: float, skin: Skin | None = None) -> None:
        self.scale, self.skin = scale, skin or Skin()
        self.colours = self.skin.palette
        self._zoom = (
            4 if scale < 1.5 else 2
        )  # text is drawn large and shrunk, which spaces its letters evenly
        self.surface = Surface((1, 1))
        self.say = ENGLISH
        self.pointer = (-1, -1)
        self.spots: dict[str, Clickable] = {}
        self._sprites: dict[Hashable, Surface] = {}
        self._widths: dict[tuple[str, float], float] = {}
        self._fonts: dict[tuple[int, fonts.Typeface], pygame.Font] = {}
        pygame.font.init()

    def px(self, length: float) -> int:
        return max(round(length * self.scale), 1)

    def pixels(self, box: FRect) -> pygame.Rect:
        return pygame.Rect(self._pixel(box.topleft), (self.px(box.w), self.px(box.h)))

    def _pixel(self, at: Point) -> tuple[int, int]:
        # Not `round`, which takes halves to the even side and so spaces rows unevenly.
        return math.floor(at[0] * self.scale + 0.5), math.floor(at[1] * self.scale + 0.5)

    def sprite(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        sprite = self._sprites.pop(key, None) or make()
        self._sprites[key] = sprite  # reinsert it last, so that the least recently used is evicted first
        if len(self._sprites) > MAX_SPRITES:
            del self._sprites[next(iter(self._sprites))]
        return sprite

    def put(self, sprite: Surface, at: Point, anchor: str = "center", alpha: int = 255) -> FRect:
        """Draw with that point of the sprite at `at`. Returns the box that it took."""
        rect = sprite.get_rect(**{anchor: self._pixel(at)})
        if alpha < 255:
            sprite = sprite.copy()
            sprite.set_alpha(alpha)
        self.surface.blit(sprite, rect)
        return FRect(*(length / self.scale for length in rect))

    def box(
        self,
        box: FRect,
        colour: Colour,
        radius: float = 0,
        *,
        alpha: int = 255,
        line: float = 0,
        blur: float = 0,
    ) -> None:
        rect, spread = self.pixels(box), self.px(blur) if blur else 0
        if not (radius or line or blur) and alpha == 255:
            self.surface.fill(colour, rect.clip(self.surface.get_rect()))
            return
        shape = (rect.size, radius * self.scale, colour, alpha, line * self.scale, spread)
        self.surface.blit(self.sprite(shape, lambda: shapes.rounded(*shape)), rect.move(-spread, -spread))

    def words(self, text: str, size: float, colour: Colour, width: float | None = None) -> Surface:
        """A line of text, cut short at `width`. Suits are drawn, so no font needs to have them."""
        return self.sprite(
            (text, size, colour, width), lambda: self._render(self._fit(text, size, width), size, colour)
        )

    def text(
        self,
        text: str,
        at: Point,
        size: float,
        colour: Colour | None = None,
        anchor: str = "midleft",
        width: float | None = None,
    ) -> FRect:
        return self.put(self.words(text, size, colour or self.colours.text, width), at, anchor)

    def pill(
        self, text: str, at: Point, size: float, fill: Colour, ink: Colour, width: float, alpha: int = 255
    ) -> FRect:
        words = self.words(text, size, ink, width - size * 1.4)
        box = FRect(0, 0, words.get_width() / self.scale + size * 1.4, size * 1.6).move_to(center=at)
        self.box(box, fill, size, alpha=alpha)
        self.put(words, box.center)
        return box

    def measure(self, text: str, size: float) -> float:
        if (text, size) not in self._widths:
            if len(self._widths) > MAX_SPRITES:
                self._widths.clear()
            self._widths[text, size] = self._measure(plain(text), size)
        return self._widths[text, size]

    def _measure(self, text: str, size: float) -> float:
        runs = [run for part in _SUIT.split(text)[::2] for run in self._runs(part, size)]
        letters = sum(font.size(run)[0] for font, run in runs) / self.scale / self._zoom
        return letters + len(_SUIT.findall(text)) * size * SUIT_WIDTH

    def wrap(self, text: str, size: float, width: float) -> list[str]:
        lines: list[str] = []
        for word in plain(text[:MAX_TEXT]).split():
            if lines and self.measure(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for letter in word if self.measure(word, size) > width else [word]:  # some scripts have no spaces
                if lines[-1] and self.measure(lines[-1] + letter, size) > width:
                    lines.append("")
                lines[-1] += letter
        return lines

    def spot(self, name: str, box: FRect, on_click: Callable[[], object]) -> bool:
        """Make a box clickable, and return whether the pointer is over it."""
        self.spots[name] = Clickable(self.pixels(box), on_click)
        return self.spots[name].rect.collidepoint(self.pointer)

    def _fit(self, text: str, size: float, width: float | None) -> str:
        text = plain(text[:MAX_TEXT])
        if width is None or self.measure(text, size) <= width:
            return text
        text = text[: int(3 * width / size) + 8]  # even the narrowest letters are past the end by then
        while text and self.measure(f"{text}…", size) > width:
            text = text[:-1]
        return f"{text.rstrip()}…"

    def _runs(self, text: str, size: float) -> list[tuple[pygame.Font, str]]:
        pixels = round(size * self.scale * self._zoom)
        runs = fonts.runs(text, self.skin.heading_font if size >= HEADING else self.skin.font)
        for face, _ in runs:
            if (pixels, face) not in self._fonts:
                self._fonts[pixels, face] = face.open(pixels)
        return [(self._fonts[pixels, face], letters) for face, letters in runs]

    def _render(self, text: str, size: float, colour: Colour) -> Surface:
        """A line whose capitals are in the middle of its height, so that it can be centred on anything."""
        zoom, em = self._zoom, size * self.scale * self._zoom
        width, height = math.ceil(self.measure(text, size) * self.scale), self.px(size * LINE_HEIGHT)
        line = Surface((max(width, 1) * zoom, height * zoom), pygame.SRCALPHA)
        line.fill((*colour, 0))
        x, baseline = 0, round((height * zoom + em * CAP_HEIGHT) / 2 / zoom) * zoom
        for part in _SUIT.split(text):
            if _SUIT.match(part):
                ink = theme.SUIT_RED_ON_DARK if part in "♥♦" and sum(colour) > 380 else colour
                pip = shapes.suit(part, max(round(em * 0.8), 1), ink)
                line.blit(pip, pip.get_rect(center=(x + em * SUIT_WIDTH / 2, baseline - em * CAP_HEIGHT / 2)))
                x += round(em * SUIT_WIDTH)
                continue
            for font, run in self._runs(part, size):
                if advance := font.size(run)[0]:
                    line.blit(font.render(run, True, colour), (x, baseline - font.get_ascent()))
                    x += advance
        return pygame.transform.smoothscale(line, (max(width, 1), height))
