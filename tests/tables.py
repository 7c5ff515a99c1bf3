"""Tables for tests: one that is played by hand over the bus, and random ones."""

from poker_ai import load_scene

BOARD = "2c 7d 9h Js 3s"


def scene_of(stacks, brain=None, *, evaluator=True, **props):
    """Seats p1, p2… with the button on the last, so p1 is the small blind, or heads-up the big."""
    seats = [{"id": f"p{place}", "stack": stack} for place, stack in enumerate(stacks, 1)]
    components = {"PokerBetting": {"seats": seats, **props}, **({"PokerHandEval": {}} if evaluator else {})}
    scene = {"Table": {"components": components}}
    return scene if brain is None else {**scene, "Brain": {"components": {"PokerAI": brain}}}


def random_scene(rng, brain=None, **props):
    """Any structure and size, with antes and with stacks down to a single chip."""
    big = rng.choice([1, 2, 4, 10])
    stacks = [rng.randint(1, big * rng.choice([1, 3, 12, 60])) for _ in range(rng.randint(2, 10))]
    drawn = {
        "smallBlind": rng.choice([0, big // 2, big // 2, big]),
        "bigBlind": big,
        "ante": rng.choice([0, 0, 1, big]),
        "bigBlindAnte": rng.choice([0, 0, big]),
        "structure": rng.choice(["no-limit", "pot-limit", "fixed-limit"]),
        "raiseCap": rng.randint(0, 4),
        "pacing": rng.choice(["auto", "auto", "manual"]),
    }
    return scene_of(stacks, brain, evaluator=rng.random() < 0.8, **{**drawn, **props})


class Log:
    """Every event of a world, in order."""

    def __init__(self, world):
        self.world, self.events = world, []
        world.bus.on("*", lambda name, event: self.events.append((name.removeprefix("poker."), event)))

    def emit(self, event, /, **payload):
        self.world.bus.emit(f"poker.{event}", payload)

    def all(self, name):
        return [event for heard, event in self.events if heard == name]

    def last(self, name):
        return next((event for heard, event in reversed(self.events) if heard == name), None)

    def names(self, since=0):
        """Without the moments and the talk, which only remark on the rest."""
        return [name for name, _ in self.events[since:] if name not in ("moment", "say")]

    def wire(self):
        return [(name, event.to_wire()) for name, event in self.events]


class Table(Log):
    def __init__(self, stacks=(), blinds=(1, 2), brain=None, *, seed=1, world=None, **props):
        props = {"smallBlind": blinds[0], "bigBlind": blinds[1], **props}
        super().__init__(world or load_scene(scene_of(stacks, brain, **props), seed))

    @property
    def actor(self):
        turn = self.last("currentTurn")
        return turn and turn.player_id

    @property
    def menu(self):
        return self.last("actionRequired")

    @property
    def bounds(self):
        """The least and the most that the actor may raise to, or None."""
        context = self.menu.context
        assert ("raise" in self.menu.actions) == (context.min_raise_to is not None)
        return context.min_raise_to and (context.min_raise_to, context.max_raise_to)

    @property
    def stacks(self):
        return list(self.last("chips").stacks.values())

    def deal(self, *hands, board=BOARD):
        holes = {f"p{place}": cards for place, cards in enumerate(hands, 1) if cards}
        self.emit("dealRequest", holeCards=holes, board=board)
        return self

    def play(self, script):
        """Moves like "p3 16, p4 call", each of which must be accepted. A number is a raise to it."""
        for id, word in map(str.split, script.split(",")):
            move = {"action": "raise", "raiseTo": int(word)} if word.isdigit() else {"action": word}
            before = len(self.events)
            self.emit("turnAction", playerId=id, **move)
            assert self.names(before)[1] == "actionTaken", self.events[-1]
        return self

    def refuses(self, event, /, **payload):
        """The reason that a request is rejected, with nothing else happening."""
        before = len(self.events)
        self.emit(event, **payload)
        assert self.names(before) == [event, "rejected"]
        return self.last("rejected").reason

    def check_down(self):
        while self.actor:
            self.play(f"{self.actor} {'check' if 'check' in self.menu.actions else 'call'}")
        return self

    def fold_round(self):
        while self.actor:
            self.play(f"{self.actor} fold")
        return self

    @property
    def positions(self):
        start = self.last("handStarted")
        return start.button_id, start.small_blind_id, start.big_blind_id
