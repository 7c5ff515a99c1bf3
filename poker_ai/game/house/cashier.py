"""Who may buy chips, and how many."""

from statistics import median_high
from typing import NamedTuple

from poker_ai.errors import IllegalAction
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.house.seating import NEWCOMER, table_of
from poker_ai.game.house.stand_ins import StandIns
from poker_ai.game.story.strangers import stranger_for
from poker_ai.game.world import World
from poker_ai.protocol import events as ev


class Refill(NamedTuple):
    """New chips in a busted NPC's seat: a rebuy, or the buy-in of the `stranger` who replaces the NPC."""

    seat_id: str
    stack: int
    stranger: str | None


def set_house_rules(props: PokerBetting) -> None:
    """Turn off late entry in a tournament, unless its scene sets `lateEntry` explicitly."""
    if props.is_tournament and "late_entry" not in props.model_fields_set:
        props.late_entry = False


def check_entry(props: PokerBetting, hands_played: int) -> None:
    """Raise `IllegalAction` unless a newcomer may buy in."""
    if not props.late_entry and props.is_tournament:
        raise IllegalAction("Nobody can buy in to a tournament.")
    if not props.late_entry and hands_played:
        raise IllegalAction("Play has begun, and this table has no late entry.")


def usual_buy_in(props: PokerBetting, seat_id: str | None) -> int:
    stacks = {seat.id: int(seat.stack) for seat in props.seats}
    return stacks.get(seat_id or "") or median_high(stacks.values())


class Cashier:
    """Sells chips at a table where `player_id`, if there is one, is a person."""

    def __init__(self, world: World, player_id: str | None, buy_in: int | None = None) -> None:
        self._world, self._player_id = world, player_id
        self._props, table = table_of(world)
        set_house_rules(self._props)
        self._finishes = table.finishes
        self._match, self._stand_ins = table.match, StandIns(world, table, player_id)
        self.buy_in = buy_in or usual_buy_in(self._props, player_id)

    @property
    def is_open(self) -> bool:
        """Whether the player may buy chips."""
        try:
            self._finishes.check_entry(self._player_id or "", self._match)
        except IllegalAction:
            return False
        return self._props.late_entry and not self._props.reset_stacks

    @property
    def restocks(self) -> bool:
        """Whether the cashier refills busted NPCs' seats, as in a cash game with no `rebuy` rule."""
        return self.is_open and not (self._props.is_tournament or self._props.rebuy)

    def busted(self) -> list[str]:
        return [seat.id for seat in self._match.seats if not seat.stack]

    def seat_player(self) -> bool:
        """Buy the player in unless already seated, and return whether that happened.

        Raises `IllegalAction` if the player may not join.
        """
        id, seats = self._player_id, (*self._match.seats, *self._match.joining)
        if id is None or any(seat.id == id for seat in seats):
            return False
        check_entry(self._props, self._match.hands)
        self._finishes.check_entry(id, self._match)
        self._match.check_room(id, self.buy_in)
        self._world.bus.emit(ev.Join(id=id, stack=self.buy_in, name="You" if id == NEWCOMER else None))
        return True

    def top_up(self) -> int:
        """Between hands, bring the player's stack up to his buy-in. Returns the chips that he bought."""
        for seat in self._match.seats:
            if seat.id == self._player_id and (short := self.buy_in - seat.stack) > 0:
                self._world.bus.emit(ev.Join(id=seat.id, stack=short))
                return short
        return 0

    def restock(self) -> list[Refill]:
        """Between hands, fill the empty stacks of a cash game."""
        bus, hand, refills = self._world.bus, self._match.hands, []
        for id in self.busted() if self.restocks else ():
            stack, present = (
                usual_buy_in(self._props, id),
                [seat.name or seat.id for seat in self._match.seats],
            )
            stranger = stranger_for(self._world.stream("rebuys", id, hand), present)
            new_id = id if stranger is None else f"{stranger.lower()}{hand}"
            if stranger is not None:
                self._stand_ins.replace(id, new_id)
                bus.emit(ev.Leave(player_id=id))
            bus.emit(ev.Join(id=new_id, stack=stack, name=stranger))
            refills.append(Refill(id, stack, stranger))
        return refills
