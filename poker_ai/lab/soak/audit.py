"""Checking a table of the soak from its events alone, as a game would see it."""

from collections import Counter
from itertools import pairwise
from math import isclose

from poker_ai.ecs import Bus
from poker_ai.game.director.props import PokerBetting
from poker_ai.protocol import events as ev
from poker_ai.table import ActionType


class Fault(BaseException):
    """A bug that the soak has found. It is not an `Exception`, since the bus would log that and play on."""


class Audit:
    """Counts the chips independently, and raises `Fault` when an event disagrees.

    The caller must call `open_table` for each table, add buy-ins to `chips`, and add leavers to `leaving`.
    """

    def __init__(self, bus: Bus, counts: Counter[str]) -> None:
        self._counts = counts
        bus.on("poker.handStarted", self._on_hand_started)
        bus.on("poker.actionTaken", self._on_action_taken)
        bus.on("poker.chips", self._on_chips)
        bus.on("poker.mucked", self._on_mucked)
        bus.on("poker.cardsShown", self._on_cards)
        bus.on("poker.cardsRevealed", self._on_cards)
        bus.on("poker.timedOut", lambda _: counts.update(["timeouts"]))
        bus.on("poker.handOver", self._on_hand_over)
        bus.on("poker.busted", self._on_busted)
        bus.on("poker.seats", self._on_seats)
        bus.on("poker.matchOver", self._on_match_over)
        bus.on("poker.rejected", self._on_rejected)
        bus.on("poker.error", self._on_error)

    def open_table(self, props: PokerBetting) -> None:
        self._props = props
        self.stacks = {seat.id: int(seat.stack) for seat in props.seats}
        self.chips = sum(self.stacks.values())
        self.leaving: set[str] = set()
        self.face_down: list[str] = []
        self._dealt_in: list[str] = []
        self._gave_up: set[str] = set()
        self._mucked: set[str] = set()
        self._rebuys: Counter[str] = Counter()
        self._going_out: set[str] = set()
        self._places: dict[str, int] = {}
        self._owed: Counter[str] = Counter()  # chips to be given or taken as this hand ends
        self._is_playing = False
        self._were_adjusted: set[str] = set()

    def expect_an_adjustment(self, id: str, chips: int) -> None:
        self._owed[id] += chips
        if not self._is_playing:
            self._adjust()

    def _adjust(self) -> None:
        self._were_adjusted = {*self._owed}
        for id, chips in self._owed.items():
            stack = max(self.stacks[id] + chips, 0)
            self.chips, self.stacks[id] = self.chips + stack - self.stacks[id], stack
        self._owed.clear()

    def _on_hand_started(self, started: ev.HandStarted) -> None:
        began_with, left_out = {seat.id: seat.stack for seat in started.seats}, started.left_out or []
        if began_with != self.stacks:
            raise Fault(f"the stacks were {self.stacks}, but the hand began with {began_with}")
        if self._going_out:
            raise Fault(f"{sorted(self._going_out)} lost every chip, and nothing said so")
        if (
            left_out
            if self._props.is_tournament
            else set(started.sitting_out or ()) - {*left_out, *self._broke}
        ):
            raise Fault(f"{started.sitting_out} sit out, and {left_out} are left out")
        self._is_playing = True
        self._dealt_in = [id for id, stack in began_with.items() if stack and id not in left_out]
        self.face_down, self._gave_up, self._mucked = self._dealt_in.copy(), set(), set()
        self._counts["short_stacks"] += sum([0 < stack < started.big_blind for stack in began_with.values()])
        self._counts["sat_out"] += len(started.sitting_out or ())

    @property
    def _broke(self) -> list[str]:
        return [id for id, stack in self.stacks.items() if not stack]

    def _on_action_taken(self, taken: ev.ActionTaken) -> None:
        if taken.player_id not in self._dealt_in:
            raise Fault(f"{taken.player_id} acted in a hand that he was not dealt")
        if taken.action is ActionType.FOLD:
            self._gave_up.add(taken.player_id)

    def _on_chips(self, chips: ev.ChipsMoved) -> None:
        stacks = chips.stacks.values()
        if sum(stacks) + chips.pot != self.chips or min(stacks, default=0) < 0:
            raise Fault(f"there should be {self.chips} chips, not {chips.stacks} and a pot of {chips.pot}")

    def _on_mucked(self, muck: ev.Mucked) -> None:
        self._mucked.add(muck.player_id)
        self._counts["mucks"] += 1

    def _on_cards(self, shown: ev.CardsShown | ev.CardsRevealed) -> None:
        if shown.player_id not in self.face_down:
            raise Fault(f"the cards of {shown.player_id} were shown twice, or were never dealt")
        self.face_down.remove(shown.player_id)

    def _on_hand_over(self, result: ev.HandOver) -> None:
        self.stacks = {id: int(stack) for id, stack in result.stacks.items()}
        if sum(result.stacks.values()) != self.chips:
            raise Fault(f"there should be {self.chips} chips, but the hand ended with {result.stacks}")
        if sum([pot.amount for pot in result.pots]) != sum(result.won.values()):
            raise Fault(f"the pots do not add up to what was won, {result.won}")
        if not (self._gave_up | self._mucked).isdisjoint(result.won):
            raise Fault(f"a player who folded or mucked is among the winners, {result.won}")
        if not self._mucked <= {*self.face_down}:
            raise Fault("a hand that was mucked was shown as well")
        self._counts["showdowns"] += len(self._dealt_in) - len(self._gave_up) > 1
        self._counts["side_pots"] += len(result.pots) - 1
        self._is_playing = False
        self._adjust()
        for id in set(self._broke) & set(self._dealt_in):
            self._expect_a_rebuy_or_an_exit(id)

    def _expect_a_rebuy_or_an_exit(self, id: str) -> None:
        rebuy = self._props.rebuy
        named = rebuy and id not in self.leaving and (rebuy.seat_ids is None or id in rebuy.seat_ids)
        if rebuy and named and (rebuy.times is None or self._rebuys[id] < rebuy.times):
            self._rebuys[id] += 1
            self._counts["rebuys"] += 1
            self.chips += rebuy.stack
        else:
            self._going_out.add(id)

    def _on_busted(self, busted: ev.Busted) -> None:
        if busted.player_id not in self._going_out or not (
            busted.by_ids or busted.player_id in self._were_adjusted
        ):
            raise Fault(f"{busted.player_id} has not busted, or nobody won his chips")
        self._going_out.remove(busted.player_id)
        self._places[busted.player_id] = busted.place

    def _on_seats(self, change: ev.Seats) -> None:
        self.chips -= int(sum(change.left.values()))
        self.stacks = {seat.id: int(seat.stack) for seat in change.seats}
        for id in change.left:
            self.leaving.discard(id)
            del self._rebuys[id]

    def _on_match_over(self, result: ev.MatchOver) -> None:
        if not self._props.payouts:
            return
        # While other tables play, the best places are still open, and this table's survivor has none.
        open_places = len(self._props.other_stacks) + 1 if self._props.other_stacks else 0
        paid = [(result.prizes or {}).get(id, 0) for id in result.standings]
        due = self._props.payouts[open_places:][: len(paid)]
        if not isclose(sum(paid), sum(due), rel_tol=1e-12):
            raise Fault(f"the prizes are {due}, but {result.prizes} were paid")
        if (not open_places and paid[0] != due[0]) or any(first < next for first, next in pairwise(paid)):
            raise Fault(f"the prizes {result.prizes} do not follow the places {result.places}")
        if not self._places.items() <= result.places.items():
            raise Fault(f"players busted in the places {self._places}, but finished in {result.places}")
        self._counts["tournaments"] += 1

    def _on_rejected(self, rejected: ev.Rejected) -> None:
        raise Fault(f"a legal {rejected.request} was rejected: {rejected.reason}")

    def _on_error(self, error: ev.ErrorRaised) -> None:
        raise Fault(f"poker.error from {error.source}: {error.message}")
