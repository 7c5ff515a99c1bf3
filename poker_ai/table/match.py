"""The seats between hands: who has chips, where the button goes, and who comes and goes."""

from collections.abc import Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from poker_ai.errors import IllegalAction, suggest
from poker_ai.table.hand import Hand
from poker_ai.table.rules import MAX_CHIPS, MAX_SEATS, Stakes

# A newcomer joins the queue for the big blind as if he had gone this many hands without it.
# Nobody waits that long at a settled table, so he pays next unless earlier newcomers have delayed somebody.
DUE = MAX_SEATS
MAX_DEBTORS = MAX_DEPARTED = 100


@dataclass(slots=True, eq=False)
class Seat:
    id: str
    stack: int  # during a hand, this stays at what the player began the hand with
    name: str | None = None
    gone: bool = False  # he got up, and the empty chair stays until the button has passed it
    missed_blind: bool = False  # the big blind passed him while he had no chips
    busted_in: int = 0  # the hand that took his last chip,
    busted_with: int = 0  # and the chips that he began it with
    free_hands: int = 0  # the hands dealt to him since his last big blind
    rebuys: int = 0
    sitting_out: bool = False
    owes_blind: bool = False  # a blind passed him while he sat out, so he waits for the big one
    left_out: bool = False  # he was not dealt into the current hand or, between hands, the last one

    @property
    def plays(self) -> bool:
        return self.stack > 0 and not self.left_out


class Exit(NamedTuple):
    """How a player left the match. Of two exits, the one that compares greater has the better place."""

    hand: int  # the number of the last hand dealt before he went out
    by_choice: bool  # he got up with chips, and so outlasted those whom that hand busted
    chips: int  # the chips that he left with or, if he busted, began that hand with


@dataclass(frozen=True, slots=True)
class Positions:
    """Who is dealt in, from the button's left round to the button. A dead position is None."""

    stacks: Mapping[str, int]
    button_id: str | None
    small_blind_id: str | None
    big_blind_id: str

    def start(self, stakes: Stakes) -> Hand:
        """A new hand, with its forced bets posted."""
        ids = list(self.stacks)
        small = None if self.small_blind_id is None else ids.index(self.small_blind_id)
        big = ids.index(self.big_blind_id)
        opener = None if stakes.bomb_pot else big + 1 + bool(stakes.straddle)
        return Hand(stakes.limits, self.stacks, stakes.forced(len(ids), small, big), opener)

    def straddle_within(self, straddle: int, stakes: Stakes) -> int:
        """Return `straddle`, or 0 if the straddler cannot pay it in full as well as the ante."""
        return straddle if self.stacks[self.straddler_id] >= stakes.ante + straddle else 0

    @property
    def straddler_id(self) -> str:
        """The seat after the big blind."""
        ids = list(self.stacks)
        return ids[(ids.index(self.big_blind_id) + 1) % len(ids)]


@dataclass(slots=True)
class Match:
    """The chairs, clockwise, and the three that hold the button and the blinds.

    Before the first hand the blinds are None, and `button` is where that hand will have it.
    """

    chairs: list[Seat]
    button: Seat
    small_blind: Seat | None = None
    big_blind: Seat | None = None
    hands: int = 0  # dealt so far
    # Seats and extra chips that are booked, and wait for `reseat`.
    joining: list[Seat] = field(default_factory=list)
    leaving: list[str] = field(default_factory=list)
    # The `free_hands` of players who left while overdue for the big blind.
    debtors: dict[str, int] = field(default_factory=dict)
    # Kept so that players who got up still have a place.
    departed: dict[str, Exit] = field(default_factory=dict)

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in self.chairs if not seat.gone]

    @property
    def contenders(self) -> int:
        """How many seats have chips."""
        return sum([seat.stack > 0 for seat in self.chairs])

    def can_deal(self, to_the_absent: bool = False) -> bool:
        return sum([s.stack > 0 and (to_the_absent or not s.sitting_out) for s in self.chairs]) > 1

    def move_button(self, deal_to_the_absent: bool = False) -> Positions:
        """Begin the next hand. The big blind moves on one live seat, and the rest follow it."""
        if not self.can_deal(deal_to_the_absent):
            raise IllegalAction(
                "The match is over: it takes two seats with chips to deal a hand."
                if self.contenders < 2
                else "It takes two players to deal a hand, and too many are sitting out."
            )
        for seat in self.chairs:
            seat.left_out = seat.sitting_out and not deal_to_the_absent and seat.stack > 0
        if self.big_blind is None:
            button = self.button if self.button.plays else self._next_live(self.button, -1)
            small = button if len(self._players()) == 2 else self._next_live(button)
        else:
            button, small = self.small_blind or self.button, self.big_blind
        big = self._pass_the_blinds(small)
        players = self._players()
        if len(players) == 2:
            button = small = self._next_live(big)
        else:  # somebody who sat down between the old blinds takes the button from the old small blind
            button = next(seat for seat in self._round_from(small, -1) if seat.plays or seat is button)
        self.button, self.small_blind, self.big_blind = button, small, big
        self.hands += 1
        for seat in players:
            seat.free_hands += 1
        big.free_hands = 0
        self._clear_empty_chairs()
        return self.positions()

    def next_players(self, deal_to_the_absent: bool = False) -> list[str]:
        """Who would be dealt the next hand."""
        if any(seat.sitting_out or seat.owes_blind for seat in self.chairs):
            return [*deepcopy(self).move_button(deal_to_the_absent).stacks]
        return [seat.id for seat in self.chairs if seat.stack]

    def positions(self) -> Positions:
        """The positions of the hand in play."""
        button, small, big = self.button, self.small_blind, self.big_blind
        stacks = {seat.id: seat.stack for seat in self._round_from(button) if seat.plays}
        if small is None or big is None or not big.plays or len(stacks) < 2:
            raise IllegalAction("No hand is being played.")
        return Positions(
            stacks, button.id if button.plays else None, small.id if small.plays else None, big.id
        )

    def record(self, hand: Hand) -> None:
        """Take the stacks from a settled hand."""
        stacks = {player.id: player.stack for player in hand.players}
        for seat in self._players():
            if not stacks[seat.id]:
                seat.busted_in, seat.busted_with = self.hands, seat.stack
            seat.stack = stacks[seat.id]

    def adjust(self, id: str, chips: int) -> None:
        """Between hands, give a seated player chips. A negative number takes chips, up to all that he has."""
        seat = self.seat_of(id)
        for booked in [each for each in self.joining if each.id == id and chips < -seat.stack]:
            booked.stack += chips + seat.stack  # the rest comes out of the chips that he has booked
            self.joining = [each for each in self.joining if each.stack > 0]
        if chips > 0 and not seat.stack and id not in self.leaving:
            self.join(id, chips)  # as with a rebuy, he must take his place in the line for the blinds
        else:
            if 0 < seat.stack <= -chips:
                # He has outlasted all who went out since the last deal, whatever chips they had.
                before = [other.busted_with for other in self.chairs if other.busted_in == self.hands]
                before += [exit.chips for exit in self.departed.values() if exit.hand == self.hands]
                seat.busted_in, seat.busted_with = self.hands, min(max(before, default=0) + 1, MAX_CHIPS)
            seat.stack = max(seat.stack + chips, 0)

    def restore(self, stacks: Mapping[str, int]) -> None:
        """Undo a hand's result, for a table where every hand starts from the same stacks."""
        for seat in self.seats:
            seat.stack = stacks.get(seat.id, seat.stack)

    def places(self) -> dict[str, int]:
        """Everyone's place, best first: by chips, and then by who went out later."""
        scores = {id: (0, exit) for id, exit in self.departed.items()}
        scores |= {seat.id: (seat.stack, self._exit_of(seat)) for seat in self.seats}
        ranked = sorted(scores.values(), reverse=True)
        return dict(
            sorted(((id, ranked.index(score) + 1) for id, score in scores.items()), key=lambda p: p[1])
        )

    def check_room(self, id: str, stack: int) -> None:
        """Raise `IllegalAction` unless that player may bring these chips."""
        if id in self.leaving:
            raise IllegalAction(f"{id} is getting up. He can join again once the hand is over.")
        staying = {seat.id for seat in self.seats if seat.stack and seat.id not in self.leaving}
        if len(staying | {seat.id for seat in self.joining} | {id}) > MAX_SEATS:
            raise IllegalAction(f"{id} cannot join: all {MAX_SEATS} seats are taken.")
        if stack + sum(seat.stack for seat in (*self.chairs, *self.joining)) > MAX_CHIPS:
            raise IllegalAction(f"{id} cannot bring {stack} chips: a table holds at most {MAX_CHIPS}.")

    def join(self, id: str, stack: int, name: str | None = None) -> None:
        """Book a seat, or more chips for a seated player. It takes effect at `reseat`."""
        self.check_room(id, stack)
        booked = next((seat for seat in self.joining if seat.id == id), None)
        if booked is None:
            self.joining.append(Seat(id, stack, name))
        else:
            booked.stack, booked.name = booked.stack + stack, name or booked.name

    def leave(self, id: str) -> None:
        """Have a player get up, with any chips that he has booked. It takes effect at `reseat`."""
        if self.seat_of(id).id not in self.leaving:
            self.leaving.append(id)

    def seat_of(self, id: str) -> Seat:
        """His seat, or the one that he has booked."""
        seats = (*self.seats, *self.joining)
        for seat in seats:
            if seat.id == id:
                return seat
        raise IllegalAction(f"{id} is not at the table. {suggest(id, [seat.id for seat in seats])}")

    def is_absent(self, id: str) -> bool:
        """Whether the player is sitting out or leaving, so that the table folds for him."""
        for seat in self.chairs:
            if seat.sitting_out and seat.id == id:
                return True
        return id in self.leaving

    def reseat(self) -> dict[str, int]:
        """Between hands, carry out the booked joins and leaves. Return the chips that each leaver took."""
        left = {id: self._depart(id) for id in self.leaving}
        newcomers = []
        for booked in self.joining:
            seat = self._find(booked.id)
            if booked.id in self.leaving:
                left[booked.id] += booked.stack
            elif seat is None:
                newcomers.append(booked)
            else:
                seat.stack, seat.name = seat.stack + booked.stack, booked.name or seat.name
                if seat.missed_blind:
                    newcomers.append(replace(seat, missed_blind=False, owes_blind=False, free_hands=0))
                    self._stand_up(seat.id)
        while len(self.seats) + len(newcomers) > MAX_SEATS:
            busted = min((seat for seat in self.seats if not seat.stack), key=lambda seat: seat.busted_in)
            left[busted.id] = self._depart(busted.id)
        for seat in newcomers:
            self._sit_down(seat)
        self.joining, self.leaving = [], []
        self._clear_empty_chairs()
        return left

    def _find(self, id: str) -> Seat | None:
        return next((seat for seat in self.seats if seat.id == id), None)

    def _players(self) -> list[Seat]:
        return [seat for seat in self.chairs if seat.stack and not seat.left_out]

    def _pass_the_blinds(self, small: Seat) -> Seat:
        """Return the next big blind. A player who sat out a blind is left out until the big blind is his."""
        small.owes_blind |= small.left_out
        for big in self._round_from(small):
            if big.plays:
                break
            big.owes_blind |= big.left_out
            big.missed_blind |= not big.stack
        big.owes_blind = False
        players = self._players()
        if waiting := [seat for seat in players if seat.owes_blind]:
            for seat in waiting:  # with nobody else to play, there is no blind to dodge
                seat.left_out = seat.owes_blind = len(players) - len(waiting) > 1
        return big

    def _sit_down(self, seat: Seat) -> None:
        """Seat a player in the queue for the big blind, so that leaving and rejoining cannot dodge it."""
        self.departed.pop(seat.id, None)
        if self.big_blind is None:
            self.chairs.append(seat)
            return
        seat.free_hands = self.debtors.pop(seat.id, DUE)
        line = self._round_from(self.big_blind)[:-1]
        ahead = [other for other in line if other.stack and other.free_hands >= seat.free_hands]
        self.chairs.insert(self.chairs.index(ahead[-1] if ahead else self.big_blind) + 1, seat)

    def _exit_of(self, seat: Seat) -> Exit:
        return (
            Exit(self.hands, True, seat.stack)
            if seat.stack
            else Exit(seat.busted_in, False, seat.busted_with)
        )

    def _depart(self, id: str) -> int:
        if self.hands and (seat := self._find(id)):
            self.departed[id] = self._exit_of(seat)
            if len(self.departed) > MAX_DEPARTED:
                del self.departed[next(iter(self.departed))]
        return self._stand_up(id)

    def _stand_up(self, id: str) -> int:
        seat = self._find(id)
        if seat is None:
            return 0
        if seat.free_hands > DUE:
            self.debtors[id] = seat.free_hands
            if len(self.debtors) > MAX_DEBTORS:
                del self.debtors[next(iter(self.debtors))]
        chips, seat.stack, seat.gone, seat.sitting_out = seat.stack, 0, True, False
        return chips

    def _clear_empty_chairs(self) -> None:
        marked = (self.button, self.small_blind, self.big_blind)
        self.chairs = [seat for seat in self.chairs if not seat.gone or seat in marked]

    def _round_from(self, seat: Seat, step: int = 1) -> list[Seat]:
        """Every chair, from the one after `seat` round to `seat` itself."""
        chairs = self.chairs[::step]
        at = chairs.index(seat) + 1
        return chairs[at:] + chairs[:at]

    def _next_live(self, seat: Seat, step: int = 1) -> Seat:
        return next(other for other in self._round_from(seat, step) if other.plays)
