"""Cards, chips, faces and the table itself, drawn in code."""

import math

import numpy as np
import pygame
from pygame import FRect, Surface

from poker_ai.cards import short_card
from poker_ai.views.window import shapes, theme
from poker_ai.views.window.painter import Painter
from poker_ai.views.window.theme import Colour, Palette

CARD_SHAPE = 1.4  # height over width
CHIP_WIDTH, CHIP_STEP, TALLEST = 26, 3.4, 5
RAIL_WIDTH = 24
_PROFILE, _PROFILE_STEPS = 80, 4096  # how far from the table's edge its colours change, and how finely


def card(paint: Painter, deck_id: str | None, width: float) -> Surface:
    """A card's face, or its back for None."""
    return paint.sprite(("card", deck_id, width), lambda: _card(paint, deck_id, width))


def _card(paint: Painter, deck_id: str | None, width: float) -> Surface:
    w, h = size = paint.px(width), paint.px(width * CARD_SHAPE)
    face = shapes.rounded(size, w * 0.11, paint.colours.paper, 255, 0, 0)
    if deck_id is None:
        rim = max(round(w * 0.06), 1)
        if paint.skin.card_back:
            return _cut_to(paint.skin.card_back, size, w * 0.11)
        face.blit(_lattice((w - 2 * rim, h - 2 * rim), paint.colours), (rim, rim))
    else:
        rank, glyph = short_card(deck_id)[:-1], short_card(deck_id)[-1]
        ink = paint.colours.card_red if glyph in "♥♦" else paint.colours.ink
        words = paint.words(rank, width * 0.46, ink)
        face.blit(words, (w * (0.05 if len(rank) > 1 else 0.1), h * 0.02))
        face.blit(shapes.suit(glyph, max(round(w * 0.22), 1), ink), (w * 0.12, h * 0.39))
        face.blit(shapes.suit(glyph, max(round(w * 0.52), 1), ink), (w * 0.4, h * 0.5))
    face.blit(shapes.rounded(size, w * 0.11, theme.BLACK, 50, 1, 0), (0, 0))
    return face


def _cut_to(picture: Surface, size: tuple[int, int], radius: float) -> Surface:
    """As much of a picture's middle as fills that size, with round corners."""
    middle = pygame.Rect((0, 0), size).fit(picture.get_rect()).clip(picture.get_rect())
    cut = pygame.transform.smoothscale(picture.subsurface(middle) if middle else picture, size)
    cut.blit(
        shapes.rounded(size, radius, theme.WHITE, 255, 0, 0), (0, 0), special_flags=pygame.BLEND_RGBA_MULT
    )
    return cut


def portrait(paint: Painter, picture: Surface, width: float) -> Surface:
    size = paint.px(width)
    return paint.sprite(("portrait", picture, width), lambda: _cut_to(picture, (size, size), size / 2))


def _lattice(size: tuple[int, int], colours: Palette) -> Surface:
    back = shapes.rounded(size, size[0] * 0.08, colours.card_back, 255, 0, 0)
    x, y = (np.indices(size) + 0.5 - np.array(size)[:, None, None] / 2) / (size[0] / 4)
    away = np.minimum(np.abs((x + y) % 1 - 0.5), np.abs((x - y) % 1 - 0.5)) * size[0] / 4
    lines = np.clip(0.6 + size[0] / 90 - away, 0, 1)[..., None] * 0.3
    pixels = pygame.surfarray.pixels3d(back)
    pixels[:] = pixels * (1 - lines) + np.array(colours.paper) * lines
    return back


def chips(paint: Painter, amount: float, unit: float, piles: int) -> Surface:
    """Up to `piles` piles that stand for an amount. Each colour is worth five of the one before."""
    units, counts = max(round(amount / unit), 1), []
    for kind in reversed(range(len(theme.CHIPS))):
        count, units = divmod(units, 5**kind)
        if count:
            counts.append((kind, min(count, TALLEST)))
    shown = tuple(counts[:piles])
    return paint.sprite(("chips", shown), lambda: _piles(paint, shown))


def _piles(paint: Painter, piles: tuple[tuple[int, int], ...]) -> Surface:
    width = paint.px(CHIP_WIDTH) * shapes.OVERSAMPLE
    step, top = width * CHIP_STEP / CHIP_WIDTH, width * 0.62

    def draw(surface: Surface) -> None:
        for column, (kind, count) in enumerate(piles):
            for level in range(count):
                y = surface.get_height() - top - step * (level + 1) - 2
                _chip(surface, FRect(column * width + 2, y, width - 4, top), step, theme.CHIPS[kind], level)

    height = (top + step * max(count for _, count in piles)) / shapes.OVERSAMPLE + 2
    return shapes.smooth((paint.px(CHIP_WIDTH) * len(piles), math.ceil(height)), paint.colours.ink, draw)


def _chip(surface: Surface, top: FRect, thickness: float, colour: Colour, level: int) -> None:
    marks = theme.CHIPS[2] if colour == theme.CHIPS[0] else theme.CHIPS[0]

    def rim(angle: float, reach: float = 1.0, drop: float = 0.0) -> tuple[float, float]:
        x, y = math.cos(angle) * top.w / 2, math.sin(angle) * top.h / 2
        return top.centerx + x * reach, top.centery + y * reach + drop

    pygame.draw.ellipse(surface, theme.mix(colour, theme.BLACK, 0.7), top.move(0, thickness + 2))
    pygame.draw.ellipse(surface, theme.mix(colour, theme.BLACK, 0.3), top.move(0, thickness * 0.75))
    pygame.draw.ellipse(surface, colour, top)
    for mark in range(6):
        start = mark * math.tau / 6 + level * 0.45
        end = start + 0.4
        pygame.draw.polygon(surface, marks, [rim(start), rim(end), rim(end, 0.72), rim(start, 0.72)])
        if math.sin(start) > 0 and math.sin(end) > 0:
            side = [rim(start), rim(end), rim(end, 1, thickness * 0.7), rim(start, 1, thickness * 0.7)]
            pygame.draw.polygon(surface, theme.mix(marks, theme.BLACK, 0.25), side)
    pygame.draw.ellipse(surface, theme.mix(colour, marks, 0.3), top.scale_by(0.52))


# For each mood: how far the mouth bends up, and how far the brows slant down toward the nose.
_EXPRESSIONS = {"confident": (0.24, -0.04), "annoyed": (-0.06, 0.09), "tilted": (-0.2, 0.17)}
_FLUSHES = {"annoyed": 0.45, "tilted": 1.0}


def face(paint: Painter, colour: Colour, mood: str, width: float) -> Surface:
    """A round face, flushed and bent by its mood."""
    colour = theme.mix(colour, theme.MOODS["tilted"], _FLUSHES.get(mood, 0))
    smile, frown = _EXPRESSIONS.get(mood, (0.08, 0.0))

    def draw(surface: Surface) -> None:
        half = surface.get_width() / 2

        def dot(x: float, y: float, radius: float) -> None:
            pygame.draw.circle(surface, paint.colours.ink, (half * (1 + x), half * (1 + y)), half * radius)

        pygame.draw.circle(surface, colour, (half, half), half - 1)
        for t in np.linspace(-1, 1, 41):
            dot(0.36 * t, 0.38 + smile * (0.6 - t * t), 0.06)
            for side in (-1, 1) if frown else ():
                dot(side * (0.36 + 0.17 * t), -0.43 - frown * t * 0.7, 0.05)
        for side in (-1, 1):
            dot(side * 0.33, -0.13, 0.11)

    size = paint.px(width)
    return paint.sprite(("face", colour, mood, width), lambda: shapes.smooth((size, size), colour, draw))


def room(paint: Painter, size: tuple[int, int], table: FRect) -> Surface:
    """The backdrop, with the rail and the felt under a lamp. A quarter is computed, and then mirrored."""
    scale, box = paint.scale, paint.pixels(table)
    across, down = (
        np.abs(np.arange(length) + 0.5 - middle).astype(np.intp)
        for length, middle in zip(size, box.center, strict=True)
    )
    quarter = (int(across.max()) + 1, int(down.max()) + 1)
    edge = shapes.distance(quarter, FRect(box).move_to(center=(0, 0)), box.h * 0.48) / scale
    reach = np.hypot(np.arange(quarter[0])[:, None] / box.w, np.arange(quarter[1]) / box.h)
    lamp = np.where(
        edge < -RAIL_WIDTH / 2, shapes.inside(reach - 0.34, 0.62), shapes.inside(reach - 0.6, 0.7)
    )
    steps = np.linspace(-_PROFILE, _PROFILE, _PROFILE_STEPS)
    dark, lit = (
        _profile(steps, scale, paint.colours.room, paint.colours.felt_edge, paint.colours),
        _profile(steps, scale, paint.colours.room_lit, paint.colours.felt, paint.colours),
    )
    at = np.clip((edge / _PROFILE + 1) * (_PROFILE_STEPS / 2), 0, _PROFILE_STEPS - 1).astype(np.intp)
    picture = dark[at] + (lit - dark)[at] * lamp[..., None]
    return pygame.surfarray.make_surface(np.clip(picture + 0.5, 0, 255).astype(np.uint8)[across][:, down])


def _profile(edge: shapes.Field, scale: float, floor: Colour, cloth: Colour, given: Palette) -> shapes.Field:
    """The colour at each distance from the table's edge."""
    felt = shapes.inside((edge + RAIL_WIDTH) * scale)
    layers = [
        (theme.BLACK, 0.7 * shapes.inside(edge - 4, 44)),
        (given.rail, shapes.inside(edge * scale)),
        (
            given.rail_lit,
            shapes.inside(np.abs(edge + RAIL_WIDTH * 0.48) - RAIL_WIDTH * 0.2, RAIL_WIDTH * 0.55),
        ),
        (given.trim, shapes.inside((edge + RAIL_WIDTH - 1.5) * scale)),
        (cloth, felt),
        (theme.BLACK, 0.8 * felt * (1 - shapes.inside(edge + RAIL_WIDTH, 26))),
        (theme.WHITE, 0.07 * shapes.inside((np.abs(edge + RAIL_WIDTH + 34) - 0.8) * scale)),
    ]
    colours = np.tile(np.array(floor, np.float64), (len(edge), 1))
    for colour, cover in layers:
        colours += (np.array(colour) - colours) * cover[:, None]
    return colours
