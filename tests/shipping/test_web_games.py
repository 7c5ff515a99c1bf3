"""Whole games at the web table, and the slips that a player makes."""

import json
import re

import pytest

from tests.shipping.browser import on_show, play_to
from tests.shipping.conftest import IN_A_BROWSER, IN_BOTH_BROWSERS, bundled

pytest.importorskip("playwright")
pytestmark = IN_A_BROWSER

READY = "#turn:visible:not([disabled])"


def scene_of(home, seats, **table):
    """Calling stations that take no time to think, and the player."""
    stations = {"personality": "calling_station", "thinkTime": 0}
    entities = {
        "Table": {"components": {"PokerBetting": {"seats": seats, **table}}},
        "NPCs": {"components": {"PokerAI": {"seatIds": [seat["id"] for seat in seats[:-1]], **stations}}},
    }
    (home / "scene.json").write_text(json.dumps({"name": home.name, "entities": entities}))
    return bundled(home / "web", home / "scene.json")


@pytest.fixture(scope="module")
def tournament(tmp_path_factory):
    seats = [{"id": name.lower(), "name": name, "stack": 100} for name in ("Ann", "Bob", "You")]
    levels = [{"hands": 1, "smallBlind": blind, "bigBlind": 2 * blind} for blind in (5, 25, 100)]
    return scene_of(tmp_path_factory.mktemp("cup"), seats, blindSchedule=levels, payouts=[70, 20, 10])


def go_all_in_until(page, button):
    """The page's own script presses the keys, since a hand with no showdown does not wait for them."""
    pressing = """(button) => {
      if (!document.getElementById(button).hidden) return true;
      for (const key of "narc")
        document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
    }"""
    page.wait_for_function(pressing, arg=button, polling=100)


def reloaded(page, stage):
    """The page must come back as it was."""

    def look():
        page.wait_for_selector(stage)
        return [page.locator(part).text_content() for part in ("#stakes", "#standings", "#board", "#message")]

    before = look()
    page.reload()
    assert look() == before


@IN_BOTH_BROWSERS
def test_a_tournament_is_played_to_its_prizes_with_a_reload_at_each_stage(visit, tournament):
    with visit("?seed=2&pace=10", site=tournament) as page:
        reloaded(page, READY)
        assert "Level 1" in page.text_content("#standings caption")
        assert page.locator("#standings td:last-child").all_text_contents() == ["70", "20", "10"]
        page.click("#stay")
        page.reload()  # while the others are playing
        play_to(page, "#next:visible", lambda: page.click("#stay"))
        reloaded(page, "#next:visible")
        page.click("#review")
        page.wait_for_selector("#sheet .choice >> text=You checked")
        page.keyboard.press("Escape")

        go_all_in_until(page, "again")
        ending = page.wait_for_selector("#sheet .ending").inner_text()
        place, _, _, prize = page.locator("#sheet tr.mine td").all_text_contents()
        assert prize == {"1st": "70", "2nd": "20", "3rd": "10"}[place] and f"Your prize is {prize}." in ending
        report = page.inner_text("#sheet")
        reloaded(page, "#again:visible")
        page.wait_for_selector("#sheet .ending")
        assert page.inner_text("#sheet") == report


def test_a_bust_and_a_rebuy_are_shown_and_he_leaves_with_his_report(visit, tmp_path):
    seats = [{"id": "ann", "name": "Ann", "stack": 900}, {"id": "you", "name": "You", "stack": 4}]
    with visit("?seed=2&pace=10", site=scene_of(tmp_path, seats)) as page:
        go_all_in_until(page, "rebuy")
        reloaded(page, "#rebuy:visible")
        assert page.inner_text("#message") == "You are out of chips."
        page.click("#rebuy")
        page.wait_for_selector("#log >> text=/You buy \\d+ chips/")
        page.click("#open-settings")
        page.click("#get-up")
        page.click("#notice button >> text=Leave")
        assert "You leave with" in page.wait_for_selector("#sheet .ending").inner_text()


def test_another_game_can_be_picked_and_the_first_is_still_there(visit, saloon):
    def pick(name):
        page.click("header [data-games]")
        with page.expect_navigation():
            page.click(f"#game-list b >> text={name}")
        page.wait_for_selector(READY)
        assert page.inner_text("#title") == name

    with visit("?seed=7&pace=10", site=saloon) as page:
        before = on_show(page)
        page.click("header [data-page=guide]")
        page.wait_for_selector("#sheet >> text=Full house")
        page.click("#impressions")
        page.wait_for_selector("#sheet >> text=Has watched you")
        page.keyboard.press("Escape")
        asked = []
        page.context.on("request", lambda request: asked.append(request.url))
        for name, seats in ("Tournament", 8), ("The Widow", 2), ("Saloon", 6):
            pick(name)
            assert page.locator(".seat").count() == seats
        assert on_show(page) == before
        assert any("about.json" in url for url in asked)
        assert [url for url in asked if re.search(r"\.zip|\.wasm|pyodide", url)] == []  # they were cached


def test_no_single_slip_puts_chips_in(visit):
    def keys(*pressed):
        page.wait_for_selector(READY)
        for key in pressed:
            page.keyboard.press(key)

    def moves():
        page.wait_for_timeout(600)
        return re.findall(r"^You (?:raise|bet|call|check|go|fold).*", page.inner_text("#log"), re.M)

    with visit("?seed=3&pace=10") as page:
        keys("Enter", "1", "Enter")  # nothing is typed, and then too little
        keys("5", "1", "0", "Enter")
        page.wait_for_selector("#notice >> text=You typed 510")
        page.keyboard.press("Enter")  # which only closes the question
        keys("ArrowDown", "Enter")
        page.wait_for_selector("#notice >> text=You typed 198")
        page.keyboard.press("Escape")
        assert moves() == [] and not page.is_visible("#notice")
        keys("6", "a")
        assert page.input_value("#size") == "200"
        keys("9", "h")
        page.wait_for_selector("#thought .grid")
        keys("1", "0", "Enter", "Enter")
        assert moves() == ["You raise to 10"]

        page.wait_for_selector(READY)
        page.dblclick("#stay", delay=120)
        assert len(moves()) == 2
        play_to(page, "#next:visible", lambda: page.click("#stay"))
        page.dblclick("#next", delay=120)
        page.wait_for_selector(READY)
        assert moves() == [] and "Hand 2" in page.inner_text("#stakes")

        page.click("#open-settings")
        page.press("#open-cards", "Enter")
        assert page.is_visible("#settings") and not page.is_visible("#notice")


def test_the_address_wins_and_a_game_plays_in_a_sandbox_with_any_keyboard(visit, folder):
    (folder / "framed.html").write_text(
        '<link rel="icon" href="data:,"><iframe sandbox="allow-scripts allow-same-origin" '
        'width=1200 height=700 src="./?seed=3&pace=10&language=en&level=easy"></iframe>'
    )
    with visit("blank.html", {"locale": "ar-EG"}, errors=(errors := [])) as page:
        page.goto(page.url.replace("blank.html", "?seed=4"))
        page.wait_for_selector(READY)
        assert page.get_attribute("html", "dir") == "rtl"
        page.click("#open-settings")
        page.select_option("#level", "hard")
        page.select_option("#language", "es")

        page.goto(page.url.replace("?seed=4", "framed.html"))
        frame = page.frames[1]
        frame.wait_for_selector(READY)
        assert (frame.input_value("#language"), frame.input_value("#level")) == ("en", "easy")
        frame.click("#wager")
        frame.wait_for_selector("#log >> text=You raise")
        frame.wait_for_selector(READY)
        frame.dispatch_event("body", "keydown", {"key": "с", "code": "KeyC"})  # Cyrillic
        frame.wait_for_selector("#log >> text=/You (check|call)/")
    assert [each for each in errors if "sandbox" not in each] == []
