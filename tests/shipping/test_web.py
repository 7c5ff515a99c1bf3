"""The folder for the web, in real browsers."""

import gzip
import json

import pytest

from poker_ai import PokerHUD, load_game, load_scene, register_personality, save_game
from poker_ai.bridge import Bridge
from tests.bridge.other_end import line
from tests.shipping.browser import PHONE, first_visit, on_show, play_to
from tests.shipping.conftest import IN_A_BROWSER, IN_BOTH_BROWSERS, MARKUP

pytest.importorskip("playwright")
pytestmark = IN_A_BROWSER


def test_a_game_is_played_by_clicks_reloaded_in_mid_hand_and_goes_on(visit):
    with visit("?seed=3&pace=4") as page:
        page.wait_for_selector("#turn:visible")
        assert (
            page.inner_text("#title") == "<b>Bar</b>" and MARKUP in page.locator(".name").all_text_contents()
        )
        assert "<script>alert(2)</script>" in page.inner_text("#log")
        assert page.locator("#stage img, #panel img, #panel script, #stage script, #title b").count() == 0

        page.click("#presets button >> text=Pot")
        page.click("#wager")
        page.wait_for_selector("#log >> text=You raise to 7")
        page.wait_for_selector("#board .card:not(.slot)")
        before = on_show(page)
        page.reload()
        assert on_show(page) == before

        page.click("#hint")
        assert page.wait_for_selector("#thought .grid") and page.locator("#thought .grid span").count() == 169
        play_to(page, "#next:visible", lambda: page.click("#stay"))
        page.click("#review")
        page.wait_for_selector(".choice")
        assert page.locator(".choice").count() >= 4 and "You raised to 7." in page.inner_text("#sheet")
        page.click("#report")
        page.wait_for_selector("#sheet >> text=The cards gave you")
        page.click("#sheet [data-close]")

        page.click("#open-settings")
        page.select_option("#level", "expert")
        page.select_option("#language", "fr")
        page.select_option("#language", "es")
        page.click("#settings .row button >> nth=-1")
        page.click("#next >> text=Siguiente mano")
        page.wait_for_selector("#stakes >> text=Mano 2")
        kept = page.evaluate("Object.entries(localStorage).find(([key]) => key.includes(' game '))[1]")
        assert json.loads(json.loads(kept)["save"])["save"]["language"] == "es" and '\\"expert\\"' in kept


def test_it_shows_what_the_player_has_peeked_at(visit):
    with visit("?seed=3&pace=4") as page:
        page.wait_for_selector("#turn:visible")
        key, text = page.evaluate("Object.entries(localStorage).find(([key]) => key.includes(' game '))")
        kept = json.loads(text)
        register_personality("stubborn")  # as the bundle's plug-in does
        world = load_game(json.loads(kept["save"])["save"])
        view = world.query(PokerHUD)[0][1].view
        him = next(seat.id for seat in view.seats if seat.in_hand and seat.id != view.to_act)
        for of_id in him, None:
            world.bus.emit("poker.peek", {"playerId": view.to_act, "ofId": of_id})
        kept["save"] = json.dumps({"save": save_game(world)})
        page.add_init_script(f"localStorage.setItem({json.dumps(key)}, {json.dumps(json.dumps(kept))})")
        page.reload()
        page.wait_for_selector("#log >> text=You peek at the deck")
        assert page.locator("#board .peeked").count() == page.locator("#seats .peeked").count() == 1


def test_it_fits_a_phone_and_is_played_by_keys(visit):
    with visit("?seed=5&pace=4&language=fr", PHONE) as page:
        page.wait_for_selector("#fold:visible >> text=Se coucher")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        for box in [each.bounding_box() for each in page.locator("#moves button, .plate").all()]:
            assert 0 <= box["x"] <= 390 - box["width"] and 0 <= box["y"] <= 720 - box["height"]
        page.wait_for_selector("#turn:not([disabled])")
        for key in "1", "2", "ArrowUp", "Enter":
            page.keyboard.press(key)
        page.wait_for_selector("#log >> text=You raise to 14")
        play_to(page, "#next:visible", lambda: page.keyboard.press("c"))
        page.keyboard.press("n")
        page.wait_for_selector("#stakes >> text=Hand 2")


PLAY = """async ([scene, lines]) => {
  const { startPoker } = await import("./poker.js");
  const shares = [], heard = [];
  const poker = await startPoker({ scene, seed: 7, onProgress: (share) => shares.push(share) });
  const stop = poker.on("*", (event, data) => heard.push([event, data]));
  for (const { event, data } of lines) await poker.send(event, data);
  stop();
  const refusal = await poker.call("icm", { stacks: [0], payouts: [1] }).catch((error) => error.name);
  return { kernel: poker.kernel, shares, heard, refusal };
}"""


@IN_BOTH_BROWSERS
def test_a_seed_gives_the_same_cards_moves_reasons_and_talk_as_on_the_desktop(visit):
    def set_props(entity, component, **props):
        return {"event": "world.set", "data": {"entity": entity, "component": component, "props": props}}

    lines = [set_props("Table", "PokerBetting", resetStacks=True)]
    quirk = {"id": "a", "when": {"draw": True}, "do": {"action": "raise", "pots": 1}}
    lines += [set_props("Kate", "PokerAI", personality={"quirks": [quirk]})]
    lines += [set_props("You", "PokerAI", seatIds=["you"], personality="pro")]
    lines += [
        {"event": "poker.dealRequest", "data": {"bombPot": 4}},
        {"event": "poker.dealRequest", "data": {}},
    ]
    lines += [{"event": "world.call", "data": {"function": "learn_personality", "args": {"player": "you"}}}]
    for level, hands in ("normal", 10), ("hard", 10), ("expert", 8):
        lines += [set_props("Kate", "PokerAI", difficulty=level)]
        lines += [set_props("You", "PokerAI", seatIds=["you"], personality="pro", difficulty=level)]
        lines += [{"event": "poker.dealRequest", "data": {}}] * hands
    with visit("blank.html") as page:
        there = page.evaluate(PLAY, ["saloon", lines])
    bridge = Bridge(load_scene("saloon", "7"))
    here = [json.loads(text) for each in lines for text in bridge.answer(line(**each)).splitlines()]
    played = (
        "poker.holeCards",
        "poker.board",
        "poker.actionTaken",
        "poker.handOver",
        "poker.reasoning",
        "poker.say",
        "poker.error",
    )
    expected = [[each["event"], each["data"]] for each in here if each["event"] in played]
    assert [each for each in there["heard"] if each[0] in played] == expected and len(expected) > 400
    assert (there["kernel"], there["refusal"]) == ("portable", "PokerError")
    assert (
        there["shares"] == sorted(there["shares"]) and there["shares"][0] < 0.5 and there["shares"][-1] == 1
    )


def test_the_download_is_small_and_carries_its_licences(folder):
    assert sum(len(gzip.compress(path.read_bytes(), 6)) for path in first_visit(folder)) < 12e6
    licences = (folder / "LICENCES.txt").read_text(encoding="utf-8")
    assert all(
        f"\n{name} " in licences for name in ("Pyodide", "Python", "numpy", "pydantic", "poker-ai-npc")
    )
