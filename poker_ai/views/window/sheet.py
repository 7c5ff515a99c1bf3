"""A page of paragraphs, laid over the table."""

from pygame import FRect

from poker_ai.views.window.painter import Painter

WIDTH, MARGIN, LEADING = 780, 26, 1.4
SIZES = 15.0, 13.0, 11.5, 10.0  # the first at which the page fits is used


def draw_sheet(paint: Painter, room: FRect, paragraphs: list[list[str]]) -> None:
    """Draw a page whose first paragraph is the heading.

    If it overflows even at the smallest text size, its earliest lines are dropped.
    """
    (heading, *_), *body = paragraphs
    inks = paint.colours.soft, paint.colours.text, paint.colours.accent  # of a paragraph's lines in turn
    for size in SIZES:
        rows = [
            (row, inks[min(at, len(inks) - 1)])
            for paragraph in body
            for at, line in enumerate((*paragraph, ""))
            for row in paint.wrap(line, size, WIDTH - 2 * MARGIN) or [""]
        ][:-1]
        most = int((room.h - 2 * MARGIN - 56) / (size * LEADING))
        if len(rows) <= most:
            break
    rows = rows[-most:]
    box = FRect(0, 0, WIDTH, 2 * MARGIN + 24 + 16 * bool(rows) + len(rows) * size * LEADING).move_to(
        center=room.center
    )
    paint.box(box, paint.colours.panel, 12)
    paint.box(box, paint.colours.edge, 12, line=1)
    paint.text(heading, (box.x + MARGIN, box.y + MARGIN + 12), 19, width=WIDTH - 2 * MARGIN)
    for at, (row, ink) in enumerate(rows):
        paint.text(row, (box.x + MARGIN, box.y + MARGIN + 40 + (at + 0.5) * size * LEADING), size, ink)
