"""A `pro` decision through the bridge, against the same one in process: python -m benchmarks.bridge

The bridge is a real child process. Its time runs from writing a line to having read `world.idle`, so it
holds both pipes and all of the bridge's JSON, but not the engine's own parsing of the answer.
"""

import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from benchmarks.rounds import compare, report
from poker_ai import load_scene

ROUNDS, HANDS = 11, 40
TARGET = 1 / 1.5
IDLE = b'{"event":"world.idle","data":{}}\n'
BRAIN = {"personality": "pro", "difficulty": "hard"}
BRAIN_ONLY = {"Brain": {"components": {"PokerAI": BRAIN}}}


def table(brain):
    seats = [{"id": f"npc{n}", "stack": 200} for n in range(6)]
    return {
        "Table": {"components": {"PokerBetting": {"seats": seats, "resetStacks": True}, "PokerAI": brain}}
    }


def line(name, data):
    return json.dumps({"event": name, "data": data}).encode() + b"\n"


def record_menus():
    """Each round's menus, from six-handed play in another process, so that neither side has seen them."""
    rounds = []
    with child(table(BRAIN)) as ask:
        for _ in range(ROUNDS + 1):
            said = b"".join(ask(line("poker.dealRequest", {})) for _ in range(HANDS))
            events = map(json.loads, said.splitlines())
            rounds.append([event["data"] for event in events if event["event"] == "poker.actionRequired"])
            for menu in rounds[-1]:
                del menu["context"]["reasoning"]
    return rounds


@contextmanager
def child(scene, *flags):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "scene.json")
        path.write_text(json.dumps(scene))
        command = [sys.executable, "-m", "poker_ai", "serve", path, "--seed", "1", *flags]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:

            def ask(text):
                process.stdin.write(text)
                answer = b""
                while not answer.endswith(IDLE):
                    answer += process.stdout.read(1 << 16) or sys.exit("The bridge has stopped.")
                return answer

            yield ask


def measure(name, scene, requests):
    """`requests(number)` is a round's events. Both sides must make the same moves."""
    world, moves_here, answers = load_scene(scene, 1), [], []
    world.bus.on("poker.turnAction", moves_here.append)
    world.bus.on("poker.reasoning", lambda _: None)  # the bridge always sends it

    def in_process(number):
        asked = requests(number)

        def work():
            for event, data in asked:
                world.bus.emit(event, data)
            return 1

        return work

    with child(scene) as ask:

        def bridged(number):
            lines = [line(*request) for request in requests(number)]
            return lambda: answers.extend(map(ask, lines)) or 1

        timed = compare(name, bridged, in_process, peer="in process", target=TARGET, rounds=ROUNDS)
    events = map(json.loads, b"".join(answers).splitlines())
    moves_there = [event["data"] for event in events if event["event"] == "poker.turnAction"]
    if moves_there != [move.to_wire() for move in moves_here]:
        sys.exit("The two sides made different moves.")
    each = len(moves_here) / (ROUNDS + 1)  # from rounds a second to decisions a second
    return timed._replace(ours=[each * r for r in timed.ours], theirs=[each * r for r in timed.theirs])


def comparisons():
    menus = [[json.dumps(menu) for menu in asked] for asked in record_menus()]
    yield measure(
        "A menu from the engine's own rules",
        BRAIN_ONLY,
        lambda number: [("poker.actionRequired", json.loads(menu)) for menu in menus[number]],
    )
    yield measure(
        "Our table of six, with all of its events",
        table(BRAIN),
        lambda _: [("poker.dealRequest", {})] * HANDS,
    )


if __name__ == "__main__":
    sys.exit(not report(comparisons()))
