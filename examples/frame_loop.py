"""A scene in a game's frame loop: NPCs take time to think, and the player answers when he is ready.

python examples/frame_loop.py
"""

from poker_ai import load_scene, short_hand

FRAME = 1 / 60
HANDS = 3
PLAYER_REACTS_IN = 0.5  # seconds; a real game would wait for a click

SCENE = {
    "Table": {
        "components": {
            "PokerHandEval": {},
            "PokerBetting": {
                "seats": [{"id": id, "stack": 200} for id in ("doc", "kate", "you")],
                "autoDeal": True,
                "handDelay": 2,
                "resetStacks": True,
            },
        }
    },
    "Doc": {"components": {"PokerAI": {"seatIds": ["doc"], "personality": "rock", "thinkTime": 1.5}}},
    "Kate": {"components": {"PokerAI": {"seatIds": ["kate"], "personality": "maniac", "thinkTime": 0.6}}},
}


class Game:
    def __init__(self):
        self.world = load_scene(SCENE, seed=7)
        self.clock = 0.0
        self.hands = 0
        self.menu, self.asked_at = None, 0.0
        bus = self.world.bus
        bus.on("poker.holeCards", self.on_hole_cards)
        bus.on("poker.board", lambda board: self.say(f"{board.street}: {short_hand(board.cards)}"))
        bus.on("poker.actionRequired", self.on_action_required)
        bus.on("poker.actionTaken", self.on_action_taken)
        bus.on("poker.handOver", self.on_hand_over)

    def say(self, text):
        print(f"{self.clock:5.1f}s  {text}")

    def on_hole_cards(self, dealt):
        if dealt.player_id == "you":  # the bus carries every seat's cards: show the player only his own
            self.say(f"you are dealt {short_hand(dealt.cards)}")

    def on_action_required(self, menu):
        if menu.player_id == "you":  # no brain holds this seat, so the turn stays open until we answer
            self.menu, self.asked_at = menu, self.clock

    def on_action_taken(self, taken):
        size = f" to {taken.raise_to}" if taken.raise_to else ""
        self.say(f"{taken.player_id}: {taken.action}{size}")

    def on_hand_over(self, result):
        self.hands += 1
        self.say(f"the hand goes to {result.winner_id}\n")

    def frame(self, dt):
        self.clock += dt
        if self.menu and self.clock - self.asked_at >= PLAYER_REACTS_IN:
            menu, self.menu = self.menu, None
            action = "check" if "check" in menu.actions else "call"
            self.world.bus.emit(
                "poker.turnAction", {"playerId": "you", "action": action, "turnId": menu.turn_id}
            )
        self.world.update(dt)


if __name__ == "__main__":
    game = Game()
    while game.hands < HANDS:
        game.frame(FRAME)  # a real game draws here, and waits for the next frame
