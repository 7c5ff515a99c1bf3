"""Which font draws each letter: pygame's own, or else one of the system's that has it."""

import unicodedata
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame

_DEFAULT_FONT_SHRINKS = 0.6875  # pygame draws its own font this much smaller than it is asked to
_PROBE_SIZE = 64  # large, so that no real glyph has exactly the metrics of the missing-glyph box
# Tried first, as they suit the window and have many letters.
_PREFERRED = ("notosanscjk", "yugothic", "microsoftyahei", "hiragino", "pingfang", "dejavusans", "segoeui")
_UNSUITED = ("emoji", "lastresort")  # fixed-size bitmaps, and a font of placeholder boxes
# Scripts whose letters join or change places: the first word of their Unicode names, to ISO 15924.
_SCRIPTS = {
    name.upper(): name[:4]
    for name in ("Arabic", "Hebrew", "Devanagari", "Bengali", "Telugu", "Sinhala", "Thai")
} | dict(GUJARATI="Gujr", GURMUKHI="Guru", KANNADA="Knda", KHMER="Khmr", MALAYALAM="Mlym", TAMIL="Taml")


class Typeface(NamedTuple):
    file: str | None = None  # None for pygame's own
    script: str | None = None

    def open(self, size: int) -> pygame.Font:
        font = pygame.Font(self.file, size if self.file else round(size / _DEFAULT_FONT_SHRINKS))
        if self.script:
            with suppress(pygame.error, NotImplementedError):  # SDL may be built without text shaping
                font.set_script(self.script)
                if self.script in ("Arab", "Hebr"):
                    font.set_direction(pygame.DIRECTION_RTL)
        return font


_OWN = Typeface()
_typefaces: dict[str, Typeface] = {}  # a cache of every letter searched for, even if no font has it


def runs(text: str, first: str | None = None) -> list[tuple[Typeface, str]]:
    """Split text into runs that one typeface draws. The font file `first` is used for every letter it has."""
    held = {letter for letter in set(text) if _holds(first, letter)} if first else set()
    if new := {letter for letter in text if not letter.isascii() and letter not in _typefaces} - held:
        _search(new)
    faces = [Typeface(first, _script(each)) if each in held else _typefaces.get(each, _OWN) for each in text]
    for at in range(1, len(text) - 1):
        if text[at] in " \u200c\u200d" and faces[at - 1] == faces[at + 1]:  # spaces and joiners end no run
            faces[at] = faces[at - 1]
    stretches = groupby(zip(faces, text, strict=True), lambda pair: pair[0])
    return [(face, "".join([letter for _, letter in pairs])) for face, pairs in stretches]


def _search(letters: set[str]) -> None:
    _typefaces.update(dict.fromkeys(letters, _OWN))
    letters = letters - _letters_in_font(None, letters)
    if not letters:
        return
    used = [face.file for face in _typefaces.values() if face.file]
    for file in dict.fromkeys([*used, *_system_files()]):
        for letter in _letters_in_font(file, letters):
            letters.remove(letter)
            _typefaces[letter] = Typeface(file, _script(letter))
        if not letters:
            return


def _script(letter: str) -> str | None:
    return _SCRIPTS.get(unicodedata.name(letter, "").partition(" ")[0])


@lru_cache(maxsize=8192)
def _holds(file: str, letter: str) -> bool:
    return letter == " " or bool(_letters_in_font(file, {letter}))


def _system_files() -> list[str]:
    names = [name for name in pygame.font.get_fonts() if not any(word in name for word in _UNSUITED)]
    names.sort(key=lambda name: (not name.startswith(_PREFERRED), "sans" not in name, len(name), name))
    return [file for name in names if (file := pygame.font.match_font(name, bold=True))]


def _letters_in_font(file: str | None, letters: set[str]) -> set[str]:
    """Return the `letters` that a font has. A missing letter has the metrics of the missing-glyph box."""
    try:
        font = pygame.Font(file, _PROBE_SIZE)
        lacking = (None, *font.metrics("\uffff"))
        return {letter for letter in letters if font.metrics(letter)[0] not in lacking}
    except (OSError, pygame.error):  # a font that is listed, but gone or damaged
        return set()
