"""The engine's side of a bridge, for tests."""

import json

from poker_ai import load_scene
from poker_ai.bridge import Bridge

IDLE = {"event": "world.idle", "data": {}}
IDS = ["npc0", "npc1", "you"]


def scene(brain=None, **table):
    """Three seats. Unless `brain` says otherwise, the two NPCs are held and "you" is not."""
    seats = [{"id": id, "stack": 200} for id in IDS]
    return {
        "Table": {"components": {"PokerHandEval": {}, "PokerBetting": {"seats": seats, **table}}},
        "Brain": {"components": {"PokerAI": {"seatIds": IDS[:2]} if brain is None else brain}},
    }


def line(event, data=None):
    return json.dumps({"event": event, "data": {} if data is None else data}).encode() + b"\n"


def answers(output):
    """The events that answered each line."""
    *lines, after_the_last = output.decode().split("\n")
    assert after_the_last == ""
    batches = [[]]
    for message in map(json.loads, lines):
        assert list(message) == ["event", "data"]
        if message == IDLE:
            batches.append([])
        else:
            batches[-1].append((message["event"], message["data"]))
    assert batches.pop() == []
    return batches


def named(events, name):
    return [data for event, data in events if event == name]


class OtherEnd:
    def __init__(self, source=None, seat=None, seed=1):
        self.bridge = Bridge(load_scene(source or scene(), seed), seat)

    def raw(self, text):
        (events,) = answers(self.bridge.answer(text))
        return events

    def send(self, event, data=None):
        return self.raw(line(event, data))

    def save(self):
        ((name, data),) = self.send("world.save")
        assert name == "world.saved"
        return data["save"]

    def play(self, events):
        """Check or call for "you" until the hand is over. Returns `events` and all that followed."""
        heard = list(events)
        for _ in range(500):
            if named(events, "poker.handOver"):
                return heard
            menus = [menu for menu in named(events, "poker.actionRequired") if menu["playerId"] == "you"]
            if menus:
                action = "check" if "check" in menus[-1]["actions"] else "call"
                events = self.send("poker.turnAction", {"action": action, "turnId": menus[-1]["turnId"]})
            elif named(events, "poker.waiting"):
                events = self.send("poker.continue")
            else:
                events = self.send("world.update", {"dt": 0.5})
            heard += events
        raise AssertionError("the table has stalled")

    def hands(self, count):
        return [event for _ in range(count) for event in self.play(self.send("poker.dealRequest"))]
