"""Seeded games at each level and structure, to tell a change of code from a change of play.

python -m tests.release.streams FOLDER    writes every event, for comparing two commits with diff
python -m tests.release.streams           rewrites streams.json, after a change that was meant to alter play
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

from poker_ai import load_scene

DIGESTS = Path(__file__).with_name("streams.json")
HANDS = 20
CAST = ("pro", "rock", "maniac", "calling_station", "trapper", "loose_aggressive", "tight_aggressive")
STACKS = (1000, 35, 1000, 120, 2500, 400, 1000)


def scene_of(structure, level, seats):
    """Uneven stacks and an ante, so that short all-ins and side pots come up."""
    table = {
        "seats": [{"id": f"p{place}", "stack": STACKS[place]} for place in range(seats)],
        "smallBlind": 5,
        "bigBlind": 10,
        "bigBlindAnte": 10 * (seats > 2),
        "structure": structure,
        "resetStacks": True,
    }
    scene = {"Table": {"components": {"PokerHandEval": {}, "PokerBetting": table}}}
    for place in range(seats):
        brain = (
            {"personality": CAST[place], "difficulty": level, "tells": True} if level != "baseline" else {}
        )
        scene[f"Brain {place}"] = {"components": {"PokerAI": {"seatIds": [f"p{place}"], **brain}}}
    return scene


GAMES = {
    f"{structure}-{level}-{seats}": scene_of(structure, level, seats)
    for structure in ("no-limit", "pot-limit", "fixed-limit")
    for level in ("baseline", "easy", "normal", "hard")
    for seats in (2, 7)
}


def stream_of(game):
    world, events = load_scene(GAMES[game], seed=game), []
    world.bus.on("*", lambda name, event: events.append((name, event.to_wire())))
    for _ in range(HANDS):
        world.bus.emit("poker.dealRequest")
    return events


def digest_of(events):
    """Of the cards, the moves and the results. A reworded reason is not a change of play."""
    played = ("poker.holeCards", "poker.board", "poker.actionTaken", "poker.handOver")
    return sha256(json.dumps([event for event in events if event[0] in played]).encode()).hexdigest()[:16]


if __name__ == "__main__":
    if sys.argv[1:]:
        Path(sys.argv[1]).mkdir(exist_ok=True)
        for game in GAMES:
            lines = [json.dumps(event) + "\n" for event in stream_of(game)]
            Path(sys.argv[1], f"{game}.jsonl").write_text("".join(lines))
    else:
        DIGESTS.write_text(json.dumps({game: digest_of(stream_of(game)) for game in GAMES}, indent=2) + "\n")
