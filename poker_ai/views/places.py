"""Where each seat goes round a table of two to ten, with the player's own at the bottom."""

from typing import NamedTuple

from poker_ai.game.hud.view import HudSeat, HudView
from poker_ai.table import MAX_SEATS


class Place(NamedTuple):
    """A side of the table, and how far along it: -1 to 1, left to right or top to bottom."""

    side: str
    along: float


# The left half, clockwise from the bottom seat. The right half mirrors it, and an even table has a top seat.
_LEFT_HALF = {
    0: [],
    1: [Place("left", 0)],
    2: [Place("left", 1), Place("left", -1)],
    3: [Place("bottom", -1), Place("left", 0), Place("top", -1)],
    4: [Place("bottom", -1), Place("left", 1), Place("left", -1), Place("top", -1)],
}
_ODD_LEFT_HALF = {
    0: [],
    1: [Place("top", -1)],
    2: [Place("left", 0), Place("top", -0.6)],
    3: [Place("left", 1), Place("left", -1), Place("top", -0.6)],
    4: [Place("bottom", -1), Place("left", 1), Place("left", -1), Place("top", -0.6)],
}


def places(view: HudView) -> list[tuple[HudSeat, Place]]:
    seats = view.seats[:MAX_SEATS]
    first = next((at for at, seat in enumerate(seats) if seat.id == view.seat_id), 0)
    if not seats:
        return []
    left = (_ODD_LEFT_HALF if len(seats) % 2 else _LEFT_HALF)[(len(seats) - 1) // 2]
    right = [Place("right", p.along) if p.side == "left" else Place(p.side, -p.along) for p in left[::-1]]
    ring = [Place("bottom", 0), *left, *[Place("top", 0)] * (1 - len(seats) % 2), *right]
    return list(zip(seats[first:] + seats[:first], ring, strict=True))
