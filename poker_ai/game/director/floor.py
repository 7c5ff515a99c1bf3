"""The director's work beside the betting: who comes, goes, sits out, rebuys or shows, and who has won."""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from poker_ai.errors import IllegalAction, quote
from poker_ai.game.director.announcer import Announcer
from poker_ai.game.director.props import PokerBetting
from poker_ai.game.director.state import HandInPlay, TableState
from poker_ai.protocol import events as ev
from poker_ai.table import MAX_CHIPS


class Floor:
    """Handles requests about seats, chips and showing cards.

    A request that is not allowed raises `IllegalAction`, and changes nothing.
    """

    def __init__(self, props: PokerBetting, table: TableState, announce: Announcer) -> None:
        self._props, self._table, self._match, self._announce = props, table, table.match, announce

    def join(self, request: ev.Join) -> None:
        if self._match.hands and not self._props.late_entry:
            raise IllegalAction(f"{request.id} cannot buy chips: play has begun, and there is no late entry.")
        self._table.finishes.check_entry(request.id, self._match)
        self._match.join(request.id, request.stack, request.name)
        self._reseat_if_idle()

    def leave(self, request: ev.Leave) -> None:
        self._match.leave(request.player_id)
        self._reseat_if_idle()

    def sit(self, request: ev.SitOut | ev.SitIn) -> None:
        seat, out = self._match.seat_of(request.player_id), isinstance(request, ev.SitOut)
        if seat.sitting_out != out:
            seat.sitting_out, self._table.seats_changed = out, True
            self._reseat_if_idle()

    def show(self, request: ev.Show) -> None:
        id, play = request.player_id, self._table.play
        if id not in (play.face_down if play else self._table.unshown):
            raise IllegalAction(
                f"There are no face-down cards in the seat {quote(self._match.seat_of(id).id)}."
            )
        if play is None:
            self._reveal(id)
        elif play.hand.actor and any(p.id == id and play.hand.has_a_choice(p) for p in play.hand.players):
            raise IllegalAction(f"The seat {quote(id)} is still to act, and may show after its last move.")
        elif id not in play.will_show:
            play.will_show.append(id)

    def adjust_chips(self, request: ev.AdjustChips) -> None:
        match, table, id = self._match, self._table, request.player_id
        seat = match.seat_of(id)
        if seat not in match.seats:
            raise IllegalAction(f"{id} has yet to sit down. Wait for poker.seats.")
        if request.amount > 0:
            if not seat.stack:
                table.finishes.check_entry(id, match)
            match.check_room(id, request.amount + sum([max(chips, 0) for _, chips in table.adjustments]))
        elif self._props.payouts and not match.hands and seat.stack <= -request.amount:
            raise IllegalAction(
                f"{id} cannot lose all his chips, and so take a place, before the first deal."
            )
        table.adjustments.append((id, request.amount))
        if table.play is None:
            was_a_match = match.contenders > 1
            self._reseat(was_a_match, {id: () for id in self._adjust() if not self._stays_in(id)})

    def after_hand(self, play: HandInPlay, knocked_out: Mapping[str, Sequence[str]]) -> None:
        self._table.unshown = play.face_down
        for id in play.will_show:
            if id in self._table.unshown:
                self._reveal(id)
        if self._props.reset_stacks:
            self._match.restore(play.positions.stacks)
            knocked_out = {}
        if self._table.adjustments:
            knocked_out = {**dict.fromkeys(self._adjust(), ()), **knocked_out}
            knocked_out = {id: by for id, by in knocked_out.items() if not self._match.seat_of(id).stack}
        self._reseat(True, {id: by for id, by in knocked_out.items() if not self._stays_in(id)})

    def _adjust(self) -> list[str]:
        """Apply the pending chip adjustments as one net sum per player.

        Return the players that this busts.
        """
        match, table, sums = self._match, self._table, Counter[str]()
        for id, chips in table.adjustments:
            sums[id] += chips
        had_chips = [id for id in sums if match.seat_of(id).stack]
        for id, chips in sums.items():
            with suppress(IllegalAction):  # the player is leaving, or a newcomer has booked the seat
                match.adjust(
                    id, min(chips, MAX_CHIPS - sum([seat.stack for seat in (*match.chairs, *match.joining)]))
                )
        table.adjustments, table.seats_changed = [], True
        return [id for id in had_chips if not match.seat_of(id).stack]

    def _reveal(self, id: str) -> None:
        self._announce.send(
            ev.CardsRevealed.model_construct(player_id=id, cards=[*self._table.unshown.pop(id)])
        )

    def _stays_in(self, id: str) -> bool:
        """Whether a busted player stays: either new chips are booked, or a rebuy is allowed and made here."""
        match, rebuy, seat = self._match, self._props.rebuy, self._match.seat_of(id)
        if id in match.leaving:
            return False
        if any(booked.id == id for booked in match.joining):
            return True
        if rebuy and rebuy.allows(seat):
            with suppress(IllegalAction):  # a newcomer has booked the seat, or the table is at its chip limit
                match.join(id, rebuy.stack)
                seat.rebuys += 1
                return True
        return False

    def _reseat_if_idle(self) -> None:
        if self._table.play is None:
            self._reseat(self._match.contenders > 1, {})

    def _reseat(self, was_a_match: bool, busted: Mapping[str, Sequence[str]]) -> None:
        match, table = self._match, self._table
        left = match.reseat() if match.joining or match.leaving or table.seats_changed else None
        table.seats_changed = False
        if left is not None:
            self._update_places(left)
        if busted:
            self._place(busted)
        if left is not None:
            self._announce.seats(left)
        nobody_is_left = not match.contenders and (self._props.is_tournament or bool(busted))
        has_begun = match.hands or not self._props.payouts  # no prize is won by waiting for the first deal
        if was_a_match and has_begun and (match.contenders == 1 or nobody_is_left):
            self._end_the_match()

    def _update_places(self, left: Mapping[str, int]) -> None:
        match = self._match
        for id in left if self._props.players_elsewhere else ():
            if id in match.departed and match.departed[id].by_choice:  # the player is moving to another table
                del match.departed[id]
        self._table.finishes.forget_all_but([*match.departed, *(s.id for s in match.seats if not s.stack)])

    def _place(self, busted: Mapping[str, Sequence[str]]) -> None:
        finishes, payouts = self._table.finishes, self._props.payouts
        standings = finishes.standings(self._match, self._props.players_elsewhere)
        places = {id: place for id, place in standings.items() if id in busted}
        finishes.decide(places, payouts or ())
        for id, place in reversed(places.items()):
            prize = finishes.prizes.get(id, 0) if payouts else None
            self._announce.send(ev.Busted(player_id=id, place=place, by_ids=[*busted[id]], prize=prize))

    def _end_the_match(self) -> None:
        finishes, payouts, elsewhere = (
            self._table.finishes,
            self._props.payouts,
            self._props.players_elsewhere,
        )
        places = finishes.standings(self._match, elsewhere)
        if payouts and not elsewhere:
            finishes.decide(places, payouts)
        standings = [*dict.fromkeys([*(seat.id for seat in self._match.seats if seat.stack), *places])]
        prizes = finishes.list_prizes() if payouts else None
        self._announce.send(ev.MatchOver.model_construct(standings=standings, places=places, prizes=prizes))
