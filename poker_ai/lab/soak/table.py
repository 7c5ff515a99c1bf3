"""One long-lived table of the soak, audited from its events alone, as a game would see it."""

import random
from collections import Counter

from poker_ai.brains.character.cast import CAST
from poker_ai.errors import PokerError
from poker_ai.game.director.hand_eval import PokerHandEval
from poker_ai.game.director.props import Pacing, PokerBetting
from poker_ai.game.hud.system import PokerHUD
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.world import World
from poker_ai.protocol import events as ev
from poker_ai.protocol.fields import Difficulty
from poker_ai.seeds import derive_seed
from poker_ai.table import ActionType, Structure

FRAME = 0.5  # seconds
MAX_IDLE_FRAMES = 20  # far longer than any think time or hand delay here
MAX_DECISIONS = 20_000  # in one hand: more than least raises take to use up the deepest stacks here
STAKES_LAST = 25  # hands
SAVE_EVERY = 1009  # decisions; a prime, so that the saves fall on every kind of turn
BIG_BLINDS = (2, 3, 10, 25, 100)
DEPTHS = (0.6, 1, 3, 12, 40, 100, 100, 250)  # the most that a newcomer brings, in big blinds
DEEPEST = 400  # big blinds: a richer player cashes out, so that stacks do not drift apart for good
REBUYS = 0.7  # the chance at each hand, so that some hands have dead blinds and buttons
WALKS_OUT = 0.01  # the chance that a player who acts at random gets up at his turn


class Fault(BaseException):
    """What the soak looks for. It is no `Exception`, which the bus would log before playing on."""


class SoakTable:
    """Either the personalities hold every seat, or `baseline` holds half and the rest act at random."""

    def __init__(self, seed: int, structure: Structure, seats: int, *, personalities: bool) -> None:
        self.name = f"{structure}, {seats} seats, {'personalities' if personalities else 'baseline'}"
        self.counts: Counter[str] = Counter()
        self._rng = rng = random.Random(derive_seed(seed, "soak", self.name))
        self._ids = [f"p{place}" for place in range(seats)]
        self._at_random = set() if personalities else set(self._ids[::2])
        self._stacks = {id: self._buy_in(BIG_BLINDS[0]) for id in self._ids}
        self._chips = sum(self._stacks.values())
        self._began_with: dict[str, int] = {}
        self._folded: set[str] = set()
        self._decisions = 0  # in this hand
        self._over = False

        self.world = World(rng.getrandbits(64))
        seated = [ev.SeatSpec(id=id, stack=stack) for id, stack in self._stacks.items()]
        self._props = PokerBetting(seats=seated, structure=structure, hand_delay=2 * FRAME)
        self.world.spawn("Table", PokerHandEval(), self._props)
        self._brains = [PokerAI(seat_ids=[id], tells=True) for id in self._ids] if personalities else []
        self._brains = self._brains or [PokerAI(seat_ids=self._ids[1::2])]
        for place, brain in enumerate(self._brains):
            self.world.spawn(f"Brain {place}", brain)
        if personalities:  # with an odd number of seats it is the designer's, which hears everything
            self.world.spawn("HUD", PokerHUD(seat_id=None if seats % 2 else self._ids[0]))
        bus = self.world.bus
        bus.on("poker.handStarted", self._on_hand_started)
        bus.on("poker.actionRequired", self._on_action_required)
        bus.on("poker.actionTaken", self._on_action_taken)
        bus.on("poker.chips", self._on_chips)
        bus.on("poker.waiting", lambda _: bus.emit("poker.continue"))
        bus.on("poker.handOver", self._on_hand_over)
        bus.on("poker.seats", self._on_seats)
        bus.on("poker.rejected", self._on_rejected)
        bus.on("poker.error", self._on_error)

    def play_hand(self) -> None:
        """Play one hand to its end, or raise a `Fault`."""
        if self.counts["hands"] % STAKES_LAST == 0:
            self._change_the_game()
        self._change_the_seats()
        self._over, self._decisions, idle_frames = False, 0, 0
        if not self._props.auto_deal:
            self.world.bus.emit("poker.dealRequest")
        while not self._over:
            before = self._decisions
            self.world.update(FRAME)
            idle_frames = 0 if self._decisions > before else idle_frames + 1
            if idle_frames > MAX_IDLE_FRAMES:
                raise Fault("the table has stalled")
        self.counts["hands"] += 1
        self.counts["decisions"] += self._decisions
        for _, hud in self.world.query(PokerHUD):
            for seat in hud.view.seats:
                seat.reasoning = None  # the next deal drops it; until then it is noise in the memory check

    def _change_the_game(self) -> None:
        rng, props = self._rng, self._props
        props.small_blind = 0
        props.big_blind = big = rng.choice(BIG_BLINDS)
        props.small_blind = rng.choice((big // 2, big // 2, big // 3, big))
        props.ante, props.big_blind_ante = rng.choice(((0, 0), (0, 0), (1 + big // 8, 0), (0, big), (1, big)))
        props.raise_cap = rng.choice((4, 4, 3, 1))
        props.pacing = rng.choice((Pacing.AUTO, Pacing.AUTO, Pacing.MANUAL))
        props.auto_deal = rng.random() < 0.25
        for brain in self._brains:
            brain.think_time = rng.choice((0, 0, 0, FRAME))
            brain.aggression = rng.choice((0.5, 0.5, 0, 1, rng.random()))
            if not self._at_random:
                brain.personality, brain.difficulty = rng.choice(list(CAST)), rng.choice(list(Difficulty))

    def _change_the_seats(self) -> None:
        big, bus = self._props.big_blind, self.world.bus
        for id in [id for id, stack in self._stacks.items() if stack > DEEPEST * big]:
            bus.emit("poker.leave", {"playerId": id})
        for id in [id for id in self._ids if not self._stacks.get(id)]:
            if self._rng.random() < REBUYS or sum(map(bool, self._stacks.values())) < 2:
                stack = self._buy_in(big)
                self._chips += stack
                bus.emit("poker.join", {"id": id, "stack": stack})

    def _buy_in(self, big_blind: int) -> int:
        most = max(int(self._rng.choice(DEPTHS) * big_blind), 1)
        return self._rng.randint(1 + most // 3, most)

    def _check_a_save(self) -> None:
        """The world that was saved plays on: one that was loaded afresh would hide a leak."""
        try:
            save = save_game(self.world)
            if save_game(load_game(save)) != save:
                raise Fault("a save did not load as it was")
        except PokerError as failure:
            raise Fault(f"a save failed: {failure}".removesuffix(".")) from None
        self.counts["saves"] += 1

    def _on_hand_started(self, started: ev.HandStarted) -> None:
        self._folded.clear()
        self._began_with = {seat.id: int(seat.stack) for seat in started.seats}
        if self._began_with != self._stacks:
            raise Fault(f"the stacks were {self._stacks}, but the hand began with {self._began_with}")
        self.counts["short_stacks"] += sum([0 < seat.stack < started.big_blind for seat in started.seats])

    def _on_action_required(self, menu: ev.ActionRequired) -> None:
        if menu.player_id not in self._at_random or menu.context is None:
            return
        rng, least, most = self._rng, menu.context.min_raise_to, menu.context.max_raise_to
        if rng.random() < WALKS_OUT:
            self.world.bus.emit("poker.leave", {"playerId": menu.player_id})
            return
        action, raise_to = rng.choice(menu.actions), None
        if action is ActionType.RAISE and least is not None and most is not None:
            raise_to = rng.choice((None, least, least, most, rng.randint(int(least), int(most))))
        elif rng.random() < 0.05:
            action = rng.choice((ActionType.ALL_IN, ActionType.FOLD))  # never on the menu, and always taken
        self.world.bus.emit(
            "poker.turnAction", {"action": action, "raiseTo": raise_to, "turnId": menu.turn_id}
        )

    def _on_action_taken(self, taken: ev.ActionTaken) -> None:
        self._decisions += 1
        if self._decisions > MAX_DECISIONS:
            raise Fault("the hand never ends")
        if (self.counts["decisions"] + self._decisions) % SAVE_EVERY == 1:
            self._check_a_save()
        if taken.action is ActionType.FOLD:
            self._folded.add(taken.player_id)

    def _on_chips(self, chips: ev.ChipsMoved) -> None:
        stacks = chips.stacks.values()
        if sum(stacks) + chips.pot != self._chips or min(stacks, default=0) < 0:
            raise Fault(f"there should be {self._chips} chips, not {chips.stacks} and a pot of {chips.pot}")

    def _on_hand_over(self, result: ev.HandOver) -> None:
        self._over, self._stacks = True, {id: int(stack) for id, stack in result.stacks.items()}
        if sum(result.stacks.values()) != self._chips:
            raise Fault(f"there should be {self._chips} chips, but the hand ended with {result.stacks}")
        if sum([pot.amount for pot in result.pots]) != sum(result.won.values()):
            raise Fault(f"the pots do not add up to what was won, {result.won}")
        if not self._folded.isdisjoint(result.won):
            raise Fault(f"a player who folded is among the winners, {result.won}")
        self.counts["showdowns"] += sum(map(bool, self._began_with.values())) - len(self._folded) > 1
        self.counts["side_pots"] += len(result.pots) - 1

    def _on_seats(self, change: ev.Seats) -> None:
        self._chips -= int(sum(change.left.values()))
        self._stacks = {seat.id: int(seat.stack) for seat in change.seats}

    def _on_rejected(self, rejected: ev.Rejected) -> None:
        raise Fault(f"a legal {rejected.request} was rejected: {rejected.reason}")

    def _on_error(self, error: ev.ErrorRaised) -> None:
        raise Fault(f"poker.error from {error.source}: {error.message}")
