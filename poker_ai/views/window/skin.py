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
    """Whatever is left out keeps the usual look. Files are read now, and a mistake raises `PokerError`.

    `portraits` is by a seat's id or name, and each is a picture or a dict of pictures by mood.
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
