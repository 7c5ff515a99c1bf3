import shutil
import subprocess

import pytest

pygame = pytest.importorskip("pygame")

from poker_ai.views.window import fonts, theme  # noqa: E402
from poker_ai.views.window.painter import Painter  # noqa: E402


@pytest.fixture(autouse=True)
def nothing_found_yet(monkeypatch):
    monkeypatch.setattr(fonts, "_typefaces", {})


def needs_a_font(language):
    if not shutil.which("fc-list") or not subprocess.check_output(["fc-list", f":lang={language}"]):
        pytest.skip(f"needs fontconfig, and a font for {language}")


def pixels(text, scale=1.0):
    return pygame.image.tobytes(Painter(scale).words(text, 14, theme.WHITE), "RGBA")


@pytest.mark.parametrize(
    ("language", "one", "other"), [("ja", "さ", "猫"), ("ko", "민", "준"), ("he", "א", "ב"), ("th", "ก", "ข")]
)
def test_letters_are_drawn_and_not_boxes_even_beside_another_script(language, one, other):
    needs_a_font(language)
    assert len({pixels(f"Ann ع {letter}") for letter in (one, other, "\U000effff")}) == 3


def test_hebrew_runs_from_right_to_left():
    needs_a_font("he")
    ink = pygame.mask.from_surface(Painter(3.0).words("ם י", 14, theme.WHITE)).get_bounding_rects()
    left, right = sorted(ink, key=lambda rect: rect.x)
    assert left.w < right.w  # the narrow letter is the last


def test_the_systems_fonts_are_searched_once_for_a_letter_and_never_for_latin(monkeypatch):
    searches, system_files = [], fonts._system_files
    monkeypatch.setattr(fonts, "_system_files", lambda: searches.append(1) or ["gone.ttf", *system_files()])
    pixels("Zoë ♠…")
    assert not searches
    for scale in (1.0, 1.1, 2.0):
        pixels(f"さくら \U000effff raises to {scale}", scale)
    assert len(searches) == 1
