"""One long-lived table of the soak: cash games and tournaments by turns, under rules that keep changing."""

import random
from collections import Counter
from typing import Any

from poker_ai.brains.character.cast import CAST
from poker_ai.errors import PokerError
from poker_ai.game.director.hand_eval import PokerHandEval
from poker_ai.game.director.props import BlindLevel, Pacing, PokerBetting, Rebuy, Showdown
from poker_ai.game.hud.props import PokerHUD
from poker_ai.game.npcs.props import PokerAI
from poker_ai.game.saves import load_game, save_game
from poker_ai.game.world import World
from poker_ai.lab.soak.audit import Audit, Fault
from poker_ai.lab.soak.perks import Perks
from poker_ai.protocol import events as ev
from poker_ai.protocol.fields import Difficulty
from poker_ai.seeds import derive_seed
from poker_ai.table import ActionType, Structure

FRAME = 0.5  # seconds
MAX_IDLE_FRAMES = 2000  # far more than any think time, hand delay or solve takes here
MAX_DECISIONS = 20_000  # in one hand; even minimum raises use up the deepest stacks here in fewer
STAKES_LAST = 25  # hands
SAVE_EVERY = 1009  # decisions; a prime, so that the saves fall on every kind of turn
BIG_BLINDS = (2, 3, 10, 25, 100)
DEPTHS = (0.6, 1, 3, 12, 40, 100, 100, 250)  # the most that a newcomer brings, in big blinds
DEEPEST = 400  # big blinds: a richer player cashes out, so that stacks do not drift apart for good
# The chance per hand that a busted player buys back in; below 1, so that some blinds and buttons are dead.
REBUYS = 0.7
WALKS_OUT = 0.01  # the chance that a player who acts at random gets up at his turn
DAWDLES = 0.02  # the chance that such a player lets his time run out, or sits out
SITS_OUT, SITS_IN, SHOWS = 0.01, 0.3, 0.05  # the chances for each player, between hands
TOURNAMENTS = 0.3  # the share of game changes that start a tournament
PAYOUTS: tuple[list[float], ...] = ([100], [65, 35], [50, 30, 20], [0.4, 0.25, 0.25, 0.1], [7, 7, 7])


class SoakTable:
    """Either the personalities hold every seat, or `baseline` holds half and the rest act at random."""

    def __init__(self, seed: int, structure: Structure, seats: int, *, personalities: bool) -> None:
        self.name = f"{structure}, {seats} seats, {'personalities' if personalities else 'baseline'}"
        self.counts: Counter[str] = Counter()
        self._rng = rng = random.Random(derive_seed(seed, "soak", self.name))
        self._ids = [f"p{place}" for place in range(seats)]
        self._at_random = set() if personalities else set(self._ids[::2])
        self._structure = structure
        self._sitting_out: set[str] = set()
        self._decisions = 0  # in this hand
        self._over = False

        self.world = World(rng.getrandbits(64))
        self._audit = Audit(self.world.bus, self.counts)
        self._perks = Perks(self.world, self._audit, self.counts, rng)
        self._open_a_table(BIG_BLINDS[0])
        self._brains = [PokerAI(seat_ids=[id], tells=True) for id in self._ids] if personalities else []
        self._brains = self._brains or [PokerAI(seat_ids=self._ids[1::2])]
        for place, brain in enumerate(self._brains):
            self.world.spawn(f"Brain {place}", brain)
        if personalities:  # an odd number of seats gets the designer's HUD, which hears everything
            self.world.spawn(
                "HUD", PokerHUD(reveal_all=True) if seats % 2 else PokerHUD(seat_id=self._ids[0])
            )
        bus = self.world.bus
        bus.on("poker.actionRequired", self._on_action_required)
        bus.on("poker.actionTaken", self._on_action_taken)
        bus.on("poker.waiting", lambda _: bus.emit("poker.continue"))
        bus.on("poker.handOver", lambda _: setattr(self, "_over", True))
        bus.on("poker.seats", lambda change: self._sitting_out.difference_update(change.left))

    def play_hand(self) -> None:
        """Play one hand to its end, or raise a `Fault`."""
        if self._props.payouts:
            if sum(map(bool, self._audit.stacks.values())) < 2:
                self._open_a_table(self._props.big_blind)
        elif self.counts["hands"] % STAKES_LAST == 0:
            self._change_the_game()
        if not self._props.payouts:
            self._change_the_seats()
        self._perks.between_hands()
        self._sit_out_and_in()
        self._over, self._decisions, idle_frames = False, 0, 0
        if not self._props.auto_deal:
            self.world.bus.emit("poker.dealRequest", self._perks.house_rule(self._props))
        while not self._over:
            before = self._decisions
            self.world.update(FRAME)
            idle_frames = 0 if self._decisions > before else idle_frames + 1
            if idle_frames > MAX_IDLE_FRAMES:
                raise Fault("the table has stalled")
        self.counts["hands"] += 1
        self.counts["decisions"] += self._decisions
        for id in [id for id in self._audit.face_down if self._rng.random() < SHOWS]:
            self.world.bus.emit("poker.show", {"playerId": id})
        for _, hud in self.world.query(PokerHUD):
            for seat in hud.view.seats:
                seat.reasoning = None  # the next deal would drop it, but until then it skews the memory check

    def _open_a_table(self, big_blind: int) -> None:
        if "Table" in self.world.entities:
            self.world.despawn("Table")
        seats = [ev.SeatSpec(id=id, stack=self._buy_in(big_blind)) for id in self._ids]
        self._props = PokerBetting(
            seats=seats, big_blind=big_blind, structure=self._structure, hand_delay=2 * FRAME
        )
        self._sitting_out.clear()
        self._audit.open_table(self._props)
        self.world.spawn("Table", PokerHandEval(), self._props)

    def _begin_a_tournament(self, big: int) -> None:
        self._open_a_table(big)
        rng, props = self._rng, self._props
        lengths: list[dict[str, Any]] = [
            {"hands": 1},
            {"hands": 4},
            {"seconds": FRAME},
            {"seconds": 5 * FRAME},
        ]
        props.blind_schedule = [
            BlindLevel(small_blind=big * 2**level // 2, big_blind=big * 2**level, **rng.choice(lengths))
            for level in range(12)
        ]
        props.payouts, props.late_entry = rng.choice(PAYOUTS), False
        props.other_stacks = [self._buy_in(big) for _ in range(rng.choice((0, 0, 3)))]

    def _change_the_game(self) -> None:
        rng = self._rng
        big = rng.choice(BIG_BLINDS)
        if rng.random() < TOURNAMENTS:
            self._begin_a_tournament(big)
        props = self._props
        props.small_blind, props.big_blind = 0, big
        props.small_blind = rng.choice((big // 2, big // 2, big // 3, big))
        props.ante, props.big_blind_ante = rng.choice(((0, 0), (0, 0), (1 + big // 8, 0), (0, big), (1, big)))
        props.raise_cap = rng.choice((4, 4, 3, 1))
        props.pacing = rng.choice((Pacing.AUTO, Pacing.AUTO, Pacing.MANUAL))
        props.auto_deal = rng.random() < 0.25 or props.has_timed_levels  # so that time passes
        props.showdown, props.turn_time = rng.choice(list(Showdown)), rng.choice((None, 3 * FRAME))
        times = rng.choice((1, 2) if props.payouts else (None, 3))
        rebuy = Rebuy(stack=self._buy_in(big), seat_ids=rng.choice((None, self._ids[1:])), times=times)
        props.rebuy = rng.choice((None, rebuy))
        for brain in self._brains:
            brain.think_time = rng.choice((0, 0, 0, FRAME))
            brain.aggression = rng.choice((0.5, 0.5, 0, 1, rng.random()))
            if not self._at_random:
                brain.personality, brain.difficulty = rng.choice(list(CAST)), rng.choice(list(Difficulty))

    def _change_the_seats(self) -> None:
        big, audit = self._props.big_blind, self._audit
        for id in [id for id, stack in audit.stacks.items() if stack > DEEPEST * big]:
            self._leave(id)
        for id in [id for id in self._ids if not audit.stacks.get(id)]:
            if self._rng.random() < REBUYS or sum(map(bool, audit.stacks.values())) < 2:
                stack = self._buy_in(big)
                audit.chips += stack
                self.world.bus.emit("poker.join", {"id": id, "stack": stack})

    def _sit_out_and_in(self) -> None:
        funded = [id for id, stack in self._audit.stacks.items() if stack]
        for id in funded:
            if id not in self._sitting_out and self._rng.random() < SITS_OUT:
                self._sit_out(id)
        for id in sorted(self._sitting_out):
            too_few = len(set(funded) - self._sitting_out) < 2 and not self._props.payouts
            if too_few or self._rng.random() < SITS_IN:
                self._sitting_out.remove(id)
                self.world.bus.emit("poker.sitIn", {"playerId": id})

    def _sit_out(self, id: str) -> None:
        self._sitting_out.add(id)
        self.world.bus.emit("poker.sitOut", {"playerId": id})

    def _leave(self, id: str) -> None:
        self._audit.leaving.add(id)
        self.world.bus.emit("poker.leave", {"playerId": id})

    def _buy_in(self, big_blind: int) -> int:
        most = max(int(self._rng.choice(DEPTHS) * big_blind), 1)
        return self._rng.randint(1 + most // 3, most)

    def _check_a_save(self) -> None:
        """Check that a save loads unchanged. The old world plays on, as a fresh one would hide a leak."""
        try:
            save = save_game(self.world)
            if save_game(load_game(save)) != save:
                raise Fault("a save did not load as it was")
        except PokerError as failure:
            raise Fault(f"a save failed: {failure}".removesuffix(".")) from None
        self.counts["saves"] += 1

    def _on_action_required(self, menu: ev.ActionRequired) -> None:
        if menu.player_id not in self._at_random or menu.context is None:
            return
        rng, least, most = self._rng, menu.context.min_raise_to, menu.context.max_raise_to
        if rng.random() < WALKS_OUT:
            self._leave(menu.player_id)
            return
        if rng.random() < DAWDLES:
            if not self._props.turn_time:
                self._sit_out(menu.player_id)
            return
        action, raise_to = rng.choice(menu.actions), None
        if action is ActionType.RAISE and least is not None and most is not None:
            raise_to = rng.choice((None, least, least, most, rng.randint(int(least), int(most))))
        elif rng.random() < 0.05:
            action = rng.choice((ActionType.ALL_IN, ActionType.FOLD))  # never on the menu, and always taken
        self.world.bus.emit(
            "poker.turnAction", {"action": action, "raiseTo": raise_to, "turnId": menu.turn_id}
        )

    def _on_action_taken(self, _: ev.ActionTaken) -> None:
        self._decisions += 1
        if self._decisions > MAX_DECISIONS:
            raise Fault("the hand never ends")
        if (self.counts["decisions"] + self._decisions) % SAVE_EVERY == 1:
            self._check_a_save()
