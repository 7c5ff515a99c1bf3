"""Smooth shapes as surfaces. pygame's own are jagged, so these are computed, or drawn large and shrunk."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from poker_ai.views.window.theme import Colour

Field = NDArray[np.floating[Any]]

OVERSAMPLE = 4


def distance(size: tuple[int, int], box: pygame.FRect, radius: float) -> Field:
    """For each pixel, how far outside a rounded box it lies; negative inside."""
    radius = min(radius, box.w / 2, box.h / 2)
    x = np.abs(np.arange(size[0], dtype=np.float32) + 0.5 - box.centerx)[:, None] - (box.w / 2 - radius)
    y = np.abs(np.arange(size[1], dtype=np.float32) + 0.5 - box.centery)[None, :] - (box.h / 2 - radius)
    field: Field = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    return field


def inside(field: Field, softness: float = 1.0) -> Field:
    """How much of each pixel a shape covers."""
    cover = np.clip(0.5 - field / softness, 0, 1)
    return cover if softness == 1 else cover * cover * (3 - 2 * cover)


def rounded(
    size: tuple[int, int], radius: float, colour: Colour, alpha: int, line: float, blur: int
) -> Surface:
    """A rounded box: filled, or an outline `line` thick. A blurred one is larger by `blur` on each side."""
    whole = (size[0] + 2 * blur, size[1] + 2 * blur)
    field = distance(whole, pygame.FRect((blur, blur), size), radius)
    cover = inside(field, max(2.0 * blur, 1.0))
    if line:
        cover = cover - inside(field + line)
    surface = Surface(whole, pygame.SRCALPHA)
    surface.fill(colour)
    pygame.surfarray.pixels_alpha(surface)[:] = cover * alpha
    return surface


def smooth(size: tuple[int, int], edge: Colour, draw: Callable[[Surface], object]) -> Surface:
    """Antialias `draw` by running it on a larger surface and shrinking that. Edges blend with `edge`."""
    large = Surface((size[0] * OVERSAMPLE, size[1] * OVERSAMPLE), pygame.SRCALPHA)
    large.fill((*edge, 0))
    draw(large)
    return pygame.transform.smoothscale(large, size)


def suit(glyph: str, size: int, colour: Colour) -> Surface:
    def draw(surface: Surface) -> None:
        half = surface.get_width() / 2
        for outline in _SUITS[glyph]:
            pygame.draw.polygon(surface, colour, [(half * (1 + x), half * (1 + y)) for x, y in outline])

    return smooth((size, size), colour, draw)


Outline = list[tuple[float, float]]


def _curve(*points: tuple[float, float]) -> Outline:
    """Cubic Bézier curves, end to end."""
    outline = []
    for at in range(0, len(points) - 1, 3):
        for step in range(17):
            t = step / 16
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            x, y = (sum(w * p[axis] for w, p in zip(weights, points[at:], strict=False)) for axis in (0, 1))
            outline.append((x, y))
    return outline


def _mirrored(right: Outline) -> Outline:
    return right + [(-x, y) for x, y in reversed(right)]


def _circle(x: float, y: float, radius: float) -> Outline:
    return [
        (x + radius * math.cos(i * math.tau / 48), y + radius * math.sin(i * math.tau / 48))
        for i in range(48)
    ]


_HEART = _curve((0, -0.48), (0.14, -1.08), (0.94, -1.04), (0.94, -0.34), (0.94, 0.14), (0.3, 0.5), (0, 0.96))
_SPADE = _curve((0, 0.3), (0.2, 0.82), (0.88, 0.72), (0.88, 0.16), (0.88, -0.26), (0.28, -0.54), (0, -0.98))
_STEM = _mirrored(_curve((0.07, -0.1), (0.05, 0.5), (0.14, 0.8), (0.36, 0.96)))
_DIAMOND = _curve((0, -0.99), (0.22, -0.62), (0.48, -0.28), (0.78, 0), (0.48, 0.28), (0.22, 0.62), (0, 0.99))
_LEAVES = [_circle(0, -0.52, 0.43), _circle(-0.5, 0.2, 0.43), _circle(0.5, 0.2, 0.43), _circle(0, 0, 0.25)]
_SUITS = {
    "♠": [_mirrored(_SPADE), _STEM],
    "♥": [_mirrored(_HEART)],
    "♦": [_mirrored(_DIAMOND)],
    "♣": [*_LEAVES, _STEM],
}
