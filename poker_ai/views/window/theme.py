"""The window's colours."""

Colour = tuple[int, int, int]

ROOM, ROOM_LIT = (12, 15, 21), (33, 40, 52)
BAR, PANEL, WELL = (14, 17, 23), (22, 27, 36), (39, 46, 59)
PLATE, EDGE = (24, 29, 39), (68, 77, 94)
FELT, FELT_EDGE = (36, 128, 92), (13, 72, 54)
RAIL, RAIL_LIT, TRIM = (40, 26, 20), (92, 62, 44), (196, 160, 92)

TEXT, SOFT, FAINT = (238, 241, 246), (170, 179, 194), (118, 128, 146)
WHITE, BLACK, INK = (255, 255, 255), (0, 0, 0), (24, 26, 33)
GOLD, GREEN, BLUE, RED, GREY = (244, 196, 84), (62, 186, 124), (70, 140, 226), (226, 84, 78), (96, 106, 124)

PAPER, CARD_RED, CARD_BACK = (250, 249, 244), (204, 34, 48), (148, 34, 48)
SUIT_RED_ON_DARK = (255, 112, 112)

ACTIONS = {
    "fold": GREY,
    "check": BLUE,
    "call": BLUE,
    "bet": (214, 130, 40),
    "raise": (214, 130, 40),
    "all": RED,
}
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


def mix(a: Colour, b: Colour, share: float) -> Colour:
    red, green, blue = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return red, green, blue


def action_colour(label: str) -> Colour:
    return next((colour for word, colour in ACTIONS.items() if label.startswith(word)), GREY)
