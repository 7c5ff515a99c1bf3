"""Sound inputs for the fuzzer to start from. The scenes, saves and lines come from real play."""

import json
import struct

from poker_ai import load_scene, save_game
from poker_ai.game.scenes.loading import shipped_scenes

CARDS = [
    "As Ks Qs Js Ts",
    "4C 10D AS KH 2H 9S 9D",
    "queen_of_spades,ten_of_hearts,10_of_clubs,A♠️,K♥,2d",
    "AhKh2c3d4s5h",
    "red_joker 7d",
]
RANGES = [
    "77+,ATs+,KTs+,QJs,AJo+,KQo|A5s-A2s 99-66:0.25|2c7dTs9h3s|",
    "AsKs:1.0,AsKh:0.5|QhQd:1e-9|random|Qs 7h 2s 3d 3c|Jc",
    "T9s-65s, 10h9h|AA|2c 3c 4c 5d|",
]
HISTORIES = [
    """variant = "NT"
antes = [0, 10, 0]
blinds_or_straddles = [5, 10, 0]
min_bet = 10
starting_stacks = [100, 300, 500]
players = ["Doc", "Kate", "Zoë"]
actions = [
  "d dh p1 AsAh",
  "d dh p2 ????",
  "d dh p3 QsQh",
  "p3 cbr 30 # opens",
  "p1 cbr 100",
  "p2 cc",
  "p3 cc",
  "d db 2c7d9h",
  "p2 cbr 190",
  "p3 cc",
  "p1 sm -",
  "p2 sm KsKh",
  "p3 sm",
  "d db Js",
  "d db 3s",
]
finishing_stacks = [310, 380, 210]
""",
    """[1]
variant = 'FT'
ante_trimming_status = false
antes = [0.05, 0.05]
blinds_or_straddles = [0.25, 0.50]
small_bet = 0.50
big_bet = 1
starting_stacks = [inf, 12.75]
_rake = 0.05
time = 12:30:00
_notes = {table = "one", seen = [1, 2.5, true, 2024-01-01]}
actions = [
  'd dh p1 7c2d',
  'd dh p2 A?Kd',
  'p2 cbr 1',
  'p1 cc',
  'd db ??????',
  'p1 cbr 0.5',
  'p2 f',
]

[2]
variant = 'NT'
antes = [0, 0, 0, 0]
blinds_or_straddles = [1, 2, 4, -2]
min_bet = 2
starting_stacks = [1, 200, 3, 50]
actions = ['p4 cc', 'p2 f']
finishing_stacks = [0, 198, 0, 47.5]
""",
]
EQPH_HEADER = struct.pack("<4sHHHHI", b"EQPH", 1, 6, 1326, 1, 1_712_304)

_SEATS = [{"id": "npc0", "stack": 60, "name": "Doc"}, {"id": "npc1", "stack": 9}, {"id": "you", "stack": 200}]
_LEVELS = [
    {"hands": 1, "smallBlind": 1, "bigBlind": 2},
    {"hands": 2, "smallBlind": 2, "bigBlind": 5, "ante": 1},
]
TABLE = {
    "Table": {
        "tags": ["bar"],
        "components": {
            "PokerHandEval": {},
            "PokerBetting": {
                "seats": _SEATS,
                "blindSchedule": _LEVELS,
                "bigBlindAnte": 1,
                "pacing": "manual",
            },
        },
    },
    "Doc": {
        "components": {
            "PokerAI": {"seatIds": ["npc0"], "personality": {"base": "maniac", "tilt": 1}, "thinkTime": 0.5}
        }
    },
    "Kid": {
        "components": {"PokerAI": {"seatIds": ["npc1"], "aggression": 0.2, "tells": True, "memory": True}}
    },
}
HUDS = {
    "Mine": {"components": {"PokerHUD": {"seatId": "you"}}},
    "All": {"components": {"PokerHUD": {"revealAll": True}}},
}
BRAIN_ONLY = {
    "Brain": {"components": {"PokerAI": {"personality": "maniac", "difficulty": "hard", "tells": True}}}
}


def scenes():
    limit = {
        "seats": _SEATS,
        "structure": "fixed-limit",
        "raiseCap": 2,
        "button": "npc1",
        "resetStacks": True,
    }
    timed = {"seats": _SEATS, "structure": "pot-limit", "autoDeal": True, "handDelay": 1, "smallBlind": 0}
    small = [{"Table": {"components": {"PokerBetting": props}}} | BRAIN_ONLY for props in (limit, timed)]
    heads_up = json.loads(shipped_scenes()["heads_up"].read_text("utf-8"))
    return [_lines(scene) for scene in (TABLE | HUDS, *small, heads_up)]


def saves():
    """Saves with no checksum, from between frames and from inside listeners, all through some hands."""
    found = {}
    for scene in (TABLE, TABLE | {"Mine": HUDS["Mine"]}):
        world = load_scene(scene, 3)

        def keep(name, event, world=world):
            found[len(world.entities), name, getattr(event, "step", "")] = save_game(world)

        world.bus.on("*", keep)
        for _ in _play(world):
            keep(f"frame {len(found) % 7}", None)
    return [_lines(save | {"checksum": None}) for save in found.values()]


def conversations():
    """What an engine says: to a table, as a director of its own, and to save and load."""
    world, said = load_scene(TABLE, 3), []
    world.bus.on("*", lambda name, event: said.append({"event": name, "data": event.to_wire()}))
    asked = [{"event": name, "data": data} for name, data in _play(world)]
    for line in said:
        line["data"].get("context", {}).pop("reasoning", None)
        line["data"].get("reasoning", {}).pop("ranges", None)
    load = {"event": "world.load", "data": {"save": save_game(world) | {"checksum": None}}}
    fixed = {"event": "poker.dealRequest", "data": {"holeCards": {"you": "As Ah"}, "board": ["2c", 14]}}
    stretches = [said[start : start + 12] for start in range(0, len(said), 9)]
    menus = [[line] for line in said if line["event"] == "poker.actionRequired"]
    reaches = [
        [*asked[:length], {"event": name, "data": data}] for name, data in REACHES for length in (0, 9)
    ]
    talks = (*menus, asked[:25], [load, *asked[:5]], [fixed, *asked[1:9]], *stretches, *reaches)
    return [_lines(*lines) for lines in talks]


def _play(world):
    """Play some hands, calling for whoever has no brain, and yield each request before it is made."""
    next_up = []
    world.bus.on("poker.waiting", lambda _: next_up.append(("poker.continue", {})))
    world.bus.on("poker.handOver", lambda _: next_up.append(("poker.dealRequest", {})))

    @world.bus.on("poker.actionRequired")
    def call(menu):
        if menu.player_id in ("you", "late"):
            action = "call" if "call" in menu.actions else "check"
            next_up.append(("poker.turnAction", {"action": action, "turnId": menu.turn_id}))

    interruptions = {
        0: ("poker.dealRequest", {}),
        6: ("poker.join", {"id": "late", "stack": 30, "name": "Late"}),
        25: ("poker.leave", {"playerId": "npc1"}),
    }
    for step in range(45):
        name, data = interruptions.get(step) or (next_up.pop() if next_up else ("world.update", {"dt": 0.4}))
        yield name, data
        world.update(data["dt"]) if name == "world.update" else world.bus.emit(name, data)


REACHES = [
    ("world.get", {"entity": "Player", "component": "PokerHUD"}),
    ("world.get", {"component": "PokerHUD"}),
    ("world.get", {"entity": "Table", "component": "PokerBetting"}),
    ("world.set", {"entity": "Brain", "component": "PokerAI", "props": {"skill": 0.5, "voice": "rock"}}),
    ("world.set", {"entity": "Table", "component": "PokerBetting", "props": {"bigBlind": 4, "ante": 1}}),
    ("world.list", {}),
    ("world.setLanguage", {"language": "es"}),
    *(
        ("world.call", {"function": function, "args": args})
        for function, args in {
            "coach": {"difficulty": "hard"},
            "policy": {"actions": ["check"], "context": {"holeCards": "AsKs"}, "personality": "rock"},
            "hand_histories": {},
            "learn_personality": {"player": "you"},
            "calculate_equity": {"players": ["AsKs", "QQ"], "board": "2s 7s 9d", "seed": 1},
            "read_hand": {"hole": "AsKs", "board": "2s 7s 9d"},
            "review_hand": {"player": "you", "difficulty": "hard"},
            "icm": {"stacks": [5, 3, 2], "payouts": [70, 30]},
            "habits": {"seatId": "npc0"},
            "export_character": {"seatId": "npc0"},
            "import_character": {"seatId": "npc0", "character": {"format": "poker-ai-character"}},
        }.items()
    ),
]


def _lines(*documents):
    return "\n".join(map(json.dumps, documents)).encode()
