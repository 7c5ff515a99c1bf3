"""A game's own look for the table."""

import os
from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any, get_args

import pygame
from pygame import Surface

from poker_ai.errors import PokerError, quote, suggest
from poker_ai.files import FilePath
from poker_ai.game.hud.view import HudSeat
from poker_ai.protocol.fields import MoodName
from poker_ai.views.window.theme import BLACK, WHITE, Colour, Palette, mix

Picture = Surface | FilePath

BUTTONS = ("hint", "sizes", "slider", "panel")  # the moves themselves always show
# The shades that follow a colour, unless they are given too.
_SHADES = {
    "felt_edge": ("felt", BLACK, 0.45),
    "room_lit": ("room", WHITE, 0.1),
    "rail_lit": ("rail", WHITE, 0.18),
}


class Skin:
    """A game's own fonts, colours and pictures for a `TableView`.

    Whatever is left out keeps the default look. Files are read at once, so that a mistake is found early.
    A picture is a `pygame.Surface` or the path of an image file.

    Args:
        font: The font file for text. Other fonts draw any letters that it lacks.
        heading_font: The font file for large text, such as titles, the pot and the move buttons.
            By default it is `font`.
        colours: Colours by name, such as `felt`, `rail`, `room` or `accent`. Each is anything that
            `pygame.Color` takes. `felt_edge`, `room_lit` and `rail_lit` are shaded from `felt`, `room`
            and `rail` unless they are given too.
        portraits: Pictures by a seat's id or name. Each is one picture, or a dict of pictures by mood.
        card_back: The picture on the back of the cards.
        buttons: The optional controls to show, out of "hint", "sizes", "slider" and "panel". The hint
            needs the panel. The buttons for the moves always show.

    Raises:
        PokerError: A font or picture cannot be read, a colour is invalid, the name of a colour, mood or
            button is unknown, or an argument is not the dict or list that it should be.

    Examples:
        >>> from poker_ai.views.window import Skin
        >>> Skin(colours={"felt": "#7a1f1f"}, buttons=["slider"]).palette.felt
        (122, 31, 31)
    """

    def __init__(
        self,
        *,
        font: FilePath | None = None,
        heading_font: FilePath | None = None,
        colours: Mapping[str, Any] | None = None,
        portraits: Mapping[str, Picture | Mapping[str, Picture]] | None = None,
        card_back: Picture | None = None,
        buttons: Collection[str] = BUTTONS,
    ) -> None:
        self.font = _font(font)
        self.heading_font = _font(heading_font) or self.font
        self.palette = _palette(_mapping(colours, "colours"))
        self.portraits = {who: _by_mood(given) for who, given in _mapping(portraits, "portraits").items()}
        self.card_back = None if card_back is None else _picture(card_back)
        if isinstance(buttons, str) or not isinstance(buttons, Collection):
            raise PokerError(f'A skin\'s buttons are a list, like ["hint"], not {quote(buttons)}.')
        self.buttons = frozenset(_known(name, BUTTONS, "button") for name in buttons)

    def portrait(self, seat: HudSeat) -> Surface | None:
        """Choose the portrait to draw for a seat.

        Args:
            seat: The seat, which is looked up in `portraits` by its id and then by its name.

        Returns:
            The picture for the seat's mood, or else its calm one, or else its first. None if it has none.
        """
        moods = self.portraits.get(seat.id) or self.portraits.get(seat.name) or {}
        return moods.get(seat.mood) or moods.get("calm") or next(iter(moods.values()), None)


def _known(name: str, names: Collection[str], noun: str) -> str:
    if name not in names:
        raise PokerError(f"A skin has no {noun} {quote(name)}. {suggest(name, names)}")
    return name


def _mapping(given: object, noun: str) -> Mapping[str, Any]:
    if not isinstance(given, Mapping | None):
        raise PokerError(f"A skin's {noun} are a dict, not {quote(given)}.")
    return given or {}


def _palette(colours: Mapping[str, Any]) -> Palette:
    names = [each.name for each in fields(Palette)]
    given = {_known(name, names, "colour"): _colour(name, value) for name, value in colours.items()}
    shades = {shade: mix(given[of], toward, by) for shade, (of, toward, by) in _SHADES.items() if of in given}
    return Palette(**{**shades, **given})


def _colour(name: str, value: Any) -> Colour:
    try:
        colour = pygame.Color(value)
    except (TypeError, ValueError):
        raise PokerError(
            f'The colour {name} should be like "#7a1f1f" or (122, 31, 31), not {quote(value)}.'
        ) from None
    return colour.r, colour.g, colour.b


def _by_mood(given: Picture | Mapping[str, Picture]) -> dict[str, Surface]:
    moods = given if isinstance(given, Mapping) else {"calm": given}
    return {_known(mood, get_args(MoodName), "mood"): _picture(picture) for mood, picture in moods.items()}


def _picture(given: Picture) -> Surface:
    try:
        loaded = given if isinstance(given, Surface) else pygame.image.load(os.fspath(given))
    except (OSError, TypeError, ValueError, pygame.error) as failure:
        raise PokerError(f"{quote(str(given), 200)} cannot be read as a picture: {failure}") from None
    picture = Surface([max(side, 1) for side in loaded.get_size()], pygame.SRCALPHA)  # scaling needs 32 bits
    picture.blit(loaded, (0, 0))
    return picture


def _font(given: FilePath | None) -> str | None:
    if given is None:
        return None
    pygame.font.init()
    try:
        with open(given, "rb") as file:
            pygame.Font(file, 12).size("A")
    except (OSError, TypeError, ValueError, pygame.error) as failure:
        raise PokerError(f"{quote(str(given), 200)} cannot be read as a font: {failure}") from None
    return os.path.abspath(given)
