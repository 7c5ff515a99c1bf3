"""The web table on small and large screens. SCREENSHOTS names a folder in which to keep what was checked."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from poker_ai import PokerAI, PokerBetting, World, save_game
from tests.shipping.browser import NPM, play_to
from tests.shipping.conftest import IN_A_BROWSER

pytest.importorskip("playwright")
pytestmark = IN_A_BROWSER

SCREENS = (1280, 800), (1366, 625), (360, 640), (667, 331)
NAMES = "Wild Bill", "Deacon", "Doc", "Kate", "Judge", "Dusty", "Greer", "Boone", "Vesper"
HAND = {"en": "Hand", "es": "Mano"}
DIALOGS = {"#review": ".choice", "[data-page=guide]": ".choice.total", "#open-settings": "#level"}
FAULTS = Path(__file__).with_name("layout.js").read_text()
SERIOUS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
  .filter(({ impact }) => ["serious", "critical"].includes(impact))
  .flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`))"""


@pytest.fixture(scope="module")
def axe(tmp_path_factory):
    home = tmp_path_factory.mktemp("axe")
    subprocess.run([NPM, "install", "--prefix", home, "--prefer-offline", "axe-core@4"], check=True)
    return (home / "node_modules" / "axe-core" / "axe.min.js").read_text(encoding="utf-8")


def a_full_table(seats):
    """A save of a tournament in which everyone bets on the flop, and then goes to the showdown."""
    names = NAMES[: seats - 1]
    players = [{"id": name.lower(), "name": name, "stack": 24_500} for name in ("You", *names)]
    world = World(seed=seats)
    level = {"hands": 8, "smallBlind": 100, "bigBlind": 200}
    world.spawn(
        "Table", PokerBetting(seats=players, blind_schedule=[level, level], payouts=[700, 300], button="you")
    )
    for name in names:
        brain = PokerAI(seat_ids=[name.lower()], personality="maniac", voice="maniac", tells=True)
        world.spawn(name, brain)
        flop = {"action": "raise", "raiseTo": 1250} if name == names[0] else {"action": "call"}
        moves = [{"action": "call"}, flop, {"action": "check"}, {"action": "check"}]
        world.bus.emit("poker.script", {"playerId": name.lower(), "moves": moves})
    return json.dumps({"save": json.dumps({"save": save_game(world)})})


@pytest.mark.parametrize("seats", [2, 10])
def test_all_of_it_can_be_read_and_touched_on_each_screen_and_in_each_language(visit, folder, axe, seats):
    scene = json.loads((folder / "runtime" / "about.json").read_bytes())["scene"]
    faults = []

    def look(moment, screens=SCREENS):
        for language in "es", "en":
            page.select_option("#language", language, force=True)
            page.wait_for_function("word => stakes.textContent.includes(word)", arg=HAND[language])
            if moment == "turn":
                page.click("#hint")
                page.wait_for_selector("#thought .grid")
            for width, height in screens:
                page.set_viewport_size({"width": width, "height": height})
                where = f"{seats}-{moment}-{language}-{width}x{height}"
                faults.extend(f"{where}: {fault}" for fault in page.evaluate(FAULTS))
                if language == "en" and seats == 6 and width in (360, 1280):
                    faults.extend(f"{where}: {fault}" for fault in page.evaluate(SERIOUS))
                if os.environ.get("SCREENSHOTS"):
                    page.screenshot(path=Path(os.environ["SCREENSHOTS"], f"{where}.png"))

    with visit("blank.html?pace=4", {"reduced_motion": "reduce"}) as page:
        page.evaluate(
            "kept => localStorage.setItem(...kept)", [f"poker-ai game {scene} ", a_full_table(seats)]
        )
        page.goto(page.url.replace("blank.html", ""))
        page.evaluate(f"() => {{ {axe} }}")
        play_to(page, "#stay:visible >> text=1,250", lambda: page.click("#stay"))
        look("turn")
        play_to(page, "#next:visible", lambda: page.click("#stay"))
        look("showdown")
        for button, opened in DIALOGS.items() if seats == 6 else ():
            page.dispatch_event(button, "click")
            page.wait_for_selector(opened)
            look(button.strip("#[]").split("=")[-1], SCREENS[2:])
            page.keyboard.press("Escape")
    assert not faults, "\n".join(faults)
