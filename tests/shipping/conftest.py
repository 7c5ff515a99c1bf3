import json
import subprocess
import sys
from contextlib import contextmanager, nullcontext

import pytest

from tests.shipping.browser import CHROMIUM, DESKTOP, FIREFOX, NPM, PATIENCE, browsers, hosted

IN_A_BROWSER = [
    pytest.mark.slow,
    pytest.mark.xdist_group("web"),
    pytest.mark.skipif(not (CHROMIUM and NPM), reason="it needs Chromium and npm"),
]
IN_BOTH_BROWSERS = pytest.mark.parametrize(
    "browser",
    ["chromium", pytest.param("firefox", marks=pytest.mark.skipif(not FIREFOX, reason="it needs Firefox"))],
)
MARKUP = "<img src=x onerror=alert(1)>"

PLUGIN = """
from pathlib import Path

import helper
import numpy as np
import poker_ai
import urllib.request

assert np.median(np.random.default_rng(1).integers(5, 6, 3)) == 5  # which the browser has as spares

MOVE = (Path(__file__).parent / "lore" / "move.txt").read_text()
poker_ai.register_strategy("stubborn", lambda available, context: helper.answer(MOVE))
"""
CATALOGUE = 'msgid ""\nmsgstr ""\n"Language: fr\\n"\n\nmsgctxt "action"\nmsgid "fold"\nmsgstr "se coucher"\n'
RUSSIAN = r"""
msgid ""
msgstr ""
"Language: ru_RU\n"
"Plural-Forms: nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && n%100/10!=1 ? 1 : 2);\n"
"X-Base-Language: es\n"

msgid "{amount} big blind"
msgid_plural "{amount} big blinds"
msgstr[0] "{amount} блайнд"
msgstr[1] "{amount} блайнда"
msgstr[2] "{amount} блайндов"
"""


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """The words that bundle a game's own files: a scene, a voice, a plug-in with company, a language."""
    home = tmp_path_factory.mktemp("my game")
    seats = [
        {"id": "a", "name": MARKUP, "stack": 200},
        {"id": "b", "stack": 200},
        {"id": "you", "name": "You", "stack": 200},
    ]
    entities = {
        "Table": {"components": {"PokerBetting": {"seats": seats}}},
        "A": {"components": {"PokerAI": {"seatIds": ["a"], "personality": "stubborn", "voice": "a.toml"}}},
        "B": {"components": {"PokerAI": {"seatIds": ["b"], "personality": "calling_station"}}},
    }
    (home / "lore").mkdir()
    for name, text in {
        "scene.json": json.dumps({"name": "<b>Bar</b>", "entities": entities}),
        "a.toml": 'talkative = 1\n[talk.greeting]\nnew = ["<script>alert(2)</script>"]',
        "my-plugin.py": PLUGIN,
        "helper.py": "import fractions\n\ndef answer(move):\n    return move * int(fractions.Fraction(1))\n",
        "secret.py": "",
        "lore/move.txt": "call",
        "fr.po": CATALOGUE,
        "ru.po": RUSSIAN,
        "ar.po": CATALOGUE.replace("Language: fr", "Language: ar").replace("se coucher", "انسحب"),
    }.items():
        (home / name).write_text(text, encoding="utf-8")
    words = [home / "scene.json", "--plugin", home / "my-plugin.py", "--data", home / "lore"]
    return [*words, "--language=en", *(f"--language={home / code}.po" for code in ("fr", "ru", "ar"))]


def bundled(to, *words):
    subprocess.run([sys.executable, "-m", "poker_ai", "bundle", *words, "--web", "--to", to], check=True)
    return to


@pytest.fixture(scope="session")
def folder(game, tmp_path_factory):
    """That game, bundled for the web."""
    made = bundled(tmp_path_factory.mktemp("host") / "my game", *game)
    (made / "blank.html").write_text('<!doctype html><link rel="icon" href="data:,">')
    return made


@pytest.fixture(scope="session")
def saloon(tmp_path_factory):
    return bundled(tmp_path_factory.mktemp("host") / "saloon", "saloon")


@pytest.fixture
def browser():
    """Which one to use, unless a test asks for both."""
    return "chromium"


@pytest.fixture(scope="module")
def launched():
    with browsers() as by_name:
        yield by_name


@pytest.fixture
def visit(folder, launched, browser):
    """A page of a folder or a site. Nothing may leave it, and nothing may be an error but into `errors`."""

    @contextmanager
    def page_at(path, device=DESKTOP, errors=None, site=folder):
        heard, asked = [] if errors is None else errors, []
        host = nullcontext(site) if isinstance(site, str) else hosted(site)
        with host as address, launched(browser).new_context(**device) as context:
            context.set_default_timeout(PATIENCE)
            context.on("request", lambda request: asked.append(request.url))
            context.on("console", lambda said: said.type in ("error", "warning") and heard.append(said.text))
            context.on("weberror", lambda failure: heard.append(str(failure.error)))
            context.on("dialog", lambda dialog: [heard.append(dialog.message), dialog.dismiss()])
            page = context.new_page()
            page.goto(address + path)
            yield page
        assert errors is not None or heard == []
        started = errors is None and any("worker.js" in url for url in asked)
        assert not started or any("game.zip" in url for url in asked)  # so the worker's requests are seen too
        assert [url for url in asked if not url.startswith((address.replace(" ", "%20"), "blob:"))] == []

    return page_at
