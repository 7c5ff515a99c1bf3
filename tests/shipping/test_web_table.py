"""The web table in real browsers: the games that it keeps, and its failures to load."""

import json
import re

import pytest

from tests.shipping.browser import on_show
from tests.shipping.conftest import IN_A_BROWSER

pytest.importorskip("playwright")
pytestmark = IN_A_BROWSER

GAME = "?seed=3&pace=4"


def kept(page):
    return page.evaluate("({ ...localStorage })")


def game_key(page):
    (key,) = [key for key in kept(page) if key.startswith("poker-ai game ")]
    return key


def start_again_with(page, stored):
    """Come back to the game with only this in the browser's storage."""
    address = page.url
    page.goto(address.partition("?")[0] + "blank.html")
    page.evaluate("(stored) => [localStorage.clear(), Object.assign(localStorage, stored)].length", stored)
    page.goto(address)


def raise_and_see_the_flop(page):
    page.click("#wager")
    page.wait_for_selector("#board .card:not(.slot)")
    return on_show(page)


def test_a_tab_steps_aside_for_a_newer_one_and_catches_up_when_asked(visit):
    with visit(GAME) as first:
        before = on_show(first)
        second = first.context.new_page()
        second.goto(first.url)
        assert on_show(second) == before
        later, stored = raise_and_see_the_flop(second), kept(second)

        first.wait_for_selector("#notice:visible >> text=open in another tab")
        first.evaluate("document.getElementById('fold').click()")  # as if he had beaten the notice to it
        first.wait_for_selector("#log >> text=You fold")
        assert kept(first) == stored
        with first.expect_navigation():
            first.click("text=Play here")
        assert on_show(first) == later != before
        second.wait_for_selector("#notice:visible >> text=open in another tab")


def test_a_game_goes_on_at_a_new_path_and_from_the_first_releases_key(visit, folder):
    (folder / "upload").symlink_to(folder)
    try:
        with visit(GAME) as page:
            later = raise_and_see_the_flop(page)
            page.goto(page.url.replace("?", "upload/index.html?"))
            assert on_show(page) == later

            key = game_key(page)
            save = json.dumps({"save": json.loads(kept(page)[key])["save"]})
            old = {
                key.replace("poker-ai", "poker-ai /html/10/"): save,
                key.replace("poker-ai", "poker-ai /html/9/"): '{"save": "of an earlier upload"}',
                "poker-ai /html/10/ options": '{"level": "easy"}',
            }
            page.goto(page.url.replace("upload/index.html", ""))
            start_again_with(page, old)
            assert on_show(page) == later and page.input_value("#level") == "easy"
            assert kept(page).items() > old.items()
    finally:
        (folder / "upload").unlink()


def test_the_player_is_asked_about_a_game_from_an_edited_scene_and_not_about_another_games(visit):
    with visit(GAME) as page:
        new = on_show(page)
        later, key = raise_and_see_the_flop(page), game_key(page)
        text, other_key = kept(page)[key], re.sub(r"game \w+", "game 0123456789ab", key)
        start_again_with(page, {other_key: text})
        page.click("#notice >> text=Go on with it")
        assert on_show(page) == later
        start_again_with(page, {other_key: text.replace("<b>Bar</b>", "Another game")})
        assert on_show(page) == new


@pytest.mark.parametrize("damaged", ['{"save": "{\\"save\\": {}}"}', '{"save": "cut sho'])
def test_a_kept_game_that_will_not_load_is_said_to_and_is_not_lost(visit, folder, damaged):
    key = f"poker-ai game {json.loads((folder / 'runtime' / 'about.json').read_bytes())['scene']} 3"
    with visit(f"blank.html{GAME}") as page:
        page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, damaged])
        page.goto(page.url.replace("blank.html", ""))
        page.wait_for_selector("#notice:visible >> text=could not be loaded")
        assert kept(page)[key] == damaged
        page.click("#notice >> text=New game")
        assert on_show(page) and kept(page)[key] != damaged and damaged in kept(page).values()


@pytest.mark.parametrize(
    ("files", "answer", "detail"),
    [
        ("*.js", {"content_type": "text/plain", "body": ""}, "main.js"),
        ("panel.js", {"status": 404}, "main.js"),
        ("felt.css", {"status": 404}, "felt.css"),
        ("words.json", {"status": 503}, "words.json"),
        ("about.json", {"status": 404}, "about.json"),
        ("worker.js", {"status": 404}, "worker"),
        ("game.zip*", {"status": 404}, "game.zip could not be fetched"),
        ("*.wasm*", {"body": "<html>"}, "has stopped"),
        ("python_stdlib.zip*", {"body": "<html>"}, "has stopped"),
    ],
)
def test_any_failure_to_load_is_said(visit, files, answer, detail):
    with visit("blank.html", errors=[]) as page:
        page.context.route(f"**/{files}", lambda route: route.fulfill(**answer))
        page.goto(page.url.replace("blank.html", ""))
        page.wait_for_selector("#splash-words:visible >> text=Reload the page")
        assert detail in page.inner_text("#splash small") and not page.is_visible("#progress")
