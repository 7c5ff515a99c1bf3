"""The window's colours."""

from dataclasses import dataclass

Colour = tuple[int, int, int]

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
SUIT_RED_ON_DARK = (255, 112, 112)
MOODS = {"confident": (104, 214, 150), "annoyed": (246, 166, 74), "tilted": (246, 96, 86)}
FACES = [
    (126, 176, 226),
    (226, 172, 196),
    (178, 166, 230),
    (132, 204, 200),
    (222, 200, 150),
    (176, 200, 140),
    (190, 198, 212),
    (236, 214, 120),
    (150, 214, 170),
    (232, 184, 150),
]
CHIPS = [(236, 236, 232), (208, 52, 56), (44, 110, 214), (44, 46, 56), (134, 72, 192), (236, 178, 44)]


@dataclass(frozen=True)
class Palette:
    """The colours that a skin may change."""

    room: Colour = (12, 15, 21)
    room_lit: Colour = (33, 40, 52)
    felt: Colour = (36, 128, 92)
    felt_edge: Colour = (13, 72, 54)
    rail: Colour = (40, 26, 20)
    rail_lit: Colour = (92, 62, 44)
    trim: Colour = (196, 160, 92)
    bar: Colour = (14, 17, 23)
    panel: Colour = (22, 27, 36)
    well: Colour = (39, 46, 59)
    plate: Colour = (24, 29, 39)
    edge: Colour = (68, 77, 94)
    text: Colour = (238, 241, 246)
    soft: Colour = (170, 179, 194)
    faint: Colour = (118, 128, 146)
    accent: Colour = (244, 196, 84)
    win: Colour = (62, 186, 124)
    fold: Colour = (96, 106, 124)
    call: Colour = (70, 140, 226)
    bet: Colour = (214, 130, 40)
    all_in: Colour = (226, 84, 78)
    paper: Colour = (250, 249, 244)
    ink: Colour = (24, 26, 33)
    card_red: Colour = (204, 34, 48)
    card_back: Colour = (148, 34, 48)

    def of_action(self, action: str) -> Colour:
        named = {
            "check": self.call,
            "call": self.call,
            "bet": self.bet,
            "raise": self.bet,
            "all_in": self.all_in,
        }
        return named.get(action, self.fold)


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue
