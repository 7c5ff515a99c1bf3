"""Where everything goes, in units that are pixels in a window of 1280 by 720."""

from dataclasses import dataclass

from pygame import FRect

from poker_ai.views.places import Place
from poker_ai.views.window.art import CARD_SHAPE
from poker_ai.views.window.painter import Point

PLAY_WIDTH, PANEL_WIDTH, HEIGHT = 960, 320, 720
TOP_BAR, CONTROLS = 40, 76
LEAST_SCALE = 0.72  # below this the panel's text is too small, so the panel is collapsed instead
MOST_STRETCH = (1140, 690)  # the stage's largest size, past which the table would look empty

PLATE = (156, 48)
ABOVE, BELOW = 58, 38  # a seat's cards over its plate, and its move and tell under it
HOLE_CARD, OWN_CARD, BOARD_CARD, BOARD_GAP = 44, 54, 62, 7
BET = (96, 30)


@dataclass(frozen=True)
class SeatBoxes:
    plate: FRect
    bet: FRect

    @property
    def whole(self) -> FRect:
        return FRect(self.plate.x, self.plate.y - ABOVE, self.plate.w, ABOVE + self.plate.h + BELOW)

    def card(self, which: int, width: float) -> Point:
        """The middle of a hole card, whose foot is tucked behind the plate."""
        return self.plate.centerx + (which - 0.5) * (width + 3), self.plate.y + 4 - width * CARD_SHAPE / 2


class Layout:
    def __init__(self, size: tuple[int, int], has_panel: bool = True) -> None:
        self.size, self.has_panel = size, has_panel
        beside, alone = (min(size[0] / w, size[1] / HEIGHT) for w in (PLAY_WIDTH + PANEL_WIDTH, PLAY_WIDTH))
        self.folded = has_panel and beside < LEAST_SCALE and alone > 1.1 * beside
        self.scale = beside if has_panel and not self.folded else alone
        width, height = size[0] / self.scale, size[1] / self.scale
        play = width - PANEL_WIDTH if has_panel and not self.folded else width
        self.top_bar = FRect(0, 0, play, TOP_BAR)
        self.controls = FRect(0, height - CONTROLS, play, CONTROLS)
        room = FRect(0, TOP_BAR, play, height - TOP_BAR - CONTROLS)
        self.panel = FRect(play, 0, PANEL_WIDTH, height)
        if self.folded:
            self.panel = FRect(play - PANEL_WIDTH, room.y, PANEL_WIDTH, room.h)
        self.stage = FRect(0, 0, min(room.w, MOST_STRETCH[0]), min(room.h, MOST_STRETCH[1]))
        self.stage.center = room.center
        self._ring = FRect(self.stage.x + 92, self.stage.y + 86, self.stage.w - 184, self.stage.h - 152)
        self.table = self._ring.inflate(36, 28)
        x, y = self._ring.center
        self.board = FRect(0, 0, 5 * BOARD_CARD + 4 * BOARD_GAP, BOARD_CARD * CARD_SHAPE).move_to(
            center=(x, y + 4)
        )
        self.pot = FRect(0, 0, self.board.w, 36).move_to(midbottom=(x, self.board.top - 10))

    def board_card(self, which: int) -> Point:
        return self.board.x + BOARD_CARD / 2 + which * (BOARD_CARD + BOARD_GAP), self.board.centery

    def seat(self, place: Place) -> SeatBoxes:
        ring, (side, along) = self._ring, place
        if side in ("top", "bottom"):
            x, top = ring.centerx + along * ring.w * 0.272, side == "top"
            y = ring.top if top else ring.bottom
            bet = (x - along * 26, y + 90 if top else y - (116 if not along else 102))
        else:
            inward = 1 if side == "left" else -1
            x, y = ring.left if side == "left" else ring.right, ring.centery + 10 + along * ring.h * 0.215
            bet = (x + inward * 132, y - 10 - along * 34)
        return SeatBoxes(FRect((0, 0), PLATE).move_to(center=(x, y)), FRect((0, 0), BET).move_to(center=bet))
