"""Table talk as speech bubbles, each where it hides least."""

from dataclasses import dataclass

import pygame
from pygame import FRect

from poker_ai.protocol.events import Say
from poker_ai.views.window import theme
from poker_ai.views.window.layout import SeatBoxes
from poker_ai.views.window.painter import Painter

SIZE, LEADING, PADDING, MAX_ROWS = 13.5, 17, 9, 4
WIDTHS = 200, 140
LEAST, FOR_A_LETTER = 2.2, 0.045  # seconds that a bubble is shown: a base, plus this for each letter
REPLY = 1.1  # seconds before the next speaker
FADE = 0.15  # seconds
MAX_WAITING = 4


@dataclass(slots=True)
class Bubble:
    seat_id: str
    text: str
    age: float  # below zero while it waits its turn
    box: FRect | None = None  # once it has been placed, so that it does not jump about
    rows: tuple[str, ...] = ()

    @property
    def seconds(self) -> float:
        return LEAST + FOR_A_LETTER * min(len(self.text), 120)


class Bubbles:
    def __init__(self) -> None:
        self.shown: list[Bubble] = []

    def hear(self, said: Say) -> None:
        others = [bubble for bubble in self.shown if bubble.seat_id != said.player_id][-MAX_WAITING:]
        self.shown = [
            *others,
            Bubble(said.player_id, said.text, min([0.0, *(b.age - REPLY for b in others)])),
        ]

    def update(self, dt: float) -> None:
        for bubble in self.shown:
            bubble.age += dt
        self.shown = [bubble for bubble in self.shown if bubble.age < bubble.seconds]

    def forget_places(self) -> None:
        for bubble in self.shown:
            bubble.box = None

    def draw(self, paint: Painter, seats: dict[str, SeatBoxes], room: FRect, busy: list[FRect]) -> None:
        """Draw the bubbles. `busy` lists the parts of the table that they should avoid covering."""
        for bubble in self.shown:
            if bubble.age > 0 and bubble.seat_id in seats:
                plate = seats[bubble.seat_id].plate
                if bubble.box is None:
                    taken = [other.box for other in self.shown if other.box] * 3
                    bubble.box, bubble.rows = _place(paint, bubble.text, plate, room, [*busy, *taken])
                alpha = round(255 * min(bubble.age / FADE, (bubble.seconds - bubble.age) / FADE, 1))
                _draw(paint, bubble.box, bubble.rows, plate, alpha)


def _place(
    paint: Painter, text: str, plate: FRect, room: FRect, busy: list[FRect]
) -> tuple[FRect, tuple[str, ...]]:
    choices = []
    for width in WIDTHS:
        rows = paint.wrap(text, SIZE, width) or [""]
        cut, rows[MAX_ROWS - 1 :] = len(rows) > MAX_ROWS, filter(None, [" ".join(rows[MAX_ROWS - 1 :])])
        wide = min(max([paint.measure(row, SIZE) for row in rows], default=0), width)
        box = FRect(0, 0, wide + 2 * PADDING + 4, len(rows) * LEADING + 2 * PADDING - 4)
        for dx in (-1, -0.7, -0.35, 0, 0.35, 0.7, 1):
            for dy in (-78, -62, -30, -10, 0, 14, 44):
                x = plate.centerx + dx * (plate.w + box.w + 24) / 2
                y = plate.centery + (dy and dy + (box.h + plate.h) / 2 * (1 if dy > 0 else -1))
                spot = box.move_to(center=(x, y)).clamp(room.inflate(-8, -8))
                hidden = sum([(part := spot.clip(other)).w * part.h for other in busy])
                away = pygame.Vector2(_nearest(spot, plate)).distance_to(_nearest(plate, spot))
                choices.append((hidden + 14 * away + 150 * len(rows) + 1e5 * cut, spot, tuple(rows)))
    _, spot, best = min(choices, key=lambda choice: choice[0])
    return spot, best


def _nearest(box: FRect, to: FRect, margin: float = 0) -> tuple[float, float]:
    return (
        min(max(to.centerx, box.left + margin), box.right - margin),
        min(max(to.centery, box.top + margin), box.bottom - margin),
    )


def _draw(paint: Painter, box: FRect, rows: tuple[str, ...], plate: FRect, alpha: int) -> None:
    colours = paint.colours
    paint.box(box.move(0, 3), theme.BLACK, 10, alpha=alpha // 85 * 40, blur=5)
    paint.box(box, colours.paper, 10, alpha=alpha // 51 * 51)
    if alpha == 255:
        root, toward = pygame.Vector2(_nearest(box, plate, 12)), pygame.Vector2(_nearest(plate, box, 10))
        if step := toward - root:
            step.scale_to_length(min(step.length(), 30))
            side = step.rotate(90).normalize() * 8
            corners = [corner * paint.scale for corner in (root + side, root + step, root - side)]
            pygame.draw.polygon(paint.surface, colours.paper, corners)
            pygame.draw.aalines(paint.surface, colours.paper, False, corners)
    for at, row in enumerate(rows):
        words = paint.words(row, SIZE, colours.ink, box.w - 2 * PADDING)
        paint.put(words, (box.centerx, box.y + PADDING - 2 + (at + 0.5) * LEADING), alpha=alpha)
