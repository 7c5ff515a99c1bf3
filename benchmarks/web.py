"""The browser beside the desktop: python -m benchmarks.web [FOLDER]

FOLDER is the saloon's bundle for the web, and is made if it is left out. It needs Chromium and Playwright.
"""

import gzip
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.rounds import Timed, compare, report
from poker_ai import load_scene
from poker_ai.bridge import Bridge
from tests.shipping.browser import browsers, first_visit, hosted

HANDS = 40
NPCS = {"Doc": "npc0", "Kate": "npc1", "Judge": "npc2", "Dusty": "npc3", "Wild Bill": "npc4", "You": "you"}
START = """async (lines) => {
  const { startPoker } = await import("./poker.js");
  globalThis.poker?.close();
  const began = performance.now();
  globalThis.poker = await startPoker({ seed: 1 });
  const seconds = (performance.now() - began) / 1000;
  for (const { event, data } of lines) await poker.send(event, data);
  return seconds;
}"""
PLAY = """async (hands) => {
  let moves = 0;
  const began = performance.now();
  const stop = poker.on("poker.actionTaken", () => moves++);
  while (hands--) await poker.send("poker.dealRequest");
  stop();
  return [moves, (performance.now() - began) / 1000];
}"""
FRAMES = """async (rivers) => {
  const gaps = [];
  let over = true, before = await new Promise(requestAnimationFrame);
  poker.on("poker.handOver", () => (over = true));
  poker.on("poker.board", ({ street }) => (rivers -= street === "river"));
  await poker.update(0);
  while (rivers > 0) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - before);
    before = now;
    over ? poker.send("poker.dealRequest") : poker.update(1 / 10);
    over = false;
  }
  return gaps;
}"""


def six_pros(level):
    props = {"personality": "pro", "difficulty": level, "voice": None, "tells": False}
    changes = [(name, "PokerAI", {"seatIds": [id], **props}) for name, id in NPCS.items()]
    return [
        {"event": "world.set", "data": dict(zip(("entity", "component", "props"), change, strict=True))}
        for change in [("Table", "PokerBetting", {"resetStacks": True}), *changes]
    ]


def main(folder):
    files = [path.read_bytes() for path in first_visit(folder)]
    packed = sum(len(gzip.compress(data, 6)) for data in files)
    print(f"{sum(map(len, files)) / 1e6:.1f} MB, and {packed / 1e6:.1f} gzipped")
    bridge = Bridge(load_scene("saloon", "1"))
    for line in six_pros("hard"):
        bridge.answer(json.dumps(line).encode())

    def on_the_desktop():
        answers = [bridge.answer(b'{"event":"poker.dealRequest"}').splitlines() for _ in range(HANDS)]
        return sum(json.loads(text)["event"] == "poker.actionTaken" for answer in answers for text in answer)

    def start_the_desktop():
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "poker_ai", "serve", "saloon"], input=b"", check=True)
        return Timed(1, time.perf_counter() - began)

    with hosted(folder) as address, browsers() as browser:
        page = browser("chromium").new_page()
        page.goto(f"{address}LICENCES.txt")
        starts = compare(
            "Starting, from loopback",
            lambda _: lambda: Timed(1, page.evaluate(START, six_pros("hard"))),
            lambda _: start_the_desktop,
            peer="`serve`",
            rounds=5,
        )
        in_the_browser = lambda _: lambda: Timed(*page.evaluate(PLAY, HANDS))  # noqa: E731
        decisions = compare(
            "`hard` decisions", in_the_browser, lambda _: on_the_desktop, peer="the desktop", target=1 / 2
        )
        holds = report([starts, decisions])
        ours, theirs = (1 / statistics.median(rates) for rates in (starts.ours, starts.theirs))
        print(f"\nIt starts in {ours:.1f} s, and `serve` in {theirs:.1f}.")
        page.evaluate(START, six_pros("expert"))
        gaps = page.evaluate(FRAMES, 10)
        print(f"Through 10 of expert's rivers, the longest of {len(gaps):,} frames took {max(gaps):.0f} ms.")
    return holds


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        bundle = Path(sys.argv[1] if sys.argv[1:] else f"{scratch}/web").resolve()
        if not sys.argv[1:]:
            subprocess.run(
                [sys.executable, "-m", "poker_ai", "bundle", "saloon", "--web", "--to", bundle], check=True
            )
        sys.exit(not main(bundle))
